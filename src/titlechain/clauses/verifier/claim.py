"""A triple as anyone might write it: plain text, with no spans."""

from msgspec import Struct

from titlechain.clauses.model import Clause


class Claim(Struct, frozen=True):
    subject: str
    predicate: str
    target: str
    qualifiers: tuple[str, ...] = ()

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.subject, self.predicate, self.target, *self.qualifiers)


def claim_of(clause: Clause) -> Claim:
    qualifiers = tuple(clause.text(one.region) for one in clause.qualifiers)
    return Claim(
        clause.text(clause.subject),
        clause.text(*clause.predicate),
        clause.text(clause.target),
        qualifiers,
    )
