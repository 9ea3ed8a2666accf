"""Bare xlsx, ods and docx files, written from their XML so that any part can be made huge."""

import io
import struct
import zipfile
from collections.abc import Iterable, Iterator, Mapping

Part = str | Iterable[str]
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_OASIS = "urn:oasis:names:tc:opendocument:xmlns"


def repeated(text: str, times: int) -> Iterator[str]:
    """In pieces, so that gigabytes are never in memory."""
    each = max(1, 2**20 // len(text))
    yield from (text * each for _ in range(times // each))
    yield text * (times % each)


def archive(members: Mapping[str, Iterable[Part]]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, parts in members.items():
            with file.open(name, "w") as member:
                for part in parts:
                    for piece in [part] if isinstance(part, str) else part:
                        member.write(piece.encode())
    return content.getvalue()


def understated(content: bytes) -> bytes:
    """The same archive, with every member said to unpack to 100 bytes."""
    changed = bytearray(content)
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        listed = file.start_dir
        for member in file.infolist():
            struct.pack_into("<I", changed, member.header_offset + 22, 100)
            struct.pack_into("<I", changed, listed + 24, 100)
            listed += 46 + len(member.filename) + len(member.extra)
    return bytes(changed)


def xlsx(*rows: Part, strings: Part = "", count: int = 1, after: Part = "") -> bytes:
    def link(kind: str, target: str) -> list[str]:
        one = f'<Relationship Id="r1" Type="{_LINKS}/{kind}" Target="{target}"/>'
        return [f"<Relationships>{one}</Relationships>"]

    sheets = '<sheets><sheet name="Runsheet" sheetId="1" r:id="r1"/></sheets>'
    sheet = ["<worksheet><sheetData>", *rows, "</sheetData>", after, "</worksheet>"]
    return archive(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": [f'<workbook xmlns:r="{_LINKS}">{sheets}</workbook>'],
            "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": sheet,
            "xl/sharedStrings.xml": [f'<sst uniqueCount="{count}">', strings, "</sst>"],
        }
    )


def ods(*rows: Part) -> bytes:
    spaces = " ".join(f'xmlns:{name}="{_OASIS}:{name}:1.0"' for name in ("office", "table", "text"))
    start = f"<office:document-content {spaces}><office:body><office:spreadsheet>"
    end = "</table:table></office:spreadsheet></office:body></office:document-content>"
    return archive(
        {
            "mimetype": ["application/vnd.oasis.opendocument.spreadsheet"],
            "META-INF/manifest.xml": [
                f'<manifest:manifest xmlns:manifest="{_OASIS}:manifest:1.0"/>'
            ],
            "content.xml": [start, '<table:table table:name="Runsheet">', *rows, end],
        }
    )


def ods_row(*cells: str, times: int = 1) -> str:
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods_cell(text: str = "", times: int = 1) -> str:
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    value = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
    return start + (value if text else "/>")


def docx(*body: Part) -> bytes:
    return archive({"word/document.xml": ["<document><body>", *body, "</body></document>"]})
