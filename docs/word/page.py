"""What pandoc leaves out of a Word document: styles for print, page numbers, and contents."""

import re

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
FOOTER_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml"
FOOTER_LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footer"
RULE = 'w:val="single" w:sz="4" w:color="BBBBBB"'
HEADING = re.compile(
    r'<w:bookmarkStart [^>]*w:name="([^"]*)" />\s*<w:p>\s*<w:pPr>\s*'
    r'<w:pStyle w:val="Heading(\d)" />(.*?)</w:p>',
    re.DOTALL,
)
REST_OF_PARAGRAPH = r"(?:(?!</w:p>).)*</w:p>\s*"
CODE = '<w:pStyle w:val="SourceCode" />'
BEFORE_CODE = re.compile(
    '<w:pStyle w:val="(?:BodyText|FirstParagraph)" />'
    rf"(?={REST_OF_PARAGRAPH}<w:p>\s*<w:pPr>\s*{CODE})",
    re.DOTALL,
)
SIGNATURE = re.compile(rf"{CODE}(?={REST_OF_PARAGRAPH}<w:tbl>)", re.DOTALL)
LONGEST_WHOLE_TABLE = 10
PAGE_IN_CONTENTS = re.compile(r"<w:tab/><w:t>(\d+)</w:t>")

# Pandoc's own styles have no lines in tables, and code too large for the page.
STYLE_CHANGES = {
    "<w:tblCellMar>": f"<w:tblBorders><w:bottom {RULE}/><w:insideH {RULE}/></w:tblBorders>"
    "<w:tblCellMar>",
    '<w:sz w:val="22" />': '<w:sz w:val="18" />',
    '<w:sz w:val="24" />': '<w:sz w:val="21" />',
    '<w:wordWrap w:val="off" />': '<w:keepLines/><w:wordWrap w:val="off" />',
    '<w:tblStylePr w:type="firstRow">': '<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr>',
    "Consolas": "Courier New",
}
FONT = 'w:ascii="Arial" w:hAnsi="Arial"'
A4_WITH_FOOTER = (
    '<w:sectPr><w:footerReference w:type="default" r:id="footer"/>'
    '<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1200" w:right="1200" w:bottom="1300" '
    'w:left="1200" w:header="600" w:footer="600" w:gutter="0"/></w:sectPr>'
)
FOOTER = (
    f'<w:ftr xmlns:w="{WORD}"><w:p><w:pPr><w:jc w:val="center"/></w:pPr>'
    '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:ftr>'
)


def headings(document: str) -> list[tuple[str, int, str]]:
    """Each heading's bookmark, level and text."""
    return [
        (bookmark, int(level), " ".join(re.findall(r"<w:t [^>]*>([^<]*)", runs)))
        for bookmark, level, runs in HEADING.findall(document)
    ]


def contents(document: str, pages: list[str]) -> str:
    """A field that Word can refresh, filled in so that it reads well without."""
    entries = headings(document)
    start = '<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>TOC \\o "1-2" \\h'
    start += '</w:instrText></w:r><w:r><w:fldChar w:fldCharType="separate"/></w:r>'
    end = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    text = '<w:p><w:pPr><w:pStyle w:val="TOCHeading"/></w:pPr><w:r><w:t>Contents</w:t></w:r></w:p>'
    for index, (bookmark, level, title) in enumerate(entries):
        text += (
            '<w:p><w:pPr><w:tabs><w:tab w:val="right" w:leader="dot" w:pos="9500"/></w:tabs>'
            f'<w:spacing w:after="30"/><w:ind w:left="{300 * (level - 1)}"/></w:pPr>'
            f'{start if index == 0 else ""}<w:hyperlink w:anchor="{bookmark}"><w:r>'
            f"<w:t>{title}</w:t><w:tab/><w:t>{pages[index] if pages else 0}</w:t></w:r>"
            f"</w:hyperlink>{end if index + 1 == len(entries) else ''}</w:p>"
        )
    return text


def keep_together(document: str) -> str:
    """Keeps a routine with its introduction, and a short table whole and with its signature."""

    def keep_with_next(text: str) -> str:
        return re.sub(r'(<w:pStyle w:val="\w+" />)', r"\1<w:keepNext/>", text)

    def table(match: re.Match[str]) -> str:
        body, last_row, end = match[0].rpartition("<w:tr>")
        is_short = body.count("<w:tr>") < LONGEST_WHOLE_TABLE
        return (keep_with_next(body) if is_short else body) + last_row + end

    for pattern in (BEFORE_CODE, SIGNATURE):
        document = pattern.sub(lambda match: keep_with_next(match[0]), document)
    return re.sub(r"<w:tbl>.*?</w:tbl>", table, document, flags=re.DOTALL)


def lay_out(parts: dict[str, bytes], pages: list[str]) -> None:
    """Changes the parts of the document in place. `pages` has each heading's page, if known."""

    def replace(name: str, pattern: str, new: str) -> None:
        text, count = re.subn(pattern, lambda _: new, parts[name].decode(), flags=re.DOTALL)
        if count == 0:
            raise ValueError(f"{name} has no {pattern}: this pandoc writes it differently")
        parts[name] = text.encode()

    for old, new in STYLE_CHANGES.items():
        replace("word/styles.xml", re.escape(old), new)
    replace("word/styles.xml", r'w:asciiTheme="\w+"[^>]*w:cstheme="\w+"', FONT)
    body = "word/document.xml"
    replace(body, r"<w:sdt>.*?</w:sdt>", contents(parts[body].decode(), pages))
    parts[body] = keep_together(parts[body].decode()).encode()
    replace(body, r"<w:tr>(?!\s*<w:trPr>)", "<w:tr><w:trPr><w:cantSplit/></w:trPr>")
    replace(body, r"<w:sectPr />", A4_WITH_FOOTER)
    parts["word/footer.xml"] = FOOTER.encode()
    link = f'<Relationship Id="footer" Type="{FOOTER_LINK}" Target="footer.xml"/>'
    replace("word/_rels/document.xml.rels", "</Relationships>", link + "</Relationships>")
    kind = f'<Override PartName="/word/footer.xml" ContentType="{FOOTER_TYPE}"/>'
    replace("[Content_Types].xml", "</Types>", kind + "</Types>")
