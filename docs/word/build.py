"""Builds docs/melee-design.docx. With --check, fails if it is out of step with its sources."""

import hashlib
import io
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import page
import turn

HERE = Path(__file__).resolve().parent
DOCS = HERE.parent
SOURCE = DOCS / "melee-design.md"
DOCUMENT = DOCS / "melee-design.docx"


def pandoc(*arguments: str | Path) -> bytes:
    # A fixed date, so that the same sources give the same file.
    environment = {**os.environ, "SOURCE_DATE_EPOCH": "0"}
    return subprocess.check_output(["pandoc", *arguments], cwd=DOCS, env=environment)


def fingerprint() -> str:
    sources = [SOURCE, *sorted(path for path in HERE.iterdir() if path.is_file())]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def part(name: str) -> str:
    with zipfile.ZipFile(DOCUMENT) as document:
        return document.read(name).decode()


def build(output: Path, pages: list[str]) -> None:
    stamp = f"--metadata=sources:{fingerprint()}"
    plain = pandoc(SOURCE.name, "--number-sections", "--toc", stamp, "-t", "docx", "-o", "-")
    with zipfile.ZipFile(io.BytesIO(plain)) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    page.lay_out(parts, pages)
    with zipfile.ZipFile(output, "w") as new:
        for name, content in parts.items():
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def heading_pages(scratch: Path) -> list[str]:
    """Prints the document to find the page of each heading."""
    subprocess.check_output(["soffice", "--convert-to", "pdf", "--outdir", scratch, DOCUMENT])
    pdf = scratch / DOCUMENT.with_suffix(".pdf").name
    text = subprocess.check_output(["pdftotext", "-layout", pdf, "-"], text=True)
    found = {
        " ".join(line.split()): str(number)
        for number, sheet in enumerate(text.split("\f"), 1)
        for line in sheet.splitlines()
    }
    return [found[title] for _, _, title in page.headings(part("word/document.xml"))]


def is_in_step(scratch: Path) -> bool:
    """Compares the stamp and the text, as the bytes differ between versions of pandoc."""
    fresh = scratch / "fresh.docx"
    build(fresh, page.PAGE_IN_CONTENTS.findall(part("word/document.xml")))
    same_text = pandoc(DOCUMENT, "-t", "plain") == pandoc(fresh, "-t", "plain")
    return same_text and fingerprint() in part("docProps/custom.xml")


def marking_has_the_pages() -> bool:
    """True if the page for markers sends them to the right page for each of the five parts."""
    document = part("word/document.xml")
    entries = zip(page.headings(document), page.PAGE_IN_CONTENTS.findall(document), strict=True)
    pages = [number for (_, _, title), number in entries if re.match("[1-5] ", title)]
    marking = (DOCS / "marking.md").read_text()
    return pages == re.findall(r"^\| [1-5]\. [^|]*\| (\d+) \|", marking, re.MULTILINE)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:] != ["--check"]:
            pictures = {path.stem: path.read_text() for path in HERE.glob("*.dot")}
            pictures["turn"] = turn.picture()
            for name, text in pictures.items():
                draw = ["dot", "-Tpng", f"-o{HERE / name}.png"]
                subprocess.run(draw, input=text, text=True, check=True)
            build(DOCUMENT, [])
            build(DOCUMENT, heading_pages(Path(scratch)))
        elif not is_in_step(Path(scratch)):
            sys.exit("docs/melee-design.docx is out of step with its sources: run make docx")
    if not marking_has_the_pages():
        sys.exit("docs/marking.md has the wrong pages for the Word document")


if __name__ == "__main__":
    main()
