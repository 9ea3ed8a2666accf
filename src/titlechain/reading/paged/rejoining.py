"""Lines that a page or a cell broke, made one passage again."""

import re
from collections.abc import Iterable

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.reading.paged.arrangement import Doubt
from titlechain.reading.wrapping import party_separator
from titlechain.values.names import is_given_name, parse_name

_BROKEN_AT_A_MARK = re.compile(r"[\w/.](?:-|/)$")
_HYPHENATED = re.compile(r"(?<![\w-])([A-Za-z]{2,})-$")
_KEEPS_ITS_HYPHEN = re.compile(
    r"(?i)one|two|three|four|five|six|seven|eight|nine|\w+teen|(?:twen|thir|for|fif|six|seven"
    r"|eigh|nine)ty|non|co|of|law|attorney|right|half|paid|after|self"
)
_CUT_FIGURE = re.compile(r"\d[/-]\d\d?[/-](?:\d|\d{3})$")
_CONTINUES_A_NAME = re.compile(r"(?i)(?:van|von|de|del|la|le|st|mc|jr|sr|ii|iii|iv|[a-z])\b")


def rejoined(lines: Iterable[Passage]) -> Passage:
    whole = EMPTY
    for line in lines:
        whole = run_on(whole, line)
    return whole


def ends_in_mid_word(text: str) -> bool:
    return bool(_BROKEN_AT_A_MARK.search(text[-2:]))


def run_on(first: Passage, second: Passage) -> Passage:
    tail = first.text[-30:]
    word = _HYPHENATED.search(tail)
    if word and second.text[:1].islower() and not _KEEPS_ITS_HYPHEN.fullmatch(word[1]):
        return Passage.join((first.cut(0, len(first.text) - 1), second), "")
    closed = (ends_in_mid_word(tail) and not re.search(r"(?i)\b[afn]/k/a/$", tail)) or (
        _CUT_FIGURE.search(tail) and second.text.isdigit()
    )
    return Passage.join((first, second), "" if closed else " ")


def rejoined_parties(lines: list[tuple[Passage, bool]], doubts: list[Doubt]) -> Passage:
    """Each line comes with whether the one above it was too full to take its first word."""
    punctuated = any(re.search(r"[;&]|\band\b(?! (?:wife|husband))", p.text) for p, _ in lines)
    whole = EMPTY
    for n, (line, pushed_down) in enumerate(lines):
        # In a narrow cell a name may start with one word to a line.
        ahead = 2 if is_given_name(line.text) else 1
        start = " ".join(passage.text for passage, _ in lines[n : n + ahead])
        apart: bool | None = party_separator(whole.text, start) != " "
        if apart and pushed_down:
            apart = False if punctuated else _starts_another_name(whole.text, start)
        if apart is None and _is_one_title(whole.text, [p.text for p, _ in lines[n:]]):
            apart = False
        if apart is None:
            why = "These lines could be one name that wrapped, or two names"
            doubts.append(("cell_unclear", why, Passage.join((whole, line))))
        whole = Passage.join((whole, line), "; ") if apart else run_on(whole, line)
    return whole


def _is_one_title(first: str, rest: list[str]) -> bool:
    """ "Trustee of the Pike Family" goes on to "Revocable Living Trust"."""
    opened = re.search(r"\b(?:of|the|for)\b", first.rsplit(";", 1)[-1])
    return bool(opened) and parse_name(" ".join(rest)).organisation


def _starts_another_name(first: str, second: str) -> bool | None:
    before, after = parse_name(first.rsplit(";", 1)[-1]), parse_name(second)
    if before.organisation or (re.match(r"[\w'-]+, ", first) and re.match(r"[\w'-]+, ", second)):
        return not _CONTINUES_A_NAME.match(second)
    unfinished = is_given_name(before.words[-1])
    if after.organisation:
        return None if is_given_name(after.words[0]) else False
    if is_given_name(after.words[0]):
        has_surname = len(after.words) > 1 and not re.match(r"[\w'-]+(?:,| \(| [a-z])", second)
        return (None if unfinished else True) if has_surname else False
    if re.match(r"(?:[A-Z]\. ?){2}", second) and not unfinished:
        return True
    if _CONTINUES_A_NAME.match(second) or re.match(
        r"[\w'-]+(?:,| \(| [a-z]| [JS]r\b| I+\b)", second
    ):
        return False
    return None
