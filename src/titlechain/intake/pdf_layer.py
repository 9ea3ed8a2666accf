"""A PDF page's own text as placed lines."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2

from titlechain.evidence.document import Box, PageLine, Word
from titlechain.intake.pdf_glyphs import Glyph, levelled, page_glyphs

Run = list[Glyph]

# Distances are in ems, the size of the type.
_SPACE = 0.2
_NARROWEST_GUTTER = 0.7
_WIDE_GAP = 1.4
_WIDEST_SPACE = 3.0
_ASCENT, _DESCENT = 0.8, 0.2
_ACCENTS = dict(
    zip("´`¨ˆ˜¸ˇ˚˘", "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u030a\u0306", strict=True)
)
_TYPEWRITER = re.compile(r"(?i)courier|mono(?!type)|typewriter|consol|tt\d")


class Layer(NamedTuple):
    """The size is the upright page's; `turned` is clockwise, beyond the page's own /Rotate."""

    lines: list[PageLine]
    width: float
    height: float
    turned: int


def read_layer(page: pypdfium2.PdfPage) -> Layer:
    glyphs = page_glyphs(page)
    rotation = int(page.get_rotation())
    upright = _upright_angle(glyphs, rotation)
    left, bottom, right, top = page.get_bbox()
    sheet = _around([levelled(left, bottom, upright), levelled(right, top, upright)])
    drawn = [run for run in _drawn_runs(glyphs) if not _is_alphabet_sample(run)]
    runs = _joined(_with_drop_caps(drawn))
    lines = [_line(part, upright, sheet) for run in runs for part in _cut_at_wide_gaps(run)]
    return Layer(lines, round(sheet.width, 2), round(sheet.height, 2), (upright - rotation) % 360)


def _upright_angle(glyphs: list[Glyph], rotation: int) -> int:
    """The page stands as its writer turned it, unless most of its text runs another way."""
    angles = Counter(glyph.face.angle for glyph in glyphs if glyph.face.angle % 90 == 0)
    commonest = max(angles, key=angles.__getitem__, default=rotation)
    return commonest if angles[commonest] > 3 * angles[rotation] else rotation


def _drawn_runs(glyphs: list[Glyph]) -> list[Run]:
    runs: list[Run] = []
    for glyph in glyphs:
        if runs and _continues(runs[-1], glyph, _WIDEST_SPACE):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    return runs


def _is_alphabet_sample(run: Run) -> bool:
    """Acrobat leaves an unseen "zyxwvuts..." in huge type, to keep a font's letters embedded."""
    letters = "".join(glyph.text for glyph in run)
    backwards = letters.isalpha() and all(one > two for one, two in pairwise(letters))
    return backwards and letters[0] in "yz" and len(letters) > 1 and run[0].face.size > 60


def _continues(run: Run, glyph: Glyph, widest: float) -> bool:
    last = run[-1]
    small, large = sorted((last.face.size, glyph.face.size))
    # A superscript stays within half an em of its line; the first line beside a drop cap does not.
    rise = min(0.55 * large, 1.1 * small)
    return (
        glyph.face.angle == last.face.angle
        and min(abs(glyph.baseline - other.baseline) for other in (last, run[0])) <= rise
        and last.left - 0.5 * large <= glyph.left <= last.right + widest * small
    )


def _with_drop_caps(runs: list[Run]) -> list[Run]:
    """A large initial goes to the first of the lines that are set beside it."""
    for run in runs:
        if len(run) != 1 or not run[0].text.isupper():
            continue
        cap = run[0]
        beside = [
            other
            for other in runs
            if len(other) > 3
            and other[0].face.angle == cap.face.angle
            and 1.8 * other[0].face.size < cap.face.size
            and -0.2 * cap.face.size < other[0].left - cap.right < other[0].face.size
            and -1 < cap.baseline - other[0].baseline < _ASCENT * cap.face.size
        ]
        if beside:
            first = min(beside, key=lambda other: other[0].baseline)
            cap.baseline, cap.right, first[0].after_space = first[0].baseline, first[0].left, False
            first.insert(0, run.pop())
    return [run for run in runs if run]


