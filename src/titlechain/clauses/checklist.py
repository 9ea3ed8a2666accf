"""The verbs, definitions and exceptions that a section's triples have to account for.

The sentence is parsed as it was published. The extractor parses an eased copy, so the two can
disagree, and a disagreement is worth showing.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from msgspec import Struct

from titlechain.clauses.attaching import EXEMPTS
from titlechain.clauses.easing import KEEPING_BACK
from titlechain.clauses.mending import mend_tags
from titlechain.clauses.tokens import Parser, Token, Tokens, subject_of
from titlechain.evidence.passage import EMPTY, Passage
from titlechain.grammar import formulas
from titlechain.grammar.stems import stem
from titlechain.values.patterns import pattern
from titlechain.vocabulary import words

_DEFINITION = pattern(
    r'"(?P<term>[^"]{1,80}?),?"(?:,[^,]{1,80},|,)? (?:shall |also )?(?P<verb>means?|includes?)\b'
)
_EXCEPTION = pattern(rf"{EXEMPTS.pattern}|\bexcept for\b")
_OF_A_DEED = {stem(verb): verb for verb in sorted(words("clauses", "deed_verbs"))}


class RowKind(StrEnum):
    VERB = "verb"
    DEFINITION = "definition"
    EXCEPTION = "exception"
    DEED_PHRASE = "deed_phrase"


class Row(Struct, frozen=True):
    kind: RowKind
    predicate: Passage
    lemma: str
    subject: Passage
    sentence: Passage
    binds: bool = False  # it has a "shall" or a "must" of its own


def rows_of(sentence: Passage, parse: Parser) -> list[Row]:
    tokens = parse(sentence.text)
    found = {n: _verb_row(sentence, tokens, n) for n, token in enumerate(tokens) if _is_kept(token)}
    mended = [replace(token) for token in tokens]
    mend_tags(mended)
    for n, token in enumerate(mended):
        if token.pos == "VERB" != tokens[n].pos:  # "Grantor reserves 1/2" is no run of nouns
            word = _word(sentence, token)
            found[n] = Row(RowKind.DEED_PHRASE, word, token.lemma.lower(), EMPTY, sentence)
    for start, end, rows in _patterns(sentence, tokens):
        found = {n: row for n, row in found.items() if not start <= tokens[n].start < end} | rows
    return [row for _, row in sorted(found.items())]


def _is_kept(token: Token) -> bool:
    verbal = token.pos == "VERB" or (token.pos == "AUX" and token.dep in ("ROOT", "conj", "advcl"))
    return verbal and token.dep not in ("aux", "auxpass", "amod")


def _verb_row(sentence: Passage, tokens: Tokens, index: int) -> Row:
    token = tokens[index]
    binds = any(one.head == index and one.word in ("shall", "must") for one in tokens)
    subject = _subject(sentence, tokens, index)
    return Row(RowKind.VERB, _word(sentence, token), token.lemma.lower(), subject, sentence, binds)


def _patterns(sentence: Passage, tokens: Tokens) -> Iterator[tuple[int, int, dict[int, Row]]]:
    """A stretch of the sentence, and the rows that take the place of the parser's there."""

    def inside(start: int, end: int) -> list[int]:
        return [n for n, token in enumerate(tokens) if start < token.end and token.start < end]

    for match in _DEFINITION.finditer(sentence.text):
        verb, term = (sentence.cut(*match.span(name)) for name in ("verb", "term"))
        row = Row(RowKind.DEFINITION, verb, verb.text.lower().removesuffix("s"), term, sentence)
        yield *match.span("term"), {}
        yield *match.span("verb"), {inside(*match.span("verb"))[0]: row}
    for match in _EXCEPTION.finditer(sentence.text):
        last = inside(*match.span())[-1]
        lemma = "except" if tokens[last].word == "for" else tokens[last].word
        subject = _subject(sentence, tokens, last)
        row = Row(RowKind.EXCEPTION, sentence.cut(*match.span()), lemma, subject, sentence)
        yield *match.span(), {last: row}
    for form in (formulas.GRANTS, KEEPING_BACK, formulas.HABENDUM):
        for match in form.finditer(sentence.text):
            verbs = {n: _lemma_in_a_deed(tokens[n]) for n in inside(*match.span())}
            rows = {
                n: Row(RowKind.DEED_PHRASE, _word(sentence, tokens[n]), lemma, EMPTY, sentence)
                for n, lemma in verbs.items()
                if lemma
            }
            if rows:
                yield *match.span(), rows


def _lemma_in_a_deed(token: Token) -> str | None:
    base = {"sold": "sell", "given": "give"}.get(token.word, token.word)
    return _OF_A_DEED.get(stem(re.sub(r"\(s\)?$", "", base)))


def _subject(sentence: Passage, tokens: Tokens, verb: int) -> Passage:
    subject = subject_of(tokens, verb)
    return EMPTY if subject is None else _word(sentence, tokens[subject])


def _word(sentence: Passage, token: Token) -> Passage:
    return sentence.cut(token.start, token.end)
