"""The words of the printed form, as against those typed into it."""

from titlechain.vocabulary import words


def is_form_word(word: str) -> bool:
    """Whether a word, in lower case, belongs to the printed form."""
    lists = ("not_in_names", "not_names_alone", "formula_words", "short_words", "jurisdictions")
    return any(word in words("deeds", key) for key in lists)