def _joined(runs: list[Run]) -> list[Run]:
    """Pieces of one line that were drawn at different times, as the blanks of a form are."""
    bands: dict[int, list[Run]] = {}
    for run in sorted(runs, key=lambda run: run[0].left):
        band = int(run[0].baseline // 8)
        for earlier in (other for step in (0, -1, 1) for other in bands.get(band + step, ())):
            if _overprints(run, earlier):
                for glyph in earlier:
                    glyph.face.bold = True
            elif _continues(earlier, run[0], _NARROWEST_GUTTER):
                run[0].after_space = False
                earlier.extend(run)
            else:
                continue
            run.clear()
            break
        else:
            bands.setdefault(band, []).append(run)
    return [run for run in runs if run]


def _overprints(run: Run, earlier: Run) -> bool:
    return len(run) == len(earlier) and all(map(_same_print, run, earlier))


def _same_print(one: Glyph, other: Glyph) -> bool:
    shift = abs(one.left - other.left) + abs(one.baseline - other.baseline)
    return one.text == other.text and shift < 0.12 * one.face.size


def _gap(before: Glyph, after: Glyph) -> float:
    return (after.left - before.right) / max(before.face.size, after.face.size)


def _cut_at_wide_gaps(run: Run) -> Iterator[Run]:
    gaps = [_gap(*pair) for pair in pairwise(run)]
    spaces = [gap for gap in gaps if gap > _SPACE]
    wide = _WIDE_GAP
    # Justified prose and letter-spacing stretch every space; cells of figures only look that way.
    if len(spaces) >= 3 and sum(glyph.text.isalpha() for glyph in run) > 0.7 * len(run):
        wide = max(wide, 2.0 * median(spaces))
    if _TYPEWRITER.search(run[0].face.font):
        wide = max(wide, 2.0)
    start = 0
    for end, gap in enumerate(gaps, 1):
        if gap > wide:
            yield run[start:end]
            start = end
    yield run[start:]


def _words(run: Run) -> list[Run]:
    words = [[run[0]]]
    for before, glyph in pairwise(run):
        gap = _gap(before, glyph)
        # pdfium supposes a space wherever the baseline shifts, as it does around a superscript.
        least = -0.1 if abs(glyph.baseline - before.baseline) < 0.5 else 0.12
        if gap > _SPACE or (glyph.after_space and gap > least):
            words.append([glyph])
        else:
            words[-1].append(glyph)
    return _without_letter_spacing(words)


def _without_letter_spacing(words: list[Run]) -> list[Run]:
    """In "W A R R A N T Y  D E E D" only the wider gap parts words."""
    letters = sum(len(word) == 1 and word[0].text.isalpha() for word in words)
    if letters < 4 or letters < 0.7 * len(words):
        return words
    gaps = [_gap(before[-1], after[0]) for before, after in pairwise(words)]
    closed = [words[0]]
    for word, gap in zip(words[1:], gaps, strict=True):
        if gap > median(gaps) + 0.15:
            closed.append(word)
        else:
            closed[-1] = closed[-1] + word
    return closed


def _spelled(word: Run) -> str:
    """TeX draws an accent as a character of its own, over the letter."""
    texts = [glyph.text for glyph in word]
    for index, (before, after) in enumerate(pairwise(word)):
        if after.left < (before.left + before.right) / 2:
            if before.text in _ACCENTS and after.text.isalpha():
                texts[index : index + 2] = "", after.text.replace("ı", "i") + _ACCENTS[before.text]
            elif after.text in _ACCENTS and before.text.isalpha():
                texts[index + 1] = _ACCENTS[after.text]
    return unicodedata.normalize("NFC", "".join(texts))


def _size(run: Run) -> float:
    """That of most letters; but small capitals take the size of their initials."""
    letters = [glyph for glyph in run if glyph.text.isalpha()] or run
    size = Counter(glyph.face.size for glyph in letters).most_common(1)[0][0]
    largest = max(glyph.face.size for glyph in letters)
    initials = all(glyph.text.isupper() for glyph in letters if glyph.face.size == largest)
    return largest if initials and letters[0].face.size == largest < 1.6 * size else size


def _line(run: Run, upright: int, sheet: Box) -> PageLine:
    size, angle = _size(run), run[0].face.angle
    baseline = median(glyph.baseline for glyph in run)

    def placed(glyphs: Run) -> Box:
        # Levelling is its own inverse, so the first call gives page coordinates back.
        box = _around(
            [
                levelled(*levelled(along, down, angle), upright)
                for along in (glyphs[0].left, max(glyph.right for glyph in glyphs))
                for down in (baseline - _ASCENT * size, baseline + _DESCENT * size)
            ]
        )
        edges = box.left - sheet.left, box.top - sheet.top
        return Box(*(round(n, 2) for n in (*edges, edges[0] + box.width, edges[1] + box.height)))

    text, words = "", []
    for word in _words(run):
        text += " " if text else ""
        start, box = len(text), placed(word)
        text += _spelled(word)
        words.append(Word(start, len(text), box.left, box.right))
    return PageLine(
        text=text,
        box=placed(run),
        size=size,
        bold=sum(glyph.face.bold for glyph in run) > 0.7 * len(run),
        italic=sum(glyph.face.italic for glyph in run) > 0.7 * len(run),
        font=Counter(glyph.face.font for glyph in run).most_common(1)[0][0],
        sideways=angle != upright,
        words=tuple(words),
    )


def _around(points: list[tuple[float, float]]) -> Box:
    across, down = zip(*points, strict=True)
    return Box(min(across), min(down), max(across), max(down))
