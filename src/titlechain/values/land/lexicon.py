"""The phrases of a land description, as patterns over text whose spaces are single.

Every repeat that can fail is bounded, so scanning is linear in the length of the text.
"""

from .numerals import LOT_NUMBER, NUMBER_WORDS, QUANTITY, WHOLE_NUMBER
from .states import STATES

_END = r"(?![a-z0-9])"
_NO = r"(?:nos?\.? ?|numbers? |numbered |# ?)?"
_FEET = r"(?:feet|foot|ft\b\.?|')"

# Aliquot parts
_HALF = r"(?:1/2|½|(?:one[ -])?half)(?: \((?:1/2|½)\))?"
_QUARTER = r"(?:1/4|¼|(?:one[ -])?quarter|one[ -]fourth|qtr\.?|qr\.?)(?: \((?:1/4|¼)\))?"
CALL = (
    rf"(?:(?:north|south)[ -]?(?:east|west)|[ns]\.? ?[ew]\.?)(?:[ -]?{_QUARTER}| ?/ ?4|4)"
    rf"|(?:north|south|east|west|[nsew]\.?)(?:[ -]?{_HALF}| ?/ ?2|2)"
    r"|[ns][ew]"
)
_SIDE = (
    r"(?:(?:north|south)(?:[ -]?(?:east|west))?|east|west)(?:erly|ern)?"
    r"|[ns][ew]?\.?|[ew]\.?|front|rear"
)

# Township and range
_BARE_TOWNSHIP = r"\d{1,3}[ -]?(?:north|south|n|s)\.?(?=[ ,/-]{0,2}r?\d{1,3}[ -]?[ew])"
_TOWNSHIP = (
    rf"(?:township|town|twn?s?p?|tsp|t)\.?[ -]?{_NO}{WHOLE_NUMBER}[ ,.-]{{0,2}}(?:north|south|n|s)"
    rf"(?:(?![a-z0-9½]|/2)|(?=r?\d))|{_BARE_TOWNSHIP}"
)
_RANGE = (
    rf"(?:(?:range|rng|rge|rg|r)\.?[ -]?{_NO}{WHOLE_NUMBER}[ ,.-]{{0,2}}|\d{{1,3}}[ -]?)"
    r"(?:east|west|e|w)(?:(?![a-z0-9½]|/2)|(?=(?:[iwcp]m|s\d{1,2})\b))"
)

# Lists of numbers. An entry is not the start of a measure, a share or a township.
THROUGH = r" ?- ?| (?:through|thru|to) "
_ENTRY_END = (
    r"(?![a-z0-9/%½¼]|\.\d|(?:,\d{3})?[ -]?(?:acres?|acs?|feet|foot|ft|net|gross|nma|mineral)\b|')"
    r"(?![ -](?:half|third|fourth|quarter|hundred))"
)
_COMMA_AND = r"(?:,? (?:and|&) |, ?|&)"
_INCLUSIVE = r"(?:,? \(?(?:both |all )?incl(?:usive|\.)?\)?)?"


def _numbers(entry: str, end: str) -> str:
    one = rf"(?:{WHOLE_NUMBER}(?:{THROUGH}){WHOLE_NUMBER}|{entry}){_ENTRY_END}{end}"
    return rf"{one}(?:{_COMMA_AND}(?!{_BARE_TOWNSHIP}|\d{{4}}){one}){{0,200}}{_INCLUSIVE}"


_LETTER = r"(?-i:[A-Z])(?:-?\d{1,3})?(?![a-z0-9/½]| ?1/)"
_NUMBERED = _numbers(rf"\d{{1,4}}-?[a-z]|{LOT_NUMBER}", r"(?!-\d)")
_IDS = rf"(?:{_NUMBERED}|{_LETTER}(?:{_COMMA_AND}(?!a-\d|t-?\d|b\d){_LETTER}){{0,26}})"
_SECTIONS = _numbers(WHOLE_NUMBER, rf"(?!-(?!{_BARE_TOWNSHIP})\d)")
LABEL = (
    r"(?:(?:gov(?:ernmen|')?t?\.? )?(?:lots?|lts?)|tracts?|trs?|parcels?|blocks?|blks?"
    rf"|sections?|secs?|sect|§§?|survey)\.?:? ?{_NO}|[lbs]-?"
)

