"""One instrument from two readings of it, such as a deed and its row in a runsheet."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import asdict, replace

from titlechain.evidence.notices import Finding, Hold
from titlechain.reading.gathered.aspects import (
    ASPECTS,
    DATE_DOUBTS,
    PARTY_DOUBTS,
    Aspect,
    shared_pieces,
)
from titlechain.reading.gathered.sameness import names_no_other
from titlechain.record.instruments import Entry, Terms
from titlechain.record.kinds import Estate
from titlechain.values.land import Land


class Reading(NamedTuple):
    """`is_the_instrument` is false for a row about it."""

    entry: Entry
    holds: list[Hold]
    source: str
    is_the_instrument: bool
    captioned: Land | None = None  # what a row means when it names no land


SETTLE_IT = "Read the instrument, then correct the field or mark this as met."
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
    for aspect in ASPECTS:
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
        changes_shares = keeps_something_back(aspect, followed.entry, passed_over.entry)
        decided = not merged.decided.keys().isdisjoint((aspect.evidence, "remarks"))
        omitted = len(speaking) == 1 and changes_shares and not decided
        if differs or (omitted and (first.is_the_instrument or followed is second)):
            why = _difference(aspect, followed, passed_over)
            findings.append(Finding("sources_differ", (entry.id,), why))
            # A deed's silence may be the reader's miss, so it does not overrule a runsheet.
            abridged = aspect.evidence in ("grantor", "grantee") and names_no_other(
                *(getattr(one.entry, aspect.evidence) for one in (followed, passed_over))
            )
            unsettled = len(sure) == 2 and not outranks and not abridged
            if (omitted and followed is second and outranks) or unsettled:
                spans = (s for e in (entry, other) for s in e.evidence.get(aspect.evidence, ()))
                holds.append(Hold("sources_differ", entry.id, why, SETTLE_IT, tuple(spans)))
    if "land" not in merged.decided:
        _check_land(first, second, outranks, holds, findings)
    return first._replace(entry=merged, holds=holds), findings


def _check_land(
    first: Reading, second: Reading, outranks: bool, holds: list[Hold], findings: list[Finding]
) -> None:
    """Wholly other land would take the link out of the chain, so that is always held."""
    own = [r.entry.land if r.entry.land and r.entry.land.plots else None for r in (first, second)]
    one, other = own[0] or first.captioned, own[1] or second.captioned
    overlaps = shared_pieces(one, other)
    if all(overlaps) or not (one and other and any(own)) or (all(own) and not outranks):
        return
    why = f'{first.source} is about "{one.text}", but {second.source} is about "{other.text}".'
    findings += [] if all(own) else [Finding("sources_differ", (first.entry.id,), why)]
    if not (outranks and any(overlaps)):
        spans = (s for r in (first, second) for s in r.entry.evidence.get("land", ()))
        holds.append(Hold("sources_differ", first.entry.id, why, SETTLE_IT, tuple(spans)))


def revisions(later: Reading, earlier: Reading) -> Iterator[Finding]:
    """What a new version of a list changes in one row."""
    for aspect in ASPECTS:
        now, was = aspect.shown(later.entry), aspect.shown(earlier.entry)
        if (now or was) and not (now and was and aspect.agree(later.entry, earlier.entry)):
            old, new = (f'"{text}"' if text else "none" for text in (was, now))
            why = f"{later.source} changes the {aspect.name} from {old} to {new}."
            yield Finding("sources_differ", (later.entry.id,), why)


def _both(entry: Entry, other: Entry) -> str:
    return " ".join(filter(None, (entry.remarks, other.remarks)))


def keeps_something_back(aspect: Aspect, entry: Entry, silent: Entry) -> bool:
    if aspect.evidence != "interest":
        return aspect.evidence in ("reservations", "life_estate")
    whole = (None, Estate.FEE, *silent.label_estates)
    return any(
        (p.share and p.share.value != 1) or p.estate not in whole for p in entry.terms.grants
    )


def _take(merged: Entry, followed: Entry, aspect: Aspect) -> None:
    for attribute in aspect.attributes:
        of_terms, _, name = attribute.rpartition(".")
        target, source = (merged.terms, followed.terms) if of_terms else (merged, followed)
        setattr(target, name, getattr(source, name))
    merged.evidence.pop(aspect.evidence, None)
    if spans := followed.evidence.get(aspect.evidence):
        merged.evidence[aspect.evidence] = spans


def _doubts(reading: Reading, aspect: Aspect) -> list[Hold]:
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
        return aspect.name.split()[-1] in hold.why or hold.code not in PARTY_DOUBTS + DATE_DOUBTS

    return [
        hold
        for hold in reading.holds
        if (hold.code in (*aspect.doubted_by, *_OF_ONE_FIELD) and within(hold))
        or (hold.code in aspect.doubted_by and silent and names_it(hold))
    ]


def _difference(aspect: Aspect, followed: Reading, passed_over: Reading) -> str:
    theirs = aspect.shown(passed_over.entry)
    against = f'gives "{theirs}"' if theirs else "shows none"
    return (
        f'{followed.source} gives the {aspect.name} as "{aspect.shown(followed.entry)}", but '
        f"{passed_over.source} {against}. {followed.source} is followed."
    )
