"""The shape of a rulebook file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from titlechain.record.kinds import BreakType, InstrumentClass, Kind


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """The switches. Each description is the rule as the readable standard prints it."""

    short_of_whole: Annotated[
        bool,
        Meta(
            description=(
                "A quitclaim that states no share passes what its grantor has. "
                "Any other such deed claims to "
                "pass the whole, less what it keeps back. If its grantors have less and the "
                "grantee never "
                "gathers the rest, the tract is held. A mineral deed with no share is held too."
            )
        ),
    ] = False
    name_variance: Annotated[
        bool,
        Meta(
            description=(
                "Names that differ by a dropped or spelled-out middle name, an abbreviation "
                "such as Wm., "
                '"The" or "&" are presumed one party when only one holder fits. '
                "Different initials and "
                "Jr. are never passed over. An added Sr. is held."
            )
        ),
    ] = False
    spouse_joins: Annotated[
        bool,
        Meta(
            description=(
                "A spouse who signs without a record interest is not a stranger. "
                "Neither tenant by the "
                "entirety can convey alone. Where spouses took with no stated tenancy, a "
                "death, a divorce "
                "or a deed by one of them is held unless `spouses_take_as` is set."
            )
        ),
    ] = False
    fiduciary: Annotated[
        bool,
        Meta(
            description=(
                "An executor, administrator, guardian or agent conveys for the person "
                "represented, and an "
                "executor's sale takes the land from the devisees. "
                "Unrecorded authority is a requirement. "
                "An agent cannot convey once the principal has died. "
                "A trust holds, whoever its trustee is."
            )
        ),
    ] = False
    succession: Annotated[
        bool,
        Meta(
            description=(
                "A probated will, a decree of distribution or an affidavit of death and heirs "
                "is a link, "
                "dated at the death. Stated shares govern; otherwise heirs of one degree share "
                "equally and "
                "descendants divide their parent's share. Held: "
                "an unprobated will that would matter, a dead "
                "owner with no takers, proofs that conflict, a spouse beside other heirs with "
                "no shares "
                "stated, and a division that would differ by head unless `descendants_take` is set."
            )
        ),
    ] = False
    survivorship: Annotated[
        bool,
        Meta(
            description=(
                "On proof of death a joint tenant's share goes to the survivors, whatever a "
                "will says. A "
                "deed by one tenant severs that share. A mortgage by one does not, and dies "
                "with its maker."
            )
        ),
    ] = False
    life_estates: Annotated[
        bool,
        Meta(
            description=(
                "A life estate is listed beside the remainder and ends on proof of the life "
                "tenant's death."
            )
        ),
    ] = False
    death_deeds: Annotated[
        bool,
        Meta(
            description=(
                "A transfer-on-death or enhanced life estate deed passes what its grantor "
                "still holds at "
                "death, unless it was revoked or replaced."
            )
        ),
    ] = False
    forced_transfer: Annotated[
        bool,
        Meta(
            description=(
                "A foreclosure passes what the debtor had when the lien attached, and later "
                "interests are "
                "listed as apparently ended. Sheriff's deeds and divorce, partition and "
                "quiet-title decrees "
                "take only from the parties they name. A tax deed is a link, and is held."
            )
        ),
    ] = False
    reservations: Annotated[
        bool,
        Meta(
            description=(
                "Surface, minerals and royalty are kept apart once a deed or a reservation "
                "severs them. "
                "Excepting an earlier reservation keeps nothing new. "
                "An interest that lasts only as long as "
                "production, or is limited in depth, is held."
            )
        ),
    ] = False
    duhig: Annotated[
        bool,
        Meta(
            description=(
                "When a warranty deed says nothing of minerals already outstanding, the "
                "grantee's purported "
                "share is filled first and the grantor's reservation takes what is left."
            )
        ),
    ] = False
    after_acquired_title: Annotated[
        bool,
        Meta(
            description=(
                "A deed signed before its grantor had title is still an out_of_sequence break. "
                "The later "
                "title passes under a warranty, and does not pass under a quitclaim."
            )
        ),
    ] = False
    double_fraction: Annotated[
        bool,
        Meta(
            description=(
                '"A fraction of 1/8" in a deed or will has two readings and is held, with both '
                "shown, "
                "unless `double_fraction_means` is set. Every other product is multiplied."
            )
        ),
    ] = False
    corrected: Annotated[
        bool,
        Meta(
            description=(
                "A correction that restates a share, the land or a name amends the deed it "
                "cites. It is held "
                "if the party who loses did not sign it, or if someone else has taken in the "
                "meantime."
            )
        ),
    ] = False
    curative_quitclaims: Annotated[
        bool,
        Meta(
            description=(
                "A quitclaim to the present holder is no break, though its grantor is a "
                "stranger or has "
                "nothing left."
            )
        ),
    ] = False
    liens: Annotated[
        bool,
        Meta(
            description=(
                "A lien stays open until its holder's release cites it or a foreclosure ends "
                "it. A release "
                "that cites nothing closes the one open lien between its parties. "
                "An assignment changes the "
                "holder, and a partial release leaves the lien open. "
                "A deed that keeps a vendor's lien is "
                "also a lien. An open lien is a requirement, not a break."
            )
        ),
    ] = False
    leases: Annotated[
        bool,
        Meta(
            description=(
                "A lease covers only its lessor's share. Royalty, non-participating royalty, "
                "overrides, "
                "working interest and unleased shares add up to 1. "
                "With no royalty of record there is no "
                "revenue table. A lease past its primary term is expired unless held by production."
            )
        ),
    ] = False
    land: Annotated[
        bool,
        Meta(
            description=(
                "Aliquot parts and lots are compared exactly, and a tract is split where its "
                "ownership "
                "differs. Land that cannot be compared is taken as the captioned tract, and is "
                "held if that "
                "alone produces a double sale."
            )
        ),
    ] = False
    spouses_take_as: Annotated[
        Literal["unset", "common", "entirety"],
        Meta(
            description=(
                'How spouses hold when their deed does not say: "common" or "entirety". '
                "States differ."
            )
        ),
    ] = "unset"
    descendants_take: Annotated[
        Literal["unset", "by_stock", "by_head"],
        Meta(
            description=(
                'How grandchildren divide where it matters: "by_stock" (per stirpes) or '
                '"by_head" (per '
                "capita at each generation). States differ."
            )
        ),
    ] = "unset"
    double_fraction_means: Annotated[
        Literal["unset", "product", "first_fraction"],
        Meta(
            description=(
                'Whether 1/2 of 1/8 is the "product" (1/16) or the "first_fraction" (1/2 of '
                "the minerals, "
                "or half the lease royalty). States differ."
            )
        ),
    ] = "unset"


class KindLabels(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Kind
    instrument_class: InstrumentClass = field(name="class")
    labels: tuple[str, ...] = ()


class RulebookFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str = ""
    break_precedence: tuple[BreakType, ...] = ()
    filler_words: str = ""
    rules: Rules = Rules()
    abbreviations: dict[str, str] = {}
    kinds: tuple[KindLabels, ...] = ()
