"""Recording references: a book and page, or an instrument number."""

import re
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from titlechain.values.patterns import pattern

# A reader that knows 20/21 to be a book and page says so by putting this in place of the slash.
KNOWN_SLASH = "⁄"

_SERIES = {
    "plat": r"plats?|maps?|p\.? ?b\b\.?|plat cabinet|cabinet",
    "will": r"wills?|probate(?: minutes)?|w\.? ?b\b\.?",
    "mortgage": r"mortgages?|mtgs?\.?|deeds? of trust|trust deeds?|m\.? ?b\b\.?|dtr\b|dt\b",
    "official": (
        r"official(?: public)?|o\.? ?p\.? ?r\b\.?|o\.? ?r\.? ?b\b\.?|o\.r\b\.?|(?-i:OR)\b"
        r"|real property|rpr\b"
    ),
    "lease": r"(?:oil (?:and|&) gas )?lease|oil (?:and|&) gas|o&g",
    "miscellaneous": r"misc(?:ellaneous|\.)?",
    "deed": r"deeds?|d\.? ?b\b\.?|d\.? ?r\b\.?",
}
_ANY_SERIES = "|".join(_SERIES.values())
_SERIES_CODE = (
    r"(?-i:D\.? ?B|D\.? ?R|O\.? ?R\.? ?B?|OPR|M\.? ?B|W\.? ?B|P\.? ?B|DTR|MR|RPR)\.?|deeds"
    r"|mortgages|misc\.?"
)
_BOOK_WORD = (
    r"(?:book|bk|volume|vol|liber|lib|reel|cabinet|cab|records?|roll)(?![a-z])\.?"
    r"|[vbl](?:\.|(?= ?\d))"
)
_BOOK = (
    r"(?:\d{1,8}(?:-?[A-Z]{1,2}(?![a-z])(?![G.]? ?\d))?|(?-i:[A-Z]{1,3})(?:-?\d{1,4})?)"
    r"(?:,? no\.? ?\d{1,3})?"
)
_PAGE_WORD = (
    r"(?:page sequence|pages from|pages?|pgs?|pp?|folios?|fol|f|slide|image"
    r"|frame)\.?(?: no\b\.?| ?#)?"
)
_PAGE = r"\d{1,6}[A-Z]?(?![\d/])(?![a-z])"
_NUMBER_WORD = (
    r"(?:instrument|instr?|document|doc|reception|recept|rec|recording|recorder'?s|clerk'?s?"
    r"|auditor'?s|file|serial|entry|fee|microfilm|registry)"
)
_NUMBER = r"[A-Z]{0,3}-?\d[\d-]{1,18}\d[A-Z]?\b"

_REFERENCE = pattern(
    rf"""(?<![\w/$.-])(?:
      (?:(?P<series>{_ANY_SERIES}) )?(?:records?,? )?
      (?:(?:{_BOOK_WORD})(?::? ?(?-i:OR|R[BE]?|[WT]D|(?<=: )[A-Z]{{1,2}}) (?=\d+ p)
        | [ :]*(?:no\.? ?)?)
        | (?P<code>{_SERIES_CODE}) ?)
        (?P<book>{_BOOK})
        (?: of (?P<of>{_ANY_SERIES})(?: records)?)?
        (?:[,;/ -]*(?:(?:beginning|commencing|starting) )?(?:(?:at|on) )?{_PAGE_WORD}[ :]*| ?[/:] ?
          | ,? at |-)(?P<page>{_PAGE})(?:-\d{{1,5}}\b)?
      | {_PAGE_WORD} (?P<page2>{_PAGE}),? (?:of|in) (?:(?P<series2>{_ANY_SERIES}) )?
        (?:{_BOOK_WORD}) ?(?P<book2>{_BOOK})
      | (?P<book3>\d{{1,5}}) (?P<series3>{_SERIES_CODE}) (?P<page3>{_PAGE})
      | (?:(?P<word>{_NUMBER_WORD})\.?(?: file)? ?(?P<sign>(?:no|nbr|num|number)\b\.?|#)?
        | crfn|afn|cfn|(?P<hash>#))[ :#]*(?P<number>{_NUMBER})
    )"""
)
# 708/1 is a reference only where the words or the figures rule out a fraction.
_BARE = pattern(
    r"(?<![\w/$.-])(?P<book>[A-Z]?\d{1,5}[A-Z]?|[A-Z]{1,2})[/:⁄](?P<page>\d{1,5})(?![\w/%]|\.\d)",
    re.NOFLAG,
    cues="/|:|⁄",
)
_BARE_CUE = pattern(
    r"(?:@|\b(?:assigns|satisfies|release of|at|in|see|per|ref|recorded|rec|rec'?d|filed"
    r"|releases?|released|rel|corrects?|corr|cites?|under|source|from|v/p|b/p|bk/pg|vol/pg"
    r"|book/page"
    r"|lien|lease|ogl|ogml|mortgage|mtg|dot|d/t|trust|deed|wd|vl)[.:,]? ?\(?)$"
)
_BARE_NUMBER = pattern(
    r"(?<![\w/$.-])(?:(?:19|20)\d\d-\d{4,9}|(?:19|20)\d{7,12})(?![\w/-])", re.NOFLAG
)
_SERIES_AFTER = pattern(
    rf",? ?\(?(?:of |in )?(?:the )?(?:(?P<named>{_ANY_SERIES}) records?\b"
    r"|(?P<code>(?-i:DR|OR|OPR|DTR|D\.R\.|O\.R\.))(?!\w))"
)
_A_FIGURE = pattern(r"\d")
_SERIES_PATTERNS = {name: pattern(spelled) for name, spelled in _SERIES.items()}


