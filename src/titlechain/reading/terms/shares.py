"""What a link grants and reserves, from its interest column and its remarks together."""

import re
from fractions import Fraction

from msgspec.structs import replace

from titlechain.evidence.passage import Passage
from titlechain.grammar.estates import estates_named
from titlechain.grammar.grants import read_granting
from titlechain.grammar.sentences import Region, without_values
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.notes import EntryNotes
from titlechain.record.instruments import Entry, Portion
from titlechain.record.kinds import Estate, InstrumentClass, Kind
from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis, Share, find_shares, fraction_text, parse_share

_NOTHING = pattern(
    r"[\W_]*|n/?a|none|nil|not (?:stated|shown|given|specified)|unstated|unspecified"
)
_TO_SOMEONE = pattern(r"\b(?:to|for) ")
_ELSEWHERE = pattern(r"\b(?:see|per|in)\b.{0,200}\b(?:remarks?|notes?|comments?|below)")
_SHARE_COLUMNS = (Field.INTEREST, Field.MINERAL_INTEREST, Field.NET_ACRES)
_MAY_STATE_A_SHARE = (*_SHARE_COLUMNS, Field.RESERVATION, Field.REMARKS, Field.LAND)
STATE_THE_SHARE = "Check the instrument and write the share plainly, such as 1/2 of the minerals."


def read_shares(draft: Draft, entry: Entry, notes: EntryNotes, severs: bool) -> list[Region]:
    """Returns the stretches of the remarks that were understood.

    `severs` is false under a standard with one estate, where an interest column says it all.
    """
    remarks, terms = draft.get(Field.REMARKS), entry.terms
    if draft.fields.keys().isdisjoint(_MAY_STATE_A_SHARE) and not any(
        party.share for party in entry.grantee.parties
    ):
        return []
    takers = max(1, len(entry.grantee.parties))
    correcting = entry.instrument_class is InstrumentClass.CORRECTION
    in_column, reserved, words = _columns(draft, entry, notes, takers)
    spoken = Passage.join(
        (
            draft.get(Field.LAND)
            if read_granting(draft.get(Field.LAND).text).grants
            else remarks.cut(0, 0),
            remarks,
        ),
        "; ",
    )
    grantors = tuple(party.principal for party in entry.grantor.parties)
    granting = read_granting(spoken.text, takers, correcting, grantors)
    if severs or not in_column:
        for why, region in granting.unread:
            if severs or find_shares(spoken.text[slice(*region)]):
                notes.hold(
                    "share_unread",
                    f"{spoken.cut(*region).quoted()} was not understood: {why}",
                    STATE_THE_SHARE,
                    spoken.cut(*region),
                )
    in_words = _without_repeats(granting.grants, takers)
    if words.is_decided and len(in_column) == len(in_words) == 1 and in_column[0].share:
        # The examiner's share stands, of whichever estate the remarks name.
        [column], [(portion, _)] = in_column, in_words
        grants = [column if column.estate else replace(portion, share=column.share)]
    else:
        grants = _reconciled(in_column, in_words, spoken, notes, severs)
    if not in_column and granting.grants:
        words = Passage.join(spoken.cut(*region) for _, region in granting.grants)
    grants = _with_party_shares(grants, entry, draft, notes)
    if (
        not grants
        and _ELSEWHERE.search(draft.get(Field.INTEREST).text)
        and not granting.reservations
    ):
        notes.hold(
            "share_unread",
            "The share is said to be in the remarks, but none was found there",
            STATE_THE_SHARE,
            draft.get(Field.INTEREST),
        )
    restates = (
        correcting
        and severs
        and any(
            found.share.basis is not Basis.ALL
            for found in find_shares(without_values(remarks.text))
        )
    )
    if restates and not (grants or granting.reservations or granting.unread):
        notes.hold(
            "share_unread",
            f"It is not clear what share the correction gives: {remarks.quoted()}",
            STATE_THE_SHARE,
            remarks,
        )
    estates = [portion.estate for portion in grants]
    bare_royalty = (
        not in_column
        and estates == [Estate.ROYALTY]
        and not re.search(r"(?i)convey|grant|sell|npri|non-?part", remarks.text)
    )
    if (
        severs
        and bare_royalty
        and entry.kind is Kind.WARRANTY_DEED
        and not re.search(r"(?i)roy|min", entry.label)
    ):
        notes.hold(
            "share_unread",
            "A deed of the land mentions a royalty without granting or reserving it: "
            f"{remarks.quoted()}",
            STATE_THE_SHARE,
            remarks,
        )
    if len(set(estates)) < len(estates) or (len(grants) > 1 and None in estates):
        notes.hold(
            "share_unread",
            f"It states more than one share: {words.quoted()}",
            STATE_THE_SHARE,
            words,
        )
        grants = grants[:1]
    terms.grants = tuple(grants)
    in_remarks = [] if draft.get(Field.RESERVATION).is_decided else granting.reservations
    terms.reservations = (*reserved, *(portion for portion, _ in in_remarks))
    terms.mentions_outstanding |= granting.mentions_outstanding
    terms.outstanding_minerals = granting.outstanding_minerals
    terms.recites_owning = granting.recites_owning or next(
        (p.share.value for p in grants if p.share and p.share.own), None
    )
    if words:
        entry.evidence["interest"] = words.spans
    if granting.reservations:
        entry.evidence["reservations"] = Passage.join(
            spoken.cut(*region) for _, region in granting.reservations
        ).spans
    for portion in grants:
        if (
            portion.share
            and portion.share.value.denominator >= 10_000
            and 10**12 % portion.share.value.denominator == 0
            and re.search(r"(\d)\1\1", f"{float(portion.share.value):.12f}".rstrip("0")[3:])
        ):
            notes.find(
                "rounded_share",
                "The share looks rounded. It is used as printed, "
                f"{fraction_text(portion.share.value)}.",
            )
    offset = len(spoken.text) - len(remarks.text)
    understood = [
        *granting.passed_over,
        *(region for _, region in (*granting.grants, *granting.reservations, *granting.unread)),
    ]
    return [(start - offset, end - offset) for start, end in understood]


