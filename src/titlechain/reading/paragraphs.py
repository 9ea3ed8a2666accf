"""A paragraph of prose, with its labels and its transfers located."""

import re

from titlechain.evidence.passage import Passage
from titlechain.grammar.citations import cited_regions
from titlechain.grammar.mentions import party_phrases
from titlechain.grammar.sentences import (
    DATE,
    LABEL,
    REFERENCE,
    SHARE,
    STOP_WORDS,
    Region,
    blank,
    sentences,
    without_values,
)
from titlechain.grammar.transfers import find_transfer
from titlechain.rulebook.labels import LabelTable
from titlechain.values.names import LEGAL_FORMS, fold, is_organisation
from titlechain.values.patterns import words_before
from titlechain.values.shares import find_shares
from titlechain.vocabulary import words

_NAME_LIKE_LABELS = words("prose", "labels_that_are_also_names")
_VERB_LIKE_LABELS = words("prose", "labels_that_are_also_verbs")
_TOO_COMMON = words("prose", "labels_only_with_a_capital")


class Paragraph:
    """A passage with its values blanked, and the sentence in which the transfer is made."""

    def __init__(self, passage: Passage, labels: LabelTable) -> None:
        self.passage = passage
        visible = without_values(passage.text)
        self.labels = _label_regions(visible, labels)
        self.citing = cited_regions(blank(visible, self.labels[:1], LABEL))
        masked = blank(visible, self.labels, LABEL)
        self.masked = blank(
            masked, ((found.start, found.end) for found in find_shares(masked)), SHARE
        )
        self.sentences = sentences(self.masked)
        self.transfers = [find_transfer(self.masked, *sentence) for sentence in self.sentences]


def instrument_sentences(passage: Passage, labels: LabelTable) -> list[Region]:
    """The sentences that each tell of an instrument: two sides, with a date or a reference."""
    paragraph = Paragraph(passage, labels)
    regions = []
    for number, ((start, end), transfer) in enumerate(
        zip(paragraph.sentences, paragraph.transfers, strict=True)
    ):
        if not (transfer.grantor and transfer.grantee):
            continue
        first_party = min(transfer.grantor[0], transfer.grantee[0])
        recited = any(low <= first_party < high for (low, high), _ in paragraph.citing)
        reach = paragraph.sentences[min(number + 1, len(paragraph.sentences) - 1)][1]
        anchored = re.search(f"[{DATE}{REFERENCE}{LABEL}]", paragraph.masked[start:reach])
        in_full = all(
            " " in passage.text[slice(*side)] for side in (transfer.grantor, transfer.grantee)
        )
        if (
            anchored
            and (in_full or transfer.verb)
            and not recited
            and not re.search(r"(?i)\b(?:name|merg|convert|same person)", passage.text[start:end])
        ):
            regions.append((start, end))
    return regions


def lists_a_deed(line: Passage, labels: LabelTable) -> bool:
    """It opens with a label and a date, in either order, and names two parties in full."""
    if not re.search(r"\d\d", line.text[:60]):
        return False
    masked = Paragraph(line, labels).masked
    opens = re.match(rf"\W*?(?:{DATE}\W{{0,200}}?{LABEL}|{LABEL}\W{{0,200}}?{DATE})", masked)
    return bool(opens) and sum(" " in masked[a:b] for a, b in party_phrases(masked)) > 1


def _label_regions(visible: str, labels: LabelTable) -> list[Region]:
    regions = []
    for start, end, _ in labels.find(visible):
        text = visible[start:end]
        after = re.match(r",? ([\w.&']+)", visible[end:])
        lead = words_before(visible, start)
        before = re.search(r"([\w.&']+) $", lead)
        next_word = (
            after[1] if after and after[1][0].isupper() and fold(after[1]) not in STOP_WORDS else ""
        )
        name_before = bool(before and before[1][0].isupper() and fold(before[1]) not in STOP_WORDS)
        in_a_company = next_word and (
            fold(next_word) in LEGAL_FORMS
            or (
                is_organisation(f"{text} {next_word}")
                and is_organisation(f"Acme {next_word}")
                and visible[end] == " "
            )
        )
        personal = text.lower() in _NAME_LIKE_LABELS and (
            (next_word and visible[end] == " ") or (name_before and text[0].isupper())
        )
        initials = (
            len(fold(text).replace(" ", "")) < 4
            and ("." in text or " " in text)
            and (next_word or name_before)
        )
        verb = (
            text.islower()
            and " " not in text
            and text in _VERB_LIKE_LABELS
            and re.search(r"(?:\bto|\band|\bdoes|\bshall) $", lead)
        )
        if not (in_a_company or personal or initials or verb or text in _TOO_COMMON):
            regions.append((start, end))
    return regions


def inside(position: int, regions: list[Region]) -> bool:
    return any(start <= position < end for start, end in regions)
