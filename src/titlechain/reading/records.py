"""A source as the records it holds."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from titlechain.evidence.notices import Finding, Hold, TitlechainError
from titlechain.evidence.passage import Passage
from titlechain.evidence.source import Source
from titlechain.grammar.mentions import KnownNames
from titlechain.reading.caption import CaptionReading, read_caption, restated
from titlechain.reading.drafts import DATES, SIDES, Draft, Field, Outline
from titlechain.reading.entries import (
    check_parties,
    read_citations,
    read_kind,
    read_land,
    read_references,
    start_entry,
)
from titlechain.reading.entry_dates import read_dates
from titlechain.reading.entry_terms import read_terms
from titlechain.reading.field_names import FieldNames
from titlechain.reading.layouts import find_outlines
from titlechain.reading.notes import EntryNotes
from titlechain.reading.prose import instrument_sentences
from titlechain.reading.recitals import entry_recitals, instructions, text_recitals
from titlechain.record.instruments import Citation, Entry, Record
from titlechain.record.kinds import InstrumentClass
from titlechain.rulebook.loading import Rulebook
from titlechain.values.dates import date_order, find_dates
from titlechain.values.names import is_given_name, is_organisation, looks_indexed
from titlechain.values.references import Reference, find_references
from titlechain.values.shares import Share

MAX_FIELD_CHARACTERS = 20_000
_USUAL_DENOMINATORS = frozenset({2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32})


def read_records(
    source: Source, book: Rulebook, mapped: Mapping[str, Field], today: date
) -> list[Record]:
    _refuse_endless_lines(source)
    outlines = find_outlines(source, FieldNames(mapped), book.labels)
    records = [_read_record(source.file, outline, book, today) for outline in outlines]
    records = [record for record in records if _holds_an_instrument(record)]
    if not records:
        next_step = 'Each entry needs a grantor and a grantee: as columns, as labelled fields, or in a sentence such as "Deed from A to B, dated ...".'
        raise TitlechainError(
            source.file,
            "no entries were found, so this does not look like an abstract or runsheet",
            next_step,
        )
    return records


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
    for number, text in rows:
        if len(text) > MAX_FIELD_CHARACTERS:
            cause = f"a line or cell is over {MAX_FIELD_CHARACTERS:,} characters"
            raise TitlechainError(
                source.file,
                cause,
                "If this is an abstract, put each entry on lines of its own.",
                f"line {number}",
            )


def _holds_an_instrument(record: Record) -> bool:
    """Two capitalised names around "to" turn up in any text; a record also has kinds or dates."""

    def tells_of_one(entry: Entry) -> bool:
        sides = entry.grantor.parties and (entry.grantee.parties or entry.terms.deaths)
        in_columns = any(span.cell for span in entry.evidence.get("grantor", ()))
        labelled = entry.label and entry.instrument_class is not InstrumentClass.UNKNOWN
        return bool(
            sides
            and (
                in_columns
                or labelled
                or entry.references
                or (entry.effective and len(record.entries) > 1)
            )
        )

    return any(map(tells_of_one, record.entries))


def _read_record(file: str, outline: Outline, book: Rulebook, today: date) -> Record:
    holds, findings = list(outline.holds), list(outline.findings)
    drafts = outline.drafts
    index_order = _prints_surnames_first(
        [draft.get(side).text for draft in drafts for side in SIDES]
    )
    ids = _entry_ids(outline, holds, findings)
    entries = [start_entry(draft, ids[n], n, index_order) for n, draft in enumerate(drafts)]
    parties = [
        party for entry in entries for party in (*entry.grantor.parties, *entry.grantee.parties)
    ]
    names = [name for party in parties for name in (party.name, party.principal)]
    grantors = {party.principal.key for entry in entries for party in entry.grantor.parties}
    header = read_caption(outline.header, outline.notes, KnownNames(names), grantors, index_order)
    known = KnownNames(
        [*(party.principal for side in header.caption.opening for party in side.parties), *names]
    )
    day_first = _day_first(outline, holds)
    prints_labels = sum(
        bool(draft.get(Field.LABEL)) and not draft.implied_label for draft in drafts
    ) * 2 > len(drafts)
    for draft, entry in zip(drafts, entries, strict=True):
        read_references(draft, entry)
    _mark_own_references(drafts, entries)
    recitals = []
    for draft, entry in zip(drafts, entries, strict=True):
        notes = EntryNotes(entry.id, holds, findings)
        remarks = draft.get(Field.REMARKS)
        if re.search(r"\w", remarks.text):
            entry.remarks = remarks.printed
            entry.evidence["remarks"] = remarks.spans
        read_kind(draft, entry, notes, book, prints_labels)
        read_dates(draft, entry, notes, day_first, today)
        read_citations(draft, entry)
        read_land(draft, entry)
        read_terms(draft, entry, notes, book, known, day_first)
        check_parties(draft, entry, notes)
        recitals += entry_recitals(draft, entry, known)
        findings += instructions(remarks, entry)
    for text in (*header.prose, *outline.notes):
        recitals += text_recitals(text, None, known)
        findings += instructions(text, None)
        holds += _unread_entries(text, book)
    _resolve_citations(entries)
    _finish_caption(header, outline, entries, holds)
    return Record(
        file=file,
        caption=header.caption,
        entries=entries,
        recitals=recitals,
        holds=holds + header.holds,
        findings=findings + header.findings,
    )


def _mark_own_references(drafts: list[Draft], entries: list[Entry]) -> None:
    """88/202 in a remark is a book and page, not a fraction, when an entry is recorded there."""
    held = {reference.key for entry in entries for reference in entry.references}

    def spelled_out(match: re.Match[str]) -> str:
        book, page = (part.lstrip("0") for part in match.groups())
        return (
            f"{match[1]}:{match[2]}"
            if (book, page) in held and int(page) not in _USUAL_DENOMINATORS
            else match[0]
        )

    for draft in drafts:
        if "/" in (remarks := draft.get(Field.REMARKS)).text:
            draft.fields[Field.REMARKS] = remarks.reading_as(
                re.sub(r"(?<![\d/])(\d{1,5})/(\d{1,5})(?![\d/])", spelled_out, remarks.text)
            )


def _prints_surnames_first(cells: list[str]) -> bool:
    people = [
        cell
        for cell in cells
        if cell.isupper()
        and "," not in cell
        and len(cell.split()) > 1
        and not is_organisation(cell)
    ]
    natural = sum(
        is_given_name(cell.split()[0]) or len(cell.split()[1].strip(".")) == 1 for cell in people
    )
    return sum(map(looks_indexed, people)) > natural


def _entry_ids(outline: Outline, holds: list[Hold], findings: list[Finding]) -> list[str]:
    numbers = [draft.number for draft in outline.drafts]
    by_position = [f"E{position}" for position in range(1, len(numbers) + 1)]
    printed = [number for number in numbers if number]
    if len(set(printed)) < len(printed) or len(printed) * 2 <= len(numbers):
        if len(printed) * 2 > len(numbers):
            findings.append(
                Finding(
                    "renumbered",
                    (),
                    "The source repeats entry numbers, so entries are numbered by position.",
                )
            )
        return by_position
    values = sorted({int(number) for number in printed if number.isdigit()})
    skips = [(low, high) for low, high in pairwise(values) if high - low > 1]
    if (
        skips
        and len(skips) * 2 <= len(values)
        and not outline.numbered_with_others
        and len(printed) == len(numbers)
    ):
        why = f"The entry numbers skip from {skips[0][0]} to {skips[0][1]}, so an entry may be missing."
        holds.append(Hold("entries_missing", None, why, "Restore the entry, or renumber the list."))
    ids: list[str] = []
    for number in numbers:
        ids.append(f"E{number}" if number else f"{ids[-1] if ids else 'E0'}+")
    return ids


def _day_first(outline: Outline, holds: list[Hold]) -> bool:
    order = date_order(draft.get(field).text for draft in outline.drafts for field in DATES)
    if order.day_first and order.month_first:
        why = f"Some dates put the day first ({order.day_first}) and some the month ({order.month_first})."
        holds.append(
            Hold("date_order", None, why, "Write the dates one way, or spell out the months.")
        )
    return not order.month_first and bool(order.day_first or order.dotted)


def _unread_entries(text: Passage, book: Rulebook) -> list[Hold]:
    """Text outside the entries that has an instrument's parts."""
    sides = len(re.findall(r"(?i)\bgrant(?:or|ee)s?(?::|\s\s)", text.text))
    parts = (
        find_references(text.text) and find_dates(text.text) and any(book.labels.find(text.text))
    )
    if not (sides or parts or instrument_sentences(text, book.labels)):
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


def _resolve_citations(entries: list[Entry]) -> None:
    held: dict[tuple[str, str], list[tuple[Reference, str]]] = defaultdict(list)
    for entry in entries:
        for reference in entry.references:
            held[reference.key].append((reference, entry.id))
    ids = {entry.id for entry in entries}

    def resolved(citation: Citation) -> Citation:
        matches = [
            (own, entry)
            for own, entry in held.get(citation.reference.key, ())
            if own.agrees_with(citation.reference)
        ]
        exact = [entry for own, entry in matches if own.series == citation.reference.series]
        plat = citation.reference.series == "plat"
        return replace(
            citation, entry=next(iter(exact or [entry for _, entry in matches if not plat]), None)
        )

    for entry in entries:
        citations = [
            c if c.entry else resolved(c)
            for c in entry.citations
            if c.entry is None or c.entry in ids
        ]
        entry.citations = tuple(c for c in citations if c.entry or c.reference.series != "plat")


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
