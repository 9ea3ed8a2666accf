"""One draft as an entry: its kind, its parties, its references and its land."""

import re

from msgspec.structs import replace

from titlechain.evidence.passage import Passage
from titlechain.grammar.citations import find_citations
from titlechain.grammar.parties import parse_side
from titlechain.reading.drafts import SIDES, Draft, Field
from titlechain.reading.notes import EntryNotes
from titlechain.record.instruments import Citation, Entry, Purpose, Terms
from titlechain.record.kinds import DECREES, FORCED_SALES, InstrumentClass, Kind
from titlechain.rulebook.loading import Rulebook
from titlechain.values.dates import find_dates
from titlechain.values.land import find_land, parse_land
from titlechain.values.patterns import pattern
from titlechain.values.references import Reference, book_and_page, find_references, parse_references
from titlechain.values.shares import find_shares

_RERECORDED = pattern(
    r"[ ,(-]{0,9}\bre-?(?:record(?:ed|ing)?|filed)\b(?: of)?\)?", cues="record|filed"
)
_BETWEEN_THE_SIDES = pattern(r"\s(?:-?to-?|unto|-+>|→|/)\s")
_TELLS_OF_A_DECISION = pattern(r"(?:decided in|Excluded by decision) D\d", re.NOFLAG)
_A_FIGURE = pattern(r"\d")
_AN_ENTRY = pattern(r"\b(?:(?:entry|item|line|row)(?: no\.?| #)? ?E?|(?-i:E))(\d{1,4})\b(?!/)")
_NO_PART_OF_A_NAME = pattern(r"\d{3}|[?�]|illegible", re.NOFLAG)
_GRANTOR_IMPLIED = FORCED_SALES | DECREES | {Kind.PATENT}
_DOUBT_NEXT_STEPS = {
    "entry_unread": "Give each instrument an entry of its own.",
    "entry_too_long": "Put a blank line between entries.",
    "roles_unclear": "Say who is grantor and who is grantee.",
    "party_unread": "Read the instrument, and enter it in a runsheet.",
    "clause_unread": "Examine that substance on a runsheet of its own.",
    "ambiguous_label": "Read it, and enter it in a runsheet by what it does.",
    "row_unclear": "Give the row its own instrument and dates, or merge it with the row above.",
    "row_misaligned": "Put quotation marks round any cell that holds a comma.",
    "parcel_missing": "Fill in the parcel.",
    "cell_unclear": "Check the page, and give this table as a spreadsheet or a Word file.",
}


def start_entry(draft: Draft, entry_id: str, position: int, index_order: bool) -> Entry:
    """The parties come first, since every other reading looks names up in the whole record."""
    both = draft.get(Field.PARTIES)
    if both and not draft.has_both_sides and (link := _BETWEEN_THE_SIDES.search(both.text)):
        start = len("from ") if both.text.lower().startswith("from ") else 0
        draft.fields[Field.GRANTOR], draft.fields[Field.GRANTEE] = (
            both.cut(start, link.start()).strip(" ,"),
            both.cut(link.end()).strip(),
        )
    entry = Entry(id=entry_id, position=position, terms=Terms(), evidence={})
    for field in SIDES:
        words = draft.get(field)
        side = parse_side(words.text, index_order)
        printed = words.printed
        setattr(entry, field, side if side.printed == printed else replace(side, printed=printed))
        if words:
            entry.evidence[field] = words.spans
    if number := draft.get(Field.NUMBER):
        entry.evidence["entry"] = number.spans
    return entry


def read_kind(
    draft: Draft, entry: Entry, notes: EntryNotes, book: Rulebook, list_prints_labels: bool
) -> None:
    words = draft.get(Field.LABEL)
    entry.label = draft.implied_label or words.printed
    text = _RERECORDED.sub(" ", draft.implied_label or words.text)
    kind = book.labels.kind_of(text) if re.search(r"\w", text) else None
    if words:
        entry.evidence["instrument_class"] = words.spans
    if kind is None and not re.search(r"\w", text) and draft.has_both_sides:
        kind = Kind.DEED
        in_a_deed_book = any(reference.series == "deed" for reference in entry.references)
        if list_prints_labels and not in_a_deed_book and not words.text.strip(" -"):
            notes.hold(
                "label_missing",
                "The kind of instrument is not given, though other entries give theirs",
                "Add the kind of instrument.",
                draft.whole,
            )
        else:
            notes.find(
                "presumed_conveyance",
                "No kind of instrument is printed, so it is presumed a conveyance.",
            )
    elif kind is None and words:
        next_step = (
            "Add the label to a rulebook (see titlechain standard --help), or relabel the entry."
        )
        notes.hold(
            "unknown_label",
            f"The label {words.quoted()} is not in the {book.name} rulebook",
            next_step,
            words,
        )
    elif kind is None:
        notes.hold(
            "entry_unread",
            "This looks like an entry, but no instrument could be read from "
            f"{draft.whole.quoted()}",
            "Give its kind, grantor and grantee.",
            draft.whole,
        )
    elif book.labels.class_of(kind) is InstrumentClass.UNKNOWN:
        notes.hold(
            "ambiguous_label",
            f"An instrument labelled {words.quoted()} may or may not move title",
            "Read it, and relabel the entry by what it does.",
            words,
        )
    entry.kind = kind or Kind.AMBIGUOUS
    entry.instrument_class = book.labels.class_of(kind) if kind else InstrumentClass.UNKNOWN
    entry.terms.rerecorded = bool(_RERECORDED.search(words.text))


