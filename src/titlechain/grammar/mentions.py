"""Names inside running text: one at a time, or as a whole side with its descriptions."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from titlechain.grammar.descriptions import AGENT, DESCRIPTION, GUARDIAN
from titlechain.grammar.sentences import BLANKED, STOP_WORDS, Region
from titlechain.values.names import (
    LEGAL_FORMS,
    SUFFIXES,
    Name,
    fold,
    is_given_name,
    is_organisation,
    parse_name,
)
from titlechain.values.patterns import pattern
from titlechain.vocabulary import words

MOST_NAMES = 200  # in one sentence, where each is weighed against the others
_WORD = pattern(r"[^\W_](?:[\w.]|['-](?=\w))*|&", re.NOFLAG)
_PARTICLES = words("names", "particles")
_FORM = r"l\.? ?l\.? ?[cp]|l\.?p|n\.a|inc(?:orporated)?|corp(?:oration)?|co(?:mpany)?|ltd|limited"
_ENDING = pattern(rf",? (?:jr|sr|junior|senior|ii|iii|iv|{_FORM})\b\.?")
_COMPANY_AHEAD = pattern(rf"(?: (?-i:[A-Z][a-z]+))?,? (?:{_FORM})\b")
_LINK = pattern(r"(?:[,;]? (?:and|&) |[,;] | of (?:the )?| )(?:the (?=(?-i:[A-Z])))?")
_GAP = re.compile(r",? ")
_COMPANION = pattern(
    r",? (?P<link>and(?: also)?|&|also|plus|(?:together |along )?with|as well as) "
    r"(?:(?:his|her|their) (?:\w+ )?(?:child(?:ren)?|sons?|daughters?|brothers?|sisters?|siblings"
    r"|mother|father|parents|nieces?|nephews?|cousins?|family|partners?)\b|(?P<name>(?-i:[A-Z][a-z]+)))"
)
_SET_BESIDE = pattern(
    r",? ?(?:(?P<joining>[~/+*^=]|\b(?:and/or|or)\b)|[^\w\s,;]{1,3}"
    r"|(?<= )(?-i:y|et|[aeu][nu]d)\b) ?"
)
_NOTHING_SAID_OF_IT = pattern(
    rf"\s*(?:$|[.;|)~/*]|,? ?(?:[{BLANKED}(]|(?:dated|recorded|filed|conveying|on)\b))"
)
_A_PLACE = pattern(r"\b(?:county|parish|township|addition|records?|street|road|avenue)\b")
_ACTS_THROUGH = pattern(rf"[^;]{{0,60}}?(?:{AGENT}|{GUARDIAN})")
_SIDE_ASIDE = pattern(
    r" \((?:[^()]{1,3}|(?-i:[A-Z]\w+)|\W+|[^()]*(?:k/a|formerly|n[eé]e|deceased|wife|husband"
    r"|survivor)[^()]*)\)|,? (?:and )?\"(?:now|late|of) [^\"]{1,60}\""
)


class Mention(Struct, frozen=True):
    name: Name
    start: int
    end: int


class KnownNames:
    """The record's own parties, so that they are found in any letter case and either order."""

    def __init__(self, names: Iterable[Name]) -> None:
        self.names = {name.key: name for name in names}
        self._spelled: dict[str, Name] = {}
        for name in self.names.values():
            if len(name.words) > 1:
                self._spelled[fold(name.printed)] = self._spelled[name.key] = name
        self._first_words = {spelling.split()[0] for spelling in self._spelled}

    def at(self, text: str, start: int) -> Mention | None:
        tokens = _WORD.finditer(text, start, start + 120)
        first = next(tokens, None)
        if not first or fold(first[0]).partition(" ")[0] not in self._first_words:
            return None
        for token in reversed([first, *islice(tokens, 11)]):
            end = token.end() - 2 * token[0].endswith("'s")
            candidate = text[start:end]
            name = self._spelled.get(fold(candidate))
            if name is None and is_organisation(candidate):
                name = self.names.get(parse_name(candidate).key)
            if name and not re.search(r"[;:()]", candidate):
                return Mention(name, start, end)
        return None


def name_mentions(text: str, known: KnownNames) -> list[Mention]:
    mentions, position = [], 0
    while word := _WORD.search(text, position):
        listed = known.at(text, word.start())
        end = _name_end(text, word.start())
        second = _WORD.search(text, word.end())
        opens_the_sentence = not text[: word.start()].strip(' "(') and not is_given_name(word[0])
        if (
            not listed
            and opens_the_sentence
            and second
            and second.start() < end
            and known.at(text, second.start())
        ):
            position = word.end()
        elif listed and not (end > listed.end + 1 and _extends(text, listed.end, end)):
            mentions.append(listed)
            position = listed.end
        elif end > word.start():
            printed = text[word.start() : end].removesuffix("'s")
            if re.search(r"[a-z]{3}\.$", printed, re.I) and not _ENDING.search(printed[-8:]):
                printed = printed[:-1]
            name = parse_name(printed)
            mentions.append(
                Mention(known.names.get(name.key, name), word.start(), word.start() + len(printed))
            )
            position = end
        else:
            position = word.end()
    return mentions


