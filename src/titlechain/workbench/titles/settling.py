"""A waiver, or a requirement marked as met, tied to the problem that it settles."""

from collections import defaultdict
from fractions import Fraction

from msgspec.structs import replace

from titlechain.evidence.notices import TitlechainError
from titlechain.record.decisions import Met, Problem, Waive
from titlechain.record.examination import Examination, Requirement
from titlechain.record.instruments import Entry, Record
from titlechain.record.kinds import GAPS, Estate, Kind
from titlechain.values.shares import Basis
from titlechain.workbench.titles.looking_up import entry_named, party_named

# With these the entry has not been applied at all, so there is no reading to accept.
NEEDS_AN_ANSWER = {
    "unknown_label": "Reclassify the entry, map its label, or exclude it.",
    "ambiguous_label": "Reclassify the entry, or exclude it.",
    "party_missing": "Correct the grantor or grantee, or exclude the entry.",
    "decision_stranded": "Withdraw the decision.",
}


def resolved_settlement(choice: Waive | Met, record: Record, result: Examination) -> Waive | Met:
    item = _requirement(choice, result)
    if item.code in NEEDS_AN_ANSWER:
        cause = f"{item.id} needs an answer, and cannot just be set aside"
        raise TitlechainError(record.file, cause, NEEDS_AN_ANSWER[item.code])
    under = tuple(party_named(record, name).printed for name in choice.under)
    if (under or choice.claim_stands) and (
        item.code not in GAPS or (under and choice.claim_stands)
    ):
        cause = "only a gap takes an owner to succeed to, or a claim to leave, and never both"
        raise TitlechainError(record.file, cause, "Leave that out.")
    if item.code in GAPS and not choice.claim_stands:
        holders = holders_at(result, item.entries[-1])
        under = under or sole_source(result, entry_named(record, item.entries[-1]))
        keys = {party_named(record, name).key for name in holders} if under else set()
        if not under or not keys.issuperset(party_named(record, name).key for name in under):
            next_step = (
                "Name each owner whose share they have with --under, or leave their share as a "
                f"claim with --claim-stands. The owners then were: {'; '.join(holders)}."
            )
            raise TitlechainError(
                record.file,
                f"it must say under whom the grantor in {item.entries[-1]} holds",
                next_step,
            )
    problem = Problem(item.code, item.entries, item.problem)
    return replace(choice, requirement=item.id, under=under, problem=problem)


def _requirement(choice: Waive | Met, result: Examination) -> Requirement:
    """By its number, or by the entry that it is about."""
    wanted = choice.requirement.strip().upper()
    fitting = [r for r in result.requirements if wanted in (r.id, *map(str.upper, r.entries[-1:]))]
    breaks = [r for r in fitting if r.severity == "critical"]
    fitting = breaks if breaks and isinstance(choice, Waive) else fitting
    if len(fitting) == 1:
        return fitting[0]
    listed = "; ".join(f"{r.id} {r.code}" for r in (fitting or result.requirements)[:20])
    cause = f'{"more than one" if fitting else "no"} open requirement fits "{choice.requirement}"'
    raise TitlechainError(
        result.file, cause, f"Give one of: {listed}." if listed else "None is open."
    )


def holders_at(result: Examination, entry: str, estate: Estate | None = None) -> list[str]:
    """The record owners just before an entry: of one estate, or of any that the entry claims."""
    claimed = {estate} if estate else {m.estate for m in result.movements if m.entry == entry}
    wanted = _within(claimed | ({Estate.MINERALS} if Estate.ROYALTY in claimed else set()))
    held: dict[tuple[str, Estate], Fraction] = defaultdict(Fraction)
    for move in result.movements:
        if move.entry == entry:
            break
        for part in () if move.claim else _within({move.estate}) & wanted:
            held[move.grantee, part] += move.moved
            held[move.grantor or "", part] -= move.moved
    return list(dict.fromkeys(party for (party, _), share in held.items() if share > 0))


def sole_source(result: Examination, deed: Entry) -> tuple[str, ...]:
    """Only a claim to the whole, against a single owner, leaves no doubt whose share it is."""
    entry, shares = deed.id, [portion.share for portion in deed.terms.grants if portion.share]
    # "All my interest" counts as the whole only because no one knows how much it is.
    if deed.kind is Kind.QUITCLAIM or any(share.basis is not Basis.WHOLE for share in shares):
        return ()
    moves = [move for move in result.movements if move.entry == entry]
    estate = Estate.SURFACE if moves and moves[0].estate is Estate.FEE else None
    claimed = sum((move.moved for move in moves if move.estate is moves[0].estate), Fraction(0))
    holders = holders_at(result, entry, estate or moves[0].estate) if claimed == 1 else []
    return tuple(holders) if len(holders) == 1 else ()


def _within(estates: set[Estate]) -> set[Estate]:
    fee = {Estate.SURFACE, Estate.MINERALS} if Estate.FEE in estates else set()
    return estates - {Estate.FEE} | fee
