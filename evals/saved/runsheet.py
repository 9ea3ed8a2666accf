"""A clean runsheet, and changes to its cells that keep its meaning."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime
from fractions import Fraction
from typing import Any

Rows = list[list[Any]]


@dataclass(frozen=True)
class Runsheet:
    above: Rows
    headings: list[str]
    body: Rows

    @classmethod
    def of(cls, rows: Rows) -> "Runsheet":
        top = next(n for n, row in enumerate(rows) if "Grantor" in row)
        return cls(rows[:top], rows[top], rows[top + 1 :])

    @property
    def rows(self) -> Rows:
        return [*self.above, self.headings, *self.body]

    def each(self, change: Callable[[Any], Any]) -> "Runsheet":
        return Runsheet(
            [list(map(change, row)) for row in self.above],
            list(map(change, self.headings)),
            [list(map(change, row)) for row in self.body],
        )

    def dates(self, spell: Callable[[date], object]) -> "Runsheet":
        def change(cell: Any) -> object:
            if isinstance(cell, str) and re.fullmatch(r"\d\d?/\d\d?/\d{4}", cell):
                return spell(datetime.strptime(cell, "%m/%d/%Y").date())
            return cell

        return self.each(change)

    def shares(self, spell: Callable[[Fraction], object]) -> "Runsheet":
        """Those that a short decimal can hold, where a cell holds nothing else."""

        def change(cell: Any) -> object:
            if isinstance(cell, str) and re.fullmatch(r"\d\d?/(?:1|2|4|8|16|32)", cell):
                return spell(Fraction(cell))
            return cell

        return self.each(change)

    def whole_numbers(self, spell: Callable[[int], object]) -> "Runsheet":
        return self.each(lambda c: spell(int(c)) if isinstance(c, str) and c.isdigit() else c)

    def with_body(self, body: Rows) -> "Runsheet":
        return replace(self, body=body)

    def with_titles(self, *titles: list[str]) -> "Runsheet":
        return replace(self, above=[*titles, *self.above])


def serial(day: date) -> int:
    return (day - date(1899, 12, 30)).days


def as_excel_reads(share: Fraction) -> date | str:
    """Typed into a cell, 1/2 becomes the second of January."""
    try:
        return date(2024, share.numerator, share.denominator)
    except ValueError:
        return str(share)
