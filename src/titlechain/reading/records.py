"""A source as the records it holds."""

import re
from collections.abc import Mapping
from datetime import date
from fractions import Fraction

from msgspec.structs import replace

from titlechain.evidence.notices import Hold, TitlechainError, UnknownHeadingsError
from titlechain.evidence.passage import Passage
from titlechain.evidence.source import Source
from titlechain.grammar.mentions import KnownNames
from titlechain.grammar.sentences import without_values
from titlechain.reading.caption import CaptionReading, read_caption
from titlechain.reading.caption_rows import restated
from titlechain.reading.conventions import (
    entry_ids,
    lower_case_holds,
    prints_surnames_first,
    puts_day_first,
)
from titlechain.reading.cross_references import mark_own_references, resolve_citations
from titlechain.reading.drafts import SIDES, Field, Outline
from titlechain.reading.entries import (
    check_parties,
    read_citations,
    read_kind,
    read_land,
    read_references,
    start_entry,
)
from titlechain.reading.entry_dates import read_dates
from titlechain.reading.field_names import FieldNames
from titlechain.reading.layouts import find_outlines
from titlechain.reading.limits import check_entries, check_figures
from titlechain.reading.losses import loss_holds
from titlechain.reading.notes import EntryNotes
from titlechain.reading.ocr_doubts import scan_holds
from titlechain.reading.paragraphs import instrument_sentences
from titlechain.reading.recitals import (
    entry_recitals,
    instructions,
    recited_dead,
    text_recitals,
)
from titlechain.reading.relevance import holds_an_instrument, likely_headings
from titlechain.reading.revisions import UNREVISED, Revision
from titlechain.reading.terms.by_kind import read_terms
from titlechain.reading.trusts import namesake_trust_holds
from titlechain.record.collection import collection_paused
from titlechain.record.instruments import Entry, Recital, Record
from titlechain.rulebook.loading import Rulebook
from titlechain.values.dates import find_dates
from titlechain.values.patterns import pattern
from titlechain.values.references import find_references
from titlechain.values.shares import Share, find_shares

MAX_FIELD_CHARACTERS = 20_000
# What is left of an entry whose first line is lost.
_LATTER_PART = pattern(r"(?:[a-z]|\d+,|(?:Book|Page) \d).{0,200}?\bconvey(?:ing|s)\b", re.NOFLAG)


@collection_paused()
def read_records(
    source: Source, book: Rulebook, mapped: Mapping[str, Field], today: date
) -> list[tuple[Outline, Record]]:
    """Each record comes with its outline, from which it can be read again with corrections."""
    _refuse_endless_lines(source)
    outlines = find_outlines(source, FieldNames(mapped), book.labels)
    for outline in filter(lambda outline: outline.drafts, outlines):
        check_entries(len(outline.drafts), outline.drafts[0].whole)
    read = ((outline, read_list(source, outline, book, today)) for outline in outlines)
    if found := [pair for pair in read if holds_an_instrument(pair[1], pair[0])]:
        return found
    next_step = (
        "Each entry needs a grantor and a grantee: as columns, as labelled fields, or in a "
        'sentence such as "Deed from A to B, dated ...".'
    )
    cause = "no entries were found, so this does not look like an abstract or runsheet"
    if headings := likely_headings(source.sheets):
        next_step += (
            f' If it is one, say which column is which, like --map "{headings[0]}=grantor".'
        )
    error = UnknownHeadingsError(source.file, cause, next_step)
    error.headings = headings
    raise error


def read_list(
    source: Source, outline: Outline, book: Rulebook, today: date, revision: Revision = UNREVISED
) -> Record:
    record = read_record(source.file, revision.applied(outline), book, today, revision)
    if source.document:
        record.holds += scan_holds(record, source.document)
    return record


def _refuse_endless_lines(source: Source) -> None:
    rows = (
        enumerate(source.lines, 1)
        if source.lines
        else (
            (n, cell)
            for sheet in source.sheets
            for n, row in enumerate(sheet.rows, 1)
            for cell in row
        )
    )
    for line in source.document.lines if source.document else ():
        check_figures(line.text, source.file, line.number)
    for number, text in rows:
        check_figures(text, source.file, number)
        if len(text) > MAX_FIELD_CHARACTERS:
            cause = f"a line or cell is over {MAX_FIELD_CHARACTERS:,} characters"
            raise TitlechainError(
                source.file,
                cause,
                "If this is an abstract, put each entry on lines of its own.",
                f"line {number}",
            )


