"""What the recheck found: for each proposed value, and as holds."""

from typing import Literal, NamedTuple

from titlechain.evidence.passage import Span

Outcome = Literal["agrees", "accepted", "not found", "differs", "left out"]
FIELD_NAMES = {
    "instrument_class": "class",
    "executed_on": "date of execution",
    "recorded_on": "date of recording",
    "recites": "entry recited",
}


class Doubt(NamedTuple):
    code: Literal["model_unverified", "model_differs", "model_omitted", "model_failed"]
    why: str
    evidence: tuple[Span, ...] = ()


def quoted(value: str) -> str:
    return f'"{value[:100]}{"..." * (len(value) > 100)}"'


def not_found(field: str, value: str, evidence: tuple[Span, ...]) -> Doubt:
    name = FIELD_NAMES.get(field, field)
    why = (
        f"The model gives the {name} as {quoted(value)}, which the lines it cites do not bear out."
    )
    return Doubt("model_unverified", why, evidence)
