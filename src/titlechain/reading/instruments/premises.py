"""What is granted: the share or estate, and the land."""

import re

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.grammar import formulas
from titlechain.grammar.sentences import sentences, without_values
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.name_runs import Region
from titlechain.reading.instruments.plats import platted_lots
from titlechain.values.land import find_land, parse_land
from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis, find_shares

_ESTATE = pattern(r"\b(?:oil|gas|coal|minerals?|royalt(?:y|ies)|surface)\b")
_LIFE_OR_REMAINDER = pattern(
    r"\blife estate|\bremainder (?:interest|in\b(?!.{0,25}survivor))"
    r"|for (?:and during )?(?:\w+ ){1,5}life\b"
)
_AN_ESTATE_BEGINS = pattern(
    r"\b(?:all (?:of )?the|the|all|an?) (?:\w+,? ){0,2}?(?:oil|gas|coal|timber|mineral|royalt"
    r"|surface)(?!\w* (?:(?:and|&) \w+ )?(?:co\b|compan|corp))"
)
_TRAILING = pattern(
    r"(?:[\s,:;]|\b(?:in and to|in and under|in|of|to|under|on|and|from|upon|that may be produced"
    r"|that|which|is|are|lying)\b)+$"
)
_NAMELY = pattern(
    r".{0,60}?(?:namely|to[ -]wit|viz|being|that is to say|as follows)\W+(?:the )?|\W+"
)
_METES = pattern(
    r"\b(?:beginning (?:at|on|in|for)|commencing|thence|bounded (?:on|by|\w+erly)|\w+erly,? by"
    r"|metes and bounds)\b"
)
_ONLY_A_PART = pattern(
    r"\b(?:part|portion|strip|out of|(?:lying|situated?|located) in the \w+ (?:quarter|1/4))\b"
)
_LANDMARK = pattern(
    r"\b(?:corner|line|side|adjoin\w*|adjacent|along|by|from|to)(?: of)?(?: said| the)? $"
)
_DESCRIPTION_ENDS = pattern(
    r"\b(?:subject to|to have and to hold|together with|being the same|reserving"
    r"|and (?:the )?(?:said )?grantor|in witness)\b"
)
_ELSEWHERE = pattern(
    r"\b(?:exhibit|schedule|attachment|addendum) \W?[A-Z]\b|attached (?:hereto|legal)"
)
_FIELD = pattern(
    r"\b(?:property(?: \(including[^()]*\))?|legal description|land|premises|real estate):"
)
_INTRODUCTION = pattern(r"(?:all )?(?:the )?following(?:(?! in | situate)[\w, -]){0,60}:[ -]*")
_UP_TO_A_COLON = pattern(r"(?:the )?following(?:(?!subject|reserv|except)[^.:]){60,300}:")
_KEEPS_BACK = pattern(rf"(?<=[,;.] )(?:{formulas.WITHHOLDS}|(?:the )?grantors? reserves?)\b")
_LONGEST_SUMMARY = 170


def granted_interest(instrument: Instrument, taker: Region | None) -> tuple[Passage, Region]:
    """The words between the grant and the land that limit it, and where they stand."""
    grant, text = instrument.grant, instrument.text
    if grant is None:
        return EMPTY, (0, 0)
    field = _property_field(instrument)
    start = field.end() if field else grant.end()
    regions = [(start, min(start + 520, instrument.end))]
    if taker and start <= taker[0] < start + 260:
        regions = [(start, taker[0]), (taker[1], min(taker[1] + 520, instrument.end))]
    found: list[Region] = []
    for low, reach in regions:
        kept_back = _KEEPS_BACK.search(text, low, reach)  # a share after this is not the grant's
        high = kept_back.start() if kept_back else reach
        land = formulas.LAND_BEGINS.search(text, low, high)
        plots = find_land(text[low:high])
        stops = [land.start() if land else high, *(low + a for a, _ in plots[:1])]
        found += filter(None, [_interest_in(text, low, min(stops))])
        # "... the following described real estate, to wit: an undivided half of ..."
        named = land and _NAMELY.match(text, land.end(), high)
        if not found or _is_merely_all(text, found[-1]):
            for opening in pattern(r"(?::|namely,?|to[ -]wit\W*|viz\W*) ?(?:the |an? )?").finditer(
                text, land.end() if land else high, high
            ):
                found += filter(None, [_share_at(text, opening.end(), high)])
            found += filter(None, [named and _share_at(text, named.end(), high)])
    telling = [region for region in found if not _is_merely_all(text, region)] or found
    if not telling:
        return EMPTY, (0, 0)
    return instrument.cut(*telling[0]), telling[0]


