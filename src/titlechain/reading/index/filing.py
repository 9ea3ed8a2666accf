"""The keys by which each row of a table finds its instrument and its parcels."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise

from titlechain.evidence.index_rows import Filing, Mark
from titlechain.reading.drafts import DATES, SIDES, Field
from titlechain.reading.index.columns import NAME_PARTS, Part, squashed
from titlechain.reading.index.parcels import guessed_parcels, parcels_of
from titlechain.reading.index.table import Lists, Table, filled, is_zero
from titlechain.reading.records import MAX_FIELD_CHARACTERS
from titlechain.reading.tables import stands_apart
from titlechain.values.dates import CENTURY_ENDS, parse_date

_NOT_IN_A_NAME = re.compile(r"[^\w;]+")
_A_COUNT = re.compile(
    r"(?i)\W*(?:\d[\d,]* (?:rows?|records?)\b|(?:rows?|records?)\b[\w ]*[:=]|end\b"
    r"|generated|exported|printed|source:|notes?:)"
)
_TOTAL = re.compile(r"(?i)totals?\W*")
_NAMED = (*SIDES, Field.PARTIES, *NAME_PARTS)


def filed_rows(
    table: Table, rows: Iterable[Sequence[str]], is_joined: bool
) -> Iterator[tuple[int, Sequence[str], list[Filing]]]:
    """Each row below the headings, with its number. Blank rows and totals are passed over."""
    filer, width, first = _Filer(table, is_joined), len(table.headings), len(table.above) + 1
    for line, cells in enumerate(islice(rows, first, None), first + 1):
        text = "".join(cells)
        if cells[:1] == table.headings[:1] and list(cells[:width]) == table.headings:
            continue
        if len(cells) not in table.widths or len(text) > MAX_FIELD_CHARACTERS:
            if not is_no_entry(cells):
                yield line, cells, filer.damaged(cells)
            continue
        if len(cells) != width:
            if any(cells[width:]):
                yield line, cells, filer.damaged(cells)
                continue
            cells = [*cells[:width], *[""] * (width - len(cells))]
        if cells[0][:5].lower() == "total" and _TOTAL.fullmatch(cells[0]):
            continue
        if cells.count("") < width - 2 or not is_no_entry(cells):
            yield line, cells, filer.sound(cells)


def identifier(text: str) -> str:
    """An instrument's number, as every table of an export might write it."""
    text = filled(text)
    if text.isdigit():
        return text.lstrip("0")
    return "" if is_zero(text) else squashed(text.removesuffix(".0")).lstrip("0")


def instrument_key(table: Table, cells: Sequence[str]) -> str:
    """The key of a page, which two instruments may share, has a slash."""
    for columns in table.keys:
        key = identifier(cells[columns[0]])[:200]
        if not key or key in ("na", "none", "unknown"):
            continue
        if len(columns) == 1:
            return f"{key}/" if columns == table.columns.get(Field.REFERENCE) else key
        if page := identifier(cells[columns[1]]):
            return f"{key}/{page[:200]}"
    return ""


def name_keys(text: str) -> list[str]:
    text = text.replace(" ", "").replace(",", "")
    if not text.replace(";", "").isalnum():
        text = _NOT_IN_A_NAME.sub("", text)
    return [key for key in text.lower().split(";") if len(key) > 3]


def guessed_names(cells: Sequence[str]) -> list[str]:
    """A comma that was not quoted leaves a name in two cells."""
    texts = (*cells, *map("".join, pairwise(cells)))
    return sorted({key for text in texts if len(text) < 200 for key in name_keys(text)})


@lru_cache(maxsize=4096)
def day_of(text: str, day_first: bool) -> int:
    """A date as a number that sorts, or 0."""
    when = parse_date(text[:60], day_first)
    if not when or when.year is None:
        return 0
    year = when.not_after(CENTURY_ENDS).year or 0
    return year * 10_000 + (when.month or 0) * 100 + (when.day or 0)


class _Filer:
    def __init__(self, table: Table, is_joined: bool) -> None:
        self._table = table
        columns = table.columns
        self._names = [n for meaning in _NAMED for n in columns.get(meaning, ())]
        self._between_names = "" if table.has(Part.SURNAME) else ";"
        self._through = columns.get(Part.THROUGH, [None])[0]
        # Many counties start their numbers again each year.
        dates = [] if is_joined else [n for field in DATES[::-1] for n in columns.get(field, ())]
        self._date = dates[0] if dates and not table.has(Part.DOCUMENT) else None
        self._files = table.has_parcels and table.lists in (Lists.INSTRUMENTS, Lists.PARCELS)
        self._shares_rows = table.has_roles

    def sound(self, cells: Sequence[str]) -> list[Filing]:
        table = self._table
        key = instrument_key(table, cells)
        if key and self._date is not None:
            key = f"{key} {squashed(cells[self._date])[:40]}"
        through = 0 if self._through is None else day_of(cells[self._through], table.day_first)
        names = " ".join(name_keys(self._between_names.join([cells[n] for n in self._names])))
        if not self._files:
            return [("", key, Mark.SOUND, through, names)]
        parcels, complete = parcels_of(table, cells)
        filings = [(parcel, key, Mark.SOUND, through, names) for parcel in dict(parcels)]
        if not complete:
            filings.append(("", key, Mark.UNFILED, through, names))
        elif self._shares_rows:
            filings.append(("", key, Mark.SOUND, through, names))
        return filings

    def damaged(self, cells: Sequence[str]) -> list[Filing]:
        """One filing under the names, and one for each guess."""
        cells = cells[:200]
        filings = [("", "", Mark.DAMAGED, 0, " ".join(guessed_names(cells)) or "-")]
        if self._files:
            guesses = sorted(guessed_parcels(self._table, cells))[:200]
            filings += [(parcel, "#", Mark.DAMAGED, 0, "") for parcel in guesses]
        if self._date is None and self._table.keys:
            # Counted from either end, since the cells after the damage have moved.
            column = self._table.keys[0][0]
            places = {column, column + len(cells) - len(self._table.headings)}
            texts = [cells[n] for n in places if 0 <= n < len(cells)]
            texts += [word for cell in cells for word in re.findall(r"[\w-]{8,}", cell)][:20]
            keys = sorted(set(map(identifier, texts)) - {""})
            filings += [("", key[:200], Mark.DAMAGED, 0, "") for key in keys]
        return filings


def is_no_entry(cells: Sequence[str]) -> bool:
    texts = [cell for cell in cells if re.search(r"[^\W_]", cell)]
    return not texts or (
        len(texts) < 3 and bool(stands_apart(texts[0]) or _A_COUNT.match(texts[0]))
    )
