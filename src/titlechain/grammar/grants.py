"""What an instrument grants and what it keeps back. A share that fits neither is reported."""

import re
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from titlechain.grammar.citations import cited_regions
from titlechain.grammar.estates import ESTATE, estates_named
from titlechain.grammar.portions import keeper_of, portion_at, restated
from titlechain.grammar.segments import ABOUT_TITLE, MODE, Segment, modes_of
from titlechain.grammar.sentences import REFERENCE, SHARE, Region, blank, clauses, without_values
from titlechain.record.instruments import Portion, Purpose
from titlechain.record.kinds import Estate
from titlechain.values.names import Name, fold
from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis, Share, find_shares

_MOST_SHARES = 200  # each is weighed against the others
_EARLIER = pattern(
    r"\b(?:prior|previous\w*|heretofore|formerly|already|earlier|outstanding|of record"
    r"|(?:conveyed|severed|owned|held|sold) (?:by|in|to|at) (?!(?:the |said )?grant|here|this"
    rf"|him|her\b|them|it\b|and\b|an?\b))|{REFERENCE}",
    cues="prior|previous|heretofore|formerly|already|earlier|outstanding|of record|conveyed"
    "|severed|owned|held|sold|\ue002",
)
_KEPT_BY_NAME = pattern(
    r"\b(?:reserved|retained) (?:by|in|(?:un)?to) (?:favou?r of )?(?!(?:the |said )*(?:grant"
    r"|seller|vendor|first part|part(?:y|ies) of the first)|\w+sel(?:f|ves)|me\b|us\b"
    r"|here|this|him|her\b|them|it\b|and\b|an?\b)(?P<who>\w[\w. ]{0,30})",
    cues="reserved|retained",
)
_ON_TOP_OF = pattern(
    r"in addition|additional|over and above|exclusive of|not (?:previously|heretofore|already)"
    r"|remaining|further|besides"
)
_BESIDE = pattern(r"\b(?:is|are|be|being) (?:in addition to|over and above|exclusive of)")
_FOR_THE_GRANTOR = pattern(
    r"\b(?:(?:un)?to|by|in|of|for) (?:favou?r of )?(?:the |said )*(?:grantors?|assignors?"
    r"|first part(?:y|ies)|part(?:y|ies) of the first part|myself|ourselves|himself|herself|itself"
    r"|themselves)\b(?!')|herein|hereby"
)
_NOT_AN_ESTATE = pattern(
    r"\b(?:easements?|rights?[ -]of[ -]way|r/?o/?w\b|roads?|roadway|highway|liens?|v/?l\b|life"
    r"|lives|lifetime|l/e\b|(?-i:LE)\b|ingress|access|taxes|rents?|crops?|possession"
    r"|restrictions?"
    r"|covenants?|timber|water|leases?|ogl|executive|bonus|right to|power to|warrant\w*|mortgage"
    r"|deed of trust|cemetery|burial)"
)
_ONLY = pattern(
    r"\b(?:(?P<surface>surface(?: estate| rights| interest)? only|only the surface|surf\.? only"
    r"|(?:no|w/o|without)(?: the)? min(?:eral)?s?"
    r"(?: (?:are |is |were )?(?:conveyed|included|pass))?(?= ?[.;,]|$)|^(?-i:SO)(?= ?[.;]|$))"
    r"|(?P<minerals>(?:min(?:eral)?s?|mineral (?:estate|rights|interest)|mi) only|only the minerals"
    r"|^(?-i:MO)(?= ?[.;]|$)))",
    cues="only| min|so|mo",
)
_RESTATEMENT = pattern(
    r"\b(?:not|instead of|rather than|in lieu of|erroneously\b[^;,]*|incorrectly\b[^;,]*"
    r"|mistakenly\b[^;,]*|originally\b[^;,]*|(?:was|which(?![^;,]*should)[^;,]{0,40}|error"
    r"|mistake) (?:stated"
    r"|show(?:n|ed)|read|said|recited|conveyed|gave|called for)\w*(?: as| only)?"
    r"|(?:chang\w+|correct\w*|reduc\w+|increas\w+|amend\w*|rais\w+)[^;]{0,40} from) (?:(?:an?"
    r"|the) )?(?:undivided |und\.? )?$",
    cues="not |instead|rather|lieu|erroneously|incorrectly|mistake|originally|was |which|error"
    "|from",
)
_SAME_AGAIN = pattern(
    r"(?:\(|\b(?:being|i\.?e\.?|or|equal to|equals|same being|that is|viz\.?)"
    r"|=),? ?(?:an? )?(?:undivided |und\.? )?$"
)
_RECITES_OWNING = pattern(
    r"\b(?:owns?|owned|owning|owners? of|holds?|held|holding|has|had|seized of|inherited"
    r"|acquired)(?: (?:only|but|an?|undivided|und\.?))* $"
)
_THE_LAND_AND = pattern(
    r"\b(?:land|surface|property|tract|premises),? (?:together with|along with|with|and"
    r"|plus) (?:an? )?(?:undivided )?$"
)
_UNKNOWN_SHORTHAND = pattern(
    r"\s*(?!(?:AN|UND|ALL|THE|MI|RI|NPRI|ORRI|NMA|FEE|INT|WD|MD|QCD|SWD|GWD|ONLY|HIS|HER|MY|ITS"
    r"|OUR|FULL|WI)\b)[A-Z][A-Z&/]{1,3}\.? ",
    re.NOFLAG,
)
_SILENT = pattern(
    r"\b(?:(?:no|without(?: any)?|makes no) (?:mention|reference|exception|notice)|silent"
    r"|(?:does|did) not (?:mention|refer|except|disclose)|not mention\w*|says nothing"
    r"|nothing (?:is )?said)\b",
    cues="mention|reference|except|notice|silent|refer|disclose|nothing",
)
_NOT_MENTIONED = pattern(
    r"\bnot (?:mentioned|excepted|disclosed|referred to|noted)\W*$|\bunmentioned",
    cues="not |unmentioned",
)
_OF_MONEY = pattern(
    r"\b(?:note|loan|rate|per annum|bears?|bearing|price|down payment|commission|discount|taxes"
    r"|payable)\b",
    cues="note|loan|rate|annum|bear|price|payment|commission|discount|taxes|payable",
)
_FOR_SOMEONE_ELSE = pattern(
    r"\b(?:to|unto|for|favou?r of) (?:(?:the )?grantors?'s?|his|her|their) (?!heirs|successors"
    r"|own|life|natural|use|estate)\w+"
)
_ALL_OF_AN_ESTATE = pattern(
    r"(?<!\bof )(?<!\bin )(?<!\bto )(?<!\bon )(?<!from )\ball (?:of )?(?:the )?(?:surface"
    r"|minerals|oil)\b",
    cues="all ",
)
# The "superior title" that a Texas seller keeps is the lien itself, and the interest is the note's.
_WITH_A_VENDORS_LIEN = pattern(
    r"""(?<=lien)(?: (?:against|on|upon))?,? (?:and|as well as|together with) (?:the )?
      superior[ ]title
      (?: (?:in and )?to (?:the|said) (?:[\w-]+ ){0,2}?(?:property|premises|land))?
    | (?<=note)s? and all (?:accrued )?interest thereon""",
    cues="superior|thereon",
)
_WAS_KEPT = pattern(r"reserved|retained", cues="reserved|retained")
_LEFT_OVER = pattern(r"\b(?:other|remaining|balance)(?: undivided)? $")


