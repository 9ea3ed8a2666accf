"""How much of each estate a deed says it passes, given what its grantors hold."""

from fractions import Fraction

from msgspec import Struct

from titlechain.chain.ledger import NOTHING, WHOLE, total
from titlechain.chain.walk import Walk
from titlechain.record.instruments import Entry, Portion
from titlechain.record.kinds import DECREES, FORCED_SALES, Estate, Kind
from titlechain.values.shares import ALL, Basis, Share, fraction_text

_STATE_THE_SHARE = "Read the instrument and state the share it passes."
_PASSES_WHAT_IS_HELD = DECREES | FORCED_SALES | {Kind.QUITCLAIM, Kind.DEATH_DEED}


class Ask(Struct):
    """`basis` is None when no share is stated and the deed purports to pass the whole."""

    estate: Estate
    amount: Fraction
    basis: Basis | None
    how: str = ""
    incidental: bool = False  # minerals under a deed of the land, where a shortfall is no break
    floating: bool = False
    keeper: str | None = None  # the co-grantor who keeps what does not pass


class Plan(Struct):
    asks: list[Ask] = []
    kept_royalties: list[Ask] = []
    holds: list[tuple[str, str, str]] = []
    findings: list[tuple[str, str]] = []


def plan_deed(walk: Walk, entry: Entry, held: dict[Estate, Fraction], stranger: bool) -> Plan:
    """Changes nothing, so that ordering can ask before the deed is placed."""
    plan = Plan()
    for portion in entry.terms.grants or (Portion(None),):
        estates = _estates(walk, entry, portion, held)
        share = _share(walk, entry, portion, estates, plan)
        if any(ask.estate in estates for ask in plan.asks):
            why = f"It grants the same estate twice, the second time as {portion.quote}."
            plan.holds.append(("share_unread", why, _STATE_THE_SHARE))
            continue
        for estate in estates:
            has = WHOLE if stranger else held.get(estate, NOTHING)
            ask = _ask(walk, entry, portion, share, estate, has, held, plan)
            ask.incidental = estate is not estates[0]
            plan.asks.append(ask)
    owns = entry.terms.recites_owning
    if owns and not entry.terms.grants and not stranger and owns not in held.values():
        why = (
            f"It speaks of a {fraction_text(owns)} share, which is neither what it clearly "
            "grants nor what its grantor holds."
        )
        plan.holds.append(("share_unread", why, _STATE_THE_SHARE))
    if walk.rules.reservations:
        for portion in entry.terms.reservations:
            _reserve(walk, entry, portion, held, stranger, plan)
        outstanding = entry.terms.outstanding_minerals
        if outstanding and not walk.fixed and held.get(Estate.MINERALS, NOTHING) > 1 - outstanding:
            why = (
                f"It says that {fraction_text(outstanding)} of the minerals is outstanding, but "
                f"this record shows the grantor holding {fraction_text(held[Estate.MINERALS])}."
            )
            plan.holds.append(
                (
                    "outstanding_interest",
                    why,
                    "Pull the instrument that severed it, or state the opening ownership.",
                )
            )
    return plan


def _estates(
    walk: Walk, entry: Entry, portion: Portion, held: dict[Estate, Fraction]
) -> tuple[Estate, ...]:
    if len(walk.estates) == 1:
        named = portion.estate if walk.rules.reservations else None
        if named is Estate.ROYALTY and walk.fixed is Estate.MINERALS:
            return (Estate.ROYALTY,)
        apart = {named, walk.fixed} in (
            {Estate.SURFACE, Estate.MINERALS},
            {Estate.SURFACE, Estate.ROYALTY},
        )
        return () if apart else walk.estates
    if portion.estate in (Estate.SURFACE, Estate.MINERALS, Estate.ROYALTY):
        return (portion.estate,)
    labelled = [
        e for e in entry.label_estates if e in (*walk.estates, Estate.ROYALTY) and not walk.fixed
    ]
    only_royalty = held.get(Estate.ROYALTY) and not any(held.get(estate) for estate in walk.estates)
    if only_royalty and (not labelled or Estate.ROYALTY in labelled):
        return (Estate.ROYALTY,)
    if labelled and portion.estate is None:
        return tuple(estate for estate in walk.estates if estate in labelled) or (Estate.ROYALTY,)
    passes_what_is_held = portion.share or entry.kind in _PASSES_WHAT_IS_HELD
    if passes_what_is_held and held.get(Estate.MINERALS) and not held.get(Estate.SURFACE):
        return (Estate.MINERALS,)
    return walk.estates


