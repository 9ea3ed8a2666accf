"""Which part of the ledger a question is about. The first rule that fits its frame wins."""

import re
from collections.abc import Callable

from titlechain.answers.ledger.burdens import EASEMENTS, LEASES, LIENS, burdens
from titlechain.answers.ledger.defects import defects
from titlechain.answers.ledger.holdings import ownership, revenue
from titlechain.answers.ledger.instruments import root, transfers
from titlechain.answers.ledger.people import deaths, identities
from titlechain.answers.ledger.questions import Question
from titlechain.answers.ledger.reservations import reservations
from titlechain.answers.ledger.sides import GIVES, TAKES
from titlechain.answers.ledger.tract import Line, Tract

Topic = Callable[[Question, Tract], list[Line]]


def _royalties(question: Question, tract: Tract) -> list[Line]:
    leases = burdens(question._replace(frame=f"{question.frame} open lease"), tract)
    if question.entries:
        return leases
    is_leased = any(burden.kind == "lease" for burden in tract.result.encumbrances)
    return leases * is_leased + revenue(question, tract)


def _land(question: Question, tract: Tract) -> list[Line]:
    result = tract.result
    facts = (
        (
            "tract",
            r"legal|descri|(?:what|which) (?:land|tract)|where",
            "The tract is {}.",
            result.tract,
        ),
        ("county", "county|where", "The county is {}.", result.county),
        ("state", "state|where", "The state is {}.", result.state),
        (
            "gross_acres",
            "acre|big|large|size",
            "The tract has {:g} gross acres.",
            result.gross_acres,
        ),
        ("unit_acres", "unit", "The unit has {:g} acres.", result.unit_acres),
    )
    return [
        Line(text.format(value), (), (field,), concluded=False)
        for field, words, text, value in facts
        if value and question.has(words)
    ]


_RULES: tuple[tuple[str, Topic | None], ...] = (
    # The ledger knows no sums of money.
    (
        r"^(?!.*(?:royalt|interest|mineral))(?:how much|what did).*\b(?:pa(?:y|id)|for$|mortgage|loan|lien|owe|borrow|len[dt])",
        None,
    ),
    (
        r"\b(?:same (?:person|party|company|entity|as)|the same$|[afn]ka|alias|maiden|known as)",
        identities,
    ),
    (r"\b(?:other|another|change|former|previous)\w* (?:\w+ )?names?\b|name change", identities),
    (
        r"\b(?:reserv|retain|ke(?:ep|pt)|sever(?!al)|except|h[eo]ld back|outstanding mineral)",
        reservations,
    ),
    (
        r"\bunleased|\b(?:not|never) (?:\w+ ){0,2}leased?\b|\bopen (?:mineral|acre|interest)",
        revenue,
    ),
    (
        rf"(?=.*\broyalt)(?=.*(?:{LEASES}|#|\brate\b|^what [^@]*$))(?!.*(?:overrid|deed|participating|own))",
        _royalties,
    ),
    (rf"{LIENS}|{LEASES}|{EASEMENTS}|\b(?:encumb|burden|releas|unreleas|free and clear)", burdens),
    (r"\b(?:suspen|claimant|claims?\b)", ownership),
    (
        r"\b(?:break\b(?! down)|breaks|broken?\b|unbroken|gap|defect|problem|issues?\b|wrong|trouble"
        r"|missing|cur(?:e|ative)|fix|require|clean|clear|cloud|marketable|verdict|good|ok|complete"
        r"|on hold|a hold|(?:any|the) holds|held up|over ?convey|wild|stranger|status"
        r"|more than|disput)",
        defects,
    ),
    (
        r"\b(?:die[ds]?|death|dead|deceased|heir|inherit|devise|probat|surviv|child|succe[es]\w+ @)",
        deaths,
    ),
    (r"@ 's (?:will|estate)|\bwill of @|\b(?:a|the|any) wills?\b|@ leave", deaths),
    (
        r"\b(?:first|original|earliest|root) (?:record )?(?:owner|of title)|own\w* .*(?:first|originally)$",
        root,
    ),
    (r"\b(?:first|originally) (?:own|held)|\b(?:chain|title) (?:start|begin)", root),
    (
        r"\b(?:before|after|prior to) (?:the )?@|\b(?:previous|prior|former) owner|\bpatent",
        transfers,
    ),
    (
        r"\b(?:chain|history|trace|sequence|source of|predecessor|vesting)\b|\bown\w* .*\bsince\b",
        transfers,
    ),
    (r"^(?:when|how long|since when|how did|how does|where did|from whom|to whom)\b", transfers),
    (r"\broyalty deed|(?:sold|sell|convey\w*|bought|buy) .*royalt", transfers),
    (
        r"\b(?:royalt|n?ri\b|wi\b|orr?i|npri|overrid|working|revenue|decimal|doi|deck|division|pa(?:y|id))",
        revenue,
    ),
    (
        r"\b(?:own|hold|held|vested (?:in|today|now)|(?:is|are) .*vested|end\w* up|left\b|still ha)",
        ownership,
    ),
    (
        r"^(?!.*[@#])(?!.*\b(?:net|who|each)\b).*\b(?:acre|county|state|legal|descri|big|large|size)",
        _land,
    ),
    (r"^where is the (?:land|tract|property)|^(?:what|which) (?:land|tract)\b[^@#]*$", _land),
    (
        rf"(?:{TAKES})|(?:{GIVES})(?<!^give)|\b(?:grant[oe]|sale|sign|execut|record(?:ed|ing)|filed)",
        transfers,
    ),
    (r"\b(?:interest|share|fraction|percent|portion|stake|acre|nma|title|ha(?:s|ve)\b)", ownership),
    (
        r"[#@]|\b(?:deeds|instrument|entr|document|happen|foreclos|correct|affidavit|dated)",
        transfers,
    ),
    (r"\b(?:life (?:tenant|estate)|remainder)", ownership),
)
_COMPILED = [(re.compile(words), topic) for words, topic in _RULES]


def topic_of(frame: str) -> Topic | None:
    return next((topic for words, topic in _COMPILED if words.search(frame)), None)
