"""The fields of an entry that is written as sentences."""

import re

from titlechain.evidence.passage import Passage
from titlechain.grammar.dating import Dated, Role, find_dated
from titlechain.grammar.mentions import bare_name_after, companion_after, party_phrases
from titlechain.grammar.sentences import (
    DATE,
    LABEL,
    LAND,
    REFERENCE,
    SHARE,
    STOP_WORDS,
    Region,
    without_full_stop,
    without_values,
)
from titlechain.grammar.transfers import Transfer
from titlechain.reading.drafts import REFERENCES, SIDES, Draft, Field
from titlechain.reading.paragraphs import Paragraph, inside
from titlechain.reading.prose_labels import take_label
from titlechain.record.instruments import Purpose
from titlechain.rulebook.labels import LabelTable
from titlechain.values.land import find_land
from titlechain.values.patterns import pattern
from titlechain.values.references import KNOWN_SLASH, find_references
from titlechain.values.shares import find_shares
from titlechain.vocabulary import words

_ANOTHER_INSTRUMENT = pattern(
    rf"""(?<=\w )(?<!by )(?<!via )(?<!under )(?<!and )(?:the|that|said|its|his|her|their
      | an? (?:prior|earlier|certain))
     (?:[a-z']+ ){{0,3}}?(?:mortgage|lien|lease|deed|instrument
       | {LABEL}+)(?: of trust)?,? (?:(?:of|dated) {DATE}+,? )?
    (?:(?:previously |found )?(?:recorded|of record|filed
      | appearing) )?(?:(?:on )?{DATE}+,? )?(?:at|in|as|under) {REFERENCE}+"""
)
_A_YEAR = pattern(r"(?:^\W*|[,(] ?|\bin )(1[6-9]\d\d|20\d\d)\b(?! acres|[/.,]\d)")
_WHOLE = pattern(
    r"\b(?:all|(?:the )?(?:whole|entirety))\b(?= ?(?:[.;,|)]|$|to\b"
    r"| (?:interest|of the interest|thereof)))"
)
_DENIED = pattern(r"\b(?:never|not) (?:\w+ed |sold )?(?:to|unto|-*>+|→) $")
_CONNECTING_WORDS = (STOP_WORDS - words("prose", "telling")) | words("prose", "connecting")


def read_prose(passage: Passage, draft: Draft, labels: LabelTable) -> None:
    """Fill the fields that `draft` lacks. The words left over become its remarks."""
    if not any(draft.get(field) for field in REFERENCES):
        passage = _with_bare_reference_marked(passage)
    paragraph = Paragraph(passage, labels)
    transfer, main_end = _main_transfer(paragraph, draft)
    taken: dict[Field, Region] = {}
    for field, side in zip(SIDES, (transfer.grantor, transfer.grantee), strict=True):
        if side and not draft.get(field):
            taken[field] = without_full_stop(passage.text, side)
    if transfer.roles_unclear:
        draft.doubts.append(
            (
                "roles_unclear",
                "The parties are listed by parts, not as grantor and grantee",
                passage,
            )
        )
    if transfer.grantee and _DENIED.search(passage.text, 0, transfer.grantee[0]):
        draft.doubts.append(("roles_unclear", "The words deny a transfer to the grantee", passage))
    if Field.GRANTEE in taken:
        end = taken[Field.GRANTEE][1]
        more = companion_after(passage.text, end) or bare_name_after(paragraph.masked, end)
        if more and not inside(more[0], list(taken.values())):
            draft.doubts.append(("party_unread", "Someone else may take too", passage.cut(*more)))
    parties_end = max((end for _, end in taken.values()), default=0)
    elsewhere = [
        region
        for region, purpose in paragraph.citing
        if region[0] >= parties_end or (purpose is Purpose.BURDEN and not taken)
    ]
    elsewhere += [match.span() for match in _ANOTHER_INSTRUMENT.finditer(paragraph.masked)]
    elsewhere = [_up_to_own_recording(paragraph.masked, region) for region in elsewhere]
    take_label(paragraph, transfer, elsewhere, taken, draft)
    _take_reference(paragraph, elsewhere, taken, draft)
    _take_dates(paragraph, elsewhere, main_end, taken, draft)
    land = next(
        (r for r in find_land(passage.text) if r[0] < main_end and not inside(r[0], elsewhere)),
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
        and not inside(whole.start(), elsewhere)
    ):
        taken[Field.INTEREST] = whole.span()
    for field, region in taken.items():
        draft.fields[field] = passage.cut(*region)
    if remarks := _left_over(passage, sorted(taken.values()), parties_end):
        draft.fields[Field.REMARKS] = Passage.join((remarks, draft.get(Field.REMARKS)), "; ")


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
                f"{passage.text[: match.end(1)]}{KNOWN_SLASH}{passage.text[match.start(2) :]}"
            )
    return passage


