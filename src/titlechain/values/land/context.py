"""Settle the phrases whose meaning depends on their neighbours."""

import re

from .lexicon import NOT_A_NAME
from .tokens import Token

_LONGEST_NAME = 5


def settle(tokens: list[Token]) -> list[Token]:
    tokens = _without_echoes(tokens)
    tokens = _with_section_two(tokens)
    return _with_subdivisions(_without_strays(tokens))


def _without_strays(tokens: list[Token]) -> list[Token]:
    """Out of place, "12 W" is an address and a railroad is a railroad."""
    kinds = {token.kind for token in tokens}

    def is_stray(token: Token) -> bool:
        if token.kind == "range":
            return token.text[0].isdigit() and "township" not in kinds
        if token.kind == "survey" and not re.search(r"(?i)\b(?:survey|svy|sur)$", token.text):
            return not kinds & {"block", "abstract"}
        return False

    return [token._replace(kind="word") if is_stray(token) else token for token in tokens]


def _without_echoes(tokens: list[Token]) -> list[Token]:
    """Drop the "(NE/4)" of "Northeast Quarter (NE/4)". One that differs is an unknown word."""
    kept: list[Token] = []
    chain: tuple[str, ...] = ()
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if token.kind == "open" and kept and kept[-1].kind in ("calls", "lot"):
            end = at + 1
            while end < len(tokens) and tokens[end].kind in ("calls", "of", "filler"):
                end += 1
            echo = tuple(c for t in tokens[at:end] if t.kind == "calls" for c in t.values)
            if echo and chain[-len(echo) :] == echo:
                at = end
                continue
            if echo:
                token = token._replace(kind="word")
        if token.kind == "calls":
            chain = chain[-16:] + token.values
        elif token.kind not in ("of", "filler", "close"):
            chain = ()
        kept.append(token)
        at += 1
    return kept


def _with_section_two(tokens: list[Token]) -> list[Token]:
    """In "S2 T5N R1W", with no other section, S2 is Section 2 and not the south half."""
    if any(token.kind == "section" for token in tokens):
        return tokens
    solid = [token for token in tokens if token.kind not in ("comma", "mark")]
    twos = {
        token
        for at, token in enumerate(solid)
        if token.text.upper() == "S2"
        and any(near.kind in ("township", "range") for near in solid[max(at - 1, 0) : at + 2])
    }
    return [t._replace(kind="section", values=("2",)) if t in twos else t for t in tokens]


def _with_subdivisions(tokens: list[Token]) -> list[Token]:
    """Proper words after a lot or block name its subdivision, or else its town."""
    if not any(token.kind in ("lot", "block") for token in tokens):
        return [t._replace(kind="word") if t.kind == "subdivision" else t for t in tokens]
    kept: list[Token] = []
    last = ""
    at = 0
    while at < len(tokens):
        token, end = tokens[at], at
        while end < min(len(tokens), at + _LONGEST_NAME) and _is_proper(tokens[end]):
            end += 1
        if end > at:
            name = " ".join(word.text for word in tokens[at:end])
            following = {t.kind for t in tokens[end : end + 2]}
            if last in ("lot", "block") and not re.fullmatch(
                r"(?i)(?:north|south|east|west)+", name
            ):
                token = Token("subdivision", name, token.start, tokens[end - 1].end, (name,))
                at = end - 1
            elif last == "subdivision" and following & {"place", "state"}:
                token, at = token._replace(kind="place"), end - 1
        if token.kind not in ("comma", "of", "in", "filler"):
            last = token.kind
        kept.append(token)
        at += 1
    return kept


def _is_proper(token: Token) -> bool:
    return (
        token.kind == "word"
        and re.fullmatch(rf"(?!(?i:{NOT_A_NAME})$)[A-Z][A-Za-z]{{2,}}", token.text) is not None
    )
