"""Lines of a header that stand between a table's rows, or under them."""

from titlechain.evidence.notices import Hold
from titlechain.evidence.passage import Passage
from titlechain.reading.caption import tract_and_opening
from titlechain.reading.caption_fields import caption_fields
from titlechain.reading.columns import Header, Row
from titlechain.reading.drafts import Field, Outline
from titlechain.values.land import find_land
from titlechain.values.patterns import pattern

_NUMBERED_TRACT = pattern(r"(?:tract|parcel)\W*(?:no\W*)?\w{1,3}:?")
_TAKEN = ("tract", "opening", "owner", "gross_acres", "unit_acres", "certified")


def caption_field_of(cells: Row) -> str | None:
    """The field of the header that a short row gives, such as "tract"."""
    if len(cells) > 3 or (len(cells) == 1 and ":" not in cells[0].text[:30]):
        return None
    name, label, value, _ = next(caption_fields([cells]))
    if name not in _TAKEN or not value or len(label.split()) > 3:
        return None
    return name if name != "tract" or find_land(value.text) else None


def heads_a_tract(row: Row, header: Header) -> bool:
    """ "Tract 2" or a description alone on a row, where no column says what land a row is of."""
    if any(row[1:]) or {c.field for c in header.columns} & {Field.LAND, Field.PARCEL}:
        return False
    text = row[0].text
    described = sum(end - start for start, end, *_ in find_land(text))
    return bool(_NUMBERED_TRACT.fullmatch(text)) or described > 0.8 * len(text)


def take_lower_captions(outline: Outline, rows: list[tuple[int, Row]]) -> None:
    """Each row comes with the number of entries above it."""
    if not rows:
        return
    tract, opening = tract_and_opening(outline.header)
    is_bare = not outline.header
    for above, cells in rows:
        name, words = caption_field_of(cells) or "tract", Passage.join(cells, "  ")
        amid = 0 < above < len(outline.drafts)
        if name == "tract" and amid and (not tract or tract_and_opening([cells])[0] != tract):
            why = (
                f"Another tract seems to start inside the table: {words.quoted()} ({words.place})."
            )
            next_step = "Give each tract a sheet of its own, or add a Tract column."
            outline.holds.append(Hold("row_unclear", None, why, next_step, words.spans))
        elif name == "owner" and above and is_bare:
            why = f"{words.quoted()} ({words.place}) could be the opening owner or the present one."
            next_step = "Move an opening owner above the table, or remove the row."
            outline.holds.append(Hold("opening_unread", None, why, next_step, words.spans))
        elif not above or (not amid and name != "owner" and not (name == "opening" and opening)):
            outline.header.append(cells)
        else:
            outline.notes.append(words)