class Granting(Struct):
    grants: list[tuple[Portion, Region]]
    reservations: list[tuple[Portion, Region]]
    unread: list[tuple[str, Region]]
    passed_over: list[Region] = []  # understood, and of no effect on the shares
    mentions_outstanding: bool = False
    recites_owning: Fraction | None = None
    outstanding_minerals: Fraction | None = None


def read_granting(
    text: str, takers: int = 1, correcting: bool = False, grantors: tuple[Name, ...] = ()
) -> Granting:
    """`takers` counts the grantees, for "1/8 each". `grantors` tell new reservations from old.

    Records repeat their wording, so the result is shared and must not be changed.
    """
    names_matter = len(grantors) > 1 or _WAS_KEPT.search(text)
    return _read(without_values(text), takers, correcting, grantors if names_matter else ())


@lru_cache(maxsize=4096)
def _read(masked: str, takers: int, correcting: bool, grantors: tuple[Name, ...]) -> Granting:
    masked = blank(masked, (m.span() for m in _WITH_A_VENDORS_LIEN.finditer(masked)), " ")
    shares = find_shares(masked)
    if len(shares) > _MOST_SHARES:
        return Granting([], [], [(f"it states more than {_MOST_SHARES} shares", (0, len(masked)))])
    visible = masked
    masked = blank(
        masked, ((s.start, s.end) for s in shares if s.share.basis is not Basis.ALL), SHARE
    )
    result = Granting([], [], [])
    sources = [region for region, why in cited_regions(masked) if why is Purpose.SOURCE]
    for start, end in clauses(masked):
        silence = _SILENT.search(masked, start, end)
        if silence or _NOT_MENTIONED.search(masked[start:end]):
            # This is the abstractor's comment, not the deed's words.
            comment = silence.start() if silence else start + masked[start:end].rfind(",") + 1
            result.passed_over.append((comment, end))
            end = comment
        modes = modes_of(masked, start, end)
        for (mode, low), (_, high) in zip(modes, [*modes[1:], ("", end)], strict=True):
            inside = [s for s in shares if low <= s.start < high]
            segment = Segment(visible, masked, mode, (low, high), (start, end), inside, grantors)
            _read_segment(segment, result, sources, takers, correcting)
    for match in _ONLY.finditer(masked):
        estate = Estate(match.lastgroup or "")
        result.passed_over.append(match.span())
        bare = [item for item in result.grants if item[0].estate is None]
        if bare:
            result.grants = [
                (replace(p, estate=p.estate or estate), region) for p, region in result.grants
            ]
        elif not any(portion.estate is estate for portion, _ in result.grants):
            result.grants.append((Portion(None, estate, quote=match[0]), match.span()))
    return result


