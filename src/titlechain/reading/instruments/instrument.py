"""One instrument, and where its parts lie: front matter, premises, signatures and attachments."""

import re
from functools import cached_property

from titlechain.evidence.passage import Passage, file_name
from titlechain.grammar import formulas
from titlechain.reading.instruments.printed import Printed
from titlechain.reading.instruments.wording import Wording
from titlechain.values.patterns import pattern

ACTS = (
    formulas.GRANTS,
    formulas.DISCHARGES,
    formulas.SWEARS,
    formulas.APPOINTS,
    formulas.ORDERS,
    formulas.DEVISES,
)
ATTACHMENT = pattern(
    r"""(?:(?:exhibit|schedule|attachment|appendix|addendum) \W?[A-Z\d]\b\W?|legal description
    | [\w /-]{0,40}\b(?:rider|addendum))(?:\W{0,4}(?:legal description|to \w.*|continued))?\W*"""
)
SPOUSES_RIGHTS = pattern(r"\b(?:rights?|claims?|interest)\b.{0,40}\b(?:dower|curtesy)\b")
_SPEAKER = pattern(
    r"(?<![\w.] )(?<![\w.])(?:(?:that|whereas),? )?(?:I|we|the undersigned),? (?=(?-i:[A-Z]))"
)
# At the head of a paragraph it needs no stop before it, as under a form's number.
_SPEAKS_FIRST = re.compile(r"(?:I|We|WE), (?=[A-Z])")
_VENUE = pattern(
    r"\b(?:(?:the )?(?:state|commonwealth) of [A-Z]|\w+,? s\.? ?s\b|acknowledge?ment\b)"
)
_SIGNED_ON = re.compile(r"(?:Signed|Executed|Dated)(?::| (?:on|this|as of)\b)")
_SIGNATURE = pattern(
    r"/s/|\bs/ |(?<=[a-z] )(?-i:L\.S\.)|(?-i:B)y: |[(\[] ?(?:seal|l\. ?s\.?) ?[)\]]"
)


