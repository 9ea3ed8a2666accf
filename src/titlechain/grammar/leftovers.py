"""Words that dispose of title in a way that no other grammar here reads.

The other modules read what they know. This one is the net under them: a clause that sounds as if it
changes who owns what, and that none of them accounted for, is held rather than passed over.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from titlechain.grammar.sentences import SHARE, Region, clauses, without_values
from titlechain.values.patterns import pattern

_LATER_OR_IF = pattern(
    r"""\b(?:go(?:es|ing)? (?:over|back)|comes? back|(?:is|are|was) to (?:go|belong|pass|have
      | vest|take|get|keep)|shall (?:go|pass|vest|belong|have|cease|end)
    | will (?:go|pass|belong)|belongs? to|returns? to (?:the )?(?:grantor|seller)|unless
      | provided(?:,? however,?)? that|in (?:that|the) (?:case|event)
      | if (?:the )?(?:grant|he\b|she\b|they\b|either)
    | (?:up)?on (?:the |his |her |their |\w+'s )?death|at (?:his|her|their|\w+'s) death
      | after (?:his|her|their|\w+'s) death|(?:when|until|till) (?:\w+ ){1,2}(?:dies|die
      | is gone|marries|remarries)
    | outliv\w+|longe(?:st|r) li\w+|shall live|(?:as|so) long as|while (?:\w+ ){1,2}lives
      | rest of (?:his|her|their) (?:days|li)|not in common|heirs of (?:his|her) body
      | bodily heirs)"""
)
_UNEVEN = pattern(
    r"\b(?:parts? (?:to|for)|shares? to|in (?:the )?(?:same )?proportion|ratio|unequal\w*|twice"
    r"|double (?:share|portion)|times as much|the former\b(?! \w)|the latter"
    r"|(?:greater|lesser|larger|smaller) (?:share|part|interest)|pro rata"
    r"|\d ?(?::|to) ?\d\b(?!\d))",
    cues="part|share|proportion|ratio|unequal|twice|double|times|former|latter|interest"
    "|pro rata|:|to",
)
_NARROWED = pattern(
    r"""\b(?:only|solely|limited to|confined to|insofar|in so far|no more
      | not (?:affected|conveyed|included|covered|intended|sold)
      | (?:does|do|did|shall) not (?:cover|include|convey|affect|pass|go|extend)
    | other than|apart from|aside from|all but|remains? (?:in|with|vested)
      | stays? (?:in|with)|left (?:in|with)|part of (?:his|her|their|grantor's) (?:interest
      | share)|portion of (?:his|her|their|grantor's))\b"""
)
_SUBSTANCE = pattern(
    r"\b(?:minerals?|mineral rights|oil|gas|coal|royalt(?:y|ies)|underground|beneath"
    r"|under the (?:land|ground|surface)|subsurface)\b"
)
_BESIDE_THE_POINT = pattern(
    r"""\b(?:joins?|joined|joinder|signs?|signed|signature|pro forma|homestead|dower
      | acknowledg\w+|notar\w+|witness\w*|index\w*|stamps?|copy|legib\w+|consideration|dated?
      | day|month|names?d?|spel+\w+
    | tax(?:es)?|easements?|right.of.way|pipelines?|roads?|leases?|ogl|lien|mortgage|note
      | deed of trust|possession|restrictions?|mail\w*|address|warrant\w+|plat|survey|crops?
      | rents?|company|co|corp|inc|llc|records?|well|heirs?|child|merge\w*|conver(?:sion|ted)
      | corporation|company|successor)\b|\ue001"""
)
_IN_A_WILL = pattern(
    r"\b(?:alone|such of|specific\w*|farm|home ?(?:place|stead)?|house|ranch|captioned"
    r"|this (?:land|tract|property)|lapse\w*|renounc\w+|disclaim\w+|elect\w+|omitted"
    r"|pretermitted|codicil|revok\w+|advancement)\b"
)


def unexplained_in_a_deed(
    text: str, explained: list[Region], future_is_read: bool
) -> Iterator[Region]:
    """`explained` are the stretches that another grammar read."""
    masked = without_values(text)
    for start, end in clauses(masked):
        clause = masked[start:end]
        if not _sounds_like_title(clause):
            continue
        read = any(low < end and start < high for low, high in explained)
        beside_the_point = _BESIDE_THE_POINT.search(clause)
        future = (
            not future_is_read
            and _LATER_OR_IF.search(clause)
            and (not beside_the_point or _SUBSTANCE.search(clause) or "well" in clause)
        )
        unread = (
            not read
            and not beside_the_point
            and (_NARROWED.search(clause) or _SUBSTANCE.search(clause))
        )
        about_a_death = future_is_read and re.search(r"(?i)\b(?:death|dies|life)", clause)
        if (
            future
            or (unread and not about_a_death)
            or (_UNEVEN.search(clause) and not beside_the_point)
        ):
            yield start, end


@lru_cache(maxsize=1024)
def _sounds_like_title(clause: str) -> bool:
    return any(sign.search(clause) for sign in (_LATER_OR_IF, _NARROWED, _SUBSTANCE, _UNEVEN))


def unexplained_in_a_will(masked: str, several_takers: bool) -> Iterator[Region]:
    for start, end in clauses(masked):
        if _UNEVEN.search(masked, start, end) or (
            several_takers
            and SHARE not in masked[start:end]
            and _IN_A_WILL.search(masked, start, end)
        ):
            yield start, end
