"""The audit of one record, and of the opinions that the title file keeps for it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import msgspec
from fastapi import APIRouter, Request, Response, UploadFile
from starlette.exceptions import HTTPException

from titlechain.audit.auditing import registry_rows
from titlechain.audit.captions import canonical_sentence, drift_sentence, place_of, summary_of
from titlechain.audit.report import Card
from titlechain.board.exchange import OpenTitle, ShownTract, as_json, download
from titlechain.evidence.passage import file_name
from titlechain.intake.opening import Progress
from titlechain.record.decisions import AuditOnly
from titlechain.workbench.audits.auditing import Audited, audit_papers
from titlechain.workbench.audits.exporting import ENDINGS, rendered
from titlechain.workbench.audits.keeping import keep_for_audit
from titlechain.workbench.audits.records import Papers
from titlechain.workbench.titles.adding import Given
from titlechain.workbench.titles.title import Title, examiner

if TYPE_CHECKING:
    from titlechain.workbench.models.model import Model

router = APIRouter(prefix="/files/{file}")


def _audited(request: Request, title: Title, record: int, model: "Model | None" = None) -> Audited:
    """The last audit of each record is kept until the log grows."""
    state = request.app.state
    state.audits = getattr(state, "audits", {})
    head, key = title.now().dossier.head, (title.path, record)
    if model or state.audits.get(key, ("",))[0] != head:
        state.audits[key] = head, audit_papers(Papers(title, (), record), model=model)
    audited: Audited = state.audits[key][1]
    return audited


def _captions(card: Card) -> dict[str, object]:
    return {
        "canonical": canonical_sentence(card),
        "drift": drift_sentence(card),
        "places": [place_of(side) for side in card.sides],
    }


@router.get("/records/{record}/audit")
def drift_report(request: Request, title: OpenTitle, shown: ShownTract) -> Response:
    """The object that `titlechain audit --json` prints, with captions and the documents kept."""
    audit = _audited(request, title, shown.record).audit
    return as_json(
        msgspec.structs.asdict(audit)
        | {
            "summary": summary_of(audit),
            "captions": {card.id: _captions(card) for card in audit.findings},
            "documents": [choice.source for _, choice in shown.standing.dossier.chosen(AuditOnly)],
        }
    )


@router.get("/records/{record}/audit/registry.{ending}")
def registry(request: Request, title: OpenTitle, shown: ShownTract, ending: str) -> Response:
    """Every claim that the audit registered."""
    if f".{ending}" not in ENDINGS:
        raise HTTPException(404, f"There is no such format. Use {' or '.join(ENDINGS)}.")
    rows = registry_rows(_audited(request, title, shown.record).registry)
    return download(rendered(f".{ending}", rows), f"registry.{ending}")


@router.post("/records/{record}/audit/model", status_code=202)
def ask_the_model(request: Request, title: OpenTitle, shown: ShownTract) -> Response:
    """Have the model read the record's documents too. Returns a job."""
    opinions = request.app.state.opinions
    if opinions is None:
        raise HTTPException(404, "This board calls no model. Start it with --reader model.")

    def work(_: Progress) -> None:
        _audited(request, title, shown.record, opinions.model.afresh())

    return as_json(request.app.state.jobs.start(f"with {opinions.model.settings.model}", work), 202)


@router.post("/audit/documents", status_code=202)
def keep_a_document(
    request: Request, title: OpenTitle, document: UploadFile, by: str = ""
) -> Response:
    """Keep an opinion for audit, without reading it as a record. Returns a job."""
    scratch = TemporaryDirectory(prefix="titlechain-")
    name = file_name(document.filename or "")[-200:].strip(". ") or "document"
    given = Given(Path(scratch.name, "document"), name)
    with given.path.open("wb") as copy:
        shutil.copyfileobj(document.file, copy)
    who = examiner(by or request.app.state.examiner)

    def work(progress: Progress) -> str:
        with scratch:
            return keep_for_audit(
                title, given, who, "Added on the Audit tab.", progress
            ).event.summary

    return as_json(request.app.state.jobs.start(name, work), 202)
