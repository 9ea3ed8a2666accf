"""Who gave what to whom, and when."""

from titlechain.answers.ledger.questions import Named, Question
from titlechain.answers.ledger.sides import sides_in
from titlechain.answers.ledger.tract import (
    DATES,
    ESTATES,
    PARTIES,
    Line,
    Tract,
    described,
    listed,
    sentence,
)
from titlechain.record.examination import EntryResult
from titlechain.record.kinds import FORCED_SALES, RELEASES, Estate, InstrumentClass, Kind
from titlechain.values.shares import fraction_text

_KINDS = (
    (r"\bpatent", {Kind.PATENT}),
    (r"\b(?:quitclaim|qcd)", {Kind.QUITCLAIM}),
    (r"\b(?:warranty|wd)\b", {Kind.WARRANTY_DEED}),
    (r"\bcorrect", {Kind.CORRECTION}),
    (r"\b(?:foreclos|sheriff|tax (?:deed|sale))", FORCED_SALES),
    (r"\b(?:affidavit|aoh)", {Kind.HEIRSHIP, Kind.EVIDENCE, Kind.DEATH_PROOF}),
    (
        r"\bassignment",
        {Kind.ASSIGNMENT, Kind.LEASE_ASSIGNMENT, Kind.LIEN_ASSIGNMENT, Kind.OVERRIDE_ASSIGNMENT},
    ),
)
DEATHS = (Kind.PROBATE, Kind.WILL, Kind.HEIRSHIP, Kind.DEATH_PROOF)
_A_SALE = r"\b(?:sell|sold)\b"
_LAST = r"\b(?:last|latest|newest|recent(?:ly)?|current owner)\b"
_FIRST = r"\b(?:first|earliest|oldest|original(?:ly)?|root|start|begin)"


def instrument(entry: EntryResult, tract: Tract) -> Line:
    """What it is, and what the examination made of it."""
    moves = [move for move in tract.movements.get(entry.entry, ()) if move.moved]
    if entry.kind in DEATHS and moves:
        taken = listed(
            f"{m.grantee} {'claims' if m.claim else 'takes'} {fraction_text(m.moved)} of "
            f"{ESTATES[m.estate]}"
            for m in moves
        )
        dead = listed(move.grantor or entry.grantor or "the owner" for move in moves)
        text = f"On the death of {dead}, {taken}, under {described(entry)}."
        return Line(text, (entry.entry,), ("grantor", "deaths", *DATES))
    giver, taker = entry.grantor or "an unnamed party", entry.grantee
    if entry.instrument_class is InstrumentClass.CONVEYANCE and taker:
        text = f"{giver} conveyed to {taker} by {described(entry)}."
    else:
        text = sentence(f"{described(entry)} is from {giver}" + (f" to {taker}" if taker else ""))
    faults = [b for b in tract.result.breaks if b.to_instrument == entry.entry]
    caution = "The chain breaks here" * bool(faults)
    parts = (text, entry.effect, *(f"{caution}: {fault.why}" for fault in faults))
    return Line(" ".join(filter(None, parts)), (entry.entry,), (*PARTIES, *DATES), True, caution)


def dealings(names: frozenset[str], tract: Tract) -> list[Line]:
    own = [e for e in tract.links if names & (tract.givers(e) | tract.takers(e))]
    own = own or [e for e in tract.entries.values() if names & (tract.givers(e) | tract.takers(e))]
    return [instrument(entry, tract) for entry in own]


def transfers(question: Question, tract: Tract) -> list[Line]:
    if question.entries:
        return [instrument(e, tract) for e in tract.entries.values() if e.entry in question.entries]
    kinds = {kind for words, own in _KINDS if question.has(words) for kind in own}
    sides = sides_in(question)
    others = [e for e in tract.entries.values() if e.entry not in tract.result.chain]
    if sale := question.has(_A_SALE) and not kinds:
        burdens = {burden.entry for burden in tract.result.encumbrances}
        others = [e for e in others if e.entry not in burdens and e.kind not in RELEASES]
    everything = [*tract.links, *others]
    if kinds:
        pools = [[entry for entry in everything if entry.kind in kinds]]
    elif question.has(r"\b(?:instrument|document|doc|entr|paper|happen|involv|appear)|^who \w+ @$"):
        pools = [list(tract.entries.values())]
    else:
        pools = [tract.links, others] if question.parties else [tract.links]
    for pool in pools:
        found = [
            entry
            for entry in pool
            if all(_stands(party, side, entry, tract) for party, side in sides)
            if question.falls_on(entry.executed_on, entry.recorded_on)
        ]
        if found := _narrowed(found, question, tract):
            return [instrument(entry, tract) for entry in found]
    who = "".join(f" {side or 'with'} {party.words}" for party, side in sides)
    such = "such " * bool(kinds or question.when) + ("conveyance" if sale else "instrument")
    past = dealings(question.anyone, tract)
    behind = tuple(entry for line in past[:3] for entry in line.entries) or tract.last_links
    return [Line(f"There is no {such}{who} in {tract.searched}.", behind), *past]


def _narrowed(found: list[EntryResult], question: Question, tract: Tract) -> list[EntryResult]:
    for estate in (Estate.SURFACE, Estate.MINERALS, Estate.ROYALTY):
        if question.has(rf"\b{estate[:6]}"):
            alone = estate is Estate.ROYALTY or question.has(rf"\b{estate[:6]}\w* deed")
            moving = (
                entry
                for entry in found
                for moved in [_estates(entry, tract)]
                if (moved == {estate} if alone else moved & {estate, Estate.FEE})
            )
            found = list(moving) or found
    if (
        question.has(r"\bbefore the current|\b(?:previous|prior|former) owner\b")
        and not question.parties
    ):
        return found[-1:]
    return found[-1:] if question.has(_LAST) else found[:1] if question.has(_FIRST) else found


def _estates(entry: EntryResult, tract: Tract) -> set[Estate]:
    return {move.estate for move in tract.movements.get(entry.entry, ()) if move.moved}


def _stands(party: Named, side: str, entry: EntryResult, tract: Tract) -> bool:
    givers = tract.givers(entry) if side != "to" else set()
    return bool(party.names & (givers | (tract.takers(entry) if side != "from" else set())))


def root(question: Question, tract: Tract) -> list[Line]:
    result, first = tract.result, tract.links[:1]
    if not result.root_owner:
        return transfers(question, tract)
    caution = "who is assumed to have owned the whole" * result.root_assumed
    text = sentence(f"The chain begins with {result.root_owner}{', ' * bool(caution)}{caution}")
    line = Line(text, tuple(entry.entry for entry in first), caution=caution)
    return [line, *(instrument(entry, tract) for entry in first)]


def dealt(names: frozenset[str], tract: Tract) -> tuple[str, ...]:
    return tuple(entry for line in dealings(names, tract)[:4] for entry in line.entries)
