"""The steps from a picture of a page to its lines."""

from dataclasses import replace

import numpy as np
from PIL import Image

from titlechain.evidence.document import Fault, Origin, Page
from titlechain.intake.ocr.detecting import Strip, find_strips
from titlechain.intake.ocr.ink import Marks, ink_of, whitened
from titlechain.intake.ocr.models import Models, Pixels
from titlechain.intake.ocr.recognizing import Reading, read_strips
from titlechain.intake.ocr.setting import set_lines
from titlechain.intake.ocr.straightening import levelling_turn
from titlechain.intake.pages import Picture, ReadPage, turned


def read_picture(picture: Picture, number: int, models: Models) -> ReadPage:
    scanned = whitened(np.asarray(picture.image))
    marks = Marks.of(ink_of(scanned))
    height = marks.letter_height()
    turn = levelling_turn(marks)
    page = np.asarray(turned(Image.fromarray(scanned), turn))
    strips = find_strips(page, height, models) if height else []
    if _is_upside_down(page, strips, models):
        turn += 180
        page = np.ascontiguousarray(page[::-1, ::-1])
        strips = [replace(s, x=page.shape[1] - s.x, y=page.shape[0] - s.y) for s in strips]
    readings = _read_either_way(page, strips, models)
    lines = [line for r in readings if r.confidence > 0.6 for line in set_lines(r, picture.points)]
    facts = Page(
        number=number,
        origin=Origin.OCR,
        width=round(page.shape[1] * picture.points, 1),
        height=round(page.shape[0] * picture.points, 1),
        turned=round(turn, 2),
        fault=None if lines else Fault.BLANK,
    )
    return ReadPage(facts, tuple(lines))


def _is_upside_down(page: Pixels, strips: list[Strip], models: Models) -> bool:
    longest = sorted((s for s in strips if not s.sideways), key=lambda s: -s.length)[:15:3]
    samples = [replace(strip, length=min(strip.length, 10 * strip.height)) for strip in longest]
    as_it_is, other_way = (
        sum(reading.weight for reading in read_strips(page, way, models))
        for way in (samples, [strip.reversed() for strip in samples])
    )
    return other_way > 1.15 * as_it_is


def _read_either_way(page: Pixels, strips: list[Strip], models: Models) -> list[Reading]:
    readings = read_strips(page, strips, models)
    for index, reading in enumerate(readings):
        if reading.strip.sideways:
            [other] = read_strips(page, [reading.strip.reversed()], models)
            readings[index] = max(reading, other, key=lambda reading: reading.weight)
    return readings