def is_for_each(instrument: Instrument, interest: Region) -> bool:
    """Whether the share is what every grantee takes, and not what the deed passes."""
    text, (start, end) = instrument.text, interest
    before = re.search(r"(?i)\beach,? (?:\w+ ){0,4}$", text[max(start - 40, 0) : start])
    return start < end and bool(before or re.search(r"(?i)\beach\b|apiece", text[start:end]))


def described_land(instrument: Instrument, after: int) -> Passage:
    """A description that can be compared, or else the opening words of one that cannot."""
    text = instrument.text
    field = _property_field(instrument)
    begins = formulas.LAND_BEGINS.search(text, after, min(instrument.end, after + 700))
    plots = find_land(text[after : begins.start() + 60 if begins else after + 400])
    if plots and begins and after + plots[0][0] < begins.start():
        begins = None
    start = field.end() if field else begins.start() if begins else after
    announced = _UP_TO_A_COLON.match(text, start)
    ends = _DESCRIPTION_ENDS.search(
        text, announced.end() if announced else start + 60, start + 2500
    )
    end = min(ends.start() if ends else start + 2500, max(instrument.end, start))
    if field and instrument.act:
        label = pattern(r" (?:reservations?|exceptions?)\b[^:.]{0,45}:").search(text, start, end)
        end = min(end, label.start() if label else instrument.act.start())
    if _ELSEWHERE.search(text, start, min(end, start + 450)) and not find_land(text[start:end]):
        if instrument.attachment == len(text):
            return EMPTY
        start = instrument.wording.line_region(instrument.wording.line_at(instrument.attachment))[1]
        end = min(start + 2500, len(text))
    metes = _METES.search(text, start, end)
    platted = platted_lots(instrument, start, metes.start() if metes else end)
    plain = _comparable(instrument, start, end)
    read = parse_land(platted.text)
    if read.plots and read.plots != parse_land(plain.text).plots:
        return platted
    return plain or (_summary(instrument, start, end) if field or begins else EMPTY)


def _property_field(instrument: Instrument) -> re.Match[str] | None:
    """A form that lists its particulars first, and then grants "the Property"."""
    act, text = instrument.act, instrument.text
    if act and not re.search(
        r"(?i)\bthe (?:property|premises|land)\b(?! (?:in|loc|sit|desc))", text[act.end() :][:260]
    ):
        return None
    fields = _FIELD.finditer(text, 0, act.start() if act else len(text))
    return next(
        (field for field in fields if instrument.wording.begins_a_line(field.start())), None
    )


def _interest_in(text: str, start: int, end: int) -> Region | None:
    masked = without_values(text[start:end])
    cues = [found.start for found in find_shares(masked)]
    cues += [
        m.start()
        for p in (_AN_ESTATE_BEGINS, _LIFE_OR_REMAINDER, pattern(r"\bundivided\b"))
        if (m := p.search(masked))
    ]
    if not cues:
        return None
    low = min(cues)
    lead = re.search(
        r"(?i)(?:\b(?:all|of|my|our|his|her|their|its|an?|the|one|undivided) )*$", masked[:low]
    )
    low = lead.start() if lead else low
    stop = pattern(
        r"\b(?:which|that) (?:the )?(?:said )?(?:grantor|part|first|we|I)\b|\bsituate|\bunto\b"
        r"| to (?-i:[A-Z])|,? with (?:\w+ ){1,3}(?:covenants|warranty)"
    ).search(masked, low + 5)
    words = text[
        start + low : start + stop.start()
        if stop and not _ESTATE.search(masked, stop.start())
        else end
    ]
    return start + low, start + low + len(_TRAILING.sub("", words))


