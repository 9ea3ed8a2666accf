"""Find land descriptions in prose."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from .lexicon import PLAT_WORDS
from .parse import parse_land
from .qualifiers import NARROWING, OUTWARD
from .tokens import LAND_KINDS, Token, tokenize

_JOINERS = frozenset({"of", "in", "and", "comma", "filler", "mark", "open", "close", "being"})
_QUALIFIERS = frozenset({"partial", "corner", "acres", "holding", "all", "except", "total"})
_INSIDE = LAND_KINDS | _JOINERS | _QUALIFIERS | {"caption", "aside", "place", "state"}
_GRANTING = r"(?:convey|cover|grant|devise|deed|sell|sold|lease|release|reserve|except)\w*|the"
_A_SIDE = re.compile(r"(?i)\bof the (?:first|second|third|one|other) $")
_GROUND = (
    r"acres?|feet|ft|road|highway|railroad|strip|tract|parcel|part|portion|way|cemetery|church"
    r"|school|house|homestead"
)


@cache
def _hint() -> re.Pattern[str]:
    """Something every description has, in lower case. Most remarks stop here."""
    return re.compile(
        r"\b(?:[nsew](?:\.?\s?[ew])?\.?\s?(?:[/⁄½¼]|1[/⁄][24]|[24]|half|quarter|qtr)"
        r"|north|south|east|west|[ns][ew][ns][ew]|(?:sub)?lo?ts?\b|l-?\d|sec|block|blk|tracts?\s+\S{1,3}\b"
        r"|parcel|apn|a\.p\.n|pi[nd]\b|tax id|survey|t?\d{1,3}[ns](?![a-qs-z]))|§"
    )


def find_land(text: str) -> list[tuple[int, int]]:
    """The start and end of each comparable description, with any words that narrow it."""
    if not _hint().search(text.lower()):
        return []
    plain = " ".join(text.split())
    spans: list[tuple[int, int]] = []
    for run in _runs(tokenize(plain), plain):
        run = _trimmed(run)
        if not run or not _is_land(run, plain) or (spans and run[0].start < spans[-1][1]):
            continue
        start, end = run[0].start, _end(run, plain)
        if parse_land(plain[start:end]).plots:
            spans.append((start, end))
    if plain == text or not spans:
        return spans
    offsets = [
        at for word in re.finditer(r"\S+", text) for at in range(word.start(), word.end() + 1)
    ]
    return [(offsets[start], offsets[end - 1] + 1) for start, end in spans]


def _runs(tokens: list[Token], text: str) -> Iterator[list[Token]]:
    def belongs(token: Token) -> bool:
        if token.kind == "mark" and token.text == ".":
            # A full stop ends the run, unless it closes "T. 5 N." or "1 W."
            return text[max(token.start - 2, 0) : token.start].strip("0123456789 ") in set("NSEW")
        if token.kind == "subdivision":
            return bool(PLAT_WORDS.intersection(token.text.lower().split()))
        return token.kind in _INSIDE and not _is_name(token, text)

    return (list(run) for inside, run in groupby(tokens, belongs) if inside)


def _is_name(token: Token, text: str) -> bool:
    """Whether it is really part of a name: "Ann W. 1/2", "Ann North one-half", "Lot A. Jones"."""
    if token.kind == "partial":  # "the party of the second part, the West Half"
        return bool(_A_SIDE.search(text, max(token.start - 30, 0), token.start))
    if token.kind == "lot" and re.fullmatch(r"Lot [A-Z]", token.text, re.IGNORECASE):
        return re.match(r"\.? (?!Bl|BL|Sec|SEC)[A-Z]", text[token.end : token.end + 6]) is not None
    if token.kind != "calls" or not re.match(r"[NSEW][A-Za-z. ]* (?:1/|[½¼oOh])", token.text):
        return False
    before = re.search(r"\b([A-Z][A-Za-z]*\.?) $", text[max(token.start - 30, 0) : token.start])
    if not before or re.fullmatch(rf"{_GRANTING}|of|and|in|to|less|all|only", before[1], re.I):
        return False
    # "Northeast Quarter" and "NE 1/4" are nobody's name, and "NE" is no forename.
    return not re.match(r"(?i)(?:north|south)[ -]?[ew]|[ns][ew]", token.text) and not re.fullmatch(
        r"(?i)half|quarter|[ns][ew]", before[1]
    )


def _trimmed(run: list[Token]) -> list[Token]:
    land = [at for at, token in enumerate(run) if token.kind in LAND_KINDS]
    if not land:
        return []
    first, last = land[0], land[-1]
    for at in range(land[0] - 1, -1, -1):
        kind = run[at].kind
        some_tract = kind == "holding" and run[max(at - 1, 0)].text.lower() in ("a", "certain")
        whole = kind == "all" and _is_whole(run, at)
        if kind in ("partial", "corner", "acres") or some_tract or whole:
            first = at
        elif kind not in ("of", "in", "filler", "holding", "comma"):
            break
    excepting = False
    for at in range(last + 1, len(run)):
        kind = run[at].kind
        excepting = excepting or kind == "except"
        if (excepting and kind == "acres") or (kind == "caption" and run[last].kind == "calls"):
            if kind == "acres" or all(t.kind == "of" for t in run[last + 1 : at]):
                last = at
        elif kind == "close" and at == last + 1 and any(t.kind == "open" for t in run[first:at]):
            last = at
    return run[first : last + 1]


def _is_whole(run: list[Token], at: int) -> bool:
    return [token.kind for token in run[at + 1 : at + 3]] in (["of", "section"], ["of", "block"])


def _is_land(run: list[Token], text: str) -> bool:
    """Whether the run could only be land, and is the land meant rather than a landmark."""
    before = text[max(run[0].start - 40, 0) : run[0].start]
    if re.search(rf"(?i)\b(?:{OUTWARD})(?: of| to)?(?: the| said)? $", before):
        return False
    land = [token for token in run if token.kind in LAND_KINDS]
    if len({token.kind for token in land}) > 1:
        return True
    if land[0].kind == "section":
        # Statutes and wills have sections too.
        granted = run[0].kind == "all" or re.search(r"(?i)\b(?:convey|cover)\w* $", before)
        return bool(granted) and not text.startswith(" of", run[-1].end)
    if land[0].kind == "calls":
        compact = all(re.fullmatch(r"(?i)[nsew]2|(?:[ns][ew])+", token.text) for token in land)
        upper = all(token.text.isupper() for token in land)
        return not compact or (upper and sum(len(token.values) for token in land) > 1)
    # "L2" and "B4" alone are as likely a liber and a book.
    return land[0].kind in ("lot", "block", "parcel") and not re.match(r"(?i).-?\d", land[0].text)


def _end(run: list[Token], text: str) -> int:
    """Take in "lying north of the road" or "less the cemetery", so the part is not read whole."""
    end = run[-1].end
    clause = re.match(
        rf"(?i),? (?:(?P<narrows>{NARROWING})|less|except\w*|save)\b(?:(?! to )[^,;.]){{0,80}}\b",
        text[end : end + 110],
    )
    if clause and re.match(r"(?i),? lying (?:in|and being)\b", clause[0]):
        return end
    if clause and (clause["narrows"] or re.search(rf"(?i)\b(?:{_GROUND})\b", clause[0])):
        return end if re.search(r"(?i)mineral|royalt|\bnet\b", clause[0]) else end + clause.end()
    return end
