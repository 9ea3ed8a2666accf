"""A cell without what a spreadsheet or an export did to its text. It is still quoted as saved."""

import re
from decimal import Decimal
from fractions import Fraction

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.drafts import DATES, SIDES, Field
from titlechain.values.patterns import pattern
from titlechain.values.shares import decimal_text

SOFT_HYPHEN = "\xad"
_NO_VALUE = ("NULL", "nan", "NaN", "NaT", "\\N")
_ANY_DATE = (*DATES, Field.ACKNOWLEDGED, Field.EFFECTIVE)
_AMOUNTS = (Field.INTEREST, Field.NET_ACRES, Field.MINERAL_INTEREST, Field.ROYALTY)
# Three digits after the comma are thousands, unless the figure is a percentage or starts with 0.
_DECIMAL_COMMA = pattern(r"\d+,(?:\d\d?|\d{4,})(?: ?[a-z.]+)*|0,\d+|\d+,\d+ ?%")
_ERROR = pattern(r"#(?:DIV/0!|[A-Z]{3,5}!|NAME\?|UNCALCULATED|#{2,})|Err:5\d\d", re.NOFLAG)
_MIXED_NUMBER = pattern(r"(\d{1,6})[ -](\d\d?)/([1-9]\d?)")
_EXPONENT = pattern(r"\d(?:[.,]\d{1,20})?e[-+]\d\d?")
_SERIAL_AND_TIME = pattern(r"([1-5]\d{4}|(?:1[5-9]|20)\d{6})[.,]\d+")
_COUNTED = (Field.NUMBER, Field.BOOK, Field.PAGE)
_WHOLE_NUMBER = pattern(r"(\d+)[.,]00?")
_UNPUNCTUATED_DATE = pattern(r"(0[1-9]|1[0-2])([0-3]\d)((?:1[7-9]|20)\d\d)")


def plain_cell(cell: Passage, field: Field | None = None) -> Passage:
    if cell.text in _NO_VALUE and field not in SIDES:
        return EMPTY
    if field in _ANY_DATE and cell.text[:5].isdigit():
        return _plain_date(cell)
    if field in _COUNTED and (whole := _WHOLE_NUMBER.fullmatch(cell.text)):
        return cell.cut(*whole.span(1))
    if field is Field.NET_ACRES and (mixed := _MIXED_NUMBER.fullmatch(cell.text)):
        acres = int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3]))
        return cell.respelled(decimal_text(acres)) if (acres * 10**8).denominator == 1 else cell
    cell = without_soft_hyphens(cell)
    if "  " in cell.text and field not in (None, Field.PARTIES):
        cell = Passage.join(
            cell.cut(*run.span()) for run in re.finditer(r"\S+(?: \S+)*", cell.text)
        )
    return plain_figure(cell) if field in _AMOUNTS else cell


def is_an_error(cell: Passage, field: Field) -> bool:
    """A look-up that found nothing shows #N/A, which in most columns only means an empty cell."""
    return bool(_ERROR.fullmatch(cell.text)) or (cell.text == "#N/A" and field in SIDES)


def plain_figure(cell: Passage) -> Passage:
    """With a decimal point, and no exponent."""
    if _EXPONENT.fullmatch(cell.text):
        return cell.respelled(f"{Decimal(cell.text.replace(',', '.')).normalize():f}")
    if "," in cell.text and _DECIMAL_COMMA.fullmatch(cell.text):
        return cell.reading_as(cell.text.replace(",", "."))
    return cell


def without_soft_hyphens(passage: Passage) -> Passage:
    if SOFT_HYPHEN not in passage.text:
        return passage
    runs = re.finditer(f"[^{SOFT_HYPHEN}]+", passage.text)
    return Passage.join((passage.cut(*run.span()) for run in runs), "")


def _plain_date(cell: Passage) -> Passage:
    if serial := _SERIAL_AND_TIME.fullmatch(cell.text):
        return cell.cut(*serial.span(1))
    parts = _UNPUNCTUATED_DATE.fullmatch(cell.text)
    return cell.respelled("/".join(parts.groups())) if parts else cell
