"""Which two parties a cue such as "formerly" or "the same person" stands between."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from titlechain.grammar.mentions import Mention
from titlechain.grammar.sentences import BLANKED
from titlechain.record.parties import Side
from titlechain.values.names import Name
from titlechain.values.patterns import pattern

BEING = (
    r"(?:person|persons|individual|man|woman|lady|party|entity|company|corporation|organization"
    r"|legal entity|firm|partnership|bank|trust|grantee|grantor|owner)"
)
WRONGLY = r"(?:erroneously|incorrectly|mistakenly|inadvertently|wrongly|improperly)"
LAND_WORDS = (
    r"(?:land|lands|property|premises|interest|tract|parcel|lot|real|estate|description"
    r"|minerals?|royalty|deed|instrument|day|date)"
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
        | (?:mistake|error|misprint) for|(?:correctly|properly|{WRONGLY}) (?:spelled|written
        | named|given)|mis-?spel+\w+
      | misnomer
    | (?:person|party|one) (?:meant|intended)|(?:was|been|is
      | being) (?:\w+ly )?(?:converted|merged|consolidated)
        | (?:by|upon) (?:statutory |the )?(?:merger|conversion)
        | (?:who|which) was(?= X+,? (?:at the time|when
      | before|until|prior to))|one and the same(?! {LAND_WORDS})|same {BEING}|known as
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
MERELY_IN_COMMON = pattern(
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


class _Referent(Struct, frozen=True):
    """A name, or a word such as "grantor" that stands for one. `name` is None if it is unclear."""

    name: Name | None
    start: int
    end: int
    role: str = ""


def without_names(sentence: str, mentions: list[Mention]) -> str:
    """Each name as a run of capital X, so that a Mr. May or a Known Oil Co. is no cue."""
    for mention in mentions:
        sentence = (
            sentence[: mention.start]
            + "X" * (mention.end - mention.start)
            + sentence[mention.end :]
        )
    return sentence


def referents_in(
    sentence: str, mentions: list[Mention], grantor: Side, grantee: Side, subject: Name | None
) -> list[_Referent]:
    referents = [_Referent(m.name, m.start, m.end) for m in mentions]
    for word in _ROLE.finditer(without_names(sentence, mentions)):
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


def pairs_at(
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


def only_two_names(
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
    if MERELY_IN_COMMON.search(hidden) or any(someone_else):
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
        MERELY_IN_COMMON.search(sentence)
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
