"""An answer's address: the hash of all that it depends on, and of no path, time or user."""

import hashlib
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from titlechain.answers.merkle import Tree, blocks
from titlechain.evidence.source import Source

# Raise it with any change to what is found, quoted or labelled. It also renews every index.
POLICY = "2"


class Fingerprint(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """`root` is over the file's bytes. A file that is not text also has a root over its reading."""

    sha256: str
    size: int
    root: str
    text_size: int
    text_root: str


class Address(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`sources` is the Merkle root of their fingerprints. `ledger` hashes what the engine said."""

    sources: str
    decisions: str
    ledger: str
    question: str
    given: str | None
    model: str
    reranker: str
    policy: str

    @property
    def key(self) -> str:
        return digest_of(self)


def canonical(value: object) -> bytes:
    return msgspec.json.encode(value, order="sorted")


def digest_of(value: object) -> str:
    return hashlib.sha256(canonical(value)).hexdigest()


def root_of(fingerprints: Iterable[Fingerprint]) -> str:
    return Tree(map(canonical, sorted(set(fingerprints)))).root


def text_read_from(source: Source) -> bytes:
    """Empty for a text file, whose quotations are proved from its own bytes."""
    if source.lines:
        return b""
    lines = (line.text for line in (source.document.lines if source.document else ()))
    rows = (" | ".join(filter(None, row)) for sheet in source.sheets for row in sheet.rows)
    return "\n".join((*lines, *rows)).encode(errors="replace")


def fingerprint(content: bytes, source: Source) -> Fingerprint:
    text = text_read_from(source)
    return Fingerprint(
        hashlib.sha256(content).hexdigest(),
        len(content),
        Tree(blocks(content)).root,
        len(text),
        Tree(blocks(text)).root if text else "",
    )
