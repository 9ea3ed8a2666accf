"""A table's rows with their headings, and each figure in it with its unit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from msgspec.structs import replace

from titlechain.audit.amounts import COUNT, DATE, SCALES, SHARE, Amount, amounts_in, rates_at
from titlechain.audit.claims import Quantity
from titlechain.audit.events import Event, event_of
from titlechain.audit.outline import Outline, Statement
from titlechain.audit.phrasing import PERIOD_WORDS
from titlechain.audit.purposes import BREAK_EVEN, says_it_pays
from titlechain.audit.scopes import WHEN, Names
from titlechain.audit.terms import Terms, content, stems, terms_of, tokens
from titlechain.audit.wording import quantities_of

TOTAL = re.compile(
    r"(?i)^(?:grand |sub-?)?totals?\b|\b(?:sub-?)?total:?$|^(?:sum|all|combined|overall)\b"
)
_BLANK_HEADING = re.compile(
    r"(?i)(?:values?|amounts?|figures?|metrics?|items?|parameters?|assumptions?|estimates?|results?"
    r"|details?|settings?|specifications?|specs?|terms?|inputs?|current|default|total|proposed)?"
)
_NUMBERING = re.compile(r"(?i)#|no\.?|id|ref\.?|item|rank|version|rev\.?|page|book|section|entry")
_THOUSANDS = re.compile(r"(?i)'?000'?s?\b|\bthousands?\b|(?<=[$€£ (])k\b")
_MILLIONS = re.compile(
    r"(?i)\b(million|billion)s?\b|(?:(?<=[$€£])|(?<=USD )|(?<=EUR )|(?<=[$€£] ))(mm|mn|m|bn|b)\b"
)


@dataclass(eq=False)
class Table:
    headings: list[str]
    rows: list[Statement]
    lead: Statement | None  # its caption, or the sentence before it

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    @property
    def caption(self) -> str:
        lead = self.lead
        if not lead or lead.section is not self.rows[0].section or lead.is_a_row:
            return ""
        points = re.search(r"(?i):$|\b(?:table|below|follow\w+|exhibit|schedule)\b", lead.words)
        return lead.words if points or not lead.words.endswith(".") else ""

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    @cached_property
    def label_column(self) -> int:
        numbered = self.width > 2 and _NUMBERING.fullmatch(self.heading(0))
        return int(bool(numbered) and all(len(row.cells[0]) < 7 for row in self.rows))

    @cached_property
    def topic(self) -> Terms:
        """What its caption, its corner and its last line say that all of it is about."""
        totals = [self.label(row) for row in self.rows[-1:] if TOTAL.search(self.label(row))]
        caption = self.caption if len(self.caption) < 120 else ""
        return terms_of(" ".join((caption, self.heading(0), *totals)))

    def label(self, row: Statement) -> str:
        return next(filter(None, row.cells[self.label_column : 2]), row.cells[0])

    @cached_property
    def figures(self) -> dict[Statement, dict[int, Amount]]:
        """By row and column, for the cells that hold one figure and little else."""
        return {row: dict(self._figures(row)) for row in self.rows}

    def _figures(self, row: Statement) -> Iterator[tuple[int, Amount]]:
        for column, cell in enumerate(row.cells):
            if column <= self.label_column or _NUMBERING.fullmatch(self.heading(column)):
                continue
            negative = re.fullmatch(r"\(([$€£]?[\d.,]+\w{0,2})\)", cell)
            bare_year = re.fullmatch(r"(?:18|19|20)\d\d", cell) and not re.search(
                r"(?i)year|date|when|start|end|launch|found", self.heading(column) + self.label(row)
            )
            text = f"{cell[0]},{cell[1:]}" if bare_year else f"-{negative[1]}" if negative else cell
            found = amounts_in(text)
            if found and len(terms_of(cell)) < 5 and (len(found) == 1 or "(" in cell):
                yield column, self._with_its_unit(found[0], row, column)

    def _with_its_unit(self, amount: Amount, row: Statement, column: int) -> Amount:
        own = [
            cell for n, cell in enumerate(row.cells) if self.heading(n).lower() in ("unit", "units")
        ]
        hints = [*(f"({cell})" for cell in own), self.heading(column), self.label(row)]
        per = {p for hint in hints for p in _rates_in(hint)}
        if amount.unit == COUNT:
            stated = re.search(r"\(.*\)|\bin (?:[$€£]|USD|EUR|thousands|millions).*", self.caption)
            wider = [self.heading(0), stated[0] if stated else ""]
            unit = next(filter(None, map(_unit_in, (*hints, *wider))), None)
            if unit:
                per |= unit.per
                amount = replace(amount.times(unit.low), unit=unit.unit)
            elif 0 < amount.low <= 1 and re.search(
                r"(?i)interest|decimal|share|nri|\bwi\b", hints[-2]
            ):
                amount = replace(amount, unit=SHARE)
        return replace(amount, per=amount.per | per)


def _rates_in(hint: str) -> set[str]:
    per = {PERIOD_WORDS[word] for word in re.findall(r"\w+", hint.lower()) if word in PERIOD_WORDS}
    found = re.search(r" per ", hint)
    return per | (rates_at(hint, found.start())[0] if found else set())


def _unit_in(hint: str) -> Amount | None:
    """One of the unit that a heading such as "Cost ($000)" or "Net acres" names."""
    if "%" in hint or re.search(r"(?i)\bpercent", hint):
        return amounts_in("1%")[0]
    if currency := re.search(r"[$€£]|\b(?:USD|EUR|GBP|CHF)\b", hint):
        large = _MILLIONS.search(hint)
        scale = SCALES[(large[1] or large[2]).lower()] if large else 1
        per = rates_at(hint, currency.end())[0]
        one = replace(amounts_in(f"{currency[0]} 1")[0], per=frozenset(per))
        return one.times(Fraction(1000 if _THOUSANDS.search(hint) else scale))
    bracketed = re.search(r"(?:\(|, )(?:in )?([^()]+)\)?$", hint)
    named = (
        bracketed[1]
        if bracketed
        else hint
        if re.search(r"(?i)acres|days|hours|months", hint)
        else ""
    )
    found = amounts_in(f"1 {named}") if named else ()
    return found[0] if found and found[0].unit not in (COUNT, DATE) else None


def tables_in(document: Outline) -> Iterator[Table]:
    for number, group in groupby(document.statements, key=lambda one: one.block.table):
        rows = list(group)
        if not number:
            continue
        figures = (a for cell in rows[0].cells[1:] for a in amounts_in(cell) if a.unit != DATE)
        headed = len(rows) > 1 and not any(len(a.text) >= len(rows[0].cells[-1]) for a in figures)
        headings = rows[0].cells if headed else []
        body = [row for row in rows[headed:] if row.cells != headings]
        if body:
            yield Table(headings, body, rows[0].neighbour(-1))


def quantities_in_table(table: Table, names: Names) -> Iterator[Quantity]:
    for row in table.rows:
        setting = names.setting(row) | names.scope(table.caption)
        label = table.label(row)
        if table.label_column or re.fullmatch(r"\d{1,3}|[A-Z]", label):
            label_scope = names.scope(f"{table.heading(0)} {row.cells[0]}. {label}")
        else:
            label_scope = names.scope(label)
        for column, cell in enumerate(row.cells):
            if amount := table.figures[row].get(column):
                found = [_of_a_cell(table, row, column, amount, names)]
            else:
                found = [
                    q
                    for q in quantities_of(row, cell, names)
                    if column or not _numbers_the_row(q.amount, cell)
                ]
                for one in found:
                    one.owner = one.owner or terms_of(label) - one.label
                    if column and not one.label:
                        one.label, one.owner, one.subject = terms_of(label), frozenset(), label
            for one in found:
                one.scope, one.setting = (label_scope if column else {}) | one.scope, setting
                if one.amount.unit == DATE:
                    one.scope.pop(WHEN, None)
                    one.event = one.event or _event_in_a_row(
                        label, table.heading(column), one.amount
                    )
                yield one


def _numbers_the_row(amount: Amount, label: str) -> bool:
    """The 2 of "Duty pump 2"."""
    return amount.unit == COUNT and amount.end == len(label)


def _event_in_a_row(label: str, heading: str, amount: Amount) -> Event | None:
    texts = (f"{named} on {amount.text}" for named in (label, f"{label} {heading}"))
    return next(
        filter(None, (event_of(one, amounts_in(one)[-1]) for one in texts if amounts_in(one))), None
    )


def _of_a_cell(table: Table, row: Statement, column: int, amount: Amount, names: Names) -> Quantity:
    def plain(text: str) -> str:
        return re.sub(r"\s*\(.*?\)|\bper \w+|\b(?:FY|Q|H|Y)\d+\w*|\b[Yy]ear \d", "", text).strip()

    heading, label, cell = table.heading(column), table.label(row), row.cells[column]
    scope = names.scope(heading)
    across = plain(heading)
    across = "" if _BLANK_HEADING.fullmatch(across) or "scenario" in scope else across
    down = plain(label)
    if not terms_of(down) and TOTAL.search(label):
        down = re.sub(r"^Table \S+", "", table.caption) if len(table.caption) < 80 else ""
    measures = terms_of(across) & (stems("attributes") | stems("vague"))
    named, whose = (across, down) if measures and terms_of(down) else (f"{down} {across}", "")
    if (
        amount.unit == "area"
        and "#tract" in names.scope(f"{table.heading(0)} {label}")
        and not whose
    ):
        named = "acreage"
    counted = tokens(cell[amount.end :].split("(")[0]) if amount.unit == COUNT else []
    words = [t for t in tokens(named) if content([t]) and t.text not in PERIOD_WORDS]
    return Quantity(
        row,
        amount,
        " ".join(filter(None, (down, across))) or label,
        content([*words, *counted]),
        terms_of(whose) - content(words),
        terms_of(f"{label} {heading} {cell}") | table.topic,
        head=words[-1].term if words else "",
        noun=next((t.term for t in reversed(counted) if content([t])), ""),
        scope=scope | ({} if amount.unit == DATE else names.scope(cell)),
        is_whole=True,
        purpose=frozenset({BREAK_EVEN} if says_it_pays(f"{label} {heading}") else ()),
        is_former=bool(re.match(r"(?i)(?:old|previous|prior|was|from|before|original)\b", heading)),
    )
