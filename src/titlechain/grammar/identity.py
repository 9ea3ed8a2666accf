"""Statements that two names are, or are not, one party."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from titlechain.grammar.mentions import MOST_NAMES, KnownNames, Mention, name_mentions
from titlechain.grammar.name_pairs import (
    BEING,
    LAND_WORDS,
    MERELY_IN_COMMON,
    WRONGLY,
    only_two_names,
    pairs_at,
    referents_in,
    without_names,
)
from titlechain.grammar.sentences import BLANKED, Region, sentences, without_values
from titlechain.grammar.stance import HARMLESS, stance_of
from titlechain.record.instruments import Stance
from titlechain.record.parties import Side
from titlechain.values.names import Name, parse_name
from titlechain.values.patterns import pattern, words_before

_WHERE_NAMED = (
    r"title|of|record|in|on|at|by|under|the|an?|this|that|said|her|his|its|herself|himself"
    r"|itself|grantor|grantor's|name|names|deed|instrument|conveyance|prior|previous|earlier"
    r"|vesting|source|last"
    r"|therein|herein|here|there|now|below|above|elsewhere|land|interest|property|premises"
    r"|recorded|dated|chain|entry"
    r"|item|index|error|mistake|originally|first|erroneously|also|grantee|same|it|hereto|thereto"
    r"|thereof|to"
)
_CUE = pattern(
    rf"""(?<![\w/])(?:
    (?P<sameness>one and the same(?! {LAND_WORDS})(?: {BEING})?
      | (?:self-?|very |identical )?same (?:identical )?{BEING}
      | identical(?: {BEING})?(?! {LAND_WORDS})|(?:is|are
      | being) the same(?! (?:\w+ )?{LAND_WORDS})
      | (?:are|were|as|being) (?:but )?(?:one|a single) (?:\w+ )?{BEING}
        | (?:refer|refers|belong) to (?:one|a single)|same as|none other than|both names
      | (?:is|was) (?:in truth and )?(?:in fact|in truth|in reality|really
        | actually)(?= (?:the |said )*(?:grantor|affiant|X))
        | is(?= the (?:grantor|affiant)(?: herein|[.,;]|$)))
    | (?P<renaming>[fna] ?[/.]? ?k ?[/.]? ?a\b|d ?[/.]? ?b ?[/.]? ?a\b|s/b/m|n[eé]e\b
      | alias\b|doing business as
      | (?:formerly|previously|heretofore|then|once|originally
        | lately)(?! (?:of|owned|held|conveyed|the property|belong|resid|reserved|recorded
        | described|part|a\b|in\b|to\b|by\b|\w+ed to))
      | (?:sometimes|also|otherwise|elsewhere|variously|later|afterwards|since) (?:written
        | called|named|styled|shown|appearing|signing|signs)|known(?: \w+){{0,4}}? as
        | now(?= (?-i:[A-Z]))|now (?:named|called|styled|by marriage|goes by|uses|bears
        | signs)|goes by|went by|born(?= (?-i:[A-Z]))|the former(?= X)
          | (?:before|until|prior to) (?:\w+ )?marriage,? was(?= X)
      | (?:maiden|married|former|prior|previous|present|current|new|old|true|correct|full
        | legal|corporate|birth|proper|assumed|trade) (?:sur)?name
      | (?:sur)?name (?:\w+ ){{0,4}}?(?:changed?|restored|amended)
        | chang(?:ed|e|ing) (?:of |in )?(?:\w+ ){{0,2}}?(?:sur)?name|renamed|renaming
          | re-named| restyled
      | (?:under|in|by|took|taken|assumed|adopted|resumed|bore|using|uses|used) (?:the|her
        | his|its) (?:then )?(?:sur)?name|name (?:was|is|being) (?:then|now)?
      | (?:took|taken|takes|acquired|acquiring|held|holds?|received|vested|signs?|signed
        | signing|appears?|appeared|appearing|shown|named|designated|identified|indexed
        | styled|described|referred to|written|typed|carried|given|printed|conveys?)
        (?:,? (?:{_WHERE_NAMED}|[{BLANKED}]+|(?-i:[A-Z])[\w.]*
          | \d+)){{0,9}}?,? as(?= "?(?:the )?(?-i:[A-Z]))
      | (?:was|is|being|were|therein|there) (?:\w+ly |there |therein )?(?:designated|named
        | called|styled|denominated|shown|written|identified)(?= "?X)
          |(?:took|acquired|held|received) title(?: (?!from|to\b|by\b
            | for\b)\w+){{1,6}} as(?= X)|(?:person|party|deed|instrument|therein
            | there) (?:called|named|styled)(?= X)
          | {WRONGLY}(?: \w+)?| mis-?(?:spel+(?:ed|t|ing|s)|named|nomer|stated|typed|written
          | described|print)
        | spel+(?:ed|t|ing)|should (?:read|have read|be|have been)
        | (?:scrivener's|clerical|typographical) error|variant|variation
      | (?:successor|succeeded|surviv\w+|resulting|continuation)[\w ,-]{{0,40}}?(?:merger
        | conversion|consolidation|name change|reorganization)
      | merged|(?:merger|conversion) (?:of|with|from)|by (?:statutory )?(?:merger
        | conversion)|converted|reorganized|redomesticated|became|become)
    )(?!\w)"""
)
_NEAR_IDENTITY = pattern(
    r"\b(?:names?|identi\w+|known|\w*marri\w+|merge\w*|conver(?:t|s)\w+"
    r"|success(?:or(?! trustee)|ion)"
    r"|spel\w+|same(?= as| X|\W*$)|is (?:in fact |actually |really )?X+)\b"
)
_OTHER_BUSINESS = pattern(
    r"\b(?:mail\w*|address|care of|return\w*|by deed from|from X+|sold|convey\w* (?:\w+ )?to"
    r"|employ\w*|work\w*|partner|tax\w*|paid|adjoin\w*|possession|occupied|lives|resides)\b"
)
_SETS_APART = pattern(r"\b(?:different|distinct|separate|confused)\b")
_KINSHIP_OR_OFFICE = pattern(
    r"\b(?:sons?|daughters?|heirs?|widow|wife|husband|nephew|niece|brother|sister|father|mother"
    r"|grand\w+|subsidiary|affiliate|member|manager|president|officer|tenant|attorney"
    r"|execut(?:or|rix)|predecessor|neighbou?r|notary"
    r"|witness\w*)\b"
)


class Statement(Struct, frozen=True):
    names: tuple[Name, Name]
    stance: Stance
    region: Region


def identity_statements(
    text: str, grantor: Side, grantee: Side, known: KnownNames
) -> Iterator[Statement]:
    if not re.search(r"\w [\"(]?[A-Z]|[A-Z]\w{1,40}\. [A-Z]", text):
        return
    masked = without_values(text)
    bounds = sentences(masked)
    subject: Name | None = None
    for start, end in bounds:
        sentence = masked[start:end]
        mentions = [m for m in name_mentions(sentence, known) if _is_a_party(m, sentence, known)]
        if len(mentions) > MOST_NAMES:  # joining nothing can only leave a break standing
            continue
        referents = referents_in(sentence, mentions, grantor, grantee, subject)
        hidden = without_names(sentence, mentions)
        plain = HARMLESS.sub(lambda match: " " * len(match[0]), hidden)
        pairs = [
            (*pair, cue) for cue in _cues_in(hidden) for pair in pairs_at(cue, sentence, referents)
        ]
        for left, right, cue in pairs or only_two_names(hidden, sentence, referents):
            stance = stance_of(
                plain, min(left.start, cue.start()), max(right.end, cue.end()), masked[end:]
            )
            if left.name and right.name:
                one, other = (
                    _with_given_names(left.name, right.name),
                    _with_given_names(right.name, left.name),
                )
                yield from (
                    [Statement((one, other), stance, (start, end))] if one.key != other.key else []
                )
        unpaired = not pairs and (mentions or _SETS_APART.search(plain))
        if unpaired and stance_of(plain, 0, len(plain), masked[end:]) is not Stance.DENIED:
            yield from _unclear(plain, mentions, grantor, (start, end))
        elif unpaired and _SETS_APART.search(plain):
            named = [r.name for r in referents if r.name]
            yield from (
                Statement((named[0], other), Stance.DENIED, (start, end))
                for other in named[1:]
                if other.key != named[0].key
            )
        subject = next((r.name for r in referents if r.name), subject)


@lru_cache(maxsize=1024)
def _cues_in(without_names: str) -> tuple[re.Match[str], ...]:
    return tuple(_CUE.finditer(without_names))


def _is_a_party(mention: Mention, sentence: str, known: KnownNames) -> bool:
    if mention.name.key in known.names:
        return True
    before = words_before(sentence, mention.start)
    if re.search(r"(?i)\ban? $", before):  # "a Delaware corporation"
        return False
    if len(mention.name.words) == 1:
        return bool(
            re.search(
                r"(?i)(?:n[eé]e|name(?: of| was| is| being| to)?|spel+(?:ed|t)(?: as)?"
                r"|born)[ ,:]+\"?$",
                before,
            )
        )
    return not re.search(
        r"(?i)\b(?:county|court|state|secretary|records?|certificate|articles)\b",
        mention.name.printed,
    )


def _with_given_names(name: Name, other: Name) -> Name:
    """A bare surname ("née Smith") takes the other name's given names."""
    if len(name.words) > 1 or other.organisation or len(other.words) < 2:
        return name
    given = [word.title() + "." * (len(word) == 1) for word in other.words[:-1]]
    return parse_name(" ".join([*given, name.printed.strip('."')]))


def _unclear(
    plain: str, mentions: list[Mention], grantor: Side, region: Region
) -> Iterator[Statement]:
    """A sentence near enough to a recital that a gap between its names should be held."""
    not_a_spouse = re.sub(r"(?i)husband|wife|widow|notary|by its \w+", "", plain)
    cue = _cues_in(plain)
    if _KINSHIP_OR_OFFICE.search(not_a_spouse if cue else plain) or MERELY_IN_COMMON.search(plain):
        return
    cued = cue or _NEAR_IDENTITY.search(re.sub(rf"(?i)same (?:\w+ )?{LAND_WORDS}", "", plain))
    if (
        not (
            cued
            or (
                len(mentions) > 1
                and re.search(r"(?i)\b(?:is|was|are|being|now|one|or)\b|[=(]", plain)
            )
        )
        or (_OTHER_BUSINESS.search(plain) and not re.search(r"(?i)name|person|known", plain))
        or re.search(r"X (?:place|farm|ranch|tract|homestead|addition|survey|road)\b", plain)
    ):
        return
    names = [
        *(party.principal for party in grantor.parties),
        *(mention.name for mention in mentions),
    ]
    for position, one in enumerate(names):
        for other in names[max(position + 1, len(grantor.parties)) :]:
            if one.key != other.key:
                yield Statement((one, _with_given_names(other, one)), Stance.UNCLEAR, region)
