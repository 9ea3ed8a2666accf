"""A claim that a lien or lease is released or open, which takes the whole record to show."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from titlechain.answers.checking.roles import among, roles_in
from titlechain.answers.checking.statements import agree, read_statement
from titlechain.answers.model import Claim

_SAID = re.compile(
    r"(?i)(?P<which>the .*?\b(?:mortgage|lien|lease|deed of trust)\b.*?) (?:is|was|has|remains)"
    r"(?P<denied> not| never)?(?: yet| been| still)* (?:(?P<open>open|unreleased|outstanding)"
    r"|released|satisfied|discharged)(?: of record)?(?: (?:in|on) (?P<when>[^.]*\d))?\.?$"
)
_LINE = re.compile(
    r"(?:.*: )?(?P<which>The (?:lien|lease) E\d.*?, from (?P<giver>.+?) to (?P<taker>.+?)), is "
    r"(?:open, with no release|released by E\d+(?: \([^,]*, dated (?P<when>\w+ \d+, \d+))?"
    r"(?P<released>))"
)


def against_its_standing(claim: str, lines: Sequence[Claim]) -> Claim | None:
    """None unless the claim means one burden, of those in the ledger's answer."""
    if not (said := _SAID.match(read_statement(claim).text)):
        return None
    found = ((line, _LINE.match(line.text)) for line in lines)
    meant = [(line, one) for line, one in found if one and _describes(said["which"], one)]
    if len(meant) != 1:
        return None
    line, stated = meant[0]
    why = f"the ledger has: {line.text.rstrip('.')}"
    released = bool(said["open"]) == bool(said["denied"])
    if said["when"] and not released:
        return None
    if released != (stated["released"] is not None):
        return replace(line, text=claim, label="ungrounded", why=why)
    if said["when"] and not _is_in(said["when"], stated["when"] or ""):
        return None
    return replace(line, text=claim)


def _is_in(ours: str, theirs: str) -> bool:
    stated = read_statement(theirs).items
    items = (item for item in read_statement(ours).items if item.terms or item.kind == "not")
    return all(any(agree(item, other) for other in stated) for item in items)


def _describes(which: str, line: re.Match[str]) -> bool:
    sides = (read_statement(f"to {line[side]}").items for side in ("giver", "taker"))
    roles = zip(roles_in(which), sides, strict=True)
    return (
        read_statement(which).terms <= read_statement(line["which"]).terms
        and _is_in(which, line["which"])
        and all(among(ours, theirs) for ours, theirs in roles if ours)
    )