def _share(
    walk: Walk, entry: Entry, portion: Portion, estates: tuple[Estate, ...], plan: Plan
) -> Share | None:
    if portion.estate in (Estate.LEASEHOLD, Estate.OVERRIDE) and len(walk.estates) > 1:
        plan.holds.append(
            (
                "share_unread",
                f"A deed grants {portion.quote}, which belongs to a lease.",
                "Enter it as an assignment of the lease.",
            )
        )
    if portion.share:
        return portion.share
    if entry.kind in _PASSES_WHAT_IS_HELD or not walk.rules.short_of_whole:
        return ALL
    if Estate.SURFACE not in estates and len(walk.estates) > 1 and not entry.terms.reservations:
        why = f"The {entry.label or 'deed'} does not say how much of the {estates[0]} it passes."
        plan.holds.append(("share_missing", why, _STATE_THE_SHARE))
        return ALL
    return None


def _ask(
    walk: Walk,
    entry: Entry,
    portion: Portion,
    share: Share | None,
    estate: Estate,
    has: Fraction,
    held: dict[Estate, Fraction],
    plan: Plan,
) -> Ask:
    if share is None:
        return Ask(estate, WHOLE, None)
    floating = portion.floating or share.basis in (Basis.ALL, Basis.HOLDING)
    if estate is Estate.ROYALTY and estate not in walk.estates:
        # Out of minerals, "1/2 of my royalty" is measured by the mineral holding.
        has = has or held.get(Estate.MINERALS, NOTHING)
        if not floating and share.value > Fraction(1, 4) and not held.get(Estate.ROYALTY):
            why = (
                f"A royalty of {fraction_text(share.value)} is too large for a share of "
                "production, and may mean that share of the lease royalty."
            )
            plan.holds.append(("royalty_unclear", why, 'Say "fixed" or "of royalty".'))
            floating = True
    value = share.value
    if share.of_one_eighth and walk.rules.double_fraction:
        value, floating = _double_fraction(walk, entry, share, estate, plan)
    if share.basis is Basis.ALL:
        return Ask(estate, has, Basis.ALL, floating=floating)
    if share.basis is Basis.HOLDING:
        how = (
            f"{fraction_text(value)} of the {fraction_text(has)} held = "
            f"{fraction_text(value * has)}"
        )
        return Ask(estate, value * has, Basis.HOLDING, how, floating=floating)
    if share.basis is Basis.NET_ACRES:
        acres = walk.acres.get(entry.id)
        if not acres:
            plan.holds.append(
                (
                    "acres_missing",
                    "The share is in net acres, but the tract's gross acres are not given.",
                    'Add a "Gross acres" line to the header.',
                )
            )
            return Ask(estate, has, Basis.ALL)
        return Ask(
            estate,
            value / acres,
            Basis.WHOLE,
            f"{float(value):g} net acres of {float(acres):g} = {fraction_text(value / acres)}",
        )
    return Ask(estate, value, Basis.WHOLE, floating=floating)


def _double_fraction(
    walk: Walk, entry: Entry, share: Share, estate: Estate, plan: Plan
) -> tuple[Fraction, bool]:
    product, first = fraction_text(share.value), fraction_text(share.value * 8)
    readings = (
        f"a fixed {product} royalty, or {first} of the lease royalty"
        if estate is Estate.ROYALTY
        else f"{product} or {first} of the {estate}"
    )
    why = f"{first} of 1/8 may mean {readings}."
    chosen: str = walk.rules.double_fraction_means
    chooser = "The rulebook"
    if decided := entry.terms.double_fraction:
        chosen, chooser = decided[0].replace("-", "_"), f"Decision {decided[1]}"
    if chosen == "unset":
        plan.holds.append(
            (
                "double_fraction",
                f"{why} The first is shown.",
                "Read the instrument and restate the share, or set double_fraction_means in a "
                "rulebook.",
            )
        )
    else:
        plan.findings.append(
            (
                "double_fraction",
                f"{why} {chooser} chooses the "
                f"{'second' if chosen == 'first_fraction' else 'first'}.",
            )
        )
    return (share.value * 8, True) if chosen == "first_fraction" else (share.value, False)


