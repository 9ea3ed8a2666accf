"""Read one land description."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from titlechain.values.patterns import pattern

from .context import settle
from .grid import ACRES_PER_CELL
from .model import Land, Plot
from .placement import is_relative, place_alone
from .plots import Reading, UnreadableError, read_plots
from .qualifiers import Extent, extent_of
from .states import STATES
from .tokens import LAND_KINDS, LOCATORS, Token, acres_in, tokenize
from .unit import BARE, Unit

_SAME = (
    r"(?:all (?:of )?)?(?:the )?(?:same|ditto|do|id|ibid|above|caption(?:ed)?|tract|land|premises"
    r"|property|(?:said|subject|captioned|caption|same|above(?: described)?|entire|whole)"
    r" (?:lands?|tract|property|premises|parcel|description|legal))"
    r"(?: as (?:above|before|caption(?:ed)?))?|all|entire|whole|(?:see|as) (?:above|caption)|"
)
_BARE_PARCEL = (
    r"(?!\d\d?[.-]\d\d?[.-]\d{4}$|(?:1[6-9]|20)\d\d-\d\d-\d\d$)\d{1,20}(?:[.-]\d{1,10}){0,9}"
)
_STATE_NAME = pattern("|".join(STATES.values()), cues="|".join(STATES.values()).lower())
_CODE = pattern(r"(?:, ?|(?i:county) )(?=([A-Z]{2}))", re.NOFLAG)
_ASIDES = frozenset({"aside", "place", "state", "depth", "net"})


@lru_cache(maxsize=8192)
def parse_land(text: str) -> Land:
    """Read a description. What is not fully understood is `uncertain`; nothing is guessed."""
    plain = _single_spaced(text)
    if _means_caption(plain):
        return Land(text, same_as_caption=True)
    if re.fullmatch(_BARE_PARCEL, plain) and len(plain) >= 8 and not _is_decimal(plain):
        return Land(text, (Plot(Unit(parcel=plain)),))
    tokens = settle(tokenize(plain))
    depths = [token.values[0] for token in tokens if token.kind == "depth"]
    states = {token.values[0] for token in tokens if token.kind == "state"}
    land = Land(
        text,
        acres=_stated_acres(tokens),
        depth_limit="; ".join(depths) or None,
        state=states.pop() if len(states) == 1 else None,
    )
    said = [token for token in tokens if token.kind not in _ASIDES]
    rest = " ".join(token.text for token in said if token.kind not in ("acres", "total"))
    if _means_caption(rest) and (re.search(r"\w", rest) or (depths and land.acres is None)):
        return replace(land, same_as_caption=True)
    try:
        return _checked(_with_plots(land, said))
    except UnreadableError:
        return replace(land, uncertain=True)


def state_in(text: str) -> str | None:
    """The state that a text names. Most name none, and are not read as land to show it."""
    plain = _single_spaced(text)
    named = _STATE_NAME.search(plain) or not STATES.keys().isdisjoint(_CODE.findall(plain))
    return parse_land(text).state if named else None


def _single_spaced(text: str) -> str:
    if text.isprintable():
        return " ".join(text.split())
    # A line break between two parts may be a wrap or a list; the bar keeps that doubt.
    lines = "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))
    return re.sub(r"(?<=[24½¼])\n(?=[NSEW]{1,2} ?[/124½¼])", " | ", lines).replace("\n", " ")


def _means_caption(text: str) -> bool:
    return re.fullmatch(_SAME, " ".join(re.findall(r"[\w?]+", text.lower()))) is not None


def _is_decimal(text: str) -> bool:
    return text.count(".") == 1 and "-" not in text


def _cut(tokens: list[Token], kind: str) -> tuple[list[Token], list[Token]]:
    at = next((at for at, token in enumerate(tokens) if token.kind == kind), len(tokens))
    return tokens[:at], tokens[at:]


def _stated_acres(tokens: list[Token]) -> Fraction | None:
    granted, excepted = _cut(tokens, "except")
    stated = [token for token in granted if token.kind == "acres"]
    totals = [
        token
        for at, token in enumerate(tokens)
        if token.kind == "acres"
        and any(
            near.kind == "total" and re.search(r"(?i)total|in all|leaving", near.text)
            for near in tokens[max(at - 2, 0) : at]
        )
    ]
    if totals:
        return acres_in(totals[-1])
    if len(stated) > 1:
        # In "5 acres out of a 40-acre tract" the first is the land; in a list, none is.
        between = {t.kind for t in granted if stated[0].end <= t.start < stated[1].start}
        return acres_in(stated[0]) if "partial" in between and "and" not in between else None
    if stated:
        # "Two thousand forty acres" is read only from "forty" on.
        lead = " ".join(t.text for t in granted if t.end <= stated[0].start)[-20:]
        cut_short = re.search(r"(?i)(?:thousand|hundred|\d[,./])(?: and| &)?$", lead)
        return None if cut_short else acres_in(stated[0])
    # "Less 2 acres, containing 158 acres": the exception has had its own figure.
    later = [at for at, token in enumerate(excepted) if token.kind == "acres"]
    if len(later) == 2 and excepted[later[1] - 1].kind == "total":
        return acres_in(excepted[later[1]])
    return None


def _with_plots(land: Land, tokens: list[Token]) -> Land:
    tokens, metes = _cut(tokens, "metes")
    if any(token.kind == "and" and token.text.lower()[:3] in ("als", "tog") for token in metes):
        raise UnreadableError
    granted, excepted = _cut(tokens, "except")
    if excepted and granted and _means_caption(" ".join(token.text for token in granted)):
        reading, extent = Reading([Plot(BARE, of_caption=True)]), Extent.EXACT
    else:
        extent = extent_of(granted)
        if extent is Extent.UNKNOWN:
            raise UnreadableError
        reading = read_plots(granted + _shared_locators(granted, excepted))
    taken = _exceptions(excepted) if excepted else ()
    doubt = extent is Extent.WITHIN or reading.partial or bool(metes) or taken is None
    return replace(
        land,
        plots=tuple(reading.plots),
        excepted=taken or (),
        aliases=frozenset(reading.aliases),
        uncertain=doubt or not reading.plots,
    )


def _shared_locators(granted: list[Token], excepted: list[Token]) -> list[Token]:
    """In "NE/4 less the NW/4 NE/4, Sec 31" the section belongs to both."""
    missing = set(LOCATORS) - {token.kind for token in granted}
    if not any(token.kind == "lot" for token in granted):
        missing.discard("subdivision")
        if any(token.kind == "lot" for token in excepted):
            missing.discard("block")
    return [token for token in excepted if token.kind in missing]


def _exceptions(tokens: list[Token]) -> tuple[Plot, ...] | None:
    """The plots taken out, or None when some unknown part is."""
    # An exception to an exception gives land back, so only "and except" continues a list.
    nested = any(
        token.kind == "except" and tokens[at].kind not in ("and", "comma")
        for at, token in enumerate(tokens[1:])
    )
    listed = [t._replace(kind="and") if t.kind == "except" else t for t in tokens[1:]]
    if not nested and extent_of(listed) is Extent.EXACT:
        try:
            reading = read_plots(listed)
        except UnreadableError:
            reading = Reading()
        if reading.plots and not reading.partial:
            return tuple(reading.plots)
    # "Less 2 acres, and the SE/4" goes on to more land.
    _, after = _cut(tokens, "and")
    _, after_comma = _cut(tokens, "comma")
    if any(t.kind in LAND_KINDS for t in after) or any(
        t.kind in ("calls", "lot") for t in after_comma
    ):
        raise UnreadableError
    return None


def _checked(land: Land) -> Land:
    """Hold the plots against their own exceptions and the stated acres."""
    if not land.plots or any(is_relative(plot) for plot in land.plots):
        return land
    placed = place_alone(land)
    if placed is None:
        raise UnreadableError
    if not placed.exact:
        return replace(land, uncertain=True)
    if land.acres is None or not all(unit.is_section for unit in placed.areas):
        return land
    nominal = sum(cells.bit_count() for cells in placed.areas.values()) * ACRES_PER_CELL
    if land.acres < nominal * Fraction(3, 4):  # "40 acres, Section 31"
        return replace(land, uncertain=True)
    if land.acres > nominal * Fraction(3, 2) and not land.excepted:
        raise UnreadableError
    return land
