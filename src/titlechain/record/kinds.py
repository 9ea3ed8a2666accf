"""The kinds of instrument that the engine tells apart. A rulebook gives each its labels."""

from enum import StrEnum


class InstrumentClass(StrEnum):
    CONVEYANCE = "conveyance"
    SUCCESSION = "succession"
    CORRECTION = "correction"
    ENCUMBRANCE = "encumbrance"
    RELEASE = "release"
    EVIDENTIARY = "evidentiary"
    UNKNOWN = "unknown"


class Kind(StrEnum):
    WARRANTY_DEED = "warranty_deed"
    DEED = "deed"
    DEED_WITHOUT_WARRANTY = "deed_without_warranty"
    QUITCLAIM = "quitclaim"
    ASSIGNMENT = "assignment"
    PATENT = "patent"
    DEATH_DEED = "death_deed"
    FORECLOSURE_DEED = "foreclosure_deed"
    SHERIFF_DEED = "sheriff_deed"
    TAX_DEED = "tax_deed"
    DIVORCE_DECREE = "divorce_decree"
    PARTITION = "partition"
    TITLE_DECREE = "title_decree"
    PROBATE = "probate"
    WILL = "will"
    HEIRSHIP = "heirship"
    DEATH_PROOF = "death_proof"
    CORRECTION = "correction"
    LIEN = "lien"
    LEASE = "lease"
    EASEMENT = "easement"
    OTHER_BURDEN = "other_burden"
    LIEN_ASSIGNMENT = "lien_assignment"
    LEASE_ASSIGNMENT = "lease_assignment"
    OVERRIDE_ASSIGNMENT = "override_assignment"
    PARTIAL_RELEASE = "partial_release"
    RELEASE = "release"
    REVOCATION = "revocation"
    AUTHORITY = "authority"
    MODIFICATION = "modification"
    EVIDENCE = "evidence"
    AMBIGUOUS = "ambiguous"


class Estate(StrEnum):
    FEE = "fee"
    SURFACE = "surface"
    MINERALS = "minerals"
    ROYALTY = "royalty"
    LEASEHOLD = "leasehold"
    OVERRIDE = "override"
    LIFE_ESTATE = "life_estate"


class BreakType(StrEnum):
    MISSING_LINK = "missing_link"
    GRANTOR_GAP = "grantor_gap"
    OUT_OF_SEQUENCE = "out_of_sequence"
    OVERLAPPING_CONVEYANCE = "overlapping_conveyance"
    FRACTION_MISMATCH = "fraction_mismatch"


GAPS = frozenset({BreakType.MISSING_LINK, BreakType.GRANTOR_GAP})
SUCCESSIONS = frozenset({Kind.PROBATE, Kind.WILL, Kind.HEIRSHIP})
DECREES = frozenset({Kind.DIVORCE_DECREE, Kind.PARTITION, Kind.TITLE_DECREE})
FORCED_SALES = frozenset({Kind.FORECLOSURE_DEED, Kind.SHERIFF_DEED, Kind.TAX_DEED})
RELEASES = frozenset({Kind.RELEASE, Kind.PARTIAL_RELEASE})
