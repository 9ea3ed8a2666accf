"""A figure that a text derives, beside what its own inputs give."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from titlechain.audit.amounts import SHARE, Amount
from titlechain.audit.outline import Statement


class Working(NamedTuple):
    """A figure that the text derives, and what its own inputs give."""

    statement: Statement
    stated: Amount
    computed: Fraction
    how: str
    inputs: Sequence[Statement]
    holds: bool

    @property
    def why(self) -> str:
        hedge = " The figure is hedged, but that does not reconcile it." * (
            self.stated.qualifier == "~"
        )
        result = shown(self.computed, self.stated)
        return f"{self.how} comes to {result}, not {self.stated.text}.{hedge}"


def rounds_to(computed: Fraction, stated: Amount, inputs: Sequence[Amount] = ()) -> bool:
    """Only rounding excuses a difference: of the result's last digit, or of the inputs'."""
    gap = max(stated.low - computed, computed - stated.high)
    if stated.qualifier[:1] in ("<", ">") and stated.qualifier != "<=":
        bounded = computed <= stated.high if stated.qualifier == "<" else computed >= stated.low
        return (bounded and gap <= abs(computed) / 10) or gap <= 0
    rounded = [one for one in inputs if "." in one.text or one.unit == SHARE]
    inherited = min(sum(one.step for one in rounded) / 2, abs(computed) * Fraction(11, 1000))
    own = min(stated.step / 2, abs(computed) / 20)
    hedged = min(stated.slack, abs(computed) * Fraction(3, 200))
    return gap <= max(own, inherited, hedged)


def summed(
    statement: Statement, total: Amount, parts: Sequence[Amount], inputs: Sequence[Statement]
) -> Working:
    low, high = sum(one.low for one in parts), sum(one.high for one in parts)
    holds = any(rounds_to(Fraction(n), total, parts) for n in (low, high)) or low < total.low < high
    return Working(
        statement, total, Fraction(low), " + ".join(p.text for p in parts), inputs, holds
    )


def shown(value: Fraction, like: Amount) -> str:
    """A computed value in the notation of a printed one."""
    if like.unit == SHARE and "%" not in like.text and "cent" not in like.text:
        exact = "/" in like.text or like.in_words
        return str(value) if exact else f"{float(value):.8f}".rstrip("0").rstrip(".")
    figure = re.search(r"\d[\d,.]*(?<![,.])", like.text)
    printed = Fraction(figure[0].replace(",", "")) if figure and figure[0].count(".") < 2 else 0
    if not (figure and printed and like.low == like.high):
        return _digits(value * (100 if like.unit == SHARE else 1) / like.size)
    number = _digits(value * printed / abs(like.low))
    return like.text[: figure.start()].lstrip("-") + number + like.text[figure.end() :]


def _digits(value: Fraction) -> str:
    if value.denominator == 1:
        return f"{value.numerator:,}"
    return f"{float(value):,.4f}".rstrip("0").rstrip(".")
