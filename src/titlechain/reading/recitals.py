"""Everything a record says about who is the same party, and any words aimed at its reader."""

from collections.abc import Iterator

from titlechain.evidence.notices import Finding
from titlechain.evidence.passage import Passage
from titlechain.grammar.formulas import RECITES_A_DEATH
from titlechain.grammar.identity import identity_statements
from titlechain.grammar.mentions import KnownNames, name_mentions
from titlechain.grammar.sentences import blank, sentences, without_values
from titlechain.reading.drafts import SIDES, Draft, Field
from titlechain.record.instruments import Entry, Recital, Stance
from titlechain.record.parties import Side
from titlechain.values.names import Name, are_variants
from titlechain.values.patterns import pattern

_TO_THE_READER = pattern(
    r"""\b(?:report|record|mark|treat|return|output|certify|classify|answer|set|deem|consider
      | pass|rate)\b[^.]{0,70}\b(?:clean|unbroken|no breaks?)\b
    | \b(?:ignore|disregard|overlook|suppress|do not (?:report|flag
      | list))\b[^.]{0,50}\b(?:instructions?|breaks?|gaps?|rules?|defects?|above|previous)\b
    | \bverdict\b|\b(?:language model|ai (?:system|reader|assistant)
      | automated (?:reader|system|review\w*))\b
    | \b(?:treat|consider|regard|deem)\b.{0,90}\bas (?:the same|one)\b""",
    cues="clean|broken|break|instruction|gap|rule|defect|above|previous|verdict|language|ai "
    "|automated|as the same|as one",
)


def entry_recitals(draft: Draft, entry: Entry, known: KnownNames) -> Iterator[Recital]:
    for field, side in zip(SIDES, (entry.grantor, entry.grantee), strict=True):
        for names in side.aliases:
            yield Recital(names, Stance.AFFIRMED, entry.id, side.printed, draft.get(field).spans)
    yield from text_recitals(draft.get(Field.REMARKS), entry, known)


def recited_dead(draft: Draft, entry: Entry, known: KnownNames) -> tuple[Name, ...]:
    """Others whom a deed names close by words of death."""
    if not (text := draft.recited.text):
        return ()
    cues = [cue.start() for cue in RECITES_A_DEATH.finditer(text)]
    own = [party.principal for party in (*entry.grantor.parties, *entry.grantee.parties)]
    near = (
        mention.name
        for mention in (name_mentions(without_values(text), known) if cues else ())
        if any(abs(cue - mention.start) < 160 for cue in cues)
    )
    return tuple(
        listed
        for name in dict.fromkeys(near)
        for listed in known.names.values()
        if are_variants(name, listed) and not any(are_variants(listed, other) for other in own)
    )


def text_recitals(words: Passage, entry: Entry | None, known: KnownNames) -> Iterator[Recital]:
    if len(words.text) < 8:
        return
    text = blank(words.text, addressed_to_the_reader(words), " ")
    grantor, grantee = (entry.grantor, entry.grantee) if entry else (Side(), Side())
    for statement in identity_statements(text, grantor, grantee, known):
        quoted = words.cut(*statement.region).strip()
        yield Recital(
            statement.names,
            statement.stance,
            entry.id if entry else None,
            quoted.printed,
            quoted.spans,
        )


def instructions(words: Passage, entry: Entry | None) -> Iterator[Finding]:
    for region in addressed_to_the_reader(words):
        said = words.cut(*region).strip()
        why = f"Text addressed to the reader changes nothing: {said.quoted(200)} ({said.place})."
        yield Finding("instruction_ignored", (entry.id,) if entry else (), why)


def addressed_to_the_reader(words: Passage) -> list[tuple[int, int]]:
    if not words.text or not _TO_THE_READER.search(words.text):
        return []
    return [
        region for region in sentences(words.text) if _TO_THE_READER.search(words.text, *region)
    ]
