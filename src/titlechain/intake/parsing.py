"""spaCy as the parser that the clause reader asks for."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from threading import Lock

from titlechain.clauses.tokens import Parser, Token
from titlechain.evidence.notices import TitlechainError
from titlechain.intake.parser_model import model_folder

_LONG_WORD = re.compile(r"\S{80}(?=\S)")


def load_parser(tell: Callable[[str], None]) -> Parser:
    return _parser(model_folder(tell))


@cache
def _parser(folder: Path) -> Parser:
    import spacy
    from spacy.tokens import Doc

    try:
        pipeline = spacy.load(folder, exclude=["ner", "senter"])
    except Exception as error:  # each damaged part raises its own kind
        cause = f"the parser's model could not be loaded ({type(error).__name__})"
        raise TitlechainError(
            str(folder), cause, 'Delete the folder and run "titlechain clauses --fetch".'
        ) from None
    one_at_a_time = Lock()

    def pieces(text: str) -> list[tuple[str, int]]:
        # The tokenizer's time is quadratic in a run of characters with no space.
        cuts = [0, *(match.end() for match in _LONG_WORD.finditer(text)), len(text)]
        return [
            (token.text, start + token.idx)
            for start, end in pairwise(cuts)
            for token in pipeline.make_doc(text[start:end])
            if not token.is_space
        ]

    @lru_cache(maxsize=256)
    def parse(text: str) -> list[Token]:
        with one_at_a_time:
            found = pieces(text)
            if not found:
                return []
            words = [word for word, _ in found]
            spaces = [text[at + len(word) : at + len(word) + 1] == " " for word, at in found]
            starts: list[bool | int | None] = [n == 0 for n in range(len(words))]
            parsed = pipeline(Doc(pipeline.vocab, words, spaces, sent_starts=starts))
            return [
                Token(word, at, at + len(word), t.lemma_, t.pos_, t.tag_, t.dep_, t.head.i)
                for t, (word, at) in zip(parsed, found, strict=True)
            ]

    return parse
