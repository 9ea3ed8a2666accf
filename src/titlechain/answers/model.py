"""An answer. Title files and proofs store these, so a field may be added but never renamed."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from titlechain.evidence.passage import Span

Support = Literal["grounded", "partly_grounded", "ungrounded"]
Label = Literal["grounded", "partly_grounded", "ungrounded", "no_answer"]


class Evidence(Struct, frozen=True, kw_only=True):
    """`source` is the file's SHA-256. A table's row has a heading for each of its `spans`."""

    id: str = ""
    file: str
    page: int
    line: int
    quote: str
    source: str
    spans: tuple[Span, ...]
    headings: tuple[str, ...] = ()
    entry: str | None = None

    @property
    def reading(self) -> str:
        """The quotation, or for a row each cell after its heading."""
        if not self.headings:
            return self.quote
        return labelled(zip(self.headings, (span.quote for span in self.spans), strict=False))


class Claim(Struct, frozen=True, kw_only=True):
    """A `derived` claim rests on the examination, and cites the instruments behind it.

    `caution` is the part of its text that keeps it from being firmer than the examination.
    """

    text: str
    cites: tuple[str, ...]
    label: Support
    why: str
    derived: bool = False
    caution: str = ""


class Answer(Struct, frozen=True, kw_only=True):
    """`nearest` has the passages that came closest when nothing answers."""

    question: str
    answer: str
    label: Label
    claims: tuple[Claim, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    key: str = ""
    basis: Literal["ledger", "passages", "model", "given"]
    off_topic: bool = False
    notes: tuple[str, ...] = ()
    nearest: tuple[Evidence, ...] = ()


def labelled(cells: Iterable[tuple[str, str]]) -> str:
    return "; ".join(f"{heading}: {text}" if heading else text for heading, text in cells)


def label_of(parts: Iterable[Support]) -> Support:
    found = set(parts)
    if found <= {"ungrounded"}:
        return "ungrounded"
    return "grounded" if found == {"grounded"} else "partly_grounded"
