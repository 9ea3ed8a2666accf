"""Which model to call, from the environment or a `.env` file."""

import ipaddress
import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import dotenv_values

from titlechain.evidence.notices import TitlechainError
from titlechain.llm.usage import RateCard

OPENAI, ANTHROPIC = "openai-compatible", "anthropic"
_PREFIX = "TITLECHAIN_"


@dataclass(frozen=True)
class Settings:
    provider: str
    base_url: str
    model: str
    api_key: str = field(default="", repr=False)
    max_calls_per_day: int = 200
    max_tokens: int = 8192
    timeout: float = 120.0
    concurrency: int = 4
    sends_schema: bool = True
    rates: RateCard | None = None

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def is_local(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def destination(self) -> str:
        """In words for the user. A path or a query could hold a secret, so neither is shown."""
        parts = urlsplit(self.base_url)
        where = "on this machine" if self.is_local else "off this machine"
        plain = ", unencrypted" * (parts.scheme == "http" and not self.is_local)
        return f"{self.model} at {parts.scheme}://{parts.netloc} ({where}{plain})"

    def redacted(self, text: str) -> str:
        return text.replace(self.api_key, "[key]") if len(self.api_key) > 7 else text


def load_settings() -> Settings:
    try:
        from_file = dotenv_values(Path(".env"), interpolate=False, encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError):
        raise TitlechainError(".env", "it could not be read", "Save it as UTF-8 text.") from None
    values = {
        name.removeprefix(_PREFIX): value.strip()
        for name, value in (*from_file.items(), *os.environ.items())
        if name.startswith(_PREFIX) and value and value.strip()
    }
    provider = values.get("PROVIDER", OPENAI).lower()
    if provider not in (OPENAI, ANTHROPIC):
        raise _wrong("PROVIDER", f'"{provider}" is not a provider', f"Use {OPENAI} or {ANTHROPIC}.")
    if "MODEL" not in values:
        raise _wrong("MODEL", "no model is named", "Set it, or leave out --reader.")
    key = values.get("API_KEY", "")
    if not (key.isascii() and key.isprintable()):
        raise _wrong("API_KEY", "it has characters that no key has", "Copy it again.")
    return Settings(
        provider,
        _base_url(values.get("BASE_URL") or "https://api.anthropic.com" * (provider == ANTHROPIC)),
        values["MODEL"],
        key,
        int(_number(values, "MAX_CALLS_PER_DAY", Settings.max_calls_per_day, 0, 10**9)),
        int(_number(values, "MAX_TOKENS", Settings.max_tokens, 1, 10**7)),
        _number(values, "TIMEOUT", Settings.timeout, 0.1, 86_400),
        int(_number(values, "CONCURRENCY", Settings.concurrency, 1, 64)),
        values.get("SEND_SCHEMA", "yes").lower() not in ("no", "0", "false", "off"),
        RateCard.parse(values["RATE_CARD"]) if "RATE_CARD" in values else None,
    )


def _wrong(name: str, cause: str, next_step: str) -> TitlechainError:
    return TitlechainError(_PREFIX + name, cause, next_step)


def _base_url(text: str) -> str:
    example = "Give one such as http://127.0.0.1:8080/v1, and any key in TITLECHAIN_API_KEY."
    try:
        parts = urlsplit(text)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or "@" in parts.netloc or not text.isprintable():
        raise _wrong(
            "BASE_URL", "it is not a plain web address" if text else "it is not set", example
        )
    return text


def _number(
    values: Mapping[str, str], name: str, default: float, least: float, most: float
) -> float:
    try:
        number = float(values.get(name, default))
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise _wrong(
            name, f'"{values[name]}" is not usable', f"Give a number from {least} to {most:,}."
        )
    return number
