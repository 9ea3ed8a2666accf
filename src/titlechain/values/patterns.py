"""Regular expressions that can be laid out over lines while their spaces stay literal."""

import re
from typing import cast

_LINE_BREAK = re.compile(r"\n *(?:(\|) )?")


class _CompiledOnFirstUse:
    """Most runs need few of the patterns, and compiling them all would take most of a second."""

    def __init__(self, text: str) -> None:
        self.pattern = _LINE_BREAK.sub(r"\1", text)

    def __getattr__(self, name: str) -> object:
        attribute = getattr(re.compile(self.pattern, re.IGNORECASE), name)
        setattr(self, name, attribute)
        return attribute


def pattern(text: str) -> re.Pattern[str]:
    """Case-blind. A line break, its indent and the space after a leading "|" are layout."""
    return cast("re.Pattern[str]", _CompiledOnFirstUse(text))
