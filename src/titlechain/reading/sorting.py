"""What a file turns out to be: lists of instruments, an instrument, or neither."""

from collections.abc import Mapping
from datetime import date

from msgspec import Struct

from titlechain.evidence.notices import Hold, TitlechainError
from titlechain.evidence.passage import file_name
from titlechain.evidence.source import Source
from titlechain.reading.drafts import Field, Outline
from titlechain.reading.instruments.recognising import (
    Likeness,
    bears_an_instruments_name,
    is_a_list,
    likeness_to_an_instrument,
)
from titlechain.reading.records import read_records
from titlechain.record.instruments import Record
from titlechain.rulebook.loading import Rulebook


class Sorted(Struct, frozen=True):
    """A lone page has an error, unless the files beside it show it to be the middle of a deed."""

    lists: list[tuple[Outline, Record]] = []
    is_an_instrument: bool = False
    error: TitlechainError | None = None
    is_a_lone_page: bool = False


def sort_source(source: Source, book: Rulebook, mapped: Mapping[str, Field], today: date) -> Sorted:
    likeness = likeness_to_an_instrument(source, book.labels)
    if likeness is Likeness.PLAIN:
        return Sorted(is_an_instrument=True)
    try:
        lists = read_records(source, book, mapped, today)
    except TitlechainError as error:
        if likeness or bears_an_instruments_name(source, book.labels):
            return Sorted(is_an_instrument=True)
        one_page = source.document is not None and len(source.document.pages) == 1
        return Sorted(error=error, is_a_lone_page=one_page)
    records = [record for _, record in lists]
    # A plainly worded deed passes for one entry, without the clauses of its other paragraphs.
    alone = sum(len(record.entries) for record in records) == 1
    suspected = likeness or (alone and bears_an_instruments_name(source, book.labels))
    if suspected and not is_a_list(records, source):
        return Sorted(is_an_instrument=True)
    return Sorted(lists)


def unread_file_hold(error: TitlechainError) -> Hold:
    why = f"{file_name(error.file)} was given with these instruments, but {error.cause}."
    next_step = f"{error.next_step} If it is no instrument, leave it out."
    return Hold("file_unread", None, why, next_step)
