"""What a stack shows but its entries leave out: lost pages, margin notes and other deeds."""

from collections.abc import Iterator

from rapidfuzz import fuzz

from titlechain.evidence.notices import Finding, Hold
from titlechain.evidence.passage import Passage
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.run_ons import second_instrument
from titlechain.reading.instruments.signatories import absent_grantors, acknowledging_party
from titlechain.record.instruments import Entry
from titlechain.record.kinds import InstrumentClass, Kind
from titlechain.values.names import LEGAL_FORMS, fold
from titlechain.values.patterns import pattern

_KEEPS_BACK = pattern(r"\b(?:reserv\w+|except\w+|life estate|void|oil|gas|coal|minerals?)\b")
_RELEASES = pattern(
    r"\b(?:(?:discharge|release|satisfaction)s? (?:of )?(?:this|the within) mortgage"
    r"|(?:this|within) mortgage (?:is|having been) (?:\w+ ){0,2}(?:paid|satisfied|discharged"
    r"|released))"
)
_RELEASED = pattern(r"\b(?:satisf\w+|discharg\w+|released?|paid in full|cancel+ed)\b")
_GIVE_EVERY_PAGE = "Add its missing pages, or read the original and enter it in a runsheet."


def omissions(instrument: Instrument, draft: Draft, entry: Entry) -> Iterator[Hold | Finding]:
    margins, place = instrument.margins, instrument.whereabouts
    conveys = entry.instrument_class is InstrumentClass.CONVEYANCE
    if not instrument.is_signed and (
        conveys or instrument.grant or (not instrument.act and instrument.opener)
    ):
        end = instrument.cut(max(len(instrument.text) - 60, 0))
        why = (
            "It stops before its signatures, so a reservation or a proviso may be missing "
            f"({place})."
        )
        yield Hold("instrument_incomplete", entry.id, why, _GIVE_EVERY_PAGE, end.spans)
    elif conveys and not instrument.grant and entry.kind not in _DECREED:
        why = (
            f"It is headed {draft.get(Field.LABEL).quoted()}, but no words of grant were found "
            f"({place})."
        )
        yield Hold("instrument_incomplete", entry.id, why, _GIVE_EVERY_PAGE, draft.whole.spans)
    yield from second_instrument(instrument, entry)
    if conveys and (note := _KEEPS_BACK.search(margins.text)):
        words = margins.cut(*margins.line_region(margins.line_at(note.start())))
        if not words.text.isupper():
            why = f"A note in the margin may change what passes: {words.quoted()} ({place})."
            yield Hold("margin_note", entry.id, why, "Read the note on the page.", words.spans)
    if entry.kind is Kind.LIEN:
        for wording, cue in ((margins, _RELEASED), (instrument.wording, _RELEASES)):
            if (note := cue.search(wording.text)) and (
                wording is margins or note.start() < instrument.start + 900
            ):
                words = wording.cut(*wording.line_region(wording.line_at(note.start())))
                why = (
                    f"A note on it may be a release, which is not applied: {words.quoted()} "
                    f"({place})."
                )
                yield Finding("marginal_release", (entry.id,), why)
                break
    yield from _missing_fields(instrument, draft, entry)
    signed, recorded = entry.executed_on, entry.recorded_on
    if instrument.wording.is_ocr and signed and recorded and recorded < signed:
        why = (
            f"It reads as signed on {signed} but recorded on {recorded}, so OCR may have misread "
            "one."
        )
        spans = (*entry.evidence["executed_on"], *entry.evidence["recorded_on"])
        yield Hold("ocr_doubtful", entry.id, why, "Compare both dates with the page.", spans)


def _missing_fields(instrument: Instrument, draft: Draft, entry: Entry) -> Iterator[Hold]:
    """A runsheet may leave a field blank. An instrument has it, so a blank was not read."""
    place, spans = instrument.whereabouts, draft.whole.spans
    next_step = "Read the instrument, and enter it in a runsheet."
    burdens = entry.instrument_class is InstrumentClass.ENCUMBRANCE
    if entry.instrument_class is not InstrumentClass.CONVEYANCE and (instrument.act or burdens):
        for role, side, needed in (
            ("maker", entry.grantor, True),
            ("holder", entry.grantee, burdens),
        ):
            if needed and not side.parties:
                yield Hold(
                    "party_missing",
                    entry.id,
                    f"Its {role} could not be read ({place}).",
                    next_step,
                    spans,
                )
    if not entry.executed and instrument.act:
        why = f"No date of signing or acknowledgement could be read ({place})."
        yield Hold("date_unreadable", entry.id, why, next_step, spans)
    if entry.instrument_class is InstrumentClass.CONVEYANCE and (
        other := _another_signer(instrument, entry)
    ):
        why = (
            f"The grantor reads as {entry.grantor.printed}, but that name is not among the "
            f"signatures, which have {other.quoted()} ({place})."
        )
        yield Hold("roles_unclear", entry.id, why, next_step, other.spans)
    elif entry.instrument_class is InstrumentClass.CONVEYANCE:
        for name in absent_grantors(instrument, entry.grantor):
            why = (
                f"{name.printed} is named as a grantor, but not among the signatures or by the "
                f"notary ({place})."
            )
            look = "Look for the signature on the page, or for a counterpart of the deed."
            yield Hold("roles_unclear", entry.id, why, look, entry.evidence.get("grantor", spans))


def _another_signer(instrument: Instrument, entry: Entry) -> Passage | None:
    """Who appeared before the notary, if none of the grantors is named after the terms."""
    tail = fold(instrument.text[instrument.end :])
    names = [name for party in entry.grantor.parties for name in (party.name, party.principal)]
    telling = [w for name in names for w in name.words if len(w) > 2 and w not in LEGAL_FORMS]
    if not telling or any(fuzz.partial_ratio(word, tail) >= 80 for word in telling):
        return None
    signer = acknowledging_party(instrument)
    if signer is None or any(name.organisation for name in names):
        return None
    return instrument.cut(*signer.names[0])


_DECREED = (Kind.DIVORCE_DECREE, Kind.PARTITION, Kind.TITLE_DECREE)


def set_aside(instrument: Instrument, fragment: bool) -> Hold | Finding:
    """Part of a neighbour is expected on a deed-book page. Anything more may be a lost link."""
    words = instrument.cut(instrument.start, instrument.start + 150)
    what = "The end of an instrument" if fragment else "An instrument between other parties"
    where = f"({instrument.whereabouts})"
    if instrument.shares_a_page and (fragment or not instrument.is_signed):
        why = f"{what} shares a page with the stack, and is left out: {words.quoted(90)} {where}."
        return Finding("neighbour_left_out", (), why)
    if fragment:
        why = f"Text that belongs to no instrument here was not read: {words.quoted(90)} {where}."
        return Hold("instrument_incomplete", None, why, _GIVE_EVERY_PAGE, words.spans)
    why = f"{what} shares a page with the stack, and is left out: {words.quoted()} {where}."
    next_step = "If it concerns this land, give its pages as a file of their own."
    return Hold("neighbour_left_out", None, why, next_step, words.spans)
