"""The fields of an entry that is written as sentences."""

import re

from titlechain.evidence.passage import Passage
from titlechain.grammar.citations import cited_regions
from titlechain.grammar.dating import Dated, Role, find_dated
from titlechain.grammar.mentions import party_phrases
from titlechain.grammar.sentences import (
    DATE,
    LABEL,
    LAND,
    REFERENCE,
    SHARE,
    STOP_WORDS,
    Region,
    blank,
    sentences,
    without_full_stop,
    without_values,
)
from titlechain.grammar.transfers import Transfer, find_transfer
from titlechain.reading.drafts import REFERENCES, Draft, Field
from titlechain.record.instruments import Purpose
from titlechain.rulebook.labels import LabelTable
from titlechain.values.land import find_land
from titlechain.values.names import LEGAL_FORMS, fold, is_organisation
from titlechain.values.patterns import pattern
from titlechain.values.references import find_references
from titlechain.values.shares import find_shares

_VERB_LABELS = {
    "quit": "Quitclaim Deed", "mortgag": "Mortgage", "leas": "Lease", "releas": "Release", "devis": "Will",
    "will": "Will", "assign": "Assignment", "patent": "Patent", "warrant": "Warranty Deed", "convey": "Deed",
    "sold": "Deed", "sell": "Deed", "deed": "Deed", "grant": "Deed", "bargain": "Deed", "transfer": "Deed",
}  # fmt: skip
_BUYS = pattern(r"\b(?:acquire[sd]|purchase[sd]|bought|took title|conveyed|sold|deeded)\b")
_ANOTHER_INSTRUMENT = pattern(
    rf"""(?<=\w )(?<!by )(?<!via )(?<!under )(?<!and )(?:the|that|said|its|his|her|their|an? (?:prior|earlier|certain))
     (?:[a-z']+ ){{0,3}}?(?:mortgage|lien|lease|deed|instrument|{LABEL}+)(?: of trust)?,? (?:(?:of|dated) {DATE}+,? )?
    (?:(?:previously |found )?(?:recorded|of record|filed|appearing) )?(?:(?:on )?{DATE}+,? )?(?:at|in|as|under) {REFERENCE}+"""
)
_WHOLE = pattern(
    r"\b(?:all|(?:the )?(?:whole|entirety))\b(?= ?(?:[.;,|)]|$|to\b| (?:interest|of the interest|thereof)))"
)
_CONNECTING_WORDS = STOP_WORDS - {
    "reserves",
    "reserved",
    "reserving",
    "retains",
    "retained",
    "retaining",
    "except",
    "excepting",
    "not",
    "no",
    "died",
    "deceased",
    "probated",
    "mi",
    "ri",
    "npri",
    "arti",
    "subject",
    "only",
    "undivided",
    "heir",
    "heirs",
    "wife",
    "husband",
    "same",
    "formerly",
    "undated",
} | {
    "record",
    "records",
    "county",
    "date",
    "rec",
    "recd",
    "dtd",
    "office",
    "appearing",
    "bearing",
    "first",
    "second",
    "other",
    "part",
    "favor",
    "grant",
    "land",
    "premises",
    "property",
    "bargain",
    "hereby",
    "duly",
}
_NAME_LIKE_LABELS = (
    "will",
    "grant",
    "patent",
    "devise",
    "order",
    "survey",
    "map",
    "plat",
    "option",
    "death",
    "decree",
    "judgment",
    "warranty",
    "divorce",
    "agreement",
    "lease",
    "mortgage",
    "lien",
    "release",
    "discharge",
    "merger",
    "inventory",
    "extension",
    "license",
)


class _Paragraph:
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


