"""The rules' reading, the model's raw answer and the rechecked one, value by value."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from titlechain.llm.settings import Settings
from titlechain.reading.proposals.notes import Doubt, Outcome
from titlechain.reading.proposals.proposal import FIELDS, text_of
from titlechain.reading.proposals.rechecking import Checked
from titlechain.reading.proposals.subjects import Subject
from titlechain.record.examination import EntryResult, Examination
from titlechain.record.instruments import Entry
from titlechain.record.model_reading import Compared, ModelReading, Usage
from titlechain.values.shares import fraction_text
from titlechain.workbench.models.asking import Reply

_LONGEST_REPLY_KEPT = 200_000
_DERIVED = ("verdict", "current_holder", "chain", "breaks")


class Claim(NamedTuple):
    """A proposed alias or root owner."""

    field: str
    value: str
    outcome: Outcome
    doubt: Doubt | None


def side_by_side(
    settings: Settings,
    usage: Usage,
    replies: Sequence[Reply],
    subject: Subject,
    by_rules: Sequence[Examination],
    checked: Sequence[tuple[Checked, Entry | None]],
    claims: Sequence[Claim],
    result: Examination,
) -> ModelReading:
    rules = next((one for one in by_rules if one.tract == result.tract), next(iter(by_rules), None))
    rows = [
        Compared(
            None,
            field,
            _derived(rules, field),
            _said(replies, field),
            _derived(result, field),
            "not used",
        )
        for field in _DERIVED
    ]
    for claim in claims:
        if claim.field == "root_owner":
            before, after = rules.root_owner if rules else None, result.root_owner
        else:
            before = claim.value if claim.outcome == "agrees" else None
            after = None if claim.doubt else claim.value
        rows.append(Compared(None, claim.field, before, claim.value, after, claim.outcome))
    earlier = {entry.entry: entry for entry in (rules.entries if rules else ())}
    later = {entry.entry: entry for entry in result.entries}
    for one, entry in checked:
        was = None if one.position is None else earlier.get(subject.entries[one.position].id)
        rows += _entry_rows(one, was, later.get(entry.id) if entry else None)
    texts = [reply.answer.said.text[:_LONGEST_REPLY_KEPT] for reply in replies]
    faults = list(dict.fromkeys(reply.fault for reply in replies if reply.fault))
    return ModelReading(settings.model, settings.provider, usage, rows, texts, faults)


def _entry_rows(
    one: Checked, was: EntryResult | None, now: EntryResult | None
) -> Iterator[Compared]:
    name = now.entry if now else f"({one.proposed.entry})" if one.proposed else None
    for field in FIELDS if name else ():
        said = one.proposed.values.get(field) if one.proposed else None
        before, after = _value(was, field), _value(now, field)
        if said or before or after:
            outcome = one.outcomes.get(field, "differs") if said else "left out"
            unused = outcome == "accepted" and now is None
            yield Compared(name, field, before, said, after, "not used" if unused else outcome)


def _value(entry: EntryResult | None, field: str) -> str | None:
    value = getattr(entry, field) if entry else None
    return fraction_text(value) if isinstance(value, Fraction) else value and str(value)


def _derived(result: Examination | None, field: str) -> str | None:
    if result is None:
        return "not read" if field == "verdict" else None
    if field == "breaks":
        return ", ".join(f"{b.break_type} at {b.to_instrument}" for b in result.breaks) or None
    return ", ".join(result.chain) if field == "chain" else getattr(result, field)


def _said(replies: Sequence[Reply], field: str) -> str | None:
    """For a record sent in portions, the model's view of each."""
    values = []
    for reply in replies:
        value = (reply.answer.said.content or {}).get(field)
        items = value if isinstance(value, list) else [value]
        texts = (
            f"{item.get('break_type')} at {item.get('to_instrument')}"
            if isinstance(item, dict)
            else item
            for item in items[:200]
        )
        values.append(", ".join(filter(None, map(text_of, texts))))
    return " / ".join(filter(None, values))[:2000] or None
