"""Builds docs/melee-design.docx. With --check, fails if it is out of step with its sources."""

import hashlib
import io
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
DOCS = HERE.parent
SOURCE = DOCS / "melee-design.md"
DOCUMENT = DOCS / "melee-design.docx"
DIAGRAM = HERE / "classes.dot"
PICTURE = HERE / "classes.png"

RULE = 'w:val="single" w:sz="4" w:color="BBBBBB"'
# Pandoc's own styles have no lines in tables, and code too large for the page.
STYLE_CHANGES = {
    "<w:tblCellMar>": f"<w:tblBorders><w:bottom {RULE}/><w:insideH {RULE}/></w:tblBorders>"
    "<w:tblCellMar>",
    '<w:sz w:val="22" />': '<w:sz w:val="18" />',
    '<w:sz w:val="24" />': '<w:sz w:val="22" />',
}


def pandoc(*arguments: str | Path) -> bytes:
    # A fixed date, so that the same sources give the same file.
    environment = {**os.environ, "SOURCE_DATE_EPOCH": "0"}
    return subprocess.check_output(["pandoc", *arguments], cwd=DOCS, env=environment)


def fingerprint() -> str:
    sources = [SOURCE, DIAGRAM, PICTURE, Path(__file__)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def write_styles(path: Path) -> None:
    default = io.BytesIO(pandoc("--print-default-data-file", "reference.docx"))
    with zipfile.ZipFile(default) as old, zipfile.ZipFile(path, "w") as new:
        for entry in old.infolist():
            content = old.read(entry)
            if entry.filename == "word/styles.xml":
                for before, after in STYLE_CHANGES.items():
                    content = content.replace(before.encode(), after.encode())
            new.writestr(entry, content)


def build(output: Path, scratch: Path) -> None:
    styles = scratch / "styles.docx"
    write_styles(styles)
    stamp = f"--metadata=sources:{fingerprint()}"
    pandoc(SOURCE.name, "--number-sections", "--reference-doc", styles, stamp, "-o", output)


def is_in_step(scratch: Path) -> bool:
    """Compares the stamp and the text, as the bytes differ between versions of pandoc."""
    fresh = scratch / "fresh.docx"
    build(fresh, scratch)
    with zipfile.ZipFile(DOCUMENT) as document:
        stamped = fingerprint().encode() in document.read("docProps/custom.xml")
    return stamped and pandoc(DOCUMENT, "-t", "plain") == pandoc(fresh, "-t", "plain")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:] != ["--check"]:
            subprocess.check_call(["dot", "-Tpng", "-o", PICTURE, DIAGRAM])
            build(DOCUMENT, Path(scratch))
        elif not is_in_step(Path(scratch)):
            sys.exit("docs/melee-design.docx is out of step with its sources: run make docx")


if __name__ == "__main__":
    main()