def _columns(
    draft: Draft, entry: Entry, notes: EntryNotes, takers: int
) -> tuple[list[Portion], list[Portion], Passage]:
    grants: list[Portion] = []
    reserved: list[Portion] = []
    filled = (f for f in _SHARE_COLUMNS if not _NOTHING.fullmatch(draft.get(f).text))
    field = next(filled, Field.INTEREST)
    words = draft.get(field)
    text = words.text
    if (
        draft.percent_column
        and re.fullmatch(r"[\d.]+", text)
        and Fraction(re.sub(r"\.(?=.*\.)|^\.$", "0", text)) > 1
    ) or (draft.percent_column and re.fullmatch(r"[1-9]\d?[ -]\d/\d", text)):
        text += "%"
    text = {
        Field.NET_ACRES: f"{text} net acres" if text[-1:].isdigit() else text,
        Field.MINERAL_INTEREST: f"{text} MI",
    }.get(field, text)
    entry.interest_text = words.printed if text == words.text else text
    if not _NOTHING.fullmatch(words.text) and not _ELSEWHERE.search(text):
        granting = read_granting(
            re.sub(r"(?i) of the \w+ (?:abstracted|examined)", "", text), takers
        )
        alone = parse_share(text if field is not Field.MINERAL_INTEREST else words.text)
        grants, reserved = [p for p, _ in granting.grants], [p for p, _ in granting.reservations]
        entry.terms.mentions_outstanding = granting.mentions_outstanding
        if alone and not any(p.share for p in grants) and not (reserved and alone.start):
            named: list[Estate | None] = [
                e for e in estates_named(text) if not any(e is p.estate for p in reserved)
            ]
            grants = [
                Portion(alone.share, estate, floating=True, quote=text)
                for estate in named or [None]
            ]
        problem = (alone.problem if alone else None) or next(
            (why for why, _ in granting.unread), None
        )
        if problem or not (grants or reserved or re.search(r"(?i)life|remainder|l/e", text)):
            why = f"The share {words.quoted()} was not understood" + (
                f": {problem}" if problem else ""
            )
            notes.hold("share_unread", why, STATE_THE_SHARE, words)
            grants = []
    kept = draft.get(Field.RESERVATION)
    if not _NOTHING.fullmatch(kept.text):
        granting = read_granting(
            kept.text
            if re.match(r"(?i)\W*(?:reserv|subj|exce|retain|grantor|no\b)", kept.text)
            else f"reserves {kept.text}"
        )
        reserved += [portion for portion, _ in granting.reservations]
        entry.terms.mentions_outstanding |= granting.mentions_outstanding
        entry.evidence["reservations"] = kept.spans
        if granting.unread:
            notes.hold(
                "share_unread",
                f"The reservation {kept.quoted()} was not understood",
                STATE_THE_SHARE,
                kept,
            )
    return grants, reserved, words if grants else words.cut(0, 0)


def _reconciled(
    in_column: list[Portion],
    in_words: list[tuple[Portion, Region]],
    spoken: Passage,
    notes: EntryNotes,
    severs: bool,
) -> list[Portion]:
    if not in_column:
        return [portion for portion, _ in in_words]
    if not severs or not in_words:
        return in_column
    column = in_column[0]
    if (len(in_column) == 1 and column.share is None) or (
        column.share and column.share.value == 1 and len(in_words) > 1
    ):
        return [replace(portion, estate=portion.estate or column.estate) for portion, _ in in_words]
    for portion, region in in_words:
        comparable = portion.share and column.share and portion.share.basis is column.share.basis
        differs = (
            comparable
            and portion.share
            and column.share
            and portion.share.value != column.share.value
        )
        all_against_part = (
            column.share
            and column.share.basis is Basis.ALL
            and portion.share
            and portion.share.basis is not Basis.ALL
            and not portion.share.own
            and portion.share.value < 1
        )
        if (differs or all_against_part) and len(in_column) == 1:
            why = f"The interest column and the remarks differ: {spoken.cut(*region).quoted()}"
            notes.hold("share_conflict", why, STATE_THE_SHARE, spoken.cut(*region))
        elif (
            portion.share
            and column.share
            and portion.share.basis is Basis.HOLDING
            and portion.share.value == column.share.value
        ):
            return [replace(portion, estate=portion.estate or column.estate), *in_column[1:]]
        elif column.estate is None and portion.estate:
            same = portion.share if comparable else column.share
            return [replace(portion, share=same), *in_column[1:]]
    return in_column


