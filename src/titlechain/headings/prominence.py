"""How much a block looks like the title of what follows it, in points for and against."""

import math
import re

from titlechain.headings.blocks import Block, beneath
from titlechain.headings.bylines import is_surely_byline, may_be_names
from titlechain.headings.instruments import is_stamp, is_venue, names_instrument
from titlechain.headings.layout import PageLayout
from titlechain.headings.markup import LITERAL, SUBTITLE
from titlechain.headings.sections import division_label, names_section, section_depth
from titlechain.headings.wording import (
    has_phrase,
    has_word,
    in_title_case,
    is_date,
    is_phrase,
    listed,
    plain_words,
    runs_on,
)

# Bold and first on the page is not enough; bold, first and centred is.
ENOUGH = 2.4

_NOT_A_TITLE = re.compile(r"https?:|www\.|@\w|\.{4}|_{4}|\ufffd{2}|^[•▪■●◦*+–>-] |^\[?!\[|^<")
_FIELD = re.compile(r"(?i)(?:to|from|date|cc|subject|re|tel|phone|fax|name|address|contact) ?:")
_ADDRESS = re.compile(
    r"(?i)\b\d+ .{2,30}\b(?:street|st|avenue|ave|road|rd|drive|blvd|lane)\b(?:\W|$)|p\.? ?o\.? box"
    r"|(?-i:\b[A-Z]{2} \d{5}\b)"
)
_UNSURE = 0.6  # the mean confidence under which a block is more likely a seal or a signature


def may_be_heading(block: Block) -> bool:
    text = block.text
    if block.is_paragraph or block.level in (LITERAL, SUBTITLE) or _NOT_A_TITLE.search(text):
        return False
    letters = sum(map(str.isalpha, text))
    confidences = [word.confidence for line in block.lines for word in line.words] or [1.0]
    legible = sum(confidences) / len(confidences) >= _UNSURE
    enough = letters >= 3 and (letters >= 0.4 * len(text) or bool(division_label(text)))
    return (enough or block.level is not None) and legible and not is_date(text)


def prominence(block: Block, page: PageLayout) -> float:
    under = beneath(block, page.blocks)
    authors = -3.0 if _is_masthead(block, page) else _for_authors(block, under)
    points = _for_type(block)
    if authors <= 0 and _is_letterhead(block):
        points = 0.4 * points - 1.5  # however large it is printed
    if authors <= 0 and (page.printed_number or 0) > 1 and not division_label(block.text):
        points -= 0.8
    if authors <= 0 and _has_peer(block, page) and not _has_date_beside(block, page):
        points -= 1.2
    return points + authors + _for_words(block) + _for_place(block, under, page)


def _for_type(block: Block) -> float:
    doublings = math.log2(block.scale)
    # Past twice the body's size, larger still is as often a logo as a title.
    points = 4 * min(doublings, 1) + 2 * max(doublings - 1, 0)
    return points + 1.0 * block.bold + 0.7 * block.capitals + 0.8 * block.centred


def _for_words(block: Block) -> float:
    text = block.text
    if block.level == 0:
        return 2.0
    genre = has_word(text, "genres") or names_instrument(text)
    divides = bool(division_label(text))
    large = block.scale >= 1.5
    signs = (
        (genre or divides, 0.8),
        (block.words >= 4 and block.scale > 1.15, 0.4),
        (block.words == 1 and not genre and not divides and block.level is None, -0.8),
        (names_section(text), -3.0),
        (section_depth(text) == 1, -1.2 if large else -2.2),
        (section_depth(text) > 1, -4.0),
        (is_phrase(text, "rubrics"), -4.0),
        (has_phrase(text, "periodicals"), -2.5),
        (is_surely_byline(block), -1.0 if large else -2.5),
        (not genre and (is_stamp(text) or is_venue(text)), -3.0),
        (bool(_FIELD.match(text) or _ADDRESS.search(text)), -2.0),
        (text[0].islower() and text.split()[0].islower() and block.level is None, -2.0),
        (text.endswith((":", ",", ";")), -1.0),
        (text.endswith(".") and not in_title_case(text), -1.0),
        (bool(re.search(r"(?i)\(cont(?:inued|'d|\.)?\)|[,–—-] ?continued$", text)), -4.0),
    )
    return sum(points for shown, points in signs if shown)


def _is_letterhead(block: Block) -> bool:
    """True of "Marl County Water District", and not of "Drainage in the Marl District"."""
    text, words = block.text, plain_words(block.text)
    a_kind = has_word(text, "genres") and words[-1] not in listed("bodies")
    if block.level is not None or a_kind or names_instrument(text):
        return False
    if len(words) > 6 * len(block.lines) + 2 or not in_title_case(text):
        return False
    named = [index for index, word in enumerate(words) if word in listed("bodies")]
    if not named or {"in", "on", "at", "to", "with", "a"} & set(words[: named[0]]):
        return False
    return any(words[index + 1 : index + 2] in ((), ("of",), ("for",), ("de",)) for index in named)


