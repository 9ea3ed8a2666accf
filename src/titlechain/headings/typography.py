"""The type in which a document's ordinary text is set."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from titlechain.evidence.document import Document, PageLine
from titlechain.headings.wording import is_prose

_USUAL_SIZE = 11.0
_ENOUGH_PROSE = 200  # characters


def lines_by_page(document: Document) -> defaultdict[int, list[PageLine]]:
    """Without blank lines."""
    pages: defaultdict[int, list[PageLine]] = defaultdict(list)
    for line in document.lines:
        if line.text.strip():
            pages[line.page].append(line)
    return pages


def body_size(lines: Sequence[PageLine]) -> float:
    """That of the prose, not its footnotes. On a cover, the commonest may be the title's."""
    sized = [line for line in lines if line.size and not line.sideways]
    prose = [line for line in sized if is_prose(line.text)]
    enough = sum(len(line.text) for line in prose) >= _ENOUGH_PROSE
    weights: Counter[float] = Counter()
    for line in prose if enough else sized:
        weights[line.size or 0.0] += len(line.text)
    passed = 0
    for size in sorted(weights):
        passed += weights[size]
        if passed >= 0.6 * weights.total():
            return size if enough or len(sized) > 25 else min(size, _USUAL_SIZE + 1)
    return _USUAL_SIZE
