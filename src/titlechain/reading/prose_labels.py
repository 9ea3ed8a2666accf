"""Which words of a paragraph say what kind of instrument it is."""

import re

from titlechain.grammar.mentions import party_phrases
from titlechain.grammar.sentences import (
    Region,
)
from titlechain.grammar.transfers import Transfer
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.paragraphs import Paragraph, inside
from titlechain.values.patterns import pattern, words_before

_VERB_LABELS = {
    "quit": (
"Quitclaim Deed"
), "mortgag": "Mortgage", "leas": "Lease", "releas": "Release", "devis": "Will",
    "will": "Will", "assign": "Assignment", "patent": "Patent", "warrant": (
"Warranty Deed"
), "convey": "Deed",
    "sold": "Deed", "sell": "Deed", "deed": "Deed", "grant": "Deed", "bargain": "Deed", (
"transfer"
): "Deed",
}  # fmt: skip
_GARBLED_WORD_BEFORE = pattern(
    r"(?<![^\s:|])(?=\S*[a-z]{2})(?:[a-z]+[A-Z]|[a-zA-Z]*[~#@^%\\{}§¬�]+[a-z])\S*(?<=\w) $",
    re.NOFLAG,
)
_BUYS = pattern(r"\b(?:acquire[sd]|purchase[sd]|bought|took title|conveyed|sold|deeded)\b")


def take_label(
    paragraph: Paragraph,
    transfer: Transfer,
    elsewhere: list[Region],
    taken: dict[Field, Region],
    draft: Draft,
) -> None:
    if draft.get(Field.LABEL):
        return
    text, masked = paragraph.passage.text, paragraph.masked
    main_end = next(
        (
            end
            for start, end in paragraph.sentences
            if transfer.grantor and start <= transfer.grantor[0] < end
        ),
        len(text),
    )
    verb = text[slice(*transfer.verb)].lower() if transfer.verb else ""
    implied = next((label for stem, label in _VERB_LABELS.items() if verb.startswith(stem)), None)
    own = [
        region
        for region in paragraph.labels
        if not inside(region[0], [*elsewhere, *taken.values()])
    ]
    # "The deed was recorded" says less than "mortgaged" or a later "Quitclaim Deed" does.
    own.sort(
        key=lambda r: text[slice(*r)].islower() and (r[0] >= main_end or " " not in text[slice(*r)])
    )
    own = [
        r
        for r in own
        if r[0] < main_end
        or not text[slice(*r)].islower()
        or re.search(r"(?:The|This|Said|Her|His|Its) $", words_before(text, r[0]))
    ]
    if implied:
        own = [
            r
            for r in own
            if not text[slice(*r)].islower()
            or (
                r[0] < main_end
                and re.search(
                    r"(?i)\b(?:by|an?|via|under|her|his|its|their) $", words_before(text, r[0])
                )
            )
        ]
    if implied == "Release":
        own = [
            region
            for region in own
            if re.search(r"(?i)releas|satisf|discharg", text[slice(*region)])
        ]
    spare = [
        r
        for r in party_phrases(masked[:main_end])
        if not inside(r[0], [*elsewhere, *taken.values()])
    ]
    if own and not (
        implied
        and (
            (own[0][0] >= main_end and implied != "Deed")
            or (text[slice(*own[0])].lower() == "deed" and implied != "Deed")
        )
    ):
        start, end = own[0]
        # An unknown word before "Deed" is part of the label, and may change its meaning.
        start = next(
            (
                low
                for low, high in spare
                if high + 1 == start and re.match(r"(?i),? ?(?:from|dated|by)\b", masked[end:])
            ),
            start,
        )
        if garbled := _GARBLED_WORD_BEFORE.search(masked, max(0, start - 40), start):
            start = garbled.start()
        end = next(
            (
                high
                for low, high in spare
                if masked[end:low].lower() in (" ", " of ", " for ")
                and re.match(r"(?i),? ?(?:from|dated)\b", masked[high:])
            ),
            end,
        )
        taken[Field.LABEL] = (start, end)
        return
    named = [
        r
        for r in spare
        if re.search(r"(?i)(?:^\W*|\bby (?:an? )?|\ue001\W*)$", words_before(masked, r[0]))
        and re.match(r"(?i)[,:]? ?(?:from|dated|by|recorded)\b|:", masked[r[1] :])
    ]
    if named:
        taken[Field.LABEL] = named[0]
    elif implied and transfer.verb:
        draft.implied_label = implied
        draft.fields[Field.LABEL] = paragraph.passage.cut(*transfer.verb)
    elif bought := _BUYS.search(masked, 0, main_end):
        draft.implied_label = "Deed"
        draft.fields[Field.LABEL] = paragraph.passage.cut(*bought.span())
    elif unknown := [
        r
        for r in spare
        if not re.search(r"(?i)county|records?\b", text[slice(*r)])
        and re.search(r"[|(;,-] ?$", words_before(masked, r[0]))
    ]:
        taken[Field.LABEL] = unknown[0]
