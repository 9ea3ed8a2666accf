"""A standard by its name or its path."""

from os import PathLike, fspath
from pathlib import Path

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.decoding import decode
from titlechain.record.decisions import UseStandard
from titlechain.rulebook.loading import BUNDLED, Rulebook, bundled_rulebook, parse_rulebook


def load_standard(standard: str | PathLike[str]) -> Rulebook:
    name = fspath(standard)
    if name.lower() in BUNDLED:
        return bundled_rulebook(name.lower())
    return parse_rulebook(_text_of(name), name)


def standard_to_store(name: str) -> UseStandard:
    """A title file keeps a rulebook's text, so that it examines alike on another machine."""
    if name.lower() in BUNDLED:
        return UseStandard(name.lower())
    text = _text_of(name)
    return UseStandard(parse_rulebook(text, name).name, text)


def _text_of(name: str) -> str:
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
    return text
