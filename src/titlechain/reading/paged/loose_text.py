"""Text that stands among a table's rows but in none of its columns."""

import re

from titlechain.evidence.passage import Passage
from titlechain.reading.caption import tract_and_opening
from titlechain.reading.columns import Row
from titlechain.reading.drafts import Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.paged.arrangement import Section
from titlechain.reading.tables import stands_apart

_REMARKS_LABEL = Passage("Remarks:", ())


def add_loose_text(section: Section, text: Passage, under_a_row: bool, names: FieldNames) -> None:
    """Directly under an entry it is that entry's remark, since it may reserve or limit a share."""
    if not under_a_row or stands_apart(text.text):
        section.notes.append(text)
        return
    label = re.match(r"([\w' ]{1,20}):", text.text)
    labelled = label and names.listed(label[1]) is Field.REMARKS
    section.rows.append([text if labelled else Passage.join((_REMARKS_LABEL, text))])


def keeps_something_back(text: Passage) -> bool:
    """Such words after the last row would be lost in a closing note."""
    return bool(re.match(r"(?i).{0,40}(?:reserv|retain|life estate|less and except)", text.text))


def caption_start(rows: list[Row]) -> int | None:
    """Where the text between two tables starts to describe the second."""
    return next((n for n, row in enumerate(rows) if any(tract_and_opening([row]))), None)
