"""Who owns the land before the first instrument."""

from fractions import Fraction

from msgspec import Struct

from titlechain.chain.ledger import NOTHING, WHOLE, Holding, Lot
from titlechain.chain.timeline import opening_link
from titlechain.chain.walk import Walk
from titlechain.evidence.notices import Hold
from titlechain.evidence.passage import Span
from titlechain.record.instruments import Caption, Entry
from titlechain.record.kinds import FORCED_SALES, Estate, InstrumentClass, Kind
from titlechain.record.parties import Capacity, Party
from titlechain.values.names import Name
from titlechain.values.shares import Basis, fraction_text

_STATE_THE_OPENING = (
    'State the opening ownership in the header, one "Record owner" line for each owner and share.'
)


class Root(Struct, frozen=True):
    printed: str | None
    assumed: bool
    evidence: tuple[Span, ...] = ()


def open_ledger(walk: Walk, caption: Caption, entries: list[Entry]) -> Root:
    """`entries` are in recording order."""
    links = [
        entry
        for entry in entries
        if entry.instrument_class is InstrumentClass.CONVEYANCE and entry.grantor.parties
    ]
    first = opening_link(links, walk.who)
    printed = "; ".join(side.printed for side in caption.opening)
    stated = {walk.party(party) for side in caption.opening for party in side.parties}
    patent = (
        first
        if first
        and first.kind is Kind.PATENT
        and (not stated or stated <= set(walk.parties(first.grantee)))
        else None
    )
    if caption.opening and not patent:
        _open_as_stated(walk, caption)
        return Root(printed, False, caption.evidence.get("root_owner", ()))
    death = next(
        (
            entry
            for entry in entries
            if entry.terms.deaths and entry.terms.deaths[0].takers and entry.terms.states_a_death
        ),
        None,
    )
    if death and not patent and _comes_first(walk, death, first):
        _open_with(walk, [death.terms.deaths[0].decedent])
        return _assumed(walk, death, death.terms.deaths[0].decedent.printed)
    first = first or next((entry for entry in entries if entry.grantor.parties), None)
    if first is None:
        return Root(None, False)
    owners: list[Party] = [
        party for party in first.grantor.parties if not party.joins_as_spouse
    ] or list(first.grantor.parties)
    names = [walk.who.holder_name(party) for party in owners]
    if (
        first.kind in FORCED_SALES
        and first.terms.divested
        and all(party.capacity is Capacity.OFFICER for party in owners)
    ):
        names = list(first.terms.divested)
    _open_with(walk, names)
    if patent:
        return Root(printed or first.grantor.printed, False, first.evidence.get("grantor", ()))
    owns = first.terms.recites_owning
    if owns is not None and owns < 1:
        why = (
            "No opening ownership is stated, and the first deed says that its grantor owns "
            f"only {fraction_text(owns)}."
        )
        walk.hold("root_partial", first, why, _STATE_THE_OPENING, "interest")
    elif first.terms.mentions_outstanding and walk.rules.reservations and not walk.fixed:
        walk.find(
            "outstanding_interest",
            "The first deed mentions an earlier reservation or interest, which this record "
            "does not show.",
            first.id,
        )
    return _assumed(walk, first, first.grantor.printed)


def _comes_first(walk: Walk, death: Entry, deed: Entry | None) -> bool:
    if deed is None:
        return True
    died = death.terms.deaths[0].died
    when = died.earliest if died else death.effective
    takers = {walk.who.of_name(taker.name) for taker in death.terms.deaths[0].takers}
    earlier = bool(when and deed.effective and when <= deed.effective)
    return (earlier and not takers.isdisjoint(walk.parties(deed.grantor))) or (
        earlier and death.position < deed.position
    )


def _assumed(walk: Walk, first: Entry, printed: str) -> Root:
    walk.find(
        "root_assumed",
        f"No patent or opening ownership is given, so {printed} is assumed to have owned the "
        "whole.",
        first.id,
    )
    return Root(printed, True, first.evidence.get("grantor", ()))


def _open_with(walk: Walk, names: list[Name]) -> None:
    parties = list(dict.fromkeys(walk.vest(name, None) for name in names))
    for estate in walk.estates:
        _credit(walk, estate, [(party, WHOLE / len(parties)) for party in parties])


def _open_as_stated(walk: Walk, caption: Caption) -> None:
    for estate in walk.estates:
        sides = list(zip(caption.opening, caption.opening_estates, strict=True))
        named = [side for side, of in sides if of is estate] or [
            side for side, of in sides if of is None or len(walk.estates) == 1
        ]
        parties = [party for side in named for party in side.parties]
        shares = [_opening_share(party, caption) for party in parties]
        stated, unstated = sum(filter(None, shares), NOTHING), shares.count(None)
        whole = WHOLE if unstated and stated < 1 else stated
        if (
            whole != 1
            and (walk.rules.reservations or whole > 1)
            and not (caption.estate and whole < 1)
            and (parties or estate is Estate.MINERALS)
        ):
            why = (
                f"The opening shares of the {estate} add up to {fraction_text(whole)}, not the "
                "whole."
            )
            hold = Hold(
                "opening_unbalanced",
                None,
                why.replace(f" of the {estate}", "") if named == [s for s, _ in sides] else why,
                _STATE_THE_OPENING,
                caption.evidence.get("root_owner", ()),
            )
            walk.holds += [] if hold in walk.holds else [hold]
        rest = max(WHOLE - stated, NOTHING) / (unstated or 1)
        _credit(
            walk,
            estate,
            [
                (walk.vest(walk.who.holder_name(party), None), share or rest)
                for party, share in zip(parties, shares, strict=True)
            ],
        )


def _opening_share(party: Party, caption: Caption) -> Fraction | None:
    if party.share and party.share.basis is Basis.NET_ACRES:
        return party.share.value / caption.gross_acres if caption.gross_acres else None
    return party.share.value if party.share else None


def _credit(walk: Walk, estate: Estate, shares: list[tuple[str, Fraction]]) -> None:
    for party, share in shares:
        walk.give(None, None, estate, [Holding("", Lot(share))], [(party, WHOLE)], {})
