"""Join parts, lots and the places that locate them into plots."""

from dataclasses import dataclass, field
from itertools import pairwise

from .grid import aliquot_cells
from .model import Plot
from .tokens import LAND_KINDS, LOCATORS, Token
from .unit import BARE, Unit

_MOST_PLOTS = 2000


class UnreadableError(Exception):
    """The phrases fit together in no way, or in more than one."""


@dataclass
class Reading:
    plots: list[Plot] = field(default_factory=list)
    aliases: set[Unit] = field(default_factory=set)
    partial: bool = False  # the land is somewhere within the plots


@dataclass
class _Entry:
    """A plot in the making, and the index of the token that stands for it."""

    at: int
    calls: tuple[str, ...] = ()
    parts: dict[str, str] = field(default_factory=dict)
    of_caption: bool = False


def read_plots(tokens: list[Token]) -> Reading:
    reading = Reading()
    tokens = _without_aliases(tokens, reading)
    entries = _entries(tokens, reading)
    kinds = {token.kind for token in tokens}
    holder = "section" if "section" in kinds and "subdivision" not in kinds else "block"
    if holder in kinds:
        entries = _held(entries, tokens, holder)
    elif not entries and kinds & {"survey", "abstract"}:
        # A survey named alone usually only says where a smaller tract lies.
        entries, reading.partial = [_Entry(0)], True
    for kind in LOCATORS:
        if kind != holder and kind in kinds:
            _locate(entries, tokens, kind)
    plots = [Plot(Unit(**entry.parts), entry.calls, entry.of_caption) for entry in entries]
    reading.plots = list(dict.fromkeys(plots))
    _check(reading)
    return reading


def _gap(tokens: list[Token], start: int, end: int) -> set[str]:
    return {token.kind for token in tokens[start + 1 : end]} - {"filler", "close"}


def _without_aliases(tokens: list[Token], reading: Reading) -> list[Token]:
    """Set aside the numbers in "Tract 1: NE/4" and "Lot 3, APN 12-34": they rename the land."""
    tokens = list(tokens)
    land = [at for at, token in enumerate(tokens) if token.kind in LAND_KINDS]
    described = any(tokens[at].kind != "parcel" for at in land)
    for before, at, after in zip([-1, *land], land, [*land[1:], None], strict=False):
        token = tokens[at]
        if token.kind == "parcel" and described:
            if any(t.kind == "and" and t.text != ";" for t in tokens[before + 1 : at]):
                raise UnreadableError
            reading.aliases.add(Unit(parcel=token.values[0]))
        elif token.kind == "lot" and after and not token.values[0].startswith("Lot"):
            if not _gap(tokens, at, after) & {"mark", "being", "open"}:
                continue
            reading.aliases.update(Unit(lot=value) for value in token.values)
        else:
            continue
        tokens[at] = token._replace(kind="comma")
    for before, at in pairwise(land):
        # In "Lot 3, Tract 5432" the tract is a recorded map.
        lot, tract = tokens[before], tokens[at]
        if (
            lot.kind in ("lot", "block")
            and not lot.values[0].startswith("Tract")
            and tract.kind == "lot"
            and tract.values[0].startswith("Tract")
            and "and" not in _gap(tokens, before, at)
        ):
            tokens[at] = tract._replace(kind="subdivision")
    return tokens


def _entries(tokens: list[Token], reading: Reading) -> list[_Entry]:
    entries: list[_Entry] = []
    solid = [at for at, t in enumerate(tokens) if t.kind in LAND_KINDS or t.kind == "caption"]
    for before, at in pairwise([-1, *solid]):
        token, gap = tokens[at], _gap(tokens, before, at)
        previous = tokens[before].kind if before >= 0 else ""
        listed = bool(gap & {"comma", "and"})
        continues = previous == "calls" and not listed
        if previous in ("calls", "lot") and token.kind in ("calls", "lot"):
            # "Lot 1 of the NE/4" and "Lot 1, being the NE/4 NE/4" locate; they do not add.
            locates = gap & {"of", "in"} and not continues and not gap & {"all", "and", "partial"}
            if locates or "being" in gap or (continues and gap - {"of", "in"}):
                raise UnreadableError
        elif "being" in gap and entries and token.kind in ("calls", "lot"):
            raise UnreadableError
        if token.kind == "calls" and continues:
            entries[-1].calls += token.values
        elif token.kind == "calls":
            entries.append(_Entry(at, token.values))
        elif token.kind in ("lot", "parcel"):
            calls = entries.pop().calls if continues else ()
            if calls and not gap and (len(calls) > 1 or len(calls[0]) > 1):
                raise UnreadableError  # "S/2 NE/4 Lot 1" may be a list that lost its comma
            if calls and len(token.values) > 1:
                calls, reading.partial = (), True  # of each lot, or of the lots together
            entries += [_Entry(at, calls, {token.kind: value}) for value in token.values]
        elif token.kind == "caption":
            if not continues:
                raise UnreadableError
            for entry in entries:
                entry.of_caption = not entry.parts
        if len(entries) > _MOST_PLOTS or (entries and len(entries[-1].calls) > 12):
            raise UnreadableError
    return entries