# Names
_PLAT = "addition|addn|add|subdivision|subd|sub|townsite|replat"
_PLAT_LIKE = (
    "acres|estates?|heights|hills?|park|village|meadows?|gardens|terrace|manor|place|oaks|woods"
    "|ranch|farms|shores|ridge|grove|townsite"
)
PLAT_WORDS = frozenset(f"{_PLAT}|{_PLAT_LIKE}".split("|"))
NOT_A_NAME = (
    "the|of|in|to|and|or|an|at|by|on|from|with|as|is|for|not|but|only|all|also|plus|said|being"
    "|lots?|lts?|blocks?|blk|sec|sections?|tracts?|parcels?|county|parish|city|less|exc|except|ex"
    "|excepting|excluding|save|parts?|partial|pt|ptn|portion|por|out|half|quarter|rear|front|net"
    "|gross|minerals?|surface|royalty|interest|undivided|remainder|remaining|balance|rest|strip"
    "|lying|adjoining|adjacent|adj|near|others?|etc|et|easement|row|street|st\\.?$|avenue|ave"
    "|road|rd|drive|lane|unit|apt|feet|ft|see|fractional|frac|vacated|alley|conveys?|side|end"
)
_NAME_WORD = rf"(?!(?:{NOT_A_NAME})\b)(?:[a-z][a-z'&.-]{{0,24}}|\d{{1,2}}(?:st|nd|rd|th)|&)"
_PROPER = rf"(?=(?-i:[A-Z0-9&])){_NAME_WORD}"
_PHASE = rf"(?:,? (?:(?:phase|unit|filing) {_NO}|no\.? ?|# ?)(?:\d{{1,3}}|[ivx]{{1,4}}){_END})"
_SUBDIVISION = (
    rf"(?:(?:{_NAME_WORD} ){{1,5}}(?:(?:street|avenue|road|side|end) )?(?:{_PLAT})\b"
    rf"|(?:{_PROPER} ){{1,4}}(?=(?-i:[A-Z]))(?:{_PLAT_LIKE})\b"
    rf"|original town(?:site)?(?: of {_PROPER}(?: {_PROPER})?)?){_PHASE}{{0,2}}"
)
# After "plat of", capitalised words are the name even if they could be read as land.
_NAMED_PLAT = (
    r"(?<=, )plat of(?:,? (?!(?:less|exc\w*|save|lots?|blocks?|bl?k|parts?|feet|ft|only|county"
    r"|book|vol\w*|page|recorded|according)\b)(?:(?-i:[A-Z0-9#(&])[\w.'()-]{0,24}|and|of)){1,16}"
    r"(?=$|, less\b)"
)
_SURVEY = (
    rf"(?:{_NAME_WORD} ){{1,7}}(?:survey|svy|sur)\b"
    rf"|(?:{_NAME_WORD} ){{1,5}}(?:r\.?[ry]\.?|rwy|railroad|railway)(?: co\b\.?)?{_END}|psl\b"
)

