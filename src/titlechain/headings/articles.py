"""The articles of a newspaper page, and its nameplate."""

from statistics import median

from titlechain.evidence.rows import box_of
from titlechain.headings.blocks import Block, beneath
from titlechain.headings.bylines import credits_someone, is_surely_byline
from titlechain.headings.layout import PageLayout
from titlechain.headings.prominence import may_be_heading
from titlechain.headings.sections import names_section, section_depth
from titlechain.headings.starts import Start
from titlechain.headings.wording import has_word, is_date, word_count

_HEADLINE = 1.25  # times the body's size
_COLUMN_LINES = 5


def article_starts(page: PageLayout) -> tuple[list[Start], list[Block]]:
    """The articles and the nameplate. Both are empty unless the page is set as a newspaper."""
    columns = _columns(page)
    if columns < 2:
        return [], []
    nameplate = _nameplate(page.blocks)
    blocks = [block for block in page.blocks if block not in nameplate]
    headlines = _headlines(blocks, small_too=columns >= 4 or bool(nameplate))
    signed = sum(any(credits_someone(b.text) for b in beneath(h, blocks)[:2]) for h in headlines)
    # A report in three columns has one title over headings that are all alike.
    varied = len({round(headline.scale, 1) for headline in headlines}) > 2
    if len(headlines) < 2 or not (
        nameplate or signed > 1 or columns >= 4 or (columns > 2 and varied)
    ):
        return [], []
    return _gathered(blocks, headlines), nameplate


def _columns(page: PageLayout) -> int:
    width = page.page.width or 0.0
    boxes = [
        line.box
        for block in page.blocks
        for line in block.lines
        if line.box and len(block.lines) > 2 and word_count(line.text) > 3
    ]
    if not boxes or (measure := median(box.width for box in boxes)) > 0.48 * width:
        return 0
    lefts = sorted(box.left for box in boxes if box.width > 0.8 * measure)
    count, edge = 0, -width
    for left, later in zip(lefts, lefts[_COLUMN_LINES - 1 :], strict=False):
        if later - left < 0.1 * measure and left - edge > 0.9 * measure:
            count, edge = count + 1, left
    return count


def _nameplate(blocks: list[Block]) -> list[Block]:
    """The paper's name, with everything about it down to the date."""
    top = [block for block in blocks if block.depth < 0.2]
    name = max(top, key=lambda block: block.scale, default=None)
    if name is None or name.scale < 2 or name.words > 8:
        return []
    under = [b for b in top if 0 <= b.box.middle - name.box.bottom < 2 * name.size and b.words < 16]
    dates = [b for b in under if is_date(b.text) or (has_word(b.text, "months") and b.scale < 2)]
    if not dates and not has_word(name.text, "newspapers"):
        return []
    bottom = max(block.box.bottom for block in (name, *dates[:1]))
    return [block for block in top if block.box.middle < bottom and not block.is_paragraph]


def _headlines(blocks: list[Block], small_too: bool) -> list[Block]:
    found: list[Block] = []
    for block in sorted(filter(may_be_heading, blocks), key=lambda block: block.box.top):
        if is_surely_byline(block) or names_section(block.text) or block.text[0] in '“"„':
            continue
        under = beneath(block, blocks)[:4]
        text = next((other for other in under if other.is_paragraph), None)
        if text is None or section_depth(block.text) > 1 or _is_deck(block, found):
            continue
        if block.scale >= _HEADLINE or (small_too and _centred_over(block, text)):
            found.append(block)
    return found


def _is_deck(block: Block, headlines: list[Block]) -> bool:
    spaces = (other.space_to(block) for other in headlines if other.scale > 1.1 * block.scale)
    return any(space is not None and space < 1 for space in spaces)


def _centred_over(block: Block, text: Block) -> bool:
    """Old papers head an item in the body's own size."""
    box, column = box_of(block.lines[-1]), text.box
    left, right = box.left - column.left, column.right - box.right
    near = (block.space_to(text) or 0.0) < 2
    return near and min(left, right) > 0.08 * column.width > abs(left - right)


def _gathered(blocks: list[Block], headlines: list[Block]) -> list[Start]:
    """Text belongs to the nearest headline over it, or else runs on from the column before."""
    articles = {headline: Start(headline.numbers[0], [headline]) for headline in headlines}
    carried_over = current = Start(blocks[0].numbers[0])
    for block in blocks:
        over = [h for h in headlines if h is block or h.space_to(block) is not None]
        if over:
            current = articles[max(over, key=lambda headline: headline.box.top)]
        current.blocks.append(block)
    if not any(block.is_paragraph for block in carried_over.blocks):
        articles[headlines[0]].blocks += carried_over.blocks
        return list(articles.values())
    return [*articles.values(), carried_over]
