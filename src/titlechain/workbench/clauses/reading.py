"""The checklist and the triples of files."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from titlechain.clauses.accounting import Account
from titlechain.clauses.reading import LONGEST_SENTENCE, read_sections
from titlechain.clauses.results import FileClauses, TokenRow, Triple, checklist_row, triple_of
from titlechain.clauses.tokens import Parser
from titlechain.evidence.notices import Hold, TitlechainError
from titlechain.evidence.source import Source
from titlechain.intake.opening import Progress
from titlechain.reading.text_blocks import blocks_of
from titlechain.workbench.documents import from_each_source

if TYPE_CHECKING:
    from titlechain.workbench.models.model import Model


class Clauses(NamedTuple):
    """`sections` has each section's account with the triples that `result` gives for it."""

    result: FileClauses
    sections: list[tuple[Account, list[Triple]]]


def clauses_of_files(
    paths: Iterable[Path],
    parse: Parser,
    progress: Progress | None = None,
    model: "Model | None" = None,
) -> Iterator[Clauses | TitlechainError]:
    return from_each_source(paths, progress, lambda source: clauses_in(source, parse, model))


def clauses_in(source: Source, parse: Parser, model: "Model | None" = None) -> Clauses:
    accounts = [Account(reading, parse) for reading in read_sections(blocks_of(source), parse)]
    if model:
        from titlechain.workbench.models.clauses import teach

        teach(model, accounts, source.file)
    result = FileClauses(
        file=source.file, checklist=[], triples=[], passed_over=[], holds=[*_unread(source)]
    )
    sections = []
    for account in accounts:
        heading = account.reading.section.heading
        triples = [
            triple_of(clause, f"T{number}", heading.printed if heading else None, by, judgement)
            for number, (clause, by, judgement) in enumerate(
                account.triples, len(result.triples) + 1
            )
        ]
        result.triples += triples
        result.checklist += [
            checklist_row(row, covering, triples, account.notes.get(number))
            for number, (row, covering) in enumerate(account.coverings())
        ]
        result.passed_over += [sentence.spans for sentence in account.passed_over()]
        result.holds += _too_long(account)
        sections.append((account, triples))
    return Clauses(result, sections)


def token_table(clauses: Clauses, parse: Parser) -> list[TokenRow]:
    """The parse that the checklist was made from."""
    sentences = (one for account, _ in clauses.sections for one in account.reading.sentences)
    return [
        TokenRow(number, token.text, token.pos, token.tag, token.dep, tokens[token.head].text)
        for number, sentence in enumerate(sentences, 1)
        for tokens in (parse(sentence.text),)
        for token in tokens
    ]


def _unread(source: Source) -> Iterator[Hold]:
    for page in source.document.pages if source.document else ():
        if page.fault:
            why = f"Page {page.number} is {page.fault.value}."
            yield Hold("page_unread", None, why, "Read that page yourself, or scan it again.")


def _too_long(account: Account) -> Iterator[Hold]:
    for words in account.reading.too_long:
        why = (
            f"The sentence at {words.place}, {words.quoted(60)}, is over "
            f"{LONGEST_SENTENCE:,} characters, and was not read."
        )
        next_step = "Read it yourself, or divide it in a copy."
        yield Hold("sentence_too_long", None, why, next_step, words.cut(0, 200).spans)
