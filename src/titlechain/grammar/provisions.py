"""Provisions other than the grant itself: lease terms, life estates, liens and limits."""

import re
from fractions import Fraction

from titlechain.grammar.sentences import DATE, Region, clauses, without_values
from titlechain.values.land import parse_land
from titlechain.values.numbers import NUMBER_IN_WORDS, number_from_words
from titlechain.values.patterns import is_cued, pattern
from titlechain.values.shares import Basis, FoundShare, find_shares

RESERVES_LIFE_ESTATE = pattern(
    r"""(?:reserv\w*|retain\w*|res\b\.?|keep\w*|kept|subject to
      | except\w*)[^.;]{0,70}?(?:life estates?|life use|(?:as|so) long as (?:he|she|they
        | grantors?) (?:shall )?lives?|l/e\b|(?-i:LE)\b
      | for (?:and during )?(?:\w+ ){0,5}?li(?:fe(?:time)?|ves)\b
      | during (?:\w+'?s? ){1,3}li(?:fe(?:time)?|ves)\b)
    | (?:life estates?|l/e|(?-i:LE))(?: is| was)? (?:reserv|retain|res\b|kept|(?:in|to) grantor)""",
    cues="life|live|le|l/e",
)
ABOUT_A_LIFE_ESTATE = pattern(
    r"\blife (?:estate|tenant|use)|\bl/e\b|\bfor (?:\w+ ){0,4}life(?:time)?\b"
    r"|\bremainder(?:m[ae]n| to| in| over)",
    cues="life|l/e|remainder",
)
KEEPS_POWER_TO_SELL = pattern(
    r"(?:power|right)s? to (?:sell|convey|revoke)|power of sale|lady ?bird|enhanced life"
    r"|(?:effective|transfer|takes? effect) (?:up)?on (?:\w+'?s? )?death",
    cues="power|right|lady|enhanced|death",
)
VENDORS_LIEN = pattern(
    r"(?<!no )(?<!without )(?<!without a )(?:vendor'?s'? lien|\bv/?l\b)", cues="vendor|vl|v/l"
)
NO_WARRANTY = pattern(r"\b(?:without|no|w/o) (?:any )?(?:covenants? (?:of|or) )?warrant")
WARRANTY = pattern(r"\bwarrant(?:y|s|ies|ed)\b", cues="warrant")
PARTIAL = pattern(
    r"\bpartial|\bin part\b|\b(?:as to|insofar as)\b(?![^.;]*\ball\b)|\bonly\b"
    r"|\b(?:below|above|depths?|formation|except|less|save)\b"
    r"|\b(?:surface|minerals|acres?)\b[^.;]*\bfrom\b"
)
PART_OF_THE_TITLE = pattern(r"\b(?:surface|minerals?|royalt\w+|acres?|except\w*|only)\b")
EXECUTIVE_RIGHT = pattern(
    r"executive|(?:right|power) to (?:lease|execute|make (?:\w+ )?leases)|\bnpmi\b"
    r"|non-?participating mineral",
    cues="executive|right to|power to|npmi|participating",
)
RERECORDED = pattern(
    r"\bre-?(?:record(?:ed|ing|s)?|fil(?:ed|ing))\b(?! (?:at|in|on"
    r"|later)\b(?![^.;]*(?:to correct|original)))|\bduplicate (?:of|record)"
    r"|recorded (?:again|a second time)|second recording",
    cues="rerecord|re-record|refil|re-fil|duplicate|again|second",
)
GRANTEE_SIGNED = pattern(
    r"(?:signed|executed|joined(?: in)?|accepted|agreed to|acknowledged)(?: \w+)? by (?:both|all"
    r"|(?:the )?grantor and (?:the )?grantee|(?:the )?grantee)"
    r"|(?:both(?: parties)?|all parties|grantees?) (?:also )?(?:sign|join|execut|consent)"
    r"|joinder of (?:the )?grantee",
    cues="both|all|grantee",
)
NEGATED = pattern(r"\b(?:not|never|no|without|un)[ -]?(?:\w+ ){0,3}$")
PROBATED = pattern(
    r"(?<!un)probated|admitted|muniment|letters (?:testamentary|issued)|proved"
    r"|probate (?:no|cause|case|order)"
)
UNPROBATED = pattern(
    r"unprobated|(?:not|never|no)(?: \w+){0,3} (?:probate|admitted)|probate (?:pending|denied)"
)
UNDONE = pattern(
    r"""\b(?:(?:null and )?void(?:ed)?|set aside|rescind\w+|rescission|forge(?:d|ry)
      | (?:never|not) (?:delivered|signed|executed|accepted)(?! until| before| till| on\b
      |  by (?:the )?(?:grantee|spouse|wife|husband|her|his))|undelivered|unsigned
    | (?:deed|instrument|conveyance) (?:was |is |later )*(?:cancel+ed|revoked|annulled
      | vacated)|recorded in error|wrong (?:land|tract|property|county))\b""",
    cues="void|aside|resci|forge|never|not |undelivered|unsigned|cancel|revoked|annulled"
    "|vacated|error|wrong",
)
CONDITIONAL = pattern(
    r"\b(?:revert\w*|reversion\w*|right of re-?entry|(?:up)?on condition"
    r"|(?:so|as) long as (?!.{0,40}produc|\w+ (?:shall )?lives?\b)|determinable|in trust for"
    r"|(?:not|only) (?:to )?(?:take effect|be effective|operate)"
    r"|as security"
    r"|to secure (?:a |the )?(?:debt|loan))",
    cues="rever|entry|condition|long as|determinable|trust|effect|operate|secur",
)
_DEPTH = pattern(
    r"\b(?:depths?|formation|horizon|stratigraphic|wellbore|(?:below|above|down to|surface to"
    r"|deeper than) (?:the )?(?:base|top|[\d,]+ ?(?:feet|ft|')))",
    cues="depth|formation|horizon|stratigraphic|wellbore|below|above|down to|surface to|deeper",
)
_ALL_DEPTHS = pattern(r"all depths|no depth|without depth")
_PERIOD = pattern(
    rf"(?<![\w/.])(?P<count>\d{{1,3}}|{NUMBER_IN_WORDS})(?: ?\(\d+\))?[ -]?(?:(?P<years>years?"
    r"|yrs?)|months?|mos?)\b",
    cues="year|yr|mo",
)
_LASTS = pattern(
    r"(?:as|so) long (?:thereafter |after )?as(?! \w+ (?:shall )?lives?\b)|long thereafter"
    r"|\bterm (?:of(?! (?:[\w']+ ){0,3}li(?:fe|ves))|mineral|royalty|interest|npri)"
    r"|\b(?:until|expir\w+"
    rf"|terminat\w+) (?:on )?{DATE}|while (?:there is )?produc|\bhbp\b|\balat\b|\bsolt\b"
    r"|\bterm\b(?<=year term)",
    cues="long|term|until|expir|while|hbp|alat|solt",
)
_LEASE_ROYALTY = pattern(r"royalt|\broy\b|\br\.?i\b|\brty\b|\blor\b")


