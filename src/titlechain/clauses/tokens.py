"""A parsed sentence, and the parser that this package is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class Token:
    """`start` and `end` are offsets in the text. `head` is an index; the root is its own head."""

    text: str
    start: int
    end: int
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int

    @property
    def word(self) -> str:
        return self.text.lower()


Tokens = Sequence[Token]
# Takes the text as one sentence.
Parser = Callable[[str], list[Token]]

SUBJECTS = ("nsubj", "nsubjpass", "csubj")
NOUNS = ("NOUN", "PROPN", "PRON", "NUM")


def word_at(tokens: Tokens, index: int) -> str:
    return tokens[index].word if 0 <= index < len(tokens) else ""


def tag_at(tokens: Tokens, index: int) -> str:
    return tokens[index].tag if 0 <= index < len(tokens) else ""


def child_of(tokens: Tokens, head: int, deps: Sequence[str]) -> int | None:
    return next((n for n, t in enumerate(tokens) if t.head == head != n and t.dep in deps), None)


def subject_of(tokens: Tokens, verb: int) -> int | None:
    """A joined verb with no subject of its own takes that of the verb it is joined to."""
    while (subject := child_of(tokens, verb, SUBJECTS)) is None and tokens[verb].dep == "conj":
        verb = tokens[verb].head
    return subject


def extent(tokens: Tokens, head: int) -> range:
    """A word with all that depends on it."""
    family, size = {head}, 0
    while size != len(family):
        size = len(family)
        family.update(n for n, token in enumerate(tokens) if token.head in family)
    return range(min(family), max(family) + 1)


def trimmed(tokens: Tokens, start: int, stop: int) -> range:
    """Without the punctuation and the conjunctions at its ends."""
    loose = (",", ";", ":", ".", "-", "--", "and", "or", "but", "then", "however", "!", "?")
    while start < stop and tokens[start].word in loose:
        start += 1
    while start < stop and tokens[stop - 1].word in loose:
        stop -= 1
    return range(start, stop)