def _main_transfer(paragraph: Paragraph, draft: Draft) -> tuple[Transfer, int]:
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
    early = [(t, end) for n, (t, (_, end)) in enumerate(pairs[:6]) if n < 2 or t.named_by_role]
    grantor = next((side for side in early if side[0].grantor), None)
    grantee = next((side for side in early if side[0].grantee), None)
    end = max((side[1] for side in (grantor, grantee) if side), default=paragraph.sentences[0][1])
    named = grantor[0] if grantor else Transfer(None, None)
    named = named if grantor else Transfer(_after_the_label(paragraph, r"\w"), None)
    return Transfer(named.grantor, grantee[0].grantee if grantee else None, named.verb), end


def _after_the_label(paragraph: Paragraph, ending: str) -> Region | None:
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
            rf"(?i)\)?,? (?:and |by |to |was |dated |executed |recorded {DATE}"
            rf"|filed )[^;]*{REFERENCE}",
            masked[start + cited.end() : end],
        )
        and not re.match(rf"(?i),? and (?:in |at )?{REFERENCE}", masked[start + cited.end() : end])
    ):
        return start, start + cited.end()
    return region


def _take_reference(
    paragraph: Paragraph, elsewhere: list[Region], taken: dict[Field, Region], draft: Draft
) -> None:
    if any(draft.get(field) for field in REFERENCES) or find_references(
        draft.get(Field.RECORDED).text
    ):
        return
    own = [
        found
        for found in find_references(paragraph.passage.text)
        if not inside(found.start, elsewhere) and found.reference.series != "plat"
    ]
    if not own:  # "It was recorded on June 7. See Book 84, Page 208."
        text = paragraph.passage.text
        own = [
            f
            for f in find_references(text)
            if re.search(
                rf"(?i)(?:recorded|filed)[\w ]*{DATE}+\. see $", paragraph.masked[: f.start]
            )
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
    paragraph: Paragraph,
    elsewhere: list[Region],
    main_end: int,
    taken: dict[Field, Region],
    draft: Draft,
) -> None:
    dated = [
        d
        for d in find_dated(paragraph.passage.text, False, elsewhere)
        if d.when.year is not None or d.role is not Role.BARE
        if not any(side in taken and inside(d.start, [taken[side]]) for side in SIDES)
    ]

    def first(*roles: Role) -> Dated | None:
        return next((d for role in roles for d in dated if d.role is role), None)

    bare = [d for d in dated if d.role is Role.BARE and d.start < main_end]
    signed = first(Role.SIGNED, Role.DATED)
    recorded = first(Role.RECORDED)
    in_remarks = first(Role.SIGNED, Role.DATED, Role.ACKNOWLEDGED) or re.search(
        r"(?i)see (?:remarks|note)|undated", paragraph.masked
    )
    if (
        signed
        and signed.start >= main_end
        and not re.search(
            r"\. (?:It|The \w+) (?:was|is) \w+ (?:on )?$", paragraph.masked[: signed.start]
        )
    ):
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
    if (
        not dated
        and not draft.get(Field.EXECUTED)
        and (year := _A_YEAR.search(paragraph.masked, 0, main_end))
    ):
        taken[Field.EXECUTED] = year.span(1)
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
                r"(?i)(?:\w+ )?(?:acquire[sd]|received|purchased|obtained|took|inherited"
                r"|became (?:the )?owner of) ",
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
