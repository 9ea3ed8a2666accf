"""Land that is described in the remarks."""

import re

from titlechain.evidence.passage import Passage
from titlechain.reading.notes import EntryNotes
from titlechain.reading.terms.clauses import clause_at
from titlechain.record.instruments import Entry
from titlechain.record.kinds import (
    InstrumentClass,
)
from titlechain.values.land import find_land, parse_land
from titlechain.values.patterns import pattern


def read_land_in_remarks(remarks: Passage, entry: Entry, notes: EntryNotes) -> None:
    regions = find_land(remarks.text)
    if not regions and not re.search(
        r"(?i)\b(?:less|except\w*|only|conveys?)\b[^.;]{0,30}\d acres?\b", remarks.text
    ):
        return
    if entry.instrument_class is InstrumentClass.CORRECTION:
        wrong = pattern(
            r"\b(?:not|instead of|rather than|from|erroneous\w*|incorrect\w*|mistak\w*)\b[^,;]*$"
        )
        right = [
            region
            for region in regions
            if not wrong.search(remarks.text[: region[0]].replace(" to ", ", "))
        ]
        if right and (
            entry.land is None
            or len(regions) > 1
            or re.search(r"(?i)should|to read|to be", remarks.text)
        ):
            entry.land = parse_land(remarks.text[slice(*right[0])])
        return
    start, end = regions[0] if regions else (0, len(remarks.text))
    clause, described = clause_at(remarks, start), remarks.text[start:end]
    before = remarks.text[:start]
    own = entry.land.text if entry.land and not entry.land.same_as_caption else ""
    if re.search(
        r"(?i)easement|right.of.way|\broad|adjoin|adjacent|other land|also (?:covers|conveys)"
        r"|lien|mortgage|lease",
        clause.text,
    ):
        return
    if (
        regions
        and own
        and parse_land(described).plots == parse_land(own).plots
        and len(regions) == 1
    ):
        return
    kept_back = re.search(r"(?i)(?:less|except\w*|exclud\w+)(?: and except)?,? (?:the )?$", before)
    if len(regions) == 1 and kept_back and own:
        entry.land = parse_land(f"{own}, less and except {described}")
    elif (
        len(regions) == 1
        and not own
        and not re.search(r"(?i)reserv|retain|except|less\b", before.rsplit(";", 1)[-1])
    ):
        entry.land = parse_land(described)
        entry.evidence["land"] = remarks.cut(start, end).spans
    else:
        notes.hold(
            "clause_unread",
            f"The remarks describe other land than the entry does: {clause.quoted()}",
            "Put the land that passes in the land column, one row for each part.",
            clause,
        )
