"""The deliverables, by file ending."""

from collections.abc import Sequence
from importlib import import_module

from titlechain.record.examination import Examination

# Imported on first use: an examination with no report should not pay for a PDF library.
_RENDERERS = {
    ".html": "page.document",
    ".pdf": "pdf.document",
    ".xlsx": "workbook",
    ".csv": "delimited",
    ".svg": "flowchart.svg",
}
ENDINGS: tuple[str, ...] = tuple(_RENDERERS)


def render(ending: str, examinations: Sequence[Examination]) -> bytes:
    """One report on all the tracts. The same examinations always give the same bytes."""
    module = _RENDERERS.get(ending.lower())
    if module is None:
        raise ValueError(f"no report ends in {ending!r}; use one of {', '.join(ENDINGS)}")
    if not examinations:
        raise ValueError("a report needs at least one examination")
    report: bytes = import_module(f"titlechain.reports.{module}").render(examinations)
    return report
