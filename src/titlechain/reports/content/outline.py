"""The order of a report that is read from front to back: results first, then their basis."""

from collections.abc import Sequence

from msgspec.structs import replace

from titlechain.record.examination import Examination
from titlechain.reports.content import decided, defects, instruments, interests
from titlechain.reports.content.readings import readings
from titlechain.reports.content.scope import marked, tract_name
from titlechain.reports.content.table import Table

_SECTIONS = (
    interests.ownership,
    interests.claims,
    interests.revenue,
    interests.encumbrances,
    defects.requirements,
    defects.holds,
    defects.breaks,
    decided.decisions,
    defects.joins,
    defects.findings,
    instruments.chain,
)
# Pages get copied one at a time, so each table of shares carries the warning itself.
_SHARES = (interests.ownership, interests.claims, interests.revenue, instruments.chain)


def sections(examination: Examination) -> list[Table]:
    """The tables that come before the flowchart and the runsheet."""
    tables = []
    for section in _SECTIONS:
        table = section(examination).trimmed()
        if section in _SHARES:
            table = replace(table, title=marked(table.title, examination))
        if table.worth_showing:
            tables.append(table)
    if examination.model:
        tables.append(readings(examination.model))
    return tables


def first_of_record(examinations: Sequence[Examination]) -> list[int]:
    """For each tract, the position of the first tract that has the same runsheet."""
    by_file: dict[str, list[int]] = {}
    firsts = []
    for position, item in enumerate(examinations):
        earlier = by_file.setdefault(item.file, [])
        same = (i for i in earlier if _record(examinations[i]) == _record(item))
        firsts.append(next(same, position))
        if firsts[-1] == position:
            earlier.append(position)
    return firsts


def shared_runsheet(first: Examination) -> str:
    return f"The runsheet is the one printed for {tract_name(first)}."


def _record(examination: Examination) -> object:
    return examination.caption_rows, examination.entries
