"""Exporting a proof, and holding one against the files that it was made from."""

import hashlib
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from titlechain.answers import proofs
from titlechain.answers.keys import fingerprint
from titlechain.answers.merkle import Tree, blocks
from titlechain.answers.model import Answer
from titlechain.answers.proofs import PROOF_FORMAT, PROOF_SUFFIX, Proof, ProofError
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.passage import file_name
from titlechain.evidence.source import Source
from titlechain.intake.files import Format, format_of, read_file
from titlechain.intake.opening import open_source
from titlechain.store import verifying
from titlechain.store.errors import DamagedError
from titlechain.store.title_file import to_read
from titlechain.workbench.answers.asking import Asked
from titlechain.workbench.answers.library import Library
from titlechain.workbench.answers.shards import content_of
from titlechain.workbench.examining import files_to_examine
from titlechain.workbench.saving import write_whole
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.recognising import is_title_file, titles_apart


class Proved(NamedTuple):
    """`compared` counts the sources that were at hand. `logged_in` has the answer in its chain."""

    proof: Proof
    compared: int
    logged_in: list[Path]


def is_a_proof(path: Path) -> bool:
    """By any of three signs, so that a damaged proof still fails as a proof."""
    if is_title_file(path) or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            start = file.read(200)
    except OSError:
        return False
    return path.suffix == PROOF_SUFFIX or PROOF_FORMAT.encode() in start or b'"address": {' in start


def check_target(target: Path) -> None:
    if target.exists() and not is_a_proof(target):
        cause = "this file is not a proof, and would be replaced"
        raise TitlechainError(str(target), cause, f"Use a new name that ends in {PROOF_SUFFIX}.")
    if not target.parent.is_dir():
        raise TitlechainError(str(target), "its folder does not exist", "Choose another folder.")


def write_proof(asked: Asked, library: Library, target: Path) -> str:
    """Returns its seal."""
    documents = {one.indexed.fingerprint.sha256: one for one in library.documents}

    def opened(sha256: str) -> tuple[bytes, Source]:
        one = documents[sha256]
        if not one.in_a_title:
            return content_of(one.path, sha256), open_source(one.path)
        with to_read(one.path) as file:
            reading = file.reading(Dossier(file.log).sources[one.file].reading, one.file)
            return file.content("sources", sha256, one.file), reading

    try:
        content = proofs.proof_of(asked.answer, asked.address, library.fingerprints, opened)
    except ProofError as error:
        raise _unprovable(str(target), error) from None
    write_whole(target, content)
    return proofs.checked(content).seal


def recorded_proof(title: Path, key: str) -> bytes | None:
    """From the sources as they stood when the answer was recorded."""
    with to_read(title) as file:
        if not (event := Dossier(file.log).answers.get(key)):
            return None
        then = Dossier(list(takewhile(lambda row: row.event is not event, file.log)))
        stored = {one.sha256: one for n, one in then.sources.items() if n not in then.removed}

        def opened(sha256: str) -> tuple[bytes, Source]:
            one = stored[sha256]
            content = file.content("sources", sha256, one.source)
            return content, file.reading(one.reading, one.source)

        sources = sorted(fingerprint(*opened(sha256)) for sha256 in stored)
        try:
            return proofs.proof_of(event.answer, event.address, sources, opened)
        except ProofError as error:
            raise _unprovable(str(title), error) from None


def _unprovable(file: str, error: ProofError) -> TitlechainError:
    return TitlechainError(file, f"no proof could be made: {error}", "Ask again.")


def verify_proof(path: Path, given: Sequence[Path], known_seal: str | None = None) -> Proved:
    """Raises DamagedError. With nothing given, cited files that lie nearby are compared."""
    try:
        proof = proofs.checked(read_file(path))
        if known_seal and not proof.seal.startswith(known_seal):
            raise ProofError(f"its seal is not {known_seal}")
        files = files_to_examine(list(given)) if given else _nearby(path, proof)
        titles, others = titles_apart([file for file in files if not is_a_proof(file)])
        logged_in = [title for title in titles if _logs(title, proof.answer)]
        return Proved(proof, _compared(proof, titles, others), logged_in)
    except ProofError as error:
        next_step = "Do not rely on it. Get the proof and its sources again from their sender."
        raise DamagedError(str(path), str(error), next_step) from None


def _nearby(path: Path, proof: Proof) -> list[Path]:
    """Only in the working folder and beside the proof, wherever the proof may point."""
    found = []
    for name in dict.fromkeys(one.file for one in proof.answer.evidence):
        within = not Path(name).anchor and ".." not in Path(name).parts
        places = [path.parent / name, Path(name)] * within + [path.parent / file_name(name)]
        try:
            found += [place for place in places if place.is_file()][:1]
        except (OSError, ValueError):
            continue
    return found


def _logs(title: Path, answer: Answer) -> bool:
    verifying.verify(title)
    with to_read(title) as file:
        kept = Dossier(file.log).answers.get(answer.key)
    if kept and replace(kept.answer, nearest=()) != answer:
        raise ProofError(f"{title} records another answer under its key")
    return bool(kept)


def _compared(proof: Proof, titles: Sequence[Path], files: Sequence[Path]) -> int:
    sources = {one.sha256: one for one in proof.sources}
    seen: set[str] = set()
    strangers: list[str] = []

    def compare(name: str, content: bytes) -> None:
        source = sources.get(hashlib.sha256(content).hexdigest())
        if source is None:
            strangers.append(name)
        elif source.root != Tree(blocks(content)).root or (source.text_root and _is_text(content)):
            raise ProofError(f"its blocks are not those of {name}")
        else:
            seen.add(source.sha256)

    for title in titles:
        with to_read(title) as stored:
            for name, one in Dossier(stored.log).sources.items():
                compare(f"{name} in {title}", stored.content("sources", one.sha256, name))
    for file in files:
        compare(str(file), read_file(file))
    # A file that was added later is no fault, as long as every source is still there.
    if strangers and len(seen) < len(sources):
        raise ProofError(f"{strangers[0]} has been changed, or is not one of its sources")
    return len(seen)


def _is_text(content: bytes) -> bool:
    return format_of(content) is Format.TEXT
