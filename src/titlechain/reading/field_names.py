"""A column heading or a field's label as the field it names."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from titlechain.reading.drafts import Field
from titlechain.values.patterns import pattern
from titlechain.vocabulary import spellings

_SPACED = spellings("fields", "entry")
_LISTED = {
    heading.replace(" ", ""): field for heading, field in _SPACED.items() if len(heading) > 5
} | _SPACED
_ABOUT_A_PARTY = (
    r"(?:(?:names?|of|the|full|party|parties|first|second|last|or|and|from|to|direct|indirect|\d"
    r"|\w+(?:or|ee|er)s?) )*"
)
_PASSED = (
    r"(?:title |party |interest )?(?:convey|deed|grant|transferr?|sold|assign|pass|given|goes"
    r"|went|title|party)\w*"
)
# Tried in order on headings that the vocabulary lacks.
_BY_KEYWORD = [
    (Field.IGNORED, r"\b(?:address|city|zip|phone|status|verified|reviewed|modified|printed)\b"),
    (
        Field.GRANTOR,
        rf"^(?!.*grantee){_ABOUT_A_PARTY}grantors?\b(?! (?:int|share|title|source|own|res|ret))",
    ),
    (Field.GRANTEE, rf"^(?!.*grantor){_ABOUT_A_PARTY}grantees?\b(?! (?:int|share))"),
    (
        Field.GRANTOR,
        rf"^(?:{_PASSED} )?(?:from|by|out of)(?: whom)?$|^who (?:gave|conveyed|sold|granted)$",
    ),
    (Field.GRANTEE, rf"^(?:{_PASSED} )?(?:to|unto|into)(?: whom)?$|^who (?:took|received|bought)$"),
    (
        Field.RECORDED,
        r"\b(?:date|dt|day|when)\b.*\b(?:rec|fil|regist|lodg)|\b(?:rec|fil|regist"
        r"|lodg).*\b(?:date|dt|on)\b",
    ),
    (Field.ACKNOWLEDGED, r"\back\w* (?:date|on)|date (?:of )?ack"),
    (
        Field.EXECUTED,
        r"\b(?:date|dt|day|when)\b.*\b(?:inst|doc|exec|sign|deed|made)"
        r"|\b(?:inst|doc|exec|sign|deed).*\b(?:date|dt|dated)\b",
    ),
    (
        Field.INSTRUMENT_NUMBER,
        r"^(?:county )?(?:inst\w*|doc\w*|clerk\w*|reception|file|recorders) (?:file )?(?:no|num"
        r"|nbr|number)\b",
    ),
    (
        Field.REFERENCE,
        r"\b(?:book|bk|vol\w*|liber)\b.*\b(?:page|pg|folio)\b|^(?:recording|record"
        r"|filing) (?:ref|inf|data|det|loc)",
    ),
    (
        Field.LABEL,
        r"\b(?:type|kind|nature|character)\b.*\b(?:inst|doc|deed|paper|conv)"
        r"|\b(?:inst|doc|deed|paper|conv)\w* (?:type|kind|class|code)\b",
    ),
    (Field.REMARKS, r"\b(?:remarks?|comments?|notes?|recitals?)\b"),
    (Field.LAND, r"^(?:brief |short )?(?:legal|lands?)\b(?! owner)|\blegal desc"),
    (
        Field.INTEREST,
        r"^(?:pct|percent\w*|decimal|frac\w*|share|int\w*|portion|part|amount of int\w*"
        r"|und\w*)\b.*\b(?:convey|trans|grant|sold|pass|assign|deeded)",
    ),
    (
        Field.INTEREST,
        r"^(?:undivided |fractional )?(?:interest|share|fraction)\b(?! (?:rate|abstracted"
        r"|examined|covered|searched|traced|reserved|retained|remaining|owned))",
    ),
]
_KEYWORDS = [(field, pattern(keyword, re.NOFLAG)) for field, keyword in _BY_KEYWORD]
_A_VALUE = pattern(r"\d{3}")  # no heading has such a figure
_HUMP = pattern(r"(?<=[a-z])(?=[A-Z][a-z]|ID\b)", re.NOFLAG)
_WORD = pattern(r"[^\W_]+", re.NOFLAG)


@lru_cache(maxsize=8192)
def plain_heading(text: str) -> str:
    text = _HUMP.sub(" ", text.replace("#", " no ").replace("%", " percent ")).lower()
    text = text.replace("(s)", "").replace("'", "").replace("’", "").replace("&", " and ")
    return " ".join(_WORD.findall(text))


@lru_cache(maxsize=8192)
def _listed(text: str) -> Field | None:
    name = None if _A_VALUE.search(text) else _LISTED.get(plain_heading(text))
    return Field(name) if name else None


class FieldNames:
    """`mapped` is the user's own table of heading to field, and wins over the vocabulary."""

    def __init__(self, mapped: Mapping[str, Field]) -> None:
        self._mapped = {plain_heading(heading): field for heading, field in mapped.items()}
        self.listed: Callable[[str], Field | None] = self._mapped_or_listed if mapped else _listed

    def is_mapped(self, text: str) -> bool:
        return plain_heading(text) in self._mapped

    def _mapped_or_listed(self, text: str) -> Field | None:
        return self._mapped.get(plain_heading(text)) or _listed(text)

    def field(self, text: str) -> Field | None:
        return self.listed(text) or _inferred(text)


@lru_cache(maxsize=8192)
def _inferred(text: str) -> Field | None:
    if _A_VALUE.search(text):
        return None
    plain = plain_heading(text)
    if len(plain.split()) > 7 or _A_VALUE.search(plain):
        return None
    if ": " in text and (after := _LISTED.get(plain_heading(text.rsplit(": ", 1)[1]))):
        return Field(after)
    unbracketed = plain_heading(re.sub(r"[(\[].*", "", text))
    alternatives = {
        _LISTED.get(plain_heading(part)) for part in re.split(r"/| or |[()]", text) if part.strip()
    }
    name = _LISTED.get(unbracketed) or _LISTED.get(
        re.sub(r" names?$|^names? of (?:the )?", "", plain)
    )
    name = name or (alternatives.pop() if len(alternatives) == 1 else None)
    if name:
        return Field(name)
    return next((field for field, keyword in _KEYWORDS if keyword.search(plain)), None)
