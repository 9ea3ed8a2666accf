"""What an examiner may decide. Title files store these, so their names and fields never change."""

from typing import ClassVar, Literal

from msgspec import Struct

from titlechain.values.names import fold, parse_name

HEADER = "header"
# Each field that can be corrected, with the key that its evidence has in a result.
ENTRY_FIELDS = {
    "label": "instrument_class",
    "grantor": "grantor",
    "grantee": "grantee",
    "executed": "executed_on",
    "recorded": "recorded_on",
    "reference": "reference",
    "interest": "interest",
    "land": "land",
    "remarks": "remarks",
    "reservation": "reservations",
    "royalty": "royalty",
    "term": "term",
    "cites": "recites",
}
HEADER_FIELDS = ("tract", "county", "state", "gross_acres", "unit_acres", "opening")


class _Choice(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    """A later choice with the same `subject` supersedes an earlier one."""

    of_the_whole_file: ClassVar[bool] = False

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def entries(self) -> tuple[str, ...]:
        return ()


class _AboutTwoNames(_Choice, frozen=True):
    names: tuple[str, str]

    @property
    def subject(self) -> object:
        return frozenset(parse_name(name).key for name in self.names)


class SameParty(_AboutTwoNames, frozen=True, tag="same-party"):
    @property
    def summary(self) -> str:
        return f"{self.names[0]} and {self.names[1]} are one party."


class KeepApart(_AboutTwoNames, frozen=True, tag="keep-apart"):
    @property
    def summary(self) -> str:
        return f"{self.names[0]} and {self.names[1]} are different parties."


class _AboutAnEntry(_Choice, frozen=True):
    entry: str

    @property
    def subject(self) -> object:
        return self.kind, self.entry

    @property
    def entries(self) -> tuple[str, ...]:
        return () if self.entry == HEADER else (self.entry,)


class Correct(_AboutAnEntry, frozen=True, tag="correct"):
    field: str
    value: str
    printed: str = ""

    @property
    def subject(self) -> object:
        return self.entry, self.field

    @property
    def summary(self) -> str:
        place = "the header" if self.entry == HEADER else self.entry
        value = f'"{self.value}"' if self.value else "blank"
        printed = f', not "{self.printed}" as printed' * (self.printed not in ("", self.value))
        return f"In {place}, {self.field.replace('_', ' ')} is {value}{printed}."


class Reclassify(_AboutAnEntry, frozen=True, tag="reclassify"):
    label: str

    @property
    def subject(self) -> object:
        return self.entry, "label"

    @property
    def summary(self) -> str:
        return f'{self.entry} is read as "{self.label}".'


class Exclude(_AboutAnEntry, frozen=True, tag="exclude"):
    @property
    def summary(self) -> str:
        return f"{self.entry} is excluded."


class AddEntry(_AboutAnEntry, frozen=True, tag="add-entry"):
    entry: str = ""
    fields: dict[str, str] = {}

    @property
    def summary(self) -> str:
        label, grantor, grantee = (self.fields.get(f) for f in ("label", "grantor", "grantee"))
        parties = " to ".join(filter(None, (grantor, grantee)))
        return f"{self.entry} is added: {label}, {parties}."


class DoubleFraction(_AboutAnEntry, frozen=True, tag="double-fraction"):
    reading: Literal["product", "first-fraction"]

    @property
    def summary(self) -> str:
        means = "the product" if self.reading == "product" else "the first fraction alone"
        return f"The double fraction in {self.entry} means {means}."


class Heirs(_AboutAnEntry, frozen=True, tag="heirs"):
    """A share is a fraction of what the decedent had, or "life"."""

    shares: tuple[tuple[str, str], ...]
    decedent: str = ""
    proofs: tuple[str, ...] = ()  # the entries that told of the death when this was decided

    @property
    def subject(self) -> object:
        return self.kind, parse_name(self.decedent).key

    @property
    def summary(self) -> str:
        shares = "; ".join(f"{name} {share}" for name, share in self.shares)
        return f"On the death of {self.decedent} ({self.entry}), the takers are: {shares}."


class Problem(Struct, frozen=True):
    """A requirement as it stood when it was settled, since its number changes."""

    code: str
    entries: tuple[str, ...]
    text: str


class Settle(_Choice, frozen=True):
    """`under` names the owners to whose shares the grantor after a gap is taken to succeed."""

    requirement: str
    under: tuple[str, ...] = ()
    claim_stands: bool = False
    problem: Problem = Problem("", (), "")

    @property
    def subject(self) -> object:
        return self.problem

    @property
    def entries(self) -> tuple[str, ...]:
        return self.problem.entries

    @property
    def summary(self) -> str:
        verb = "Waived" if isinstance(self, Waive) else "Requirement met"
        where = f" ({', '.join(self.entries)})" if self.entries else ""
        outcome = (
            f" The grantor is taken to have succeeded to {' and '.join(self.under)}."
            if self.under
            else " The share remains a claim." * self.claim_stands
        )
        return f"{verb}{where}: {self.problem.text}{outcome}"


class Waive(Settle, frozen=True, tag="waive"):
    pass


class Met(Settle, frozen=True, tag="met"):
    pass


class _AboutTheFile(_Choice, frozen=True):
    of_the_whole_file: ClassVar[bool] = True


class MapColumn(_AboutTheFile, frozen=True, tag="map-column"):
    heading: str
    field: str

    @property
    def subject(self) -> object:
        return self.kind, fold(self.heading)

    @property
    def summary(self) -> str:
        return f'The heading "{self.heading}" is read as {self.field.replace("_", " ")}.'


class MapLabel(_AboutTheFile, frozen=True, tag="map-label"):
    printed: str
    label: str

    @property
    def subject(self) -> object:
        return self.kind, fold(self.printed)

    @property
    def summary(self) -> str:
        return f'Every "{self.printed}" is read as "{self.label}".'


class RemoveSource(_AboutTheFile, frozen=True, tag="remove-source"):
    source: str

    @property
    def subject(self) -> object:
        return self.kind, self.source

    @property
    def summary(self) -> str:
        return f"The file {self.source} is set aside."


class AuditOnly(RemoveSource, frozen=True, tag="audit-only"):
    """An opinion is kept in the file to be audited, and is set aside as evidence of title."""

    @property
    def subject(self) -> object:
        return "remove-source", self.source

    @property
    def summary(self) -> str:
        return f"The file {self.source} is audited, and is not read as a record."


class Canonical(_AboutTheFile, frozen=True, tag="canonical"):
    """`concept` is the subject of an audit's finding."""

    concept: str
    value: str

    @property
    def subject(self) -> object:
        return self.kind, fold(self.concept)

    @property
    def summary(self) -> str:
        return f'In an audit, "{self.concept}" is {self.value}.'


class UseStandard(_AboutTheFile, frozen=True, tag="standard"):
    """`rulebook` is the text of a standard that is not bundled."""

    name: str
    rulebook: str = ""

    @property
    def subject(self) -> object:
        return self.kind

    @property
    def summary(self) -> str:
        return f"The standard is {self.name}."


class Withdraw(_AboutTheFile, frozen=True, tag="withdraw"):
    decision: str

    @property
    def subject(self) -> object:
        return self.kind, self.decision

    @property
    def summary(self) -> str:
        return f"{self.decision} is withdrawn."


Choice = (
    SameParty
    | KeepApart
    | Correct
    | Reclassify
    | Exclude
    | AddEntry
    | DoubleFraction
    | Heirs
    | Waive
    | Met
    | MapColumn
    | MapLabel
    | RemoveSource
    | AuditOnly
    | Canonical
    | UseStandard
    | Withdraw
)


class Decision(Struct, frozen=True, kw_only=True):
    """`record` numbers the list or stack that it concerns, and is None for the whole file."""

    id: str
    choice: Choice
    by: str
    at: str
    reason: str
    record: int | None = None
    supersedes: str | None = None
