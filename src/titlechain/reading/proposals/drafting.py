"""An entry that only the model found, as a draft made of the source's own words."""

from typing import NamedTuple

from titlechain.grammar.citations import cited_regions
from titlechain.grammar.dating import Role
from titlechain.grammar.grants import read_granting
from titlechain.grammar.identity import identity_statements
from titlechain.grammar.mentions import KnownNames, name_mentions
from titlechain.grammar.parties import parse_side
from titlechain.grammar.sentences import Region, blank, without_values
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.proposals.locating import LEADING_NUMBER, Cited, proposed_share
from titlechain.reading.proposals.notes import Doubt, Outcome, not_found
from titlechain.reading.proposals.proposal import ProposedEntry
from titlechain.record.kinds import InstrumentClass
from titlechain.rulebook.labels import LabelTable
from titlechain.values.references import find_references

_OF_NO_OTHER_INSTRUMENT = (Role.DIED, Role.EFFECTIVE, Role.ACKNOWLEDGED, Role.OTHER)
_DATES = {"executed_on": Field.EXECUTED, "recorded_on": Field.RECORDED}
_CLASSES_ALIKE = {"succession": InstrumentClass.EVIDENTIARY}


class Drafted(NamedTuple):
    """`draft` is None when the parties or the kind were not borne out."""

    draft: Draft | None
    outcomes: dict[str, Outcome]
    doubts: list[Doubt]


def draft_from(proposed: ProposedEntry, cited: Cited, labels: LabelTable) -> Drafted:
    values, spans = proposed.values, cited.words.spans
    regions: dict[Field, Region] = {}
    found = dict.fromkeys(values.keys() - {"recites"}, False)
    sides = cited.sides(values.get("grantor", ""), values.get("grantee", ""))
    if sides:
        regions[Field.GRANTOR], regions[Field.GRANTEE] = sides
        found["grantor"] = found["grantee"] = True
    kind, said = cited.kind(labels, list(sides or ())), values.get("instrument_class", "").lower()
    if kind and kind[2] in (said, _CLASSES_ALIKE.get(said)):
        regions[Field.LABEL], found["instrument_class"] = kind[0], True
    for name, field in _DATES.items():
        if name in values and (dated := cited.date(name, values[name])):
            regions[field], found[name] = (dated.start, dated.end), True
    if values.get("executed_on", "") > values.get("recorded_on", "~"):
        found["executed_on"] = False  # the two may have been swapped
    if "interest" in values:
        found["interest"] = _place_share(values["interest"], cited, regions)
    outcomes: dict[str, Outcome] = {n: "accepted" if ok else "not found" for n, ok in found.items()}
    # One side that is not there whole says nothing against the other.
    absent = [side for side in ("grantor", "grantee") if not cited.name(values.get(side, ""))]
    excused = {"grantor", "grantee"}.difference(absent) if absent else set()
    failed = [name for name in values if found.get(name) is False and name not in excused]
    doubts = [not_found(name, values[name], spans) for name in failed]
    if not (sides and kind and Field.LABEL in regions):
        why = "The model lists an entry without a class and both parties."
        return Drafted(None, outcomes, doubts or [Doubt("model_unverified", why, spans)])
    references = find_references(cited.text)
    elsewhere = [region for region, _ in cited_regions(without_values(cited.text))]
    own = (r for r in references if not any(start <= r.start < end for start, end in elsewhere))
    if (reference := next(own, None)) and (len(references) > 1 or "recites" not in values):
        regions[Field.REFERENCE] = (reference.start, reference.end)
    draft = Draft(whole=cited.words, implied_label=kind[1] or None, recited=cited.words)
    draft.fields = {field: cited.words.cut(*region) for field, region in regions.items()}
    number = LEADING_NUMBER.match(cited.text)
    if number and proposed.entry == f"E{number[1]}":
        draft.number, regions[Field.NUMBER] = number[1], number.span()
    # Whatever else the lines say is left to the grammar of remarks, so no reservation is lost.
    rest = blank(cited.text, (r for f, r in regions.items() if f is not Field.INTEREST), " ")
    draft.fields[Field.REMARKS] = cited.words.reading_as(rest)
    doubts += _borrowed(cited, regions) + _left_over(draft, cited, regions, labels)
    return Drafted(draft, outcomes, doubts)


