"""Line roles against two public sets that give boxes and text, but no type.

A line's size is taken from its box, and nothing is bold. Neither set is told its regions' roles or
which lines share a region.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from evals.scoring.heading_titles import read_rows
from titlechain.evidence.document import Box, Document, Origin, Page, PageLine
from titlechain.headings.finding import find_headings
from titlechain.headings.model import Role

# Both sets call a title and a section's heading by one name, so a subtitle counts as a heading too.
_FOUND = {Role.PRIMARY_TITLE: "heading", Role.SUBTITLE: "heading", Role.BYLINE: "body"}
_NEWSPAPER = {"heading": "heading", "header": "furniture", "footer": "furniture"}
_BLOCKS = {
    "Heading1": "heading",
    "Header": "furniture",
    "Footer": "furniture",
    "Caption": "caption",
}
_PICTURES = ("Figure", "Chart", "Table", "Equation")  # their text is not set as lines
_WIDTH, _HEIGHT = 612, 792
_PIXELS_PER_POINT = 6


def newspaper_report(path: Path) -> Iterator[str]:
    pairs = []
    for page in read_rows(path):
        boxes = [Box(*(edge / _PIXELS_PER_POINT for edge in row["bbox"])) for row in page["lines"]]
        placed = [(row["text"], box) for row, box in zip(page["lines"], boxes, strict=True)]
        found = _roles(placed, *(page[side] / _PIXELS_PER_POINT for side in ("width", "height")))
        wanted = (_NEWSPAPER.get(row["role"], "body") for row in page["lines"])
        pairs += zip(wanted, found, strict=True)
    return _report(pairs)


def block_report(path: Path) -> Iterator[str]:
    """A block is cut into lines of equal height, and takes the role of most of them."""
    pairs = []
    for page in read_rows(path):
        blocks = [b for b in page["blocks"] if b["role"] not in _PICTURES and b["text"].strip()]
        lines = [list(_lines_of(block)) for block in blocks]
        found = iter(_roles([line for own in lines for line in own], _WIDTH, _HEIGHT))
        for block, own in zip(blocks, lines, strict=True):
            [(role, _)] = Counter(next(found) for _ in own).most_common(1)
            pairs.append((_BLOCKS.get(block["role"], "body"), role))
    return _report(pairs)


def _lines_of(block: dict) -> Iterator[tuple[str, Box]]:
    texts = [text for text in block["text"].splitlines() if text.strip()]
    left, top, right, bottom = (
        edge * side for edge, side in zip(block["bbox"], (_WIDTH, _HEIGHT) * 2, strict=True)
    )
    # Lines are a fifth of their size apart, and the box has no such space after the last.
    size = (bottom - top) / (1.2 * len(texts) - 0.2)
    for index, text in enumerate(texts):
        width = (right - left) * len(text) / max(map(len, texts))
        yield (
            text,
            Box(left, top + 1.2 * size * index, left + width, top + size * (1.2 * index + 1)),
        )


def _roles(placed: list[tuple[str, Box]], width: float, height: float) -> list[str]:
    lines = tuple(
        PageLine(number=number, text=text, box=box, size=box.height)
        for number, (text, box) in enumerate(placed, 1)
    )
    page = Page(number=1, origin=Origin.OCR, width=width, height=height)
    roles = find_headings(Document(pages=(page,), lines=lines)).roles
    found = (roles.get(line.number, Role.BODY) for line in lines)
    return [_FOUND.get(role, role.lower()) for role in found]


def _report(pairs: list[tuple[str, str]]) -> Iterator[str]:
    wanted, found = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    right = Counter(role for role, answer in pairs if role == answer)
    for name, count in (
        ("right", right.total()),
        ("held", found["hold"]),
        ("commonest role alone", max(wanted.values(), default=0)),
    ):
        yield f"{name:<22}{count:>5}/{len(pairs)}  {count / max(len(pairs), 1):.1%}"
    for role, count in wanted.most_common():
        others = found[role] - right[role]
        yield f"{role:<12}found {right[role]} of {count}; given to {others} others"
