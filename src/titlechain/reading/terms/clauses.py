"""The clause that a hold points at."""

from titlechain.evidence.passage import Passage
from titlechain.grammar.sentences import clauses

READ_IT = "Read the instrument, and restate the entry in plain words."


def clause_start(words: Passage, position: int) -> int:
    return next(start for start, end in clauses(words.text) if start <= position < end)


def clause_at(words: Passage, position: int) -> Passage:
    return next(
        (
            words.cut(start, end).strip(" ;")
            for start, end in clauses(words.text)
            if start <= position < end
        ),
        words,
    )
