"""Whether a question has a party giving or taking."""

import re

from titlechain.answers.ledger.questions import PARTY, Named, Question

TAKES = (
    r"\b(?:buy|buys|bought|purchas|acquir|obtain|get|got|receiv|inherit|t(?:ake|akes|ook)\b"
    r"|c[oa]me|bec[oa]me|vest|deriv|source|predecessor)"
)
GIVES = (
    r"\b(?:sell|sold|convey|deeded|deed\b|transfer|grant(?:s|ed)?\b|g[ai]ve|assign|quitclaim|part)"
)


def sides_in(question: Question) -> list[tuple[Named, str]]:
    """For each party, whether an instrument should run "from" or "to" them. Empty for either."""
    frame, sides = question.frame, list[str]()
    for mark in re.finditer(PARTY, frame):
        before, after = frame[: mark.start()].removesuffix("the "), frame[mark.end() :]
        joined = sides and re.search(r"@ (?:and |& |or )?$", before)
        sides.append(sides[-1] if joined else _side(before, re.sub(r"^(?: and @| @)+", "", after)))
    return list(zip(question.parties, sides, strict=True))


def _side(before: str, after: str) -> str:
    if re.search(r"\b(?:to|into|unto|before|in) $", before) or re.match(
        r" 's (?:grantor|seller)", after
    ):
        return "to"
    if re.search(r"\b(?:from|out of|after) $", before) or re.match(
        r" 's (?:grantee|buyer|succ)", after
    ):
        return "from"
    if before.endswith("by "):
        return "to" if re.search(TAKES, before) else "from"
    if re.search(rf"(?:{GIVES})\w* $", before) and not re.match(r"(?:give|show)", before):
        return "to"  # "Who sold Glen the land?"
    if re.search(rf"(?:{TAKES})\w* $", before):
        return "from" if after.startswith(" 's") else ""
    if re.search(r"\b(?:was|were) $", before) and re.match(
        r" (?:deeded|granted|given|conveyed)", after
    ):
        return "to"
    if after.startswith(" 's") and not re.search(r"source|predecessor|vesting", after):
        return ""
    takes, gives = re.search(TAKES, after), re.search(GIVES, after)
    if takes and (not gives or takes.start() < gives.start()):
        return "to"
    return "from" if gives else "to" if re.search("source|predecessor|vesting", before) else ""
