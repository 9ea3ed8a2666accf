"""A name that OCR read in several ways, settled by the instrument's other mentions of it."""

import re
from collections import defaultdict
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from titlechain.evidence.document import SURE
from titlechain.evidence.passage import Passage
from titlechain.reading.instruments.form_words import is_form_word
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.name_runs import Region, is_personal, name_runs
from titlechain.reading.instruments.side_words import SideWords, joined_pieces
from titlechain.reading.instruments.wording import Wording
from titlechain.values.names import fold, is_given_name, is_organisation

# Above this, a word stands as it was read, whatever other mentions say.
CERTAIN = 0.97

_WORD = re.compile(r"[^\W\d_][\w']*")
_DOUBTFUL_VOTE = 0.4


class _Mention(NamedTuple):
    wording: Wording
    region: Region
    neighbours: tuple[str, str]

    @property
    def vote(self) -> float:
        return 1.0 if self.wording.confidence(*self.region) >= SURE else _DOUBTFUL_VOTE


class Spellings:
    def __init__(self, instrument: Instrument, sides: list[SideWords]) -> None:
        self._wording = instrument.wording
        self._names = [name for side in sides for name in side.names]
        self._mentions: dict[str, list[_Mention]] = defaultdict(list)
        for wording in (self._wording, instrument.margins) if self._wording.is_ocr else ():
            found = list(_WORD.finditer(wording.text))
            texts = ["", *(word[0].lower() for word in found), ""]
            for at, word in enumerate(found):
                if word[0][0].isupper():
                    mention = _Mention(wording, word.span(), (texts[at], texts[at + 2]))
                    self._mentions[texts[at + 1]].append(mention)

    def votes_for(self, word: str) -> float:
        """One for each sure reading of it, and less for each doubtful one."""
        return sum(mention.vote for mention in self._mentions.get(word.lower(), ()))

    def words_of(self, side: SideWords) -> Passage:
        """An outvoted word gives way to a mention that was read the commoner way."""
        return joined_pieces([self._piece(piece, side.names) for piece in side.pieces])

    def _piece(self, piece: Region, names: list[Region]) -> Passage:
        (position, end), parts = piece, []
        for name in (n for n in names if piece[0] <= n[0] < end and self._mentions):
            parts += [self._wording.cut(position, name[0]), self._settled(name)]
            position = name[1]
        return Passage.join([*parts, self._wording.cut(position, end)], "")

    def _settled(self, name: Region) -> Passage:
        wording, position, parts = self._wording, name[0], []
        for word in _WORD.finditer(wording.text, *name):
            if better := self._commoner(word, name):
                parts += [wording.cut(position, word.start()), better.wording.cut(*better.region)]
                position = word.end()
        if parts:
            return Passage.join([*parts, wording.cut(position, name[1])], "")
        return wording.cut(*self._without_a_margin_note(name))

    def _commoner(self, word: re.Match[str], name: Region) -> _Mention | None:
        """A like word beside the same neighbour, so that Hansen is never taken for Hanson."""
        read, given = word[0].lower(), word.end() < name[1]
        own = next((m for m in self._mentions.get(read, ()) if m.region == word.span()), None)
        scanned = self._wording.lines[self._wording.line_at(word.start())].scanned
        certain = scanned and self._wording.confidence(*word.span()) >= CERTAIN
        if own is None or len(read) < 3 or certain or (given and is_given_name(read)):
            return None
        slips, side = (1 if len(read) < 6 else 2), int(word.start() == name[0])
        best, most = None, self.votes_for(read)
        for other, mentions in self._mentions.items():
            if is_form_word(other) or Levenshtein.distance(read, other, score_cutoff=slips) > slips:
                continue
            free = [m for m in mentions if not self._is_a_partys(m)]
            beside = [m for m in free if m.neighbours[side] == own.neighbours[side]]
            votes = self.votes_for(other) + (given and is_given_name(other))
            if beside and votes > most:
                best, most = max(beside, key=lambda mention: mention.vote), votes
        return best

    def _is_a_partys(self, mention: _Mention) -> bool:
        inside = any(start <= mention.region[0] < end for start, end in self._names)
        return inside and mention.wording is self._wording

    def _without_a_margin_note(self, name: Region) -> Region:
        """A name that ends in a word printed nowhere else may have run into the margin."""
        text = self._wording.text
        printed = text[slice(*name)]
        last = fold(printed).split()[-1]
        stray = is_form_word(last)
        if not stray and (is_organisation(printed) or len(self._mentions.get(last, ())) > 1):
            return name
        runs = [r for r in name_runs(self._wording, 0, len(text)) if r not in self._names]
        shorter = [end - start for start, end in runs if printed.startswith(f"{text[start:end]} ")]
        if shorter:
            return name[0], name[0] + max(shorter)
        repeated = (
            (start, end)
            for start, end in runs
            if is_personal(run := text[start:end])
            and run.split()[0] == printed.split()[0]
            and text.count(run) > 1
        )
        return next(repeated, name) if stray and is_personal(printed) else name
