"""A caption written out again, in labels that read back to the same caption."""

from fractions import Fraction

from titlechain.record.instruments import Caption
from titlechain.record.kinds import Estate
from titlechain.values.shares import find_shares, fraction_text


def restated(caption: Caption) -> tuple[tuple[str, str], ...]:
    """The header in labels that read back to the same caption."""
    rows = [
        ("Tract", caption.tract),
        ("County", caption.county),
        ("State", caption.state),
        ("Gross acres", _acres_text(caption.gross_acres)),
        ("Unit acres", _acres_text(caption.unit_acres)),
        ("Interest abstracted", caption.estate),
        ("Certified through", caption.certified_through),
    ]
    for side, estate in zip(caption.opening, caption.opening_estates, strict=True):
        label = {Estate.SURFACE: "Surface owner", Estate.MINERALS: "Mineral owner"}.get(
            estate or Estate.FEE, "Record owner"
        )
        shares = [party.share.value for party in side.parties if party.share]
        unstated = shares and not find_shares(side.printed)
        rows.append(
            (
                label,
                f"{side.printed} ({fraction_text(sum(shares, Fraction(0)))})"
                if unstated
                else side.printed,
            )
        )
    return tuple((label, str(value)) for label, value in rows if value)


def _acres_text(acres: Fraction | None) -> str | None:
    return None if acres is None else f"{float(acres):.10f}".rstrip("0").rstrip(".")
