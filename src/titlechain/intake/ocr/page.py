"""The steps from a picture of a page to its lines."""

from dataclasses import replace

import numpy as np
from msgspec import structs
from PIL import Image

from titlechain.evidence.document import Box, Origin, Page, PageLine, Word
from titlechain.evidence.rows import box_of
from titlechain.intake.ocr.detecting import Strip, find_strips
from titlechain.intake.ocr.ink import Marks, ink_of, whitened, with_bands_reversed
from titlechain.intake.ocr.leftovers import lone_signs, writing_outside
from titlechain.intake.ocr.legibility import fault_of, is_scrawl, is_speck, sure_share
from titlechain.intake.ocr.margins import with_margins_apart
from titlechain.intake.ocr.models import Models, Pixels
from titlechain.intake.ocr.recognizing import Reading, read_strips, with_second_look
from titlechain.intake.ocr.ruling import Ruling
from titlechain.intake.ocr.setting import set_lines
from titlechain.intake.ocr.skipped import with_skipped_signs
from titlechain.intake.ocr.straightening import levelling_turn
from titlechain.intake.pages import Picture, ReadPage, turned

_GUESSED = 0.65  # mean confidence of a strip's signs
_BEYOND_DOUBT = 0.95
_USUAL_LETTER = 20.0  # pixels, for a page on which none can be measured


def read_picture(picture: Picture, number: int, models: Models) -> ReadPage:
    scanned = whitened(np.asarray(picture.image))
    page, strips, height, turn = _upright(scanned, None, models)
    page = with_bands_reversed(page)
    ruling = Ruling.of(page, height)
    ink = ink_of(np.where(ruling.ink, np.uint8(255), page))
    page = ruling.erased_from(page)

    lines = _lines(_read_either_way(page, strips, models), ruling, models)
    # The detector misses a line at times, and the ink shows where.
    missed = writing_outside(ink, map(box_of, lines), height)
    retried = _read_either_way(page, list(map(_strip_over, missed)), models)
    single = [reading for reading in retried if reading.strip.height < 3 * height]
    found = _lines(single, ruling, models)
    lines += [line for line in found if sure_share(line) > 0.6 and not _overlaps(line, lines)]
    frayed = [b for b, r in zip(missed, retried, strict=True) if _is_frayed_edge(b, r, height)]
    unread = writing_outside(ink, [*frayed, *map(box_of, lines)], height) if missed else []
    lines += _lone_lines(page, lone_signs(ink, list(map(box_of, lines)), height), ruling, models)
    scrawls = [line for line in lines if is_scrawl(line, ink, height)]
    lines = [line for line in lines if line not in scrawls and not is_speck(line)]
    unread += map(box_of, scrawls)
    fault = fault_of(lines, unread, ink, height)
    if fault:
        unread += [box_of(n) for n in lines if sure_share(n) < 1 and len(n.text) > 3]
        lines = [n for n in lines if sure_share(n) == 1 and (len(n.text) > 3 or n.text.isdigit())]

    facts = Page(
        number=number,
        origin=Origin.OCR,
        width=round(page.shape[1] * picture.points, 1),
        height=round(page.shape[0] * picture.points, 1),
        turned=round(turn, 2),
        fault=fault,
        unread=tuple(_box_in(picture.points, box) for box in unread),
        rules=tuple(_box_in(picture.points, box) for box in ruling.rules),
    )
    return ReadPage(facts, tuple(_line_in(picture.points, n) for n in with_margins_apart(lines)))


def _upright(
    scanned: Pixels, known: float | None, models: Models
) -> tuple[Pixels, list[Strip], float, float]:
    """The page, its strips, the height of its letters, and the turn that it was given."""
    marks = Marks.of(ink_of(scanned))
    turn = levelling_turn(marks) if known is None else known
    page = np.asarray(turned(Image.fromarray(scanned), turn))
    height = (Marks.of(ink_of(page)) if turn > 45 else marks).letter_height()
    if not height:
        return page, [], _USUAL_LETTER, turn
    strips = find_strips(page, height, models)
    if known is not None:
        return page, strips, height, turn
    if sum(s.length if s.sideways else -2 * s.length for s in strips) > 0:
        return _either_way_up(*_upright(scanned, (turn + 90) % 360, models), models)
    return _either_way_up(page, strips, height, turn, models)


