"""The two things that could close a gap on a model's word alone: an alias and the root owner."""

from collections.abc import Sequence
from itertools import combinations

from titlechain.grammar.mentions import KnownNames
from titlechain.grammar.parties import parse_side
from titlechain.reading.proposals.confirming import names_the_side
from titlechain.reading.proposals.locating import Cited
from titlechain.reading.proposals.notes import Doubt, Outcome, quoted
from titlechain.reading.proposals.numbered import NumberedLines
from titlechain.reading.proposals.proposal import ProposedAlias
from titlechain.reading.recitals import text_recitals
from titlechain.record.instruments import Recital, Record, Stance
from titlechain.record.parties import Side
from titlechain.values.names import fold, parse_name


def check_alias(
    alias: ProposedAlias, source: NumberedLines, record: Record
) -> tuple[Outcome, Doubt | None]:
    """Adds the recital to the record if the cited lines affirm it and the rules had missed it."""
    known = record.names()
    by_print = {fold(name.printed): name for name in known.values()}
    names = {
        (name := by_print.get(fold(text)) or parse_name(text)).key: name
        for text in alias.names
        if fold(text)
    }
    cited = Cited(source.passage(alias.lines))
    pairs = set(map(frozenset, combinations(names, 2)))

    def about_them(recitals: Sequence[Recital], stance: Stance) -> list[Recital]:
        return [
            r for r in recitals if r.stance is stance and frozenset(n.key for n in r.names) in pairs
        ]

    read = [
        r
        for r in about_them(record.recitals, Stance.AFFIRMED)
        if source.numbers(r.evidence) & alias.lines
    ]
    if len(read) >= len(names) - 1 and len(alias.names) > 1:
        return "agrees", None
    # The lines around are read too, or a model could cite an affirmation without its "not".
    around = {n + step for n in alias.lines for step in range(-2, 3)} & {*range(1, len(source) + 1)}
    words = Cited(source.passage(around)).words
    there = list(text_recitals(words, None, KnownNames([*known.values(), *names.values()])))
    found = [
        r for r in about_them(there, Stance.AFFIRMED) if source.numbers(r.evidence) & alias.lines
    ]
    judged = [
        r
        for stance in (Stance.DENIED, Stance.UNCLEAR)
        for r in about_them([*record.recitals, *there], stance)
    ]
    if found and len(found) >= len(names) - 1 and not judged:
        record.recitals += found
        return "accepted", None
    why = (
        f"The model takes {' and '.join(map(quoted, alias.names)) or 'unnamed parties'} for one "
        "party, but the lines it cites have no plain recital of that. They are not joined."
    )
    return "not found", Doubt("model_unverified", why, cited.words.spans[:6])


def check_root(
    proposed: str, roots: Sequence[str], record: Record, header: Cited
) -> tuple[Outcome, Doubt | None]:
    """`roots` are the engine's. A root that only the model sees is never adopted, only held."""
    sides: list[Side] = [*record.caption.opening, *map(parse_side, roots)]
    if any(names_the_side(proposed, side) for side in sides):
        return "agrees", None
    shown = quoted(roots[0]) if roots else "no one"
    if regions := header.name(proposed):
        why = f"The model reads the header as opening with {quoted(proposed)}; {shown} is shown."
        return "differs", Doubt("model_differs", why, header.spans(regions[0]))
    why = (
        f"The model gives the root owner as {quoted(proposed)}, but the record opens with {shown}."
    )
    return "not found", Doubt("model_unverified", why)
