"""How the terminal and the board introduce an answer."""

from titlechain.answers.model import Answer, Evidence
from titlechain.evidence.passage import file_name
from titlechain.reports.content.phrases import place

OFF_TOPIC = "This answer seems to be about something other than the question."
_BASES = {
    "ledger": "From the ledger, with its instruments. This is not a title opinion.",
    "passages": "The passage that best fits the question, word for word.",
    "model": "Written by a model, and checked against the passages.",
    "given": "Written elsewhere, and checked against the passages.",
}


def label_words(label: str) -> str:
    return label.replace("_", " ").capitalize()


def place_of(evidence: Evidence) -> str:
    first = evidence.spans[0]
    sheet = f"sheet {first.sheet}, " if first.sheet else ""
    where = f"{file_name(first.file)}, {sheet}row {first.line}" if first.cell else place(first)
    return f"{where}, {evidence.entry}" if evidence.entry else where


def basis_sentence(answer: Answer) -> str:
    if answer.label == "no_answer":
        return "Nothing was found in the sources that answers this."
    return _BASES[answer.basis]
