"""A decision as the examiner typed it, put in the record's own names, ids and values."""

import re
from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from titlechain.chain.deciding import FOR_LIFE
from titlechain.evidence.notices import TitlechainError
from titlechain.grammar.estates import estates_named
from titlechain.grammar.provisions import lease_royalty, term_in_months
from titlechain.reading.drafts import Field
from titlechain.reading.gathered.numbering import highest_number
from titlechain.record import decisions as kinds
from titlechain.record.decisions import ENTRY_FIELDS, HEADER, HEADER_FIELDS, Choice
from titlechain.record.instruments import Entry, Record
from titlechain.record.kinds import Estate, InstrumentClass
from titlechain.rulebook.loading import BUNDLED, Rulebook
from titlechain.values.dates import parse_date
from titlechain.values.names import fold, parse_name
from titlechain.values.references import parse_references
from titlechain.values.shares import Basis, fraction_text, parse_share
from titlechain.workbench.titles.dossier import rulebook_of
from titlechain.workbench.titles.looking_up import entry_named, party_named
from titlechain.workbench.titles.settling import resolved_settlement
from titlechain.workbench.titles.standing import Standing, Tract, has_heading

_FIELD_NAMES = {key: field for field, key in ENTRY_FIELDS.items()} | {"instrument": "label"}
_LABEL_OF_A_CLASS = {
    "conveyance": "Deed",
    "succession": "Affidavit of Heirship",
    "correction": "Correction Deed",
    "encumbrance": "Mortgage",
    "release": "Release of Mortgage",
    "evidentiary": "Affidavit",
}
# Fields whose readers pass over what they do not understand, each with an example.
_READERS: dict[str, tuple[Callable[[str], object], str]] = {
    "reference": (parse_references, '"Book 12, Page 34" or "No. 2019-1234"'),
    "cites": (parse_references, '"Book 12, Page 34"'),
    "royalty": (lambda text: lease_royalty(text)[0], "3/16"),
    "term": (term_in_months, '"3 years"'),
}
_LONGEST_VALUE = 20_000


def resolved(choice: Choice, standing: Standing, tract: Tract) -> Choice:
    record, book = standing.records[tract.record].as_decided, standing.book
    match choice:
        case kinds.SameParty(names) | kinds.KeepApart(names):
            one, other = (party_named(record, name) for name in names)
            if one.key == other.key:
                cause = f"both names are read as {one.printed}"
                raise TitlechainError(record.file, cause, "Give two names, or correct one entry.")
            return replace(choice, names=(one.printed, other.printed))
        case kinds.Correct():
            return _correction(choice, record, book)
        case kinds.Reclassify(entry, label):
            return kinds.Reclassify(entry_named(record, entry).id, _label(label, book, record.file))
        case kinds.Exclude() | kinds.DoubleFraction():
            return replace(choice, entry=entry_named(record, choice.entry).id)
        case kinds.AddEntry():
            used = standing.dossier.ids_ever_used(tract.record) | {e.id for e in record.entries}
            return kinds.AddEntry(f"E{highest_number(used) + 1}", _new_fields(choice, record, book))
        case kinds.Heirs():
            return _heirs(choice, record)
        case kinds.Waive() | kinds.Met():
            return resolved_settlement(choice, record, tract.examination)
    return choice


def resolved_for_the_file(choice: Choice, standing: Standing) -> Choice:
    file, dossier = standing.file, standing.dossier
    match choice:
        case kinds.MapColumn(heading, field):
            if field.strip().lower() not in set(Field):
                cause = f'"{field}" is not a field'
                raise TitlechainError(file, cause, f"Use one of: {', '.join(Field)}.")
            if not fold(heading) or not any(
                has_heading(s, heading) for s in standing.sources.values()
            ):
                raise TitlechainError(file, f'no source has a heading "{heading}"', "Check it.")
            return kinds.MapColumn(heading.strip(), field.strip().lower())
        case kinds.MapLabel(printed, label):
            records = (gathering.as_printed for gathering in standing.records.values())
            labels = {fold(e.label): e.label for record in records for e in record.entries}
            if not labels.get(fold(printed)):
                cause = f'no entry is labelled "{printed}"'
                raise TitlechainError(file, cause, "Give the label as it is printed.")
            return kinds.MapLabel(labels[fold(printed)], _label(label, standing.book, file))
        case kinds.RemoveSource(source):
            names = [name for name in dossier.sources if name not in dossier.removed]
            fitting = [n for n in names if n == source] or [
                n for n in names if n.endswith(f"/{source}")
            ]
            if len(fitting) != 1:
                cause = f'it holds no one source called "{source}"'
                raise TitlechainError(file, cause, f"Give one of: {'; '.join(names[:30])}.")
            return kinds.RemoveSource(fitting[0])
        case kinds.UseStandard(name, rulebook):
            if not rulebook and name not in BUNDLED:
                cause = f'there is no standard named "{name}"'
                raise TitlechainError(
                    file, cause, f"Use {' or '.join(BUNDLED)}, or give a rulebook."
                )
            return replace(choice, name=rulebook_of(choice).name if rulebook else name)
        case kinds.Withdraw(decision):
            wanted = f"D{decision.strip().upper().removeprefix('D')}"
            if wanted not in {one.id for one in dossier.in_force}:
                cause = f"no decision {wanted} is in force"
                raise TitlechainError(file, cause, "See which are with: titlechain log.")
            return kinds.Withdraw(wanted)
    return choice


