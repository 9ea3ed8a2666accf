"""A claim that copies its passage but for a word or two, which is where a misquotation hides."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from titlechain.answers.checking.statements import Statement
from titlechain.answers.terms import WORD, is_stop_word
from titlechain.vocabulary import words

_NEGATORS = words("answers", "negators")
_COPIED = 0.75  # of the claim's words
_SHORTEST = 6


class Edit(NamedTuple):
    """The claim's words from `start` to `end` stand where the passage has `theirs`."""

    start: int
    end: int
    ours: list[str]
    theirs: list[str]


def edits_to_a_copy(claim: Statement, stated: Sequence[Statement]) -> list[Edit] | None:
    """None unless it is a copy. What is left off at either end is no edit."""
    ours = WORD.findall(claim.text)
    theirs = WORD.findall(max(stated, key=lambda one: len(one.terms & claim.terms)).text)
    matcher = SequenceMatcher(None, [w.lower() for w in ours], [w.lower() for w in theirs], False)
    copied = sum(run.size for run in matcher.get_matching_blocks() if run.size > 1)
    if len(ours) < _SHORTEST or copied < _COPIED * len(ours):
        return None
    return [
        Edit(a, b, ours[a:b], theirs[c:d])
        for change, a, b, c, d in matcher.get_opcodes()
        if change != "equal" and (a < b or 0 < a < len(ours))
    ]


def misquotation(claim: Statement, edits: Sequence[Edit]) -> str | None:
    tokens = WORD.findall(claim.text)
    for edit in edits:
        ours, theirs = (_NEGATORS.intersection(side) for side in (edit.ours, edit.theirs))
        if ours and not theirs and len(edit.ours) < 3 and not edit.theirs:
            return f'the claim has "{min(ours)}", and the passage does not'
        if theirs and not ours and len(edit.theirs) == 1:
            return f'the passage has "{min(theirs)}", and the claim does not'
        # At the claim's end, the passage's side runs on to the end of its sentence.
        one_for_one = len(edit.theirs) == 1 or (edit.theirs and edit.end == len(tokens))
        if len(edit.ours) == 1 and one_for_one and _are_other_numbers(edit.ours[0], edit.theirs[0]):
            return f'the passage has "{edit.theirs[0]}" where the claim has "{edit.ours[0]}"'
    for one in edits:
        for other in edits:
            moved = [w for w in one.ours if _is_a_value(w) and w in other.theirs]
            between = tokens[min(one.end, other.end) : max(one.start, other.start)]
            in_a_list = all(_is_a_value(word) or word in ("and", "or", "the") for word in between)
            only_values = all(map(_is_a_value, (*one.ours, *other.theirs)))
            if moved and one is not other and only_values and not in_a_list:
                return f'the passage has "{" ".join(moved)}" in another place'
    return None


def _are_other_numbers(ours: str, theirs: str) -> bool:
    """Even where the claim's number stands elsewhere in the passage."""
    return ours.isdigit() and theirs.isdigit() and ours.lstrip("0") != theirs.lstrip("0")


def _is_a_value(word: str) -> bool:
    return not word.islower() and not is_stop_word(word)
