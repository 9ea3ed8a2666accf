"""Which part of the ledger a question is about. The first rule that fits its frame wins."""

import re
from collections.abc import Callable

from titlechain.answers.ledger.burdens import EASEMENTS, LEASES, LIENS, burdens
from titlechain.answers.ledger.defects import defects
from titlechain.answers.ledger.holdings import BUT_FOR, NO_LONGER, ownership, revenue
from titlechain.answers.ledger.instruments import root, transfers
from titlechain.answers.ledger.people import deaths, identities
from titlechain.answers.ledger.questions import Question
from titlechain.answers.ledger.reservations import reservations
from titlechain.answers.ledger.sides import GIVES, TAKES
from titlechain.answers.ledger.sums import A_SUM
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


_BREAKS = (
    r"\b(?:break\b(?! down)|breaks|broken?\b|unbroken|gap|defect|problem|issues?\b|wrong|trouble"
    r"|missing|cur(?:e|ative)|fix|require|clean|clear|cloud|marketable|verdict|good|ok|complete"
    r"|on hold|a hold|(?:any|the) holds|held up|over ?convey|wild|stranger|status|more than|disput"
    r"|flaw|error|discrepanc|intact|continuous|fail)"
)
_RULES: tuple[tuple[str, Topic | None], ...] = (
    # The ledger knows no sums of money.
    (A_SUM, None),
    # Nor who pays the taxes, nor who may sign a lease.
    (r"\btaxes\b|\bexecutive", None),
    (rf"^(?!.*(?:leas|royalt|reserv))who (?:else )?(?:own|hold).*{BUT_FOR}", ownership),
    (rf"^who {NO_LONGER}(?!.*(?:leas|lien|mortgag))", ownership),
    (rf"^(?!.*(?:{LIENS}|{LEASES}|{EASEMENTS}))who (?:own|held).* when .*@", transfers),
    (r"\b(?:same (?:person|party|company|entity|as)|the same$|[afn]ka|alias|maiden)", identities),
    (r"\b(?:other|another|change|former|previous)\w* (?:\w+ )?names?\b|name change", identities),
    (r"\bknown as", identities),
    (r"\b(?:reserv|retain|ke(?:ep|pt)|sever(?!al)|except|h[eo]ld back)", reservations),
    (r"\boutstanding mineral|minerals? .*outstanding", reservations),
    (r"\bunleased|\b(?:not|never) (?:\w+ ){0,2}leased?\b|\bopen (?:mineral|acre|inter)", revenue),
    (
        rf"^(?=.*\broyalt)(?=.*(?:{LEASES}|#|\brate\b|^what [^@]*$))"
        r"(?!.*(?:overrid|deed|participating|own))",
        _royalties,
    ),
    (rf"{LIENS}|{LEASES}|{EASEMENTS}|\b(?:encumb|burden|releas|unreleas|free and clear)", burdens),
    (r"\b(?:suspen|claimant|claims?\b)", ownership),
    (_BREAKS, defects),
    (r"\b(?:die[ds]?|death|dead|deceased|heir|inherit|devise|probat|surviv|child)", deaths),
    (r"@ 's (?:will|estate)|\bwill of @|\b(?:a|the|any) wills?\b|@ leave|succe[es]\w+ @", deaths),
    (r"\b(?:first|original|earliest|root) (?:record )?(?:owner|of title)", root),
    (r"\b(?:first|originally) (?:own|held)|own\w* .*(?:first|originally)$", root),
    (r"\b(?:chain|title) (?:start|begin)", root),
    (r"\b(?:before|after|prior to) (?:the )?@|\b(?:previous|prior|former) owner", transfers),
    (r"\b(?:patent|chain|history|trace|sequence|source of|predecessor|vesting)", transfers),
    (r"^(?:when|how long|since when|how did|how does|where did|from whom|to whom)\b", transfers),
    (r"\broyalty deed|(?:sold|sell|convey\w*|bought|buy) .*royalt|\bown\w* .*\bsince", transfers),
    (r"\b(?:royalt|n?ri\b|wi\b|orr?i\b|npri|overrid|working|revenue|decimal)", revenue),
    (r"\b(?:doi\b|deck|division|pa(?:y|id))", revenue),
    (r"\b(?:own|hold|held|vested (?:in|today|now)|(?:is|are) .*vested)", ownership),
    (
        r"\b(?:end\w* up|left\b|still ha|belong|possess|divided|split|^whose (?:land|mineral))",
        ownership,
    ),
    (r"^(?!.*(?:[@#]|\b(?:net|who|each)\b)).*\b(?:acre|county|state|legal|descri|big|size)", _land),
    (r"^where is the (?:land|tract|property)|^(?:what|which) (?:land|tract)\b[^@#]*$", _land),
    (rf"{TAKES}|{GIVES}(?<!^give)", transfers),
    (r"\b(?:grant[oe]|sale|sign|execut|record(?:ed|ing)|filed)", transfers),
    (r"\b(?:interest|share|fraction|percent|portion|stake|acre|nma|title|ha(?:s|ve)\b)", ownership),
    (r"[#@]|\b(?:deeds|instrument|entr|document|happen|foreclos|correct|affidavit|dat)", transfers),
    (r"\b(?:life (?:tenant|estate)|remainder|mineral|surface)", ownership),
)
_COMPILED = [(re.compile(words), topic) for words, topic in _RULES]


def topic_of(frame: str) -> Topic | None:
    return next((topic for words, topic in _COMPILED if words.search(frame)), None)
