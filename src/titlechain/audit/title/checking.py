"""The title checks in turn, and the two that need only the record."""

import re
from collections.abc import Iterator, Sequence

from titlechain.audit.claims import Candidate
from titlechain.audit.outline import Role
from titlechain.audit.registry import Registry
from titlechain.audit.title import opinions, ownership
from titlechain.audit.title.acreage import acreage_against_the_record
from titlechain.audit.title.evidence import Documents, TitleWork, field, of_record
from titlechain.audit.title.holdings import holdings_in
from titlechain.audit.title.recitals import Recital, recitals_in
from titlechain.audit.title.recited import against_the_record
from titlechain.audit.title.recognising import is_about_title
from titlechain.audit.title.rows import rows_against_deeds
from titlechain.reading.gathered.sameness import share_a_party
from titlechain.record.instruments import Entry, Purpose
from titlechain.record.kinds import RELEASES, InstrumentClass

_RENAMES = re.compile(r"(?i)\b(?:known as|same person|[afn]/k/a)\b")


def title_conflicts(
    registry: Registry, works: Sequence[TitleWork], not_checked: list[str]
) -> Iterator[Candidate]:
    documents = {one.file: one for one in registry.entries if one.role is not Role.AUTHORITY}
    for work in works:
        yield from rows_against_deeds(work, documents, not_checked)
        yield from _dates_out_of_order(work, documents)
        yield from _releases_astray(work, documents)
    for document, entries in registry.entries.items():
        if (
            document.is_a_record
            or document.role is not Role.BODY
            or not (works or is_about_title(document.source))
        ):
            continue
        recitals = [one for one in list(recitals_in(entries)) if one.statement.role is Role.BODY]
        for work in works:
            yield from against_the_record(recitals, work, documents)
            yield from (
                acreage_against_the_record(entries, work, documents) if len(works) == 1 else ()
            )
        yield from ownership.against_the_ledger(
            list(holdings_in(entries)), works, documents, not_checked, _beyond(recitals, works)
        )
        yield from opinions.within_an_opinion(recitals)


def _beyond(recitals: Sequence[Recital], works: Sequence[TitleWork]) -> str:
    """What an opinion tells of deeds that were not given, and of changes of name."""
    given = {r.key for work in works for entry in work.record.entries for r in entry.references}
    told = [
        one.words
        for one in recitals
        if one.kind == "deed"
        and one.reference
        and one.reference.key not in given
        and not any(opinions.is_a_slip(one.reference.key, key) for key in given)
    ]
    statements = recitals[0].statement.document.statements if recitals else []
    return " ".join([*told, *(one.words for one in statements if _RENAMES.search(one.words))])


def _dates_out_of_order(work: TitleWork, documents: Documents) -> Iterator[Candidate]:
    excluded = {e.entry for result in work.examinations for e in result.entries if e.excluded_by}
    for entry in work.record.entries:
        if entry.executed_on and entry.recorded_on and entry.recorded_on < entry.executed_on:
            signed = field(documents, entry, "executed_on", entry.executed_text)
            filed = field(documents, entry, "recorded_on", entry.recorded_text)
            if signed and filed and entry.id not in excluded:
                yield opinions.recorded_before_signing(entry.id, [signed, filed])


def _releases_astray(work: TitleWork, documents: Documents) -> Iterator[Candidate]:
    entries = {entry.id: entry for entry in work.record.entries}
    releases = [entry for entry in entries.values() if entry.kind in RELEASES]
    released = {cited for release in releases for cited in release.cited(*Purpose)}
    open_ones = [
        e
        for e in entries.values()
        if e.instrument_class is InstrumentClass.ENCUMBRANCE
        and e.references
        and e.id not in released
    ]
    for release in releases:
        cited = [one for one in release.citations if one.purpose is Purpose.TARGET] or list(
            release.citations
        )
        if not cited or any(
            one.entry and entries[one.entry].instrument_class is InstrumentClass.ENCUMBRANCE
            for one in cited
        ):
            continue
        reference = cited[0].reference
        theirs = [one for one in open_ones if _could_release(release, one)]
        near = [one for one in theirs if opinions.is_a_slip(one.references[0].key, reference.key)]
        for burden in near or theirs if len(near or theirs) == 1 else ():
            wrong = field(documents, release, "recites", reference.printed)
            right = field(documents, burden, "reference", burden.reference_text)
            if wrong and right:
                candidate = opinions.release_of_another_page(wrong, right)
                candidate.canonical = of_record(work, burden, "reference", right)
                yield candidate


def _could_release(release: Entry, burden: Entry) -> bool:
    later = not (release.effective and burden.effective) or burden.effective <= release.effective
    return later and (
        share_a_party(release.grantor, burden.grantee)
        or share_a_party(release.grantee, burden.grantor)
    )
