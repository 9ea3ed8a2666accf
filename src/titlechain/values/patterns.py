"""Regular expressions that are laid out over lines, and cost nothing until a text could match."""

import re
import sys
from collections.abc import Callable, Iterator
from typing import cast

_LINE_BREAK = re.compile(r"\n *(?:(\|) )?")
_END = sys.maxsize
_LONGEST_CUED = 2_000
_LONGEST_PHRASE = 400


class _CompiledOnFirstUse:
    """Most runs need few of the patterns, and compiling them all would take most of a second."""

    def __init__(self, text: str, flags: int) -> None:
        self.pattern = _LINE_BREAK.sub(r"\1", text) if "\n" in text else text
        self._flags = flags
        self._compiled: re.Pattern[str] | None = None

    def compiled(self) -> re.Pattern[str]:
        self._compiled = self._compiled or re.compile(self.pattern, self._flags)
        return self._compiled

    def __getattr__(self, name: str) -> object:
        attribute = getattr(self.compiled(), name)
        setattr(self, name, attribute)
        return attribute


class Cued(_CompiledOnFirstUse):
    """A pattern whose every match holds one of a few cues, so that most texts need no search.

    The cues are in lower case, with "|" between. A test proves them against each pattern.
    """

    def __init__(self, text: str, flags: int, cues: str) -> None:
        super().__init__(text, flags)
        self.cues = tuple(cues.split("|"))

    def is_cued_by(self, lowered: str) -> bool:
        for cue in self.cues:  # noqa: SIM110 (a generator takes three times as long)
            if cue in lowered:
                return True
        return False

    def search(self, text: str, start: int = 0, end: int = _END) -> re.Match[str] | None:
        cued = self._is_worth_a_search(text, start, end)
        return self.compiled().search(text, start, end) if cued else None

    def finditer(self, text: str, start: int = 0, end: int = _END) -> Iterator[re.Match[str]]:
        cued = self._is_worth_a_search(text, start, end)
        return self.compiled().finditer(text, start, end) if cued else iter(())

    def sub(self, new: str | Callable[[re.Match[str]], str], text: str, count: int = 0) -> str:
        cued = self._is_worth_a_search(text, 0, _END)
        return self.compiled().sub(new, text, count) if cued else text

    def _is_worth_a_search(self, text: str, start: int, end: int) -> bool:
        # A long text is searched again from each match, and must not be copied every time.
        return len(text) > _LONGEST_CUED or self.is_cued_by(lower_case(text[start:end]))


def pattern(text: str, flags: int = re.IGNORECASE, *, cues: str = "") -> re.Pattern[str]:
    """Case-blind. A line break, its indent and the space after a leading "|" are layout."""
    lazy = Cued(text, flags, cues) if cues else _CompiledOnFirstUse(text, flags)
    return cast("re.Pattern[str]", lazy)


def is_cued(cued: re.Pattern[str], text: str) -> bool:
    """Whether the text holds one of the pattern's cues. Blanking its values adds no word."""
    return cast("Cued", cued).is_cued_by(lower_case(text))


def lower_case(text: str) -> str:
    """Also of the odd letters that a case-blind pattern takes for i and s."""
    lowered = text.lower()
    if lowered.isascii():
        return lowered
    return lowered.replace("i\u0307", "i").replace("ı", "i").replace("ſ", "s")


def words_before(text: str, position: int, floor: int = 0) -> str:
    """As far back as any phrase reaches. Searching a whole text before each match is quadratic."""
    return text[max(floor, position - _LONGEST_PHRASE) : position]


def without_parts(text: str, *parts: str) -> str:
    """The pattern for a text in which these parts of it match nowhere. It compiles sooner."""
    for part in parts:
        text = text.replace(part, "(?!)")
    return text
