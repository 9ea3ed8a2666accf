"""One instrument as the fields of a runsheet's row."""

import re
from collections.abc import Iterator

from rapidfuzz import fuzz

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.grammar import provisions
from titlechain.grammar.descriptions import DESCRIPTION
from titlechain.grammar.parties import parse_side
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.instruments import dating, recitals
from titlechain.reading.instruments.clauses import telling_clauses
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.kinds import name_instrument
from titlechain.reading.instruments.misleading_clauses import misleading_clauses
from titlechain.reading.instruments.name_runs import Region
from titlechain.reading.instruments.premises import described_land, granted_interest, is_for_each
from titlechain.reading.instruments.recording import own_references, recording_date
from titlechain.reading.instruments.references_cited import (
    ACTS_ON_ANOTHER,
    cited_instruments,
    particulars,
)
from titlechain.reading.instruments.sentence import granted_to
from titlechain.reading.instruments.side_words import SideWords, joined_pieces
from titlechain.reading.instruments.sides import find_sides
from titlechain.reading.instruments.spelling import Spellings
from titlechain.record.kinds import DECREES, FORCED_SALES, SUCCESSIONS, InstrumentClass, Kind
from titlechain.record.parties import Party
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import parse_date
from titlechain.values.patterns import pattern

_TENANCY = pattern(
    r"(?<!not )(?<!not as )(?<!not in )\b(?:(?:as|in) (?:joint tenan|tenan\w+ (?:by|in common)"
    r"|community property with)|with (?:full )?rights? of survivorship"
    r"|for (?:and during )?their joint lives"
    r"|(?:and|or) (?:(?:un)?to )?the survivor of them)"
)
_LEASE_TERM = pattern(
    r"(?:term|period) of [\w -]{1,20}(?: ?\(\d+\))? ?(?:years?|months)|primary term:.{3,30}"
)
_LEASE_ROYALTY = pattern(
    r"[^.;]{0,40}royalt\w+[^.;]{0,160}|[^.;]{0,60} (?:part )?of (?:all |the )+(?:oil"
    r"|gas)\b[^.;]{0,20}"
)
_A_MISREAD_INITIAL = re.compile(r"(?:^|and |, )[A-Z][a-z]+ &\.? [A-Z][a-z]+(?! [A-Z])\b")
_ANOTHER_SUBSTANCE = pattern(
    r"^(?!.*\b(?:oil|gas|minerals)\b).*\b(?:coal|timber|gravel|clay|stone|ore)\b"
)
_WARRANTS = pattern(
    r"warrants?,? and (?:forever )?defend|with (?:covenants of )?(?:general|special) warranty"
)
_ONESELF = r"(?:me|us|(?:my|him|her|it)self|(?:our|them)selves)"
_TO_ONESELF_TOO = pattern(
    rf"""\b(?:un)?to {_ONESELF},? and (?!(?:to )?(?:my|our|his|her|its|their) (?:heirs|successors))
    | \band (?:to )?{_ONESELF}\b(?!,? (?:the said )?(?-i:[A-Z]))"""
)
_TOLD_AT_LENGTH = (*SUCCESSIONS, *DECREES, Kind.DEATH_PROOF, Kind.EVIDENCE)


