"""What calls used, and what that costs."""

import re
from decimal import Decimal
from typing import NamedTuple

from titlechain.evidence.notices import TitlechainError


class Tokens(NamedTuple):
    """`cached` is the part of `input` that the provider read from its own cache."""

    input: int = 0
    output: int = 0
    cached: int = 0


class RateCard(NamedTuple):
    """For each million tokens, in whatever currency the user gave."""

    input: Decimal
    output: Decimal
    cached: Decimal

    @classmethod
    def parse(cls, text: str) -> "RateCard":
        pairs = [
            re.fullmatch(r" *(input|output|cached) *= *(\d{1,9}(?:\.\d{1,9})?) *", part)
            for part in text.split(",")
        ]
        rates = {pair[1]: Decimal(pair[2]) for pair in pairs if pair}
        if not all(pairs) or not rates.keys() >= {"input", "output"}:
            next_step = 'Give prices for a million tokens, like "input=3,output=15,cached=0.30".'
            raise TitlechainError("TITLECHAIN_RATE_CARD", f'"{text}" is not a rate card', next_step)
        return cls(rates["input"], rates["output"], rates.get("cached", rates["input"]))

    def cost(self, tokens: Tokens) -> Decimal:
        fresh = (tokens.input - tokens.cached) * self.input
        return (fresh + tokens.cached * self.cached + tokens.output * self.output) / 10**6