def _either_way_up(
    page: Pixels, strips: list[Strip], height: float, turn: float, models: Models
) -> tuple[Pixels, list[Strip], float, float]:
    longest = sorted((s for s in strips if not s.sideways), key=lambda s: -s.length)[:15]
    samples = [
        replace(strip, length=min(strip.length, 10 * strip.height))
        for strip in longest[:: 1 + len(longest) // 6]
    ]
    as_it_is, other_way = (
        sum(reading.weight for reading in read_strips(page, way, models))
        for way in (samples, [strip.reversed() for strip in samples])
    )
    if other_way <= 1.15 * as_it_is + 1:
        return page, strips, height, turn
    rows, columns = page.shape
    strips = [replace(s, x=columns - s.x, y=rows - s.y) for s in strips]
    return np.ascontiguousarray(page[::-1, ::-1]), strips, height, (turn + 180) % 360


def _lines(readings: list[Reading], ruling: Ruling, models: Models) -> list[PageLine]:
    whole = with_skipped_signs([r for r in readings if r.confidence > _GUESSED], models)
    read = [(r, set_lines(r, ruling)) for r in whole]
    sure, worn = [], []
    for reading, lines in read:
        if all(word.confidence > _BEYOND_DOUBT for line in lines for word in line.words):
            sure += lines
        else:
            worn.append(reading)
    return sure + [line for r in with_second_look(worn, models) for line in set_lines(r, ruling)]


def _lone_lines(page: Pixels, boxes: list[Box], ruling: Ruling, models: Models) -> list[PageLine]:
    strips = [
        replace(Strip.around(box), length=box.width + 0.6 * box.height, height=1.6 * box.height)
        for box in boxes
    ]
    read = [r for r in read_strips(page, strips, models) if r.text.strip().isalnum()]
    return [line for line in _lines(read, ruling, models) if sure_share(line) == 1]


def _is_frayed_edge(box: Box, reading: Reading, letter_height: float) -> bool:
    """The speckle along a book's gutter runs down the page and suggests no letters at all."""
    letters = sum(sign.isalpha() for sign in reading.text)
    return box.height > box.width and box.width < 2.5 * letter_height and letters < 3


def _read_either_way(page: Pixels, strips: list[Strip], models: Models) -> list[Reading]:
    """A stamp may run up the page or down it, or be upside down."""
    readings = read_strips(page, strips, models)
    doubted = [i for i, r in enumerate(readings) if r.strip.sideways or r.confidence < 0.8]
    others = read_strips(page, [strips[index].reversed() for index in doubted], models)
    for index, other in zip(doubted, others, strict=True):
        lead = 0 if other.strip.sideways else readings[index].weight + 3
        if other.weight > readings[index].weight + lead:
            readings[index] = other
    return readings


def _strip_over(box: Box) -> Strip:
    strip, thickness = Strip.around(box), min(box.width, box.height)
    length, angle = max(box.width, box.height), 90.0 if box.height > box.width else 0.0
    return replace(strip, length=length + thickness / 2, height=1.3 * thickness, angle=angle)


def _overlaps(line: PageLine, others: list[PageLine]) -> bool:
    box = box_of(line)
    return any(max(box.share_within(o), o.share_within(box)) > 0.5 for o in map(box_of, others))


def _box_in(points: float, box: Box) -> Box:
    return Box(*(round(edge * points, 1) for edge in structs.astuple(box)))


def _line_in(points: float, line: PageLine) -> PageLine:
    words = (
        Word(w.start, w.end, round(w.left * points, 1), round(w.right * points, 1), w.confidence)
        for w in line.words
    )
    size = round((line.size or 0) * points, 1)
    return structs.replace(line, box=_box_in(points, box_of(line)), size=size, words=tuple(words))
