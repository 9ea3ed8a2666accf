"""What a whole list shows about itself: its numbering, name order and date order."""

from itertools import pairwise

from titlechain.evidence.notices import Finding, Hold
from titlechain.reading.drafts import DATES, Outline
from titlechain.values.dates import date_order
from titlechain.values.names import is_given_name, is_organisation, looks_indexed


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


def puts_day_first(outline: Outline, holds: list[Hold]) -> bool:
    order = date_order(draft.get(field).text for draft in outline.drafts for field in DATES)
    if order.day_first and order.month_first:
        why = (
            f"Some dates put the day first ({order.day_first}) and some the month "
            f"({order.month_first})."
        )
        holds.append(
            Hold("date_order", None, why, "Write the dates one way, or spell out the months.")
        )
    return not order.month_first and bool(order.day_first or order.dotted)
