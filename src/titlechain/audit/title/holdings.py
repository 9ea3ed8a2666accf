"""What an opinion says that each party owns, in tables and in sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from titlechain.audit.amounts import SHARE, Amount
from titlechain.audit.outline import Statement
from titlechain.audit.registry import Entries
from titlechain.audit.tables import TOTAL, Table

_OWNER = re.compile(r"(?i)owner|name|party|holder|lessor")
_NOT_OF_THE_TRACT = re.compile(r"(?i)\bunit\b|lease royalty|royalty rate|working|\bwi\b|^royalty$")
_OF_REVENUE = re.compile(r"(?i)\bnri\b|revenue|division of interest|royalty (?:interest|owner)")
_OWNS = re.compile(
    r"((?:[A-Z][\w.&'-]*,? ){1,5}[A-Z][\w.&'-]*),? (?:now |currently )?(?:owns|holds"
    r"|is vested with|is credited with|is the owner of) (?:an? )?(?:undivided )?$"
)


class Holding(NamedTuple):
    statement: Statement
    party: str
    amounts: list[Amount]
    estate: str  # "surface", "minerals", "revenue", or empty where none is named


def _estate(*texts: str) -> str:
    for text in texts:
        named = [estate for estate in ("surface", "mineral") if estate in text.lower()]
        if _OF_REVENUE.search(text) or re.search(r"(?i)leasehold|overrid|non-?particip", text):
            return "revenue"
        if named:
            return "" if len(named) > 1 else named[0].replace("mineral", "minerals")
    return ""


def _of_a_table(table: Table) -> list[Holding]:
    column = next((n for n in range(table.width) if _OWNER.search(table.heading(n))), None)
    if column is None or re.search(r"(?i)grantor|grantee|lessee", " ".join(table.headings)):
        return []
    around = (table.caption, *(section.title for section in table.rows[0].section.lineage))
    holdings: list[Holding] = []
    for row in table.rows:
        by_estate: dict[str, list[Amount]] = defaultdict(list)
        labels = " ".join(
            cell for n, cell in enumerate(row.cells) if n != column and n not in table.figures[row]
        )
        for n, amount in table.figures[row].items():
            if amount.unit in (SHARE, "net_acres") and not _NOT_OF_THE_TRACT.search(
                table.heading(n)
            ):
                by_estate[_estate(table.heading(n), labels, table.heading(column), *around)].append(
                    amount
                )
        if column < len(row.cells) and not TOTAL.search(row.cells[column]):
            holdings += (
                Holding(row, row.cells[column], own, estate) for estate, own in by_estate.items()
            )
    return holdings


def holdings_in(entries: Entries) -> Iterator[list[Holding]]:
    """A table's rows together, and each sentence alone."""
    yield from filter(None, map(_of_a_table, entries.tables))
    for statement in entries.with_figures:
        text = statement.words
        for amount in statement.amounts if statement.is_prose else ():
            owns = _OWNS.search(text[: amount.start]) if amount.unit == SHARE else None
            after = text[amount.end : amount.end + 50]
            if owns and not re.search(r"(?i)royalty|working|of (?:\d|one|h[ie])", after):
                yield [
                    Holding(statement, owns[1], [amount], _estate(after, statement.section.title))
                ]