def granting_mode(verbs: str) -> str | None:
    """What these verbs do: "grant", "reserve", "except", "subject" or "none" (keeps nothing)."""
    modes = [match.lastgroup for match in MODE.finditer(verbs)]
    return "reserve" if "reserve" in modes else next(iter(modes), None)


def _read_segment(
    segment: Segment, result: Granting, sources: list[Region], takers: int, correcting: bool
) -> None:
    low, high = segment.region
    words = segment.masked[low:high]
    keeps = segment.mode in ("reserve", "except")
    if segment.mode in ("none", "subject") or keeps:
        result.passed_over.append(segment.region)
    if segment.mode == "none":
        return
    earlier = bool(_EARLIER.search(words)) or bool(
        keeps
        and re.search(
            r"(?i)\b(?:prior|previous|earlier|outstanding)\b[\w ]*$",
            segment.lead,
        )
    )
    if kept_by := _KEPT_BY_NAME.search(words):
        named = fold(kept_by["who"]).split()
        earlier = earlier or not any(
            name.words[0] in named or named == [name.words[-1]] for name in segment.grantors
        )
    if segment.mode == "subject" or (keeps and earlier):
        if (
            segment.shares
            and segment.shares[0].share.basis is Basis.WHOLE
            and not _ON_TOP_OF.search(words)
            and estates_named(words) == (Estate.MINERALS,)
            and not _NOT_AN_ESTATE.search(words)
        ):
            result.outstanding_minerals = segment.shares[0].share.value
        result.mentions_outstanding |= bool(
            ABOUT_TITLE.search(
                re.sub(r"(?i)(?:oil(?:,| and| &) gas(?: and mineral)?|mineral) leases?", "", words)
            )
        )
        beside = _BESIDE.search(segment.masked, low, high)
        if beside and result.reservations and SHARE not in segment.masked[low : beside.start()]:
            return  # it only says how the reservation just made is borne
        if keeps and segment.mode == "reserve" and _ON_TOP_OF.search(words):
            segment = replace(segment, shares=segment.shares[:1])
        elif not (
            segment.mode == "subject"
            and not earlier
            and _FOR_THE_GRANTOR.search(words)
            and re.search(r"(?i)reserv|retain", words)
        ):
            return
        keeps, result.outstanding_minerals = True, None
    elif not segment.mode and re.search(
        r"(?i)\boutstanding|(?:previously|heretofore|already) (?:severed|conveyed|sold)", words
    ):
        result.mentions_outstanding = True
        result.passed_over.append(segment.region)
        return
    target = result.reservations if keeps else result.grants
    count = len(target)
    for found, following in zip(segment.shares, [*segment.shares[1:], None], strict=False):
        before = segment.masked[max(segment.clause[0], found.start - 80) : found.start]
        reach = following.start if following else high
        if found.problem:
            result.unread.append((found.problem, (found.start, found.end)))
        elif found.share.value == 1 and len(target) > count and re.search(r"(?i)\bof \(?$", before):
            continue  # "3% (of 8/8)"
        elif (
            _OF_MONEY.search(segment.masked, *segment.clause)
            and not segment.mode
            and not re.search(r"(?i)undivided|\bund\b", before)
            and not estates_named(words)
        ):
            result.passed_over.append(segment.clause)
        elif keeps and _FOR_SOMEONE_ELSE.search(words):
            result.unread.append(("it is kept for someone other than the grantor", segment.region))
        elif not keeps and result.reservations and _LEFT_OVER.search(before):
            result.passed_over.append(segment.clause)
        elif _RESTATEMENT.search(before) and (correcting or len(target) > count):
            continue
        elif _SAME_AGAIN.search(before) and len(target) > count:
            target[-1] = (restated(target[-1][0], portion_at(segment, found, reach)), target[-1][1])
        elif not keeps and _RECITES_OWNING.search(before):
            result.recites_owning = found.share.value
        elif not keeps and not segment.mode and any(s <= found.start < e for s, e in sources):
            if found.share.basis is Basis.WHOLE:
                result.recites_owning = found.share.value
        elif not segment.mode and _UNKNOWN_SHORTHAND.fullmatch(before):
            result.unread.append(
                (
                    f"{before.strip()} could mean that it is granted or kept",
                    (found.start - len(before), found.end),
                )
            )
        elif keeps and _LEFT_OVER.search(before) and result.grants:
            return
        else:
            portion = portion_at(segment, found, reach)
            if (
                portion.share
                and re.match(
                    r"(?i)[^,;.]{0,30}?\b(?:each|apiece)\b", segment.masked[found.end : reach]
                )
                and not keeps
            ):
                portion = replace(
                    portion, share=replace(portion.share, value=portion.share.value * takers)
                )
            if keeps and len(segment.grantors) > 1:
                portion = replace(portion, kept_by=keeper_of(segment))
            target.append((portion, (found.start, found.end)))
    _read_whole_estates(segment, result, keeps, len(target) > count)


