"""Regular expressions that can be laid out over lines while their spaces stay literal."""

import re

_LINE_BREAK = re.compile(r"\n *(?:(\|) )?")


def pattern(text: str) -> re.Pattern[str]:
    """Case-blind. A line break, its indent and the space after a leading "|" are layout."""
    return re.compile(_LINE_BREAK.sub(r"\1", text), re.IGNORECASE)