def _share_at(text: str, start: int, end: int) -> Region | None:
    land = formulas.LAND_BEGINS.search(text, start + 4, end)
    stops = [
        land.start() if land else end,
        start + 260,
        *(start + a for a, _ in find_land(text[start:end])[:1]),
    ]
    region = _interest_in(text, start, min(stops))
    return region if region and region[0] - start < 3 else None


def _is_merely_all(text: str, region: Region) -> bool:
    words = text[slice(*region)]
    shares = find_shares(words)
    return (
        bool(shares)
        and not _ESTATE.search(words)
        and all(f.share.basis is Basis.ALL for f in shares)
    )


def _comparable(instrument: Instrument, start: int, end: int) -> Passage:
    text = instrument.text[start:end]
    metes = _METES.search(text)
    regions = [(a, b) for a, b in find_land(text) if not metes or b <= metes.start()]
    regions = [(a, b) for a, b in regions if not _LANDMARK.search(text[max(a - 25, 0) : a])]
    plots = [
        (a, b)
        for a, b in regions
        if not re.match(r"(?i)parcel (?:id|n)|apn|pin|tax|a\.p", text[a:b])
    ]
    if not plots:
        return EMPTY
    low, high = plots[0][0], plots[-1][1]
    if not parse_land(text[low:high]).plots:
        return (
            EMPTY
            if len(plots) > 1 and text[plots[0][1] : plots[1][0]].count(" ") < 12
            else instrument.cut(start + low, start + plots[0][1])
        )
    high += len(_subdivision(text[low:high], text[high : high + 110]))
    words = instrument.cut(start + low, start + high)
    in_part = _ONLY_A_PART.search(text, max(low - 60, 0), low) or (
        metes and "Lot" not in words.text.title()
    )
    return words.after("part of ") if in_part and not parse_land(words.text).uncertain else words


def _subdivision(plot: str, following: str) -> str:
    """The name that follows a lot and block, where it can be read with them."""
    named = re.match(r",? (?:(?:of|in) (?:the )?)?(?:[A-Z\d][\w'.#-]* ?){1,7}", following)
    if named and re.match(r"(?i),? (?:\w+ )?(?:the )?(?:town|city|borough|village)", named[0]):
        return ""
    if not named or not plot.lower().startswith(("lot", "sublot")):
        return ""
    name = re.split(
        r"(?i) (?:according|as|an?|in|to|per|being|plan)\b|(?<=\w{4})\. ", named[0][3:]
    )[0]
    name = (named[0][:3] + name).rstrip(" .")
    read, alone = parse_land(plot + name), parse_land(plot)
    same_lots = [p.unit.lot for p in read.plots] == [p.unit.lot for p in alone.plots]
    return name if same_lots and not read.uncertain and read.plots[0].unit.subdivision else ""


def _summary(instrument: Instrument, start: int, end: int) -> Passage:
    """It stops before any figure, so that a neighbour's lot is not taken for the land."""
    lead = _INTRODUCTION.match(instrument.text, start, end)
    start = lead.end() if lead and end - lead.end() > 20 else start
    text = instrument.text[start:end]
    stops = [
        len(text),
        _LONGEST_SUMMARY,
        sentences(text)[0][1],
        *(a for a, _ in find_land(text)[:1]),
    ]
    stops += [m.start() for m in [_METES.search(text)] if m]
    stops += [found.start for found in find_shares(text[:_LONGEST_SUMMARY])]
    cut = text[: min(stops)]
    cut = cut.rsplit(" ", 1)[0] if text[len(cut) - 1 :][:2].isalpha() else cut
    cut = re.sub(
        r"(?i)[\s,;:.-]*(?:(?:and|more|particularly|bounded|described|as|follows|to[ -]wit|viz"
        r"|being|known)[\s,;:.-]*)*$",
        "",
        cut,
    )
    return instrument.cut(start, start + len(cut)).strip(" :")
