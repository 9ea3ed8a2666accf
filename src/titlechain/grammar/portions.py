"""One share in granting words, with the estate that it is a share of."""

import re

from msgspec.structs import replace

from titlechain.grammar.estates import ROYALTY, estates_named, one_estate
from titlechain.grammar.segments import Segment
from titlechain.record.instruments import Portion
from titlechain.record.kinds import Estate
from titlechain.values.names import Name, fold
from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis, FoundShare

_OF_ROYALTY = pattern(
    r"\)? ?(?:\w+ ){0,3}?(?:of|in(?: and to)?) (?:(?:the|all|any|said|lease|lessor's|landowner's"
    r"|grantors?'s?|his|her|my|oil|gas|and|other|minerals?|future|of),? )*(?:royalt|ri\b)"
)


def keeper_of(segment: Segment) -> Name | None:
    """The one co-grantor whom the clause names."""
    said = fold(segment.visible[slice(*segment.clause)]).split()
    named = [name for name in segment.grantors if name.words[0] in said]
    return named[0] if len(named) == 1 else None


def portion_at(segment: Segment, found: FoundShare, reach: int) -> Portion:
    after = segment.visible[found.start : reach]
    previous_end = max(
        [segment.region[0], *(s.end for s in segment.shares if s.end <= found.start)]
    )
    before = segment.visible[previous_end : found.start]
    labelled_before = re.search(
        r"(?i)(?:[:=-]|\bof|\bis|\bbe|\w) ?\(?(?:an? )?(?:undivided |und\.? )?$", before
    ) and estates_named(before)
    leads = (
        labelled_before
        and previous_end == segment.region[0]
        and not re.search(r"(?i)\band\b[^,]*$|,[^,]*$", before[-20:])
    )
    named = (
        estates_named(before)
        if leads and not estates_named(after.split(",")[0])
        else estates_named(after)
    )
    if (
        not named
        and found is segment.shares[0]
        and len(segment.shares) > 1
        and re.fullmatch(
            r"(?i)[^,;]*(?:\(|being|,| and|&) ?(?:an? )?", after[found.end - found.start :]
        )
    ):
        named = estates_named(segment.visible[reach : segment.region[1]])
    estate = one_estate(named, after)
    paid_from_production = re.search(r"(?i)produced(?:,| and) saved", after) and not re.search(
        r"(?i)\bunder\b|mineral (?:interest|estate)", after
    )
    if estate is Estate.MINERALS and (
        paid_from_production
        or re.search(
            rf"(?i)(?:{ROYALTY})(?: interest)?(?: \(\w+\))? (?:of|equal to"
            r"|being) (?:an? )?(?:undivided )?$",
            before,
        )
    ):
        estate = Estate.ROYALTY
    share = found.share
    floating = False
    if estate is Estate.ROYALTY:
        clause = segment.visible[slice(*segment.clause)].lower()
        of_royalty = _OF_ROYALTY.match(segment.visible, found.end) or share.basis in (
            Basis.HOLDING,
            Basis.ALL,
        )
        floating = "floating" in clause or (
            bool(of_royalty) and "fixed" not in clause and "of production" not in after
        )
    return Portion(
        share,
        estate,
        floating,
        " ".join(after.split())[:80].strip(" .,;"),
        segment.mode == "except",
    )


def restated(first: Portion, again: Portion) -> Portion:
    """ "40 net acres, being a 1/4 interest": a plain fraction of the whole needs no arithmetic."""
    plain = again.share if again.share and again.share.basis is Basis.WHOLE else None
    vague = first.share is not None and first.share.basis is not Basis.WHOLE
    share = (
        replace(plain, own=bool(first.share and first.share.basis is Basis.ALL))
        if plain and vague
        else first.share
    )
    return replace(first, share=share, estate=first.estate or again.estate)
