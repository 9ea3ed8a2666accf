"""The documents behind some paths, searched across their shards as if they were one index."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path

from titlechain.answers.chunks import Chunk, Hit
from titlechain.answers.keys import Fingerprint, root_of
from titlechain.answers.proofs import PROOF_SUFFIX
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.wording import storable
from titlechain.intake.opening import Progress
from titlechain.store.search_index import Shard
from titlechain.workbench.answers import shards
from titlechain.workbench.answers.shards import Document, Tell
from titlechain.workbench.examining import files_under
from titlechain.workbench.titles.recognising import titles_apart

_FILES_APART = 8  # more loose files than these share one shard
_MOST_MATCHES = 40_000  # a query keeps its rarest terms, up to this many passages
_MOST_TERMS = 40
_TYPICAL_LENGTH = 60  # terms in a chunk


class Library:
    """Each folder, title file and loose file is a shard. `errors` are the files left out."""

    def __init__(self, paths: Sequence[Path], tell: Tell, progress: Progress | None = None) -> None:
        self.errors: list[TitlechainError] = []
        self.titles: list[Path] = []
        self.files: list[Path] = []
        self._shards: list[tuple[Shard, list[Document]]] = []
        self._frequencies: dict[str, int] = {}
        self._stored: list[Path] = []
        for origins, files in _grouped(paths):
            titles, others = titles_apart(files)
            if not files and not files_under(origins):
                cause, next_step = "the folder holds no files", "Give a folder of documents."
                self.errors.append(TitlechainError(str(origins[0]), cause, next_step))
            for title in titles:
                self._add_title(title, tell)
            if others:
                self._add_files(origins, others, tell, progress)
        self.documents = [one for _, documents in self._shards for one in documents]
        self.passages = sum(one.indexed.chunks for one in self.documents)
        self._named = [
            (shard, {d.indexed.number: (d.file, d.indexed.fingerprint.sha256) for d in documents})
            for shard, documents in self._shards
        ]

    def _add_title(self, title: Path, tell: Tell) -> None:
        try:
            place = self._place([title])
            self._shards.append(
                shards.updated(place, partial(shards.update_title, path=title), tell)
            )
            self.titles.append(title)
        except TitlechainError as error:
            self.errors.append(error)

    def _add_files(
        self, origins: list[Path], files: list[Path], tell: Tell, progress: Progress | None
    ) -> None:
        errors: list[TitlechainError] = []
        update = partial(shards.update_files, files=files, errors=errors, progress=progress)
        self._shards.append(shards.updated(self._place(origins), update, tell))
        self.errors += errors
        self.files += files

    def _place(self, origins: list[Path]) -> Path | None:
        if place := shards.shard_path(origins):
            self._stored.append(place)
        return place

    def close(self) -> None:
        for shard, _ in self._shards:
            shard.close()

    def discard(self) -> None:
        """For an index found damaged in use: the next Library builds it again."""
        self.close()
        for place in self._stored:
            place.unlink(missing_ok=True)

    @cached_property
    def fingerprints(self) -> list[Fingerprint]:
        return sorted({one.indexed.fingerprint for one in self.documents})

    @cached_property
    def root(self) -> str:
        return root_of(self.fingerprints)

    @property
    def heaviest(self) -> float:
        return self._weight(1)

    def weights(self, terms: Iterable[str]) -> dict[str, float]:
        return {term: self._weight(n) for term in terms if (n := self._frequency(term))}

    def hits(self, terms: Iterable[str], limit: int) -> list[Hit]:
        """FTS5 finds candidates in each shard. They are scored here, on the counts of all."""
        weights = self.weights(terms)
        rarest: list[str] = []
        matches = 0
        for term in sorted(weights, key=lambda term: (-weights[term], term))[:_MOST_TERMS]:
            matches += self._frequency(term)
            if matches <= _MOST_MATCHES or len(rarest) < 2:
                rarest.append(term)
        if not rarest:
            return []
        found = (h for shard, named in self._named for h in shard.search(rarest, limit * 2, named))

        def order(hit: Hit) -> tuple[float, str, int, int]:
            first = hit.chunk.pieces[0]
            return -_bm25(hit.chunk, weights), hit.source, first.line, first.start

        return sorted(found, key=order)[:limit]

    def hits_in(self, file: str) -> list[Hit]:
        """Every chunk of the document that is cited by this name."""
        return [
            Hit(*cited, chunk)
            for shard, named in self._named
            for number, cited in named.items()
            if cited[0] == storable(file)
            for chunk in shard.chunks(number)
        ]

    def files_with(self, terms: Sequence[str]) -> set[Path]:
        return {
            one.path
            for shard, documents in self._shards
            for numbers in [shard.documents_with(terms)]
            for one in documents
            if one.indexed.number in numbers
        }

    def _frequency(self, term: str) -> int:
        if term not in self._frequencies:
            self._frequencies[term] = sum(shard.frequency(term) for shard, _ in self._shards)
        return self._frequencies[term]

    def _weight(self, frequency: int) -> float:
        # As if there were a few more passages, so that in a short file no term weighs nothing.
        return math.log(1 + (max(self.passages - frequency, 0) + 5.5) / (frequency + 0.5))


def _grouped(paths: Sequence[Path]) -> list[tuple[list[Path], list[Path]]]:
    """Each shard's origins and files. A file that is reached twice counts once."""
    folders = [path for path in paths if path.is_dir()]
    loose = [path for path in paths if not path.is_dir()]
    groups = [[path] for path in folders]
    groups += [[path] for path in loose] if len(loose) <= _FILES_APART else [loose]
    seen: set[Path] = set()
    result = []
    for origins in groups:
        files = {(f.resolve() if len(paths) > 1 else f): f for f in files_under(origins)}
        # A proof saved beside its sources must not become one of them.
        kept = [f for real, f in files.items() if real not in seen and not _is_stray(f, origins)]
        result.append((origins, kept))
        seen |= files.keys()
    return result


def _is_stray(file: Path, origins: list[Path]) -> bool:
    return file.suffix == PROOF_SUFFIX and file not in origins


@lru_cache(maxsize=8192)
def _counts(chunk: Chunk) -> tuple[Counter[str], int]:
    terms = chunk.terms
    return Counter(terms), len(terms)


def _bm25(chunk: Chunk, weights: dict[str, float]) -> float:
    counts, length = _counts(chunk)
    damping = 0.9 * (0.6 + 0.4 * length / _TYPICAL_LENGTH)
    return sum(w * counts[t] / (counts[t] + damping) for t, w in weights.items() if t in counts)
