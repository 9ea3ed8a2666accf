"""A clause cut into the words that each granting, reserving or excepting verb governs."""

import re

from msgspec import Struct

from titlechain.grammar.estates import ESTATE, MINERALS, ROYALTY
from titlechain.grammar.sentences import SHARE, Region
from titlechain.values.names import Name
from titlechain.values.patterns import pattern, words_before
from titlechain.values.shares import FoundShare

MODE = pattern(
    r"""(?<![\w'])(?:
    (?P<none>(?:no|without(?: any)?|nothing) (?:\w+ ){0,2}?(?:reserv\w+|retained|kept
      | except\w+|res\b)|(?:does|did) not (?:reserve|retain)|reserves? (?:no|nothing)\b)
    | (?P<subject>subject to|subj\b\.?|sub\. to|s/t\b|burdened (?:by|with))
    | (?P<reserve>reserv(?:es?|ing|ed|ations?)|res\b\.?|rsvs?\b|resv\w*
      | retain(?:s|ing|ed)?|keep(?:s|ing)?|kept|withh\w+|(?:stays?|remains?) (?:with
        | in) (?:the )?(?:grantors?|sellers?)|hold(?:s|ing) back)
    | (?P<except>except(?:s|ing|ed|ions?)?\b|(?<!more or )less\b(?! than)|saving
      | excl(?:ud\w+|usive of|\b\.?)|l ?& ?e\b|s ?[&/] ?e\b|sae\b|lae\b|not (?:convey\w*|includ\w+))
    | (?P<grant>convey(?:s|ing|ed|ance of)?|conv\b\.?|grant(?:s|ing|ed)?|sell(?:s|ing)?
      | sold|(?<!and )assigns|assign(?:ing|ed)|transfer(?:s|ring|red)|quit-?claim(?:s|ing|ed)
      | pass(?:es|ing|ed)|cover(?:s|ing)|gives|deeds|award\w*|together with|including|plus)
    )(?![\w'])""",
    cues="no|without|res|subj|sub.|s/t|burdened|rsv|retain|keep|kept|withh|stay|remain|hold"
    "|exc|less|saving|&|s/e|s/ e|s /|sae|lae|conv|grant|sell|sold|assign|transfer|quit"
    "|pass|cover|gives|deeds|award|together|including|plus",
)
ABOUT_TITLE = pattern(
    rf"\b(?:{MINERALS}|{ROYALTY}|reservations?|severances?|res\b|interests?|conveyances)|{SHARE}"
)


class Segment(Struct, frozen=True):
    """The words that one granting, reserving or excepting verb governs."""

    visible: str
    masked: str
    mode: str
    region: Region
    clause: Region
    shares: list[FoundShare]
    grantors: tuple[Name, ...]

    @property
    def lead(self) -> str:
        """The last words of its clause before it."""
        return words_before(self.masked, self.region[0], self.clause[0])


def modes_of(masked: str, start: int, end: int) -> list[tuple[str, int]]:
    modes = [("", start)]
    for match in MODE.finditer(masked, start, end):
        mode, (current, since) = match.lastgroup or "", modes[-1]
        between = masked[since : match.start()]
        participle = re.fullmatch(
            r"(?i)\w+ed|kept|res\.?|reservations?|exceptions?|not \w+|withheld|(?:stay|remain).*",
            match[0],
        )
        if current in ("subject", "except", "reserve") and (
            participle
            or (
                mode != "grant"
                and len(between) < 22
                and SHARE not in between
                and not ESTATE.search(between)
            )
        ):
            # "Subject to the 1/2 reserved by Pell" and "saving and reserving" are one thought.
            if mode == "reserve" and current == "except" and not ABOUT_TITLE.search(between):
                modes[-1] = ("reserve", since)
        elif (
            participle
            and mode != "grant"
            and ABOUT_TITLE.search(between)
            and not re.match(
                rf"(?i) (?:an? |the |all |of )*(?:undivided |und\.? )?(?:{SHARE}|{MINERALS})",
                masked[match.end() :],
            )
        ):
            # "1/2 minerals reserved": the verb follows what it governs.
            comma = between.rfind(", ") if not re.search(r"(?i)oil, gas", between) else -1
            if comma >= 0 and ABOUT_TITLE.search(between[comma:]):
                modes.append((mode, since + comma))
            elif current == "grant" and comma >= 0:
                modes.append((mode, match.start()))
            else:
                modes[-1] = (mode, since)
        elif not (mode == "grant" and participle and between.strip()):
            modes.append((mode, match.start()))
    return modes
