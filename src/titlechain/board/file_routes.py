"""One title file: its log, its decisions and its sources."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from msgspec import Struct
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException

from titlechain.board.exchange import JsonBody, OpenTitle, as_json, decoded, download, saved_as
from titlechain.board.views.excerpts import Wanted, excerpt
from titlechain.board.views.history import log_view
from titlechain.evidence.passage import file_name
from titlechain.intake.paged import page_image
from titlechain.record.decisions import Choice
from titlechain.store.events import Added
from titlechain.store.title_file import to_read
from titlechain.workbench.examining import day_of
from titlechain.workbench.titles.deciding import Where, decide
from titlechain.workbench.titles.title import Title, examiner

_LONGEST_SIDE_SHOWN = 2200
router = APIRouter(prefix="/files/{file}")


class _Deciding(Struct, forbid_unknown_fields=True):
    choice: Choice
    reason: str
    head: str
    by: str = ""
    record: int | None = None
    part: int | None = None
    as_of: str = ""


@router.post("/decisions", status_code=201)
def record_a_decision(request: Request, title: OpenTitle, body: JsonBody) -> Response:
    """Record a decision. It is refused with 409 unless `head` is the log's present head."""
    asked = decoded(body, _Deciding)
    as_of = day_of(asked.as_of, "As of") if asked.as_of else None
    by = examiner(asked.by.strip() or request.app.state.examiner)
    where = Where(None, asked.record, asked.part, as_of)
    outcome = decide(title, asked.choice, by, asked.reason, where, asked.head)
    result = {"decision": outcome.event, "changes": outcome.changes, "head": outcome.head}
    return as_json(result, 201)


@router.get("/log")
def log(title: OpenTitle) -> Response:
    """The sources, and every record of the log."""
    return as_json(log_view(title.now().dossier))


@router.get("/copy")
def copy_of_the_title_file(title: OpenTitle) -> Response:
    """A copy of the title file."""
    scratch = TemporaryDirectory(prefix="titlechain-")
    with to_read(title.path) as file:
        file.copy_to(Path(scratch.name, "copy"))
    return FileResponse(
        Path(scratch.name, "copy"),
        media_type="application/octet-stream",
        headers=saved_as(file_name(title.path.name)),
        background=BackgroundTask(scratch.cleanup),
    )


@router.post("/excerpt")
def words_in_their_source(title: OpenTitle, body: JsonBody) -> Response:
    """The part of a source round some spans, with their words marked. It changes nothing."""
    wanted, sources = decoded(body, Wanted), title.now().sources
    name = wanted.source or next((span.file for span in wanted.spans), "")
    if name not in sources:
        raise HTTPException(404, "The title file holds no such source.")
    return as_json(excerpt(sources[name], list(sources).index(name), wanted))


@router.get("/sources/{number}")
def source(title: OpenTitle, number: int) -> Response:
    """A source, byte for byte as it was added."""
    stored, content = _stored(title, number)
    return download(content, file_name(stored.source))


@router.get("/sources/{number}/pages/{page}")
def picture_of_a_page(title: OpenTitle, number: int, page: int) -> Response:
    """A page of a PDF or a scan, upright, as a JPEG."""
    stored, content = _stored(title, number)
    document = title.now().sources[stored.source].document
    found = [one for one in (document.pages if document else ()) if one.number == page]
    if not found or not found[0].width:
        raise HTTPException(404, "The source has no picture of that page.")
    image, encoded = page_image(content, stored.source, found[0]), io.BytesIO()
    image.thumbnail((_LONGEST_SIDE_SHOWN, _LONGEST_SIDE_SHOWN))
    image.save(encoded, "JPEG", quality=85)
    return Response(encoded.getvalue(), media_type="image/jpeg")


def _stored(title: Title, number: int) -> tuple[Added, bytes]:
    sources = list(title.now().dossier.sources.values())
    if not 0 <= number < len(sources):
        raise HTTPException(404, "The title file holds no such source.")
    stored = sources[number]
    with to_read(title.path) as file:
        return stored, file.content("sources", stored.sha256, stored.source)
