"""Who owns what, and who is paid what."""

from fractions import Fraction

from titlechain.answers.ledger.instruments import dealings
from titlechain.answers.ledger.questions import Question
from titlechain.answers.ledger.tract import ESTATES, PARTIES, Line, Tract, listed, sentence
from titlechain.record.examination import Owner, Revenue
from titlechain.record.kinds import Estate
from titlechain.values.names import fold
from titlechain.values.shares import fraction_text

_ASKED_FOR = (
    (r"\bsurface", "the surface", {Estate.SURFACE, Estate.FEE, Estate.LIFE_ESTATE}),
    (
        r"\b(?:mineral|nma|oil|gas)",
        "the minerals",
        {Estate.MINERALS, Estate.FEE, Estate.LIFE_ESTATE},
    ),
    (r"\b(?:leasehold|working|wi\b)", "the leasehold", {Estate.LEASEHOLD}),
    (r"\b(?:overrid|orr?i)", "an overriding royalty", {Estate.OVERRIDE}),
    (r"\b(?:npri|participating)", "a non-participating royalty", {Estate.ROYALTY}),
    (r"\blife\b", "a life estate", {Estate.LIFE_ESTATE}),
)
_PAID_AS = {
    "royalty": (r"royalt|\bri\b", "royalty"),
    "non_participating_royalty": (r"royalt|npri|participating", "non-participating royalty"),
    "override": (r"overrid|\borr?i", "overriding royalty"),
    "working_interest": (r"working|\bwi\b|operat", "a working interest's net revenue"),
    "unleased": (r"unleased|\b(?:not|no)\b.*leas|open", "an unleased owner"),
}
BUT_FOR = r"\b(?:other than|besides|except(?: for)?|(?:apart|aside) from|but not) (?:the )?@"
NO_LONGER = (
    r"\b(?:no longer|used to|(?:does|do) not(?: still)?) (?:own|hold|ha(?:s|ve)\b(?!.*leas))"
)
_SHARES = (*PARTIES, "interest", "reservations", "deaths")


def ownership(question: Question, tract: Tract) -> list[Line]:
    result = tract.result
    asked = [(name, estates) for words, name, estates in _ASKED_FOR if question.has(words)]
    estates = set().union(*(estates for _, estates in asked)) or set(Estate)
    what = listed(name for name, _ in asked) if asked else "any interest"
    rows = [(owner, False) for owner in result.owners] + [(one, True) for one in result.claims]
    rows = [(owner, claim) for owner, claim in rows if _is_in(owner, estates)]
    if question.has(r"\b(?:suspen|disput|claimant)"):
        rows = [(owner, claim) for owner, claim in rows if owner.suspense or claim]
        what = "a share that is in suspense"
    if question.has(r"\b(?:most|biggest|largest|majority)\b"):
        rows.sort(key=lambda row: (row[1], -row[0].interest))
    scope = f" This record covers only {ESTATES[one]}." if (one := result.estate_abstracted) else ""
    if question.has(BUT_FOR):
        rows = [row for row in rows if fold(row[0].party) not in question.anyone]
        nobody = Line(f"No one else is shown as holding {what}.{scope}", tract.last_links)
        return [_share(owner, claim, tract) for owner, claim in rows] or [nobody]
    if question.has(NO_LONGER) and not question.parties:
        return _former_owners(estates, {fold(owner.party) for owner, _ in rows}, what, tract)
    if not question.parties:
        nobody = Line(f"No one is shown as holding {what}.{scope}", tract.last_links)
        return [_share(owner, claim, tract) for owner, claim in rows] or [nobody]
    lines = []
    for party in question.parties:
        own = [_share(one, claim, tract) for one, claim in rows if fold(one.party) in party.names]
        if not own:
            past = dealings(party.names, tract)
            behind = tuple(entry for line in past[-2:] for entry in line.entries)
            text = f"{party.words} is not shown as holding {what}.{scope}"
            own = [Line(text, behind or tract.last_links), *past]
        lines += own
    return lines


def _former_owners(estates: set[Estate], holders: set[str], what: str, tract: Tract) -> list[Line]:
    parted = {
        move.grantor: move.entry
        for move in tract.result.movements
        if move.grantor and move.entry and move.moved and not move.claim and move.estate in estates
        if holders.isdisjoint(tract.one_party(move.grantor))
    }
    lines = [
        Line(f"{name} is no longer shown as holding {what}, since {entry}.", (entry,))
        for name, entry in parted.items()
    ]
    return lines or [Line(f"No one is shown as having ceased to hold {what}.", tract.last_links)]