def check_parties(draft: Draft, entry: Entry, notes: EntryNotes) -> None:
    for code, why, words in draft.doubts:
        notes.hold(code, f"{why}: {words.quoted()}", _DOUBT_NEXT_STEPS[code], words)
    if _TELLS_OF_A_DECISION.search((note := draft.get(Field.IGNORED)).text):
        why = "This row is from the report of a title file, and rests on a decision made there"
        notes.hold("decided_elsewhere", why, "Examine the title file instead.", note)
    if entry.instrument_class is not InstrumentClass.CONVEYANCE:
        return
    for field, side in zip(SIDES, (entry.grantor, entry.grantee), strict=True):
        words = draft.get(field)
        implied = field is Field.GRANTOR and entry.kind in _GRANTOR_IMPLIED
        if not side.parties and not implied and not entry.terms.allotments:
            notes.hold(
                "party_missing",
                f"No {field} could be read from {(words or draft.whole).quoted()}",
                f"Name the {field}.",
                words or draft.whole,
            )
        elif side.unread or any(
            _NO_PART_OF_A_NAME.search(party.name.printed) and not party.name.organisation
            for party in side.parties
        ):
            notes.hold(
                "party_unread",
                f"Part of the {field} was not understood: {words.quoted()}",
                "Leave only names and capacities in the field.",
                words,
            )
    if entry.grantee.others_unnamed:
        notes.hold(
            "parties_unnamed",
            "Some grantees are not named, so the shares are unknown",
            "List every grantee.",
            draft.get(Field.GRANTEE),
        )


def read_references(draft: Draft, entry: Entry) -> None:
    references: list[Reference] = []
    used: list[Passage] = []
    book, page, series = (draft.get(field) for field in (Field.BOOK, Field.PAGE, Field.SERIES))
    if book and (paired := book_and_page(series.text, book.text, page.text)):
        references.append(paired)
        used += [series, book, page]
    elif book and (
        found := parse_references(f"Book {book.text}")
        if find_references(f"Book {book.text}")
        else parse_references(book.text)
    ):
        references += found
        used.append(book)
    for field in (Field.REFERENCE, Field.INSTRUMENT_NUMBER, Field.RECORDED):
        if not (words := draft.get(field)):
            continue
        alone = field is not Field.RECORDED and not find_dates(words.text)
        found = (
            parse_references(words.text)
            if alone
            else tuple(item.reference for item in find_references(words.text))
        )
        references += found
        used += [words] if found else []
    entry.references = tuple(references)
    entry.reference_text = "; ".join(dict.fromkeys(_in_full(reference) for reference in references))
    if used:
        entry.evidence["reference"] = Passage.join(used).spans


def _in_full(reference: Reference) -> str:
    """Bare figures are spelled out, so that a spreadsheet does not take 4/12 for a date."""
    if (
        find_references(reference.printed)
        and re.match(r"\D", reference.printed)
        and "/" not in reference.printed
    ):
        return reference.printed
    if not reference.book:
        return f"Instrument No. {reference.printed.lstrip('#Nno. ')}"
    return f"{reference.series.title()} Book {reference.book}, Page {reference.page}".strip()


def read_citations(draft: Draft, entry: Entry) -> None:
    cites, remarks = draft.get(Field.CITES), draft.get(Field.REMARKS)
    if not cites and not _A_FIGURE.search(remarks.text):
        return
    citations = [Citation(reference, Purpose.SOURCE) for reference in parse_references(cites.text)]
    words = [cites] if citations else []
    for cited in () if cites.is_decided else find_citations(remarks.text):
        if not any(cited.found.reference.agrees_with(own) for own in entry.references):
            citations.append(Citation(cited.found.reference, cited.purpose))
            words.append(remarks.cut(cited.found.start, cited.found.end))
    for match in _AN_ENTRY.finditer(remarks.text):
        if (
            f"E{match[1]}" != entry.id
            and not re.match(r"(?i)[NSEW]\d| (?:of|sec)\b", remarks.text[match.end() :])
            and not re.search(r"(?i)grantee|same person", remarks.text)
        ):
            citations.append(
                Citation(Reference("entry", "", match[1], match[0]), Purpose.SOURCE, f"E{match[1]}")
            )
            words.append(remarks.cut(*match.span()))
    entry.citations = tuple(citations)
    if words:
        entry.evidence["recites"] = Passage.join(words).spans


def read_land(draft: Draft, entry: Entry) -> None:
    words = draft.get(Field.LAND)
    if not words:
        return
    entry.land = parse_land(words.text)
    entry.land_text = words.printed
    entry.terms.depth_limit = entry.land.depth_limit
    if entry.land.uncertain and (regions := find_land(words.text)):
        rest = words.text[: regions[0][0]] + words.text[regions[-1][1] :]
        if find_shares(rest) or re.search(r"(?i)surface|mineral", rest):
            entry.land = parse_land(words.text[regions[0][0] : regions[-1][1]])
    entry.evidence["land"] = words.spans
