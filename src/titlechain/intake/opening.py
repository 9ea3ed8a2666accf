"""A path as a source. The format is found from the content, never from the file's name."""

from pathlib import Path

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.intake.decoding import decode, split_lines
from titlechain.intake.delimited import delimited_sheets

MAX_FILE_BYTES = 200 * 2**20
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"II*\x00": "an image",
    b"MM\x00*": "an image",
    b"{\\rtf": "a rich-text document",
}
GIVE_A_RECORD = "Give an abstract or runsheet as text, CSV, TSV, xlsx, xls or ods."


def open_source(path: Path) -> Source:
    file = str(path)
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise TitlechainError(
                file, f"the file is over {MAX_FILE_BYTES >> 20} MB", "Split it by tract."
            )
        content = path.read_bytes()
    except FileNotFoundError:
        raise TitlechainError(file, "there is no such file", "Check the path.") from None
    except OSError as error:
        cause = f"the file could not be opened ({error.strerror})"
        raise TitlechainError(
            file, cause, "Close it in other programs and check its permissions."
        ) from None
    if content.startswith(_WORKBOOK_SIGNATURES):
        from titlechain.intake.workbook import read_workbook

        return Source(file, sheets=read_workbook(content, file))
    for signature, description in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise TitlechainError(
                file, f"this is {description}, which titlechain does not read", GIVE_A_RECORD
            )
    text = decode(content)
    if text is None:
        raise TitlechainError(file, "this is a binary file, not text or a workbook", GIVE_A_RECORD)
    return source_from_text(text, file)


def source_from_text(text: str, file: str) -> Source:
    if not text.strip():
        raise TitlechainError(file, "the file is empty", GIVE_A_RECORD)
    lines = split_lines(text)
    return Source(file, lines, delimited_sheets(lines))
