"""What a column's cells decide that its heading leaves open."""

import re
from collections.abc import Callable, Sequence

from titlechain.evidence.passage import Passage
from titlechain.reading.columns import Column, Header, settle_columns
from titlechain.reading.drafts import SIDES, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.index.columns import (
    CITING,
    LOT_PARTS,
    NAME_PARTS,
    Meaning,
    Part,
    role_of,
    squashed,
)
from titlechain.reading.index.parcels import MOST_TRACTS_IN_A_RUNSHEET, is_a_parcel_number
from titlechain.reading.index.table import Rows, filled
from titlechain.rulebook.labels import LabelTable

_SAMPLE = 200
_A_KEY = re.compile(r"(?:id|key|no|num|number|nbr|ref)$")


class Settler:
    """Changes `meanings` in place."""

    def __init__(
        self, headings: list[str], meanings: list[Meaning | None], body: Rows, names: FieldNames
    ) -> None:
        self._headings, self._meanings, self._body, self._names = headings, meanings, body, names

    def settle(self, labels: LabelTable) -> None:
        meanings = self._meanings
        for n in self._free(Field.LABEL):
            if squashed(self._headings[n]) == "recordtype" and self._share(n, _is_a_letter) > 0.9:
                meanings[n] = Field.IGNORED
        if Part.ROLE not in meanings and {Part.NAME, Part.SURNAME} & set(meanings):
            for n in (*self._free(None), *self._free(Field.LABEL), *self._free(Field.PARTIES)):
                if self._share(n, lambda text: role_of(text) or text == "R") > 0.9:
                    meanings[n] = Part.ROLE
                    break
        if Part.ROLE not in meanings:
            self._replace((*NAME_PARTS, Part.OTHER_NAME), None)
        self._keep_best(Field.LABEL, labels.kind_of)
        self._keep_best(Field.PARCEL, is_a_parcel_number)
        if {Part.BOROUGH, Part.BLOCK, Part.LOT} <= set(meanings):
            for n in self._free(Field.PARCEL):
                meanings[n] = (
                    Field.IGNORED if squashed(self._headings[n]) == "bbl" else Field.PARCEL
                )
        if Field.PARCEL in meanings or not {Part.BLOCK, Part.LOT} <= set(meanings):
            self._replace(LOT_PARTS, Field.IGNORED)
        for n in self._free(Part.BOROUGH)[:-1]:  # where it was recorded, before where it lies
            meanings[n] = Field.IGNORED
        self._as_a_runsheet(labels)
        if not {Field.PARCEL, Part.LOT} & set(meanings) and set(SIDES) <= set(meanings):
            for n in (n for vague in (None, Field.LAND, Field.PAGE) for n in self._free(vague)):
                if self._share(n, is_a_parcel_number) > 0.9 and self._links_chains(n):
                    meanings[n] = Field.PARCEL
                    break
        if not {Part.DOCUMENT, Field.INSTRUMENT_NUMBER, Field.NUMBER, *SIDES} & set(meanings):
            keys = [n for n in self._free(None) if _A_KEY.search(squashed(self._headings[n]))]
            for n in keys[:1]:
                meanings[n] = Part.DOCUMENT

    def _links_chains(self, column: int) -> bool:
        """Under each number of a parcel column, those who took go on to convey."""
        gives, takes = (
            {(row[column], row[self._meanings.index(side)]) for row in self._body} for side in SIDES
        )
        linked = {number for number, _ in gives & takes}
        numbers = {number for number, _ in gives}
        return len(linked) > MOST_TRACTS_IN_A_RUNSHEET and len(linked) * 3 > len(numbers)

    def _as_a_runsheet(self, labels: LabelTable) -> None:
        """Several columns may hold parcels, and a column headed "type" may hold numeric codes."""
        shared = [
            n
            for n, meaning in enumerate(self._meanings)
            if not isinstance(meaning, Part) and meaning is not Field.PARCEL
            if not (meaning is Field.LABEL and re.search("(?i)type|code", self._headings[n]))
        ]
        columns = [
            Column(
                Passage.decided(heading),
                meaning if isinstance(meaning, Field) else Field.IGNORED if meaning else None,
            )
            for heading, meaning in zip(self._headings, self._meanings, strict=True)
        ]
        body = [
            [Passage.decided(filled(cell) if n in shared else "") for n, cell in enumerate(row)]
            for row in self._body[:60]
        ]
        has_a_number = Field.INSTRUMENT_NUMBER in self._meanings
        settle_columns(Header(0, 1, columns), body, self._names, labels)
        for n in shared:
            was, now = self._meanings[n], columns[n].field
            if was is Field.NUMBER and now is not was and has_a_number:
                continue  # a database's own key for the row
            may_repeat = was in (*CITING, Field.INSTRUMENT_NUMBER)
            self._meanings[n] = was if now is None and may_repeat else now

    def _keep_best(self, field: Field, test: Callable[[str], object]) -> None:
        """Columns that differ only by a number, as Parcel 1 and Parcel 2 do, are all kept."""
        rivals = [n for n, meaning in enumerate(self._meanings) if meaning is field]
        if len(rivals) < 2:
            return
        best = max(
            rivals, key=lambda n: (self._names.is_mapped(self._headings[n]), self._share(n, test))
        )
        stems = [squashed(heading).rstrip("0123456789") for heading in self._headings]
        for n in rivals:
            if n != best and (stems[n] != stems[best] or field is Field.LABEL):
                self._meanings[n] = Field.IGNORED

    def _free(self, meaning: Meaning | None) -> list[int]:
        return [
            n
            for n, own in enumerate(self._meanings)
            if own is meaning and not self._names.is_mapped(self._headings[n])
        ]

    def _replace(self, old: Sequence[Meaning], new: Meaning | None) -> None:
        self._meanings[:] = [new if meaning in old else meaning for meaning in self._meanings]

    def _share(self, column: int, test: Callable[[str], object]) -> float:
        cells = [text for row in self._body[:_SAMPLE] if (text := filled(row[column]))]
        return sum(bool(test(cell)) for cell in cells) / len(cells) if cells else 0


def _is_a_letter(text: str) -> bool:
    return len(text) == 1
