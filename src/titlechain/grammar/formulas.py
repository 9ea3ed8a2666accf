"""The set phrases of recorded instruments: how they open, what they do, and how they close."""

from titlechain.values.numbers import CARDINAL
from titlechain.values.patterns import pattern

_PAPER = (
    r"(?:indenture|deed|mortgage|lease|agreement|conveyance|instrument|easement|assignment|release)"
)
_S = r"(?:s|\(s\))?"
_STRONG = r"grant|bargain|sell|convey|quit[ -]?claim|remise|demise|reconvey"
_WEAK = (
    r"give|alien(?:ate)?|enfeoff|release|confirm|assign|transfer|set over|lease|let|mortgage"
    r"|dedicate|relinquish|pledge|warrant(?! and (?:forever )?defend| generally| specially)"
)
_DONE = (
    r"granted|bargained|sold|conveyed|quit[ -]?claimed|remised|demised|given|alien(?:at)?ed"
    r"|enfeoffed|released|confirmed|assigned|transferred|set over|leased|mortgaged"
)
_NOW = (
    r"(?:do(?:es|th| ?\(es\))?|here ?by|by these presents|(?:ir)?revocably|forever|specially"
    r"|absolutely|exclusively|fully|freely)"
)
_MORE = rf"(?:[,;]? ?(?:(?:and|&) )?(?:{_NOW},? )*(?:{_DONE}|{_STRONG}|{_WEAK}|deliver){_S}(?!\w))"

# A Florida clerk's certificate of title passes the land with no verb of grant.
CLERKS_SALE = r"certifies that (?:\w+ ){1,3}executed and filed a certificate of sale"

