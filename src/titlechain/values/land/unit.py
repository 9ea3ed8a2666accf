"""What aliquot parts are cut from (a section, survey, block, lot or parcel), and how two relate."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from .lexicon import PLAT_WORDS
from .plat_names import are_spellings, plat_name


class Unit(NamedTuple):
    """An empty field was not stated."""

    township: str = ""
    range: str = ""
    survey: str = ""
    subdivision: str = ""
    block: str = ""
    section: str = ""
    abstract: str = ""
    lot: str = ""  # with its label: "Lot 3", "Tract 1"
    parcel: str = ""

    @property
    def system(self) -> str:
        """How the unit is located; empty when it says too little to tell."""
        if self.parcel:
            return "parcel"
        if self.subdivision or (self.block and not self.section and not self.survey):
            return "plat"
        if self.survey or self.abstract or self.block:
            return "survey"
        return "township" if self.range else ""

    @property
    def is_section(self) -> bool:
        """Whether it is nominally 640 acres. Quarters of nothing named are taken to be."""
        if self.lot or self.system in ("parcel", "plat"):
            return False
        return bool(self.section) or self.system != "survey"


BARE = Unit()
Areas = dict[Unit, int]  # the grid cells held in each unit


class Relation(Enum):
    SAME = auto()
    APART = auto()
    HOLDS = auto()  # a section or block against one of its lots
    UNKNOWN = auto()


def relate(one: Unit, other: Unit) -> Relation:
    """How `one` lies against `other`. A part that either omits is taken to agree."""
    if one == other:
        return Relation.SAME
    if one.parcel and other.parcel:
        return _relate_parcels(one.parcel, other.parcel)
    if not same_system(one, other):
        return Relation.UNKNOWN
    if one.subdivision and other.subdivision:
        names = _relate_subdivisions(one.subdivision, other.subdivision)
        if names is Relation.UNKNOWN and are_spellings(one.subdivision, other.subdivision):
            lots = relate(one._replace(subdivision=other.subdivision), other)
            return lots if lots is Relation.APART else names
        if names is not Relation.SAME:
            return names
    for field in ("township", "range", "block", "section"):
        ours, theirs = getattr(one, field), getattr(other, field)
        if ours and theirs and ours != theirs:
            return _relate_numbers(ours, theirs)
    if one.system == other.system == "survey":
        surveys = _relate_surveys(one, other)
        if surveys is not Relation.SAME:
            return surveys
    if one.lot == other.lot:
        return Relation.SAME
    if one.lot and other.lot:
        return _relate_numbers(one.lot, other.lot)
    named = (one.section and other.section) or (one.system == "plat" and one.block and other.block)
    return Relation.HOLDS if other.lot and named else Relation.UNKNOWN


def same_system(one: Unit, other: Unit) -> bool:
    """Whether one could lend the other its missing parts."""
    if one.system and other.system:
        return one.system == other.system
    vague, full = (other, one) if one.system else (one, other)
    if full.system == "parcel":
        return False
    if full.system in ("plat", "survey") and (vague.section or vague.township):
        return bool(full.section)
    return full.system != "plat" or bool(vague.lot)


def reading_order(unit: Unit) -> tuple[tuple[tuple[int, str], ...], ...]:
    # A section's lots are listed before its aliquot parts.
    return tuple(
        tuple((int(run), "") if run.isdecimal() else (-1, run) for run in _runs(field))
        for field in unit._replace(lot=unit.lot or "zz")
    )


def _runs(text: str) -> list[str]:
    return re.findall(r"[0-9]+|[a-z]+", text.lower())


def _relate_numbers(one: str, other: str) -> Relation:
    ours, theirs = sorted((_runs(one), _runs(other)), key=len)
    # Lot 3A may have been cut from Lot 3, and Tract 1 may be Lot 2.
    if theirs[: len(ours)] == ours or one.rpartition(" ")[0] != other.rpartition(" ")[0]:
        return Relation.UNKNOWN
    return Relation.APART


def _relate_parcels(one: str, other: str) -> Relation:
    ours, theirs = "".join(_runs(one)), "".join(_runs(other))
    if ours == theirs:
        return Relation.SAME
    # Another length is another numbering, or a parcel split from this one.
    return Relation.APART if len(ours) == len(theirs) else Relation.UNKNOWN


def _relate_surveys(one: Unit, other: Unit) -> Relation:
    if one.abstract and other.abstract:
        if one.abstract == other.abstract:
            return Relation.SAME
        # One section may carry several abstract numbers.
        return Relation.UNKNOWN if one.section or other.section else Relation.APART
    if bool(one.section) != bool(other.section):
        return Relation.UNKNOWN
    if one.survey and other.survey:
        agree = "".join(_name_words(one.survey)) == "".join(_name_words(other.survey))
    else:
        agree = bool(one.section)
    return Relation.SAME if agree else Relation.UNKNOWN


def _relate_subdivisions(one: str, other: str) -> Relation:
    (ours, our_numbers), (theirs, their_numbers) = plat_name(one), plat_name(other)
    if "".join(ours) == "".join(theirs):
        if our_numbers == their_numbers:
            return Relation.SAME
        # "Oak Hollow" may be short for "Oak Hollow, Unit 2", but Unit 3 is other land.
        stated = len(our_numbers) == len(their_numbers)
        return Relation.APART if stated else Relation.UNKNOWN
    # Names that begin or end alike may be a misspelling, an abbreviation or a replat.
    alike = not (ours and theirs) or any(
        a[0] == b[0] or a[-3:] == b[-3:]
        for a in set(ours) - PLAT_WORDS or ours
        for b in set(theirs) - PLAT_WORDS or theirs
    )
    plainly_plats = all(PLAT_WORDS.intersection(_runs(name)) for name in (one, other))
    return Relation.APART if plainly_plats and not alike else Relation.UNKNOWN


_GENERIC = re.compile(r"sur(?:vey)?|svy|r[ry]|rwy|rail(?:road|way)|co(?:mpany)?|and|the|no")


@lru_cache(maxsize=1024)
def _name_words(name: str) -> tuple[str, ...]:
    words = _runs(name.replace("R.R.", "RR"))
    return tuple([word for word in words if not _GENERIC.fullmatch(word)] or words)
