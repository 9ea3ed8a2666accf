"""What a clause says that its subject is, is not, or is one of: open, not recorded, on Mondays."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from titlechain.audit.propositions import AUXILIARY, subject_before
from titlechain.audit.scopes import axis_values
from titlechain.audit.terms import Part, Terms, stem, stems, terms_of, tokens

_COPULA = re.compile(
    r"(?i) (?P<verb>is|are|was|were|remains?|stays?|lies|(?:has|have)(?= (?:\w+ )?been)|will|can)"
    r"(?:(?P<no>not|n't| not| never| no longer)| (?:been|be|stay|remain|stored|kept|now|still"
    r"|already|currently|therefore|\w+ly))* "
)
_PREFIX = re.compile(
    r"^(?:non-?|un(?!der|i[tfvqo])|ir(?=re)|in(?=eligib|activ|complet|suffic|adequ|valid|compat"
    r"|access))"
)
_WEEKDAY = re.compile(
    r"\b(?:on|every|each) ((?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)(s?)\b(?!,? (?:\d|and|or|to"
    r"|through|[A-Z]))"
)


class Said(NamedTuple):
    thing: str
    question: str
    answer: str
    step: str = ""
    context: Terms = frozenset()


def qualities_in(clause: str) -> Iterator[Said]:
    found = _COPULA.search(clause)
    thing = subject_before(clause[: found.start()]) if found else ""
    if found and thing and not re.match(r"(?i)(?:an?|no) ", thing):
        tense = "past" if found["verb"] in ("was", "were") else ""
        fronted = re.match(
            r"(?i)(?:during|in|at|on|for|after|before) .*(?= the )", clause[: found.start()]
        )
        predicate = f"{clause[found.end() :].split(', ')[0]} {fronted[0] if fronted else ''}"
        yield from _of_a_predicate(thing, predicate.strip(), bool(found["no"]), tense)
    weekday = _WEEKDAY.search(clause)
    verb = re.search(rf" (?:{AUXILIARY}|meets?|runs?|opens?|takes?)\b", clause)
    if weekday and verb and (weekday[2] or weekday[0][0] == "e") and not (found and found["no"]):
        action = terms_of(clause[verb.start() : weekday.start()])
        yield Said(
            subject_before(clause[: verb.start()]), "which day", f"on {weekday[1]}s", "", action
        )


def _of_a_predicate(thing: str, predicate: str, denied: bool, tense: str) -> Iterator[Said]:
    pattern, values = axis_values("qualities")
    listed = pattern.match(
        re.sub(r"^\w+ (?:days|weeks|months) |^(?:made|built) (?:of|from|in) |^an? ", "", predicate)
    )
    if listed and not denied:
        axis, side = values[listed[0].lower()]
        rest = predicate.partition(listed[0])[2]
        yield Said(thing, f"which {axis}", side, tense, _circumstances(rest.split(" and ")[0]))
    first = next(iter(tokens(predicate[:40])), None)
    if not first or first.start or first.part is not Part.WORD or first.text.endswith("ing"):
        return
    word = _PREFIX.sub("", predicate.lower()).split()[0].strip(",")
    denied ^= bool(_PREFIX.match(first.text))
    root = stem(re.sub(r"(?:ible|able)$", "ed", word))
    if root not in stems("vague"):
        said = _circumstances(predicate.partition(" ")[2])
        yield Said(thing, f"is {root}", f"not {word}" if denied else word, tense, said)


def _circumstances(text: str) -> Terms:
    return terms_of(text) | frozenset(re.findall(r"\d+", text))