class Instrument:
    """Offsets are into `text`. A part that is missing lies at the end of the text."""

    def __init__(self, lines: list[Printed], shares_a_page: bool = False) -> None:
        self.lines, self.shares_a_page = lines, shares_a_page
        self.wording = Wording([line for line in lines if not line.marginal])
        self.margins = Wording([line for line in lines if line.marginal])
        self.text = self.wording.text

    def cut(self, start: int, end: int | None = None) -> Passage:
        return self.wording.cut(start, end)

    @cached_property
    def opener(self) -> re.Match[str] | None:
        limit = self.act.start() if self.act else len(self.text)
        found = (p.search(self.text, 0, limit) for p in (formulas.KNOW_ALL, formulas.THIS_IS_MADE))
        return min(filter(None, found), key=lambda match: match.start(), default=None)

    @cached_property
    def grant(self) -> re.Match[str] | None:
        """The words of grant. Those after the signatures are a spouse's or a notary's."""
        found = formulas.GRANTS.search(self.text)
        signed = found and re.search(r"(?i)in witness|witness (?:my|our) hand", self.text)
        if not (found and signed and 200 < signed.start() < found.start()):
            return found
        # Some recorders certify at the top of the first page.
        above = self.text[: signed.start()]
        return found if len(above) < 600 and re.search(r"(?i)certify.*recorded", above) else None

    @cached_property
    def act(self) -> re.Match[str] | None:
        """The words by which the instrument does what it does."""
        others = filter(None, (act.search(self.text) for act in ACTS[1:]))
        return self.grant or min(others, key=lambda match: match.start(), default=None)

    @cached_property
    def start(self) -> int:
        """Where the instrument's own words begin, after stamps, addresses and the heading."""
        recital = pattern(r"\bwhereas\b").search(self.text, 0, self.act.start() if self.act else 0)
        if self.opener:
            return min(self.opener.start(), recital.start() if recital else len(self.text))
        if recital:
            return self.wording.paragraph_start(recital.start())
        if not self.act:
            return 0
        low = max(self.act.start() - 900, 0)
        cues = (
            cue.search(self.text, low, self.act.start())
            for cue in (_SPEAKER, formulas.CONSIDERATION)
        )
        heads = (at for at in self.wording.breaks if low <= at < self.act.start())
        speakers = (_SPEAKS_FIRST.match(self.text, at) for at in heads)
        first = min((cue.start() for cue in (*cues, *speakers) if cue), default=self.act.start())
        line = self.wording.line_at(self.wording.paragraph_start(first))
        while line and self._runs_into(line):
            line -= 1
        return self.wording.starts[line]

    @property
    def only_a_spouse_acts(self) -> bool:
        act = self.act
        return bool(act and SPOUSES_RIGHTS.search(self.text, act.end(), act.end() + 160))

    @cached_property
    def testimonium(self) -> re.Match[str] | None:
        found = list(formulas.TESTIMONIUM.finditer(self.text, self._after_act))
        lines = (at for at in self.wording.starts if at >= self._after_act)
        found += filter(None, (_SIGNED_ON.match(self.text, at) for at in lines))
        found.sort(key=lambda match: match.start())
        for match in found:
            # "Dated: ... Recorded: ..." lists the particulars of some other instrument.
            cites = re.search(r"(?i)recorded|book|instrument n", self.text[match.end() :][:60])
            if not (
                cites
                and match[0].lower().startswith("dated")
                and (match is not found[-1] or not self.grant)
            ):
                notarys = self._acknowledges and self._acknowledges.start() < match.start()
                return None if notarys else match
        return None

    @cached_property
    def acknowledgement(self) -> int:
        found = self._acknowledges
        if not found:
            return len(self.text)
        low = max(
            found.start() - 260, self.testimonium.end() if self.testimonium else self._after_act
        )
        venues = list(_VENUE.finditer(self.text, low, found.start()))
        # "... State of California: see Exhibit A" describes the land.
        venue = next((v for v in venues if self.testimonium or self._stands_first(v.start())), None)
        return venue.start() if venue else max(low, self.wording.paragraph_start(found.start()))

    @cached_property
    def end(self) -> int:
        """Where the terms end and the signing begins."""
        signature = _SIGNATURE.search(self.text, self._after_act)
        ends = [match.start() for match in (self.testimonium, signature) if match]
        return min([*ends, self.acknowledgement])

    @cached_property
    def attachment(self) -> int:
        """Where the first exhibit or rider after the signatures begins."""
        regions = map(self.wording.line_region, range(len(self.wording.lines)))
        headed = (a for a, b in regions if a > self.end and ATTACHMENT.fullmatch(self.text, a, b))
        return next(headed, len(self.text))

    @property
    def is_signed(self) -> bool:
        return self.end < len(self.text)

    @property
    def whereabouts(self) -> str:
        pages: dict[str, list[int]] = {}
        for line in self.lines:
            pages.setdefault(line.file, []).append(line.line.page)
        return "; ".join(
            f"{file_name(file)}, page {first}"
            if first == last
            else f"{file_name(file)}, pages {first}-{last}"
            for file, first, last in ((file, n[0], n[-1]) for file, n in pages.items())
        )

    @property
    def _after_act(self) -> int:
        return self.act.end() if self.act else 0

    def _stands_first(self, offset: int) -> bool:
        return offset - self.wording.starts[self.wording.line_at(offset)] < 14

    def _runs_into(self, line: int) -> bool:
        """Handwriting is read as ragged lines, which look like paragraphs and are not."""
        above = self.text[slice(*self.wording.line_region(line - 1))]
        prose = len(re.findall(r"\b[a-z]{2,}\b", above)) >= 3 and ":" not in above
        return self.wording.is_ocr and prose and not self.wording.lines[line].after_gap

    @cached_property
    def _acknowledges(self) -> re.Match[str] | None:
        return formulas.ACKNOWLEDGES.search(self.text, self._after_act)
