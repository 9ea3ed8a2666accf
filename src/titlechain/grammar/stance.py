"""Whether a sentence affirms what it says, or denies or doubts it."""

import re

from titlechain.record.instruments import Stance
from titlechain.values.patterns import pattern

DENIAL = pattern(
    r"""\?|n't\b|\b(?:not|no(?!\.? ?\d)|never|nor|neither|nothing|cannot|unable
      | den(?:y|ies|ied|ial)|disclaim\w*|disput\w+|contest\w*|false\w*|untrue|distinct
      | different|separate(?! property| estate| existence| corporate existence)|unrelated
    | whether|if|unless|may(?! ?\d)(?<!(?-i:May))|might|could|would|possibl\w+|perhaps
      | probabl\w+|likely|believe\w*|belief|presum\w+|assum(?:e|es|ing|ption
      | ed(?! the| name))|suppos\w+|apparent\w*|seem\w*|appears? to|suggest\w*|suspect\w*
      | thought|think\w*
    | alleg\w+|purport\w*|reput\w+|rumou?r\w*|report(?:ed|edly)|said to
      | claim(?:s|ed|ing) (?:to|that)|unclear|uncertain|unknown|unverified|unconfirmed
      | unproven|unproved|unsupported|doubt\w*|quer(?:y|ied)|quaere|question\w*
    | (?:should|must|needs? to|to) be (?:obtained|confirmed|verified|furnished|shown
      | proved|established|determined|recorded|filed)|(?:obtain|verify|confirm|furnish
      | inquire|check|determine|ask)\b|requir\w+|needed|requested|lacking|proposed
      | intends? to|will be|withdrawn|stricken|struck|abandoned)\b"""
)
HARMLESS = pattern(
    r"""not (?:being )?joined|no (?:other|part|consideration|homestead|change in|revenue
      | stamps?|witness\w*|seal|warranty|date)|not (?:a |the |her |his )?(?:homestead|dated
      | remarried|since married)
    | none other|no longer|(?:not|no) (?:two|a )?(?:different|separate|distinct)\w*
      | no doubt|without (?:doubt|question)|beyond (?:doubt|question)|not otherwise"""
)
POINTS_BACK = pattern(
    r"\b(?:this|that|such|the) (?:recital|statement|claim|assertion|identity|identification)"
    r"|\b(?:confirm|verif|substantiat|corroborat)|^\W*(?:not so|this is|that is|unverified"
    r"|unconfirmed|disputed|denied|query)"
)


def stance_of(plain: str, cue: re.Match[str]) -> Stance:
    """A denial in the cue's own clause denies. One in another clause leaves a person to judge."""
    start = plain.rfind(";", 0, cue.start()) + 1
    end = plain.find(";", cue.end()) % (len(plain) + 1)
    if DENIAL.search(plain, start, end):
        return Stance.DENIED
    if not DENIAL.search(plain):
        return Stance.AFFIRMED
    about_identity = re.search(
        r"(?i)proof|evidence|affidavit|record|confirm|verif|identi|same|this|that",
        plain[:start] + plain[end:],
    )
    return Stance.DENIED if about_identity else Stance.UNCLEAR
