"""The board as a whole: its tracts, and the work of taking in files."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException

from titlechain.board.desk import Desk, Received
from titlechain.board.exchange import as_json, decoded, desk_of
from titlechain.board.guard import MAX_UPLOAD_BYTES
from titlechain.board.jobs import Job, Jobs
from titlechain.board.views.tracts import listed_files
from titlechain.intake.opening import Progress
from titlechain.reading.drafts import Field
from titlechain.record.decisions import MapColumn
from titlechain.reports.content.scope import NOTICE
from titlechain.workbench.examining import mapped_fields
from titlechain.workbench.examples import save_examples
from titlechain.workbench.titles.adding import Given
from titlechain.workbench.titles.placing import Destination
from titlechain.workbench.titles.title import examiner

MAX_UPLOAD_FILES = 2000
router = APIRouter()


def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


@router.get("/board")
def board(request: Request) -> Response:
    """The open title files with their tracts, and the jobs so far."""
    desk, opinions = desk_of(request), request.app.state.opinions
    return as_json(
        {
            "examiner": request.app.state.examiner,
            "notice": NOTICE,
            "model": opinions.model.settings.destination if opinions else None,
            "saved_in": str(desk.titles[desk.main].path if desk.main else desk.folder),
            "upload_limit": {"bytes": MAX_UPLOAD_BYTES, "text": f"{MAX_UPLOAD_BYTES >> 20} MB"},
            "column_fields": list(Field),
            "jobs": list(_jobs(request).all.values())[-20:],
            "files": listed_files(desk.titles),
        }
    )


@router.get("/jobs/{number}")
def job(request: Request, number: int) -> Response:
    """How far a job has got, and its result."""
    if found := _jobs(request).all.get(number):
        return as_json(found)
    raise HTTPException(404, "There is no such job.")


@router.post("/uploads", status_code=202)
async def upload(request: Request) -> Response:
    """Add files, sent as multipart form data. Returns a job."""
    async with request.form(max_files=MAX_UPLOAD_FILES) as form:
        return as_json(await run_in_threadpool(_start_upload, request, form), 202)


def _start_upload(request: Request, form: FormData) -> Job:
    desk = desk_of(request)
    texts = {name: value for name, value in form.multi_items() if isinstance(value, str)}
    uploads = [one for one in form.getlist("files") if isinstance(one, UploadFile)]
    if not uploads:
        raise HTTPException(422, 'Send one or more files, each in a form field named "files".')
    key, to = _destination(desk, texts.get("file"), texts.get("record"))
    mapped = mapped_fields(decoded(texts.get("columns", "{}").encode(), dict[str, str]))
    columns = [MapColumn(heading, field.value) for heading, field in mapped.items()]
    by = examiner(texts.get("by") or request.app.state.examiner)
    scratch = TemporaryDirectory(prefix="titlechain-")
    files = [_saved(one, Path(scratch.name, str(number))) for number, one in enumerate(uploads)]

    def work(progress: Progress) -> Received:
        with scratch:
            if texts.get("documents"):
                return desk.keep_documents(files, by, progress, key)
            return desk.receive(files, by, progress, key, to, columns)

    return _jobs(request).start(files[0].name if len(files) == 1 else f"{len(files)} files", work)


def _destination(desk: Desk, key: str | None, record: str | None) -> tuple[str | None, Destination]:
    if not key and not record:
        return desk.main, "apart"
    if not key or key not in desk.titles:
        raise HTTPException(404, "No title file of that name is open on this board.")
    if record and record not in map(str, desk.titles[key].now().records):
        raise HTTPException(404, "The title file has no such record.")
    return key, int(record) if record else None


def _saved(upload: UploadFile, path: Path) -> Given:
    """The sender's name for the file is only ever a label."""
    with path.open("wb") as copy:
        shutil.copyfileobj(upload.file, copy)
    parts = (upload.filename or "").replace("\\", "/").split("/")
    return Given(path, "/".join(part for part in parts if part.strip(". "))[-200:] or "upload")


@router.post("/examples", status_code=202)
def examples(request: Request) -> Response:
    """Open the bundled examples, each in a title file of its own. Returns their jobs."""
    desk, by = desk_of(request), request.app.state.examiner
    scratch = TemporaryDirectory(prefix="titlechain-")

    def start(path: Path, last: bool) -> Job:
        def work(progress: Progress) -> Received:
            try:
                return desk.receive([Given(path, path.name)], by, progress)
            finally:
                if last:
                    scratch.cleanup()

        return _jobs(request).start(path.name, work)

    paths = save_examples(Path(scratch.name))
    return as_json([start(path, path == paths[-1]) for path in paths], 202)
