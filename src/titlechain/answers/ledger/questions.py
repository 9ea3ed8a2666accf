"""What a question names: parties, entries, a date and land. The rest is its frame."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from rapidfuzz.distance import OSA

from titlechain.answers.ledger.tract import Tract
from titlechain.answers.terms import STOP_WORDS, flattened, stem, stems
from titlechain.evidence.passage import file_name
from titlechain.values.dates import When, find_dates
from titlechain.values.names import LEGAL_FORMS, fold, parse_name
from titlechain.values.references import find_references, parse_references
from titlechain.vocabulary import spellings, words

PARTY, ENTRY, DAY = "@", "#", "%"

_KNOWN = stems("ledger_words")
_ABBREVIATED = spellings("answers", "in_a_description")
_TOKEN = re.compile(r"'s\b|[^\W_]+|&|[\0\1]")
_ENTRY = re.compile(
    r"(?i)\b(?:(?:entry|item|instrument|link)(?: no\.?| number)? #?e?|e)(\d{1,6})\b(?![/-])"
    r"|#(\d{1,6})\b"
)
_BOOK_AND_PAGE = re.compile(r"\b\d{1,5}/\d{1,5}\b")
_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b(?![/-])")
_YEARS = re.compile(
    r"(?i)\b(?:between|from) ((?:1[6-9]|20)\d\d)(?: (?:and|to|through|until) | ?- ?)(\d{4})\b"
)
_NUMBERED = re.compile(
    r"(?i)\b(lot|block|blk|sec)(?:tion)?s?\.? ?(?:no\.? ?)?"
    r"(\d+(?:(?:,? (?:and |& |through )?|-)\d+\b)*)"
)
_SECTION = re.compile(r"(?i)\b(\d+)-T?\d+[NS]-")
_OFTEN_MISSPELT = sorted(words("answers", "often_misspelt"))
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "family"})


class Named(NamedTuple):
    """A party as the question has it, and the folded names in the record that it may mean."""

    words: str
    names: frozenset[str]


class Question(NamedTuple):
    """`frame` is in lower case, with a mark for each thing named. `unknown` words are neither."""

    frame: str
    parties: tuple[Named, ...]
    entries: frozenset[str]
    when: When | None
    unknown: tuple[str, ...]
    names_the_land: bool
    last_year: int | None = None

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.frame))

    @property
    def anyone(self) -> frozenset[str]:
        return frozenset().union(*(party.names for party in self.parties))

    def falls_on(self, *days: date | None) -> bool:
        """Whether any of the days is at, before or after the date asked about."""
        if not self.when:
            return True
        wanted = tuple(filter(None, (self.when.year, self.when.month, self.when.day)))
        found = [(day.year, day.month, day.day)[: len(wanted)] for day in days if day]
        if self.last_year:
            return any(wanted <= one <= (self.last_year,) for one in found)
        if self.has(r"\b(?:before|prior to) %"):
            return any(one < wanted for one in found)
        if self.has(r"\b(?:after|since) %"):
            return any(one > wanted or (one == wanted and self.has("since")) for one in found)
        return wanted in found


def is_ledger_word(word: str) -> bool:
    return word.lower() in STOP_WORDS or word in ("'s", "&") or stem(word) in _KNOWN


def _mended(word: str) -> str | None:
    """A long word of the trade with a letter wrong, such as "morgage"."""
    near = (one for one in _OFTEN_MISSPELT if OSA.distance(word, one) == 1)
    return next(near, None) if word.islower() else None


def words_of(text: str) -> list[str]:
    return _TOKEN.findall(flattened(text).replace("\0", " ").replace("\1", " "))


def read_question(text: str, tract: Tract) -> Question:
    text, entries = _without_entries(flattened(text), tract)
    last_year = None
    if years := _YEARS.search(text):
        first_year, last_year = sorted(map(int, years.groups()))
        text = text.replace(years[0], f"between {first_year}")
    text, when = _without_a_date(text)
    words: list[str] = _TOKEN.findall(text)
    known = {name: _parts(name) for name in tract.names}
    land = _land_words(tract)
    frame: list[str] = []
    parties: list[Named] = []
    unknown: list[str] = []
    at, names_the_land = 0, False
    while at < len(words):
        word = words[at]
        length, names = _name_at(words, at, known, land)
        if length:
            group = frozenset().union(*map(tract.one_party, names))
            whole = names[0] if len(group) == len(tract.one_party(names[0])) else None
            parties.append(Named(whole or " ".join(words[at : at + length]), group))
            frame.append(PARTY)
        elif word in "\0\1":
            frame.append(ENTRY if word == "\0" else DAY)
        elif is_ledger_word(word):
            frame.append(word.lower())
        elif _ABBREVIATED.get(fold(word), fold(word)) in land:
            names_the_land = True
            frame.append("land")
        elif mended := _mended(word):
            frame.append(mended)
        elif fold(word) not in _TITLES:
            unknown.append(word)
        at += length or 1
    unknown = unknown or _other_land(text, tract)
    return Question(
        " ".join(frame), tuple(parties), entries, when, tuple(unknown), names_the_land, last_year
    )


def _numbered(text: str) -> set[tuple[str, str]]:
    found = _NUMBERED.findall(text.lower().replace("blk", "block"))
    found += [("sec", number) for number in _SECTION.findall(text)]
    return {(kind, n.lstrip("0")) for kind, listed in found for n in re.findall(r"\d+", listed)}


def _other_land(text: str, tract: Tract) -> list[str]:
    """Lot 3 is not Lot 7 of Block 3, though the description has both of its words."""
    own = _numbered(tract.result.tract or "")
    return sorted(n for kind, n in _numbered(text) - own if kind in dict(own))


def _without_entries(text: str, tract: Tract) -> tuple[str, frozenset[str]]:
    """An entry is named by its id or by its recording reference."""
    named: list[tuple[int, int, list[str]]] = []
    for match in _ENTRY.finditer(text):
        entry = f"E{int(match[1] or match[2])}"
        named.append((*match.span(), [entry] * (entry in tract.entries)))
    cited = [(one.start, one.end, one.reference.key) for one in find_references(text)]
    cited += [(*m.span(), m[0].partition("/")[::2]) for m in _BOOK_AND_PAGE.finditer(text)]
    for start, end, key in cited:
        own = (
            entry.entry
            for entry in tract.entries.values()
            if any(one.key == key for one in parse_references(entry.reference))
        )
        named.append((start, end, list(own)))
    for start, end, entries in named:
        if entries and "\0" not in text[start:end]:
            text = text[:start] + "\0".ljust(end - start) + text[end:]
    return text, frozenset(entry for _, _, entries in named for entry in entries)


def _without_a_date(text: str) -> tuple[str, When | None]:
    for found in find_dates(text):
        when = found.when.not_after(date.today())
        if when.year and not when.impossible:
            return f"{text[: found.start]} \1 {text[found.end :]}", when
    if year := _YEAR.search(text):
        return f"{text[: year.start()]} \1 {text[year.end() :]}", When(int(year[0]), None, None)
    return text, None


def _land_words(tract: Tract) -> set[str]:
    result = tract.result
    text = f"{result.tract or ''} {result.county or ''} {result.state or ''}"
    words = fold(re.sub(r"[\W_]", " ", f"{text} {file_name(result.file)}")).split()
    words += [part for word in words for part in re.findall(r"^[nsew]{1,2}(?=\d$)|\d+", word)]
    return {_ABBREVIATED.get(word, word) for word in words}


def _parts(name: str) -> frozenset[str]:
    return frozenset((*map(fold, words_of(name)), *parse_name(name).words))


def _name_at(
    words: Sequence[str], at: int, known: dict[str, frozenset[str]], land: set[str]
) -> tuple[int, list[str]]:
    """The longest run of words that is part of some party's name, and those parties."""
    fitting, best = list(known), (0, list[str]())
    if words[at].lower() in STOP_WORDS and words[at] not in ("Will", "May", "A", "S"):
        return best
    in_capitals = words[at][0].isupper()
    for end in range(at + 1, len(words) + 1):
        word, run = words[end - 1], words[at:end]
        fitting = [name for name in fitting if _fits(word, known[name], len(run) > 1)]
        if not fitting:
            break
        whole = [name for name in fitting if known[name] <= set(map(fold, run))]
        telling = [w for w in run if len(w) > 1 and not is_ledger_word(w)]
        if word.lower() in STOP_WORDS and len(word) > 1:
            continue
        if in_capitals and word.islower() and is_ledger_word(word) and not whole:
            continue  # "the Tallgrass minerals"
        is_the_land = set(map(fold, run)) <= land and words[end : end + 1] == ["County"]
        proper = at > 0 and all(w[0].isupper() or w == "of" for w in run) and len(run) > 1
        if (telling or (whole and (len(run) > 1 or in_capitals)) or proper) and not is_the_land:
            best = (len(run), whole if len(run) > 1 and whole else fitting)
    return best


def _fits(word: str, parts: frozenset[str], goes_on: bool) -> bool:
    folded = fold(word)
    if word in ("'s", "\0", "\1"):
        return False
    if folded in parts or (len(folded) > 4 and folded.removesuffix("s") in parts):
        return True
    return goes_on and folded in LEGAL_FORMS and not parts.isdisjoint(LEGAL_FORMS)
