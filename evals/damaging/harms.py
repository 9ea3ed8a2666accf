"""What can happen to one line. Each harm returns the lines that stand in its place."""

import re
from collections.abc import Callable
from random import Random

Harm = Callable[[str, Random], list[str]]

_CONFUSED = dict(zip("01582OISBlieocnmat/", "OlSBZ0l58I1ceeunoff", strict=True))
_JUNK = "~#@^*|%\\{}�¬§"


def _scrambled(line: str, rng: Random) -> list[str]:
    def shuffled(word: re.Match[str]) -> str:
        return "".join(rng.sample(word[0], len(word[0])))

    return [re.sub(r"[^\W\d_]+", shuffled, line)]


def _misread(line: str, rng: Random) -> list[str]:
    return ["".join(_CONFUSED.get(c, c) if rng.random() < 0.15 else c for c in line)]


def _cut_short(line: str, rng: Random) -> list[str]:
    return [line[: rng.randrange(len(line))]]


def _start_lost(line: str, rng: Random) -> list[str]:
    return [line[len(line) // 2 :]]


def _with_junk(line: str, rng: Random) -> list[str]:
    return ["".join(rng.choice(_JUNK) if rng.random() < 0.1 else c for c in line)]


HARMS: dict[str, Harm] = {
    "deleted": lambda line, rng: [],
    "doubled": lambda line, rng: [line, line],
    "scrambled": _scrambled,
    "misread": _misread,
    "cut short": _cut_short,
    "start lost": _start_lost,
    "junk": _with_junk,
}