def _held(entries: list[_Entry], tokens: list[Token], kind: str) -> list[_Entry]:
    """Give each entry its section or block. One that is named with no part is meant whole."""
    marks = [at for at, token in enumerate(tokens) if token.kind == kind]
    if len(marks) > _MOST_PLOTS:
        raise UnreadableError
    leading = bool(entries) and marks[0] < entries[0].at
    if leading:
        # "Section 30 and the NE/4 of Section 31" starts with a whole section.
        last = max(mark for mark in marks if mark < entries[0].at)
        heading = entries[-1].at > marks[-1] or "mark" in _gap(tokens, last, entries[0].at)
        joined = "and" in _gap(tokens, last, entries[0].at) or "all" in _gap(tokens, -1, marks[0])
        leading = heading or not joined
        if leading and joined:
            raise UnreadableError
    bounds = pairwise([*marks, len(tokens)] if leading else [-1, *marks])
    held: list[_Entry] = []
    used = 0
    for mark, (start, end) in zip(marks, bounds, strict=True):
        own = [entry for entry in entries if start < entry.at < end]
        used += len(own)
        if leading and not own and "all" not in _gap(tokens, start, end):
            raise UnreadableError
        if used and not own and not leading and not _gap(tokens, start, end) & {"and", "all"}:
            raise UnreadableError  # "NE/4 Sec 31, Sec 32" may mean the NE/4 of each
        if own and not leading and _ends_list(tokens, own[-1].at, mark):
            raise UnreadableError
        if len(held) + len(own) * len(tokens[mark].values) > _MOST_PLOTS:
            raise UnreadableError
        held += [
            _Entry(mark, entry.calls, {**entry.parts, kind: value})
            for value in tokens[mark].values
            for entry in own or [_Entry(mark)]
        ]
    if used < len(entries):
        raise UnreadableError
    return held


def _ends_list(tokens: list[Token], entry: int, mark: int) -> bool:
    """Whether the section in "NE/4 and all of Section 32" is more land, not the part's place."""
    gap = _gap(tokens, entry, mark)
    return bool(gap & {"and", "all"}) and "in" not in gap


def _locate(entries: list[_Entry], tokens: list[Token], kind: str) -> None:
    """Give each entry the township, survey or the like that heads or follows it."""
    marks = [at for at, token in enumerate(tokens) if token.kind == kind]
    if not entries or len(marks) > len(entries) or any(len(tokens[m].values) > 1 for m in marks):
        raise UnreadableError
    if len(marks) == 1:
        bounds = [-1, len(tokens)]
    else:
        bounds = [*marks, len(tokens)] if marks[0] < entries[0].at else [-1, *marks]
    for mark, (start, end) in zip(marks, pairwise(bounds), strict=True):
        own = [entry for entry in entries if start < entry.at < end]
        if not own:
            raise UnreadableError
        for entry in own:
            entry.parts[kind] = tokens[mark].values[0]
    if any(kind not in entry.parts for entry in entries):
        raise UnreadableError


def _check(reading: Reading) -> None:
    has_lots = any(plot.unit.lot for plot in reading.plots)
    seen: dict[Unit, int] = {}
    for unit, calls, _ in reading.plots:
        cells = aliquot_cells(calls)
        lone_half = has_lots and not unit.lot and len("".join(calls)) == 1 and not unit.section
        stray_part = unit.system == "plat" and not unit.lot and (has_lots or not unit.block)
        two_systems = unit.range and (unit.block or unit.survey) and not unit.subdivision
        if not cells or lone_half or (stray_part and calls) or two_systems:
            raise UnreadableError
        if unit == BARE and not calls:
            raise UnreadableError
        # "N/2 and SE/4 of the NE/4" overlaps itself, so it does not mean what it seems to.
        if cells & seen.get(unit, 0):
            if not unit.section:
                raise UnreadableError
            reading.partial = True
        seen[unit] = seen.get(unit, 0) | cells
