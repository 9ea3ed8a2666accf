"""An opinion's statement of who owns what, against the ledger."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from titlechain.audit.amounts import SHARE, Amount, agree, amounts_in
from titlechain.audit.claims import Candidate, Canonical, Check, Mention
from titlechain.audit.outline import Statement
from titlechain.audit.registry import Entries
from titlechain.audit.tables import TOTAL, Table
from titlechain.audit.title.evidence import Documents, TitleWork, field, mention
from titlechain.grammar.parties import parse_side
from titlechain.record.examination import Examination
from titlechain.values.names import are_variants, fold, parse_name
from titlechain.values.shares import fraction_text

_OWNER = re.compile(r"(?i)owner|name|party|holder|lessor")
_NOT_OF_THE_TRACT = re.compile(r"(?i)\bunit\b|lease royalty|royalty rate|working|\bwi\b|^royalty$")
_OF_REVENUE = re.compile(r"(?i)\bnri\b|revenue|division of interest|royalty (?:interest|owner)")
_OWNS = re.compile(
    r"((?:[A-Z][\w.&'-]*,? ){1,5}[A-Z][\w.&'-]*),? (?:now |currently )?(?:owns|holds|is vested with|is credited with|is the owner of) (?:an? )?(?:undivided )?$"
)


class Holding(NamedTuple):
    statement: Statement
    party: str
    amounts: list[Amount]
    estate: str  # "surface", "minerals", "revenue", or empty where none is named


def _estate(*texts: str) -> str:
    for text in texts:
        named = [estate for estate in ("surface", "mineral") if estate in text.lower()]
        if _OF_REVENUE.search(text) or re.search(r"(?i)leasehold|overrid|non-?particip", text):
            return "revenue"
        if named:
            return "" if len(named) > 1 else named[0].replace("mineral", "minerals")
    return ""


def _of_a_table(table: Table) -> list[Holding]:
    column = next((n for n in range(table.width) if _OWNER.search(table.heading(n))), None)
    if column is None or re.search(r"(?i)grantor|grantee|lessee", " ".join(table.headings)):
        return []
    around = (table.caption, *(section.title for section in table.rows[0].section.lineage))
    holdings = []
    for row in table.rows:
        by_estate: dict[str, list[Amount]] = defaultdict(list)
        labels = " ".join(
            cell for n, cell in enumerate(row.cells) if n != column and n not in table.figures[row]
        )
        for n, amount in table.figures[row].items():
            if amount.unit in (SHARE, "net_acres") and not _NOT_OF_THE_TRACT.search(
                table.heading(n)
            ):
                by_estate[_estate(table.heading(n), labels, table.heading(column), *around)].append(
                    amount
                )
        if column < len(row.cells) and not TOTAL.search(row.cells[column]):
            holdings += (
                Holding(row, row.cells[column], own, estate) for estate, own in by_estate.items()
            )
    return holdings


def holdings_in(entries: Entries) -> Iterator[list[Holding]]:
    """A table's rows together, and each sentence alone."""
    yield from filter(None, map(_of_a_table, entries.tables))
    for statement in entries.with_figures:
        text = statement.words
        for amount in statement.amounts if statement.is_prose else ():
            owns = _OWNS.search(text[: amount.start]) if amount.unit == SHARE else None
            after = text[amount.end : amount.end + 50]
            if owns and not re.search(r"(?i)royalty|working|of (?:\d|one|h[ie])", after):
                yield [
                    Holding(statement, owns[1], [amount], _estate(after, statement.section.title))
                ]


def _is(printed: str, party: str, result: Examination) -> bool:
    known = {party, *(name for pair in result.aliases if party in pair for name in pair)}
    named = [one.principal for one in parse_side(printed).parties] or [parse_name(printed)]
    return fold(printed) == fold(party) or any(
        one.key == other.key or (are_variants(one, other) and one.suffix == other.suffix)
        for one in named
        for other in map(parse_name, known)
    )


def _ledger(result: Examination, holding: Holding) -> tuple[set[Fraction], list[str]]:
    """The shares that the row could rightly show, the likeliest largest, and the entries behind them."""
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
) -> Iterator[Candidate]:
    tracts = [(work, result) for work in works for result in work.examinations]
    for holdings in groups:
        fits = [_fit(holdings, result) for _, result in tracts]
        if not fits or not max(fits)[0] or _is_of_another_tract(holdings, groups, tracts):
            if holdings[0].statement.is_a_row:
                span = holdings[0].statement.passage.spans[0]
                not_checked.append(
                    f"{span.file}, line {span.line}: the owners were not compared with a ledger, since no instruments of theirs were given."
                )
            continue
        work, result = tracts[fits.index(max(fits))]
        for holding in holdings:
            yield from _compared(holding, work, result, documents)
        if holdings[0].statement.is_a_row:
            yield from _left_out(holdings, work, result, documents)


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
    holdings: list[Holding], work: TitleWork, result: Examination, documents: Documents
) -> Iterator[Candidate]:
    estates = {one.estate for one in holdings} & {"surface", "minerals"}
    for owner in result.owners:
        shown = estates & ({"surface", "minerals"} if owner.estate == "fee" else {owner.estate})
        if shown and not any(_is(one.party, owner.party, result) for one in holdings):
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


def acreage_against_the_record(
    entries: Entries, work: TitleWork, documents: Documents
) -> Iterator[Candidate]:
    """The opinion's first acreage, where the record gives the tract just one."""
    stated = [
        (s, a)
        for s in entries.with_figures
        for a in s.amounts
        if a.unit == "area" and "acre" in a.text
    ]
    printed = [
        (statement, amount)
        for document in documents.values()
        if document.file in (work.record.sources or (work.record.file,))
        for statement in document.statements
        for amount in amounts_in(statement.words)
        if amount.unit == "area"
        and re.search(
            r"(?i)(?:containing|contains|comprising|being)[\w ]{0,16} $",
            statement.words[: amount.start],
        )
    ]
    if stated and len({amount.low for _, amount in printed}) == 1:
        (statement, own), (deed, theirs) = stated[0], printed[0]
        if (
            not any(agree(amount, theirs) for _, amount in stated)
            and 0.7 < own.low / theirs.low < 1.4
        ):
            side = Mention(deed, theirs.text)
            is_a_deed = any(
                one.is_the_instrument and one.source == deed.document.file for one in work.readings
            )
            why = f"The opinion has {own.text}, and the record has {theirs.text}."
            yield Candidate(
                Check.ACREAGE_DRIFT,
                "acreage",
                why,
                "Reconcile the acreage with the record.",
                [Mention(statement, own.text), side],
                Canonical(theirs.text, "instrument", side) if is_a_deed else None,
            )