def draft_of(instrument: Instrument, labels: LabelTable) -> tuple[Draft, Spellings]:
    naming = name_instrument(instrument, labels)
    kind = naming.kind
    givers, takers = find_sides(instrument, kind)
    if kind in _TOLD_AT_LENGTH and not instrument.grant:
        takers = []
    named: list[Region] = [piece for side in (*givers, *takers) for piece in side.pieces]
    spellings = Spellings(instrument, [*givers, *takers])
    draft = Draft(
        whole=instrument.cut(instrument.start, instrument.start + 200), implied_label=naming.implied
    )
    fields = {Field.LABEL: naming.words}
    for field, sides in ((Field.GRANTOR, givers), (Field.GRANTEE, takers)):
        fields[field] = (
            joined_pieces([spellings.words_of(side) for side in sides]) if sides else EMPTY
        )
    listed = particulars(instrument, naming.words) if kind in ACTS_ON_ANOTHER else range(0)
    fields |= _dates_and_place(instrument, listed)
    in_the_grant = granted_to(instrument) or next(iter(takers), None)
    taker = (in_the_grant.pieces[0][0], in_the_grant.end) if in_the_grant else None
    interest, where = granted_interest(instrument, taker)
    after = max(instrument.grant.end() if instrument.grant else 0, where[1])
    if taker and after <= taker[0] < after + 260:
        after = taker[1]
    moves_title = labels.class_of(kind) in (InstrumentClass.CONVEYANCE, InstrumentClass.CORRECTION)
    remarks: list[Passage] = []
    if instrument.grant or moves_title:
        fields[Field.LAND] = described_land(instrument, after)
    if moves_title and instrument.grant:
        fields[Field.GRANTEE] = _with_tenancy(instrument, fields[Field.GRANTEE], takers)
        if is_for_each(instrument, where):
            each = interest.after("each as to ")
            fields[Field.GRANTEE] = Passage.join((fields[Field.GRANTEE], each), ", ")
        else:
            fields[Field.INTEREST] = interest
        remarks += telling_clauses(instrument, where, taker)
        draft.doubts += misleading_clauses(
            instrument, after, fields[Field.GRANTOR], fields[Field.GRANTEE]
        )
        remarks += [recitals.others_named(instrument, named)] if kind in FORCED_SALES else []
        remarks += _warranty(instrument) if kind is Kind.DEED else []
    elif kind in (Kind.HEIRSHIP, Kind.DEATH_PROOF):
        remarks += recitals.family_history(instrument)
        dead = recitals.decedent(instrument)
        if not dead and instrument.act:  # or the affiant would be taken for the dead
            draft.doubts.append(("party_unread", "It is not clear who died", draft.whole))
        if dead and dead.text not in fields[Field.GRANTOR].text:
            fields[Field.GRANTOR] = Passage.join(
                (fields[Field.GRANTOR], dead.after("estate of ")), "; "
            )
    elif kind in _TOLD_AT_LENGTH:
        remarks.append(recitals.statement(instrument))
    elif kind is Kind.LEASE:
        fields |= _lease_terms(instrument)
    elif kind in (Kind.LEASE_ASSIGNMENT, Kind.OVERRIDE_ASSIGNMENT):
        fields[Field.INTEREST] = interest
        remarks += telling_clauses(instrument, where, taker)
    if kind not in _TOLD_AT_LENGTH:
        remarks += cited_instruments(instrument, kind, fields[Field.REFERENCE], listed)
        draft.recited = Passage.join(recitals.recitals_of_people(instrument, named), ". ")
    fields[Field.REMARKS] = Passage.join(remarks, ". ")
    if naming.headed_as_a_sale:
        why = "It is headed as a deed, but is taken as a mortgage by these words"
        draft.doubts.append(("ambiguous_label", why, naming.words))
    if moves_title and _ANOTHER_SUBSTANCE.search(interest.text):
        why = "It conveys a substance whose ownership is not computed"
        draft.doubts.append(("clause_unread", why, interest))
    if moves_title:
        draft.doubts += _lost_parties(instrument, [*givers, *takers], fields)
    draft.fields = {field: words for field, words in fields.items() if words}
    return draft, spellings