# What locates the land without bearing on a comparison
_COUNTY_PREFIX = r"san|santa|st\.?|l[aeo]s?|del?|el|van|fort|rio|new|red|big"
_COUNTY = (
    rf"(?:(?:(?<=, )|(?<=in ))(?:{_PROPER} ){{1,2}}|(?:{_COUNTY_PREFIX}) )?{_NAME_WORD} "
    rf"(?:county|parish|(?<!r[ry] )(?<!r[ry]\. )(?<!r\.r\. )co\b(?!\.? sur)\.?){_END}"
    rf"|(?:county|parish) of {_NAME_WORD}(?: {_PROPER}(?=,|$))?"
)
_CITY = (
    r"(?:(?:an? )?(?:addition|subdivision) (?:to|in|of) |to )?(?:the )?(?:city|town|village) of "
    rf"{_NAME_WORD}(?: {_PROPER}(?=,|$)){{0,2}}"
    rf"|(?<=addition )to {_PROPER}(?: {_PROPER})?(?=,|$)"
)
_STATE_NAMES = "|".join(STATES.values())
# After a comma, NE is as likely a quarter, MI a mineral interest and OR a record book.
_PLAIN_CODES = "|".join(code for code in STATES if code not in ("NE", "MI", "OR"))
_STATE = (
    rf"(?:(?:state|commonwealth) of )(?:{_STATE_NAMES})\b"
    rf"|(?:{_STATE_NAMES}|(?<=,)(?-i:{_PLAIN_CODES})|(?<=, )(?-i:{_PLAIN_CODES})"
    rf"|(?:(?<=county, )|(?<=county )|(?<=parish, )|(?<=co\., ))(?-i:{'|'.join(STATES)}))"
    r"(?: \d{5})?(?= ?(?:[,.;:()]|$)| (?:containing|being|less|and|to)\b)"
)
_MERIDIAN = (
    rf"(?:(?:west|east) of (?:the )?)?(?:(?:{_NAME_WORD} ){{1,3}}(?:base (?:and|&) )?meridian\b"
    r"|(?:(?:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth) ?)?p\.? ?m\b\.?"
    r"|n\.?m\.?p\.?m\b\.?|(?:[iwc]|m\.?d|s\.?b)\.? ?(?:b\.? ?& ?)?m\b\.?)"
)
_FILED_AT = (
    r"(?:(?:(?:plat|map) )?(?:book|bk|vol(?:ume)?|cabinet|cab|slide)|pages?|pgs?|p|pb|plat|map"
    rf"|document|instrument)\.? ?{_NO}(?:\d[\d-]{{0,12}}[a-z]?|[a-z]){_END}"
)
_PLAT_REFERENCE = (
    r"(?:(?:according to|as shown (?:on|by)|as per|per) (?:the |a )?"
    r"(?:(?:recorded|official|amended|(?:u\.?s\.? )?government) ){0,2}(?:plat|map|survey)\b"
    rf"|(?:as )?(?:recorded|filed|of record) in\b|(?=plat|map|pb|cab){_FILED_AT})"
    rf"(?:[ ,.]{{1,3}}(?:{_FILED_AT}|(?:thereof|recorded|filed|of|in|at|on|the|or|plats?|maps?"
    r"|records?|file|official|public|deed|office|county|clerk|recorder)\b)){0,40}"
)

# Depths
_ROCK = r"(?:formations?|zones?|sands?|shale|limestone|lime|intervals?)\b"
_ROCK_NAME = rf"{_NAME_WORD}(?: {_PROPER}){{0,2}}"
_STRATUM = rf"(?:the )?(?:base|top|bottom) of (?:the )?{_ROCK_NAME}(?: {_ROCK})?"
_FOOTAGE = rf"\d[\d,]{{0,6}} ?{_FEET}"
_LEVEL = (
    rf"(?:(?:a |the )?depths? of )?{_FOOTAGE}"
    rf"(?: (?:below|above|beneath) (?:(?:the )?surface|{_STRATUM})| subsurface| deep)?"
    rf"|{_STRATUM}|(?:the )?{_ROCK_NAME} {_ROCK}"
)
DEPTH_LEAD = r"(?:(?:only |but only )?(?:limited to|as to|insofar as to|covering) )?"
_DEPTH = (
    rf"{DEPTH_LEAD}(?:(?:(?:less|save) (?:and|&) )?(?:except(?:ing)?|excluding|less) )?"
    r"(?:(?:all |those )?(?:depths|rights|formations) (?:lying )?)?"
    rf"(?:(?:from |between )?(?:(?:the )?surface|{_STRATUM}|\d[\d,]{{2,6}}(?: ?{_FEET})?)"
    rf"(?: (?:down )?(?:to|through) | ?- ?)(?:{_LEVEL})"
    rf"|between (?:the surface|{_STRATUM}|[\d,]{{3,7}}(?: ?{_FEET})?) and (?:{_LEVEL})"
    rf"|(?:below|above|beneath|deeper than|down to|to(?= a depth)) (?:{_LEVEL})"
    rf"|(?:below|above) the {_PROPER}(?<!road)(?<!river)(?<!creek)(?= only|[,;)]|$)"
    rf"|(?:the )?{_ROCK_NAME} (?:formations?|zones?|shale)\b|(?:deep|shallow) rights)(?: only\b)?"
)

