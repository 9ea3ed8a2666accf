"""Whether a sentence affirms what it says, or denies or doubts it."""

import re

from titlechain.grammar.sentences import sentences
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
_NOT_THE_RECORDS_WORD = pattern(
    r"""\b(?:told|tells?|heard|hearsay|gossip|tradition|recollect\w*|recalls?|opinion|guess\w*
      | surmis\w+|infer\w*|conjectur\w+|speculat\w+|understand\w*|understood
      | inform(?:ed|ation|ant)|advis\w+
    | according to(?! (?:the|a|its|this) (?:deed|instrument|affidavit|certificate|recital
      | decree|order|record))|treated|treats|taken to|considered|regarded|deemed|contend\w*
      | asserts?|asserted|insists?|argue\w*
    | wanted|wanting|satisf(?:y|ied|action)|should(?! (?:read|have read|have been
      | be (?:spelled|X)))|must|ought|need\w*|await\w*|pending|expected|promised|draft
      | unsworn|unrecorded|pencil\w*
    | similar\w*|resembl\w+|namesake|named (?:after|for)|coincid\w+|mistaken for|confus\w+
      |reject\w+|refus\w+|disprov\w+|refut\w+|overrul\w+|the claim
        | (?:wrongly|mistakenly|erroneously|incorrectly) (?:list|equat|link|join|took
        | taken)\w*|two (?:\w+ )?(?:people|persons|women|men|companies|entities)|asked
        | agreed to|plans? to|to be (?:merged|converted)|subject to approval|annul\w+
        | rescind\w+|revers\w+|lined out|crossed out|deleted|erased|retract\w*|recant\w*)\b"""
)
_STATES = pattern(
    r"""\b(?:recit\w+|stat(?:es|ed|ing|ement)|depos\w+|swears?|sworn|swore|declar\w+|certif\w+
      | avers?|acknowledg\w+|affirm\w*|says?|shows?|shown|showing|finds?|found|provid\w+
      | confirm\w*|oath
    | attests?|explains?|notes?|noted|adjudg\w+|decree[sd]|order(?:s|ed)|warrants?
      | represents?|discloses?|establish\w+|evidenc\w+|prov(?:es|ed|ing)|records?|testif\w+
      | adds?|sets? (?:out|forth)|known|agree\w*|stipulat\w+|fact|effect|there is)\b"""
)
_PLAIN_NEGATION = pattern(r"n't\b|\b(?:not|no|never|nor|neither|nothing|none|without)\b")
_ABOUT_PROOF = pattern(
    r"\b(?:proo?[fv]\w*|evidence\w*|affidavit|(?:of|the|in) record|recorded|recital|confirm\w*"
    r"|verif\w+|support\w*|bears?|borne|show[ns]|establish\w*|furnish\w*|identi\w+|same|true|so"
    r"|case|certain|known|joins?|connect\w*|link\w*|relat\w+)\b"
)
_POINTS_BACK = pattern(
    r"^\W*(?:so|that|this|such|but|however|yet|it|the (?:recital|statement|claim|assertion"
    r"|identi\w+|foregoing))\b(?! (?:deed|instrument|land|conveyance|property|tract)\b)"
)
_TAKES_IT_BACK = pattern(r"\b(?:mistake\w*|error|erroneous|wrong|incorrect|says|fraud\w*)\b")
_TWO_LONG_SENTENCES = 2_000


def stance_of(plain: str, start: int, end: int, afterwards: str) -> Stance:
    """The stance on what `plain[start:end]` says. `afterwards` is the text that follows it.

    A wrong join is the worst fault, so an unfamiliar frame ("it is rumoured that") never affirms.
    """
    frame, tail = plain[:start], plain[end:]
    own_clause = plain[frame.rfind(";") + 1 : end]
    if DENIAL.search(own_clause) or _NOT_THE_RECORDS_WORD.search(plain) or _retracts(afterwards):
        return Stance.DENIED
    elsewhere = plain[: frame.rfind(";") + 1] + tail
    if DENIAL.search(_PLAIN_NEGATION.sub("", elsewhere)):
        return Stance.DENIED
    if any(
        _ABOUT_PROOF.search(elsewhere, no.start(), no.end() + 45)
        for no in _PLAIN_NEGATION.finditer(elsewhere)
    ):
        return Stance.DENIED
    reported = list(re.finditer(r"(?i)\bthat\b(?! certain| deed| name)", plain[:end]))
    if (
        reported
        and reported[0].start() > 3
        and not _STATES.search(plain, 0, reported[0].start())
        and reported[0].start() < start
    ):
        return Stance.UNCLEAR
    return Stance.AFFIRMED


def _retracts(afterwards: str) -> bool:
    """Whether a later sentence doubts, denies or disowns what was said."""
    for start, end in sentences(afterwards[:_TWO_LONG_SENTENCES])[:2]:
        sentence = HARMLESS.sub("", afterwards[start:end])
        doubts = DENIAL.search(sentence) or _NOT_THE_RECORDS_WORD.search(sentence)
        if _POINTS_BACK.match(sentence) and (doubts or _TAKES_IT_BACK.search(sentence)):
            return True
        about_something_else = re.search(
            r"(?i)\b(?:dated?|day|signed|executed|homestead|stamps?|tax\w*|easements?|liens?"
            r"|survey|seal|spouse|husband|wife|acres?)\b",
            sentence,
        )
        if (
            doubts
            and not about_something_else
            and (_ABOUT_PROOF.search(sentence) or len(sentence.split()) < 5)
        ):
            return True
    return False
