"""The instruments in a recorded deed, a packet of deeds or a page of a deed book."""

from titlechain.headings.blocks import Block
from titlechain.headings.instruments import (
    closes_instrument,
    is_attestation,
    is_formal_opening,
    is_stamp,
    is_venue,
    may_open_instrument,
    names_instrument,
)
from titlechain.headings.layout import PageLayout
from titlechain.headings.prominence import may_be_heading
from titlechain.headings.starts import Start
from titlechain.headings.wording import has_phrase, has_word, in_title_case, listed, plain_words

_REACH = 30  # lines from a heading to the instrument's first words


def instrument_starts(pages: list[PageLayout]) -> list[Start]:
    """Empty when nothing in the document reads as an instrument."""
    blocks = [block for page in pages if not is_cover_sheet(page) for block in page.blocks]
    closes = [block.numbers[0] for block in blocks if closes_instrument(block.text)]
    starts: list[Start] = []
    waiting: list[Block] = []  # since the last paragraph of an instrument
    is_open = after_prose = False
    for before, block in zip([*blocks[:1], *blocks], blocks, strict=False):
        will_close = bool(closes) and closes[-1] >= block.numbers[0]
        next_entry = will_close and not is_open and _follows_entry(before, block, closes)
        formal = is_formal_opening(block.text) or next_entry
        # A report may have a section called "Easement", but nobody signs it before a notary.
        likely = will_close or bool(starts) or (_opens(block) and not after_prose)
        if formal or (likely and (_opens(block) or _is_text(block))):
            heading = _heading(
                waiting, block, formal, sure=formal or (_opens(block) and not starts)
            )
            if heading and is_open and not formal and not _restarts(heading, starts[-1], pages):
                heading = None
            if heading or (formal and not (is_open and _is_same(starts[-1], block))):
                starts.append(
                    Start(_first_line(heading or block, pages), [heading] if heading else [])
                )
                is_open = True
            waiting = [] if starts or not _opens(block) else waiting
        else:
            waiting.append(block)
        after_prose = after_prose or block.words > 60
        is_open = is_open and not closes_instrument(block.text)
    return starts


def _follows_entry(before: Block, block: Block, closes: list[int]) -> bool:
    """In a deed book the next instrument comes straight after the recorder's signature."""
    signed = is_attestation(before.text) and closes[0] < before.numbers[0]
    return (
        signed
        and before.page == block.page
        and block.words > 30
        and not is_venue(block.lines[0].text)
    )


def _is_text(block: Block) -> bool:
    return block.is_paragraph and not _is_stamped(block)


def _restarts(heading: Block, last: Start, pages: list[PageLayout]) -> bool:
    """Before an instrument has closed, a name at the head of a page may be that of a clause."""
    if not heading.placed and heading.page == 1:
        return bool(last.heading) and heading.set_like(last.heading[0]) and heading.words > 1
    lesser = any(heading.scale < 0.9 * block.scale for block in last.heading)
    return _heads_page(heading, pages) and not lesser


def _is_same(last: Start, opening: Block) -> bool:
    """A deed may proclaim itself after its recitals, but two that are made are two deeds."""
    return not opening.text.lower().lstrip('"“*').startswith("this") or (
        opening.numbers[0] - last.line < _REACH or "witnesseth" in plain_words(opening.text)[:4]
    )


def is_cover_sheet(page: PageLayout) -> bool:
    """A recorder's own page, which names the instrument but is not part of its text."""
    if any(is_formal_opening(block.text) for block in page.blocks):
        return False
    lines = [line.text for block in page.blocks for line in block.lines]
    prose = sum(block.words for block in page.blocks if block.is_paragraph)
    says_so = any(has_phrase(text, "cover_sheets") for text in lines)
    stamps = sum(map(is_stamp, lines))
    conveys = any(block.words > 12 and _opens(block) for block in page.blocks)
    if says_so:
        return stamps >= 2 and prose < 300 and not conveys
    signed = any(closes_instrument(block.text) for block in page.blocks)
    return stamps >= 4 and prose < 60 and not (conveys or signed or _has_heading(page))


def _has_heading(page: PageLayout) -> bool:
    """A cover sheet gives the instrument's name as a field, beside its label."""
    return any(b.centred and not b.in_row and names_instrument(b.text) for b in page.blocks)


def stamps_in(page: PageLayout) -> list[Block]:
    if is_cover_sheet(page):
        return page.blocks
    return [block for block in page.blocks if not block.is_paragraph and _is_stamped(block)]


def _is_stamped(block: Block) -> bool:
    return is_stamp(block.lines[0].text.strip()) and block.level is None


def _opens(block: Block) -> bool:
    return may_open_instrument(block.text[:400]) and not names_instrument(block.text)


def _heading(waiting: list[Block], opening: Block, formal: bool, sure: bool) -> Block | None:
    near = [block for block in waiting[-_REACH:] if block.page == opening.page]
    near = [block for block in near if may_be_heading(block) and not _is_stamped(block)]
    named = [block for block in near if _is_named(block, sure)]
    if not named and formal:
        named = [block for block in near[-3:] if _is_shown_as_heading(block)]
    # The last of equals is nearest the text; one above it is a form's or an index's label.
    return max(reversed(named), key=lambda b: (round(b.scale, 1), b.centred), default=None)


def _is_named(block: Block, sure: bool) -> bool:
    """A heading such as "NOTICE" or "COVENANTS" is as often that of a clause."""
    first = " ".join(line.text.strip("#*_ \t\f") for line in block.lines[:1])
    if not (names_instrument(block.text) or (block.capitals and names_instrument(first))):
        return False
    words = set(plain_words(block.text))
    return not words & listed("certificates") and (sure or bool(words & listed("conveyances")))


def _is_shown_as_heading(block: Block) -> bool:
    text = block.text
    if is_venue(text) or not in_title_case(text) or text.endswith((":", ",")):
        return False
    if has_word(text, "instrument_nouns"):
        return (block.capitals or block.bold or block.scale > 1.2) and not any(
            map(str.isdigit, text)
        )
    return not block.scanned and block.centred and block.scale > 1.1


def _heads_page(heading: Block, pages: list[PageLayout]) -> bool:
    page = next(page for page in pages if page.page.number == heading.page)
    before = [block for block in page.blocks if block.numbers[0] < heading.numbers[0]]
    return not any(block.is_paragraph or closes_instrument(block.text) for block in before)


def _first_line(first: Block, pages: list[PageLayout]) -> int:
    """The stamps above an instrument are its own, and so is a cover sheet before it."""
    if not _heads_page(first, pages):
        return first.numbers[0]
    index = next(index for index, page in enumerate(pages) if page.page.number == first.page)
    while index and is_cover_sheet(pages[index - 1]):
        index -= 1
    return pages[index].blocks[0].numbers[0]
