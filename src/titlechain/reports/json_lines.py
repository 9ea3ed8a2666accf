"""An examination as one line of JSON, and the schema of that line."""

from fractions import Fraction
from typing import Any

import msgspec

from titlechain.record.examination import Examination
from titlechain.values.shares import fraction_text

_ENCODER = msgspec.json.Encoder(enc_hook=fraction_text)


def to_json(examination: Examination) -> str:
    """The line that `titlechain examine --json` prints."""
    return _ENCODER.encode(examination).decode()


def to_line(examination: Examination) -> bytes:
    return _ENCODER.encode(examination)


def from_line(line: bytes) -> Examination:
    return msgspec.json.decode(line, type=Examination, dec_hook=lambda _, text: Fraction(text))


def json_schema() -> str:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **msgspec.json.schema(Examination, schema_hook=_fraction_schema),
    }
    return msgspec.json.format(msgspec.json.encode(schema), indent=2).decode() + "\n"


def _fraction_schema(custom: type) -> dict[str, Any]:
    if custom is not Fraction:
        raise NotImplementedError(custom)
    return {"type": "string", "pattern": r"^-?[0-9]+/[1-9][0-9]*$"}
