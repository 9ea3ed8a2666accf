"""An instrument's label as a kind."""

import re
from collections.abc import Iterator
from functools import lru_cache

from titlechain import vocabulary
from titlechain.record.kinds import InstrumentClass, Kind
from titlechain.rulebook.model import RulebookFile
from titlechain.values.names import fold
from titlechain.values.patterns import pattern

_GLUE = frozenset({"a", "an", "the", "and", "&", "of"})
# A wildcard never swallows these: "Deed and Easement" must not pass as a mere easement.
_MOVES_TITLE = pattern(r"\b(?:deed|conveyance|quitclaim|will|decree|devise)\b(?! trust)", re.NOFLAG)
_ALSO_WORDS = vocabulary.words("prose", "codes_that_are_also_words")
_A_DEED_AND_MORE = pattern(r"(?<!trust )\bdeed ?(?:and\b|&|/|\+)")
_DEED_CLASSES = (InstrumentClass.CONVEYANCE, InstrumentClass.CORRECTION)
_LONGEST_LABEL = 10


class LabelTable:
    def __init__(self, book: RulebookFile) -> None:
        self._abbreviations = {
            fold(spelling): meaning
            for meaning, listed in book.abbreviations.items()
            for spelling in listed.split(",")
        }
        spelled = sorted(filter(None, self._abbreviations), key=len, reverse=True)
        self._abbreviation = re.compile(
            rf"(?<!\S)(?:{'|'.join(map(re.escape, spelled)) or '$^'})(?!\S)"
        )
        self._filler = frozenset(book.filler_words.split())
        self.classes = {row.kind: row.instrument_class for row in book.kinds}
        self._exact: dict[str, Kind] = {}
        self._without_filler: dict[str, Kind] = {}
        self._wildcards: list[tuple[str, Kind]] = []
        for row in book.kinds:
            for label in row.labels:
                if "*" in label:
                    self._wildcards.append(
                        (" * ".join(map(self.spell_out, label.split("*"))).strip(), row.kind)
                    )
                    continue
                spelled_out = self.spell_out(label)
                self._exact.setdefault(spelled_out, row.kind)
        for spelled_out, kind in sorted(
            self._exact.items(), key=lambda item: self._core(item[0]) != item[0]
        ):
            core = self._core(spelled_out)
            # "Surface Lease" is not what a bare "Lease" means, so one leftover word is not enough.
            if core == spelled_out or " " in core:
                self._without_filler.setdefault(core, kind)
        listed = " ".join([*self._exact, *self._abbreviations, *(w for w, _ in self._wildcards)])
        self._vocabulary = frozenset(listed.split()) | self._filler | _GLUE
        self._known: dict[str, Kind | None] = {}

    @lru_cache(maxsize=4096)  # noqa: B019 (a process has few rulebooks)
    def spell_out(self, label: str) -> str:
        """Folded, with abbreviations expanded and "of", "the" and "and" dropped."""
        expanded = self._abbreviation.sub(lambda match: self._abbreviations[match[0]], fold(label))
        return " ".join(word for word in expanded.split() if word not in _GLUE)

    def kind_of(self, label: str) -> Kind | None:
        """None when the rulebook does not know the label."""
        if label not in self._known:
            self._known[label] = next(filter(None, map(self._match, self._readings(label))), None)
            # "Deed and Easement" is two instruments, not the "Deed of Easement" that it folds to.
            kind = self._known[label]
            if kind and _A_DEED_AND_MORE.search(label) and self.class_of(kind) not in _DEED_CLASSES:
                self._known[label] = None
        return self._known[label]

    def class_of(self, kind: Kind) -> InstrumentClass:
        return self.classes.get(kind, InstrumentClass.UNKNOWN)

    def find(self, text: str) -> Iterator[tuple[int, int, Kind]]:
        """Each longest run of words in a sentence that is a label."""
        tokens = [
            (m.start(), m.end(), fold(m[0])) for m in re.finditer(r"[\w'&]+(?:[-/.][\w'&]+)*", text)
        ]
        known = [all(word in self._vocabulary for word in token[2].split()) for token in tokens]
        index = 0
        while index < len(tokens):
            last = index
            while last < len(tokens) and last - index < _LONGEST_LABEL and known[last]:
                if last > index and not re.fullmatch(
                    r",? |\. | ?[-/] ?", text[tokens[last - 1][1] : tokens[last][0]]
                ):
                    break
                last += 1
            for end in range(last, index, -1):
                kind = self._kind_of_run(text[tokens[index][0] : tokens[end - 1][1]])
                if kind:
                    yield tokens[index][0], tokens[end - 1][1], kind
                    index = end - 1
                    break
            index += 1

    def _kind_of_run(self, run: str) -> Kind | None:
        words = fold(run).split()
        loose = _GLUE | {"by", "for", "with", "to", "in", "on", "or", "under", "upon", "into"}
        if not words or words[0] in loose or words[-1] in loose:
            return None
        if (
            re.search(
                r"(?i)\w{5}\. |\b(?:by|for)\b|(?<!deed)(?<!assignment)(?<!oil)(?<!conveyance)"
                r"(?<!renewal)(?<!modification),|^(?:llc|corporation|partnership|co)\b",
                run,
            )
            and self.spell_out(run) not in self._exact
        ):
            return None
        # Initials, "M.D." and short words in running text are not county codes.
        if len("".join(words)) < 3 and not (run.isupper() and run.isalpha() and len(run) == 2):
            return None
        spelled_out = self.spell_out(run)
        if (
            len(words) == 1
            and words[0] not in spelled_out
            and not run.isupper()
            and words[0] in _ALSO_WORDS
        ):
            return None
        return self._match(spelled_out)

    def _readings(self, label: str) -> Iterator[str]:
        spelled_out = self.spell_out(label)
        yield spelled_out
        # "Deed of Trust ($40,000)" and "WD - Warranty Deed" add nothing to the label itself.
        yield self.spell_out(re.sub(r"\([^a-zA-Z(]*\)|\$[\d,.]+", " ", label))
        halves = {
            self._match(self.spell_out(half))
            for half in re.split(r" - |[()]", label)
            if half.strip()
        }
        if len(halves) == 1:
            yield self.spell_out(re.split(r" - |[()]", label)[0])
        yield " ".join(map(self._respelled, spelled_out.split()))

    def _match(self, spelled_out: str) -> Kind | None:
        if kind := self._exact.get(spelled_out) or self._without_filler.get(
            self._core(spelled_out)
        ):
            return kind
        for wildcard, kind in self._wildcards:
            head, *middle, tail = (part.strip() for part in wildcard.split("*"))
            if (
                head in spelled_out
                and tail in spelled_out
                and all(part in spelled_out for part in middle)
            ):
                match = re.fullmatch(re.escape(wildcard).replace(r"\*", "(.+)"), spelled_out)
                about_another = (
                    wildcard.endswith("*")
                    and head
                    and kind not in (Kind.LIEN, Kind.LEASE, Kind.EASEMENT)
                )
                if match and (about_another or not _MOVES_TITLE.search(" ".join(match.groups()))):
                    return kind
        return None

    def _core(self, spelled_out: str) -> str:
        return " ".join(word for word in spelled_out.split() if word not in self._filler)

    def _respelled(self, word: str) -> str:
        """A long word one slip away from exactly one known word: "Distributon"."""
        if word in self._vocabulary or len(word) < 7:
            return word
        from rapidfuzz.distance import DamerauLevenshtein

        near = [
            known
            for known in self._vocabulary
            if DamerauLevenshtein.distance(word, known, score_cutoff=1) <= 1
        ]
        return near[0] if len(near) == 1 else word
