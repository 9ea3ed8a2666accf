"""Lines run together as one text that still knows where its lines and paragraphs begin."""

import re
from bisect import bisect_right

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.instruments.mending import mended, with_set_phrases_mended
from titlechain.reading.instruments.printed import Printed
from titlechain.reading.instruments.specks import without_specks
from titlechain.values.numbers import CARDINALS

_BROKEN_WORD = re.compile(r"([A-Za-z]+)-\s*$")
_REST_OF_A_WORD = re.compile(r"[\s|•·]*([a-z]+\S*)")
_RUNS_ON = re.compile(r"(?i)(?:[,&-]|\b(?:and|of|the|to|by|unto|said|in|that|a|his|her)|\b\w\.)$")
_MISREAD_WORDS_IN_A_THOUSAND = 4


class Wording:
    def __init__(self, lines: list[Printed]) -> None:
        self.lines: list[Printed] = []
        self.starts: list[int] = []
        self.breaks: list[int] = []  # where paragraphs and free-standing lines begin
        passages: list[Passage] = []
        lengths = sorted(len(line.text.strip()) for line in lines)
        full = lengths[len(lengths) * 4 // 5] if lines else 0
        offset = misread = 0
        cleaned = _with_words_whole(lines)
        if any(line.scanned for line in lines):
            cleaned = without_specks(cleaned)
        for line, whole in zip(lines, cleaned, strict=True):
            passage, respelled = mended(whole)
            misread += (
                respelled + line.after_specks + (len(passage.text) < 3 and passage.text.isalpha())
            )
            if not re.search(r"[A-Za-z\d&]", passage.text):
                continue
            if not passages or _begins_afresh(self.lines[-1], passages[-1].text, line, full):
                self.breaks.append(offset)
            self.lines.append(line)
            self.starts.append(offset)
            passages.append(passage)
            offset += len(passage.text) + 1
        self.passage = Passage.join(passages)
        # Text that was read by OCR elsewhere comes with no confidences, but shows by its slips.
        self.is_ocr = any(line.scanned for line in lines) or (
            misread > 1
            and misread * 1000 > _MISREAD_WORDS_IN_A_THOUSAND * self.passage.text.count(" ")
        )
        if self.is_ocr:
            self.passage = self.passage.reading_as(with_set_phrases_mended(self.passage.text))
        self.text = self.passage.text

    def cut(self, start: int, end: int | None = None) -> Passage:
        return self.passage.cut(start, end)

    def confidence(self, start: int, end: int) -> float:
        line = self.lines[self.line_at(start)].line
        spans = (span for span in self.cut(start, end).spans if span.line == line.number)
        read = (line.confidence(span.start, span.start + len(span.quote)) for span in spans)
        return min(read, default=1.0) if line.words else 1.0

    def line_at(self, offset: int) -> int:
        return max(bisect_right(self.starts, offset) - 1, 0)

    def line_region(self, index: int) -> tuple[int, int]:
        following = self.starts[index + 1] - 1 if index + 1 < len(self.starts) else len(self.text)
        return self.starts[index], following

    def begins_a_line(self, offset: int) -> bool:
        return self.starts[self.line_at(offset)] == offset

    def paragraph_start(self, offset: int) -> int:
        return self.breaks[max(bisect_right(self.breaks, offset) - 1, 0)]


def _with_words_whole(lines: list[Printed]) -> list[Passage]:
    """The end of a word broken over two lines moves up to its beginning."""
    passages = [line.passage for line in lines]
    for at in range(len(passages) - 1):
        broken = _BROKEN_WORD.search(passages[at].text)
        rest = broken and _REST_OF_A_WORD.match(passages[at + 1].text)
        if broken and rest:
            keeps_hyphen = broken[1].lower() in CARDINALS and not rest[1].startswith(("teen", "ty"))
            head = passages[at].cut(0, broken.end(1) + keeps_hyphen)
            passages[at] = Passage.join((head, passages[at + 1].cut(*rest.span(1))), "")
            passages[at + 1] = passages[at + 1].cut(rest.end()) or EMPTY
    return passages


def _begins_afresh(above: Printed, above_text: str, line: Printed, full: int) -> bool:
    upper, lower = above.line.box, line.line.box
    if upper and lower and above.sheet == line.sheet and lower.top < upper.middle < lower.bottom:
        return False
    if line.text.lstrip()[:1].islower() and not line.after_gap:
        return False
    short = len(above.text.strip()) < 0.7 * full or full < 40
    ended = short or above_text.endswith(":") or bool(re.search(r"[a-z]{4}\.$", above_text))
    return (line.after_gap or ended) and not _RUNS_ON.search(above_text[-8:])
