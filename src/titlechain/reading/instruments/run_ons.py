"""Signs that a second instrument was not cut from the first, and would be lost in silence."""

from collections.abc import Iterator
from datetime import date

from titlechain.evidence.notices import Hold
from titlechain.evidence.passage import Passage
from titlechain.grammar import formulas
from titlechain.reading.instruments.dating import first_own_date
from titlechain.reading.instruments.instrument import SPOUSES_RIGHTS, Instrument
from titlechain.reading.instruments.recording import stamped_dates
from titlechain.record.instruments import Entry
from titlechain.record.kinds import Kind
from titlechain.values.dates import parse_date
from titlechain.values.patterns import pattern

_A_LATER_NOTE = pattern(r"cop(?:y|ies)\b|certified|re-?record|returned|mailed|delivered to|scanned")
# A clerk may copy a deed into the book some days after receiving it.
_DAYS_IN_THE_OFFICE = 45


def second_instrument(instrument: Instrument, entry: Entry) -> Iterator[Hold]:
    signs = (*_more_grants(instrument, entry), *_later_dates(instrument, entry))
    for what, words in signs[:1]:
        why = f"{what}: {words.quoted()} ({instrument.whereabouts})."
        next_step = "If that is another instrument, give it as a file of its own."
        yield Hold("entry_unread", entry.id, why, next_step, words.spans)


def _more_grants(instrument: Instrument, entry: Entry) -> Iterator[tuple[str, Passage]]:
    text = instrument.text
    for second in formulas.GRANTS.finditer(text, instrument.end):
        low = max(second.start() - 500, instrument.end)
        priced = formulas.CONSIDERATION.search(text, low, second.start())
        if (
            priced
            and not SPOUSES_RIGHTS.search(text, second.start(), second.end() + 200)
            and "aforesaid" not in text[priced.start() : priced.end() + 12]
            and entry.kind is not Kind.LIEN
        ):
            words = instrument.cut(priced.start(), second.end() + 80)
            yield "More words of grant follow its signatures", words


def _later_dates(instrument: Instrument, entry: Entry) -> Iterator[tuple[str, Passage]]:
    """An instrument is recorded once, and is not signed afterwards."""
    text, recorded = instrument.text, entry.recorded_on
    if recorded is None:
        return
    for words in stamped_dates(instrument):
        if (day := _day(words)) and abs((day - recorded).days) > _DAYS_IN_THE_OFFICE:
            yield f"It was recorded on {recorded}, but bears another recorder's date too", words
    for closing in list(formulas.TESTIMONIUM.finditer(text, instrument.acknowledgement)):
        words = first_own_date(instrument, closing.start(), closing.end() + 160)
        noted = _A_LATER_NOTE.search(text, max(closing.start() - 300, 0), closing.end() + 160)
        if not noted and (day := _day(words)) and (day - recorded).days > _DAYS_IN_THE_OFFICE:
            yield f"It was recorded on {recorded}, but something in it was signed later", words


def _day(words: Passage) -> date | None:
    when = parse_date(words.text)
    return when.exact if when and when.year and when.year > 99 else None