def _is_in(owner: Owner, estates: set[Estate]) -> bool:
    if owner.estate is Estate.LIFE_ESTATE and Estate.FEE in estates:
        return any(owner.note.endswith(f"in the {estate}") for estate in estates)
    return owner.estate in estates


def _in_suspense(requirements: tuple[str, ...]) -> str:
    return f"in suspense for {listed(requirements)}" if requirements else ""


def _share(owner: Owner, claim: bool, tract: Tract) -> Line:
    figures = [owner.decimal]
    if owner.net_acres is not None:
        figures.append(f"{owner.net_acres:.4f}".rstrip("0").rstrip(".") + " net acres")
    figures += [owner.note] * bool(owner.note)
    share = f"{fraction_text(owner.interest)} of {ESTATES[owner.estate]} ({'; '.join(figures)})"
    if owner.vested_by:
        source = f"under {listed(owner.vested_by)}"
    else:
        source = "as the assumed first owner" if tract.result.root_assumed else "from the outset"
    if claim:
        caution = "which the record does not vest"
        text = f"{owner.party} claims {share} {source}, {caution}."
    else:
        caution = _in_suspense(owner.suspense)
        verb = "owned" if tract.result.as_of else "owns"
        text = f"{owner.party} {verb} {share} of record, {source}{', ' * bool(caution)}{caution}."
    return Line(text, owner.vested_by or _first_named(owner.party, tract), _SHARES, True, caution)


def _first_named(party: str, tract: Tract) -> tuple[str, ...]:
    names = tract.one_party(party)
    return tuple(e.entry for e in tract.entries.values() if names & tract.givers(e))[:1]


def revenue(question: Question, tract: Tract) -> list[Line]:
    kinds = {kind for kind, (words, _) in _PAID_AS.items() if question.has(words)}
    if question.has(r"overrid|participating"):
        kinds -= {"royalty", "non_participating_royalty" if question.has("overrid") else ""}
    rows = tract.result.revenue
    if question.parties:
        rows = [row for row in rows if fold(row.party) in question.anyone]
    if question.entries:
        rows = [row for row in rows if question.entries.intersection(row.leases)]
    asked = [row for row in rows if row.kind in kinds]
    if asked or (rows and (question.parties or not kinds)):
        return [_paid(row, tract) for row in asked or rows]
    if rows:
        what = listed(_PAID_AS[kind][1] for kind in _PAID_AS if kind in kinds)
        return [Line(f"No one is shown as sharing in production as {what}.", tract.last_links)]
    if not tract.result.revenue and tract.result.estate_abstracted:
        return ownership(question, tract)
    who = listed(party.words for party in question.parties) if question.parties else None
    why = f"{who} is not shown as sharing in production."
    if not tract.result.revenue:
        why = "No share of production was worked out, since no open lease states its royalty."
    return [Line(why, tract.last_links), *ownership(_of_the_minerals(question), tract)]


def _of_the_minerals(question: Question) -> Question:
    narrow = question.has(r"overrid|\borr?i|npri|participating|working|\bwi\b") or question.parties
    return question if narrow else question._replace(frame="minerals npri")


def _paid(row: Revenue, tract: Tract) -> Line:
    def exactly(share: Fraction, decimal: str | None) -> str:
        return f"{fraction_text(share)} ({decimal})"

    parts = [
        f"{row.party} takes {exactly(row.interest, row.decimal)} of the tract's production as "
        f"{_PAID_AS[row.kind][1]}"
    ]
    if row.unit_interest is not None:
        parts.append(f"which is {exactly(row.unit_interest, row.unit_decimal)} of the unit's")
    if row.working_interest is not None:
        parts.append(
            f"with a working interest of {exactly(row.working_interest, row.working_decimal)}"
        )
    caution = _in_suspense(row.suspense)
    text = sentence(", ".join(filter(None, (*parts, caution))))
    if row.arithmetic and row.kind not in ("working_interest", "override", "unleased"):
        text = f"{text[:-1]}: {row.arithmetic}."
    held = (e for o in tract.result.owners if o.party == row.party for e in o.vested_by)
    entries = tuple(dict.fromkeys((*row.leases, *held))) or _first_named(row.party, tract)
    return Line(text, entries, (*_SHARES, "royalty"), True, caution)
