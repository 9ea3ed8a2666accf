"""Parties who are given a role in so many words: "A, party of the first part", "Lender is B"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from titlechain.grammar import formulas
from titlechain.grammar.descriptions import EXECUTOR, GUARDIAN, TRUSTEE
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.side_words import SideWords, find_side
from titlechain.values.patterns import pattern

_ROLE = pattern(
    r"""\b(?:(?:(?:part(?:y|ies|y ?\(ies\)) )?of the (?P<part>first|second|third|one
    | other),? p[ao]rt\b)
    | (?P<party>first|second) part(?:y|ies)\b
    | (?P<role>grant(?:or|ee)|mortgag(?:or|ee|er)|trustor|borrower|maker|lender|beneficiar(?:y|ies)
      | less(?:or
      | ee)|assign(?:or|ee)|seller|buyer|purchaser|vend(?:or|ee)|don(?:or|ee)|transfer(?:or|ee)
      | landlord|tenant(?!s? (?:in|by|with)\b)(?<!joint tenant)|trustee|affiant|owner|holder
        | releas(?:or|ee)|principal)
      (?:\(s\)|s)?(?!\w|'s|s'| ?\(s\)'))"""
)
_SAME_AS = {"one": "first", "other": "second", "mortgager": "mortgagor", "maker": "borrower"}
_SAME_AS |= {"beneficiaries": "beneficiary"}
_CALLED = pattern(
    r"""(?:\([^()]{0,60}|"|(?:\b(?:called|to as|known as|designated(?: as)?|styled|named|termed|as
    | hereinafter|herein|hereafter)|[,)])\W{0,2}(?:(?:the|collectively|together),? )*"?)$"""
)
_INTRODUCES = pattern(
    r"""\."(?= (?-i:[A-Z]))
    | (?:[/ ]?(?:\w+(?:\(s\))?/)?(?:(?<=/)\w+(?:\(s\))?)?)?"?(?: ?\([^()]{0,40}\))?
    (?: of record| of (?:the )?(?:note|lien)(?: and lien)?| names?(?:\(s\))?)?(?: ?:| (?:is|are
      | means)\b| (?:under|in) this [\w ]{4,20} (?:is|are)\b| -)"""
)
_ENDS_A_TAG = pattern(
    r"""$| ?[^\w\s]| (?:and|to|of|for|in|whose|whether|witness\w*|here\w+|do(?:es|th)?|ha(?:s|ve)
    | which
    | who|that|the|all|his|her|its|their|with|as|grants?|conveys?|or)\b| (?-i:[A-Z])"""
)
_A_VERB = pattern(
    r" (?:do(?:es|th)?|ha(?:s|ve)|hereby|by th\w+|irrevocably|(?:grant|convey|agree|covenant)s?)\b"
)
_A_CAPACITY_FOLLOWS = pattern(
    rf"\W{{1,4}}as (?:\w+ ){{0,2}}(?:{EXECUTOR}|{GUARDIAN}|{TRUSTEE}) (?:of|for"
    rf"|under) [^;:()]{{5,120}}?"
    r"(?=, (?-i:[a-z]{3})|,? dece(?:ased|dent))"
)
_A_LABEL = re.compile(r"(?:[A-Z][\w'()/#.]*)(?: [\w'()/#.&-]+){0,6}:")
_BEGINS_A_SIDE = pattern(
    r"""\bbetween\b|\bin favor of\b|\bfor the benefit of\b|\bpaid (?:\w+ ){0,3}?by\b
    | \bsatisfaction of\b(?! mort)|\b(?:is given|payable|secure) (?:un)?to\b|\b(?:mortgagor
      | grantor|trustor
      | trustee|beneficiary) (?:is|are)\b
    | \b(?:executed|given|made) (?:and delivered )?by\b|\bin which\b
    | (?:presents|witnesseth)\W{1,3}that\b|(?:, |\. |^)(?=(?-i:I|We|we|WE),? (?-i:[A-Z]))"""
)
# These are also plain words and capacities, so only quotation marks or a label make them roles.
_NEED_MARKING = {"owner", "holder", "principal", "tenant"}
_FARTHEST = 1100


class Cast(NamedTuple):
    role: str
    side: SideWords
    labelled: bool  # in a field of a form or a cover sheet, not in a sentence


def cast_of(instrument: Instrument) -> list[Cast]:
    """In the order printed."""
    limit = instrument.end
    found = [*_in_sentences(instrument, limit), *_in_fields(instrument)]
    return sorted(found, key=lambda cast: cast.side.names[0])


def _role_of(match: re.Match[str]) -> str:
    word = (match["part"] or match["party"] or match["role"]).lower()
    return _SAME_AS.get(word, word)


def _in_sentences(instrument: Instrument, limit: int) -> Iterator[Cast]:
    text, wording = instrument.text, instrument.wording
    reach = min(limit, (instrument.act.end() if instrument.act else 0) + _FARTHEST)
    boundary = instrument.opener.end() if instrument.opener else 0
    for match in _ROLE.finditer(text, boundary, reach):
        role, before = _role_of(match), text[max(match.start() - 70, 0) : match.start()]
        if (
            match["role"]
            and _INTRODUCES.match(text, match.end())
            and not (before.endswith(", ") and match[0].islower())
            and not before.endswith(("as ", "(", "called ", '("', 'as "', 'called "'))
        ):
            continue
        in_use = re.search(r"(?i)\b(?:the|said|such|to|unto|by|of|that|and) (?:the )?$", before)
        called = _CALLED.search(before)
        marked = re.search(r"(?i)(?:[\"(]|called )(?:the )?\"?$", before)
        if (role in _NEED_MARKING and not marked) or (role == "trustee" and _has_a_trust(match)):
            continue
        if (
            role == "trustee"
            and not marked
            and not re.search(r"(?i)deed of trust|trust deed", text)
        ):
            continue
        side = None
        if before.endswith(", ") and _A_VERB.match(text, match.end()):
            called = None  # "For ten dollars, Grantor conveys"
        if (called and _ENDS_A_TAG.match(text, match.end())) or (not match["role"] and not in_use):
            start = _side_start(instrument, boundary, match.start())
            acting = _A_CAPACITY_FOLLOWS.match(text, match.end())
            side = find_side(wording, start, acting.end() if acting else match.start())
        if side and match.start() - side.end < 420:
            boundary = max(match.end(), side.end)
            yield Cast(role, side, False)
        elif re.search(r"(?i)\bthe $", before) and (side := _following(instrument, match)):
            boundary = side.end
            yield Cast(role, side, False)


def _has_a_trust(match: re.Match[str]) -> bool:
    return bool(
        re.match(r"(?i),? (?:of|under|u/|for the (?!benefit))", match.string[match.end() :][:20])
    )


def _side_start(instrument: Instrument, boundary: int, end: int) -> int:
    text = instrument.text
    low = max(boundary, end - _FARTHEST, instrument.start if instrument.start < end else 0)
    cues = [
        cue.end() for p in (_BEGINS_A_SIDE, formulas.GRANTS) for cue in p.finditer(text, low, end)
    ]
    if cues:
        return max(cues)
    if boundary and boundary == low:
        return boundary
    return max(
        low, instrument.start if instrument.start < end else instrument.wording.paragraph_start(end)
    )


def _following(instrument: Instrument, role: re.Match[str]) -> SideWords | None:
    """ "THE GRANTOR, Ann Rudd, of ..." """
    side = find_side(instrument.wording, role.end(), min(role.end() + 700, instrument.end))
    return side if side and side.names[0][0] - role.end() <= 3 else None


def _in_fields(instrument: Instrument) -> Iterator[Cast]:
    text, wording = instrument.text, instrument.wording
    for match in _ROLE.finditer(text, 0, instrument.end):
        line_start, line_end = wording.line_region(wording.line_at(match.start()))
        introduces = _INTRODUCES.match(text, match.end())
        alone = match.start() == line_start and match.end() == line_end and match[0].isupper()
        if not (introduces or alone):
            continue
        start = introduces.end() if introduces else match.end()
        side = find_side(wording, start, _field_end(instrument, start))
        if side and side.names[0][0] - start <= 12:
            yield Cast(_role_of(match), side, not text[start - 1].isalpha() or alone)


def _field_end(instrument: Instrument, start: int) -> int:
    text, wording = instrument.text, instrument.wording
    first = wording.line_at(min(start + 1, len(text)))
    end = min(start + 600, len(text))
    for index in range(first + 1, min(first + 9, len(wording.starts))):
        line = slice(*wording.line_region(index))
        label = _A_LABEL.match(text[line]) and not re.match(r"(?i)name:", text[line])
        if label or _ROLE.fullmatch(text[line]) or re.match(r"\([A-Z]\) ", text[line]):
            end = min(end, line.start - 1)
            break
    following = _ROLE.finditer(text, start + 5, end)
    return next(
        (
            m.start()
            for m in following
            if _role_of(m) != "trustee" or ":" in text[m.end() : m.end() + 1]
        ),
        end,
    )