def _lost_parties(
    instrument: Instrument, sides: list[SideWords], fields: dict[Field, Passage]
) -> Iterator[tuple[str, str, Passage]]:
    """A party left out would make every share wrong, so any sign of one is held."""
    text = instrument.text
    read = [text[slice(*name)].lower() for side in sides for name in side.names]
    for name in (name for side in sides for name in side.passed_over):
        if not any(fuzz.partial_ratio(text[slice(*name)].lower(), other) >= 80 for other in read):
            yield "party_unread", "This name may be another party's", instrument.cut(*name)
    grant = instrument.grant
    if grant and (own := _TO_ONESELF_TOO.search(text, grant.end(), grant.end() + 120)):
        why = "The grantor is among the grantees, but is not named there"
        yield "party_unread", why, instrument.cut(*own.span())
    for words in (fields[Field.GRANTOR], fields[Field.GRANTEE]):
        several = re.search(
            r"(?i)husband and wife|his wife|her husband|joint tenants|in common|entiret", words.text
        )
        side = parse_side(words.text)
        if re.search(r"(?i)\b(?:of|for|under)(?: the)?$", words.text):
            yield "party_unread", "Whom this party acts for could not be read", words
        if (
            instrument.wording.is_ocr
            and _A_MISREAD_INITIAL.search(words.text)
            and not side.parties[0].name.organisation
        ):
            yield "party_unread", 'The "&" may be a misread initial', words
        if instrument.wording.is_ocr and any(map(_lacks_a_word, side.parties)):
            yield "party_unread", "Only part of a name may have been read", words
        if several and len(side.parties) < 2 and not (side.others_unnamed or side.spouse_unnamed):
            yield "party_unread", "It speaks of two parties, but only one name was read", words


def _lacks_a_word(party: Party) -> bool:
    name = party.name
    return not name.organisation and (len(name.words) < 2 or len(name.words[-1]) == 1)


def _dates_and_place(instrument: Instrument, listed: range) -> dict[Field, Passage]:
    signed, acknowledged = dating.signing_date(instrument), dating.acknowledgement_date(instrument)
    when = parse_date(signed.text) or parse_date(acknowledged.text)
    known = when.earliest if when and when.year and when.year > 99 else None
    return {
        Field.EXECUTED: signed,
        Field.ACKNOWLEDGED: acknowledged,
        Field.EFFECTIVE: dating.effective_date(instrument),
        Field.RECORDED: recording_date(instrument, known),
        Field.REFERENCE: own_references(instrument, listed),
    }


def _with_tenancy(instrument: Instrument, grantee: Passage, takers: list[SideWords]) -> Passage:
    """How several grantees hold is often left to the habendum."""
    side, text = parse_side(grantee.text), instrument.text
    if side.tenancy or len(side.parties) < 2:
        return grantee
    for found in _TENANCY.finditer(text, takers[0].names[0][1], instrument.end):
        earlier_deed = re.search(
            r"(?i)being the same|conveyed (?:by|to)|acquired",
            text[max(found.start() - 200, 0) : found.start()].rsplit(". ", 1)[-1],
        )
        stated = DESCRIPTION.match(text, found.start())
        if stated and not earlier_deed:
            return Passage.join((grantee, instrument.cut(*stated.span())), ", ")
    return grantee


def _warranty(instrument: Instrument) -> list[Passage]:
    text, end = instrument.text, instrument.end
    if denied := provisions.NO_WARRANTY.search(text, 0, end):
        return [instrument.cut(denied.start(), text.find(" ", denied.end())).strip(" ,.")]
    given = _WARRANTS.search(text, 0, end)
    return [instrument.cut(*given.span()).after("Warranty: ")] if given else []


def _lease_terms(instrument: Instrument) -> dict[Field, Passage]:
    text, end = instrument.text, instrument.end
    term = _LEASE_TERM.search(text, 0, end)
    royalty = EMPTY
    for clause in _LEASE_ROYALTY.finditer(text, 0, end):
        value, region, _ = provisions.lease_royalty(clause[0])
        if value and region:
            royalty = instrument.cut(clause.start() + region[0], clause.start() + region[1])
            break
    return {
        Field.TERM: instrument.cut(*term.span()) if term else EMPTY,
        Field.ROYALTY: royalty.after("royalty "),
    }
