"""A claim that no one instrument states, such as a present share, against the ledger's words."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from titlechain.answers.checking.claims import claims_in
from titlechain.answers.checking.standing import against_its_standing
from titlechain.answers.checking.statements import Statement, agree, read_statement
from titlechain.answers.checking.verdicts import Text, check, is_within
from titlechain.answers.model import Claim

_OWNS = re.compile(
    r"(?i)(?P<who>.+?) (?:(?:now|currently|still) )?(?P<verb>own(?:s|ed)?|holds?"
    r"|(?:is|are) the (?:\w+ ){0,2}owners?(?: of)?)\b(?P<what>.*)"
)
_IS_OWNED = re.compile(r"(?i)(?P<what>.+?) (?:is|are) (?P<verb>owned|held) by (?P<who>.+?)\.?$")
_SHARE_LINE = re.compile(
    r"(?:.*: )?(?P<who>.+?) (?P<verb>owns|owned|claims) (?P<what>\d+/\d+ of .*)"
)
_A_PART = re.compile(r"(?i)\b(?:an? (?:\w+ ){0,2}(?:interest|share)|part|some|portion)\b")
_THE_WHOLE = re.compile(r"(?i)\b(?:all(?: of)?|(?<=the )(?:whole|entire)(?: of)?) ")
_DENIED = re.compile(r"(?i)\b(?:not|no|never|nothing)\b|n't")
_NOT_A_SHARE = re.compile(r"(?i)\b(?:lease|lien|mortgage|easement|note)s?\b")
_WORDS_OF_A_LINE = "an undivided interest share part portion in land tract property estate rights"


def against_the_ledger(claim: str, lines: Sequence[Claim], whole_answer: str) -> Claim | None:
    """None where the ledger has nothing to say of it."""
    for line in lines:
        if claim in line.text and any(claim == one.text for one in claims_in(line.text)):
            return _as_firm_as(line, claim, whole_answer)
    copied = (line for line in lines if len(claim.split()) > 3 and is_within(claim, line.text))
    if copy := next(copied, None):
        agrees = check(claim, [Text(copy.text, copy.text)]).label == "grounded"
        return _as_firm_as(copy, claim, whole_answer) if agrees else None
    if standing := against_its_standing(claim, lines):
        wrong = standing.label == "ungrounded"
        return standing if wrong else _as_firm_as(standing, claim, whole_answer)
    shares = [(line, found) for line in lines if (found := _SHARE_LINE.match(line.text))]
    said = _IS_OWNED.match(claim) or _OWNS.match(claim)
    if not said or not shares or _DENIED.search(claim) or _NOT_A_SHARE.search(claim):
        return None
    names = _names(said["who"])
    own = [(line, found) for line, found in shares if _is_the_party(names, _names(found["who"]))]
    if not own:
        # The past is for the passages to show.
        if said["verb"].lower() == "owned" or not names.terms:
            return None
        why = f"the ledger's answer has no such share for {said['who']}"
        return Claim(text=claim, cites=(), label="ungrounded", why=why)
    what = _THE_WHOLE.sub("", said["what"])
    has_a_figure = any(item.kind == "number" for item in read_statement(what).items)
    for line, found in own:
        if _is_the_share(what, found["what"]):
            if found["verb"] == "claims" or not (
                has_a_figure or _A_PART.search(what) or found["what"].startswith("1/1 ")
            ):
                why = f"the ledger has: {found[0].rstrip('.')}"
                return replace(line, text=claim, label="partly_grounded", why=why)
            return _as_firm_as(line, claim, whole_answer)
    line = own[0][0]
    why = f"the ledger has: {line.text.rstrip('.')}"
    wrong = has_a_figure and not any(_figures_agree(what, found["what"]) for _, found in own)
    return replace(line, text=claim, label="ungrounded" if wrong else "partly_grounded", why=why)


def _names(text: str) -> Statement:
    return read_statement(f"to {text}")


def _is_the_party(ours: Statement, theirs: Statement) -> bool:
    names = [item for item in ours.items if item.kind == "name"]
    found = all(any(agree(name, other) for other in theirs.items) for name in names)
    return bool(names) and found and ours.terms <= theirs.terms


def _figures_agree(ours: str, theirs: str) -> bool:
    """The first figure is the share itself, unless it counts acres."""
    claimed = [item for item in read_statement(ours).items if item.kind == "number"]
    stated = [item for item in read_statement(theirs).items if item.kind == "number"]
    if claimed and "acre" not in ours and not any(agree(claimed[0], one) for one in stated[:2]):
        return False
    return all(any(agree(item, other) for other in stated) for item in claimed)


def _is_the_share(ours: str, theirs: str) -> bool:
    included = " surface minerals" * (" the fee " in theirs) + " oil gas" * ("minerals" in theirs)
    stated = read_statement(f"{theirs} {_WORDS_OF_A_LINE}{included}")
    return _figures_agree(ours, theirs) and read_statement(ours).terms <= stated.terms


def _as_firm_as(line: Claim, claim: str, whole_answer: str) -> Claim:
    if line.caution and not is_within(line.caution, whole_answer):
        why = f'the ledger adds "{line.caution}"'
        return replace(line, text=claim, label="partly_grounded", why=why)
    return replace(line, text=claim)