ACRE = r"[ -]?(?:gross |surface )?(?:acres?|acs?)\b\.?"
_LOT_ACREAGE = r"\(\d{1,2}\.\d\d\)"  # "Lot 1 (39.85)"
_MORE_OR_LESS = r"(?: of land)?(?:,? ?\(?(?:more or less|m/l|m\.?o\.?l\b\.?|\+/-|±)\)?)?"
_CAPTION = (
    r"(?:(?:said|subject|captioned?|same|above(?:[ -]described)?|entire|whole) "
    r"(?:lands?|tract|property|premises|parcel)|the (?:tract|property|premises|land))"
    r"(?! of land| \d| in\b)|thereof|same|caption"
)

# The first kind that matches at a position wins.
PHRASES = {
    "plat": _NAMED_PLAT,
    "partial": (
        rf"(?:{_SIDE}) ?(?:{QUANTITY} ?(?:{_FEET}|rods?\b|chains?\b)|(?:part|portion|side|end)\b)"
        rf"(?! (?:{_PLAT})\b)"
        rf"|(?:{_SIDE})(?= {QUANTITY}{ACRE})|(?:parts?|pts?|portions?|ptn|out of|strip)\b"
    ),
    "corner": rf"(?:(?:{_SIDE}) )?(?:corner|cor)\b",
    "township": _TOWNSHIP,
    "range": _RANGE,
    "calls": rf"(?<![a-z]')(?!(?<=county, )ne(?:[,.;]|$))(?:{CALL}){{1,8}}(?![a-z0-9°]|/\d)",
    "section": (
        rf"(?:sections?|secs?|sect|§§?|survey)\.?:? ?{_NO}{_SECTIONS}"
        rf"|s-?\d{{1,2}}(?:(?![a-z0-9°/]|\.\d)|(?=t\d))"
        r"|\d{1,2}(?=[ ,/-]{1,2}t?\d{1,3}[ns][ ,/-]{0,2}r?\d{1,3}[ew])"
    ),
    "lot": (
        r"(?:(?:gov(?:ernmen|')?t?\.? |sub ?)?(?:lots?|lts?)|tracts?|trs?"
        rf"|parcels?(?! {_NO}\d+[.-]\d))"
        rf"\.?:? ?{_NO}(?!\d{{5}}){_IDS}|l-?(?:\d{{1,3}}(?=b\d)|{_NUMBERED})"
    ),
    "block": rf"(?:blocks?|blks?)\.?:? ?{_NO}{_IDS}|b-?\d{{1,3}}{_END}",
    "abstract": rf"(?:abstract|abst?)\.?[ -]?{_NO}\d{{1,5}}{_END}|a-\d{{1,5}}{_END}",
    "parcel": (
        r"(?:a\.?p\.?n|pin|pid|(?:tax |assessor'?s )?parcel(?: id| identification)?|tax id|bbl)"
        rf"\.?:? ?{_NO}:? ?(?=[a-z-]{{0,4}}\d)"
        rf"[a-z0-9]{{1,20}}(?:[.-][a-z0-9]{{1,10}}){{0,10}}{_END}"
    ),
    "net": (
        rf"{QUANTITY} ?(?:(?:(?:net|mineral|royalty) ){{1,3}}(?:acres?|acs?)|nma|nra"
        r"|(?:acres?|acs?)\.? (?:net|of (?:the )?minerals))\b"
    ),
    "acres": rf"{QUANTITY}{ACRE}{_MORE_OR_LESS}",
    "depth": _DEPTH,
    "aside": rf"{_PLAT_REFERENCE}|{_MERIDIAN}|all depths\b|more or less\b|{_LOT_ACREAGE}",
    "except": (
        r"(?:(?:less|save|saving) (?:and|&) )?(?:except(?:ing)?|excluding)(?: therefrom)?\b"
        r"|(?:less|exc|[ls] ?& ?e|l/e)\b"
    ),
    "metes": r"(?:beginning|beg|commencing|thence|bounded|metes|m ?& ?b)\b",
    "caption": rf"(?:{_CAPTION})\b",
    "city": _CITY,
    "place": rf"(?!(?:{_NAME_WORD} )?(?:{_PLAT_LIKE}|{_PLAT}) ){_COUNTY}",
    "survey": _SURVEY,
    "subdivision": _SUBDIVISION,
    "state": _STATE,
    "all": r"(?:all|entire|whole)\b",
    "and": r"(?:and|also|together with|plus)\b|[&;+]",
    "comma": ",",
    "of": r"of\b",
    "in": r"(?:in|within)\b",
    "holding": r"(?:tract|parcel|piece|lands?)(?: or (?:parcel|tract))?(?: of land)?\b",
    "being": r"(?:being|(?:more particularly )?described as(?: follows)?|to[ -]wit)\b",
    "total": r"(?:containing|contains|comprising|leaving|total(?:l?ing)?)(?: in all| of)?\b",
    "filler": (
        r"(?:the|an?|that|certain|situated?|located|lying(?= in| and being)|approximately|approx"
        r"|about|said section(?! \d)|said|records)\b"
    ),
    "open": r"[(\[]",
    "close": r"[)\]]",
    "mark": r"""[.:/"'|-]""",
    "word": r"\w+|\S",
}

