"""The report's tables a page at a time, with what a click on each cell opens."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from titlechain.board.views.tracts import Shown
from titlechain.record.examination import Examination
from titlechain.reports.content import decided, defects, instruments, interests, scope
from titlechain.reports.content.table import Row, Table
from titlechain.values.names import fold

TABLES: dict[str, Callable[[Examination], Table]] = {
    "ownership": interests.ownership,
    "claims": interests.claims,
    "revenue": interests.revenue,
    "encumbrances": interests.encumbrances,
    "runsheet": instruments.runsheet,
    "chain": instruments.chain,
    "decisions": decided.decisions,
    "joins": defects.joins,
    "findings": defects.findings,
}
_OF_SHARES = ("ownership", "claims", "revenue")
_PARTY_COLUMNS = ("Owner", "Claimant", "Party")
_CITING_COLUMNS = ("Entry", "Entries", "Vested by", "Claimed under", "Lease", "Ended by")
_FIELD_OF_A_COLUMN = {
    "Instrument": "label",
    "Grantor": "grantor",
    "From": "grantor",
    "Given by": "grantor",
    "Grantee": "grantee",
    "To": "grantee",
    "Held by": "grantee",
    "Executed": "executed",
    "Recorded": "recorded",
    "Reference": "reference",
    "Interest": "interest",
    "Passed": "interest",
    "Land": "land",
    "Remarks": "remarks",
}
_OF_A_PARTY = ("Fraction", "Decimal", "Net acres", "Net revenue", "Working interest")


def table(shown: Shown, name: str, find: str, offset: int, limit: int) -> dict[str, object]:
    content = TABLES[name](shown.result).trimmed()
    title = scope.marked(content.title, shown.result) if name in _OF_SHARES else content.title
    return table_view(replace(content, title=title), shown.result, find, offset, limit)


def table_view(
    content: Table, result: Examination, find: str, offset: int, limit: int
) -> dict[str, object]:
    headings = [column.heading for column in content.columns]
    order = list(range(len(headings)))
    if "Suspense" in headings:  # beside the figure, or an open source would push it out of sight
        order.insert(headings.index("Fraction") + 2, order.pop(headings.index("Suspense")))
    words = fold(find).split()
    rows = [row for row in content.rows if not words or _has_all(row, words)]
    entries = {entry.entry for entry in result.entries}
    return {
        "title": content.title,
        "note": content.note,
        "if_empty": content.if_empty,
        "columns": [content.columns[n] for n in order],
        "rows": [_row(row, headings, order, entries) for row in rows[offset : offset + limit]],
        "paging": paging(len(rows), offset, limit),
    }


def paging(total: int, offset: int, limit: int) -> dict[str, object]:
    last = min(offset + limit, total)
    return {
        "total": total,
        "text": f"{min(offset + 1, last):,}{f' to {last:,}' * (limit > 1)} of {total:,}",
        "previous": max(min(offset, total) - limit, 0) if offset else None,
        "next": last if last < total else None,
        "last": (total - 1) // limit * limit if last < total else None,
    }


def _has_all(row: Row, words: list[str]) -> bool:
    text = fold(" ".join(row.cells))
    return all(word in text for word in words)


def _row(row: Row, headings: list[str], order: list[int], entries: set[str]) -> dict[str, object]:
    texts = {headings[n]: row.cells[n] for n in order}
    entry = texts.get("Entry") if texts.get("Entry") in entries else None
    party = next((texts[h] for h in _PARTY_COLUMNS if h in texts and row.mark != "total"), None)
    cells = []
    for heading, text in texts.items():
        cell: dict[str, object] = {"text": text, "decided": row.decided.get(heading)}
        cited = re.findall(r"[^\s,]+", text) if heading in _CITING_COLUMNS else []
        if cited and entries.issuperset(cited):
            cell["entries"] = cited
        elif entry and heading in _FIELD_OF_A_COLUMN:
            cell["opens"] = {"entry": entry, "field": _FIELD_OF_A_COLUMN[heading]}
        elif party and heading in (*_PARTY_COLUMNS, *_OF_A_PARTY):
            cell["opens"] = {"party": party}
        elif spans := row.sources.get(heading):
            cell["opens"] = {"spans": spans}
        cells.append(cell)
    return {"mark": row.mark, "cells": cells}
