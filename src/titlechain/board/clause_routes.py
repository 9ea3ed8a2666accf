"""The clauses of a record's sources and of kept documents, for the reading page."""

from functools import lru_cache
from typing import TYPE_CHECKING

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from titlechain.board.exchange import Offset, OpenTitle, as_json
from titlechain.evidence.source import Source
from titlechain.intake.opening import Progress
from titlechain.intake.parser_model import MODEL, model_at_hand, model_folder
from titlechain.record.decisions import AuditOnly

if TYPE_CHECKING:
    from titlechain.workbench.clauses.reading import Clauses

router = APIRouter()


@lru_cache(maxsize=16)
def _clauses(source: Source) -> "Clauses":
    from titlechain.intake.parsing import load_parser
    from titlechain.workbench.clauses.reading import clauses_in

    return clauses_in(source, load_parser(print))


@router.get("/files/{file}/reading")
def reading_page(
    title: OpenTitle, record: int | None = None, source: str = "", offset: Offset = 0
) -> Response:
    """A source's text with its triples and uncovered rows. It never fetches the parser."""
    from titlechain.board.views.reading import reading_view

    standing = title.now()
    own = [one.sources for number, one in standing.tracts() if number == record]
    kept = (choice.source for _, choice in standing.dossier.chosen(AuditOnly))
    names = [*next(iter(own), ()), *kept]
    names.sort(key=lambda name: standing.sources[name].document is None)  # deeds before tables
    if source and source not in names:
        raise HTTPException(404, "There is no such source to read.")
    source = source or next(iter(names), "")
    about = {"sources": names, "source": source, "parser": model_at_hand() is not None}
    if not about["parser"] or not source:
        return as_json(about)
    return as_json(about | reading_view(_clauses(standing.sources[source]), offset))


@router.post("/parser", status_code=202)
def fetch_the_parser(request: Request) -> Response:
    """Download the parser's model and check it. Returns a job."""

    def work(_: Progress) -> None:
        model_folder(print)

    return as_json(request.app.state.jobs.start(MODEL, work), 202)
