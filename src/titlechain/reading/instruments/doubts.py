"""What OCR left in doubt in a stack: fields, and names that may be one party's."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from rapidfuzz.distance import Levenshtein

from titlechain.evidence.document import Document
from titlechain.evidence.notices import Hold
from titlechain.evidence.passage import Span
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.spelling import Spellings
from titlechain.reading.ocr_doubts import doubtful_field_holds, doubtful_words, unread_page_holds
from titlechain.record.instruments import Entry, Recital, Stance
from titlechain.values.names import Name, are_variants
from titlechain.values.numbers import CARDINALS, ORDINALS
from titlechain.vocabulary import words

_HELD_FIELDS = (
    "grantor",
    "grantee",
    "executed_on",
    "recorded_on",
    "reference",
    "interest",
    "land",
    "reservations",
)
# Letters that OCR takes for each other even when it is sure of itself.
_LOOK_ALIKES = (
    ("rn", "m"),
    ("cl", "d"),
    ("vv", "w"),
    ("ii", "u"),
    ("li", "h"),
    ("1", "l"),
    ("i", "l"),
    ("0", "o"),
    ("5", "s"),
    ("c", "e"),
)


class Scanned:
    """One entry, with the means to ask how surely its words were read."""

    def __init__(
        self,
        entry: Entry,
        instrument: Instrument,
        spellings: Spellings,
        documents: Mapping[str, Document],
    ) -> None:
        self.entry, self._instrument = entry, instrument
        self._spellings, self._documents = spellings, documents

    def holds(self) -> Iterator[Hold]:
        for file in dict.fromkeys(line.file for line in self._instrument.lines):
            if document := self._documents.get(file):
                fields = {field: self._doubtful(field, file) for field in _HELD_FIELDS}
                yield from doubtful_field_holds(self.entry.id, fields, document)
                pages = {line.line.page for line in self._instrument.lines if line.file == file}
                yield from unread_page_holds(file, document, self.entry.id, pages)

    def is_unsure_of(self, word: str, other: str, field: str) -> bool:
        """Whether `word` in this field could really be `other`."""
        if not self._instrument.wording.is_ocr:
            return False
        if self._spellings.times_printed(other) or _outline(word) == _outline(other):
            return True
        spans = self.entry.evidence.get(field, ())
        if not any(span.file in self._documents for span in spans):
            return self._spellings.times_printed(word) < 2
        weak = (
            s
            for span in spans
            for s in doubtful_words([span], self._documents[span.file], _CERTAIN)
        )
        return any(word in re.findall(r"\w+", span.quote.lower().replace("'", "")) for span in weak)

    def _doubtful(self, field: str, file: str) -> list[Span]:
        spans = [span for span in self.entry.evidence.get(field, ()) if span.file == file]
        return [
            w
            for w in doubtful_words(spans, self._documents[file])
            if not self._is_confirmed(w.quote, field)
        ]

    def _is_confirmed(self, printed: str, field: str) -> bool:
        """A set word of the form cannot be another, nor can a name that was read alike twice."""
        tokens = re.findall(r"\w+", printed.lower())
        if (
            field == "land"
            and not re.search(r"\d", printed)
            and not any(
                t in CARDINALS or re.match("north|south|east|west|[ns][ew]$", t) for t in tokens
            )
        ):
            return True
        known = (
            words("deeds", "not_in_names")
            | words("deeds", "formula_words")
            | words("deeds", "not_names_alone")
        )
        return all(
            (len(token) > 1 and (token in known or token in ORDINALS))
            or (field in ("grantor", "grantee") and self._spellings.times_printed(token) > 1)
            for token in tokens
        )


_CERTAIN = 0.97


def misread_names(scanned: list[Scanned]) -> Iterator[Recital]:
    """A grantor whom no deed names as grantee, beside a grantee who differs only by a slip."""
    takers = [(s, p.principal) for s in scanned for p in s.entry.grantee.parties]
    givers = [(s, p.principal) for s in scanned for p in s.entry.grantor.parties]
    strangers = [
        (s, name) for s, name in givers if not any(are_variants(name, t) for _, t in takers)
    ]
    seen: set[tuple[str, str]] = set()
    for (earlier, taker), (later, giver) in product(takers, strangers):
        slips = _differences(taker, giver) if earlier is not later else None
        unsure = slips and all(
            earlier.is_unsure_of(one, other, "grantee") or later.is_unsure_of(other, one, "grantor")
            for one, other in slips
        )
        if unsure and (taker.key, giver.key) not in seen:
            seen.add((taker.key, giver.key))
            spans = (*earlier.entry.evidence["grantee"], *later.entry.evidence["grantor"])
            quote = (
                f'"{taker.printed}" in {earlier.entry.id} and "{giver.printed}" in {later.entry.id}'
            )
            yield Recital((taker, giver), Stance.MISREAD, later.entry.id, quote, spans)


def _differences(one: Name, other: Name) -> list[tuple[str, str]] | None:
    """The pairs of words that differ, or None if the names are too far apart to be misreadings."""
    first, second = one.words, other.words
    if one.suffix != other.suffix:
        return None
    if len(first) != len(second):
        if "".join(first) == "".join(second):
            return [("".join(first),) * 2]
        if one.organisation or other.organisation or min(len(first), len(second)) != 2:
            return None
        first, second = (first[0], first[-1]), (second[0], second[-1])
    pairs = [(a, b) for a, b in zip(first, second, strict=True) if a != b]
    slips = [Levenshtein.distance(_outline(a), _outline(b)) for a, b in pairs]
    near = all(n <= 1 + (len(a) > 5) for n, (a, _) in zip(slips, pairs, strict=True))
    return pairs if near and sum(slips) <= 3 and sum(slips) * 4 < len(one.key) else None


def _outline(word: str) -> str:
    for letters, twin in _LOOK_ALIKES:
        word = word.replace(letters, twin)
    return word
