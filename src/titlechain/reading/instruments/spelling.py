"""A name that OCR read in several ways, settled by the instrument's other mentions of it."""

import re
from collections import Counter

from rapidfuzz.distance import Levenshtein

from titlechain.evidence.passage import Passage
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.name_runs import Region, is_personal, name_runs
from titlechain.reading.instruments.side_words import SideWords, joined_pieces
from titlechain.values.names import fold, is_given_name, is_organisation
from titlechain.vocabulary import words

_WORD = re.compile(r"[^\W\d_][\w']{2,}")


class Spellings:
    def __init__(self, instrument: Instrument, sides: list[SideWords]) -> None:
        self._instrument = instrument
        self._counts: Counter[str] = Counter()
        self._first: dict[str, Passage] = {}
        self._names = [name for side in sides for name in side.names]
        for wording in (
            (instrument.wording, instrument.margins) if instrument.wording.is_ocr else ()
        ):
            for word in _WORD.finditer(wording.text):
                if word[0][0].isupper():
                    self._counts[word[0].lower()] += 1
                    if word[0].lower() not in self._first:
                        self._first[word[0].lower()] = wording.cut(*word.span())

    def times_printed(self, word: str) -> int:
        return self._counts[word.lower()]

    def words_of(self, side: SideWords) -> Passage:
        """An outvoted word gives way to a mention that was read the commoner way."""
        return joined_pieces([self._piece(piece, side.names) for piece in side.pieces])

    def _piece(self, piece: Region, names: list[Region]) -> Passage:
        instrument, (position, end) = self._instrument, piece
        parts: list[Passage] = []
        for name in (n for n in names if piece[0] <= n[0] < end and self._counts):
            parts += [instrument.cut(position, name[0]), self._settled(name)]
            position = name[1]
        return Passage.join([*parts, instrument.cut(position, end)], "")

    def _settled(self, name: Region) -> Passage:
        instrument, position = self._instrument, name[0]
        parts: list[Passage] = []
        for word in _WORD.finditer(instrument.text, *name):
            if better := self._commoner(word[0].lower(), word.end() < name[1]):
                parts += [instrument.cut(position, word.start()), self._first[better]]
                position = word.end()
        if parts:
            return Passage.join([*parts, instrument.cut(position, name[1])], "")
        return instrument.cut(*self._without_a_margin_note(name))

    def _without_a_margin_note(self, name: Region) -> Region:
        """A name that ends in words printed nowhere else may have run into the margin."""
        text = self._instrument.text
        printed = text[slice(*name)]
        last = fold(printed).split()[-1]
        if (is_organisation(printed) and last != "county") or (
            self._counts[last] > 1 and self._is_a_name(last)
        ):
            return name
        runs = [
            r for r in name_runs(self._instrument.wording, 0, len(text)) if r not in self._names
        ]
        fuller = [
            r for r in runs if is_personal(text[slice(*r)]) or printed.startswith(text[slice(*r)])
        ]
        begun = [r for r in fuller if printed.startswith(f"{text[slice(*r)]} ")]
        if begun:
            return name[0], name[0] + max(end - start for start, end in begun)
        alike = [r for r in fuller if text[slice(*r)].split()[0] == printed.split()[0]]
        repeated = [r for r in alike if text.count(text[slice(*r)]) > 1]
        return repeated[0] if repeated and not self._is_a_name(last) else name

    def _commoner(self, word: str, given: bool) -> str | None:
        if given and is_given_name(word):
            return None  # Mary and Mark may both be in the deed
        slips = 1 if len(word) < 7 else 2
        rivals = [
            (count + 2 * (given and is_given_name(other)), other)
            for other, count in self._counts.items()
            if other != word
            and Levenshtein.distance(word, other, score_cutoff=slips) <= slips
            and self._is_a_name(other)
        ]
        count, best = max(rivals, default=(0, word))
        return best if count > self._counts[word] else None

    def _is_a_name(self, word: str) -> bool:
        lists = ("not_in_names", "not_names_alone", "formula_words", "jurisdictions")
        return not any(word in words("deeds", key) for key in lists)
