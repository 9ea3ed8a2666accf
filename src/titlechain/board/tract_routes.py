"""One tract. Every route takes `part`, for land that was divided, and `as_of`."""

from pathlib import Path

from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException

from titlechain.board.exchange import Limit, Offset, ShownTract, as_json, download
from titlechain.board.views import entries, flowchart, requirements, tables, tracts
from titlechain.reports.formats import ENDINGS, render
from titlechain.reports.json_lines import to_json

router = APIRouter(prefix="/files/{file}/records/{record}")


@router.get("")
def overview(shown: ShownTract) -> Response:
    """The verdict, the scope and the counts."""
    return as_json(tracts.overview(shown))


@router.get("/examination")
def examination(shown: ShownTract) -> Response:
    """The object that `titlechain examine --json` prints."""
    return as_json(shown.result)


@router.get("/tables/{name}")
def table(
    shown: ShownTract, name: str, find: str = "", offset: Offset = 0, limit: Limit = 100
) -> Response:
    """Rows of one of the report's tables."""
    if name not in tables.TABLES:
        raise HTTPException(404, f"There is no such table. Use one of: {', '.join(tables.TABLES)}.")
    return as_json(tables.table(shown, name, find, offset, limit))


@router.get("/requirements")
def open_requirements(shown: ShownTract, offset: Offset = 0, limit: Limit = 25) -> Response:
    """The open requirements, each with the decisions that could settle it."""
    return as_json(requirements.listed(shown, offset, limit))


@router.get("/flowchart")
def sheet_of_the_flowchart(shown: ShownTract, offset: Offset = 0) -> Response:
    """One sheet of the flowchart, as SVG."""
    return as_json(flowchart.sheet(shown, offset))


@router.get("/entries/{entry}")
def instrument(shown: ShownTract, entry: str) -> Response:
    """An entry's fields, each with its spans and the decision behind it."""
    if found := entries.entry(shown, entry):
        return as_json(found)
    raise HTTPException(404, "This tract has no such entry.")


@router.get("/trace")
def trace(shown: ShownTract, party: str) -> Response:
    """The steps from the root to one party's share."""
    return as_json(entries.traced(shown, party))


@router.get("/choices")
def choices(shown: ShownTract) -> Response:
    """The names, labels and fields that a decision may use."""
    return as_json(tracts.choices(shown))


@router.get("/report.{ending}")
def report(shown: ShownTract, ending: str) -> Response:
    """A deliverable for the record, with every part of its land."""
    name = f"{Path(shown.result.file).stem.encode(errors='replace').decode()}-report.{ending}"
    if ending == "json":
        return download("".join(f"{to_json(part)}\n" for part in shown.parts).encode(), name)
    if f".{ending}" not in ENDINGS:
        raise HTTPException(404, f"There is no such report. Use .json, {', '.join(ENDINGS)}.")
    return download(render(f".{ending}", shown.parts), name)
