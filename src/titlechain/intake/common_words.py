"""The words that instruments are mostly made of. A capital in the list is part of the word."""

from importlib.resources import files

COMMON_WORDS = frozenset(
    files("titlechain.intake").joinpath("common_words.txt").read_text("utf-8").split()
)
