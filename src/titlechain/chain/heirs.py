"""How a decedent's property is divided, from all the proofs of one death."""

from collections import defaultdict
from datetime import date
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from titlechain.chain.ledger import NOTHING, WHOLE
from titlechain.chain.walk import Walk
from titlechain.record.instruments import Death, Entry, Taker
from titlechain.record.kinds import Estate, Kind
from titlechain.values.shares import fraction_text

STATE_THE_SHARES = (
    "Determine the takers and their shares under the state's law, and state them in the entry."
)
Parts = list[tuple[Taker, Fraction]]


class Passing(Struct):
    """One person's death, with every entry that speaks of it."""

    party: str
    proofs: list[tuple[Entry, Death]]

    @property
    def died(self) -> date | None:
        return next(
            (death.died.exact for _, death in self.proofs if death.died and death.died.exact), None
        )

    @property
    def about(self) -> date | None:
        """When the death takes effect, as nearly as it is known."""
        rough = [death.died.earliest for _, death in self.proofs if death.died] or [
            entry.effective for entry, _ in self.proofs
        ]
        return self.died or min(filter(None, rough), default=None)

    @property
    def governing(self) -> tuple[Entry, Death]:
        """A decree or probated will, then an affidavit of heirs, then anything else."""
        return min(
            self.proofs,
            key=lambda proof: (
                not proof[1].takers,
                not proof[0].terms.probated,
                proof[0].kind is Kind.WILL,
            ),
        )


def passings(walk: Walk, entries: list[Entry]) -> list[Passing]:
    signed: dict[str, list[date]] = defaultdict(list)
    for entry in entries:
        for signer in entry.grantor.parties:
            if entry.effective and not entry.terms.deaths and not signer.capacity:
                signed[walk.party(signer)].append(entry.effective)
    proofs: dict[str, list[tuple[Entry, Death]]] = defaultdict(list)
    for entry in entries:
        for death in entry.terms.deaths:
            party = walk.named(death.decedent)
            # An affidavit that states no death may name only its affiant, who signs later deeds.
            lived_on = entry.effective is not None and any(
                day > entry.effective for day in signed[party] if entry.effective
            )
            if entry.terms.states_a_death or not (walk.fixed or lived_on):
                proofs[party].append((entry, death))
    return [Passing(party, found) for party, found in proofs.items()]


def check_proofs(walk: Walk, passing: Passing) -> None:
    entry, death = passing.governing
    name = death.decedent.printed
    if entry.kind is Kind.WILL and not entry.terms.probated and death.takers:
        why = (
            f"Nothing shows that the will of {name} was probated. "
            "Its devisees are shown provisionally."
        )
        walk.hold(
            "succession",
            entry,
            why,
            "Obtain the order admitting it to probate, or a proof of heirship.",
        )
    for other, account in passing.proofs:
        differs = account.takers and _outcome(walk, account) != _outcome(walk, death)
        dates_differ = (
            account.died
            and death.died
            and account.died.exact
            and death.died.exact
            and account.died != death.died
        )
        if other is not entry and (differs or dates_differ):
            unprobated = other.kind is Kind.WILL and not other.terms.probated
            what = (
                "is an unprobated will that would change who takes"
                if unprobated
                else f"and {entry.id} disagree on {'who takes' if differs else 'the date of death'}"
            )
            walk.hold(
                "succession",
                other,
                f"On the death of {name}, {other.id} {what}. {entry.id} is followed provisionally.",
                "Obtain a court's determination, or a stipulation among the takers.",
            )


def divide_estate(walk: Walk, entry: Entry, death: Death, estate: Estate) -> Parts:
    wanted = Estate.MINERALS if estate is Estate.ROYALTY else estate
    remainder = [taker for taker in death.takers if not taker.for_life]
    specific = [taker for taker in remainder if taker.estate is wanted]
    general = [taker for taker in remainder if taker.estate is None or len(walk.estates) == 1]
    takers = specific or general
    if specific and all(taker.share for taker in specific) and len(walk.estates) > 1:
        # What a specific devise leaves of an estate goes with the rest of the property.
        rest = 1 - sum((taker.share or NOTHING for taker in specific), NOTHING)
        takers = specific + [
            replace(t, share=t.share and t.share * rest) for t in general if rest > 0
        ]
    if entry.kind is not Kind.HEIRSHIP:
        # A will's takers share alike, whatever their kinship.
        takers = [replace(taker, relation=None) for taker in takers]
    parts, doubt = _parts(
        walk,
        takers,
        death.surviving_spouse
        and entry.kind is Kind.HEIRSHIP
        and not any(t.for_life for t in death.takers),
    )
    if doubt:
        walk.hold(
            "succession",
            entry,
            f"On the death of {death.decedent.printed}, {doubt}",
            STATE_THE_SHARES,
        )
    return parts


def _outcome(walk: Walk, death: Death) -> dict[str, Fraction]:
    return {
        walk.who.of_name(taker.name): part
        for taker, part in _parts(walk, list(death.takers), False)[0]
    }


def _parts(walk: Walk, takers: list[Taker], spouse_survives: bool) -> tuple[Parts, str | None]:
    if not takers:
        return [], None
    stated = sum((taker.share or NOTHING for taker in takers), NOTHING)
    unstated = [taker for taker in takers if taker.share is None]
    if not unstated and not stated:
        return [(taker, Fraction(1, len(takers))) for taker in takers], "every stated share is nil."
    if not unstated:
        doubt = (
            None
            if stated == 1
            else f"the stated shares add up to {fraction_text(stated)}, not the whole."
        )
        return [(taker, (taker.share or NOTHING) / stated) for taker in takers], doubt
    if stated >= 1:
        return [
            (taker, taker.share / stated) for taker in takers if taker.share
        ], "the stated shares leave nothing for the other takers named."
    parts, doubt = _by_descent(walk, unstated)
    spouse_unstated = (
        not stated and spouse_survives and any(taker.relation != "spouse" for taker in takers)
    )
    if spouse_unstated:
        doubt = (
            "a spouse survives with other heirs and no shares are stated. States differ; "
            "equal shares are shown."
        )
    return [
        *((t, t.share) for t in takers if t.share),
        *((taker, part * (1 - stated)) for taker, part in parts),
    ], doubt


def _by_descent(walk: Walk, takers: list[Taker]) -> tuple[Parts, str | None]:
    living = [taker for taker in takers if taker.through is None]
    families: dict[str, list[Taker]] = defaultdict(list)
    for taker in takers:
        if taker.through:
            families[taker.through].append(taker)
    stock = WHOLE / (len(living) + len(families))
    by_stock = [(t, stock) for t in living] + [
        (t, stock / len(family)) for family in families.values() for t in family
    ]
    grandchildren = len(takers) - len(living)
    by_head = [
        (t, stock if t.through is None else stock * len(families) / grandchildren)
        for t, _ in by_stock
    ]
    if by_stock != by_head and walk.rules.descendants_take == "unset":
        readings = ", ".join(
            f"{t.name.printed} {fraction_text(a)} or {fraction_text(b)}"
            for (t, a), (_, b) in zip(by_stock, by_head, strict=True)
            if a != b
        )
        return (
            by_stock,
            f"dividing by stock or by head gives different shares ({readings}). By stock is shown.",
        )
    degrees = {taker.relation for taker in living} - {None, "spouse"}
    doubt = (
        "the heirs are of different degrees and no shares are stated. Equal shares are shown."
        if len(degrees) > 1
        else None
    )
    return (by_head if walk.rules.descendants_take == "by_head" else by_stock), doubt
