"""A table's totals and derived columns, each worked out again."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from titlechain.audit.amounts import DATE, SHARE, Amount
from titlechain.audit.outline import Statement
from titlechain.audit.tables import TOTAL, Table
from titlechain.audit.workings import Working, rounds_to, summed

_NOT_ADDED = re.compile(
    r"(?i)\b(?:rate|price|per|each|unit cost|average|avg|mean|median|margin|growth|change|ratio"
    r"|yield|cumulative|irr|payback|year|date|peak|max\w*|min\w*|score|utili[sz]ation|royalty"
    r"|churn)\b|/"
)
_SUMS_UP = re.compile(
    r"(?i)\b(?:total\w*|whole|entire|overall|all|altogether|together|combined|full|aggregate|sum"
    r"|roughly|approx\w*|about|around|[a-z]+-?wide)\b"
)
_PART_OF_A_ROW = re.compile(r"(?i)\W*(?:of which|incl\w*|memo)\b")
_SHARES_OUT = re.compile(
    r"(?i)share|interest|fraction|decimal|ownership|stake|allocation|weight|mix|of total|split"
    r"|holding"
)
_OWNERS = re.compile(r"(?i)owner|holder|party|name|heir|investor|partner")
_RELATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "×": lambda a, b: a * b,
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
}
_WIDEST = 9

Column = list[tuple[Statement, Amount]]


def workings_in_table(table: Table) -> Iterator[Working]:
    columns = {
        n: [(row, own[n]) for row, own in table.figures.items() if n in own and own[n].unit != DATE]
        for n in range(table.width)
    }
    columns = {n: column for n, column in columns.items() if len(column) > 1}
    for n, column in columns.items():
        yield from _down(table, n, column)
    yield from _across(table)
    yield from _derived_columns(table, list(columns)[:_WIDEST])


def _is_a_total(table: Table, row: Statement) -> bool:
    label = table.label(row)
    closes = row is table.rows[-1] and _SUMS_UP.search(label)
    return bool(TOTAL.search(label) or TOTAL.search(row.cells[0]) or closes)


def _down(table: Table, n: int, column: Column) -> Iterator[Working]:
    parts: Column = []
    subtotals: Column = []
    every: Column = []
    for row, amount in column:
        if not _is_a_total(table, row):
            added = [] if _PART_OF_A_ROW.match(table.label(row)) else [(row, amount)]
            parts, every = parts + added, every + added
            continue
        readings = [
            some
            for some in (parts, subtotals + parts, subtotals[-1:] + parts, every)
            if len(some) > 1
        ]
        workings = [_summed(row, amount, some) for some in readings if _are_alike(amount, some)]
        if workings:
            best = min(workings, key=lambda one: (not one.holds, abs(one.computed - amount.low)))
            if best.holds or _is_a_sum(table, n, row, best):
                yield best
        subtotals, parts = [*subtotals, (row, amount)], []
    if not subtotals and len(parts) > 1:
        yield from _without_a_total_row(table, n, parts)


def _summed(statement: Statement, total: Amount, parts: Column) -> Working:
    return summed(statement, total, [one for _, one in parts], [row for row, _ in parts])


def _are_alike(total: Amount, parts: Column) -> bool:
    return all(one.unit == total.unit for _, one in parts)


def _is_a_sum(table: Table, n: int, row: Statement, working: Working) -> bool:
    """Not a rate, an average or one of a list of unrelated measures."""
    values = [table.figures[part][n].low for part in working.inputs]
    total = working.stated.low
    if total <= max(values) or not total or not 0.5 < working.computed / total < 2:
        return False
    labels = [table.label(one) for one in (row, *working.inputs)]
    deducts = any(re.match(r"(?i)\W*(?:less|minus|net)\b", label) for label in labels)
    rates = any(re.search(r"(?i)\b(?:price|per|average|rate)\b", label) for label in labels[1:])
    return not deducts and not (rates and not re.fullmatch(r"(?i)\W*total\W*", labels[0]))


def _without_a_total_row(table: Table, n: int, parts: Column) -> Iterator[Working]:
    """The total may be in the sentence before, or be the whole that shares must make."""
    unit, heading = parts[0][1].unit, table.heading(n)
    if not _are_alike(parts[0][1], parts) or len(parts) < len(table.rows):
        return
    if unit == SHARE:
        owned = _OWNERS.search(table.heading(0)) and not re.search(
            r"(?i)royalty|nri|revenue", heading
        )
        partial = re.search(
            r"(?i)\b(?:top|largest|major|principal|selected|leas\w+|royalt\w+)\b", table.caption
        )
        if (
            (_SHARES_OUT.search(heading) or owned)
            and not partial
            and not _NOT_ADDED.search(heading)
        ):
            like = parts[0][1].text
            whole = Amount(Fraction(1), Fraction(1), SHARE, 0, 0, "100%" if "%" in like else "1/1")
            working = _summed(parts[-1][0], whole, parts)
            if (0.6 if owned else 0.89) < working.computed < 1.4:
                yield working
        return
    lead = table.lead
    if (
        lead
        and not lead.amounts
        and (earlier := lead.neighbour(-1))
        and earlier.section is lead.section
    ):
        lead = earlier
    stated = [one for one in lead.amounts if one.unit == unit] if lead and lead.is_prose else []
    alone = sum(one.unit == unit for one in table.figures[parts[0][0]].values()) == 1
    if lead and len(stated) == 1 and alone and not _NOT_ADDED.search(heading):
        working, total = _summed(lead, stated[0], parts), stated[0].low
        if total > max(one.low for _, one in parts) and 0.7 < working.computed / total < 1.4:
            yield working


def _across(table: Table) -> Iterator[Working]:
    last = next(
        (
            n
            for n in range(2, table.width)
            if re.fullmatch(r"(?i)(?:\S+ )?total(?: \(.*\))?", table.heading(n))
        ),
        0,
    )
    workings = []
    for row, figures in table.figures.items():
        total = figures.get(last)
        parts = [one for n, one in figures.items() if n < last and total and one.unit == total.unit]
        if total and len(parts) > 1:
            workings.append(summed(row, total, parts, []))
    if sum(one.holds for one in workings) * 2 >= len(workings):
        yield from (one for one in workings if one.holds or one.stated.unit != SHARE)


def _derived_columns(table: Table, columns: Sequence[int]) -> Iterator[Working]:
    """A column that follows from others in most rows should do so in all."""
    rows = [(row, own) for row, own in table.figures.items() if not _is_a_total(table, row)]
    seen: set[Statement] = set()
    for workings in _relations(rows, columns):
        wrong = [one for one in workings if not one.holds]
        distinct = {one.computed for one in workings if one.holds}
        if len(distinct) > 1 and len(wrong) * 3 <= len(workings):
            yield from (one for one in wrong if one.statement not in seen)
            seen.update(one.statement for one in wrong)


def _relations(
    rows: list[tuple[Statement, dict[int, Amount]]], columns: Sequence[int]
) -> Iterator[list[Working]]:
    def worked(
        row: Statement, stated: Amount, value: Fraction, how: str, *inputs: Amount
    ) -> Working:
        return Working(
            row,
            stated,
            value,
            how,
            [],
            rounds_to(value, stated, inputs) or abs(value - stated.low) <= abs(value) / 500,
        )

    for a, c in permutations(columns, 2):
        both = [(row, own[a], own[c]) for row, own in rows if a in own and c in own]
        if a > c or len(both) < 3 or not any(x.unit == SHARE for x in both[0][1:]):
            continue
        ratios = [z.low / x.low for _, x, z in both if x.low]
        if both[0][2].unit == SHARE and both[0][1].unit != SHARE:
            whole = sum((x.low for _, x, _ in both), Fraction(0))
            ratios = [1 / whole] if whole else []
        if ratios:
            ratio = max(ratios[:30], key=ratios.count)
            yield [
                worked(row, z, x.low * ratio, f"Beside the other rows, {x.text}", x)
                for row, x, z in both
            ]
    for a, b, c in permutations(columns, 3):
        full = [(row, own[a], own[b], own[c]) for row, own in rows if {a, b, c} <= own.keys()]
        for sign, apply in _RELATIONS.items() if a < b < c and len(full) > 2 else ():
            yield [
                worked(
                    row,
                    z,
                    apply(
                        x.low / (x.size if sign == "×" and x.unit != z.unit else 1),
                        y.low / (y.size if sign == "×" and y.unit not in (z.unit, SHARE) else 1),
                    ),
                    f"{x.text} {sign} {y.text}",
                    x,
                    y,
                )
                for row, x, y, z in full
            ]
