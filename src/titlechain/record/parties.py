"""The parties on one side of an instrument."""

from enum import StrEnum

from msgspec import Struct

from titlechain.values.names import Name
from titlechain.values.shares import Share


class Capacity(StrEnum):
    EXECUTOR = "executor"  # or administrator, or personal representative
    GUARDIAN = "guardian"
    AGENT = "agent"
    TRUSTEE = "trustee"
    OFFICER = "officer"  # a sheriff, commissioner, tax collector or court
    HEIRS = "heirs"  # "the heirs of X", unnamed


class Tenancy(StrEnum):
    COMMON = "common"
    JOINT = "joint"
    ENTIRETY = "entirety"


class Party(Struct, frozen=True):
    name: Name
    capacity: Capacity | None = None
    acts_for: Name | None = None
    spouse: Name | None = None
    share: Share | None = None  # as printed beside the name
    deceased: bool = False
    for_life: bool = False
    joins_as_spouse: bool = False  # the "wife" of "John Smith and wife, Mary"

    @property
    def principal(self) -> Name:
        """Whose interest this party conveys or takes."""
        return self.acts_for or self.name


class Side(Struct, frozen=True):
    printed: str = ""
    parties: tuple[Party, ...] = ()
    tenancy: Tenancy | None = None
    others_unnamed: bool = False  # "et al."
    spouse_unnamed: bool = False  # "et ux."
    aliases: tuple[tuple[Name, Name], ...] = ()
    unread: str | None = None  # words of the cell that are neither a name nor a known description
