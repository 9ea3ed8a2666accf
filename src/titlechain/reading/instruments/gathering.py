"""The instruments in a set of files, which may hold several each or only a page of one."""

import re
from typing import NamedTuple

from titlechain.evidence.source import Source
from titlechain.grammar import formulas
from titlechain.headings.furniture import furniture
from titlechain.reading.instruments.columns import (
    parted_at_wide_gaps,
    with_cells_in_turn,
    with_party_blocks_in_turn,
    with_ruled_stamps_aside,
)
from titlechain.reading.instruments.cutting import cut_into_instruments
from titlechain.reading.instruments.headings import own_name
from titlechain.reading.instruments.instrument import Instrument
from titlechain.reading.instruments.margins import with_margins_marked
from titlechain.reading.instruments.printed import Printed, printed_lines
from titlechain.reading.instruments.recognising import series_of
from titlechain.rulebook.labels import LabelTable


class Gathered(NamedTuple):
    instruments: list[Instrument]
    fragments: list[Instrument]  # ends of instruments whose beginnings are not here


def gather(sources: list[Source], labels: LabelTable) -> Gathered:
    found: list[Instrument] = []
    previous: Source | None = None
    for source in sorted(sources, key=lambda source: _natural_order(source.file)):
        cut = cut_into_instruments(_lines(source), labels)
        if cut and found and previous and _goes_on(found[-1], cut[0], previous, source, labels):
            last = found.pop()
            cut[0] = Instrument(
                [*last.lines, *cut[0].lines], last.shares_a_page or cut[0].shares_a_page
            )
        found += cut
        previous = source
    whole = [instrument for instrument in found if has_a_beginning(instrument, labels)]
    return Gathered(whole, [instrument for instrument in found if instrument not in whole])


def has_a_beginning(instrument: Instrument, labels: LabelTable) -> bool:
    return bool(instrument.opener or instrument.act or own_name(instrument, labels)[1])


def _lines(source: Source) -> list[Printed]:
    lines = with_party_blocks_in_turn(with_cells_in_turn(printed_lines(source), source))
    lines = parted_at_wide_gaps(with_ruled_stamps_aside(lines))
    return with_margins_marked(lines, furniture(source.as_document()))


def _goes_on(
    last: Instrument, first: Instrument, previous: Source, source: Source, labels: LabelTable
) -> bool:
    if series_of(previous) != series_of(source):
        return False
    if not (last.act or last.is_signed):  # a cover sheet, or a page that ends before the grant
        return not (last.opener and first.opener)
    if first.opener:
        return False
    named = own_name(first, labels)[1]
    acts = first.act and has_a_beginning(first, labels) and not first.only_a_spouse_acts
    if last.is_signed:
        if first.is_signed and formulas.CONSIDERATION.search(first.text, 0, first.end):
            return False
        # A signed page under the same name is a counterpart, or has the name as its running head.
        return not (
            acts or (named and (not first.is_signed or named is not own_name(last, labels)[1]))
        )
    # The covenants on a later page have verbs of grant too, but no price before them.
    priced = first.act and formulas.CONSIDERATION.search(first.text, 0, first.act.start())
    return not (acts and (named or priced or not first.grant))


def _natural_order(file: str) -> list[tuple[int, str]]:
    return [
        (int(part), "") if part.isdecimal() else (-1, part)
        for part in re.split(r"(\d{1,18})", file)
    ]
