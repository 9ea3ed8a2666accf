"""Joining a PDF page's exact text to what OCR read from the pictures on it."""

import math

from msgspec.structs import replace

from titlechain.evidence.document import Box, Fault, Origin, Page, PageLine
from titlechain.evidence.rows import box_of
from titlechain.intake.blanks import with_blanks_filled
from titlechain.intake.pages import ReadPage, Scan

_LITTLE = 0.25  # beside the page's own text, as the words in a logo or a chart are


def overlaid(scanned: ReadPage, scan: Scan) -> ReadPage:
    """Whichever holds more of the page's writing decides which way is up."""
    printed = scan.printed
    if printed is None:
        return scanned
    if scan.garbled:
        known = [_moved_box(box_of(line), printed.page, scanned.page) for line in printed.lines]
        new = (n for n in scanned.lines if sum(map(box_of(n).share_within, known)) < 0.5)
        scanned = replace(scanned, lines=tuple(new))
    exact, read = (sum(len(line.text) for line in part.lines) for part in (printed, scanned))
    failed = scanned.page.fault in (Fault.HANDWRITTEN, Fault.ILLEGIBLE)
    if read > exact or (failed and scan.stand_in is None):
        stamps = (_moved(line, printed.page, scanned.page) for line in printed.lines)
        return ReadPage(scanned.page, tuple(with_blanks_filled([*scanned.lines, *stamps])))
    facts = replace(
        printed.page,
        origin=Origin.OCR if read > _LITTLE * exact else Origin.LAYER,
        unread=tuple(_moved_box(box, scanned.page, printed.page) for box in scanned.page.unread),
        rules=printed.page.rules
        or tuple(_moved_box(box, scanned.page, printed.page) for box in scanned.page.rules),
    )
    pictured = (_moved(line, scanned.page, printed.page) for line in scanned.lines)
    return ReadPage(facts, (*printed.lines, *pictured))


def _moved(line: PageLine, source: Page, target: Page) -> PageLine:
    box = box_of(line)
    quarters = round((target.turned - source.turned) / 90)
    places = (
        _moved_box(Box(word.left, box.top, word.right, box.bottom), source, target)
        for word in line.words
    )
    return replace(
        line,
        box=_moved_box(box, source, target),
        sideways=line.sideways != bool(quarters % 2),
        words=tuple(
            replace(word, left=place.left, right=place.right)
            for word, place in zip(line.words, places, strict=True)
        ),
    )


def _moved_box(box: Box, source: Page, target: Page) -> Box:
    """Both pages were turned about their centres. The box keeps its size."""
    turn = target.turned - source.turned
    cosine, sine = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    across = (box.left + box.right - (source.width or 0)) / 2
    down = box.middle - (source.height or 0) / 2
    x = (target.width or 0) / 2 + across * cosine - down * sine
    y = (target.height or 0) / 2 + across * sine + down * cosine
    width, height = (box.height, box.width) if round(turn / 90) % 2 else (box.width, box.height)
    edges = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    return Box(*(round(edge, 1) for edge in edges))