def lease_royalty(text: str) -> tuple[Fraction | None, Region | None, str | None]:
    """The royalty, where it stands, and why it cannot be used if it cannot."""
    masked = without_values(text)
    shares = [found for found in find_shares(masked) if found.share.basis is Basis.WHOLE]
    named: list[FoundShare] = []
    for found, following in zip(shares, [*shares[1:], None], strict=False):
        before = re.split(r"[;,]|\. ", masked[: found.start])[-1]
        after = re.split(r"[;,]|\. ", masked[found.end : following.start if following else None])[0]
        if (
            _LEASE_ROYALTY.search(after[:30])
            or (_LEASE_ROYALTY.search(before[-40:]) and not find_shares(before[-40:]))
            or (named and re.search(r"(?i)\b(?:gas|oil)\b", after[:12]))
        ):
            named.append(found)
    if (
        not named
        and len(shares) == 1
        and shares[0].share.value <= Fraction(3, 10)
        and not re.search(r"(?i)interest|undivided|\bund\b|\bmi\b|mineral|bonus", masked)
    ):
        named = shares
    if not named:
        return None, None, None
    problem = named[0].problem
    if len({found.share.value for found in named}) > 1:
        problem = "it states more than one royalty"
    return named[0].share.value, (named[0].start, named[0].end), problem


def term_in_months(text: str) -> tuple[int, Region] | None:
    masked = without_values(text)
    for match in _PERIOD.finditer(masked):
        if re.match(
            r"(?i) (?:option|ext|old|of age|ago|later|after|before|shut)", masked[match.end() :]
        ):
            continue
        count = (
            int(match["count"]) if match["count"].isdigit() else number_from_words(match["count"])
        )
        return count * (12 if match["years"] else 1), match.span()
    return None


def depth_limit(text: str) -> Region | None:
    if not _DEPTH.search(text) or _ALL_DEPTHS.search(text):
        return None
    return next(
        (
            (start, end)
            for start, end in clauses(text)
            if _DEPTH.search(text, start, end) or parse_land(text[start:end]).depth_limit
        ),
        None,
    )


def term_limit(text: str) -> Region | None:
    """The clause that makes a granted or reserved interest temporary."""
    if not (is_cued(_PERIOD, text) or is_cued(_LASTS, text)):
        return None
    masked = without_values(text)
    for start, end in clauses(masked):
        clause = masked[start:end]
        period = _PERIOD.search(clause)
        if not (period or _LASTS.search(clause)) or re.search(
            r"(?i)\b(?:commission|notary|option|contract|taxes|rent\w*|lease|ogl|note|lien|loan"
            r"|mortgage|payable|easement|possession|resided|lived|known)\b",
            clause,
        ):
            continue
        if _LASTS.search(clause) or (
            period
            and not re.search(
                r"(?i)\b(?:ago|old|age|prior|past|last|later|after|before|over|within|earlier)\b",
                clause,
            )
        ):
            return start, end
    return None