KNOW_ALL = pattern(
    r"\b(?:\w{3,4} all (?:\w+ ){1,3}?by these presents?|know all (?:men|persons|people)"
    r"|to all (?:\w+ ){0,2}to whom these presents(?: shall| may)?(?: come)?|know ye)"
)
THIS_IS_MADE = pattern(
    rf"""(?:\b(?:(?-i:T)his|this(?= indenture)) |\b(?=(?-i:[A-Z])\w+(?: of \w+)?,? made (?:this
    | and entered|the \d)))
    (?P<title>(?:[\w'-]+,? ){{0,7}}?{_PAPER}(?: (?:of|to|and|in|with|without)
    (?: [\w'-]+){{1,4}}?)?)(?: ?\([^()]{{1,50}}\))?[,:]? ?(?:is )?
    (?:(?:m[ao]de|executed|given|entered into|dated|delivered)(?:,? and (?:\w+ ){{1,2}}?\w*)?[,:]? ?
      (?:(?:effective )?(?:as of|on|this|the|at)\b|(?=(?:by and )?between|\w+\.? \d|\d
        | by (?-i:[A-Z])
      (?!rantor)))
    | witnesseth\b|(?=between\b))"""
)
CONSIDERATION = pattern(
    r"""\b(?:(?:for,? (?:and )?)?in (?:the )?consideration (?:of|for)
    | for (?:and in )?(?:a |the )?(?:(?:good|and|valuable|no|full|true|actual|nominal|other) )*
      consideration|for value received|for the sum of|for (?:\$[\d,.]+|(?:[\w-]+ ){1,5}dollars))"""
)
GRANTS = pattern(
    rf"""\b(?:(?:{_NOW},? )+(?:{_STRONG}|{_WEAK}){_S}(?!\w){_MORE}*
    | transfers? on death(?= to\b)|(?<=death, I )(?:transfer|grant|convey){_MORE}*
    | (?<=\bI )mortgage{_MORE}+|{CLERKS_SALE}
    | ha(?:s|ve|th|\(s\))(?: this day| and)?,? (?:{_DONE})(?:{_MORE}+|(?= (?:un)?to\b))
    | (?:(?<!\bto )|(?<=, to ))(?<!\bdid )(?<!shall )(?<!\bmay )(?<!will )(?<!\bthe )(?<!this )
    (?<!\band )(?<!\bor )(?<!, or )
      (?:(?:{_STRONG}){_S}|(?:mortgage|lease|transfer)(?:s|\(s\))(?=,| and)|(?<=, )assigns
        | (?:transfer|give)(?=(?:,| and) (?:{_STRONG}))
        | releases?(?=(?:,|,? and) (?:forever )?quit[ -]?claim)
        | (?<=paid, )(?:release|assign)s?)
      (?!\w)(?:{_MORE}*(?=[,.]? ?(?:(?:with|in) (?:\w+,? ){{1,10}}?)?(?:un)?to\b)
        | (?<=[s)]){_MORE}+|(?<=s)(?= (?:an? undivided|all (?:of )?(?:his|her|their|its)) )))"""
)
DISCHARGES = pattern(
    r"""\b(?:(?:is|are|be) here ?by (?:\w+ ){0,4}?(?:discharged|released|satisfied|cancel+ed)
    | acknowledges? (?:\w+ ){0,5}?(?:satisfaction|payment in full|full payment)
    | (?:here ?by|do(?:es)?) (?:\w+,? ){0,3}?(?:discharges?|cancels?|satisf(?:y|ies)|reconveys?)
    | releases? (?:and discharges?|(?:\w+,? ){0,8}?from (?:the|said|its|all) (?:\w+ )?liens?)
    | (?:is|are|ha(?:s|ve) been) (?:fully )?(?:paid(?: in full| and (?:satisfied|discharged))
      | satisfied)|fully paid and satisfied|(?:is|ha(?:s|ve) been) fully paid
        | consents? that the same be discharged)"""
)
SWEARS = pattern(
    r"""\b(?:duly sworn|being (?:first )?sworn
    | (?:up)?on (?:his |her |their )?oath,? (?:deposes?|states?|says?)
    | deposes? and says?|(?:I|we),? (?:do )?(?:here ?by|\w{5,6}) (?:swear|affirm
      | \w{2,3}tify(?!.{0,90}(?:record|filed|residence|true copy|acknowledg|personally|I know)))
    | this is to certify that(?!.{0,90}(?:filed|true copy|acknowledg|personally|foregoing|within))
    | under penalty of perjury|ma[dk]es? oath (?:and say )?that)"""
)
APPOINTS = pattern(r"\b(?:constitutes?,? and appoints?|here ?by (?:\w+,? ){0,3}?appoints?)\b")
ORDERS = pattern(r"\b(?:ordered,? (?:and )?(?:adjudged|decreed)|it is (?:\w+ ){0,2}ordered)\b")
DEVISES = pattern(r"\bI (?:do |hereby )*(?:give,? )?(?:and )?(?:devise|bequeath)\b")
WITHHOLDS = r"(?:save and except|less and except|(?:saving,? )?excepting|reserving)"
HABENDUM = pattern(r"\bto (?:\w{4}) (?:and|&) to hold\b")
TESTIMONIUM = pattern(
    r"""\b(?:(?:in )?(?:witness|testimony)[.,]? w?where ?of|in witness\b
    | witness,? (?:my|our|his|her|their|its|the)(?: \w+){0,3}? (?:hands?|signatures?|seals?
      | execution)|in (?:the )?presence of:
    | (?:signed,? sealed|sealed and delivered|signed and (?:acknowledged|delivered|sealed))
    | (?:hereunto|hereto) set|by signing below|given under (?:my|our|its|my/our) (?:hands?
      | corporate|seal)
    | (?-i:This) the (?=\d\d?\w{0,2} day of)
    | (?-i:(?<![a-z,] ))(?<!deed )(?<!mortgage )(?<!trust )(?<!note )(?<!agreement )(?<!will )
      (?<!lease )(?<!plan )(?<!survey )(?<!plat )(?<!map )(?<!order )(?<!attorney )(?<!u/[atd] )
      (?<!u/[atd]/[ad] )(?<!instrument )(?<!declaration )(?<!and )
      (?-i:Executed|EXECUTED|Signed|SIGNED|Dated|DATED|Done|DONE)
      (?:[:,]| (?:this|on|as|at|the|in|effective|to be|under|and|by the)\b| (?=\w+\.? \d|\d))
    | date of execution)"""
)
ACKNOWLEDGES = pattern(
    r"""\b(?:\w{3,}ally (?:appeared|came|known)|made oath|(?:appeared|came) (?:personally|before me)
    | be-? ?fore me\b|the (?:above|within)[ -]named(?=.{5,120}acknowledg)
    | (?<!hereby )(?<!is )(?<!are )(?<!duly )(?<!being )acknowledged\b(?!, (?:do|ha|grant))
      (?=.{0,260}?\b(?:notary|n\.p\.|justice of the peace|commissioner of|judge\b))
    | notary public\b.{0,90}\bcertif|I certify that I know|proved by the oaths?
    | (?<![\w,] )(?-i:Acknowledged|ACKNOWLEDGED|Sworn to
      | Subscribed and sworn)(?! by (?:the )?grant))"""
)
LAND_BEGINS = pattern(
    rf"""\b(?:all (?:of )?(?:that|those|the) (?:\w+,? ){{0,3}}?(?:certain|tracts?|lots?|pieces?
      | parcels?|real|lands?|plots?|property|premises|messuage)
    | (?:the |all the )?following(?:[ -]described)?(?: (?:real|tracts?|lands?|lots?|property
      | premises|parcels?|piece|estate))*
    | (?:an?|one|two|three|that|those|the) (?:certain )?(?:tracts?|lots?|pieces?|parcels?|plots?
      | strip)\b(?! of record)
    | (?:an?|one|that|those) certain\b|the (?:lands?|real (?:estate|property)|property|premises)\b
    | (?:certain )?real (?:estate|property) (?:in|situate|located|described)
    | (?:sub)?lots? (?:no\.? |number(?:ed)? )?(?:\d|{CARDINAL}\b)
    | situated? (?:in|on|at)\b|lying and being
      | to[ -]wit\b
    | (?:the )?(?:(?:north|south)[ -]?(?:east|west)|north|south|east|west) (?:quarter|half|one-\w+)
    | (?:the )?(?-i:[NS][EW]|[NSEW]) ?(?:1/|/)[24]|(?:section|township) \d+
    | described (?:as follows|below|in exhibit|on exhibit))"""
)
RECITES_A_DEATH = pattern(
    r"\b(?:died|(?:now|is|are|since|being|both) (?:dead|deceased)|deceased|departed this life"
    r"|death of|widow(?:er)? of|surviving (?:spouse|joint tenant|tenant|widow|husband|wife))\b"
)
