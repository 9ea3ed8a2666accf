"""What a list has probably lost: rows, or a field of one deed that all the others give."""

from collections.abc import Iterator

from titlechain.evidence.notices import Hold
from titlechain.grammar.sentences import DATE, without_values
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.entry_dates import GIVE_A_DATE
from titlechain.record.instruments import Entry
from titlechain.record.kinds import InstrumentClass, Kind
from titlechain.record.parties import Side
from titlechain.values.patterns import pattern

_FEWEST_WITH_A_STYLE = 4
_TRACE_OF_A_DATE = pattern(
    rf"""(?<![\w/])\d\d?(?:st|nd|rd|th)?\b[^\d;{DATE}]{{1,24}}\b(?:1[6-9]|20)\d\d\b
    | (?<!not )\b(?:executed|dated|signed|acknowledged)(?: (?:the|on|before|this)\b| \d|\W*$)
    | (?:^|[.;] )[^\s;]+ (?:the|on) {DATE}+\W*$"""
)
_CELLS_RUN_TOGETHER = pattern(r"[a-z.][,;](?=[a-z])[^,;\n]{3,80}(?:[,;](?! )[^,;\n]{0,80}){3}")
_SAID_TO_BE_UNDATED = pattern(r"\b(?:undated|no date|not dated|n\.d\.)")


def loss_holds(drafts: list[Draft], entries: list[Entry]) -> list[Hold]:
    deeds = [entry for entry in entries if entry.instrument_class is InstrumentClass.CONVEYANCE]
    holds = list(_lost_rows(drafts, entries))
    if len(deeds) >= _FEWEST_WITH_A_STYLE:
        holds += (*_lost_share(deeds), *_lost_date(deeds, drafts))
    return holds


def _lost_rows(drafts: list[Draft], entries: list[Entry]) -> Iterator[Hold]:
    """A quotation mark that is never closed takes the rows below into its cell."""
    for draft, entry in zip(drafts, entries, strict=True):
        remarks = draft.get(Field.REMARKS)
        if _CELLS_RUN_TOGETHER.search(remarks.text) and any(
            span.cell and _CELLS_RUN_TOGETHER.search(span.quote.partition("\n")[2])
            for span in remarks.spans
        ):
            why = f"A cell runs on into what looks like other rows ({remarks.place})."
            next_step = "Close the quotation marks round the cell."
            yield Hold("row_misaligned", entry.id, why, next_step, remarks.spans)


def _lost_share(deeds: list[Entry]) -> Iterator[Hold]:
    silent = [deed for deed in deeds if not deed.interest_text and not deed.terms.grants]
    # Some kinds never state a share.
    if len(silent) != 1 or silent[0].terms.reservations or silent[0].kind is Kind.PATENT:
        return
    [deed] = silent
    others = [other for other in deeds if other is not deed]
    place = deed.evidence.get("grantor", ())
    also_lost = sum(
        not getattr(deed, field) and all(getattr(other, field) for other in others)
        for field in ("executed", "recorded", "references")
    )
    if any(span.cell for span in place):
        # A blank cell is a share left unstated, unless the row breaks off before it.
        lost = also_lost > 1
    else:
        in_a_field = all(other.interest_text for other in others)
        lost = in_a_field or also_lost > 0 or _among_fractions(deed, others)
    if lost:
        why = "Every other conveyance gives its interest, and this one does not."
        yield Hold("share_missing", deed.id, why, "Add the interest conveyed.", place)


def _among_fractions(deed: Entry, others: list[Entry]) -> bool:
    """Whether a party to the deed conveys a part, so that the sums turn on its share."""
    parties = _keys(deed.grantor, deed.grantee)
    return any(
        any(portion.share and portion.share.value < 1 for portion in other.terms.grants)
        and not parties.isdisjoint(_keys(other.grantor, other.grantee))
        for other in others
    )


def _lost_date(deeds: list[Entry], drafts: list[Draft]) -> Iterator[Hold]:
    """A date that the record lacks is only a finding. One that it half shows was not read."""
    undated = [deed for deed in deeds if not deed.executed]
    if len(undated) != 1 or (draft := drafts[undated[0].position]).get(Field.EXECUTED):
        return
    [deed], remarks = undated, draft.get(Field.REMARKS)
    place = deed.evidence.get("grantor", ())
    if _TRACE_OF_A_DATE.search(without_values(remarks.text)):
        why = (
            "Every other conveyance is dated, and this one's date could not be read from "
            f"{remarks.quoted()} ({remarks.place})."
        )
        yield Hold("date_unreadable", deed.id, why, GIVE_A_DATE, remarks.spans)
    elif any(span.cell for span in place) or _SAID_TO_BE_UNDATED.search(draft.whole.text):
        return
    elif other := next((other for other in deeds if _may_be_out_of_order(deed, other)), None):
        why = (
            "Every other conveyance is dated. This one is not, and its recording date suggests "
            f"that it and {other.id} were signed out of order."
        )
        yield Hold("date_unresolved", deed.id, why, f'{GIVE_A_DATE} Or write "undated".', place)


def _may_be_out_of_order(undated: Entry, other: Entry) -> bool:
    if not (undated.recorded_on and other.executed_on):
        return False
    first, second = (
        (undated, other) if undated.recorded_on < other.executed_on else (other, undated)
    )
    return _claims_under(first, second) and not _claims_under(second, first)


def _claims_under(deed: Entry, source: Entry) -> bool:
    return not _keys(deed.grantor).isdisjoint(_keys(source.grantee))


def _keys(*sides: Side) -> set[str]:
    return {party.principal.key for side in sides for party in side.parties}