class Reference(Struct, frozen=True):
    """`book` is empty for an instrument number, which is then held in `page`."""

    series: str
    book: str
    page: str
    printed: str = ""

    @property
    def key(self) -> tuple[str, str]:
        return self.book, self.page

    def agrees_with(self, other: "Reference") -> bool:
        """A reference that names no series may be in any of them."""
        same_series = self.series == other.series or not self.series or not other.series
        return self.key == other.key and same_series


class FoundReference(Struct, frozen=True):
    reference: Reference
    start: int
    end: int


@lru_cache(maxsize=16384)
def find_references(text: str) -> tuple[FoundReference, ...]:
    if not _A_FIGURE.search(text):
        return ()
    found: list[FoundReference] = []
    for match in _REFERENCE.finditer(text):
        if match["number"]:
            digits = sum(character.isdigit() for character in match["number"])
            is_date = re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?-\d\d?-\d{2,4}", match["number"])
            if is_date or digits < (3 if match["sign"] else 5):
                continue
            reference = Reference("", "", _number(match["number"]), match[0])
        else:
            named = (
                match["series"]
                or match["code"]
                or match["of"]
                or match["series2"]
                or match["series3"]
            )
            after = _SERIES_AFTER.match(text, match.end())
            series = series_of(named or (after["named"] or after["code"] if after else ""))
            if not series and re.match(r"(?i)cab", match[0]):
                series = "plat"
            book = match["book"] or match["book2"] or match["book3"]
            page = match["page"] or match["page2"] or match["page3"]
            reference = Reference(series, _book(book), _book(page), match[0])
        # "Warranty Deed Book 5, Page 2": the word belongs to the label as much as to the book.
        start = match.start()
        if match["series"] and re.search(
            r"(?i)(?:warranty|claim|mineral|'s|correction|of|gas) $", text[:start]
        ):
            start = match.end("series") + 1
            reference = Reference("", reference.book, reference.page, text[start : match.end()])
        found.append(FoundReference(reference, start, match.end()))
    for match in _BARE.finditer(text):
        if _free(match, found) and _is_bare_reference(match, text):
            reference = Reference(
                "", _book(match["book"]), _book(match["page"]), match[0].replace(KNOWN_SLASH, "/")
            )
            found.append(FoundReference(reference, match.start(), match.end()))
    for match in _BARE_NUMBER.finditer(text):
        if _free(match, found):
            reference = Reference("", "", _number(match[0]), match[0])
            found.append(FoundReference(reference, match.start(), match.end()))
    return tuple(sorted(found, key=lambda item: item.start))


