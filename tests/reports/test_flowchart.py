from fractions import Fraction
from itertools import combinations

import pytest
from msgspec.structs import replace
from reports.samples import long_chain, owner, ranch

from titlechain.record.kinds import Estate
from titlechain.reports import typeface
from titlechain.reports.flowchart.graph import forest
from titlechain.reports.flowchart.layout import lay_out
from titlechain.reports.flowchart.shapes import Line, Rectangle, Shape, Text

Bounds = tuple[float, float, float, float]


def bounds(shape: Shape) -> Bounds:
    if isinstance(shape, Rectangle):
        return shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
    if isinstance(shape, Line):
        return *shape.start, *shape.end
    assert isinstance(shape, Text)
    width = typeface.width(shape.text, shape.size, shape.bold)
    return shape.x, shape.y - 0.8 * shape.size, shape.x + width, shape.y + 0.2 * shape.size


def overlap(a: Bounds, b: Bounds) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def inside(a: Bounds, b: Bounds) -> bool:
    return a[0] >= b[0] and a[1] >= b[1] and a[2] <= b[2] and a[3] <= b[3]


@pytest.mark.parametrize("page", [None, (528.0, 628.0)])
@pytest.mark.parametrize("seed", range(5))
def test_nothing_overlaps_at_sixty_instruments(seed: int, page: tuple[float, float] | None) -> None:
    for sheet in lay_out(long_chain(60, seed), page):
        assert sheet.width <= 710, "wider would print too small to read"
        assert page is None or sheet.height <= page[1] * max(1, sheet.width / page[0])
        shapes = [(s, bounds(s)) for s in sheet.shapes if isinstance(s, Rectangle | Line | Text)]
        assert all(inside(box, (0, 0, sheet.width, sheet.height)) for _, box in shapes)
        for (first, a), (second, b) in combinations(shapes, 2):
            lettering = isinstance(first, Rectangle) and isinstance(second, Text) and inside(b, a)
            assert lettering or not overlap(a, b), (first, second)


def test_every_instrument_labels_an_arrow() -> None:
    (sheet,) = lay_out(long_chain(60))
    words = {shape.text.split()[0] for shape in sheet.shapes if isinstance(shape, Text)}
    assert {f"E{number}" for number in range(1, 61)} <= words


def test_a_stranger_hangs_from_the_last_holder_by_a_gap() -> None:
    (root,), nodes = forest(ranch())
    ben, _, stranger, eve = nodes[1:]
    assert root.notes == ["Assumed root of title: 1/1 fee"]
    assert ben.owner and ben.holdings == ["Owns 2/3 fee", "SUSPENSE: R1"]
    assert stranger in ben.children and stranger.gap
    assert stranger.breaks == ["BREAK 1: Grantor gap"]
    assert eve.claim and not eve.owner and eve.holdings == ["Claims 1/2 fee"]


def test_claims_are_dashed() -> None:
    (sheet,) = lay_out(ranch())
    assert sum(isinstance(shape, Rectangle) and bool(shape.dash) for shape in sheet.shapes) == 2


def test_a_break_that_moved_nothing_is_still_drawn() -> None:
    _, nodes = forest(replace(ranch(), movements=ranch().movements[:-1], claims=[]))
    assert [name for node in nodes for name in node.breaks] == ["BREAK 1: Grantor gap"]
    assert (nodes[-1].party, nodes[-1].shares) == ("Eve Frost", "passes nothing")


def test_an_operator_has_one_line_for_all_its_leases() -> None:
    lease = replace(owner("Gray Oil", Fraction(1, 100), vested_by=("E9",)), estate=Estate.LEASEHOLD)
    _, nodes = forest(replace(ranch(), owners=[lease] * 80))
    assert (nodes[-1].notes, nodes[-1].holdings) == (["Under E9"], ["Owns 4/5 leasehold"])
