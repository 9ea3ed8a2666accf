"""Fills the page's template."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from titlechain.record.examination import Examination
from titlechain.reports import palette
from titlechain.reports.content import instruments, outline, phrases, scope
from titlechain.reports.flowchart import svg, symbols
from titlechain.reports.flowchart.layout import lay_out

# A browser cuts a tall picture anywhere, so paper gets a copy already cut between boxes.
_PRINTED_SHEET = (528.0, 590.0)


def render(examinations: Sequence[Examination]) -> bytes:
    environment = Environment(
        loader=PackageLoader("titlechain.reports.page", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("report.html").render(
        examinations=examinations,
        firsts=outline.first_of_record(examinations),
        key=Markup(svg.figure(symbols.key(), "Key")),
        figures=_figures,
        printed_sheet=_PRINTED_SHEET,
        runsheet=instruments.runsheet,
        place=phrases.place,
        outline=outline,
        palette=palette,
        scope=scope,
    )
    return page.encode(errors="replace")


def _figures(examination: Examination, page: tuple[float, float] | None = None) -> list[Markup]:
    title = f"Flowchart of {scope.tract_name(examination)}"
    return [Markup(svg.figure(sheet, title)) for sheet in lay_out(examination, page)]