def parse_references(text: str) -> tuple[Reference, ...]:
    """A field that holds only a reference, so that bare figures need no cue."""
    if not (text := _whole(text.strip())):
        return ()
    if found := find_references(text):
        return tuple(item.reference for item in found)
    if re.fullmatch(r"(?:\d\d|(?:19|20)\d\d)-\d{3,}", text):
        # 11-769 is an instrument number in one county and a book and page in the next.
        book, page = text.split("-")
        return Reference("", "", _number(text), text), Reference("", _book(book), _book(page), text)
    if pair := re.fullmatch(
        r"(?:(\D{2,30}?) )?(\w{1,6}(?:-\w{1,3})?) ?[/:, -] ?(\d{1,5}\w?)(?:-\d+)?(?: (\D{2,30}))?",
        text,
    ):
        return (
            Reference(series_of(pair[1] or pair[4] or ""), _book(pair[2]), _book(pair[3]), text),
        )
    if number := re.fullmatch(r"(?:no\.? ?|#)?([A-Z]{0,4}[- ]?\d[\dA-Z-]*)", text, re.I):
        return (Reference("", "", _number(number[1]), text),)
    return ()


def book_and_page(series: str, book: str, page: str) -> Reference | None:
    """A reference from separate columns."""
    book, page = _whole(book), _whole(page)
    first_page = re.search(r"\d+[A-Za-z]?", page)
    parts = re.fullmatch(
        rf"(?:({_ANY_SERIES}|{_SERIES_CODE}) ?)?(?:(?:book|bk|volume|vol|liber)\.? ?)?(.+)",
        book,
        re.I,
    )
    if not first_page or not parts:
        return None
    printed = f"{series} {book}/{page}".strip()
    return Reference(
        series_of(series or parts[1] or ""), _book(parts[2]), _book(first_page[0]), printed
    )


@lru_cache(maxsize=1024)
def series_of(text: str) -> str:
    for name, spelled in _SERIES_PATTERNS.items():
        if any(spelled.fullmatch(part) for part in (text, text.upper(), *text.split())):
            return name
    return ""


def _whole(text: str) -> str:
    """A spreadsheet writes 214 as 214.0, 2.14E+02 or, past a thousand, 1,214."""
    if not text[:1].isdigit():
        return text
    if re.fullmatch(r"\d+\.0+|\d\.\d{1,15}E\+\d\d?", text):
        return str(int(Fraction(text)))
    return text.replace(",", "") if re.fullmatch(r"\d,\d{3}", text) else text


def _free(match: re.Match[str], found: list[FoundReference]) -> bool:
    return all(match.end() <= item.start or match.start() >= item.end for item in found)


def _is_bare_reference(match: re.Match[str], text: str) -> bool:
    book, page = match["book"], match["page"]
    if re.match(r"(?i) ?(?:[ap]\.?m\b|o'clock|ths?\b)", text[match.end() :]):
        return False
    cued = bool(_BARE_CUE.search(text[max(0, match.start() - 14) : match.start()]))
    if not book.isdigit():
        return not re.fullmatch(r"[NSEW]{1,2}", book) and (cued or any(c.isdigit() for c in book))
    if KNOWN_SLASH in match[0]:
        return True
    if ":" in match[0]:  # unless it is a time of day
        return len(page) != 2 or int(book) > 23 or int(page) > 59
    if int(book) > int(page):
        return cued or int(book) > 31
    followed_by_estate = re.match(
        r"(?i) ?(?:of\b(?![\w ]{0,25}records)|mi\b|ri\b|int|min|roy|und|npri|orri)",
        text[match.end() :],
    )
    return cued and int(book) > 9 and not followed_by_estate


def _book(text: str) -> str:
    if text.isdecimal():
        return text.lstrip("0") or "0"
    return "-".join(
        part.lstrip("0") or "0"
        for part in re.findall(r"\d+|[A-Z]+", re.sub(r"\bNO\b", "", text.upper()))
    )


def _number(text: str) -> str:
    """2011-9176 and 2011009176 are one number: a year, then a serial padded with zeros."""
    text = re.sub(r"\s", "", text.upper())
    if match := re.fullmatch(r"((?:19|20)\d\d)(?:-(\d+)|(\d{4,}))", text):
        return f"{match[1]}-{int(match[2] or match[3])}"
    if match := re.fullmatch(r"(\d\d)-(\d+)", text):
        return f"{19 if int(match[1]) > 40 else 20}{match[1]}-{int(match[2])}"
    return text.replace("-", "").lstrip("0")
