"""Whose shares a deed can reach, and what the way it was signed calls for."""

from titlechain.chain.ledger import Holding
from titlechain.chain.walk import CoTenancy, Walk
from titlechain.record.instruments import Entry
from titlechain.record.kinds import Estate, Kind
from titlechain.record.parties import Capacity, Tenancy

_ESTATE_ADMINISTRATION = (Capacity.EXECUTOR, Capacity.HEIRS)
SET_TENANCY = (
    "Establish how the spouses held under the state's law, and state the tenancy in the entry "
    "or set spouses_take_as in a rulebook."
)


def grantors_of(walk: Walk, entry: Entry) -> list[str]:
    """The signers, with the spouse whom "et ux." leaves unnamed."""
    grantors = walk.parties(entry.grantor)
    if entry.grantor.spouse_unnamed and walk.rules.spouse_joins:
        last = (-1, "")
        while later := [made for p in grantors for made in walk.tenancies_of[p] if made > last]:
            last = min(later)
            tenancy = walk.tenancies[last[1]]
            if tenancy.kind is not Tenancy.JOINT and tenancy.members.intersection(grantors):
                grantors += sorted(tenancy.members.difference(grantors))
    return grantors + [party for party in recited_dead(walk, entry) if party not in grantors]


def recited_dead(walk: Walk, entry: Entry) -> list[str]:
    """Owners and life tenants whose death the deed recites, with no proof of it in the record."""
    if not entry.terms.recited_dead:
        return []
    parties = dict.fromkeys(walk.who.of_name(name) for name in entry.terms.recited_dead)
    ending = walk.life_estates_in_force(lambda life: not life.lives.isdisjoint(parties))
    lives = {party for life in ending for party in life.lives}
    return [
        p for p in parties if p not in walk.died and (p in lives or walk.ledger.holds_anything(p))
    ]


def hold_recited_deaths(walk: Walk, entry: Entry) -> None:
    if dead := recited_dead(walk, entry):
        why = (
            f"It recites the death of {walk.listed(dead)}, but no proof of the death or of who "
            "took is here. The deed is shown as passing that share too."
        )
        next_step = "Add the death certificate, the probate or an affidavit of heirship."
        walk.hold("death_recited", entry, why, next_step, "remarks")


def reachable(walk: Walk, entry: Entry, grantors: list[str], estate: Estate) -> list[Holding]:
    holdings = walk.ledger.holdings(estate, grantors)
    if walk.rules.fiduciary and walk.devisees:
        acting = (p for p in entry.grantor.parties if p.capacity in _ESTATE_ADMINISTRATION)
        for decedent in dict.fromkeys(map(walk.party, acting)):
            devisees = sorted(walk.devisees[decedent].difference(grantors))
            holdings += [
                h for h in walk.ledger.holdings(estate, devisees) if h.lot.devised_by == decedent
            ]
    return holdings


def dead_signers(walk: Walk, entry: Entry) -> set[str]:
    """Whoever signs after a former owner's death, under that owner's name, is a namesake."""
    if not walk.died:
        return set()
    signers = {
        walk.party(party) for party in entry.grantor.parties if not party.capacity
    } & walk.died.keys()
    known_dead = {
        party: walk.died[party][0] or walk.entries[walk.died[party][1]].effective
        for party in signers
    }
    signed = entry.executed_on
    return {
        party
        for party, day in known_dead.items()
        if day and signed and day < signed and not walk.ledger.holds_anything(party)
    }


def dead_principal(walk: Walk, entry: Entry) -> str | None:
    """Someone for whom an agent or guardian signed after their death."""
    for party in entry.grantor.parties if walk.rules.fiduciary and walk.died else ():
        died = walk.died.get(walk.party(party), (None,))[0]
        if (
            party.capacity in (Capacity.AGENT, Capacity.GUARDIAN)
            and died
            and entry.executed_on
            and entry.executed_on > died
        ):
            walk.find(
                "fiduciary",
                f"{party.name.printed}'s authority ended when {party.principal.printed} died.",
                entry.id,
            )
            return walk.party(party)
    return None