# What each phrase must hold, so that a plain description compiles and tries only a few of them.
CUES = {
    "plat": "plat of",
    "partial": "feet|foot|ft|'|rod|chain|part|portion|side|end|ac|pt|out of|strip",
    "corner": "cor",
    "lot": "lot|lt|tr|parcel|l-|" + "|".join(f"l{rest}" for rest in (*"0123456789", *NUMBER_WORDS)),
    "block": "block|blk|b-|" + "|".join(f"b{digit}" for digit in range(10)),
    "abstract": "ab|a-",
    "parcel": "apn|a.p|ap.n|pin|pid|parcel|tax id|bbl",
    "net": "net|mineral|royalty|nma|nra",
    "acres": "ac",
    "depth": (
        "feet|foot|ft|'|base|top|bottom|formation|zone|sand|shale|lime|interval|below|above|rights"
    ),
    "aside": "plat|map|survey|record|filed|pb|cab|meridian|depths|more or|(|pm|p.m|p m|. m|.m|im"
    "|i m|wm|w m|cm|c m|dm|d m|bm|b m|&",
    "except": "exc|less|&|l/e",
    "metes": "beg|commencing|thence|bounded|metes|&",
    "caption": "land|tract|property|premises|parcel|thereof|same|caption",
    "city": "city of|town of|village of|to ",
    "place": "parish|co",
    "survey": "sur|svy|rr|ry|r.r|r.y|rwy|rail|psl",
    "subdivision": f"{_PLAT}|{_PLAT_LIKE}|original town".replace("s?", ""),
}
