"""The fields on which two readings of one instrument are compared."""

from collections.abc import Callable
from typing import NamedTuple

from titlechain.reading.gathered.sameness import principals, share_a_reference
from titlechain.record.instruments import Entry, Portion
from titlechain.record.kinds import Estate, InstrumentClass
from titlechain.record.parties import Side
from titlechain.values.dates import When
from titlechain.values.land import Land, are_comparable, divide
from titlechain.values.shares import ALL


class Aspect(NamedTuple):
    name: str
    evidence: str
    attributes: tuple[str, ...]
    shown: Callable[[Entry], str]  # empty when the source is silent
    agree: Callable[[Entry, Entry], bool]
    doubted_by: tuple[str, ...] = ()


def _same_side(one: Side, other: Side) -> bool:
    def outline(side: Side) -> set[object]:
        return {(p.principal.key, p.share, p.for_life) for p in side.parties}

    tenancies = {one.tenancy, other.tenancy} - {None}
    return outline(one) == outline(other) and len(tenancies) < 2


def _same_day(one: When | None, other: When | None) -> bool:
    return bool(one and other and (one.exact == other.exact or not (one.exact and other.exact)))


def shared_pieces(one: Land | None, other: Land | None) -> list[bool]:
    """For each piece of the two lands, whether both cover it."""
    if not (one and other and are_comparable(one, other)):
        return [True]
    return [len(piece.covered_by) == 2 for piece in divide(None, [one, other], None).pieces]


def _amounts(portions: tuple[Portion, ...], implied: tuple[Estate, ...] = ()) -> list[object]:
    """`implied` is what the label says of the estate. No share stated is the whole."""
    amounts: list[object] = []
    for portion in portions:
        estate = portion.estate or next(iter(implied), Estate.FEE)
        share = portion.share or ALL
        amounts.append((share.value, share.value == 1 or share.basis, estate))
    return amounts


def _reserved(entry: Entry) -> str:
    kept = [portion.quote for portion in entry.terms.reservations]
    return "; ".join(filter(None, kept)) or ("a reservation" if kept else "")


PARTY_DOUBTS = ("party_missing", "party_unread", "parties_unnamed")
DATE_DOUBTS = ("date_unreadable", "date_unresolved")
ASPECTS = (
    Aspect(
        "kind of instrument",
        "instrument_class",
        ("label", "kind", "instrument_class", "label_estates"),
        lambda e: "" if e.instrument_class is InstrumentClass.UNKNOWN else e.label,
        lambda a, b: (a.kind, a.label_estates) == (b.kind, b.label_estates),
        ("unknown_label", "ambiguous_label", "label_missing"),
    ),
    Aspect(
        "grantor",
        "grantor",
        ("grantor",),
        lambda e: e.grantor.printed if principals(e.grantor) else "",
        lambda a, b: _same_side(a.grantor, b.grantor),
        PARTY_DOUBTS,
    ),
    Aspect(
        "grantee",
        "grantee",
        ("grantee",),
        lambda e: e.grantee.printed if principals(e.grantee) else "",
        lambda a, b: _same_side(a.grantee, b.grantee),
        PARTY_DOUBTS,
    ),
    Aspect(
        "date of execution",
        "executed_on",
        ("executed", "executed_text"),
        lambda e: e.executed_text if e.executed else "",
        lambda a, b: _same_day(a.executed, b.executed),
        DATE_DOUBTS,
    ),
    Aspect(
        "date of recording",
        "recorded_on",
        ("recorded", "recorded_text"),
        lambda e: e.recorded_text if e.recorded else "",
        lambda a, b: _same_day(a.recorded, b.recorded),
        DATE_DOUBTS,
    ),
    Aspect(
        "reference", "reference", ("reference_text",), lambda e: e.reference_text, share_a_reference
    ),
    Aspect(
        "land",
        "land",
        ("land", "land_text"),
        lambda e: e.land_text if e.land and e.land.plots else "",
        lambda a, b: all(shared_pieces(a.land, b.land)),
    ),
    Aspect(
        "interest",
        "interest",
        ("interest_text", "terms.grants"),
        lambda e: e.interest_text or "; ".join(p.quote for p in e.terms.grants if p.quote),
        lambda a, b: (
            _amounts(a.terms.grants, a.label_estates) == _amounts(b.terms.grants, b.label_estates)
        ),
        ("share_missing",),
    ),
    Aspect(
        "reservation",
        "reservations",
        ("terms.reservations",),
        _reserved,
        lambda a, b: _amounts(a.terms.reservations) == _amounts(b.terms.reservations),
    ),
    Aspect(
        "reservation",
        "life_estate",
        ("terms.reserves_life_estate",),
        lambda e: "a life estate" * e.terms.reserves_life_estate,
        lambda a, b: True,
    ),
)


def contradiction(printed: Entry, decided: Entry, key: str) -> str | None:
    """What a source says of one field, if that is not what was decided."""
    keys = ("interest", "reservations", "life_estate") if key == "remarks" else (key,)
    differing = (
        aspect.shown(printed)
        for aspect in ASPECTS
        if aspect.evidence in keys and aspect.shown(printed)
        if not (aspect.shown(decided) and aspect.agree(printed, decided))
    )
    return next(differing, None)