@collection_paused()
def read_record(
    file: str, outline: Outline, book: Rulebook, today: date, revision: Revision = UNREVISED
) -> Record:
    holds, findings = list(outline.holds), list(outline.findings)
    drafts = outline.drafts
    listed = not outline.of_instruments
    index_order = listed and prints_surnames_first(
        [draft.get(side).text for draft in drafts for side in SIDES]
    )
    ids = entry_ids(outline, holds, findings)
    entries = [start_entry(draft, ids[n], n, index_order) for n, draft in enumerate(drafts)]
    parties = [
        party for entry in entries for party in (*entry.grantor.parties, *entry.grantee.parties)
    ]
    names = [name for party in parties for name in (party.name, party.principal)]
    grantors = {party.principal.key for entry in entries for party in entry.grantor.parties}
    header = read_caption(outline.header, outline.notes, KnownNames(names), grantors, index_order)
    known = KnownNames(
        [
            *(party.principal for side in header.caption.opening for party in side.parties),
            *names,
            *revision.names,
        ]
    )
    day_first = listed and puts_day_first(outline, holds, findings)
    prints_labels = sum(
        bool(draft.get(Field.LABEL)) and not draft.implied_label for draft in drafts
    ) * 2 > len(drafts)
    for draft, entry in zip(drafts, entries, strict=True):
        read_references(draft, entry)
    own = (reference for entry in entries for reference in entry.references)
    mark_own_references(drafts, (*own, *revision.references))
    recitals: list[Recital] = []
    for draft, entry in zip(drafts, entries, strict=True):
        notes = EntryNotes(entry.id, holds, findings, names_files=not listed)
        remarks = draft.get(Field.REMARKS)
        entry.terms.recited_dead = recited_dead(draft, entry, known)
        recited = list(text_recitals(draft.recited, entry, known))
        telling = recited or entry.terms.recited_dead
        shown = Passage.join((remarks, draft.recited), ". ") if telling else remarks
        if re.search(r"\w", shown.text):
            entry.remarks = shown.printed
            entry.evidence["remarks"] = shown.spans
        read_kind(draft, entry, notes, book, prints_labels)
        read_dates(draft, entry, notes, day_first, today)
        read_citations(draft, entry)
        read_land(draft, entry)
        read_terms(draft, entry, notes, book, known, day_first)
        check_parties(draft, entry, notes)
        holds += lower_case_holds(draft, entry)
        recitals += (*entry_recitals(draft, entry, known), *recited)
        findings += instructions(remarks, entry)
    for text in (*header.prose, *outline.notes):
        recitals += text_recitals(text, None, known)
        findings += instructions(text, None)
        holds += _unread_entries(text, book)
    resolve_citations(entries)
    holds += loss_holds(drafts, entries) if listed else []
    holds += namesake_trust_holds(drafts, entries)
    _finish_caption(header, outline, entries, holds)
    return Record(
        file=file,
        caption=header.caption,
        entries=entries,
        recitals=recitals,
        holds=holds + header.holds,
        findings=findings + header.findings,
        unknown_headings=tuple(dict.fromkeys(outline.unknown_headings)),
    )


def _unread_entries(text: Passage, book: Rulebook) -> list[Hold]:
    """Text outside the entries that has an instrument's parts."""
    sides = len(re.findall(r"(?i)\bgrant(?:or|ee)s?(?::|\s\s)", text.text))
    parts = (
        find_references(text.text)
        and find_dates(text.text)
        and (any(book.labels.find(text.text)) or find_shares(without_values(text.text)))
    )
    headless = _LATTER_PART.match(text.text) and find_shares(without_values(text.text))
    if not (sides or parts or headless or instrument_sentences(text, book.labels)):
        return []
    why = f"Text that looks like an entry was not read as one: {text.quoted()} ({text.place})."
    return [
        Hold(
            "entry_unread",
            None,
            why,
            "Lay it out like the other entries, or remove it.",
            text.spans,
        )
    ]


def _finish_caption(
    header: CaptionReading, outline: Outline, entries: list[Entry], holds: list[Hold]
) -> None:
    caption = header.caption
    if outline.tract and (outline.numbered_with_others or not caption.tract):
        caption.tract = outline.tract.printed
        caption.evidence["tract"] = outline.tract.spans
        caption.land = None if outline.numbered_with_others else caption.land
    if (
        header.count is not None
        and header.count > len(entries)
        and not outline.numbered_with_others
    ):
        why = f"The source counts {header.count} entries, but only {len(entries)} were found."
        holds.append(
            Hold(
                "entries_missing",
                None,
                why,
                "Check that no page or row was left out.",
                caption.evidence.get("count", ()),
            )
        )
    share = header.abstracted_share or Fraction(1)
    relative = any("abstracted" in entry.interest_text.lower() for entry in entries)
    if (
        share < 1
        and not relative
        and len(caption.opening) == 1
        and len(caption.opening[0].parties) == 1
    ):
        side = caption.opening[0]
        caption.opening = (replace(side, parties=(replace(side.parties[0], share=Share(share)),)),)
    caption.rows = restated(caption)