def _without_repeats(
    grants: list[tuple[Portion, Region]], takers: int
) -> list[tuple[Portion, Region]]:
    """A remark such as "all her interest, an undivided 1/4" says one thing twice."""
    kept: list[tuple[Portion, Region]] = []
    for portion, region in grants:
        earlier = kept[-1][0] if kept else None
        if earlier is None or (
            earlier.estate and portion.estate and earlier.estate is not portion.estate
        ):
            kept.append((portion, region))
            continue
        shares = [
            share
            for share in (earlier.share, portion.share)
            if share and share.basis is not Basis.ALL
        ]
        between = len(shares) == 2 and shares[0].basis is shares[1].basis
        if between and (shares[0].value != shares[1].value or takers > 1):
            kept.append((portion, region))
        else:
            share = (
                min(shares, key=lambda s: s.basis is not Basis.WHOLE)
                if shares
                else earlier.share or portion.share
            )
            kept[-1] = (replace(earlier if earlier.estate else portion, share=share), kept[-1][1])
    return kept


def _with_party_shares(
    grants: list[Portion], entry: Entry, draft: Draft, notes: EntryNotes
) -> list[Portion]:
    """Shares beside the grantees' names divide the grant, or are the grant when none is stated."""
    parties = entry.grantee.parties
    if (
        len(grants) == len(parties) > 1
        and len({p.estate for p in grants}) == 1
        and not any(p.share for p in parties)
    ):
        grants = _shares_by_name(
            grants,
            entry,
            Passage.join((draft.get(Field.INTEREST), draft.get(Field.REMARKS)), "; ").text,
        )
        parties = entry.grantee.parties
    shares = [party.share for party in parties if party.share]
    if not shares:
        remarks = draft.get(Field.REMARKS)
        if not _TO_SOMEONE.search(remarks.text) or not any(
            p.share and p.share.value < 1 for p in grants
        ):
            return grants
        singled_out = [
            p
            for p in parties
            if re.search(
                rf"(?i)\b(?:to|for) {re.escape(p.name.printed.split()[0])}\b", remarks.text
            )
        ]
        apart = (
            len(singled_out) < len(parties)
            and not all(p.name.words[0] in remarks.text.lower() for p in parties if p.name.words)
        ) or len(singled_out) > 1
        if singled_out and apart:
            why = (
                "The remarks give the grantees different shares that could not all be read: "
                f"{remarks.quoted()}"
            )
            notes.hold("share_unread", why, "Put each share beside its grantee's name.", remarks)
        return grants
    total = sum((share.value for share in shares), Fraction(0))
    stated = next((p.share for p in grants if p.share), None)
    agrees = (
        total == 1 or stated is None or stated.basis is not Basis.WHOLE or stated.value == total
    )
    if len(shares) < len(parties) or (total > 1 and shares[0].basis is Basis.WHOLE) or not agrees:
        why = (
            "The shares beside the grantees' names do not fit the grant: "
            f"{draft.get(Field.GRANTEE).quoted()}"
        )
        notes.hold(
            "share_conflict",
            why,
            "Give every grantee a share, adding up to what is conveyed.",
            draft.get(Field.GRANTEE),
        )
    elif total != 1 and (stated is None or stated.basis is Basis.ALL):
        entry.evidence["interest"] = draft.get(Field.GRANTEE).spans
        named = (
            estates_named(entry.grantee.printed)
            if re.search(r"\bMI\b", entry.grantee.printed)
            else ()
        )
        return [
            replace(
                grants[0] if grants else Portion(None, Estate.MINERALS if named else None),
                share=Share(total, shares[0].basis),
            )
        ]
    return grants


def _shares_by_name(grants: list[Portion], entry: Entry, text: str) -> list[Portion]:
    """ "3/4 to Ann and 1/4 to Ben": each grantee is named once, in the order of the shares."""
    parties = entry.grantee.parties
    places = [text.lower().find(p.name.printed.lower()) for p in parties]
    for position in (0, -1):
        if min(places) < 0 or len(set(places)) < len(places):
            places = [
                m.start()
                if (m := re.search(rf"(?i)\b{re.escape(p.name.words[position])}\b", text))
                else -1
                for p in parties
            ]
    if (
        min(places) < 0
        or len(set(places)) < len(places)
        or not all(
            p.share and p.share.basis is grants[0].share.basis for p in grants if grants[0].share
        )
    ):
        return grants
    shares = dict(zip(sorted(places), (portion.share for portion in grants), strict=True))
    entry.grantee = replace(
        entry.grantee,
        parties=tuple(replace(p, share=shares[at]) for p, at in zip(parties, places, strict=True)),
    )
    whole = sum((s.value for s in shares.values() if s), Fraction(0)) == 1
    return [replace(grants[0], share=Share(Fraction(1)) if whole else None)]