def read_prose(passage: Passage, draft: Draft, labels: LabelTable) -> None:
    """Fill the fields that `draft` lacks. The words left over become its remarks."""
    if not any(draft.get(field) for field in REFERENCES):
        passage = _with_bare_reference_marked(passage)
    paragraph = _Paragraph(passage, labels)
    transfer, main_end = _main_transfer(paragraph, draft)
    taken: dict[Field, Region] = {}
    if transfer.grantor and not draft.get(Field.GRANTOR):
        taken[Field.GRANTOR] = without_full_stop(passage.text, transfer.grantor)
    if transfer.grantee and not draft.get(Field.GRANTEE):
        taken[Field.GRANTEE] = without_full_stop(passage.text, transfer.grantee)
    if transfer.roles_unclear:
        draft.doubts.append(
            (
                "roles_unclear",
                "The parties are listed by parts, not as grantor and grantee",
                passage,
            )
        )
    parties_end = max((end for _, end in taken.values()), default=0)
    elsewhere = [
        region
        for region, purpose in paragraph.citing
        if region[0] >= parties_end or (purpose is Purpose.BURDEN and not taken)
    ]
    elsewhere += [match.span() for match in _ANOTHER_INSTRUMENT.finditer(paragraph.masked)]
    elsewhere = [_up_to_own_recording(paragraph.masked, region) for region in elsewhere]
    _take_label(paragraph, transfer, elsewhere, taken, draft)
    _take_reference(paragraph, elsewhere, taken, draft)
    _take_dates(paragraph, elsewhere, main_end, taken, draft)
    land = next(
        (r for r in find_land(passage.text) if r[0] < main_end and not _inside(r[0], elsewhere)),
        None,
    )
    if land and not draft.get(Field.LAND) and paragraph.masked[land[0]] == LAND:
        taken[Field.LAND] = land
    elif not draft.get(Field.LAND) and (
        acres := re.search(r"(?i)\b\d[\d,.]* acres\b", paragraph.masked[:main_end])
    ):
        taken[Field.LAND] = acres.span()
    whole = _WHOLE.search(paragraph.masked)
    if (
        whole
        and SHARE not in paragraph.masked
        and not draft.get(Field.INTEREST)
        and not _inside(whole.start(), elsewhere)
    ):
        taken[Field.INTEREST] = whole.span()
    for field, region in taken.items():
        draft.fields[field] = passage.cut(*region)
    if remarks := _left_over(passage, sorted(taken.values()), parties_end):
        draft.fields[Field.REMARKS] = Passage.join((remarks, draft.get(Field.REMARKS)), "; ")


def instrument_sentences(passage: Passage, labels: LabelTable) -> list[Region]:
    """The sentences that each tell of an instrument: two sides, with a date or a reference."""
    paragraph = _Paragraph(passage, labels)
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


def _with_bare_reference_marked(passage: Passage) -> Passage:
    """91/256 is a book and page where a reference belongs: first, last or by the recording date."""
    masked = without_values(passage.text)
    for match in re.finditer(r"(?<![\w/.])(\d{1,5})/(\d{1,5})(?![\w/%])", masked):
        before, after = masked[: match.start()], masked[match.end() :]
        like_a_share = (
            int(match[2]) < 17
            or re.search(r"(?i)(?:undivided|und\.?|int\w*:?|an?) $", before)
            or re.match(r"(?i) (?:of|int|und|mi\b|min|roy)", after)
        )
        in_place = (
            not re.search(r"[A-Za-z]{3}.*[A-Za-z]{3}", before)
            or re.search(rf"{DATE}\W*$", before)
            or int(match[1]) > 16
        )
        if in_place and not like_a_share and REFERENCE not in before:
            return passage.reading_as(
                f"{passage.text[: match.end(1)]}:{passage.text[match.start(2) :]}"
            )
    return passage


def _label_regions(visible: str, labels: LabelTable) -> list[Region]:
    regions = []
    for start, end, _ in labels.find(visible):
        text = visible[start:end]
        after = re.match(r",? ([\w.&']+)", visible[end:])
        before = re.search(r"([\w.&']+) $", visible[:start])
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
        personal = text.lower() in _NAME_LIKE_LABELS[:3] and (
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
            and text in _NAME_LIKE_LABELS
            and re.search(r"(?:\bto|\band|\bdoes|\bshall) $", visible[:start])
        )
        if not (
            in_a_company
            or personal
            or initials
            or verb
            or text in ("order", "will", "decree", "agreement", "survey", "map", "death")
        ):
            regions.append((start, end))
    return regions


