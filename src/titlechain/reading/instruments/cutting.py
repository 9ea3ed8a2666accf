"""A packet, or the pages of a deed book, cut into its instruments."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

from titlechain.grammar import formulas
from titlechain.reading.instruments.headings import heading_kind
from titlechain.reading.instruments.instrument import ACTS, ATTACHMENT, SPOUSES_RIGHTS, Instrument
from titlechain.reading.instruments.printed import Printed
from titlechain.reading.instruments.wording import Wording
from titlechain.record.kinds import Kind
from titlechain.rulebook.labels import LabelTable
from titlechain.values.patterns import pattern

_COVER = pattern(
    r"""cover (?:page|sheet)|recording requested by|(?:when|after) record\w+,? (?:please )?(?:return
    | mail)|this page is part of|do not (?:remove|detach)|space above this line"""
)
_LAST_PAGE = pattern(r"page (\d+) of \1\b")
_CERTIFIES_RECORDING = pattern(
    r"""\b(?:rec'?[dà]\b|re[ce]d\b|received\b|filed\b|recorded\b(?! in| with)|admitted to record
    | attest\b|teste\b|registers?\b|recorder\b|clerk\b|commission expires|notary public
    | justice of the peace)"""
)
_FIRST_PERSON = pattern(r"(?:I|we),? (?-i:[A-Z])|the (?:deed of )?mortgage (?:given|made)")
# Some states have an affidavit of value recorded as a page of the deed.
_OF_THE_TAX = pattern(
    r"recording fee|transfer (?:tax|fee)|(?:of|for) (?:\w+ )?(?:consideration|value)"
)
_NEAR = 1500


def cut_into_instruments(lines: list[Printed], labels: LabelTable) -> list[Instrument]:
    """The first may be only the end of an instrument that began on an earlier page."""
    body = [line for line in lines if not line.marginal]
    cutter = _Cutter(Wording(body), labels)
    position = {id(line): at for at, line in enumerate(lines)}
    cuts = [0]
    for index in cutter.first_lines():
        at = position[id(cutter.wording.lines[index])]
        while (
            at - 1 > cuts[-1] and lines[at - 1].marginal and lines[at - 1].sheet == lines[at].sheet
        ):
            at -= 1
        cuts.append(at)
    cuts.append(len(lines))

    def mid_page(at: int) -> bool:
        return 0 < at < len(lines) and lines[at - 1].sheet == lines[at].sheet

    return [
        Instrument(lines[start:end], mid_page(start) or mid_page(end))
        for start, end in pairwise(cuts)
        if start < end
    ]


class _Cutter:
    """An instrument opens, acts and closes. The next one begins between a close and an act."""

    def __init__(self, wording: Wording, labels: LabelTable) -> None:
        self.wording, self._text, self._labels = wording, wording.text, labels
        self._openers = self._offsets(formulas.KNOW_ALL, formulas.THIS_IS_MADE)
        self._acts = self._offsets(*ACTS)
        self._testimonia = self._offsets(formulas.TESTIMONIUM)
        self._closers = self._offsets(formulas.TESTIMONIUM, formulas.ACKNOWLEDGES)
        self._headings = {
            start: kind
            for start, end in map(wording.line_region, range(len(wording.lines)))
            if (kind := heading_kind(self._text[start:end], labels))
        }
        self._marks = sorted({*self._openers, *self._headings, *self._acts})

    def first_lines(self) -> list[int]:
        firsts: list[int] = []
        position = self._first_close()
        while position is not None and (begins := self._next_beginning(position)) is not None:
            first = self._first_line(position, begins)
            if first > (firsts[-1] if firsts else 0):
                firsts.append(first)
            position = self._close_after(begins)
        return firsts

    def _offsets(self, *patterns: re.Pattern[str]) -> list[int]:
        return sorted(match.start() for p in patterns for match in p.finditer(self._text))

    def _first_close(self) -> int | None:
        marks = (*self._openers[:1], *self._acts[:1], *[*self._headings][:1], len(self._text))
        opening = min(marks)
        signed = formulas.ACKNOWLEDGES.search(self._text, 0, opening)
        # An affidavit opens with its notary; the end of another instrument has a recorder too.
        if signed and re.search(r"(?i)acknowledg|signed to", self._text[:opening]):
            return signed.start()
        return self._close_after(0)

    def _close_after(self, beginning: int) -> int | None:
        """Where the instrument is signed, or, if it was cut off, where another plainly opens."""
        act = _after(self._acts, beginning)
        if beginning in self._headings and self._heads_another_kind(beginning):
            signed = _after(self._closers, beginning)
            if act is None or (signed is not None and signed < act and signed in self._testimonia):
                return signed
        if act is None:
            return None
        close = _after(self._closers, act)
        opener = _after(self._openers, act + 1)
        if opener is not None and (close is None or opener < close):
            opening = self._text[opener : opener + 120]
            if re.search(r"(?i)by these presents|made (?:this|the) .{3,30}day", opening) and (
                self.wording.begins_a_line(opener)
                and self._text[opener - 12 : opener].count("fore") == 0
            ):
                return opener - 1
        return close

    def _next_beginning(self, close: int) -> int | None:
        def begins(at: int) -> bool:
            return (
                (_after(self._openers, at) == at and not self._is_attached(close, at))
                or (at in self._headings and self._heads_an_instrument(at))
                or (_after(self._acts, at) == at and self._acts_alone(close, at))
            )

        return next(filter(begins, self._marks[bisect_right(self._marks, close) :]), None)

    def _is_attached(self, close: int, offset: int) -> bool:
        line = self.wording.line_at(offset)
        near = map(self.wording.line_region, range(max(line - 2, 0), line + 1))
        return bool(re.search(r"(?i)rider|addendum", self._text[offset : offset + 60])) or any(
            start > close and re.search(r"(?i)\b(?:rider|addendum)\W*$", self._text[start:end])
            for start, end in near
        )

    def _heads_an_instrument(self, heading: int) -> bool:
        """A running head has no act of its own below it."""
        act = _after(self._acts, heading)
        if self._heads_another_kind(heading):
            return True
        if act is None or act - heading > 3 * _NEAR:
            return False
        between = self._text[heading:act]
        swears = formulas.SWEARS.match(self._text, act)
        if swears:
            for_the_tax = _OF_THE_TAX.search(self._text, heading, act + 500)
            return "affidavit" in between[:80].lower() and len(between) < _NEAR and not for_the_tax
        return not re.search(r"(?i)in witness|commission expires|acknowledged before", between)

    def _heads_another_kind(self, heading: int) -> bool:
        """A signed paper under a new name on a new page, whatever its words do."""
        wording, line = self.wording, self.wording.line_at(heading)
        earlier = [self._headings[at] for at in self._headings if at < heading][-1:]
        on_top = line >= 1 and wording.lines[max(line - 12, 0)].sheet != wording.lines[line].sheet
        signed = formulas.TESTIMONIUM.search(self._text, heading, heading + 4 * _NEAR)
        return (
            on_top
            and heading in wording.breaks
            and earlier not in ([], [self._headings[heading]])
            and self._headings[heading] not in (Kind.EVIDENCE, Kind.AMBIGUOUS)
            and signed is not None
            and signed.start() - heading > 40
        )

    def _acts_alone(self, close: int, act: int) -> bool:
        """An instrument with no heading and no opening words, such as a short-form deed."""
        text = self._text
        if not (formulas.GRANTS.match(text, act) or formulas.DISCHARGES.match(text, act)):
            return False
        if re.match(formulas.CLERKS_SALE, text[act : act + 99], re.IGNORECASE):
            return True
        before = text[max(close, act - 700) : act]
        last_close = self._closers[bisect_left(self._closers, act) - 1] if self._closers else 0
        signed = _after(self._closers, act)
        lines = range(self.wording.line_at(last_close), self.wording.line_at(act))
        return (
            signed is not None
            and bool(formulas.CONSIDERATION.search(before) or re.search("(?i)mortgage", before))
            and not SPOUSES_RIGHTS.search(text, act, act + 200)
            and "consideration aforesaid" not in before
            and bool(formulas.ACKNOWLEDGES.search(text, close, act) or "ecorded" in before)
            and not any(ATTACHMENT.fullmatch(text, *self.wording.line_region(n)) for n in lines)
        )

    def _first_line(self, close: int, begins: int) -> int:
        """Back from the first sure words, over their captions, stamps and covers."""
        wording = self.wording
        sure = wording.line_at(begins)
        earlier = bisect_left(self._closers, begins) - 1
        closed = wording.line_at(max(close, self._closers[earlier] if earlier >= 0 else 0))
        tops = [
            n
            for n in range(closed + 1, sure + 1)
            if wording.lines[n].sheet != wording.lines[n - 1].sheet
        ]
        if tops:
            first = tops.pop()
            while tops and self._is_cover(tops[-1], first):
                first = tops.pop()
            return first
        return self._first_line_on_the_page(closed, sure)

    def _is_cover(self, top: int, following: int) -> bool:
        page = self._text[self.wording.starts[top] : self.wording.starts[following]]
        return bool(_COVER.search(page)) and not _LAST_PAGE.search(page)

    def _first_line_on_the_page(self, closed: int, sure: int) -> int:
        texts = {
            n: self._text[slice(*self.wording.line_region(n))] for n in range(closed, sure + 1)
        }
        cover = next((n for n in range(closed + 1, sure) if _COVER.search(texts[n])), None)
        speaker = next((n for n in range(sure, closed, -1) if _FIRST_PERSON.match(texts[n])), None)
        unsure = self.wording.starts[sure] not in (*self._openers, *self._headings)
        limit = cover or (speaker if unsure and speaker and sure - speaker < 6 else sure)
        certified = [n for n in range(closed, limit) if _CERTIFIES_RECORDING.search(texts[n])]
        first = (certified[-1] if certified else closed) + 1
        while first < limit and (texts[first][0].islower() or re.search(r"\d{4}\.$", texts[first])):
            first += 1
        return min(first, limit) if certified else limit


def _after(offsets: list[int], position: int) -> int | None:
    at = bisect_left(offsets, position)
    return offsets[at] if at < len(offsets) else None
