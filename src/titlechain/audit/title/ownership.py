"""An opinion's statement of who owns what, against the ledger."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from titlechain.audit.amounts import SHARE
from titlechain.audit.claims import Candidate, Canonical, Check, Mention
from titlechain.audit.title.evidence import Documents, TitleWork, field, mention
from titlechain.audit.title.holdings import Holding
from titlechain.grammar.parties import parse_side
from titlechain.record.examination import Examination
from titlechain.values.names import are_variants, fold, parse_name
from titlechain.values.shares import fraction_text


def _is(printed: str, party: str, result: Examination) -> bool:
    known = {party, *(name for pair in result.aliases if party in pair for name in pair)}
    named = [one.principal for one in parse_side(printed).parties] or [parse_name(printed)]
    return fold(printed) == fold(party) or any(
        one.key == other.key or (are_variants(one, other) and one.suffix == other.suffix)
        for one in named
        for other in map(parse_name, known)
    )


def _ledger(result: Examination, holding: Holding) -> tuple[set[Fraction], list[str]]:
    """The shares that the row could rightly show, and the entries behind them."""
    if holding.estate == "revenue":
        own = [one.interest for one in result.revenue if _is(holding.party, one.party, result)]
        vested = [
            e for o in result.owners if _is(holding.party, o.party, result) for e in o.vested_by
        ]
        return ({*own, sum(own, Fraction(0))} if own else set()), vested
    shares: dict[str, Fraction] = defaultdict(Fraction)
    vested = []
    for owners in (result.owners, result.claims):
        for owner in owners:
            if _is(holding.party, owner.party, result):
                for estate in ("surface", "minerals") if owner.estate == "fee" else (owner.estate,):
                    shares[estate] += owner.interest
                vested += (
                    owner.vested_by
                    if holding.estate in ("", owner.estate) or owner.estate == "fee"
                    else ()
                )
        if shares:
            break
    return ({shares[holding.estate]} if holding.estate and shares else set(shares.values())), vested


def against_the_ledger(
    groups: Sequence[list[Holding]],
    works: Sequence[TitleWork],
    documents: Documents,
    not_checked: list[str],
    beyond: str,
) -> Iterator[Candidate]:
    """`beyond` is what the opinion tells that the ledger cannot know."""
    tracts = [(work, result) for work in works for result in work.examinations]
    for holdings in groups:
        fits = [_fit(holdings, result) for _, result in tracts]
        if not fits or not max(fits)[0] or _is_of_another_tract(holdings, groups, tracts):
            if holdings[0].statement.is_a_row:
                span = holdings[0].statement.passage.spans[0]
                not_checked.append(
                    f"{span.file}, line {span.line}: the owners were not compared with a ledger, "
                    "since no instruments of theirs were given."
                )
            continue
        work, result = tracts[fits.index(max(fits))]
        for holding in holdings:
            if holding.party.rstrip(".") in beyond and not _ledger(result, holding)[0]:
                not_checked.append(
                    f"{holding.party} was not compared with the ledger, since the opinion relies "
                    "on an instrument that was not given."
                )
            else:
                yield from _compared(holding, work, result, documents)
        if holdings[0].statement.is_a_row and result.verdict != "HOLD":
            yield from _left_out(holdings, work, result, documents, beyond)


def _fit(holdings: list[Holding], result: Examination) -> tuple[int, int]:
    found = [(one, _ledger(result, one)[0]) for one in holdings]
    parties = {name for entry in result.entries for name in (entry.grantor, entry.grantee) if name}
    known = sum(
        bool(shares) or any(_is(one.party, name, result) for name in parties)
        for one, shares in found
    )
    return known, sum(one.amounts[0].low in shares for one, shares in found)


def _is_of_another_tract(
    holdings: list[Holding],
    groups: Sequence[list[Holding]],
    tracts: Sequence[tuple[TitleWork, Examination]],
) -> bool:
    """An opinion on more tracts than the instruments cover is compared only where it fits best."""

    def tract(own: list[Holding]) -> str:
        statement = own[0].statement
        lead = next(
            (s for n in range(1, 40) if (s := statement.neighbour(-n)) and not s.is_a_row),
            statement,
        )
        around = " ".join(
            (
                statement.words,
                lead.words if statement.is_a_row else "",
                *(s.title for s in statement.section.lineage),
            )
        )
        return (
            found[1]
            if (found := re.search(r"(?i)\b(?:tract|parcel) (?:no\. ?)?(\w{1,3})\b", around))
            else ""
        )

    best: dict[str, tuple[int, int]] = {}
    for own in groups:
        fit = max(_fit(own, result) for _, result in tracts)
        best[tract(own)] = max(best.get(tract(own), (0, 0)), fit)
    best.pop("", None)
    covered = sorted(best, key=best.__getitem__, reverse=True)[: len(tracts)]
    return bool(tract(holdings)) and tract(holdings) not in covered


def _vesting(
    work: TitleWork,
    vested: Sequence[str],
    party: str,
    result: Examination,
    documents: Documents,
    value: str,
) -> Mention | None:
    moved = [
        m.entry
        for m in result.movements
        if m.entry and any(n and _is(party, n, result) for n in (m.grantor, m.grantee))
    ]
    entries = {entry.id: entry for entry in work.record.entries}
    entry = next(
        (entries[one] for one in (*reversed(vested), *reversed(moved)) if one in entries), None
    )
    if not entry:
        opening = work.record.caption.evidence.get("root_owner", ())
        return mention(documents, opening, value) or field(
            documents, work.record.entries[-1], "grantee", value
        )
    keeps = entry.terms.reservations and _is(party, entry.grantor.printed, result)
    return field(documents, entry, "reservations" if keeps else "interest", value)


def _candidate(
    party: str, estate: str, why: str, sides: list[Mention], result: Examination
) -> Candidate:
    sure = result.verdict == "CLEAN"
    why += "" if sure else f" The chain is {result.verdict}, so the ledger is provisional."
    fix = f"Show {party} with {sides[1].value}, or find the instrument that the ledger lacks."
    canonical = Canonical(sides[1].value, "ledger", sides[1]) if result.verdict != "HOLD" else None
    return Candidate(
        Check.OWNERSHIP_TABLE, f"{estate or 'interest'} of {party}", why, fix, sides, canonical
    )


def _compared(
    holding: Holding, work: TitleWork, result: Examination, documents: Documents
) -> Iterator[Candidate]:
    shares, vested = _ledger(result, holding)
    if not shares and (holding.estate == "revenue" or not holding.statement.is_a_row):
        return
    for amount in holding.amounts:
        scale = Fraction(str(result.gross_acres or 0)) if amount.unit != SHARE else Fraction(1)
        if scale and all(
            abs(amount.low - share * scale) > amount.step * Fraction(99, 100)
            or (not amount.step and amount.low != share * scale)
            for share in shares or {Fraction(0)}
        ):
            share = max(shares, default=Fraction(0))
            value = (
                "nothing"
                if not share
                else fraction_text(share)
                if amount.unit == SHARE
                else f"{float(share * scale):g} net acres"
            )
            if side := _vesting(work, vested, holding.party, result, documents, value):
                why = f"The opinion gives {amount.text}, and the instruments give {value}."
                yield _candidate(
                    holding.party,
                    holding.estate,
                    why,
                    [Mention(holding.statement, amount.text), side],
                    result,
                )
            return


def _left_out(
    holdings: list[Holding], work: TitleWork, result: Examination, documents: Documents, beyond: str
) -> Iterator[Candidate]:
    estates = {one.estate for one in holdings} & {"surface", "minerals"}
    for owner in result.owners:
        shown = estates & ({"surface", "minerals"} if owner.estate == "fee" else {owner.estate})
        told = owner.party.partition(",")[0] in beyond
        if shown and not told and not any(_is(one.party, owner.party, result) for one in holdings):
            value = fraction_text(owner.interest)
            if side := _vesting(work, owner.vested_by, owner.party, result, documents, value):
                why = f"The table leaves out {owner.party}, to whom the instruments give {value}."
                yield _candidate(
                    owner.party,
                    min(shown),
                    why,
                    [Mention(holdings[-1].statement, "not listed"), side],
                    result,
                )
