"""A standard by its name or its path."""

from os import PathLike, fspath
from pathlib import Path

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.decoding import decode
from titlechain.rulebook.loading import BUNDLED, Rulebook, bundled_rulebook, parse_rulebook


def load_standard(standard: str | PathLike[str]) -> Rulebook:
    name = fspath(standard)
    if name.lower() in BUNDLED:
        return bundled_rulebook(name.lower())
    try:
        text = decode(Path(name).read_bytes())
    except OSError:
        text = None
    if text is None:
        raise TitlechainError(
            name,
            "this is neither a bundled standard nor a rulebook file that can be read",
            f"Use {', '.join(BUNDLED)} or the path of a TOML rulebook.",
        )
    return parse_rulebook(text, name)
