"""Asking a title file, and the proofs of its answers."""

from contextlib import closing

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from starlette.exceptions import HTTPException

from titlechain.answers.model import Answer
from titlechain.answers.proofs import PROOF_SUFFIX
from titlechain.board.exchange import JsonBody, OpenTitle, as_json, decoded, download
from titlechain.workbench.answers.asking import Asker, Means
from titlechain.workbench.answers.proving import recorded_proof
from titlechain.workbench.answers.wording import OFF_TOPIC, basis_sentence, label_words, place_of
from titlechain.workbench.examining import day_of
from titlechain.workbench.titles.title import examiner

router = APIRouter(prefix="/files/{file}/answers")

_NO_SUCH_ANSWER = "The title file holds no such answer."


class _Asking(Struct, forbid_unknown_fields=True):
    question: str
    answer: str | None = None
    record: int | None = None
    as_of: str = ""
    use_model: bool = False
    by: str = ""


@router.post("")
def ask(request: Request, title: OpenTitle, body: JsonBody) -> Response:
    """Answer a question, or check the `answer` given. The result joins the log."""
    asking, state = decoded(body, _Asking), request.app.state
    if asking.use_model and not state.opinions:
        raise HTTPException(404, "This board calls no model. Start it with --reader model.")
    if asking.record is not None and asking.record not in title.now().records:
        raise HTTPException(404, "The title file has no such record.")
    warnings: list[str] = []
    model = state.opinions.model.afresh() if asking.use_model else None
    means = Means(warnings.append, examiner(asking.by.strip() or state.examiner), model)
    as_of = day_of(asking.as_of, "As of") if asking.as_of else None
    with closing(Asker([title.path], means, title)) as asker:
        asked = asker.ask(asking.question, asking.answer, asking.record, as_of)
    recorded = asked.answer.key in title.now().dossier.answers
    about = {"replayed": asked.replayed, "recorded": recorded, "warnings": warnings}
    return as_json(_view(asked.answer) | about)


@router.get("")
def earlier_answers(title: OpenTitle) -> Response:
    """What has been asked, newest first, and the last record that could change an answer."""
    dossier = title.now().dossier
    rows = [
        {
            "key": key,
            "question": event.answer.question,
            "label": event.answer.label,
            "label_words": label_words(event.answer.label),
            "at": event.at,
            "by": event.by,
        }
        for key, event in reversed(dossier.answers.items())
    ]
    return as_json({"answers": rows, "changed_at": dossier.changed_at})


@router.get("/{key}")
def recorded_answer(title: OpenTitle, key: str) -> Response:
    """An answer as it was recorded. It is `outdated` once a source or a decision follows it."""
    dossier = title.now().dossier
    if key not in dossier.answers:
        raise HTTPException(404, _NO_SUCH_ANSWER)
    since = (row.event for row in dossier.log[dossier.changed_at :])
    about = {"recorded": True, "outdated": dossier.answers[key] not in since}
    return as_json(_view(dossier.answers[key].answer) | about)


@router.get("/{key}/proof")
def proof(title: OpenTitle, key: str) -> Response:
    """A file that `titlechain verify` checks anywhere."""
    if content := recorded_proof(title.path, key):
        return download(content, f"answer-{key[:12]}{PROOF_SUFFIX}")
    raise HTTPException(404, _NO_SUCH_ANSWER)


def _view(answer: Answer) -> dict[str, object]:
    return {
        "answer": answer,
        "label_words": label_words(answer.label),
        "basis_words": basis_sentence(answer),
        "notes": [*[OFF_TOPIC] * answer.off_topic, *answer.notes],
        "places": {one.id: place_of(one) for one in answer.evidence or answer.nearest},
    }
