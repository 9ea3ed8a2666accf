"""What an instrument says of people: other names, deaths, and whose title a forced sale takes."""

import re

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.grammar import formulas
from titlechain.grammar.sentences import sentences
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.name_runs import Region, name_runs
from titlechain.values.names import is_given_name
from titlechain.values.patterns import pattern

_OTHER_NAME = pattern(
    r"""\b(?:(?:former|maiden|married|prior|present) name|(?:formerly|also|now
    | otherwise) known (?:of record )?as(?! ?:| \d| lot)
    | [fna]/k/a|n[eé]e\b|one and the same|same (?:person|individual|party|entity)|identical person
    | (?:took|acquired|held|received) title (?:\w+ ){0,4}?as|under the name
    | name (?:was |has been )?changed
    | chang\w+ (?:of |his |her |its )name|merge[dr]|(?:erroneously|incorrectly|mistakenly) (?:named
      | called|spelled)
    | misspel\w+|formerly (?-i:[A-Z]\w+ [A-Z])|(?:married|intermarried) (?:with )?(?-i:[A-Z]))"""
)
_OF_A_PLACE = pattern(
    r"(?:street|avenue|road|lane|lot|premises|property|land|tract|farm)\W+(?:\w+ ){0,2}$"
)
_AFTER_A_DECEDENT = pattern(
    r"\W{1,3}(?:(?:the|who|hereinafter|called) |\")*(?:decedent|deceased|died|departed)\b"
    r"|(?-i:[^a-z]{0,40})name of decedent"
)
_BEFORE_A_DECEDENT = pattern(
    r"(?:\b(?:death|estate|widow(?:er)?) of|\bdece(?:dent|ased)(?:'s)?(?:[ -]+(?:\w+ )?name)?:) $"
)
_OF_THE_FAMILY = pattern(
    r"\b(?:died|death|deceased|departed|heirs?|child(?:ren)?|sons?|daughters?|married|marriage"
    r"|wife|husband"
    r"|spouse|surviv\w+|inherit\w*|intestate|will|adopted|brothers?|sisters?|parents?|descendants?"
    r"|issue)\b"
)
_OF_THE_AFFIANT = pattern(
    r"(?:I|affiant) (?:knew|live|reside|am not|am over|have known|was well|am personally|make)\b"
)
_A_GIVEN_NAME_AND = re.compile(
    r"(?:(?<=[a-z,] )|(?<=[A-Za-z]s\. )|(?<=\bv\. ))([A-Z]\w+(?: [A-Z]\.)?) (?:and|AND|&) $"
)
_A_ROW_OF_HEIRS = pattern(
    r"""(?P<kin>(?<=[a-z]),? (?:grand)?(?:son|daughter|brother|sister|nephew|niece|widow|wife
      | husband))
    (?P<aside>,? (?:aged? |over )?\d\d?\b[^;:/]{0,60}? )(?P<share>(?:one|two|three)-\w+
      | \d/\d+)[ .;]"""
)
_ENDS_A_SIDE = pattern(r", part(?:y|ies) of the first part,? and (?=(?-i:[A-Z]))")
_LONGEST = 700


