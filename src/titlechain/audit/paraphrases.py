"""Two figures judged by all the words around them, where the names bound to them do not decide."""


from titlechain.audit.propositions import stretch_around
from titlechain.audit.readings import Reading
from titlechain.audit.terms import Part, stems, terms_of, tokens


def have_other_subjects(one: Reading, other: Reading) -> bool:
    """ "Staff attend the office two days" and "Trainees attend the office four days"."""
    ours, theirs = (_lead(r).lower().split() for r in (one, other))
    common: list[str] = []
    while ours and theirs and ours[-1] == theirs[-1]:
        common.append(ours.pop())
        theirs.pop()
    first, second = (
        terms_of(" ".join(own)) - stems("selves") - stems("wholes") for own in (ours, theirs)
    )
    framed = len(common) > 1 and bool(terms_of(" ".join(common)))
    bare = all(own and len(own) < 4 and terms_of(own[-1]) for own in (ours, theirs))
    acts = bool(common) and tokens(f"they {common[-1]}")[-1].part is not Part.DETERMINER
    return (
        framed
        and bare
        and acts
        and bool(first - other.around and second - one.around)
        and not first & second
    )


def _lead(reading: Reading) -> str:
    text = reading.quantity.statement.unnumbered
    at = text.find(reading.amount.text)
    return stretch_around(text, at, at).partition(reading.amount.text)[0] if at > 0 else ""
