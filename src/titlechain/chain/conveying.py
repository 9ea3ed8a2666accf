"""One deed applied to the ledger."""

from fractions import Fraction
from itertools import filterfalse

from titlechain.chain import breaks, signers
from titlechain.chain.amounts import Ask, Plan, plan_deed
from titlechain.chain.ledger import NOTHING, WHOLE, Holding, LifeEstate, Lot, Standing, minus, total
from titlechain.chain.royalties import carve_royalty
from titlechain.chain.walk import Walk, claim, held_by, outright
from titlechain.record.examination import Break
from titlechain.record.instruments import Entry
from titlechain.record.kinds import BreakType, Estate, InstrumentClass, Kind
from titlechain.values.shares import Basis, fraction_text


class Deed:
    """A deed measured against the ledger as it stands. Nothing changes until `apply`."""

    def __init__(self, walk: Walk, entry: Entry, grantors: list[str] | None = None) -> None:
        self.walk, self.entry, self._signed = walk, entry, entry.executed_on
        self.grantors = signers.grantors_of(walk, entry) if grantors is None else grantors
        namesakes = signers.dead_signers(walk, entry)
        self.stranger = not any(
            party in walk.vested and party not in namesakes for party in self.grantors
        )
        self.sources: dict[Estate, list[Holding]] = {}
        self.late: dict[Estate, list[Holding]] = {}
        self.has: dict[Estate, Fraction] = {}
        timely: dict[Estate, Fraction] = {}
        for estate in dict.fromkeys((*walk.estates, Estate.ROYALTY)):
            found = self.sources[estate] = signers.reachable(walk, entry, self.grantors, estate)
            self.late[estate] = list(filter(self._is_late, found))
            self.has[estate] = total(found)
            timely[estate] = total(filterfalse(self._is_late, found), Standing.CLAIM)
        held = (
            timely
            if any(timely.values())
            else {e: total(found, Standing.CLAIM) for e, found in self.sources.items()}
        )
        self.plan: Plan = plan_deed(walk, entry, held, self.stranger)

    @property
    def holds_too_little(self) -> bool:
        return any(
            self._is_excess(ask) or (ask.basis is None and self.has[ask.estate] < ask.amount)
            for ask in self.plan.asks
            if not ask.incidental
        )

    @property
    def measured_by_holding(self) -> bool:
        return any(ask.basis in (Basis.ALL, Basis.HOLDING) for ask in self.plan.asks)

    def apply(self) -> None:
        walk, entry = self.walk, self.entry
        self._fitting: list[Break] = []
        self._moved: list[str] = []
        self._parts = self._grantees_parts()
        curative = self._is_curative()
        lapsed = signers.dead_principal(walk, entry)
        everything = [holding for found in self.sources.values() for holding in found]
        void = (
            self.stranger
            or bool(lapsed)
            or signers.one_spouse_cannot_convey(walk, entry, self.grantors, everything)
        )
        signers.hold_recited_deaths(walk, entry)
        for code, why, next_step in self.plan.holds:
            walk.hold(code, entry, why, next_step, "interest")
        for code, why in self.plan.findings:
            walk.find(code, why, entry.id)
        if curative:
            walk.find(
                "curative_quitclaim",
                "A quitclaim to the present holder from someone with no record share passes "
                "nothing and is no break.",
                entry.id,
            )
        elif lapsed:
            self._fitting.append(breaks.dead_principal_break(walk, entry, lapsed))
        elif self.stranger:
            self._fitting += breaks.stranger_breaks(walk, entry, self.grantors)
        else:
            signers.note_signers(walk, entry)
        self._tenancy = signers.new_tenancy(walk, entry, [party for party, _ in self._parts])
        self._life = self._new_life_estate()
        only_a_life_estate = self._pass_life_estates()
        if self.plan.asks and not only_a_life_estate:
            walk.interests[entry.id] = min(self._interest(), WHOLE)
        # A royalty is carved from whatever minerals the deed leaves with its grantor.
        royalty_last = sorted(self.plan.asks, key=lambda ask: ask.estate is Estate.ROYALTY)
        for ask in () if curative or only_a_life_estate else royalty_last:
            self._pass(ask, void)
        if not curative and not void:
            self._pass_royalties()
        self._check_limits()
        breaks.report_first(walk, entry, self._fitting)
        for party in entry.grantee.parties:
            walk.vest(walk.who.holder_name(party), entry.id)
        walk.link(entry, entry.grantee.printed)
        walk.effects[entry.id] = self._effect(curative)

    def _is_late(self, holding: Holding) -> bool:
        return bool(self._signed and holding.lot.since and holding.lot.since > self._signed)

    def _is_excess(self, ask: Ask) -> bool:
        has = self.has[ask.estate]
        if self._carves(ask):
            return ask.amount > self.has[Estate.MINERALS] or not self.has[Estate.MINERALS]
        if ask.basis is Basis.WHOLE:
            return ask.amount > has
        return not any(self.has[other.estate] for other in self.plan.asks)

    def _carves(self, ask: Ask) -> bool:
        """Whether a royalty comes out of the grantor's minerals, not a royalty already held."""
        if ask.estate is not Estate.ROYALTY or Estate.ROYALTY in self.walk.estates:
            return False
        return not self.has[Estate.ROYALTY] or (
            bool(self.has[Estate.MINERALS]) and ask.amount > self.has[Estate.ROYALTY]
        )

    def _is_curative(self) -> bool:
        walk = self.walk
        if not (walk.rules.curative_quitclaims and self.entry.kind is Kind.QUITCLAIM) or any(
            self.has.values()
        ):
            return False
        return (
            bool(self._parts)
            and not self._life_estates_held()
            and any(walk.ledger.holds_anything(party) for party, _ in self._parts)
        )

    def _grantees_parts(self) -> list[tuple[str, Fraction]]:
        parties = self.entry.grantee.parties
        if self.walk.rules.life_estates:
            parties = tuple(party for party in parties if not party.for_life)
        if len(parties) == 1 and not parties[0].share:
            return [(self.walk.party(parties[0]), WHOLE)]
        stated = all(party.share for party in parties)
        weights: dict[str, Fraction] = {}
        for party in parties:
            key = self.walk.party(party)
            weights[key] = (
                weights.get(key, NOTHING) + party.share.value if stated and party.share else WHOLE
            )
        whole = sum(weights.values(), NOTHING)
        return [(party, weight / whole) for party, weight in weights.items() if whole]

    def _interest(self) -> Fraction:
        ask = self.plan.asks[0]
        if (
            ask.basis in (Basis.ALL, Basis.HOLDING)
            and not self.stranger
            and not any(self.has.values())
        ):
            first = breaks.first_conveyance(self.walk, self.grantors, ask.estate)
            share = next((p.share.value for p in self.entry.terms.grants if p.share), WHOLE)
            return (first[1] if first else WHOLE) * share
        return ask.amount or next(
            (other.amount for other in self.plan.asks if other.amount), NOTHING
        )

    def _pass(self, ask: Ask, void: bool) -> None:
        walk, entry, estate = self.walk, self.entry, ask.estate
        if self._carves(ask) and not void and self.has[Estate.MINERALS]:
            if self._is_excess(ask):
                self._fitting.append(
                    breaks.excess_break(
                        walk, entry, self.grantors, ask, ask.amount, self.sources[Estate.MINERALS]
                    )
                )
            left = signers.reachable(walk, entry, self.grantors, Estate.MINERALS)
            carve_royalty(walk, entry, ask, left, self._parts)
            self._moved.append(
                f"a {'floating' if ask.floating else 'fixed'} royalty of "
                f"{fraction_text(ask.amount)}"
            )
            return
        sources, had = self.sources[estate], held_by(self.sources[estate])
        giver = self.grantors[0] if self.grantors else ""
        if void:
            taken = [claim(giver, ask.amount)]
        else:
            usable = self._usable(ask, sources)
            wanted = total(usable) if ask.basis is Basis.ALL else ask.amount
            taken = []
            for last in (False, True) if self._parts else ():
                if tier := [h for h in usable if (h.party == ask.keeper) is last]:
                    taken += walk.ledger.take(estate, tier, minus(wanted, total(taken)))
            taken += self._unfilled(ask, sources, usable, total(taken), giver)
            for party in dict.fromkeys(h.party for h in taken if h.party in had):
                walk.first_conveyance.setdefault(
                    (party, estate), (entry.id, total(sources, Standing.CLAIM))
                )
            if any(h.lot.standing is Standing.OVERSTATED for h in sources) and any(
                h.lot.standing is Standing.OVERSTATED for h in taken
            ):
                why = (
                    "It repeats an overstated share. "
                    f"Only {walk.share_of(total(taken, Standing.CLAIM), estate)} passes."
                )
                walk.find("inherited_shortfall", why, sources[-1].lot.vested_by, entry.id)
        changes: dict[str, object] = {"tenancy": self._tenancy}
        if self._life and estate is not Estate.ROYALTY:
            changes["life"] = self._life
        walk.give(
            entry.id,
            entry.executed_on,
            estate,
            outright(taken, **changes),
            self._parts,
            had,
            ask.how,
        )
        if moved := total(taken, Standing.CLAIM):
            claimed = minus(moved, total(taken, Standing.RECORD))
            self._moved.append(
                walk.share_of(moved, estate)
                + (
                    " as a claim"
                    if claimed and claimed == moved
                    else f" ({fraction_text(claimed)} as a claim)"
                    if claimed
                    else ""
                )
            )

    def _usable(self, ask: Ask, sources: list[Holding]) -> list[Holding]:
        """The holdings that the deed reaches, once title taken after its date is considered."""
        walk, late = self.walk, self.late[ask.estate]
        if (
            ask.estate is Estate.ROYALTY
            and ask.basis is Basis.WHOLE
            and len({h.lot.royalty.floating for h in sources if h.lot.royalty}) > 1
        ):
            sources = [
                h for h in sources if h.lot.royalty and h.lot.royalty.floating == ask.floating
            ]
        if not late:
            return sources
        timely = [holding for holding in sources if not self._is_late(holding)]
        anything_in_time = any(
            len(self.late[a.estate]) < len(self.sources[a.estate]) for a in self.plan.asks
        )
        enough = (
            anything_in_time
            if ask.basis in (Basis.ALL, Basis.HOLDING)
            else total(timely) >= ask.amount
        )
        if enough or (ask.incidental and not self.late[self.plan.asks[0].estate]):
            return timely
        passes = not walk.rules.after_acquired_title or self.entry.terms.warranty is not False
        self._fitting.append(breaks.sequence_break(walk, self.entry, late[0], passes))
        if BreakType.OUT_OF_SEQUENCE in self.entry.terms.waived:
            return sources
        if walk.rules.after_acquired_title:
            outcome = (
                "passes under the warranty"
                if passes
                else "does not pass under a deed without warranty"
            )
            walk.find(
                "after_acquired_title",
                f"The title that the grantor took later {outcome}.",
                late[0].lot.vested_by,
                self.entry.id,
            )
        return sources if passes else timely

    def _unfilled(
        self, ask: Ask, sources: list[Holding], usable: list[Holding], got: Fraction, giver: str
    ) -> list[Holding]:
        """What the deed purports to pass beyond what it could: a claim or an overstatement."""
        walk, entry = self.walk, self.entry
        excess = self._is_excess(ask)
        amount = self._interest() if excess and ask.basis is not Basis.WHOLE else ask.amount
        if amount <= got or not self._parts:
            return []
        primary = self.plan.asks[0]
        if ask.incidental and not self._is_excess(primary):
            if len(usable) < len(sources) and self._fitting:
                return [claim(giver, min(amount, total(sources)) - got)]
            if self.has[primary.estate] >= primary.amount:
                why = f"Only {walk.share_of(got, ask.estate)} passes; the rest was severed earlier."
                walk.find("short_of_whole", why, entry.id)
            return []
        if not excess and len(usable) < len(sources):
            return [claim(giver, min(amount, total(sources)) - got)]
        if not excess:
            walk.awaiting_companions.append(
                (entry, [party for party, _ in self._parts], ask.estate, got)
            )
            return []
        found = breaks.excess_break(walk, entry, self.grantors, ask, amount, sources)
        self._fitting.append(found)
        vesting = walk.entries.get(walk.vested.get(giver) or "")
        if not sources and vesting and vesting.instrument_class is InstrumentClass.CONVEYANCE:
            spent = Holding(giver, Lot(NOTHING, vesting.id, vesting.executed_on))
            first_title = (
                sum(
                    move.grantee == giver and move.estate is ask.estate
                    for move in walk.ledger.moves_of([giver])
                )
                == 1
            )
            self._fitting += (
                [breaks.sequence_break(walk, entry, spent, False)]
                if first_title and self._is_late(spent)
                else []
            )
        twice_sold = found.break_type is BreakType.OVERLAPPING_CONVEYANCE
        if ask.incidental and twice_sold:
            first = breaks.first_conveyance(walk, self.grantors, ask.estate)
            amount = min(amount, first[1] if first else NOTHING)
        return (
            [claim(giver, amount - got, Standing.CLAIM if twice_sold else Standing.OVERSTATED)]
            if amount > got
            else []
        )

    def _pass_royalties(self) -> None:
        walk, entry = self.walk, self.entry
        everything = any(
            a.estate is Estate.MINERALS and a.basis in (Basis.ALL, None) and not a.how
            for a in self.plan.asks
        )
        if (
            everything
            and Estate.ROYALTY not in walk.estates
            and (own := self.sources[Estate.ROYALTY])
            and self._parts
        ):
            taken = walk.ledger.take(Estate.ROYALTY, own, total(own))
            walk.give(
                entry.id,
                entry.executed_on,
                Estate.ROYALTY,
                outright(taken),
                self._parts,
                held_by(own),
            )
        for kept in self.plan.kept_royalties:
            passed = [
                h
                for h in walk.ledger.holdings(Estate.MINERALS, [p for p, _ in self._parts])
                if h.lot.vested_by == entry.id
            ]
            had = held_by(self.sources[Estate.MINERALS])
            if passed and had:
                had = {kept.keeper: WHOLE} if kept.keeper else had
                whole = sum(had.values(), NOTHING)
                carve_royalty(
                    walk,
                    entry,
                    kept,
                    passed,
                    [(party, share / whole) for party, share in sorted(had.items())],
                )
                walk.find(
                    "reservation",
                    f"The grantor keeps a {'floating' if kept.floating else 'fixed'} royalty of "
                    f"{fraction_text(kept.amount)}.",
                    entry.id,
                )

    def _new_life_estate(self) -> LifeEstate | None:
        walk, entry = self.walk, self.entry
        if not walk.rules.life_estates:
            return None
        tenants = [walk.party(party) for party in entry.grantee.parties if party.for_life]
        if entry.terms.reserves_life_estate:
            tenants += self.grantors
        if tenants and not self._parts:
            walk.hold(
                "life_estate",
                entry,
                "It grants a life estate and names no one to take the remainder.",
                "Name the remainderman, or the grantor if it reverts.",
                "grantee",
            )
        return walk.new_life_estate(entry.id, tenants) if tenants else None

    def _life_estates_held(self) -> list[LifeEstate]:
        return self.walk.life_estates_in_force(
            lambda life: life.lives and set(life.tenants) & set(self.grantors)
        )

    def _pass_life_estates(self) -> bool:
        """True when a life estate is all that the grantors have."""
        walk, entry = self.walk, self.entry
        if self._life or not (held := self._life_estates_held()):
            return False
        alone = not any(self.has.values())
        whole_deed = len(self.plan.asks) == len(walk.estates) and all(
            ask.basis in (None, Basis.ALL) or ask.amount == 1 for ask in self.plan.asks
        )
        if not whole_deed or (
            alone
            and self.plan.asks[0].basis is not Basis.ALL
            and "life" not in f"{entry.remarks} {entry.interest_text}".lower()
        ):
            why = (
                "A life tenant purports to convey something other than the life estate. "
                "At most the life estate passes."
            )
            walk.hold(
                "short_of_whole" if whole_deed else "life_estate",
                entry,
                why,
                "Obtain the remaindermen's deed, or restate what passes.",
                "grantor",
            )
        for life in held if whole_deed else ():
            life.tenants = sorted(
                {
                    *(t for t in life.tenants if t not in self.grantors),
                    *(party for party, _ in self._parts),
                }
            )
            life.assigned_by |= {party: entry.id for party, _ in self._parts}
            self._moved.append(f"the life estate under {life.entry}")
        return alone

    def _check_limits(self) -> None:
        walk, entry, terms = self.walk, self.entry, self.entry.terms
        if not walk.rules.reservations:
            return
        if terms.depth_limit:
            why = (
                f'It is limited in depth ("{terms.depth_limit}"), so ownership differs by '
                "depth. The limit is not applied."
            )
            walk.hold(
                "depth_limit", entry, why, "Examine each depth interval on a runsheet of its own."
            )
        ends = terms.term_ends.earliest if terms.term_ends else None
        if terms.term_limit and ends and ends > walk.on:
            walk.find(
                "term_limit",
                f'A term interest is still running, until {ends} at least ("{terms.term_limit}").',
                entry.id,
            )
        elif terms.term_limit:
            why = (
                f'A term interest may have ended ("{terms.term_limit}"). It is shown as continuing.'
            )
            walk.hold(
                "term_limit",
                entry,
                why,
                "Obtain the production history, or a release of the term interest.",
            )

    def _effect(self, curative: bool) -> str:
        if curative:
            return "Curative quitclaim to the present holder; nothing passes."
        moved = self._moved
        if len(moved) == 2 and moved[0].replace("surface", "minerals") == moved[1]:
            moved = [moved[0].replace(" of the surface", "")]
        return f"Passes {' and '.join(moved)}." if moved else "Passes nothing."