def recitals_of_people(instrument: Instrument, sides: list[Region]) -> list[Passage]:
    """Whole sentences, so that a denial or a doubt is read with the words that it qualifies."""
    text = instrument.text
    found = []
    for start, end in sentences(text):
        cues = [
            *_OTHER_NAME.finditer(text, start, end),
            *formulas.RECITES_A_DEATH.finditer(text, start, end),
        ]
        cues = [
            cue
            for cue in cues
            if not any(low <= cue.start() < high for low, high in sides)
            and not _OF_A_PLACE.search(text, max(start, cue.start() - 30), cue.start())
            and not (cue[0].lower().startswith("widow") and cue.start() - start > _LONGEST // 2)
            and instrument.start <= cue.start() < instrument.end
        ]
        if cues:
            first, last = min(c.start() for c in cues), max(c.end() for c in cues)
            low = max(
                start,
                instrument.start,
                *(
                    side[0]
                    for side in sides[:1]
                    if side[0] < first < instrument.end and start <= side[0]
                ),
            )
            low = low if first - low < _LONGEST // 2 else text.rfind(" ", 0, first - 120) + 1
            high = end if end - last < _LONGEST // 2 else text.find(" ", last + 120)
            if (
                instrument.grant
                and low < instrument.grant.start() < high
                and last < instrument.grant.start()
            ):
                price = formulas.CONSIDERATION.search(text, last, instrument.grant.start())
                high = (price or instrument.grant).start()
            role = _ENDS_A_SIDE.search(text, last, high)
            high = role.start() if role else high
            found.append(instrument.cut(low, high).strip(" .,"))
    return found


def others_named(instrument: Instrument, sides: list[Region]) -> Passage:
    """Whom a forced sale names besides its own parties. Only they can lose title by it."""
    text = instrument.text
    limit = min(instrument.grant.end() + 400 if instrument.grant else len(text), instrument.end)
    found: dict[str, Passage] = {}
    for start, end in name_runs(instrument.wording, 0, limit):
        own = any(low <= start < high for low, high in sides)
        official = re.search(
            r"(?i)\b(?:court|office|statutes?|code|deeds?|records|addition|subdivision)\b",
            text[start:end],
        )
        land = formulas.LAND_BEGINS.match(text, start) or re.match(
            r"(?i)lot|block|section|township|range", text[start:end]
        )
        if start >= instrument.start and not (own or official or land):
            for name in (*_sharing_its_surname(instrument, start, end), instrument.cut(start, end)):
                found.setdefault(name.text.lower(), name)
    return Passage.join(found.values(), "; ").after("It also names ")


def _sharing_its_surname(instrument: Instrument, start: int, end: int) -> list[Passage]:
    """The Kevin of "Kevin and Carol Lundy"."""
    text = instrument.text
    given = _A_GIVEN_NAME_AND.search(text, max(start - 40, 0), start)
    before = text[max(given.start() - 25, 0) : given.start()].split()[-1:] if given else []
    is_a_surname = bool(before) and before[0].isalpha() and is_given_name(before[0])
    if not (given and is_given_name(given[1].split()[0])) or is_a_surname:
        return []
    surname = instrument.cut(text.rfind(" ", start, end) + 1, end)
    return [Passage.join((instrument.cut(*given.span(1)), surname))]


def decedent(instrument: Instrument) -> Passage:
    """The first person named just before a word of death, or else just after one."""
    text = instrument.text
    names = list(name_runs(instrument.wording, 0, len(text)))
    before = (n for n in names if n[0] < instrument.end and _AFTER_A_DECEDENT.match(text, n[1]))
    after = (n for n in names if _BEFORE_A_DECEDENT.search(text, max(n[0] - 40, 0), n[0]))
    found = next(before, None) or next(after, None)
    return instrument.cut(*found) if found else EMPTY


def family_history(instrument: Instrument) -> list[Passage]:
    """An affidavit's sentences about the death and the family, not the affiant, debts or land."""
    words = _with_bare_rows(statement(instrument))
    told = (words.cut(*region).strip(" .") for region in sentences(words.text))
    return [s for s in told if _OF_THE_FAMILY.search(s.text) and not _OF_THE_AFFIANT.match(s.text)]


def _with_bare_rows(words: Passage) -> Passage:
    """A table of heirs without their ages and towns, which would read as more heirs."""

    def bare(row: re.Match[str]) -> str:
        return f"{row['kin']}{', '.ljust(len(row['aside']))}{row['share']};"

    return words.reading_as(_A_ROW_OF_HEIRS.sub(bare, words.text))


def statement(instrument: Instrument) -> Passage:
    """What an affidavit, a will or an order says, without its caption and its jurat."""
    text, act = instrument.text, instrument.act
    start = instrument.start
    if act and formulas.SWEARS.match(text, act.start()):
        says = pattern(r"(?:.{0,90}?(?:says?|states?|follows)\b)?\W+(?:that\W+)?").match(
            text, act.end()
        )
        start = says.end() if says else act.end()
    jurat = pattern(
        r"further,? (?:the )?affiant|(?:subscribed|sworn)(?: to)? and (?:sworn|subscribed)"
    ).search(text, start)
    words = instrument.cut(
        start, min(jurat.start() if jurat else len(text), max(instrument.end, start))
    )
    numbered = re.sub(
        r"(?:^|(?<=[.:;] ))\(?\d\d?[.)](?= [A-Z])", lambda m: " " * len(m[0]), words.text
    )
    return words.reading_as(numbered).strip()
