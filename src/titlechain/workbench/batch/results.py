"""What a step of a run yields. Notes are kept in a resume folder, so fields are never renamed."""

from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec import Struct

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.evidence.wording import storable
from titlechain.record.examination import Examination, Verdict
from titlechain.record.kinds import BreakType
from titlechain.reports.json_lines import from_line, to_line
from titlechain.workbench.job import Outcome


class _Break(Struct):
    break_type: BreakType


class _Hold(Struct):
    code: str


class Gist(Struct):
    """As much of a result as a summary needs, which is quicker to decode than all of it."""

    verdict: Verdict
    breaks: list[_Break]
    holds: list[_Hold]


_GIST = msgspec.json.Decoder(Gist)


class Tract:
    """A result, as an object where it was made and as its line of JSON anywhere else."""

    def __init__(self, result: Examination | bytes) -> None:
        self._result = result

    @property
    def examination(self) -> Examination:
        return from_line(self._result) if isinstance(self._result, bytes) else self._result

    @property
    def line(self) -> bytes:
        return self._result if isinstance(self._result, bytes) else to_line(self._result)

    @property
    def gist(self) -> Gist | Examination:
        return _GIST.decode(self._result) if isinstance(self._result, bytes) else self._result

    def __reduce__(self) -> tuple[Callable[[bytes], "Tract"], tuple[bytes]]:
        return Tract, (self.line,)


class Problem(Struct, frozen=True, tag="problem"):
    """Something that was not examined. `holds_the_stack` is for a file that may be a lost deed."""

    of: Literal["file", "row", "parcel"]
    file: str
    cause: str
    next_step: str
    place: str | None
    holds_the_stack: bool = False

    @classmethod
    def of_a(
        cls, what: Literal["file", "row", "parcel"], error: TitlechainError, holds: bool = False
    ) -> "Problem":
        return cls(what, storable(error.file), error.cause, error.next_step, error.place, holds)

    @property
    def error(self) -> TitlechainError:
        return TitlechainError(self.file, self.cause, self.next_step, self.place)


class Loose(Struct, frozen=True, tag="loose"):
    """A source that waits for the rest of its stack, or for a model."""

    source: Source


Item = Tract | Problem | Loose
Step = list[Item]  # all that came of one file, parcel or row


def item_of(outcome: Outcome, holds_the_stack: bool = False) -> Tract | Problem:
    if isinstance(outcome, TitlechainError):
        return Problem.of_a("file", outcome, holds_the_stack)
    return Tract(outcome)


def defect(file: str, error: Exception, place: str | None = None) -> TitlechainError:
    """A defect met in one file or parcel must not cost the rest."""
    what = "parcel" if place else "file"
    cause = f"titlechain failed on this {what}, which is a defect ({type(error).__name__}: {error})"
    next_step = "Please report it; titlechain.examine() in Python gives the traceback."
    return TitlechainError(file, cause, next_step, place)
