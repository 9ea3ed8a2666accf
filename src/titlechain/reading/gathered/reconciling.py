"""One instrument from two readings of it, such as a deed and its row in a runsheet."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import asdict, replace

from titlechain.evidence.notices import Finding, Hold
from titlechain.reading.gathered.sameness import principals, share_a_reference
from titlechain.record.instruments import Entry, Portion, Terms
from titlechain.record.kinds import InstrumentClass
from titlechain.record.parties import Side
from titlechain.values.dates import When
from titlechain.values.land import are_comparable, divide


class Reading(NamedTuple):
    """`is_the_instrument` is false for a row about it."""

    entry: Entry
    holds: list[Hold]
    source: str
    is_the_instrument: bool


class _Aspect(NamedTuple):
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


def _same_land(one: Entry, other: Entry) -> bool:
    if not (one.land and other.land and are_comparable(one.land, other.land)):
        return True
    pieces = divide(None, [one.land, other.land], None).pieces
    return all(len(piece.covered_by) == 2 for piece in pieces)


def _amounts(portions: tuple[Portion, ...]) -> list[object]:
    return [p.share and (p.share.value, p.share.basis) for p in portions]


def _reserved(entry: Entry) -> str:
    kept = [portion.quote for portion in entry.terms.reservations]
    return "; ".join(filter(None, kept)) or ("a reservation" if kept else "")


_PARTY_DOUBTS = ("party_missing", "party_unread", "parties_unnamed")
_DATE_DOUBTS = ("date_unreadable", "date_unresolved")
_ASPECTS = (
    _Aspect(
        "kind of instrument",
        "instrument_class",
        ("label", "kind", "instrument_class", "label_estates"),
        lambda e: "" if e.instrument_class is InstrumentClass.UNKNOWN else e.label,
        lambda a, b: (a.kind, a.label_estates) == (b.kind, b.label_estates),
        ("unknown_label", "ambiguous_label", "label_missing"),
    ),
    _Aspect(
        "grantor",
        "grantor",
        ("grantor",),
        lambda e: e.grantor.printed if principals(e.grantor) else "",
        lambda a, b: _same_side(a.grantor, b.grantor),
        _PARTY_DOUBTS,
    ),
    _Aspect(
        "grantee",
        "grantee",
        ("grantee",),
        lambda e: e.grantee.printed if principals(e.grantee) else "",
        lambda a, b: _same_side(a.grantee, b.grantee),
        _PARTY_DOUBTS,
    ),
    _Aspect(
        "date of execution",
        "executed_on",
        ("executed", "executed_text"),
        lambda e: e.executed_text if e.executed else "",
        lambda a, b: _same_day(a.executed, b.executed),
        _DATE_DOUBTS,
    ),
    _Aspect(
        "date of recording",
        "recorded_on",
        ("recorded", "recorded_text"),
        lambda e: e.recorded_text if e.recorded else "",
        lambda a, b: _same_day(a.recorded, b.recorded),
        _DATE_DOUBTS,
    ),
    _Aspect(
        "reference", "reference", ("reference_text",), lambda e: e.reference_text, share_a_reference
    ),
    _Aspect(
        "land",
        "land",
        ("land", "land_text"),
        lambda e: e.land_text if e.land and e.land.plots else "",
        _same_land,
    ),
    _Aspect(
        "interest",
        "interest",
        ("interest_text", "terms.grants"),
        lambda e: e.interest_text or "; ".join(p.quote for p in e.terms.grants if p.share),
        lambda a, b: _amounts(a.terms.grants) == _amounts(b.terms.grants),
        ("share_missing",),
    ),
    _Aspect(
        "reservation",
        "reservations",
        ("terms.reservations",),
        _reserved,
        lambda a, b: _amounts(a.terms.reservations) == _amounts(b.terms.reservations),
    ),
)
_UNSTATED = asdict(Terms())
_OF_ONE_FIELD = ("ocr_doubtful", "cell_unclear", "share_unread")


def reconcile(first: Reading, second: Reading, outranks: bool) -> tuple[Reading, list[Finding]]:
    """`first` is followed where it speaks surely. Unless it `outranks`, a difference is held."""
    entry, other = first.entry, second.entry
    stated = {name: v for name, v in asdict(entry.terms).items() if v != _UNSTATED[name]}
    merged = replace(
        entry,
        terms=replace(other.terms, **stated),
        references=tuple(dict.fromkeys((*entry.references, *other.references))),
        citations=tuple(dict.fromkeys((*entry.citations, *other.citations))),
        land=entry.land or other.land,
        land_text=entry.land_text or other.land_text,
        remarks=entry.remarks if other.remarks in entry.remarks else _both(entry, other),
        evidence=other.evidence | entry.evidence,
        decided=other.decided | entry.decided,
    )
    if merged.remarks != entry.remarks:
        remarks = (span for one in (entry, other) for span in one.evidence.get("remarks", ()))
        merged.evidence["remarks"] = tuple(remarks)
    holds, findings = [*first.holds, *second.holds], []
    for aspect in _ASPECTS:
        speaking = [reading for reading in (first, second) if aspect.shown(reading.entry)]
        sure = [reading for reading in speaking if not _doubts(reading, aspect)]
        if not speaking:
            continue
        followed = (sure or speaking)[0]
        passed_over = second if followed is first else first
        _take(merged, followed.entry, aspect)
        answered = _doubts(passed_over, aspect) if sure else []
        holds = [hold for hold in holds if hold not in answered]
        differs = len(speaking) == 2 and not aspect.agree(entry, other)
        changes_shares = aspect.evidence in ("interest", "reservations") and _is_a_part(followed)
        omitted = len(speaking) == 1 and changes_shares and aspect.evidence not in merged.decided
        if differs or (omitted and (first.is_the_instrument or followed is second)):
            why = _difference(aspect, followed, passed_over)
            findings.append(Finding("sources_differ", (entry.id,), why))
            # A deed's silence may be the reader's miss, so it does not overrule a runsheet.
            if (omitted and followed is second and outranks) or (len(sure) == 2 and not outranks):
                spans = (s for e in (entry, other) for s in e.evidence.get(aspect.evidence, ()))
                next_step = "Read the instrument, then correct the field or mark this as met."
                holds.append(Hold("sources_differ", entry.id, why, next_step, tuple(spans)))
    return first._replace(entry=merged, holds=holds), findings


def _both(entry: Entry, other: Entry) -> str:
    return " ".join(filter(None, (entry.remarks, other.remarks)))


def _is_a_part(reading: Reading) -> bool:
    terms = reading.entry.terms
    return bool(terms.reservations) or any(p.share and p.share.value != 1 for p in terms.grants)


def _take(merged: Entry, followed: Entry, aspect: _Aspect) -> None:
    for attribute in aspect.attributes:
        of_terms, _, name = attribute.rpartition(".")
        target, source = (merged.terms, followed.terms) if of_terms else (merged, followed)
        setattr(target, name, getattr(source, name))
    merged.evidence.pop(aspect.evidence, None)
    if spans := followed.evidence.get(aspect.evidence):
        merged.evidence[aspect.evidence] = spans


def _doubts(reading: Reading, aspect: _Aspect) -> list[Hold]:
    """The holds that are about this field and no other."""
    own = reading.entry.evidence.get(aspect.evidence, ())
    silent = not aspect.shown(reading.entry)

    def within(hold: Hold) -> bool:
        return bool(hold.evidence) and all(
            any(
                (doubt.file, doubt.line, doubt.cell) == (span.file, span.line, span.cell)
                and doubt.start < span.start + len(span.quote)
                and span.start < doubt.start + len(doubt.quote)
                for span in own
            )
            for doubt in hold.evidence
        )

    def names_it(hold: Hold) -> bool:
        return aspect.name.split()[-1] in hold.why or hold.code not in _PARTY_DOUBTS + _DATE_DOUBTS

    return [
        hold
        for hold in reading.holds
        if (hold.code in (*aspect.doubted_by, *_OF_ONE_FIELD) and within(hold))
        or (hold.code in aspect.doubted_by and silent and names_it(hold))
    ]


def _difference(aspect: _Aspect, followed: Reading, passed_over: Reading) -> str:
    theirs = aspect.shown(passed_over.entry)
    against = f'gives "{theirs}"' if theirs else "shows none"
    return (
        f'{followed.source} gives the {aspect.name} as "{aspect.shown(followed.entry)}", but '
        f"{passed_over.source} {against}. The first is followed."
    )