def _read_whole_estates(segment: Segment, result: Granting, keeps: bool, has_shares: bool) -> None:
    """An estate named with no fraction: "reserves the minerals", "the surface and 1/2 of..."."""
    low, high = segment.region
    head = segment.masked[low : segment.shares[0].start if segment.shares else high]
    named = [estate for estate in estates_named(head) if estate is not Estate.FEE]
    if has_shares:
        target = result.reservations if keeps else result.grants
        for whole in _ALL_OF_AN_ESTATE.finditer(segment.masked, low, high):
            estate = estates_named(whole[0])[0]
            if not any(portion.estate in (estate, Estate.FEE, None) for portion, _ in target):
                target.append((Portion(Share(Fraction(1), Basis.ALL), estate), whole.span()))
        the_land_too = (
            _THE_LAND_AND.search(segment.masked, segment.clause[0], segment.shares[0].start)
            if segment.shares
            else None
        )
        if (
            not keeps
            and not any(portion.estate is Estate.SURFACE for portion, _ in result.grants)
            and (
                the_land_too or (named == [Estate.SURFACE] and re.search(r"(?i)\band\b|,|&", head))
            )
            and result.grants[-1][0].estate not in (None, Estate.SURFACE)
        ):
            result.grants.append((Portion(None, Estate.SURFACE), (low, low + len(head))))
        return
    if segment.shares or _ONLY.search(head):
        return
    says_all = re.search(r"(?i)\b(?:all|entire)\b", head)
    if keeps and not named and _NOT_AN_ESTATE.search(re.sub(" +", " ", segment.lead)[-30:]):
        return
    incidental = _NOT_AN_ESTATE.search(head)
    first_estate = ESTATE.search(head)
    if incidental and (
        not first_estate
        or incidental.start() < first_estate.start()
        or incidental[0].lower().startswith("lease")
    ):
        return
    if (
        keeps
        and named
        and not {Estate.SURFACE, Estate.MINERALS} <= set(named)
        and not re.search(
            r"(?i)\b(?:(?<!first )part|portion|some|certain|an? (?:\w+ ){0,2}(?:interest|royalty"
            r"|reservation)|undivided|see)\b|reservation(?! of (?:all|the))",
            head,
        )
    ):
        estate = (
            Estate.ROYALTY
            if Estate.ROYALTY in named and Estate.MINERALS not in named
            else next(e for e in named if e is not Estate.ROYALTY)
        )
        result.reservations.append(
            (
                Portion(Share(Fraction(1), Basis.ALL), estate, floating=True, quote=head.strip()),
                (low, high),
            )
        )
    elif (
        keeps
        and any(segment.clause[0] <= start < low for _, (start, _) in result.reservations)
        and len(head.split()) < 3
    ):
        return  # "Except 1/4 of the minerals, which grantor keeps."
    elif keeps:
        result.unread.append(
            ("it keeps something back, but not in words that could be read", (low, high))
        )
    elif named and (
        segment.mode == "grant"
        or re.match(
            r"(?i)\W*(?:all (?:of )?)?(?:the )?(?:surface|mineral|oil|mi\b)"
            r"(?:\W|s\b|estate|rights?|interests?|int|and|oil|gas|other|minerals?|surface|in|on"
            r"|under|the|said|land|tract|conveyed|thereof)*$",
            head,
        )
    ):
        if Estate.ROYALTY in named and Estate.MINERALS in named:
            named.remove(Estate.ROYALTY)
        share = Share(Fraction(1)) if says_all else None
        result.grants += [
            (Portion(share, estate, floating=True, quote=head.strip()), (low, high))
            for estate in named
        ]
