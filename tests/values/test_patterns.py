"""A cue that a match can avoid would silently turn a check off, so every list is proved."""

import gc
import importlib
import pkgutil
import re
from re import _constants as op
from re import _parser

import pytest

import titlechain
from titlechain.values.dates import find_dates
from titlechain.values.land import parse_land
from titlechain.values.patterns import Cued, pattern


def cued_patterns():
    for module in pkgutil.walk_packages(titlechain.__path__, "titlechain."):
        if module.name.split(".")[1] in ("values", "grammar", "reading", "rulebook", "chain"):
            importlib.import_module(module.name)
    for text in ("Lot 1, 5/6/1950", "Lot one, the first instant"):  # these are made on demand
        find_dates(text), parse_land(text)
    return [item for item in gc.get_objects() if type(item) is Cued and all(item.cues)]


class Paths:
    """Follows every way through a pattern, and drops each as soon as it has spelled a cue.

    A way is known by how much of a cue it has just spelled. Any wide class forgets that.
    """

    def __init__(self, cues, flags):
        self.cues, self.only_ascii = cues, flags & re.ASCII
        self.beginnings = {cue[:length] for cue in cues for length in range(len(cue))}

    def after(self, items, ways):
        for code, value in items:
            ways = self.after_item(code, value, ways) if ways else ways
        return ways

    def after_item(self, code, value, ways):
        if code is op.LITERAL:
            spelled = {way + chr(value).lower() for way in ways}
            return {self.ending(text) for text in spelled if not text.endswith(self.cues)}
        if value is op.CATEGORY_DIGIT and self.only_ascii:
            code, value = op.IN, [(op.LITERAL, ord(digit)) for digit in "0123456789"]
        if code is op.IN:
            return {way for item in value for way in self.after([item], ways)}
        if code is op.BRANCH:
            return {way for branch in value[1] for way in self.after(branch, ways)}
        if code is op.SUBPATTERN:
            return self.after(value[-1], ways)
        if code in (op.MAX_REPEAT, op.MIN_REPEAT):
            return self.after_repeat(*value, ways)
        if code is op.FAILURE or (code is op.ASSERT_NOT and not value[1]):
            return set()
        if code is op.ASSERT and value[0] > 0 and not self.after(value[1], {""}):
            return set()
        return ways if code in (op.AT, op.ASSERT, op.ASSERT_NOT) else {""}

    def after_repeat(self, least, most, items, ways):
        for _ in range(least):
            ways = self.after(items, ways)
        for _ in range(most - least):
            if (more := self.after(items, ways)) <= ways:
                break
            ways = ways | more
        return ways

    def ending(self, text):
        return next(text[at:] for at in range(len(text) + 1) if text[at:] in self.beginnings)


def can_avoid(text, cues, flags=0):
    return bool(Paths(tuple(cues), flags).after(_parser.parse(text), {""}))


def test_no_pattern_can_match_without_one_of_its_cues():
    found = cued_patterns()
    assert len(found) > 50
    assert [item.cues for item in found if can_avoid(item.pattern, item.cues, item.flags)] == []


@pytest.mark.parametrize(
    ("text", "cues", "avoidable"),
    [
        ("reserv(?:es|ing)|kept", ["reserv", "kept"], False),
        ("reserv(?:es|ing)|kept", ["reserv"], True),
        ("[^v]oid", ["void"], True),
        ("(?:life )?estate", ["life"], True),
        ("mis-?spel+ed", ["misspel"], True),
        (r"v\w?l", ["vl"], True),
        ("(?!void)deed", ["void"], True),
        ("deed(?= of trust)", ["trust"], False),
    ],
)
def test_the_proof_finds_a_way_round_poor_cues(text, cues, avoidable):
    assert can_avoid(text, cues) is avoidable


@pytest.mark.parametrize("text", ["RESIDUE", "reſidue", "RESİDUE", "resıdue", "the rest"])
def test_cues_are_as_blind_to_case_as_the_pattern(text):
    assert bool(pattern("residue", cues="resid").search(text)) == bool(
        re.search("(?i)residue", text)
    )