def party_phrases(text: str) -> list[Region]:
    """Each stretch of a sentence that names a side, such as "Hugh Bell and wife, Mae"."""
    regions, position = [], 0
    while word := _WORD.search(text, position):
        start = word.start()
        opening = DESCRIPTION.match(text, start)
        if opening and opening.lastgroup in (
            "estate_of",
            "heirs",
            "trustee",
            "executor",
            "officer",
        ):
            end = _phrase_end(text, start, opening.end())
            if end == opening.end() and opening.lastgroup != "officer":
                end = start
        else:
            first = (
                start + 4
                if word[0] == "The"
                and is_organisation(text[start + 4 : _name_end(text, start + 4)])
                else start
            )
            end = _name_end(text, first)
            end = _phrase_end(text, start, end) if end > first else start
        if end > start:
            regions.append((start, end))
        position = max(end, word.end())
    return regions


def companion_after(text: str, end: int, on_suspicion: bool = False) -> Region | None:
    """The start of "and her children" or "together with Tom", after the name that ends here."""
    match = _COMPANION.match(text, end)
    if not match:
        return None
    plain = match["link"].lower() != "with" and (not match["name"] or is_given_name(match["name"]))
    return match.span() if plain or on_suspicion else None


def bare_name_after(masked: str, end: int) -> Region | None:
    """A full name, of which nothing is said, that some mark sets beside the one ending here."""
    mark = _SET_BESIDE.match(masked, end)
    if not mark:
        return None
    start, stop = mark.end(), _name_end(masked, mark.end())
    name = masked[start:stop]
    words = name.split()
    if len(words) < 2 or _A_PLACE.search(name):
        return None
    if not (name.endswith(".") or _NOTHING_SAID_OF_IT.match(masked, stop)):
        return None
    # A mark that also parts the other fields may lead to any words in capitals.
    joins = mark["joining"] and f" {mark['joining']} " not in masked[:end]
    named = is_given_name(words[0]) or any(re.fullmatch(r"[A-Z]\.", word) for word in words[:-1])
    return (start, stop) if joins or named or fold(words[-1]) in LEGAL_FORMS else None


def _extends(text: str, known_end: int, end: int) -> bool:
    """Whether more words make another name: "Harlan Voss, Jr." is not a mention of Harlan Voss."""
    rest = text[known_end:end]
    return bool(_ENDING.match(rest)) or (not rest.isupper() and not rest.startswith("'s"))


@lru_cache(maxsize=4096)
def _is_name_word(word: str) -> bool:
    initial = re.fullmatch(r"[A-Z]\.?", word) and word != "A"
    return bool(initial) or (word[0].isupper() and word.lower().rstrip(".") not in STOP_WORDS)


def _name_end(text: str, start: int) -> int:
    """The end of the single name that begins at `start`, or `start` when none does."""
    first = _WORD.match(text, start)
    if not first or not _is_name_word(first[0]):
        return start
    end = position = start
    while word := _WORD.match(text, position):
        spelled = word[0]
        following = (
            _WORD.match(text, word.end() + 1) if text[word.end() : word.end() + 1] == " " else None
        )
        name_follows = following is not None and _is_name_word(following[0])
        if text[word.end() : word.end() + 1] == "/" and len(spelled) == 1:
            break
        if _is_name_word(spelled) or (
            end > start and spelled == "A" and (name_follows or not following)
        ):
            if (
                end > start
                and DESCRIPTION.match(text, position)
                and spelled.lower() not in ("a.", "a")
            ):
                break
            end = word.end()
        elif end > start and name_follows and following is not None:
            so_far = text[start:end]
            organisation = is_organisation(so_far) and fold(so_far).split()[-1] not in LEGAL_FORMS
            joins = spelled in _PARTICLES or (spelled.lower() == "of" and organisation)
            joins = joins or (
                spelled == "&"
                and is_organisation(text[following.start() : _name_end(text, following.start())])
            )
            if not joins:
                break
        elif end > start and spelled.istitle() and _COMPANY_AHEAD.match(text, word.end()):
            end = word.end()
        else:
            break
        while ending := _ENDING.match(text, end):
            end = ending.end()
        if text[max(end, word.end()) : max(end, word.end()) + 1] != " " or (
            end > word.end()
            and fold(text[word.end() : end]) in SUFFIXES
            and not is_organisation(text[end : end + 20])
        ):
            break
        position = max(end, word.end()) + 1
    return end


def _phrase_end(text: str, start: int, end: int) -> int:
    after_to = bool(re.search(r"(?i)\b(?:un)?to $", text[max(0, start - 6) : start]))
    while True:
        if aside := _SIDE_ASIDE.match(text, end):
            end = aside.end()
            continue
        link = _LINK.match(text, end)
        if not link:
            return end
        gap = _GAP.match(text, end)
        description = DESCRIPTION.match(text, gap.end()) if gap else None
        description = description or DESCRIPTION.match(text, link.end())
        if description and _belongs(description, after_to):
            end = description.end()
        elif link[0].lower().startswith(" of the") and re.match(
            r"(?i)\w+ part", text[link.end() :]
        ):
            return end
        elif (name_end := _name_end(text, link.end())) > link.end():
            end = name_end
        else:
            return end


def _belongs(description: re.Match[str], after_to: bool) -> bool:
    if description.lastgroup == "by":
        return not after_to and bool(_ACTS_THROUGH.match(description.string, description.end()))
    return not re.search(
        r"(?i)\b(?:part|grant(?:or|ee)s?|record|owner)$|^by |^estate$", description[0]
    )
