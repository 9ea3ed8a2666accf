"""SAVE AND EXCEPT, and "reserving unto": clauses of a deed that have no subject or finite verb."""

from collections.abc import Iterator

from titlechain.clauses.easing import KEEPING_BACK
from titlechain.clauses.model import QualifierKind
from titlechain.clauses.sentence import Frame, frame_of
from titlechain.clauses.tokens import Tokens, trimmed
from titlechain.clauses.verbs import VerbGroup
from titlechain.grammar.grants import granting_mode


def keeps_back(text: str, tokens: Tokens, index: int) -> QualifierKind | None:
    printed = text[tokens[index].start : tokens[index].end]
    if not KEEPING_BACK.match(printed):
        return None
    reserves = granting_mode(printed) == "reserve"
    return QualifierKind.RESERVATION if reserves else QualifierKind.EXCEPTION


def kept_back_frames(text: str, tokens: Tokens, mains: list[Frame]) -> Iterator[Frame]:
    """Each also stays a qualifier of the grant, under its proper kind."""
    seen = set()
    for main in mains:
        for number, (_, span) in enumerate(main.qualifiers):
            if kind := keeps_back(text, tokens, span.start):
                main.qualifiers[number] = (kind, span)
                if span not in seen and len(span) > 1:
                    seen.add(span)
                    yield kept_back(tokens, span, range(0) if main.verb.passive else main.subject)


def kept_back(tokens: Tokens, span: range, grantor: range) -> Frame:
    verb = VerbGroup([span.start], span.start, span.start)
    frame = frame_of(tokens, grantor, verb, span.stop, [])
    keepers = [one for one in frame.qualifiers if one[0] is QualifierKind.PARTICIPANT]
    if not grantor and keepers:
        frame.qualifiers.remove(keepers[0])
        frame.subject = trimmed(tokens, keepers[0][1].start + 1, keepers[0][1].stop)
    return frame
