"""The web application: the page's files, the API's routes, and how errors are answered."""

from importlib.metadata import version
from importlib.resources import files

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from titlechain.board import (
    ask_routes,
    audit_routes,
    clause_routes,
    file_routes,
    model_routes,
    tract_routes,
    upload_routes,
)
from titlechain.board.desk import Desk
from titlechain.board.guard import Guard, refusal
from titlechain.board.jobs import Jobs
from titlechain.board.model_routes import Opinions
from titlechain.evidence.notices import TitlechainError
from titlechain.store.errors import StaleError, StorageError

# Not from the system's table, which on Windows can call a script plain text.
_MEDIA_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}


def application(
    desk: Desk,
    jobs: Jobs,
    examiner: str,
    host: str,
    token: str | None,
    opinions: Opinions | None = None,
) -> Guard:
    app = FastAPI(
        title="titlechain board",
        version=version("titlechain"),
        openapi_url="/api/openapi.json",
        docs_url=None,  # both documentation pages load scripts from outside
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=dict.fromkeys(
            (TitlechainError, HTTPException, RequestValidationError, OSError, Exception), _answer
        ),
    )
    app.state.desk, app.state.jobs, app.state.examiner = desk, jobs, examiner
    app.state.opinions = opinions
    tools = (model_routes, clause_routes, ask_routes, audit_routes)
    for routes in (upload_routes, file_routes, tract_routes, *tools):
        app.include_router(routes.router, prefix="/api")
    page = {item.name: item for item in files(__package__).joinpath("page").iterdir()}

    @app.get("/", include_in_schema=False)
    def index() -> Response:
        return part_of_the_page("index.html")

    @app.get("/page/{name}", include_in_schema=False)
    def part_of_the_page(name: str) -> Response:
        if name not in page:
            raise HTTPException(404, "The page has no such file.")
        return Response(page[name].read_bytes(), media_type=_MEDIA_TYPES[name.rpartition(".")[2]])

    return Guard(app, host, token)


async def _answer(_: Request, error: Exception) -> Response:
    match error:
        case TitlechainError():
            status = {StaleError: 409, StorageError: 507}.get(type(error), 422)
            return refusal(status, str(error), cause=error.cause, next_step=error.next_step)
        case HTTPException():
            return refusal(error.status_code, error.detail)
        case RequestValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
            return refusal(422, "; ".join(faults))
        case OSError():
            return refusal(
                507, f"The disk could not be used ({error.strerror}). Check it has room."
            )
    return refusal(500, f"titlechain failed, which is a defect ({error!r}). Please report it.")
