"""An entry's dates of execution and recording, from its fields and its remarks."""

import re
from datetime import date

from titlechain.evidence.passage import Passage
from titlechain.grammar.dating import Role, execution_date, find_dated
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.notes import EntryNotes
from titlechain.record.instruments import Entry
from titlechain.values.dates import When, find_dates, parse_date
from titlechain.values.patterns import pattern
from titlechain.values.references import find_references

_ELSEWHERE = pattern(r"\b(?:see|per|in|refer to|below|remarks?|notes?|comments?)\b|^\*+$|^†$")
_NONE = pattern(
    r"[\W_]*|n/?a|n\.? ?d\.?|none|no date|undated|not (?:dated|stated|shown|given|recorded|filed"
    r"|of record)|unknown|unrecorded|blank|left blank|null"
)
GIVE_A_DATE = "Write the date in full, such as June 2, 1998."


def read_dates(draft: Draft, entry: Entry, notes: EntryNotes, day_first: bool, today: date) -> None:
    recorded, executed, remarks = (
        draft.get(f) for f in (Field.RECORDED, Field.EXECUTED, Field.REMARKS)
    )
    if not find_dates(recorded.text) and find_dates(draft.get(Field.REFERENCE).text):
        recorded = draft.get(Field.REFERENCE)
    both = find_dated(executed.text, day_first, []) if len(find_dates(executed.text)) > 1 else []
    if not recorded and (late := next((item for item in both if item.role is Role.RECORDED), None)):
        recorded = executed.cut(late.start, late.end)
    elif (
        not recorded and len(both) == 2 and both[1].role is Role.BARE
    ):  # "Signed / Filed" in one cell
        recorded, executed = executed.cut(both[1].start), executed.cut(0, both[0].end)
    when = _field_date(recorded, "recording", notes, day_first)
    entry.recorded = when.not_after(today) if when else None
    if entry.recorded:
        entry.evidence["recorded_on"] = recorded.spans
    limit = entry.recorded_on or today

    when, words = _execution(draft, executed, remarks, notes, day_first)
    entry.executed = when.not_after(limit) if when else None
    if entry.executed:
        entry.evidence["executed_on"] = words.spans
    if (
        (not when or not when.day)
        and _ELSEWHERE.search(executed.text)
        and not find_dates(executed.text)
    ):
        why = (
            f"The date of execution is said to be elsewhere ({executed.quoted()}), but no full "
            "date was found there"
        )
        notes.hold("date_unresolved", why, GIVE_A_DATE, remarks or executed)
    entry.executed_text = _as_text(entry.executed, executed)
    entry.recorded_text = _as_text(entry.recorded, draft.get(Field.RECORDED))
    if entry.executed_on and entry.recorded_on and entry.recorded_on < entry.executed_on:
        notes.find(
            "recorded_before_executed",
            f"It is recorded on {entry.recorded_on}, before its date of {entry.executed_on}.",
        )


def _execution(
    draft: Draft, executed: Passage, remarks: Passage, notes: EntryNotes, day_first: bool
) -> tuple[When | None, Passage]:
    stated = None
    if len(find_dates(executed.text)) > 1 or re.match(r"(?i)\W*eff", executed.text):
        if found := execution_date(find_dated(f"dated {executed.text}", day_first, [])):
            stated = found[0]
    else:
        stated = _field_date(executed, "execution", notes, day_first)
    dated = find_dated(remarks.text, day_first)
    if stated and stated.day:
        for item in dated:
            if (
                item.role in (Role.SIGNED, Role.DATED)
                and item.when.exact not in (None, stated.exact)
                and stated.exact
            ):
                notes.find(
                    "date_conflict",
                    f"It is listed under {stated.exact}, but its remarks date it "
                    f"{item.when.exact}. The first is used.",
                )
        others = {item.role for item in dated if item.when.exact not in (None, stated.exact)}
        if (
            Role.RECORDED in others
            and others & {Role.SIGNED, Role.DATED}
            and find_references(remarks.text)
        ):
            why = f"The entry runs on into what looks like another instrument: {remarks.quoted()}"
            notes.hold("entry_unread", why, "Give each instrument an entry of its own.", remarks)
        return stated, executed
    if not _ELSEWHERE.search(executed.text):
        dated = [item for item in dated if item.role is not Role.BARE]
    if stated and not any(item.when.year for item in dated):
        dated = find_dated(f"{remarks.text} ; effective {executed.text}", day_first)
    found = execution_date(dated)
    if found and found[0].impossible:
        notes.hold(
            "date_unreadable",
            "The date of execution in the remarks is not a real date",
            GIVE_A_DATE,
            remarks,
        )
    elif found and (found[0].day or not stated):
        return found[0], Passage.join(remarks.cut(item.start, item.end) for item in found[1])
    acknowledged = draft.get(Field.ACKNOWLEDGED)
    if when := _field_date(acknowledged, "acknowledgement", notes, day_first):
        return when, acknowledged
    effective = draft.get(Field.EFFECTIVE)
    if (
        not stated
        and Field.EXECUTED not in draft.fields
        and (when := _field_date(effective, "effective", notes, day_first))
    ):
        notes.find(
            "effective_date_used", "It prints only an effective date, which is taken as its date."
        )
        return when, effective
    return stated, executed


def _field_date(field: Passage, which: str, notes: EntryNotes, day_first: bool) -> When | None:
    text = field.text.strip(" ()[]")
    if _NONE.fullmatch(text):
        return None
    when = parse_date(text, day_first)
    if when and not when.impossible:
        return when
    if when or not (
        _ELSEWHERE.search(text)
        or find_references(text)
        or (
            _NONE.match(text)
            and not re.search(r"\d|illeg", text)
            and _NONE.fullmatch(re.split(r"[;,(]", text)[0].strip())
        )
    ):
        notes.hold(
            "date_unreadable",
            f"The {which} date {field.quoted()} could not be read",
            GIVE_A_DATE,
            field,
        )
    return None


def _as_text(when: When | None, field: Passage) -> str:
    return when.exact.isoformat() if when and when.exact else field.printed