def _main_transfer(paragraph: _Paragraph, draft: Draft) -> tuple[Transfer, int]:
    """The parties, and where the sentences that describe this instrument itself end."""
    if draft.has_both_sides:
        return Transfer(None, None), len(paragraph.masked)
    pairs = list(zip(paragraph.transfers, paragraph.sentences, strict=True))
    if testator := _after_the_label(paragraph, r"(?:will|testament)"):
        end = next(end for _, (start, end) in pairs if start <= testator[0] < end)
        devisee = next(
            (
                t.grantee
                for t, (_, stop) in pairs
                if stop == end and t.grantee and t.grantee[0] > testator[1]
            ),
            None,
        )
        return Transfer(testator, devisee), end
    for transfer, (_, end) in pairs[:3]:
        if transfer.grantor and transfer.grantee:
            return transfer, end
        verb = paragraph.masked[slice(*transfer.verb)].lower() if transfer.verb else ""
        if verb.startswith(("mortgag", "leas", "releas")):
            later = next((t.grantee for t in paragraph.transfers if t.grantee), None)
            return Transfer(transfer.grantor, later, transfer.verb), end
    grantor = next(((t, end) for t, (_, end) in pairs[:3] if t.grantor), None)
    grantee = next(((t, end) for t, (_, end) in pairs[:2] if t.grantee), None)
    end = max((side[1] for side in (grantor, grantee) if side), default=paragraph.sentences[0][1])
    named = grantor[0] if grantor else Transfer(None, None)
    named = named if grantor else Transfer(_after_the_label(paragraph, r"\w"), None)
    return Transfer(
        named.grantor, grantee[0].grantee if grantee else None, named.verb, named.roles_unclear
    ), end


def _after_the_label(paragraph: _Paragraph, ending: str) -> Region | None:
    """The name in "Will of Thomas Lee" or "Affidavit of Ann Rudd"."""
    if not paragraph.labels or not re.search(
        rf"(?i){ending}$", paragraph.passage.text[slice(*paragraph.labels[0])]
    ):
        return None
    after = paragraph.labels[0][1]
    if any(
        t.grantor and t.grantor[0] < after
        for t in paragraph.transfers
        if t.grantee and t.grantor and t.grantor[0] < t.grantee[0] < after + 80
    ):
        return None
    link = re.match(r"(?i)\s+of\s+", paragraph.masked[after:])
    end = next(end for start, end in paragraph.sentences if start < after <= end)
    phrases = party_phrases(paragraph.masked[after + link.end() : end]) if link else []
    return (
        (after + link.end(), after + link.end() + phrases[0][1])
        if link and phrases and not phrases[0][0]
        else None
    )


def _up_to_own_recording(masked: str, region: Region) -> Region:
    """ "Releasing Book 5, Page 2, recorded May 1 in Book 9, Page 4" cites only the first."""
    start, end = region
    cited = re.search(f"{REFERENCE}+", masked[start:end])
    if (
        cited
        and re.match(
            rf"(?i)\)?,? (?:and |by |to |was |dated |executed |recorded {DATE}|filed )[^;]*{REFERENCE}",
            masked[start + cited.end() : end],
        )
        and not re.match(rf"(?i),? and (?:in |at )?{REFERENCE}", masked[start + cited.end() : end])
    ):
        return start, start + cited.end()
    return region


