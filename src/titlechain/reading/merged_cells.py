"""A merged cell's value, given to each row and column that it stands for."""

from collections import defaultdict
from collections.abc import Iterable

from titlechain.evidence.passage import Passage
from titlechain.evidence.source import Area
from titlechain.reading.columns import Header, Row
from titlechain.reading.drafts import DATES, REFERENCES, SIDES, Field

_OF_ITS_OWN = {Field.NUMBER, Field.LABEL, *DATES, *REFERENCES, Field.INTEREST, Field.NET_ACRES}
_ALIKE = ({*DATES, Field.ACKNOWLEDGED, Field.EFFECTIVE}, {Field.BOOK, Field.PAGE})


def with_merged_cells(rows: list[Row], header: Header, merged: Iterable[Area]) -> list[Row]:
    """A row under a tall cell shares it if it is another entry, not more of the same one."""
    fields = [column.field for column in header.columns]
    covered: dict[int, dict[int, Passage]] = defaultdict(dict)
    rows = [list(row) for row in rows] if merged else rows
    for top, left, bottom, right in merged:
        if not header.body_from <= top < len(rows) or left >= min(len(fields), len(rows[top])):
            continue
        value, columns = rows[top][left], [left]
        for column in range(left + 1, min(right + 1, len(fields))):
            if _fits_both(value, fields[left], fields[column]):
                rows[top][column] = value
                columns.append(column)
        for number in range(top + 1, min(bottom + 1, len(rows))) if value else ():
            covered[number] |= dict.fromkeys(columns, value)
    for number, values in covered.items():
        own = {field for field, cell in zip(fields, rows[number], strict=False) if cell}
        shared = {fields[column] for column in values}
        recorded_apart = own & set(DATES) and own & set(REFERENCES) and Field.NUMBER not in shared
        same_deed = shared.issuperset(SIDES) and not (
            own & {Field.NUMBER, Field.LABEL} or recorded_apart
        )
        if own & _OF_ITS_OWN and not same_deed:
            rows[number] = [values.get(n, cell) for n, cell in enumerate(rows[number])]
    return rows


def _fits_both(value: Passage, first: Field | None, second: Field | None) -> bool:
    """One date may be of signing and of filing, but "41/207" is not both a book and a page."""
    return any({first, second} <= alike for alike in _ALIKE) and (
        first not in REFERENCES or value.text.isdigit()
    )
