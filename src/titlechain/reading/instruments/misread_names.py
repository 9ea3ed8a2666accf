"""Names in two instruments that may be one party's, misread."""

import re
from collections.abc import Iterator
from itertools import product

from rapidfuzz.distance import Levenshtein

from titlechain.reading.instruments.doubts import Scanned
from titlechain.reading.instruments.spelling import CERTAIN
from titlechain.record.instruments import Recital, Stance
from titlechain.values.names import Name, are_variants, fold

# Letters that OCR takes for each other even when it is sure of itself.
_LOOK_ALIKES = {"rn": "m", "cl": "d", "vv": "w", "ii": "u", "li": "h", "1": "l", "i": "l", "0": "o"}
_LOOK_ALIKES |= {"5": "s", "c": "e"}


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
            _may_be(earlier, "grantee", one, other) or _may_be(later, "grantor", other, one)
            for one, other in slips
        )
        cut_short = earlier is not later and (
            _is_cut_from(earlier, taker, giver) or _is_cut_from(later, giver, taker)
        )
        if (unsure or cut_short) and (taker.key, giver.key) not in seen:
            seen.add((taker.key, giver.key))
            spans = (*earlier.entry.evidence["grantee"], *later.entry.evidence["grantor"])
            quote = (
                f'"{taker.printed}" in {earlier.entry.id} and "{giver.printed}" in {later.entry.id}'
            )
            yield Recital((taker, giver), Stance.MISREAD, later.entry.id, quote, spans)


def _is_cut_from(scanned: Scanned, read: Name, whole: Name) -> bool:
    """A speck ended the name early or began it late, and the page has the rest beside it."""
    part, full = fold(read.printed), fold(whole.printed)
    if not (full.startswith(f"{part} ") or full.endswith(f" {part}")):
        return False
    instrument = scanned.instrument
    terms = f" {fold(instrument.text[: instrument.end])} "
    return instrument.wording.is_ocr and terms.count(f" {full} ") == terms.count(f" {part} ") > 0


def _may_be(scanned: Scanned, field: str, word: str, other: str) -> bool:
    """Whether `word` in this field could really be `other`."""
    if not scanned.instrument.wording.is_ocr:
        return False
    if scanned.spellings.votes_for(other) or _outline(word) == _outline(other):
        return True
    if not any(line.scanned for line in scanned.instrument.lines):
        return scanned.spellings.votes_for(word) < 2
    # OCR has no confidence to give for a letter that it left out.
    lost_a_letter = len(other) - len(word) == 1 == Levenshtein.distance(word, other)
    if lost_a_letter and len(word) > 3 and scanned.spellings.votes_for(word) < 2:
        return True
    weak = (span.quote.lower().replace("'", "") for span in scanned.words_under(field, CERTAIN))
    return any(word in re.findall(r"\w+", quote) for quote in weak)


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
    for letters, twin in _LOOK_ALIKES.items():
        word = word.replace(letters, twin)
    return word