def _reserve(
    walk: Walk,
    entry: Entry,
    portion: Portion,
    held: dict[Estate, Fraction],
    stranger: bool,
    plan: Plan,
) -> None:
    estate = portion.estate
    keeper = walk.who.of_name(portion.kept_by) if portion.kept_by else None
    if len(walk.estates) == 1:
        stated = any(ask.basis in (Basis.WHOLE, Basis.HOLDING) for ask in plan.asks)
        carves = estate is Estate.ROYALTY and walk.fixed is Estate.MINERALS
        if not carves and (stated or estate not in (None, walk.fixed)):
            plan.findings.append(
                (
                    "reservation_not_applied",
                    f"It keeps back {portion.quote}, but only the interest abstracted is computed.",
                )
            )
            return
        estate = estate if carves else walk.estates[0]
    if (
        estate is Estate.ROYALTY
        and estate not in walk.estates
        and not any(ask.estate is estate for ask in plan.asks)
    ):
        has = WHOLE if stranger else held.get(Estate.MINERALS, NOTHING)
        plan.kept_royalties.append(_ask(walk, entry, portion, portion.share, estate, has, {}, plan))
        plan.kept_royalties[-1].keeper = keeper
        return
    asks = [ask for ask in plan.asks if estate in (None, Estate.FEE, ask.estate)]
    if estate is None and any(
        ask.basis in (Basis.WHOLE, Basis.HOLDING) and ask.amount < 1 for ask in asks
    ):
        return
    if estate in (Estate.OVERRIDE, Estate.LEASEHOLD) or (estate is None and len(asks) > 1):
        plan.holds.append(
            (
                "share_unread",
                f"It keeps back {portion.quote}, without saying clearly of what.",
                _STATE_THE_SHARE,
            )
        )
        return
    for ask in asks:
        has = WHOLE if stranger else held.get(ask.estate, NOTHING)
        kept = _ask(walk, entry, portion, portion.share, ask.estate, has, held, plan)
        _deduct(walk, entry, ask, kept, has, portion.excepted, plan)
        ask.keeper = keeper
        if (
            keeper
            and (
                kept.basis is not Basis.WHOLE
                or total(walk.ledger.holdings(ask.estate, [keeper])) < has - ask.amount
            )
            and total(walk.ledger.holdings(ask.estate, [keeper])) != has
        ):
            why = (
                f"One grantor reserves {portion.quote}, which may be more than that grantor's "
                "own share."
            )
            plan.holds.append(
                ("share_unread", why, "State what each grantor keeps, as a share of the whole.")
            )


def _deduct(
    walk: Walk, entry: Entry, ask: Ask, kept: Ask, has: Fraction, excepted: bool, plan: Plan
) -> None:
    keeps_everything = kept.basis is Basis.ALL or kept.amount == 1
    partial = (
        ask.basis in (Basis.WHOLE, Basis.HOLDING)
        and ask.amount < min(has, WHOLE)
        and not ask.how.startswith("of the")
    )
    if partial and not keeps_everything:
        if ask.amount + kept.amount != has or ask.incidental:
            why = (
                f"It grants {fraction_text(ask.amount)} and keeps {fraction_text(kept.amount)} "
                f"of the {ask.estate}, which may be of the whole or of the part granted."
            )
            plan.holds.append(("share_unread", why, _STATE_THE_SHARE))
        return
    purports_whole = ask.basis is not Basis.ALL and ask.amount == 1
    has = min(has, ask.amount)
    passed = NOTHING if keeps_everything else max(has - kept.amount, NOTHING)
    how = (
        f"of the {fraction_text(has)} held, {fraction_text(has - passed)} is reserved, leaving "
        f"{fraction_text(passed)}"
    )
    grant_first = min(has, WHOLE - kept.amount)
    if kept.basis is Basis.WHOLE and grant_first != passed:
        silent = purports_whole and walk.rules.duhig and not entry.terms.mentions_outstanding
        if excepted:
            passed, how = (
                grant_first,
                f"the exception of {fraction_text(kept.amount)} covers what was already "
                "outstanding",
            )
        elif silent and entry.terms.warranty is not False:
            passed = grant_first
            how = (
                f"the {fraction_text(WHOLE - kept.amount)} purportedly granted is filled first, "
                f"from the {fraction_text(has)} held"
            )
            why = (
                f"The grantor held {fraction_text(has)} of the {ask.estate} and reserved "
                f"{fraction_text(kept.amount)} without mentioning the rest. "
                f"The grantee takes {fraction_text(passed)} and the grantor keeps "
                f"{fraction_text(has - passed)}."
            )
            if entry.terms.warranty:
                plan.findings.append(("duhig", why))
            else:
                plan.holds.append(
                    (
                        "duhig",
                        f"{why} That is so only if the deed warrants title.",
                        "Check the deed for a warranty, and label it accordingly.",
                    )
                )
    plan.findings.append(
        ("reservation", f"The grantor keeps {fraction_text(has - passed)} of the {ask.estate}.")
    )
    ask.amount, ask.how = passed, how
    ask.basis = Basis.HOLDING if ask.basis is not None or ask.incidental else ask.basis
