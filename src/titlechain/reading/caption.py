"""The header block: the land, the estate, the opening owners and how far the search ran."""

import re
from datetime import date
from fractions import Fraction
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from titlechain.evidence.notices import Finding, Hold
from titlechain.evidence.passage import EMPTY, Passage
from titlechain.grammar.estates import estates_named
from titlechain.grammar.mentions import KnownNames, name_mentions, party_phrases
from titlechain.grammar.parties import NOBODY, parse_side
from titlechain.grammar.sentences import without_full_stop, without_values
from titlechain.reading.caption_fields import OPENS, OWNS, TODAY, caption_fields, header_sentences
from titlechain.reading.cells import plain_figure
from titlechain.reading.field_names import plain_heading
from titlechain.record.instruments import Caption
from titlechain.record.kinds import Estate
from titlechain.record.parties import Side
from titlechain.values.dates import When, find_dates, parse_date
from titlechain.values.land import find_land, parse_land, state_in
from titlechain.values.names import Name, fold, is_given_name
from titlechain.values.numbers import NUMBER_IN_WORDS, number_from_words
from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis, Share, find_shares, parse_share
from titlechain.vocabulary import spellings

_NOT_AN_OWNER = pattern(
    r"\b(?:county|parish|abstract\w*|title|records?|office|section|township|runsheet|chain"
    r"|survey|index|search|report|clerk|recorder|register|ownership|root|beginning|opening"
    r"|starting|original|owners?|first)\b"
)
_COUNT = pattern(
    rf"(?<![\w/-])(\d{{1,5}}|{NUMBER_IN_WORDS})(?: \(\d+\))? (?:numbered |recorded )?(?:entries"
    r"|instruments|items|documents|records (?:found|returned))\b"
)
_LEADING_COUNT = pattern(rf"(\d+|{NUMBER_IN_WORDS})(?![\d/.-]?\d| (?:to|through|thru|acres))")
_OFFICE_BUSINESS = pattern(
    r"\b(?:by|for|dear|attn|attention|to:|from:|client|examiner|abstract[oe]r|attorneys?|landman"
    r"|cpl|rpl|searcher|clerk|recorder|survey|addition|subdivision|buyer|purchaser|borrower"
    r"|prospect|well|unit|lease|farm|ranch|place|home|estate|file|re)\b"
)
_COUNTY = pattern(r"((?:[A-Z][\w.']+ ){1,2})(?:County|COUNTY|Parish|PARISH)\b", re.NOFLAG)
# What a spreadsheet makes of 1/4 or 1/32 typed into a cell.
_SHARE_AS_A_DATE = pattern(r"20\d\d-\d\d-(?:0[2-8]|1[026]|2[04])|19(?:32|40|48|64|80|96)-\d\d-01")
# "Tract 1" with no plat or section only numbers the work, and a description says which land it is.
_A_JOBS_NUMBER = pattern(r"^(?:[a-z]+\W+){0,3}(?:tract|parcel) (?:no\. ?|#)?\w{1,3}$")
_FIGURE = re.compile(r"\d[\d,]*(?:\.\d+)?")


class CaptionReading(Struct):
    caption: Caption
    index_order: bool
    count: int | None = None
    abstracted_share: Fraction | None = None
    holds: list[Hold] = []
    findings: list[Finding] = []
    prose: list[Passage] = []
    unplaced: list[Passage] = []  # header text that names someone, for no reason that could be read


def tract_and_opening(header: list[list[Passage]]) -> tuple[str, tuple[str, ...]]:
    caption = read_caption(header, [], KnownNames(()), set()).caption
    tract = re.sub(r"\W*(?:continued|contd?)$", "", plain_heading(caption.tract or ""))
    return tract, tuple(side.printed for side in caption.opening)


def read_caption(
    header: list[list[Passage]],
    notes: list[Passage],
    known: KnownNames,
    grantors: set[str],
    index_order: bool = False,
) -> CaptionReading:
    """`grantors` tells an opening "Owner" from a present one, who has conveyed nothing."""
    reading = CaptionReading(Caption(evidence={}), index_order)
    unlabelled: list[Passage] = []
    for name, label, value, extra in caption_fields(header):
        if name is None:
            unlabelled.append(value)
        elif name in ("opening", "owner"):
            _opening(reading, label, value, extra, known, grantors if name == "owner" else None)
        elif value:
            _take(reading, name, value)
    for blank, group in groupby(unlabelled, key=lambda passage: not passage):
        reading.prose += [] if blank else header_sentences(list(group))
    for sentence in reading.prose:
        _from_prose(reading, sentence, known, grantors)
    for name, _, value, _ in caption_fields([[note] for note in notes]):
        if name in ("count", "certified") and value:
            _take(reading, name, value)
        elif name is None and reading.count is None and (count := _COUNT.search(value.text)):
            reading.count = _whole_number(count[1])
    caption = reading.caption
    for sentence in [] if caption.opening else reading.unplaced[:1]:
        why = (
            "The header names someone who may be the opening owner: "
            f"{sentence.quoted()} ({sentence.place})."
        )
        next_step = 'If so, write "Record owner:" before the name; if not, remove the line.'
        reading.holds.append(Hold("opening_unread", None, why, next_step, sentence.spans))
    everything = " ; ".join(cell.text for row in header for cell in row)
    caption.state = (
        caption.state
        or (caption.land.state if caption.land else None)
        or state_in(everything[:600])
    )
    if caption.county is None and (county := _COUNTY.search(everything)):
        caption.county = re.sub(
            r"(?i)^(?:of|in|the|west|east|title|records?) ", "", county[1].strip()
        ).title()
    caption.gross_acres = caption.gross_acres or (caption.land.acres if caption.land else None)
    return reading


