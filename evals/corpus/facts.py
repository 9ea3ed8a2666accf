"""What is true of one invented tract, before it is printed or keyed."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from fractions import Fraction

DAYS_PER_BOOK = 90
FIRST_BOOK_OPENED = date(1935, 1, 1)


@dataclass(eq=False)
class Instrument:
    label: str
    instrument_class: str
    grantor: str
    grantee: str
    executed: date
    recorded: date
    # As printed: a correction repeats the share of its deed and conveys none of it.
    share: Fraction | None = None
    cites: "Instrument | None" = None
    # Sentences in which `{ref}` stands for the cited reference, unknown until dates are final.
    remarks: list[str] = field(default_factory=list)
    date_in_remarks: bool = False

    @property
    def reference(self) -> str:
        """Book and page follow the recording date, so they rise together as in a real index."""
        book, day = divmod((self.recorded - FIRST_BOOK_OPENED).days, DAYS_PER_BOOK)
        return f"Book {book + 1}, Page {day * 7 + book % 7 + 1}"


@dataclass
class Break:
    break_type: str
    before: Instrument
    at: Instrument


@dataclass
class Tract:
    case: str
    root_owner: str
    links: list[Instrument]  # in the order title passed
    others: list[Instrument] = field(default_factory=list)
    withheld: list[Instrument] = field(default_factory=list)  # of record, left off the abstract
    aliases: list[tuple[str, str]] = field(default_factory=list)
    breaks: list[Break] = field(default_factory=list)

    @property
    def entries(self) -> list[Instrument]:
        return sorted(self.links + self.others, key=lambda each: each.recorded)

    def free_recording_day(self, earliest: date) -> date:
        """One instrument a day keeps references unique and the order free of ties."""
        taken = {each.recorded for each in self.links + self.others + self.withheld}
        while earliest in taken:
            earliest += timedelta(days=1)
        return earliest