def _take_label(
    paragraph: _Paragraph,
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
        if not _inside(region[0], [*elsewhere, *taken.values()])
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
        or re.search(r"(?:The|This|Said|Her|His|Its) $", text[: r[0]])
    ]
    if implied:
        own = [
            r
            for r in own
            if not text[slice(*r)].islower()
            or (
                r[0] < main_end
                and re.search(r"(?i)\b(?:by|an?|via|under|her|his|its|their) $", text[: r[0]])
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
        if not _inside(r[0], [*elsewhere, *taken.values()])
    ]
    if own and not (
        implied
        and (
            (own[0][0] >= main_end
            and implied != "Deed")
            or (text[slice(*own[0])].lower() == "deed"
            and implied != "Deed")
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
        if re.search(r"(?i)(?:^\W*|\bby (?:an? )?|\ue001\W*)$", masked[: r[0]])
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
        and re.search(r"[|(;,-] ?$", masked[: r[0]])
    ]:
        taken[Field.LABEL] = unknown[0]


def _take_reference(
    paragraph: _Paragraph, elsewhere: list[Region], taken: dict[Field, Region], draft: Draft
) -> None:
    if any(draft.get(field) for field in REFERENCES) or find_references(
        draft.get(Field.RECORDED).text
    ):
        return
    own = [
        found
        for found in find_references(paragraph.passage.text)
        if not _inside(found.start, elsewhere) and found.reference.series != "plat"
    ]
    if own:
        end = own[0].end
        # A book and page, then the same instrument's number.
        if (
            len(own) > 1
            and own[1].start - end < 8
            and bool(own[1].reference.book) != bool(own[0].reference.book)
        ):
            end = own[1].end
        taken[Field.REFERENCE] = (own[0].start, end)


def _take_dates(
    paragraph: _Paragraph,
    elsewhere: list[Region],
    main_end: int,
    taken: dict[Field, Region],
    draft: Draft,
) -> None:
    dated = [
        d
        for d in find_dated(paragraph.passage.text, False, elsewhere)
        if d.when.year is not None or d.role is not Role.BARE
    ]

    def first(*roles: Role) -> Dated | None:
        return next((d for role in roles for d in dated if d.role is role), None)

    bare = [d for d in dated if d.role is Role.BARE and d.start < main_end]
    signed = first(Role.SIGNED, Role.DATED)
    recorded = first(Role.RECORDED)
    in_remarks = first(Role.SIGNED, Role.DATED, Role.ACKNOWLEDGED) or re.search(
        r"(?i)see (?:remarks|note)|undated", paragraph.masked
    )
    if signed and signed.start >= main_end:
        signed = (
            signed
            if signed.when.day
            and not bare
            and paragraph.sentences[min(1, len(paragraph.sentences) - 1)][1] > signed.start
            and not first(Role.ACKNOWLEDGED)
            and sum(d.role in (Role.SIGNED, Role.DATED) for d in dated) == 1
            else None
        )
    if (
        bare
        and not recorded
        and (
            in_remarks
            or (len(bare) == 2 and abs((bare[0].when.year or 0) - (bare[1].when.year or 0)) < 20)
            or draft.get(Field.EXECUTED)
        )
        and not (len(bare) == 1 and "(" in paragraph.masked[main_end : main_end + 2])
    ):
        recorded = max(bare, key=lambda d: (d.when.year or 0, d.when.month or 0, d.when.day or 0))
        bare.remove(recorded)
    chosen = {Field.EXECUTED: signed or (bare[0] if bare else None), Field.RECORDED: recorded}
    for field, item in chosen.items():
        self_contained = item and re.search(
            r"\d\d|hundred|thousand|teen", paragraph.passage.text[item.start : item.end]
        )
        if item and self_contained and not draft.get(field):
            taken[field] = (item.start, item.end)


def _left_over(passage: Passage, taken: list[Region], parties_end: int) -> Passage:
    pieces, position = [], 0
    for start, end in [*taken, (len(passage.text), len(passage.text))]:
        piece = passage.cut(position, max(position, start))
        position = max(position, end)
        piece = piece.cut(len(piece.text) - len(piece.text.lstrip(" ,;:.|-)]"))).strip(" ,|")
        if end <= parties_end and (
            verb := re.match(
                r"(?i)(?:\w+ )?(?:acquire[sd]|received|purchased|obtained|took|inherited|became (?:the )?owner of) ",
                piece.text,
            )
        ):
            piece = piece.cut(verb.end())
        if (
            any(
                word not in _CONNECTING_WORDS for word in re.findall(r"[^\W_]+", piece.text.lower())
            )
            or "?" in piece.text
            or find_shares(piece.text)
        ):
            pieces.append(piece)
    return Passage.join(pieces, "; ")


def _inside(position: int, regions: list[Region]) -> bool:
    return any(start <= position < end for start, end in regions)