def _for_authors(block: Block, under: list[Block]) -> float:
    """A title stands over its authors or its abstract."""
    if _before_authors(under) is None:
        return 0.0
    return 0.3 if may_be_names(block.text) else 1.4


def _is_masthead(block: Block, page: PageLayout) -> bool:
    """A journal's name has the article's title between itself and the authors."""
    if not block.placed or block.words > 6 or block.depth > 0.2:
        return False
    lower = [other for other in page.blocks if other.box.top > block.box.bottom]
    return any(
        other.scale > 1.2
        and other.words >= block.words
        and other.box.top - block.box.bottom > 1.5 * block.size
        and not may_be_names(other.lines[0].text)
        and not has_word(other.text, "bodies")
        for other in _before_authors(sorted(lower, key=lambda other: other.box.top)) or ()
    )


def _before_authors(blocks: list[Block]) -> list[Block] | None:
    """None if the text begins before any author or abstract is met."""
    for index, block in enumerate(blocks[:12]):
        if is_surely_byline(block) or _is_abstract(block):
            return blocks[:index]
        if _is_text(block):
            break
    return None


def _for_place(block: Block, under: list[Block], page: PageLayout) -> float:
    above = [other for other in page.blocks if _is_above(other, block)]
    prose = sum(other.words for other in above if _is_text(other))
    dated = not above and _has_date_beside(block, page)
    signs = (
        (True, 1.0 - min(prose / 10, 3.5) - min(0.04 * len(above), 1.5)),
        (block.depth > 0.5, 1.0 - 2 * block.depth),
        (dated, 0.8),
        (block.in_row and block.scale < 1.3 and not dated, -2.0),
        (any(_hangs_under(block, other) for other in above), -1.2),
        (_heads_figure(block, page), -3.0),
    )
    return sum(points for shown, points in signs if shown) + _for_plain_text(block, above, under)


def _has_date_beside(block: Block, page: PageLayout) -> bool:
    """A bulletin or a printout names itself at the left of its first row, and then its date."""
    row = [b for b in page.blocks if b.placed and abs(b.box.top - block.box.top) < block.size / 2]
    first = all(block.box.left <= other.box.left for other in row)
    return first and block.words > 2 and any(is_date(other.lines[0].text) for other in row)


def _hangs_under(block: Block, upper: Block) -> bool:
    """As a subtitle does."""
    space = upper.space_to(block)
    if space is None or space > 1.3 or upper.scale < 1.1 * block.scale:
        return False
    return may_be_heading(upper) and _for_words(upper) >= 0 and not _is_letterhead(upper)


def _heads_figure(block: Block, page: PageLayout) -> bool:
    """A chart has a title of its own inside it, with only its labels from there to the caption."""
    if not block.placed or block.scale > 1.6:
        return False
    for caption in page.captions:
        inside = [other for other in page.blocks if block.box.top < other.box.top < caption.box.top]
        only_labels = len(inside) > 2 and not any(
            b.words > 12 or is_surely_byline(b) for b in inside
        )
        if (
            only_labels
            and caption.box.top > block.box.top
            and caption.text.lower().startswith("fig")
        ):
            return True
    return False


def _is_text(block: Block) -> bool:
    """Small print, or typed columns of particulars, may stand over a title."""
    return block.is_paragraph and block.scale > 0.88 and (block.placed or not block.in_row)


def _is_above(other: Block, block: Block) -> bool:
    if not block.placed:
        return other.numbers[0] < block.numbers[0]
    earlier_column = other.box.right < block.box.left and other.box.width > 0.7 * block.box.width
    before = earlier_column and other.is_paragraph and other.numbers[0] < block.numbers[0]
    return other.box.bottom < block.box.top + 2 or (before and block.scale < 1.5)


def _is_abstract(block: Block) -> bool:
    return plain_words(block.text)[:1] == ("abstract",)


def _has_peer(block: Block, page: PageLayout) -> bool:
    """Section headings come several to a page in one type. A title's type is its own."""
    if block.scale < 1.05 and not (block.bold or block.capitals):
        return False
    first = block.numbers[0]
    paragraphs = [other.numbers[0] for other in page.blocks if other.is_paragraph]
    return any(
        other is not block
        and other.set_like(block)
        and not other.is_paragraph
        and any((first < number) != (other.numbers[0] < number) for number in paragraphs)
        for other in page.blocks
    )


def _for_plain_text(block: Block, above: list[Block], under: list[Block]) -> float:
    """With no type to go by, a short first line that is no sentence is a title."""
    text = block.text
    first = all(other.in_row for other in above) and len(above) <= 1
    if block.placed or not first or not under or block.in_row or block.level is not None:
        return 0.0
    if block.words > 20 or len(block.lines) > 2 or runs_on(text) or text.endswith((".", "!")):
        return 0.0
    set_off = bool(block.space_to(under[0])) or block.size > 0
    return 1.5 if set_off or (in_title_case(text) and block.words > 1) else 0.8