def _borrowed(cited: Cited, regions: dict[Field, Region]) -> list[Doubt]:
    """Citing one line too many would move a neighbour's share or reservation to this entry."""
    apart = cited.apart_from([r for field, r in regions.items() if field is not Field.INTEREST])
    granting = read_granting(cited.text)
    terms = [region for _, region in (*granting.grants, *granting.reservations, *granting.unread)]
    terms += [(found.start, found.end) for found in cited.shares()]
    for region in sorted(terms):
        if not _outside([region], apart):
            words = cited.words.cut(*region)
            why = f"The model gives {words.quoted(60)} to an entry that it may not belong to."
            return [Doubt("model_unverified", why, words.spans)]
    return []


def _place_share(proposed: str, cited: Cited, regions: dict[Field, Region]) -> bool:
    """A share that is reserved, or only mentioned, is not the one conveyed."""
    granting = read_granting(cited.text)
    apart = [region for _, region in granting.reservations] + granting.passed_over
    free = [f for f in cited.shares() if not any(start <= f.start < end for start, end in apart)]
    fitting = [found for found in free if found.share.value == proposed_share(proposed)]
    if fitting:
        regions[Field.INTEREST] = (fitting[0].start, fitting[0].end)
    return bool(fitting) or (proposed_share(proposed) == 1 and not free)


def _left_over(
    draft: Draft, cited: Cited, regions: dict[Field, Region], labels: LabelTable
) -> list[Doubt]:
    """A date, share, name or deed that nothing accounts for may be what the model passed over."""
    rest = draft.get(Field.REMARKS).text
    granting = read_granting(rest)
    placed = [*regions.values(), *(region for region, _ in cited_regions(without_values(rest)))]
    read = [region for _, region in (*granting.grants, *granting.reservations, *granting.unread)]
    read += [*granting.passed_over, *placed]
    days = {item.when for item in cited.dated() if (item.start, item.end) in regions.values()}
    sides = [parse_side(draft.get(field).text) for field in (Field.GRANTOR, Field.GRANTEE)]
    known = KnownNames(party.name for side in sides for party in side.parties)
    joined = identity_statements(cited.text, sides[0], sides[1], known)
    named = {*known.names, *(name.key for statement in joined for name in statement.names)}
    masked = without_values(rest)
    labelled = list(labels.find(masked))
    unlabelled = blank(masked, ((start, end) for start, end, _ in labelled), " ")
    # A reservation with no full stop runs on into the next entry, so it does not explain these.
    of_another_deed = [
        *(
            (item.start, item.end)
            for item in cited.dated()
            if item.role not in _OF_NO_OTHER_INSTRUMENT and item.when not in days
        ),
        *(
            (start, end)
            for start, end, kind in labelled
            if labels.class_of(kind) is InstrumentClass.CONVEYANCE
        ),
    ]
    loose = [
        *((found.start, found.end) for found in cited.shares()),
        *(
            (mention.start, mention.end)
            for mention in name_mentions(unlabelled, known)
            if len(mention.name.words) > 1 and mention.name.key not in named
        ),
        *(
            (start, end)
            for start, end, kind in labelled
            if labels.class_of(kind) is not InstrumentClass.EVIDENTIARY
        ),
    ]
    unexplained = sorted({*_outside(loose, read), *_outside(of_another_deed, placed)})
    if not unexplained:
        return []
    words = [cited.words.cut(*region) for region in unexplained[:4]]
    why = f"The model's reading does not account for {', '.join(one.quoted(60) for one in words)}."
    return [Doubt("model_omitted", why, tuple(span for one in words for span in one.spans))]


def _outside(regions: list[Region], covered: list[Region]) -> list[Region]:
    return [r for r in regions if not any(start <= r[0] < end for start, end in covered)]
