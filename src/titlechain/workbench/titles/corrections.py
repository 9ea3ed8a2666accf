"""A typed field or entry, checked and put in a form that every reader takes alike."""

import re
from collections.abc import Callable

from titlechain.evidence.notices import TitlechainError
from titlechain.grammar.estates import estates_named
from titlechain.grammar.provisions import lease_royalty, term_in_months
from titlechain.reading.gathered.marking import field_text, header_as_printed
from titlechain.record import decisions as kinds
from titlechain.record.decisions import ENTRY_FIELDS, HEADER, HEADER_FIELDS
from titlechain.record.instruments import Record
from titlechain.record.kinds import Estate, InstrumentClass
from titlechain.rulebook.loading import Rulebook
from titlechain.values.dates import parse_date
from titlechain.values.land import parse_land
from titlechain.values.names import fold
from titlechain.values.references import parse_references
from titlechain.values.shares import parse_share
from titlechain.workbench.titles.looking_up import entry_named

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
    "royalty": (lambda text: 0 < (lease_royalty(text)[0] or 0) < 1, "3/16"),
    "land": (lambda text: parse_land(text).plots or len(text.split()) > 3, '"NE/4 Sec 9-4N-2W"'),
    "term": (term_in_months, '"3 years"'),
}
_LONGEST_VALUE = 20_000


def _field(name: str, allowed: tuple[str, ...], file: str) -> str:
    plain = re.sub(r"[ -]", "_", name.strip().lower())
    if (field := _FIELD_NAMES.get(plain, plain)) not in allowed:
        cause = f'"{name}" is not a field that can be decided here'
        raise TitlechainError(file, cause, f"Use one of: {', '.join(allowed)}.")
    return field


def resolved_correction(choice: kinds.Correct, record: Record, book: Rulebook) -> kinds.Correct:
    of_the_header = choice.entry.strip().lower() == HEADER
    entry = HEADER if of_the_header else entry_named(record, choice.entry).id
    field = _field(choice.field, HEADER_FIELDS if of_the_header else (*ENTRY_FIELDS,), record.file)
    value = _value(field, choice.value, book, record.file)
    if field == "reservation" and parse_share(value) and not estates_named(value):
        estates = {portion.estate for portion in entry_named(record, entry).terms.reservations}
        if estates in ({Estate.MINERALS}, {Estate.SURFACE}):  # a bare share, of the same estate
            value += f" of the {estates.pop()}"
    return kinds.Correct(entry, field, value, _as_printed(record, entry, field))


def _as_printed(record: Record, entry_id: str, field: str) -> str:
    if entry_id == HEADER:
        return header_as_printed(record.caption, field)
    entry = entry_named(record, entry_id)
    earlier = entry.decided.get(ENTRY_FIELDS[field]) or entry.decided.get("entry")
    return earlier.printed if earlier else field_text(entry, field)


def _value(field: str, typed: str, book: Rulebook, file: str) -> str:
    text = " ".join(typed.split())
    if len(text) > _LONGEST_VALUE:
        raise TitlechainError(
            file, f"the {field} is over {_LONGEST_VALUE:,} characters", "Shorten it."
        )
    if field == "reservation":
        return text or "none"  # a blank would leave the reservation in the remarks standing
    if field == "label":
        return known_label(text, book, file)
    if field in ("executed", "recorded") and text:
        when = parse_date(text)
        if not when or when.impossible or not re.search(r"\d{4}", text):
            raise TitlechainError(file, f'"{text}" is not a date', "Write it like 1975-06-30.")
        return when.exact.isoformat() if when.exact else text  # whichever way the list runs
    if text and field in _READERS and not _READERS[field][0](text):
        cause = f'"{text}" was not understood as the {field}'
        raise TitlechainError(file, cause, f"Write it like {_READERS[field][1]}.")
    return text


def known_label(typed: str, book: Rulebook, file: str) -> str:
    label = _LABEL_OF_A_CLASS.get(typed.strip(), typed.strip())
    kind = book.labels.kind_of(label) if fold(label) else None
    if kind is None or book.labels.class_of(kind) is InstrumentClass.UNKNOWN:
        cause = f'"{typed}" is not a kind of instrument whose effect the {book.name} standard knows'
        next_step = (
            'Give one such as "Warranty Deed" or "Mortgage"; titlechain standard lists them.'
        )
        raise TitlechainError(file, cause, next_step)
    return label


def new_fields(choice: kinds.AddEntry, record: Record, book: Rulebook) -> dict[str, str]:
    given = {_field(f, (*ENTRY_FIELDS,), record.file): text for f, text in choice.fields.items()}
    fields = {f: _value(f, text, book, record.file) for f, text in given.items() if text.strip()}
    if "label" not in fields or not fields.keys() & {"grantor", "grantee"}:
        cause = "an entry needs a kind of instrument and its parties"
        raise TitlechainError(record.file, cause, "Give its label, grantor and grantee.")
    return fields
