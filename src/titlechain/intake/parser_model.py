"""Finding spaCy's English model on this machine, or fetching it once against its checksum."""

import hashlib
import os
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.home import home_folder

MODEL = "en_core_web_sm-3.8.0"
_ARCHIVE = "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_SETTING = "TITLECHAIN_PARSER"
_WHEN_OFFLINE = (
    'Run "titlechain clauses --fetch" once with a network. Or copy conda-forge\'s '
    f"{_ARCHIVE}, or the folder that --fetch made elsewhere, and set {_SETTING} to it."
)


def model_at_hand() -> Path | None:
    """A folder that the user names, else the fetched one, else an installed package's."""
    named = _named()
    places = [named] if named else []
    places.append(_home())
    if (installed := find_spec("en_core_web_sm")) and installed.origin:
        places.append(Path(installed.origin).with_name(MODEL))
    if named and not named.is_file() and not (named / "config.cfg").is_file():
        cause = f"{named} is neither a spaCy model's folder nor its archive"
        raise TitlechainError(_SETTING, cause, "Correct it, or unset it.")
    return next((place for place in places if (place / "config.cfg").is_file()), None)


def model_folder(tell: Callable[[str], None]) -> Path:
    if folder := model_at_hand():
        return folder
    try:
        if named := _named():
            _unpack(named.read_bytes(), str(named))
        else:
            tell(f"Fetching spaCy's {MODEL} (13 MB) from conda-forge, once. Nothing is sent.")
            _unpack(_download(), _ARCHIVE)
    except OSError as error:
        cause = f"the parser's model could not be saved ({error.strerror})"
        raise TitlechainError(
            str(_home()), cause, "Free some space, or set TITLECHAIN_HOME to another folder."
        ) from None
    return _home()


def _named() -> Path | None:
    return Path(named).expanduser() if (named := os.environ.get(_SETTING)) else None


def _home() -> Path:
    try:
        return home_folder() / "parser" / MODEL
    except RuntimeError:
        cause = "there is no folder to keep the parser's model in"
        raise TitlechainError("TITLECHAIN_HOME", cause, "Set it.") from None


def _download() -> bytes:
    import httpx
    from rattler import Channel

    address = f"{Channel('conda-forge').base_url}noarch/{_ARCHIVE}"
    try:
        return httpx.get(address, follow_redirects=True, timeout=30).raise_for_status().content
    except httpx.HTTPError as error:
        cause = f"the parser's model is not here and could not be fetched ({type(error).__name__})"
        raise TitlechainError(MODEL, cause, _WHEN_OFFLINE) from None


def _unpack(archive: bytes, name: str) -> None:
    from rattler.package_streaming import extract

    if hashlib.sha256(archive).hexdigest() != _SHA256:
        raise TitlechainError(name, "its checksum is wrong, so it was not used", _WHEN_OFFLINE)
    folder = _home()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        Path(scratch, _ARCHIVE).write_bytes(archive)
        extract(Path(scratch, _ARCHIVE), Path(scratch, "package"))
        try:
            Path(scratch, "package", "site-packages", "en_core_web_sm", MODEL).rename(folder)
        except OSError:
            if not (folder / "config.cfg").is_file():  # else another run was first
                raise
