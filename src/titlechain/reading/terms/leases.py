"""A lease's royalty, term and depth."""

import re

from titlechain.evidence.passage import Passage
from titlechain.grammar import provisions
from titlechain.grammar.grants import read_granting
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.notes import EntryNotes
from titlechain.record.instruments import Entry
from titlechain.record.kinds import Estate


def read_lease(draft: Draft, entry: Entry, notes: EntryNotes) -> None:
    royalty, term = draft.get(Field.ROYALTY), draft.get(Field.TERM)
    words = (
        royalty
        if royalty.is_decided or re.search(r"\d", royalty.text)
        else Passage.join((draft.get(Field.INTEREST), draft.get(Field.REMARKS)), "; ")
    )
    if words is not royalty and not re.search(r"(?i)roy|\bri\b", draft.get(Field.INTEREST).text):
        words = draft.get(Field.REMARKS)
    value, region, problem = provisions.lease_royalty(words.text)
    if region:
        entry.terms.lease_royalty = value
        entry.evidence["royalty"] = words.cut(*region).spans
    if problem:
        notes.hold(
            "share_unread",
            f"The lease royalty was not understood: {problem}",
            "State one royalty.",
            words,
        )
    for place in (draft.get(Field.INTEREST), draft.get(Field.REMARKS)):
        for portion, _ in read_granting(place.text).grants:
            covers = (
                re.search(r"(?i)cover|undivided|\bund\b|only|\bmi\b|mineral int", place.text)
                or place is not words
            )
            of_minerals = (
                portion.share
                and portion.estate in (None, Estate.MINERALS)
                and portion.share.value != value
            )
            if covers and of_minerals:
                entry.terms.grants += (portion,)
    lasting = term or draft.get(Field.REMARKS)
    if period := provisions.term_in_months(
        f"{lasting.text} years" if lasting.text.isdigit() else lasting.text
    ):
        entry.terms.term_months = period[0]
        entry.evidence["term"] = lasting.cut(*period[1]).spans
    if depth := provisions.depth_limit(draft.get(Field.REMARKS).text):
        entry.terms.depth_limit = draft.get(Field.REMARKS).cut(*depth).strip(" .;").printed
