"""What every layout is reduced to: each entry's fields as passages, not yet parsed."""

from enum import StrEnum

from msgspec import Struct

from titlechain.evidence.notices import Finding, Hold
from titlechain.evidence.passage import EMPTY, Passage


class Field(StrEnum):
    NUMBER = "number"
    LABEL = "label"
    GRANTOR = "grantor"
    GRANTEE = "grantee"
    PARTIES = "parties"
    EXECUTED = "executed"
    ACKNOWLEDGED = "acknowledged"
    EFFECTIVE = "effective"
    RECORDED = "recorded"
    REFERENCE = "reference"
    SERIES = "series"
    BOOK = "book"
    PAGE = "page"
    INSTRUMENT_NUMBER = "instrument_number"
    INTEREST = "interest"
    NET_ACRES = "net_acres"
    MINERAL_INTEREST = "mineral_interest"
    RESERVATION = "reservation"
    ROYALTY = "royalty"
    TERM = "term"
    LAND = "land"
    PARCEL = "parcel"
    REMARKS = "remarks"
    CITES = "cites"
    IGNORED = "ignored"


SIDES = (Field.GRANTOR, Field.GRANTEE)
DATES = (Field.EXECUTED, Field.RECORDED)
REFERENCES = (Field.REFERENCE, Field.BOOK, Field.PAGE, Field.INSTRUMENT_NUMBER)


class Draft(Struct):
    fields: dict[Field, Passage] = {}
    whole: Passage = EMPTY
    number: str | None = None
    implied_label: str | None = None  # "Mortgage", where prose only says "mortgaged"
    percent_column: bool = False
    recited: Passage = EMPTY  # a deed's sentences about names and deaths, which grant nothing
    doubts: list[tuple[str, str, Passage]] = []  # hold code, why, and the words in doubt

    def get(self, field: Field) -> Passage:
        return self.fields.get(field, EMPTY)

    def add(self, field: Field, value: Passage, separator: str = " ") -> None:
        earlier = self.fields.get(field)
        self.fields[field] = Passage.join((earlier, value), separator) if earlier else value

    @property
    def has_both_sides(self) -> bool:
        return bool(self.get(Field.GRANTOR) and self.get(Field.GRANTEE))


class Outline(Struct):
    """One abstract or runsheet, cut into its header, its entries and the text around them."""

    drafts: list[Draft] = []
    header: list[list[Passage]] = []  # rows of cells, or lines as rows of one cell
    notes: list[Passage] = []
    tract: Passage = EMPTY  # from a parcel column or a sheet's name
    numbered_with_others: bool = False  # so that gaps in the numbers are no loss
    of_instruments: bool = False  # not one person's list, so it has no house style to infer
    holds: list[Hold] = []
    findings: list[Finding] = []
    unknown_headings: list[str] = []