def _field(name: str, allowed: tuple[str, ...], file: str) -> str:
    plain = re.sub(r"[ -]", "_", name.strip().lower())
    if (field := _FIELD_NAMES.get(plain, plain)) not in allowed:
        cause = f'"{name}" is not a field that can be decided here'
        raise TitlechainError(file, cause, f"Use one of: {', '.join(allowed)}.")
    return field


def _correction(choice: kinds.Correct, record: Record, book: Rulebook) -> kinds.Correct:
    of_the_header = choice.entry.strip().lower() == HEADER
    entry = HEADER if of_the_header else entry_named(record, choice.entry).id
    field = _field(choice.field, HEADER_FIELDS if of_the_header else (*ENTRY_FIELDS,), record.file)
    value = _value(field, choice.value, book, record.file)
    if field == "reservation" and parse_share(value) and not estates_named(value):
        estates = {portion.estate for portion in entry_named(record, entry).terms.reservations}
        if estates in ({Estate.MINERALS}, {Estate.SURFACE}):  # a bare share, of the same estate
            value += f" of the {estates.pop()}"
    return kinds.Correct(entry, field, value)


def _value(field: str, typed: str, book: Rulebook, file: str) -> str:
    text = " ".join(typed.split())
    if len(text) > _LONGEST_VALUE:
        raise TitlechainError(
            file, f"the {field} is over {_LONGEST_VALUE:,} characters", "Shorten it."
        )
    if field == "reservation":
        return text or "none"  # a blank would leave the reservation in the remarks standing
    if field == "label":
        return _label(text, book, file)
    if field in ("executed", "recorded") and text:
        when = parse_date(text)
        if not when or when.impossible or not re.search(r"\d{4}", text):
            raise TitlechainError(file, f'"{text}" is not a date', "Write it like 1975-06-30.")
        return when.exact.isoformat() if when.exact else text  # whichever way the list runs
    if text and field in _READERS and not _READERS[field][0](text):
        cause = f'"{text}" was not understood as the {field}'
        raise TitlechainError(file, cause, f"Write it like {_READERS[field][1]}.")
    return text


def _label(typed: str, book: Rulebook, file: str) -> str:
    label = _LABEL_OF_A_CLASS.get(typed.strip(), typed.strip())
    kind = book.labels.kind_of(label) if fold(label) else None
    if kind is None or book.labels.class_of(kind) is InstrumentClass.UNKNOWN:
        cause = f'"{typed}" is not a kind of instrument whose effect the {book.name} standard knows'
        next_step = (
            'Give one such as "Warranty Deed" or "Mortgage"; titlechain standard lists them.'
        )
        raise TitlechainError(file, cause, next_step)
    return label


def _new_fields(choice: kinds.AddEntry, record: Record, book: Rulebook) -> dict[str, str]:
    given = {_field(f, (*ENTRY_FIELDS,), record.file): text for f, text in choice.fields.items()}
    fields = {f: _value(f, text, book, record.file) for f, text in given.items() if text.strip()}
    if "label" not in fields or not fields.keys() & {"grantor", "grantee"}:
        cause = "an entry needs a kind of instrument and its parties"
        raise TitlechainError(record.file, cause, "Give its label, grantor and grantee.")
    return fields


def _heirs(choice: kinds.Heirs, record: Record) -> kinds.Heirs:
    entry, decedent = _death(choice, record)
    shares = [
        (" ".join(name.split()), _heirs_share(share, record.file)) for name, share in choice.shares
    ]
    keys = [parse_name(name).key if fold(name) else "" for name, _ in shares]
    if not all(keys) or len(set(keys)) < len(keys) or parse_name(decedent).key in keys:
        raise TitlechainError(
            record.file, "a taker is unnamed, repeated or the decedent", "Name each once."
        )
    whole = sum((Fraction(share) for _, share in shares if share != FOR_LIFE), Fraction(0))
    if whole != 1:
        cause = f"the shares add up to {fraction_text(whole)}, not the whole"
        raise TitlechainError(record.file, cause, "Give each as a part of what the decedent had.")
    return kinds.Heirs(entry.id, tuple(shares), decedent)


def _death(choice: kinds.Heirs, record: Record) -> tuple[Entry, str]:
    """By the entry that proves the death, or by the decedent's name."""
    by_id = re.fullmatch(r"(?i)E?\d+\w?\+*", choice.entry.strip())
    entries = [entry_named(record, choice.entry)] if by_id else record.entries
    name = choice.decedent if by_id else choice.entry
    key = party_named(record, name).key if name else None
    deaths = [
        (e, d.decedent) for e in entries for d in e.terms.deaths if key in (None, d.decedent.key)
    ]
    if not deaths:
        cause = (
            f"no death is proved by {entries[0].id}"
            if by_id
            else f"no entry proves the death of {name}"
        )
        raise TitlechainError(record.file, cause, "Add the proof of death as an entry first.")
    if len({decedent.key for _, decedent in deaths}) > 1:
        names = "; ".join(decedent.printed for _, decedent in deaths)
        raise TitlechainError(
            record.file, "the entry tells of several deaths", f"Name one: {names}."
        )
    return deaths[0][0], deaths[0][1].printed


def _heirs_share(text: str, file: str) -> str:
    if fold(text) in (FOR_LIFE, "for life", "life estate"):
        return FOR_LIFE
    found = parse_share(text)
    if not found or found.problem or found.share.basis is Basis.NET_ACRES or not found.share.value:
        raise TitlechainError(file, f'"{text}" is not a share', 'Write it like 1/3, or "life".')
    return fraction_text(found.share.value)
