"""A label to know a unit by when it has no accepted title."""

from collections.abc import Mapping
from textwrap import shorten

from titlechain.evidence.document import PageLine
from titlechain.headings.markup import unmarked
from titlechain.headings.model import Role, Unit
from titlechain.headings.wording import word_count

_WIDTH = 50


def derived_label(unit: Unit, lines: Mapping[int, PageLine], roles: Mapping[int, Role]) -> str:
    """Says in its own words that it is derived, so that it stays marked wherever it is copied."""
    body = [unmarked(lines[number]) for number in unit.lines if roles[number] is Role.BODY]
    first = next((text for text in body if word_count(text) >= 4), body[0] if body else "")
    start = shorten(first[: 4 * _WIDTH], _WIDTH, placeholder="…").strip("…") or first[:_WIDTH]
    if start:
        return f"[derived] {start}…"
    return f"[derived] Page {unit.pages[0]}" if unit.pages else "[derived] Empty unit"
