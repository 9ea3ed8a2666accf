"""Lay out grades side by side, every figure on its own denominator."""

from collections import Counter
from collections.abc import Iterator

from evals.keys import ENTRY_FIELDS
from evals.scoring.abstract import CAUSES, Grade

MEASURES = {
    "tract": "tract: all correct",
    "verdict": "  verdict",
    "current_holder": "  current holder",
    "chain_links": "  chain, right links",
    "chain_order": "  chain, right order",
    "entry": "entry: all seven fields",
    **{name: f"  {name}" for name in ENTRY_FIELDS},
    "entry_extra": "  extra entries",
    "position": "chain position",
    "break_pair": "break: right pair",
    "break_type": "  right pair and type",
    "break_invented": "  invented",
    "alias": "alias: found",
    "alias_invented": "  invented",
    "root_owner": "root owner",
    "false_clean": "false CLEAN, of keyed BROKEN",
    "false_broken": "false BROKEN, of keyed CLEAN",
    "hold_cleared": "false CLEAN, of keyed HOLD",
    "hold": "answered HOLD",
    "unanswered": "unanswered",
}
# Things made up have nothing in the key to be a share of.
BARE_COUNTS = {"entry_extra", "break_invented", "alias_invented"}


def score_table(arms: dict[str, list[Grade]]) -> Iterator[str]:
    yield _line("", list(arms))
    for measure, label in MEASURES.items():
        yield _line(label, [_figure(grades, measure) for grades in arms.values()])

    groups = sorted({name for grades in arms.values() for name in map(_group, grades) if name})
    if groups:
        yield "all correct, by group"
    for name in groups:
        members = ([each for each in grades if _group(each) == name] for grades in arms.values())
        yield _line(f"  {name}", [_figure(grades, "tract") for grades in members])

    causes = [Counter(grade.cause for grade in grades) for grades in arms.values()]
    yield "misses, by cause"
    for cause in CAUSES:
        if any(counted[cause] for counted in causes):
            yield _line(f"  {cause}", [str(counted[cause]) for counted in causes])


def miss_list(grades: list[Grade]) -> Iterator[str]:
    for grade in grades:
        if grade.differences:
            yield f"{grade.key['file']}: {grade.cause or 'tract correct, but'}"
            yield from (f"    {difference}" for difference in grade.differences)


def _group(grade: Grade) -> str:
    return str(grade.key.get("group") or "")


def _figure(grades: list[Grade], measure: str) -> str:
    hits = sum(grade.hits[measure] for grade in grades)
    total = sum(grade.totals[measure] for grade in grades)
    if measure in BARE_COUNTS:
        return str(hits)
    return f"{hits}/{total} {hits / total:6.1%}" if total else "-"


def _line(label: str, cells: list[str]) -> str:
    return f"{label:<30}" + "".join(f"{cell:>19}" for cell in cells)
