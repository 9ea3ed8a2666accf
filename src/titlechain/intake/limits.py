"""How large a file may be. Each limit is checked before the work that it would make slow."""

from titlechain.evidence.notices import TitlechainError

MAX_FILE_BYTES = 500 * 2**20
MAX_TEXT_BYTES = 20 * 2**20
MAX_LINES = 250_000
MAX_CELLS = 2_000_000
MAX_INDEX_CELLS = 10_000_000  # of a workbook, which cannot be streamed as text can
MAX_WORKBOOK_BYTES = 500 * 2**20
MAX_WORKBOOK_CHARACTERS = 200_000_000
MAX_ARCHIVE_MEMBERS = 10_000
MAX_XML_DEPTH = 200
MAX_FOLDER_DEPTH = 100
MAX_PAGES = 2000
MAX_PAGE_PIXELS = 150_000_000  # a 24 by 36 inch plat at 400 dpi is 138 million
SHORTEST_SIDE_READ = 2600  # pixels; in a smaller picture, thin strokes fall apart
LONGEST_SIDE_READ = 3400  # pixels; a larger picture is reduced to this for OCR


def over_the_limit(
    file: str, limit: str, next_step: str = "Split it into smaller files.", place: str | None = None
) -> TitlechainError:
    return TitlechainError(file, f"it is over the limit of {limit}", next_step, place)


def check_lines(count: int, file: str) -> None:
    if count > MAX_LINES:
        raise over_the_limit(file, f"{MAX_LINES:,} lines or rows")


def check_pages(count: int, file: str) -> None:
    if count > MAX_PAGES:
        cause = f"the file has more than the limit of {MAX_PAGES:,} pages"
        raise TitlechainError(file, cause, "Split it into smaller files.")


def check_pixels(width: int, height: int, file: str, page: int) -> None:
    if width * height > MAX_PAGE_PIXELS:
        raise too_many_pixels(file, page)


def too_many_pixels(file: str, page: int) -> TitlechainError:
    cause = f"the image has more than the limit of {MAX_PAGE_PIXELS // 10**6} million pixels"
    return TitlechainError(file, cause, "Scan or save it again at 300 dpi.", f"page {page}")
