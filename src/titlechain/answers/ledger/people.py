"""Who died and who took, and which names are one party."""

from collections.abc import Iterable

from titlechain.answers.ledger.instruments import DEATHS, dealings, dealt, instrument
from titlechain.answers.ledger.questions import Question
from titlechain.answers.ledger.tract import PARTIES, Line, Tract, listed, sentence
from titlechain.record.examination import EntryResult
from titlechain.record.kinds import InstrumentClass


def deaths(question: Question, tract: Tract) -> list[Line]:
    found = [
        entry
        for entry in tract.entries.values()
        if entry.kind in DEATHS or entry.instrument_class is InstrumentClass.SUCCESSION
    ]
    if question.parties:
        inherits = question.has(r"@ (?:inherit|surviv|get|take)|(?:to|by) @")
        side = tract.takers if inherits else tract.givers
        found = [entry for entry in found if question.anyone & side(entry)]
    lines = [line for entry in found for line in _death(entry, question, tract)]
    if lines or not question.parties:
        return lines or [Line(f"No death is proved by {tract.searched}.", tract.last_links)]
    who = listed(party.words for party in question.parties)
    past = dealings(question.anyone, tract)
    text = f"No will, probate, affidavit or certificate in {tract.searched} shows that for {who}"
    behind = tuple(entry for line in past[-2:] for entry in line.entries) or tract.last_links
    return [Line(sentence(text), behind), *past]


def _death(entry: EntryResult, question: Question, tract: Tract) -> Iterable[Line]:
    line = instrument(entry, tract)
    if not (entry.remarks and question.has(r"\bwhen\b|\bdate\b|\byear\b")):
        return [line]
    # The day of death is not among the examination's results, so its words are shown.
    said = Line(
        f"{entry.entry} states: {entry.remarks}", line.entries, ("deaths", "remarks"), False
    )
    return [said, line]


def identities(question: Question, tract: Tract) -> list[Line]:
    one = frozenset.intersection(*(p.names for p in question.parties)) if question.parties else None
    bases = {"name_variance": "by presumption", "ocr": "provisionally", "decision": "by decision"}
    lines = [
        Line(
            f"{join.names[0]} and {join.names[1]} are taken as one party, "
            f"{bases.get(join.basis, 'by a recital')}: {sentence(join.quote)}",
            (join.entry,) if join.entry else dealt(tract.one_party(join.names[0]), tract),
            ("remarks", *PARTIES),
        )
        for join in tract.result.joins
        if one is None or one & tract.one_party(join.names[0])
    ]
    who = listed(party.words for party in question.parties) if question.parties else "any names"
    others = " to another name" * (len(question.parties) == 1)
    text = sentence(f"Nothing in {tract.searched} joins {who}{others}")
    return lines or [Line(text, dealt(question.anyone, tract) or tract.last_links)]
