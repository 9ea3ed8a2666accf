"""Merkle trees over SHA-256. Leaves and nodes are hashed apart, so neither passes for the other."""

import hashlib
from collections.abc import Iterable, Sequence

BLOCK = 1024


def _leaf(content: bytes) -> bytes:
    return hashlib.sha256(b"\x00" + content).digest()


def _node(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\x01" + left + right).digest()


def blocks(content: bytes) -> Iterable[bytes]:
    return (content[at : at + BLOCK] for at in range(0, len(content), BLOCK))


class Tree:
    """A node without a partner moves up a level as it is."""

    def __init__(self, leaves: Iterable[bytes]) -> None:
        level = [_leaf(leaf) for leaf in leaves] or [_leaf(b"")]
        self._levels = [level]
        while len(level) > 1:
            pairs = range(0, len(level) - 1, 2)
            level = [_node(level[n], level[n + 1]) for n in pairs] + level[len(pairs) * 2 :]
            self._levels.append(level)
        self.root = level[0].hex()

    def path(self, index: int) -> tuple[str, ...]:
        partners = ((level, (index >> up) ^ 1) for up, level in enumerate(self._levels))
        return tuple(level[n].hex() for level, n in partners if n < len(level))


def root_from(leaf: bytes, index: int, count: int, path: Sequence[str]) -> str | None:
    """None if the path is not that of leaf `index` among `count`."""
    digest, left = _leaf(leaf), list(path)
    if not 0 <= index < count:
        return None
    while count > 1:
        if index ^ 1 < count:
            try:
                partner = bytes.fromhex(left.pop(0))
            except (IndexError, ValueError):
                return None
            digest = _node(partner, digest) if index & 1 else _node(digest, partner)
        index, count = index >> 1, (count + 1) >> 1
    return None if left else digest.hex()
