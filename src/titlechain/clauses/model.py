"""What a sentence says about one verb, as regions of its text."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from titlechain.evidence.passage import Passage
from titlechain.grammar.sentences import Region


class QualifierKind(StrEnum):
    CONDITION = "condition"
    EXCEPTION = "exception"
    RESERVATION = "reservation"
    TEMPORAL = "temporal"
    PARTICIPANT = "participant"
    ALTERNATIVE = "alternative"
    ATTRIBUTION = "attribution"
    CONSIDERATION = "consideration"
    DESCRIPTION = "description"
    CIRCUMSTANCE = "circumstance"


LIMITS = (QualifierKind.CONDITION, QualifierKind.EXCEPTION, QualifierKind.RESERVATION)


class Standing(StrEnum):
    ASSERTED = "asserted"
    DESCRIBING = "describing"  # it picks out which thing is meant: "a person who drills"
    SUPPOSED = "supposed"  # it is inside a condition


class Qualifier(Struct, frozen=True):
    kind: QualifierKind
    region: Region
    history: bool = False  # the publisher's note of when the section took effect


class Clause(Struct, frozen=True, kw_only=True):
    """`words` is the sentence, with whatever it takes from a lead-in or from other sentences."""

    words: Passage
    subject: Region
    predicate: tuple[Region, ...]
    target: Region
    qualifiers: tuple[Qualifier, ...] = ()
    standing: Standing = Standing.ASSERTED
    parsed_subject: Region | None = None  # the one word that the parser takes for the subject

    def part(self, *regions: Region) -> Passage:
        return Passage.join(self.words.cut(*region) for region in regions)

    def text(self, *regions: Region) -> str:
        return " ".join(self.words.text[start:end] for start, end in regions)

    def qualified(self, kind: QualifierKind, words: Passage, history: bool = False) -> "Clause":
        """With a qualifier that stands outside the sentence."""
        joined = Passage.join((self.words, words))
        region = (len(joined.text) - len(words.text), len(joined.text))
        return replace(
            self, words=joined, qualifiers=(*self.qualifiers, Qualifier(kind, region, history))
        )
