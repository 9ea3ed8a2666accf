"""The flowchart, in sheets that a browser can draw at once."""

from datetime import date
from functools import lru_cache

from titlechain.board.views.tables import paging
from titlechain.board.views.tracts import Shown
from titlechain.reports.flowchart import svg, symbols
from titlechain.reports.flowchart.layout import lay_out
from titlechain.reports.flowchart.shapes import Sheet
from titlechain.workbench.titles.standing import Standing

_SHEET = (1200.0, 5000.0)


@lru_cache(maxsize=2)
def _sheets(standing: Standing, record: int, part: int, as_of: date | None) -> list[Sheet]:
    return lay_out(standing.examinations(record, as_of)[part], _SHEET)


def sheet(shown: Shown, offset: int) -> dict[str, object]:
    sheets = _sheets(shown.standing, shown.record, shown.part, shown.result.as_of)
    offset = max(min(offset, len(sheets) - 1), 0)
    return {
        "key": svg.figure(symbols.key(), "Key"),
        "svg": svg.figure(sheets[offset], "Flowchart") if sheets else None,
        "paging": paging(len(sheets), offset, 1),
    }
