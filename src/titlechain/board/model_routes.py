"""A model's second opinion on one record, when the board was started with a reader."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from titlechain.board.exchange import Limit, Offset, ShownTract, as_json
from titlechain.board.views.tables import table_view
from titlechain.board.views.tracts import Shown
from titlechain.intake.opening import Progress
from titlechain.record.model_reading import ModelReading
from titlechain.reports.content.readings import readings, usage_sentence

if TYPE_CHECKING:
    from titlechain.workbench.models.model import Model

router = APIRouter(prefix="/files/{file}/records/{record}")


class Opinions:
    """Kept only while the board runs. Asking again later replays the saved replies."""

    def __init__(self, model: "Model") -> None:
        self.model = model
        self._given: dict[Hashable, ModelReading | None] = {}

    def ask(self, shown: Shown) -> None:
        from titlechain.workbench.models.titles import SecondOpinion

        opinion = SecondOpinion(self.model.afresh(), shown.standing, shown.record)
        self._given[_key(shown)] = opinion.reading()

    def on(self, shown: Shown) -> tuple[bool, ModelReading | None]:
        """Whether it was asked, and its reading if anything was sent."""
        return _key(shown) in self._given, self._given.get(_key(shown))


def _key(shown: Shown) -> Hashable:
    parts = shown.standing.records[shown.record].parts
    return shown.standing.file, *(part for part in parts if part.printed.file)


def _opinions(request: Request) -> Opinions:
    opinions: Opinions | None = request.app.state.opinions
    if opinions is None:
        raise HTTPException(404, "This board calls no model. Start it with --reader model.")
    return opinions


@router.post("/model", status_code=202)
def ask_the_model(request: Request, shown: ShownTract) -> Response:
    """Send the record's sources to the model. Returns a job."""
    opinions = _opinions(request)

    def work(_: Progress) -> None:
        opinions.ask(shown)

    return as_json(request.app.state.jobs.start(f"with {opinions.model.settings.model}", work), 202)


@router.get("/model")
def three_readings(
    request: Request,
    shown: ShownTract,
    everything: bool = False,
    find: str = "",
    offset: Offset = 0,
    limit: Limit = 100,
) -> Response:
    """The rules' reading, the model's raw answer and the rechecked one. It sends nothing."""
    asked, reading = _opinions(request).on(shown)
    if reading is None:
        return as_json({"asked": asked})
    table = table_view(readings(reading, everything), shown.result, find, offset, limit)
    about = {"usage": usage_sentence(reading.usage), "replies": reading.replies}
    return as_json({"asked": True, "faults": reading.faults, **about, **table})
