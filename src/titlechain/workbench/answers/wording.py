"""How the terminal and the board introduce an answer."""

from titlechain.answers.model import Answer

OFF_TOPIC = "This answer seems to be about something other than the question."
_BASES = {
    "ledger": "From the ledger, with its instruments. This is not a title opinion.",
    "passages": "The passage that best fits the question, word for word.",
    "model": "Written by a model, and checked against the passages.",
    "given": "Written elsewhere, and checked against the passages.",
}


def label_words(label: str) -> str:
    return label.replace("_", " ").capitalize()


def basis_sentence(answer: Answer) -> str:
    if answer.label == "no_answer":
        return "Nothing was found in the sources that answers this."
    return _BASES[answer.basis]
