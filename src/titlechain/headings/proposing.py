"""The rule-based proposer: units, their headings, and a role for every other line."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace

from titlechain.evidence.document import Document
from titlechain.headings.articles import article_starts
from titlechain.headings.blocks import Block
from titlechain.headings.decks import under_heading
from titlechain.headings.divisions import division_starts
from titlechain.headings.instruments import closes_instrument
from titlechain.headings.layout import Layout, PageLayout, lay_out
from titlechain.headings.model import Proposal, ProposedUnit, Role
from titlechain.headings.packets import instrument_starts, is_cover_sheet, stamps_in
from titlechain.headings.sections import division_label
from titlechain.headings.starts import Start
from titlechain.headings.subtitles import caught_subtitle

_PREFACE = 120  # words of prose, beyond which what precedes an instrument is a document of its own


def propose(document: Document) -> Proposal:
    layout = lay_out(document)
    starts = _starts(layout) or [Start(0)]
    written = [line for line in document.lines if line.text.strip()]
    roles = {line.number: layout.roles.get(line.number, Role.BODY) for line in written}
    pages = {page.page.number: page for page in layout.pages}
    units = []
    for start, lines in zip(starts, _lines_of(starts, document, layout), strict=True):
        heading = [line for block in start.heading for line in block.lines]
        if heading:
            last = start.heading[-1]
            subtitle, bylines = under_heading(last, pages[last.page], set(lines))
            roles |= _all(subtitle, Role.SUBTITLE) | _all(bylines, Role.BYLINE)
            caught = caught_subtitle(heading, last.scanned)
            cut = caught.start if caught else len(heading)
            roles |= {line.number: Role.SUBTITLE for line in heading[cut:]}
            roles |= {line.number: Role.PRIMARY_TITLE for line in heading[:cut]}
            heading = heading[:cut]
        rival = start.rival.numbers if start.rival else ()
        units.append(ProposedUnit(tuple(lines), tuple(line.number for line in heading), rival))
    return Proposal(tuple(unit for unit in units if unit.lines), roles)


def _starts(layout: Layout) -> list[Start]:
    """Marks stamps and nameplates in the layout, as only now is it known what they are."""
    if instruments := instrument_starts(layout.pages):
        for page in layout.pages:
            layout.roles |= _all(stamps_in(page), Role.FURNITURE)
        return _with_preface(instruments, layout.pages)
    articles, ordinary = [], []
    for page in layout.pages:
        found, nameplate = article_starts(page)
        articles += found
        layout.roles |= _all(nameplate, Role.FURNITURE)
        if is_cover_sheet(page):
            layout.roles |= _all(page.blocks, Role.FURNITURE)
        elif not found:
            ordinary.append(page)
    return sorted(
        [*articles, *division_starts(ordinary)],
        key=lambda start: (not start.heading and bool(start.blocks), start.line),
    )


def _with_preface(instruments: list[Start], pages: list[PageLayout]) -> list[Start]:
    """Before the first instrument may stand the end of another, or a report that quotes it."""
    first = instruments[0].line
    before = [
        replace(page, blocks=blocks)
        for page in pages
        if (blocks := [block for block in page.blocks if block.numbers[-1] < first])
    ]
    blocks = [block for page in before for block in page.blocks]
    if sum(block.words for block in blocks if block.is_paragraph) > _PREFACE:
        later = [s for s in division_starts(pages) if s.line > first and _is_chapter(s)]
        return sorted([*division_starts(before), *instruments, *later], key=lambda s: s.line)
    if any(closes_instrument(block.text) for block in blocks):
        return [Start(0), *instruments]
    return instruments


def _is_chapter(start: Start) -> bool:
    return any(division_label(block.text) == "chapter" for block in start.heading)


def _lines_of(starts: list[Start], document: Document, layout: Layout) -> list[list[int]]:
    """A unit runs to the next start. One that starts a page has that page's running head too."""
    written = [line for line in document.lines if line.text.strip()]
    tops = {line.page: line.number for line in reversed(written)}
    heads = {page.blocks[0].numbers[0]: tops[page.page.number] for page in layout.pages}
    firsts = sorted((heads.get(start.line, start.line), i) for i, start in enumerate(starts))
    owners = {n: i for i, start in enumerate(starts) for b in start.blocks for n in b.numbers}
    owners |= {n: i for i, start in enumerate(starts) for b in start.heading for n in b.numbers}
    lines: list[list[int]] = [[] for _ in starts]
    for line in written:
        _, running = firsts[max(bisect_right(firsts, (line.number, len(starts))) - 1, 0)]
        lines[owners.get(line.number, running)].append(line.number)
    return lines


def _all(blocks: Iterable[Block], role: Role) -> dict[int, Role]:
    return {number: role for block in blocks for number in block.numbers}