def _take(reading: CaptionReading, name: str, value: Passage) -> None:
    caption, text = reading.caption, plain_figure(value).text
    figure = _FIGURE.search(text)
    if name == "tract" and (caption.land is None or (not caption.land.plots and find_land(text))):
        caption.tract, caption.land = value.printed, parse_land(text)
    elif name == "tract" and _A_JOBS_NUMBER.search(caption.tract or "") and find_land(text):
        caption.tract, caption.land = f"{caption.tract}: {value.printed}", parse_land(text)
    elif name == "estate":
        named = estates_named(text)
        caption.estate = (
            named[0]
            if len(named) == 1
            and named[0]
            in (Estate.SURFACE, Estate.MINERALS, Estate.ROYALTY, Estate.LEASEHOLD, Estate.OVERRIDE)
            else Estate.FEE
        )
        shares = [
            found.share.value for found in find_shares(text) if found.share.basis is Basis.WHOLE
        ]
        reading.abstracted_share = shares[0] if shares else None
    elif name == "certified":
        dates: list[When | None] = [parse_date(text), *(found.when for found in find_dates(text))]
        caption.certified_through = (
            dates[-1].not_after(date.today()).exact if dates[-1] else caption.certified_through
        )
    elif name == "count" and (count := _LEADING_COUNT.match(text)):
        reading.count = _whole_number(count[1])
    elif (
        name in ("gross_acres", "unit_acres")
        and figure
        and (re.fullmatch(r"[\d,. ]+", text) or re.search(r"(?i)\bac", text))
    ):
        acres = parse_land(text).acres or Fraction(figure[0].replace(",", ""))
        setattr(caption, name, acres or None)
    elif name == "state":
        caption.state = parse_land(f"County, {text}").state or value.printed
    elif name == "county":
        caption.county = re.sub(r"(?i),.*| (?:county|parish)\b", "", value.printed)
        caption.state = caption.state or parse_land(text).state
    else:
        return
    caption.evidence[name] = value.spans


def _opening(
    reading: CaptionReading,
    label: str,
    value: Passage,
    extra: Passage,
    known: KnownNames,
    grantors: set[str] | None,
) -> None:
    masked = without_values(value.text)
    if (
        fold(value.text) in NOBODY
        or not re.search(r"[^\W\d]{2}", masked)
        or fold(value.text) in ("sovereignty", "sovereignty of the soil", "patent", "inception")
    ):
        return
    value = value.cut(*without_full_stop(value.text, (0, len(value.text))))
    side = parse_side(value.text, reading.index_order)
    if not any(party.share for party in side.parties) or side.unread:
        phrases = [
            r for r in party_phrases(masked) if not _NOT_AN_OWNER.fullmatch(masked[slice(*r)])
        ]
        after_to = [r for r in phrases if re.search(r"(?i)\b(?:to|in) $", masked[: r[0]])]
        if phrases and (
            phrases[0][0]
            or side.unread
            or masked != value.text
            or re.search(r"(?i)holder|owner|\(", masked)
        ):
            region = (
                after_to[0]
                if after_to and (phrases[0][0] or re.match(r"(?i)patent|deed", masked))
                else phrases[0]
            )
            extra = extra or value.cut(region[1])
            value = value.cut(*without_full_stop(value.text, region))
            side = parse_side(value.text, reading.index_order)
    keys = {party.principal.key for party in side.parties}
    if plain_heading(value.text.split(",")[0]) in spellings("fields", "entry"):
        return  # the heading row of a table of owners
    if not keys & known.names.keys() and not _could_own(label, side):
        return
    if grantors is not None and keys and keys <= set(known.names) and not keys & grantors:
        why = (
            f"The header names {value.quoted()} as owner. They convey nothing here, so they are "
            "taken as the present owner."
        )
        reading.findings.append(Finding("header_owner", (), why))
        return
    _open_with(reading, side, value, extra, estates_named(f"{label} {extra.text}"))


