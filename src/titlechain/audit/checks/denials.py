"""Two clauses that say the same but for a "not"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from titlechain.audit.amounts import DATE, amounts_in
from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.outline import Role, Statement
from titlechain.audit.propositions import clauses_in
from titlechain.audit.registry import Entries
from titlechain.audit.scopes import Names, clash
from titlechain.audit.terms import Terms, stems, terms_of

_NEGATED = re.compile(
    r"(?i)\b(?:not|never|no|cannot|without|none|nor|neither|fail(?:s|ed)? to)\b|n't"
)
_QUALIFIED = re.compile(
    r"(?i)\b(?:if|unless|when|where|except|only|until|once|otherwise|either|whether|might|some|would"
    r"|could|always|all of|than|yet|alone|themselves|itself)\b|(?-i:MUST|SHOULD"
    r"|SHALL|MAY)"
)
_DENIES_OTHERWISE = re.compile(
    r"(?i)\b(?:exclud|un\w+ed\b|non-|lack|fail|prohibit|forbid|prevent|avoid|reject|rul\w+ out)"
)
_CONNECTS = re.compile(
    r"(?i)^(?:in addition|in short|in fact|in practice|of course|moreover|furthermore|as a result"
    r"|note that|we (?:found|note|confirm) that)\b"
)
_SECOND_PREDICATE = re.compile(r" and (?=(?:had|has|have|was|were|is|are|will|may|can|does|do)\b)")
_MOST_READ = 40


@lru_cache(maxsize=32768)
def _claims(text: str) -> list[tuple[str, Terms]]:
    if re.match(r"(?i)\W*(?:if|unless|when|where|once)\b", text) or re.search(
        r"\b(?:if|unless|until|when)\b|\?", text
    ):
        return []
    clauses = (_SECOND_PREDICATE.split(clause)[0] for clause in clauses_in(text))
    return [
        (clause, _said(_CONNECTS.sub("", clause)))
        for clause in clauses
        if not _QUALIFIED.search(clause)
        and not re.match(r"(?i)(?:which|it|they|this|that|these|those)\b", clause)
    ]


def _said(clause: str) -> Terms:
    order = frozenset(re.findall(r"\b(?:before|after)\b", clause))
    return (
        terms_of(re.sub(r"\bfail\w* to|\bat (?:every|two|three|some) ", " ", clause))
        - stems("selves")
        | order
    )


def _is_plain(statement: Statement) -> bool:
    return statement.is_prose and statement.is_in_words and statement.role is Role.BODY


def denied_statements(entries: Entries, names: Names) -> Iterator[Candidate]:
    whole_sentences = entries.document.is_a_specification
    for denial in filter(_is_plain, entries.document.statements):
        for clause, wanted in _claims(denial.words) if _NEGATED.search(denial.words) else ():
            figures = any(one.unit != DATE for one in amounts_in(clause))
            if (
                len(_NEGATED.findall(clause)) != 1
                or figures
                or not (1 if clause.startswith("No ") else 2) < len(wanted) < 10
            ):
                continue
            if whole_sentences and wanted != denial.terms - stems("selves"):
                continue
            others = min(map(entries.with_term, sorted(wanted)), key=len)[:_MOST_READ]
            found = (one for one in others if _affirms(one, clause, wanted, names))
            other = next((one for one in found if _are_comparable(denial, one, names)), None)
            if other:
                subject = " ".join(_CONNECTS.sub("", clause).split()[:8]).strip(", ")
                why, fix = (
                    "One place denies what the other states.",
                    "Find which is right, and correct the other.",
                )
                sides = [Mention(denial, "denied"), Mention(other, "stated")]
                yield Candidate(Check.FRAMING, subject, why, fix, sides)


def _affirms(statement: Statement, denial: str, wanted: Terms, names: Names) -> bool:
    return _is_plain(statement) and any(
        wanted <= own
        and len(own - wanted) < (3 if len(wanted) < 5 else 5) + denial.startswith("No ")
        and not (own - wanted) & (stems("distinguishing") | {"before", "after"})
        and not _NEGATED.search(clause)
        and not _DENIES_OTHERWISE.search(clause)
        and names.scope(clause) == names.scope(denial)
        for clause, own in _claims(statement.words)
    )


def _are_comparable(one: Statement, other: Statement, names: Names) -> bool:
    ours, theirs = (names.setting(s) | names.scope(s.words) for s in (one, other))
    limits = [
        {a: v for a, v in s.items() if a[0] == "#" or a == "scenario"} for s in (ours, theirs)
    ]
    return one.section is not other.section and not clash(*limits)
