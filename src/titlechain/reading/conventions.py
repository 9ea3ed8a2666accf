"""What a whole list shows about itself: its numbering, name order and date order."""

from datetime import date
from itertools import pairwise

from titlechain.evidence.notices import Finding, Hold
from titlechain.reading.drafts import DATES, Draft, Field, Outline
from titlechain.record.instruments import Entry
from titlechain.values.dates import date_order, parse_date
from titlechain.values.names import is_given_name, is_organisation, looks_indexed
from titlechain.values.patterns import pattern

_OF_PEOPLE = pattern(
    r"\b(?:heirs?|devis\w+|died|will|same|[fna]/k/a|formerly|known as|named|misspel\w+)\b"
)


def prints_surnames_first(cells: list[str]) -> bool:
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


def entry_ids(outline: Outline, holds: list[Hold], findings: list[Finding]) -> list[str]:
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
        why = (
            f"The entry numbers skip from {skips[0][0]} to {skips[0][1]}, so an entry may be "
            "missing."
        )
        holds.append(Hold("entries_missing", None, why, "Restore the entry, or renumber the list."))
    ids: list[str] = []
    for number in numbers:
        ids.append(f"E{number}" if number else f"{ids[-1] if ids else 'E0'}+")
    return ids


def puts_day_first(outline: Outline, holds: list[Hold], findings: list[Finding]) -> bool:
    order = date_order(draft.get(field).text for draft in outline.drafts for field in DATES)
    if order.day_first and order.month_first:
        why = (
            f"Some dates put the day first ({order.day_first}) and some the month "
            f"({order.month_first})."
        )
        holds.append(
            Hold("date_order", None, why, "Write the dates one way, or spell out the months.")
        )
    day_first = not order.month_first and bool(order.day_first or order.dotted)
    if not (order.day_first or order.month_first):
        _say_the_order_is_assumed(outline, day_first, holds, findings)
    _say_the_century_is_assumed(outline, day_first, findings)
    return day_first


def _say_the_order_is_assumed(
    outline: Outline, day_first: bool, holds: list[Hold], findings: list[Finding]
) -> None:
    texts = (draft.get(field).text for draft in outline.drafts for field in DATES)
    either = (text for text in texts if parse_date(text, True) != parse_date(text, False))
    if not (example := next(either, None)):
        return
    first = "day" if day_first else "month"
    why = f"No date shows which comes first, so {example} is read with the {first} first."
    if _filed_too_early(outline, day_first) > _filed_too_early(outline, not day_first):
        why += " That puts a recording before its signing, and the other order does not."
        holds.append(Hold("date_order", None, why, "Spell out the months, or write 1998-06-02."))
    else:
        findings.append(Finding("date_order", (), why))


def _filed_too_early(outline: Outline, day_first: bool) -> int:
    whens = ([parse_date(d.get(field).text, day_first) for field in DATES] for d in outline.drafts)
    days = ([when.exact for when in pair if when and when.exact] for pair in whens)
    return sum(len(pair) == 2 and pair[1] < pair[0] for pair in days)


def _say_the_century_is_assumed(outline: Outline, day_first: bool, findings: list[Finding]) -> None:
    for text in (draft.get(field).text for draft in outline.drafts for field in DATES):
        when = parse_date(text, day_first) if text else None
        if when and when.year is not None and when.year <= date.today().year % 100:
            why = f"The year of {text} has two digits, and is read in the latest century that fits."
            findings.append(Finding("date_order", (), why))
            return


def lower_case_holds(draft: Draft, entry: Entry) -> list[Hold]:
    """Names in remarks are found by their capitals."""
    remarks = draft.get(Field.REMARKS)
    uncased = draft.get(Field.GRANTOR).text.islower() and remarks.text.islower()
    if not (uncased and _OF_PEOPLE.search(remarks.text)):
        return []
    why = f"The entry is in lower case, so the names in {remarks.quoted()} could not be picked out."
    return [Hold("clause_unread", entry.id, why, "Give the names their capitals.", remarks.spans)]