def _could_own(label: str, side: Side) -> bool:
    """Under a label as loose as "Start" or "Prior search", only a real name is an owner."""
    names = [party.name for party in side.parties]
    if re.search(r"(?i)own|holder|vest|patentee|grantor|title|with", label) or not names:
        return True
    return all(len(name.words) > 1 and not _NOT_AN_OWNER.search(name.printed) for name in names)


def _open_with(
    reading: CaptionReading, side: Side, value: Passage, extra: Passage, estates: tuple[Estate, ...]
) -> None:
    caption = reading.caption
    found = parse_share(without_values(extra.text).strip(" ,(")) if extra else None
    if _SHARE_AS_A_DATE.fullmatch(extra.text):
        found = parse_share(extra.text)
    if (
        not side.parties
        or (found and found.problem and not find_dates(extra.text))
        or (found and found.problem and len(extra.text) < 12)
    ):
        why = (
            f"The opening ownership at {value.place} could not be read: "
            f"{Passage.join((value, extra)).quoted()}."
        )
        reading.holds.append(
            Hold(
                "opening_unread",
                None,
                why,
                "Give each opening owner's name and share.",
                value.spans,
            )
        )
        found = None
    if found and not found.problem and found.share.basis is not Basis.ALL and side.parties:
        each = Share(found.share.value / len(side.parties), found.share.basis)
        side = replace(side, parties=tuple(replace(party, share=each) for party in side.parties))
    if side.parties:
        printed = value.printed
        if len(side.parties) == 1 and side.parties[0].share and not side.parties[0].acts_for:
            printed = side.parties[0].name.printed
        caption.opening += (replace(side, printed=printed),)
        single = len(estates) == 1 and estates[0] in (Estate.SURFACE, Estate.MINERALS)
        caption.opening_estates += (estates[0] if single else None,)
        caption.evidence["root_owner"] = caption.evidence.get("root_owner", ()) + value.spans


def _from_prose(
    reading: CaptionReading, sentence: Passage, known: KnownNames, grantors: set[str]
) -> None:
    caption, masked = reading.caption, without_values(sentence.text)
    if (lands := find_land(sentence.text)) and not (caption.land and caption.land.plots):
        _take(reading, "tract", sentence.cut(lands[0][0], lands[-1][1]))
    if reading.count is None and (count := _COUNT.search(masked)):
        reading.count = _whole_number(count[1])
    if acres := re.search(r"(?i)([\d,.]*\d)[ -](?:gross )?acres?( unit)?", sentence.text):
        name = (
            "unit_acres" if acres[2] or re.search(r"(?i)\bunit\b", sentence.text) else "gross_acres"
        )
        if getattr(caption, name) is None:
            _take(reading, name, sentence.cut(*acres.span(1)))
    if caption.certified_through is None and (
        through := re.search(
            r"(?i)(?:certified|searched|examined|continued|current)[\w ]{0,20} (?:through|thru"
            r"|to) ",
            masked,
        )
    ):
        _take(reading, "certified", sentence.cut(through.end()))
    opens = OPENS.search(masked)
    if caption.opening or (TODAY.search(masked) and not opens):
        return
    if not (opens or OWNS.search(masked)):
        strangers = [
            m.name
            for m in name_mentions(masked, known)
            if m.name.key not in grantors and _is_a_person(m.name)
        ]
        if (
            strangers
            and not _OFFICE_BUSINESS.search(masked)
            and len(masked.split()) > len(strangers[0].words)
        ):
            reading.unplaced.append(sentence)
        return
    mentions = [
        m
        for m in name_mentions(masked, known)
        if m.name.key in known.names
        or (
            len(m.name.words) > 1
            and not _NOT_AN_OWNER.search(m.name.printed)
            and not re.search(
                r"(?i)\b(?:prepared|compiled|made|examined|certified) (?:for|by) $",
                masked[: m.start],
            )
        )
    ]
    for mention in sorted(mentions, key=lambda m: m.name.key not in known.names)[:1]:
        if not opens and mention.name.key in known.names and mention.name.key not in grantors:
            return
        end = max(
            [
                mention.end,
                *(
                    mention.start + high
                    for low, high in party_phrases(masked[mention.start :])
                    if low == 0
                ),
            ]
        )
        value = sentence.cut(*without_full_stop(sentence.text, (mention.start, end)))
        _open_with(
            reading,
            parse_side(value.text, reading.index_order),
            value,
            sentence.cut(end) if find_shares(masked[end:]) else EMPTY,
            (),
        )


def _is_a_person(name: Name) -> bool:
    initialled = len(name.words) > 2 and len(name.words[1]) == 1
    return (
        not name.organisation
        and len(name.words) > 1
        and (initialled or is_given_name(name.words[0]))
    )


def _whole_number(text: str) -> int:
    return int(text) if text.isdigit() else number_from_words(text)
