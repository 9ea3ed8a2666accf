"""Statements that two names are, or are not, one party."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from titlechain.grammar.mentions import MOST_NAMES, KnownNames, Mention, name_mentions
from titlechain.grammar.sentences import BLANKED, Region, sentences, without_values
from titlechain.grammar.stance import HARMLESS, stance_of
from titlechain.record.instruments import Stance
from titlechain.record.parties import Side
from titlechain.values.names import Name, parse_name
from titlechain.values.patterns import pattern, words_before

_BEING = (
    r"(?:person|persons|individual|man|woman|lady|party|entity|company|corporation|organization"
    r"|legal entity|firm|partnership|bank|trust|grantee|grantor|owner)"
)
_WRONGLY = r"(?:erroneously|incorrectly|mistakenly|inadvertently|wrongly|improperly)"
_LAND_WORDS = (
    r"(?:land|lands|property|premises|interest|tract|parcel|lot|real|estate|description"
    r"|minerals?|royalty|deed|instrument|day|date)"
)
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
    (?P<sameness>one and the same(?! {_LAND_WORDS})(?: {_BEING})?
      | (?:self-?|very |identical )?same (?:identical )?{_BEING}
      | identical(?: {_BEING})?(?! {_LAND_WORDS})|(?:is|are
      | being) the same(?! (?:\w+ )?{_LAND_WORDS})
      | (?:are|were|as|being) (?:but )?(?:one|a single) (?:\w+ )?{_BEING}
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
          | {_WRONGLY}(?: \w+)?| mis-?(?:spel+(?:ed|t|ing|s)|named|nomer|stated|typed|written
          | described|print)
        | spel+(?:ed|t|ing)|should (?:read|have read|be|have been)
        | (?:scrivener's|clerical|typographical) error|variant|variation
      | (?:successor|succeeded|surviv\w+|resulting|continuation)[\w ,-]{{0,40}}?(?:merger
        | conversion|consolidation|name change|reorganization)
      | merged|(?:merger|conversion) (?:of|with|from)|by (?:statutory )?(?:merger
        | conversion)|converted|reorganized|redomesticated|became|become)
    )(?!\w)"""
)
_UNMISTAKABLE = pattern(
    rf"""\b(?:(?:maiden|married|former|prior|previous|earlier|old|present|new|true|correct
      | birth) (?:sur)?name|(?:two|both|different|variant) (?:names|spellings) (?:of
      | for) (?:one|the same|a single)
    | (?:her|his|its|my|whose|grantor's|affiant's) (?:sur)?name (?:\w+ ){{0,3}}?(?:was|is
      | being|by|before|at|when|until)|(?:under|by|in) (?:the
      | that) name(?! of X+,? (?:who|and))(?=.*\b(?:grantor|she|he|it|affiant) (?:acquired
      | took|received|bought|purchased|holds|held|was))
    | (?:acquired|took|received|bought|purchased|holds|held)\b.*\b(?:under|in|by) the name
      | name change|chang\w+ (?:of |in )?(?:\w+ )?name|renam(?:ed|ing)
        | (?:mistake|error|misprint) for|(?:correctly|properly|{_WRONGLY}) (?:spelled|written
        | named|given)|mis-?spel+\w+
      | misnomer
    | (?:person|party|one) (?:meant|intended)|(?:was|been|is
      | being) (?:\w+ly )?(?:converted|merged|consolidated)
        | (?:by|upon) (?:statutory |the )?(?:merger|conversion)
        | (?:who|which) was(?= X+,? (?:at the time|when
      | before|until|prior to))|one and the same(?! {_LAND_WORDS})|same {_BEING}|known as
      | [fna]/k/a)\b""",
    cues="name|naming|spel|mistake|error|misprint|written|given|misnomer|meant|intended|conver"
    "|merge|consolidated|who was|which was|same|known|/k/a",
)
_ROLE = pattern(
    r"\b(?:(?P<grantor>grantors?|assignors?|sellers?|the undersigned"
    r"|part(?:y|ies) of the first part)|(?P<grantee>grantees?|assignees?)"
    r"|(?P<affiant>affiant|deponent)|(?P<pronoun>she|he|it|her|his|its))\b"
)
_OF_ANOTHER_ENTRY = pattern(
    r"(?:'s name)?,? (?:(?:named|shown|described) )?(?:in|of|under|at"
    r"|from) (?:the |that |a )?(?!this\b)(?:prior|previous|preceding|earlier|last|vesting|source"
    rf"|said|entry|item|no\b|e\d|(?:\w+ ){{0,2}}(?:deed|instrument|conveyance)|[{BLANKED}])"
)
_SOMEONE_ELSE = pattern(
    r"""\b(?:sons?|daughters?|child|wife|husband|spouse|widow|widower|heirs?|mother|father
      | sister|brother|aunt|uncle|niece|nephew|cousin|grand\w+|neighbou?r|adjoin\w+|tenant
      | attorney|agent|notary|witness\w*
    | officer|president|trustee|executor|executrix|subsidiary|affiliate|parent|lender
      | mortgagee|lessee|address|street|road|farm|ranch|tract|premises|subdivision
      | addition)\b"""
)
_MERELY_IN_COMMON = pattern(
    r"\b(?:by|with|from|has|have|had|shares?|shared|at|for|through) (?:one and )?the same\b"
    r"(?! (?:deed|instrument))"
)
_OF_A_THIRD_PERSON = pattern(
    r"\b(?:from|to|with|for) (?:an?|one|the) (?!(?:\w+ ){0,3}(?:name|deed|instrument|record"
    r"|interest|notary|company|corporation))(?:\w+ ){0,2}\w+,? (?:who (?:was|is) )?$"
)
# These say nothing of names by themselves: "formerly employed by" joins no one.
_WEAK_CUE = pattern(
    r"formerly|previously|heretofore|then|once|originally|lately|became|become|variant|variation"
    r"|should .*|spel+\w+"
)
_ONLY_NAMING_WORDS = pattern(
    rf"""(?:[^\w]|[{BLANKED}]|(?:known|named|called|styled|spel+\w+|written|shown|designated|as
      | of|record|by|marriage|the|an?|names?|her|his|its|and|was|is|being|said|herein|therein
      | in|this
    | that|deed|instrument|incorporated|organized|chartered|formed|doing|did|business
      | under|mrs|miss|mr|to|read|being|one
      | (?-i:[A-Z]\w+))\b)*"""
)
_A_TRANSFER = pattern(
    r"\b(?:convey\w*|sold|sells|deed(?:s|ed)|grant(?:s|ed)|purchas\w+|bought|marri(?:ed|age)"
    r"|wed)\b(?: \w+){0,4}? ?(?:to|unto|from)? $|\b(?:from|by|with) $"
)
_A_SPOUSE_FOLLOWS = pattern(
    r"(?:marri(?:ed|age)(?: to| with)?|\bwed(?:ded)?|(?:wife|widow|divorced?) (?:of|from)"
    r"|husband,?) $"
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


class _Referent(Struct, frozen=True):
    """A name, or a word such as "grantor" that stands for one. `name` is None if it is unclear."""

    name: Name | None
    start: int
    end: int
    role: str = ""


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
        referents = _referents(sentence, mentions, grantor, grantee, subject)
        hidden = _without_names(sentence, mentions)
        plain = HARMLESS.sub(lambda match: " " * len(match[0]), hidden)
        pairs = [
            (*pair, cue) for cue in _cues_in(hidden) for pair in _pairs(cue, sentence, referents)
        ]
        for left, right, cue in pairs or _only_two_names(hidden, sentence, referents):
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


def _without_names(sentence: str, mentions: list[Mention]) -> str:
    """Each name as a run of capital X, so that a Mr. May or a Known Oil Co. is no cue."""
    for mention in mentions:
        sentence = (
            sentence[: mention.start]
            + "X" * (mention.end - mention.start)
            + sentence[mention.end :]
        )
    return sentence


def _referents(
    sentence: str, mentions: list[Mention], grantor: Side, grantee: Side, subject: Name | None
) -> list[_Referent]:
    referents = [_Referent(m.name, m.start, m.end) for m in mentions]
    for word in _ROLE.finditer(_without_names(sentence, mentions)):
        role = word.lastgroup or ""
        beside_a_name = any(
            re.fullmatch(r"(?:,| herein,?| is)? ?\(?", sentence[word.end() : m.start])
            for m in mentions
            if m.start >= word.end() and not re.match(r" is", sentence[word.end() :])
        )
        if (_OF_ANOTHER_ENTRY.match(sentence, word.end()) and role != "pronoun") or beside_a_name:
            continue
        if role == "grantee" and re.search(
            r"(?i)\b(?:am|is|was|being) the $", sentence[: word.start()]
        ):
            continue  # the grantee of an earlier deed
        earlier = [r for r in referents if r.end <= word.start()]
        if role == "pronoun":
            if not earlier and subject:
                referents.append(_Referent(subject, *word.span(), role))
        elif not any(
            re.fullmatch(
                r"(?:, | ?\(|(?: (?=as )))(?:the |as |who is (?:the )?)?",
                sentence[r.end : word.start()],
            )
            for r in earlier
            if not r.role
        ):
            side = grantee if role == "grantee" else grantor
            own = [party.principal for party in side.parties]
            named = [m.name for m in mentions]
            if len(own) > 1:
                # Of co-grantors, it is the one whose first name the other name shares.
                own = [
                    name
                    for name in own
                    if any(
                        name.words[0] == other.words[0] and name.key != other.key for other in named
                    )
                ]
            referents.append(_Referent(own[0] if len(own) == 1 else None, *word.span(), role))
    return sorted(referents, key=lambda referent: referent.start)


def _pairs(
    cue: re.Match[str], sentence: str, referents: list[_Referent]
) -> Iterator[tuple[_Referent, _Referent]]:
    before = [r for r in referents if r.end <= cue.end() and r.start < cue.end()]
    after = [r for r in referents if r.start >= cue.end()]
    clause_start = sentence.rfind(";", 0, cue.start())

    def gap(left: _Referent, right: _Referent) -> str:
        return sentence[left.end : right.start]

    candidates: list[tuple[_Referent, _Referent]] = []
    listed = len(before) > 1 and re.search(
        r"(?i)\b(?:and|&|to|as)\b[^,;]{0,40}$", gap(before[-2], before[-1])
    )
    linked_onward = after and re.match(
        r"(?i)[^.;]{0,60}?\b(?:as|with|to|who|that|which|named)\b|[ ,]*(?:said )?$",
        sentence[cue.end() : after[0].start],
    )
    if (
        cue["sameness"]
        and listed
        and not (
            linked_onward and not re.search(r"(?i)\bare\b", sentence[before[-1].end : cue.end()])
        )
    ):
        candidates.append((before[-2], before[-1]))
        for left, right in zip(before[-3::-1], before[-2::-1], strict=False):
            if gap(left, right).strip(' "') != ",":
                break
            candidates.append((left, right))
    elif before and after and ";" not in sentence[cue.end() : after[0].start]:
        # "Grantor, having married Tom Jones, was formerly...": the husband is not the subject.
        while (
            len(before) > 1
            and _A_SPOUSE_FOLLOWS.search(gap(before[-2], before[-1]))
            and not _same_first_name(before[-1], after[0])
        ):
            before.pop()
        left = before[-1]
        candidates += [(left, right) for right in _named_after(after, sentence, left)]
    elif len(after) > 1 and not before:
        # "Formerly Ann Rudd, the grantor..." and "Name changed from Ann Rudd to Ann Cole."
        if re.fullmatch(
            r"(?i)[\",]* ?(?:and|to|into|with and into|as|is|for|the|should read"
            r"|now)?[ \"]*(?:the )?",
            gap(after[0], after[1]),
        ):
            candidates.append((after[0], after[1]))
    elif len(before) > 1 and cue["renaming"] and before[-2].start > clause_start:
        # "Ann Rudd is grantor's maiden name."
        is_a_name_of = re.search(r"(?i)\b(?:is|was|being)\b", gap(before[-2], before[-1]))
        candidates += [(before[-2], before[-1])] if is_a_name_of else []
    for left, right in candidates:
        if (
            left.name
            and right.name
            and left.name.key != right.name.key
            and _only_identity_between(sentence, left, right, cue)
        ):
            yield left, right


def _only_two_names(
    hidden: str, sentence: str, referents: list[_Referent]
) -> list[tuple[_Referent, _Referent, re.Match[str]]]:
    """Whatever its shape, a sentence of two kindred names and a plain word of naming joins them."""
    cue = _UNMISTAKABLE.search(hidden)
    named = list({referent.name.key: referent for referent in referents if referent.name}.values())
    if (
        not cue
        or len(named) != 2
        or _SOMEONE_ELSE.search(
            re.sub(
                r"(?i)\b(?:by its \w+(?: \w+)?|joinder of her husband|title to the \w+)", "", hidden
            )
        )
    ):
        return []
    left, right = sorted(named, key=lambda referent: referent.start)
    someone_else = (
        _OF_A_THIRD_PERSON.search(hidden[: word.start()])
        for word in re.finditer(r"(?i)known as|[fna]/k/a|whose|who", hidden)
    )
    if _MERELY_IN_COMMON.search(hidden) or any(someone_else):
        return []
    if (
        not left.name
        or not right.name
        or any(
            re.match(r"'s (?!(?:\w+ )?(?:sur)?name)| (?:place|road)", sentence[r.end :])
            for r in named
        )
    ):
        return []
    organisations = left.name.organisation and right.name.organisation
    bare_surname = min(len(left.name.words), len(right.name.words)) == 1
    kindred = (
        _same_first_name(left, right) or left.name.words[-1] == right.name.words[-1] or bare_surname
    )
    a_transfer = re.search(r"(?i)\b(?:from|to|by) X+", hidden[left.end :]) and re.search(
        r"(?i)convey|deed|sold|bought|purchas|acquir", hidden[left.end : right.start]
    )
    return [(left, right, cue)] if (organisations or kindred) and not a_transfer else []


def _same_first_name(one: _Referent, other: _Referent) -> bool:
    return bool(one.name and other.name and one.name.words[0] == other.name.words[0])


def _named_after(after: list[_Referent], sentence: str, left: _Referent) -> list[_Referent]:
    """The first name after the cue, and those listed with it: "from A to B", "as A and as B"."""
    named = after[:1]
    for previous, following in pairwise(after):
        between = sentence[previous.end : following.start]
        from_to = re.search(r"(?i)\bfrom \"?$", sentence[: previous.start]) and re.fullmatch(
            r'(?i)"? (?:in)?to "?', between
        )
        same_first = (
            left.name and following.name and left.name.words[0][0] == following.name.words[0][0]
        )
        if not from_to and not (
            same_first and re.fullmatch(r"(?i),? (?:and|or)(?: as)? |, ", between)
        ):
            break
        named.append(following)
    return named


def _only_identity_between(
    sentence: str, left: _Referent, right: _Referent, cue: re.Match[str]
) -> bool:
    between = sentence[left.end : right.start]
    if re.match(
        r" (?:place|farm|ranch|tract|homestead|addition|survey|road)\b", sentence[right.end :]
    ):
        return False
    if re.match(r"'s (?!(?:\w+ )?(?:(?:sur)?name|(?:re)?marriage))", between) or (
        sentence[right.end : right.end + 2] == "'s" and "name" not in sentence[right.end :]
    ):
        return False
    if _SOMEONE_ELSE.search(
        re.sub(
            r"(?i),? (?:a widow|(?:joined by )?her husband|(?:now )?(?:the )?(?:wife"
            r"|widow) of [^,]*),|title to the \w+|to the notary",
            "",
            between,
        )
    ):
        return False
    tail = sentence[cue.end() : right.start] if right.start >= cue.end() else ""
    lead = sentence[left.end : cue.start()]
    if (
        _MERELY_IN_COMMON.search(sentence)
        or _OF_A_THIRD_PERSON.search(lead)
        or (_WEAK_CUE.fullmatch(cue[0]) and not _ONLY_NAMING_WORDS.fullmatch(tail))
    ):
        return False
    if cue["renaming"] and _A_TRANSFER.search(tail):
        return bool(
            re.search(r"(?i)merge|conver(?:t|s)|chang|success|reorgan|name", cue[0])
        ) and not re.search(r"(?i)convey|sold|marri", tail)
    if cue["sameness"] and re.search(
        r"(?i)\b(?:from|by) $|\bwho (?:conveyed|sold|deeded)(?: \w+){0,3} to $", tail
    ):
        return False
    mixed = left.name and right.name and left.name.organisation != right.name.organisation
    return len(tail) < 110 and not (mixed and re.search(r"(?i)became|become|now|then| as$", cue[0]))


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
    if _KINSHIP_OR_OFFICE.search(not_a_spouse if cue else plain) or _MERELY_IN_COMMON.search(plain):
        return
    cued = cue or _NEAR_IDENTITY.search(re.sub(rf"(?i)same (?:\w+ )?{_LAND_WORDS}", "", plain))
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
