"""A sheet that goes on from an earlier one without headings, or repeats its rows."""

from msgspec.structs import replace

from titlechain.evidence.notices import Hold
from titlechain.reading.columns import Header, Row
from titlechain.reading.drafts import DATES, REFERENCES, SIDES, Draft, Field, Outline
from titlechain.values.dates import parse_date


def carried_header(earlier: Header, rows: list[Row]) -> Header | None:
    """The earlier sheet's columns, if a row here has both parties and a date under them."""
    for number, row in enumerate(rows[:10]):
        cells = {c.field: cell for c, cell in zip(earlier.columns, row, strict=False) if cell}
        has_parties = cells.keys() >= set(SIDES) or Field.PARTIES in cells
        if has_parties and any(parse_date(cells[f].text) for f in DATES if f in cells):
            top = next((n for n in range(number) if sum(map(bool, rows[n])) > 3), number)
            return Header(top, top, [replace(column) for column in earlier.columns])
    return None


def without_copied_rows(earlier: Outline, later: Outline) -> list[Draft]:
    """The later sheet's own entries. One that both sheets give, but differently, is held."""
    texts = {draft.whole.text for draft in earlier.drafts}
    own = [draft for draft in later.drafts if draft.whole.text not in texts]
    if len(own) < len(later.drafts):
        recorded = {_recording(draft) for draft in earlier.drafts}
        for words in [draft.whole for draft in own if _recording(draft) in recorded][:1]:
            why = f"Two sheets repeat each other, but differ at {words.place}: {words.quoted()}."
            next_step = "Delete the sheet that is out of date."
            earlier.holds.append(Hold("row_unclear", None, why, next_step, words.spans))
    return own


def _recording(draft: Draft) -> tuple[str, ...]:
    return tuple(draft.get(field).text for field in REFERENCES)