def note_signers(walk: Walk, entry: Entry) -> None:
    holders = [party for party in entry.grantor.parties if walk.party(party) in walk.vested]
    for party in entry.grantor.parties:
        name = party.name.printed
        if party in holders and party.acts_for and party.capacity and walk.rules.fiduciary:
            _note_fiduciary(walk, entry, name, party.capacity, party.acts_for.printed)
        elif (
            party not in holders
            and not party.capacity
            and not any(party.name.key == h.name.key for h in holders)
        ):
            if not holders and recited_dead(walk, entry):
                continue
            same_surname = (
                len(entry.grantor.parties) == 2
                and party.name.words[-1] == holders[0].name.words[-1]
                if holders
                else False
            )
            if walk.rules.spouse_joins and (party.spouse or same_surname):
                walk.find(
                    "spouse_joins",
                    f"{name} has no record interest and joins, "
                    f"{'as a' if party.spouse else 'apparently as a'} spouse.",
                    entry.id,
                )
            else:
                walk.find("surplus_signer", f"{name} signs but has no record interest.", entry.id)
    if entry.grantor.spouse_unnamed and walk.rules.spouse_joins:
        walk.find("spouse_joins", "An unnamed spouse joins.", entry.id)


def _note_fiduciary(
    walk: Walk, entry: Entry, name: str, capacity: Capacity, principal: str
) -> None:
    if capacity is Capacity.HEIRS:
        why = f"The grantors are the unnamed heirs of {principal}."
        walk.hold(
            "parties_unnamed",
            entry,
            why,
            "Name those who signed, and add the proof of heirship.",
            "grantor",
        )
    elif capacity is Capacity.TRUSTEE:
        walk.find("fiduciary", f"{name} signs as trustee; the holder is {principal}.", entry.id)
    else:
        signer = (
            f"The estate of {principal} conveys"
            if name == principal
            else f"{name} conveys as {capacity} for {principal}"
        )
        walk.find("fiduciary", f"{signer}.", entry.id)


def one_spouse_cannot_convey(
    walk: Walk, entry: Entry, grantors: list[str], sources: list[Holding]
) -> bool:
    """Holds a deed by one spouse alone. True when, as between tenants by the entirety, it fails."""
    for deed in dict.fromkeys(holding.lot.tenancy for holding in sources if holding.lot.tenancy):
        tenancy = walk.tenancies[deed]
        absent = [
            p
            for p in sorted(tenancy.members)
            if p not in grantors
            and p not in walk.parties(entry.grantee)
            and walk.ledger.holds_anything(p)
        ]
        alone = (
            tenancy.spouse_unnamed
            and len(entry.grantor.parties) == 1
            and not entry.grantor.spouse_unnamed
        )
        if tenancy.kind is Tenancy.JOINT:
            if absent and walk.rules.survivorship:
                walk.find(
                    "survivorship",
                    f"This deed severs the joint tenancy under {deed} as to the share it passes.",
                    deed,
                    entry.id,
                )
        elif tenancy.kind is Tenancy.ENTIRETY and absent and entry.kind is not Kind.DIVORCE_DECREE:
            why = (
                f"{walk.listed(absent)} holds by the entirety under {deed} and does not join, "
                "so the deed is shown as passing nothing."
            )
            walk.hold(
                "spouse_joins",
                entry,
                why,
                "Obtain the other spouse's deed, or proof of death or divorce.",
                "grantor",
            )
            return True
        elif tenancy.kind is None and (absent or alone or entry.kind is Kind.DIVORCE_DECREE):
            event = "They divorce" if entry.kind is Kind.DIVORCE_DECREE else "Only one conveys"
            why = (
                f"Spouses took under {deed} with no stated tenancy. {event}: "
                "as tenants in common each has half to convey; by the entirety or in "
                "community, neither does alone. The first is shown."
            )
            walk.hold("spouse_joins", entry, why, SET_TENANCY, "grantor")
    return False


def new_tenancy(walk: Walk, entry: Entry, grantees: list[str]) -> str | None:
    side = entry.grantee
    married = side.spouse_unnamed or (
        len(grantees) == 2 and all(party.spouse for party in side.parties)
    )
    kind = side.tenancy
    if kind is None and married and walk.rules.spouses_take_as != "unset":
        kind = Tenancy(walk.rules.spouses_take_as)
    in_force = walk.rules.survivorship if kind is Tenancy.JOINT else walk.rules.spouse_joins
    if not in_force or kind is Tenancy.COMMON or not (married or (kind and len(grantees) > 1)):
        return None
    for party in grantees:
        walk.tenancies_of[party].append((len(walk.tenancies), entry.id))
    walk.tenancies[entry.id] = CoTenancy(
        kind, frozenset(grantees), side.spouse_unnamed and len(grantees) == 1
    )
    return entry.id
