"""A sentence's clauses, and the thing named on either side of a word in one."""

import re
from functools import cache

from titlechain.audit.terms import Terms, stem
from titlechain.vocabulary import words

_BETWEEN_CLAUSES = re.compile(
    r"(?i); |: |,? (?=(?:because|although|though|whereas|while|but|if|unless|once|until|when)\b)"
    r"|, (?:and|so|yet|which means) |, (?=which\b|the\b|we\b|an?\b|no\b|it\b|its\b|our\b|all\b)"
    r"| and (?=(?:the|we|its|our|no) \w+(?: \w+){0,2} (?:is|are|was|were|has|have|will)\b)"
)
_BEGINS_ANEW = re.compile(
    r"; |, (?:and|but|so|yet) |\b(?:because|so that|whereas|but) |, (?:since|although|though"
    r"|while) |^(?:Since|Because|Although|Though|While|As(?! of| at)|Given that|Now that) [^,]*, "
)
_GOES_ON = re.compile(
    r"; |, (?:and|but|so|yet|which|who|where|since|an?|as(?! of| at)|with|(?!assuming|excluding"
    r"|including|during|starting|beginning)\w+ing)\b| (?:because|so that|although|though|whereas"
    r"|while|but|which|who|that (?=\w+ \w+ \w+))| and (?:would|will|is|was|are|were|has|have|had"
    r"|can|should|must|we|it|they|\w+s (?=the|an?|its))\b"
)
_REASONS = re.compile(
    r"^(?:Since|Because|Although|Though|Given that|Now that|As (?=\w+ed\b|set out))[^,]*, "
    r"|,? (?:because|so that|although|even though) .*?(?=\.?$)|, (?:so|since) .*?(?=\.?$)"
)
_SUPPOSES = re.compile(
    r"(?i)\b(?:if|unless|once|until|when|whenever|whether|before|after|provided|would|could|might"
    r"|(?-i:may)|should|assum\w+|suppos\w+|ensure|confirm that|whose)\b"
)
AUXILIARY = (
    r"(?:is|are|was|were|be|been|being|has|have|had|will|shall|must|does|do|did|remains?|now|still"
    r"|already|also|since|to|all|both|\w+ly|scheduled|planned|expected|set|slated|due)"
)
_TRAILING = re.compile(rf"(?i)(?:,| \([^()]*\))?(?: (?:which|that|who))?(?: {AUXILIARY})* *$")
_WORD = re.compile(r"[^\W_][\w&'-]*|[^\w\s]")


def clauses_in(text: str) -> list[str]:
    text = re.sub(r"^((?:Because|Since|Although|Though|While|As) [^,]*),", r"\1;", text)
    return [clause.strip(" .") for clause in _BETWEEN_CLAUSES.split(text) if clause.strip(" .")]


def stretch_around(text: str, start: int, end: int) -> str:
    """The words that bear on a span, without the remarks that the sentence goes on to make."""
    begins = max((found.end() for found in _BEGINS_ANEW.finditer(text, 0, start)), default=0)
    ends = _GOES_ON.search(text, end)
    return text[begins : ends.start() if ends else None]


def without_reasons(text: str) -> str:
    """A sentence less its "because" and "so that", which have a tense and negation of their own."""
    return _REASONS.sub("", text)


def reasons_in(text: str) -> list[str]:
    """What `without_reasons` leaves out, less the words that join it on."""
    joint = (
        r"(?i)^,? ?(?:because|so that|so|since|although|though|even though|given that|now that) "
    )
    return [re.sub(joint, "", found[0]).strip(", ") for found in _REASONS.finditer(text)]


def is_supposed(clause: str) -> bool:
    return bool(_SUPPOSES.search(clause))


@cache
def _bounds() -> frozenset[str]:
    listed = (words("audit", key) for key in ("prepositions", "conjunctions", "pronouns"))
    return frozenset().union(*listed, {"ahead", "not", "no"}) - {"of"}


def _ends_a_phrase(word: str) -> bool:
    auxiliary = re.fullmatch(r"is|are|was|were|be|been|has|have|had|will|shall|must|can", word)
    return not word[0].isalnum() or word in _bounds() or bool(auxiliary)


def phrase_before(text: str) -> str:
    """The noun phrase that a text ends with, past any auxiliaries: "the lease of the yard"."""
    found = _WORD.findall(_TRAILING.sub("", text[-160:], 1))
    run: list[str] = []
    for n in range(len(found) - 1, -1, -1):
        word = found[n].lower()
        if _ends_a_phrase(word) or len(run) > 7:
            break
        run.insert(0, found[n])
        if word in words("audit", "determiners") and (not n or found[n - 1] != "of"):
            break
    return " ".join(run).removeprefix("of ")


def subject_before(before: str) -> str:
    """Of "the permit for the crossing", all of it; and nothing of "two of the permits"."""
    last = phrase_before(before)
    rest = before[: before.rfind(last)] if last else ""
    if link := re.search(r"\b(?:for|with|from|on|to|in|at) $", rest):
        return f"{phrase_before(rest[: link.start()])} of {last}"
    return "" if re.match(r"(?i)(?:\d+|one|two|three|four|five|half) ", last) else last


def phrase_after(text: str) -> str:
    run: list[str] = []
    for printed in _WORD.findall(text[:160]):
        word = printed.lower()
        opens_another = (
            run and run[-1] not in ("of", "all") and word in words("audit", "determiners")
        )
        if _ends_a_phrase(word) or opens_another or len(run) > 7:
            break
        run.append(printed)
    return " ".join(run).removesuffix(" of")


def named_by(phrase: str) -> Terms:
    """Unlike `terms_of`, this keeps a "plan" and a "report", since here they are nouns."""
    idle = (
        words("audit", "determiners")
        | words("audit", "fillers") - {"new", "existing", "well"}
        | {"of"}
    )
    found = re.findall(r"[^\W_]+", re.sub(r"'s\b", "", phrase))
    return frozenset(
        word if word.isupper() and len(word) == 1 and n else stem(word)
        for n, word in enumerate(found)
        if word.lower() not in idle or (word == "A" and n)
    )


def head_of(phrase: str) -> str:
    found = re.findall(r"[^\W\d_]{2,}", phrase.split(" of ")[0])
    return stem(found[-1]) if found else ""
