"""An optional cross-encoder that orders passages. It is a BERT in ONNX, from a folder."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from titlechain.evidence.notices import TitlechainError

_MOST_TOKENS = 320
_GET_ONE = (
    "Give a folder with the model.onnx and vocab.txt of a cross-encoder, such as "
    "cross-encoder/ms-marco-MiniLM-L6-v2."
)


class Reranker:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            os.environ["ORT_DISABLE_TELEMETRY"] = "1"
            import onnxruntime
        except ImportError:
            next_step = 'Run: pip install "titlechain[ocr]"'
            raise TitlechainError("--reranker", "it needs onnxruntime", next_step) from None
        try:
            nested = folder / "onnx" / "model.onnx"
            model = (nested if nested.is_file() else folder / "model.onnx").read_bytes()
            words = (folder / "vocab.txt").read_text(encoding="utf-8").split("\n")
            options = onnxruntime.SessionOptions()
            # Threads that spin while they wait are slow on a busy machine.
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no other common base
            raise self._unusable(error) from None
        self._vocabulary = {word: number for number, word in enumerate(words)}
        self.identity = hashlib.sha256(model + "\n".join(words).encode()).hexdigest()

    def scores(self, question: str, passages: Sequence[str]) -> list[float]:
        try:
            return [self._score(question, passage) for passage in passages]
        except Exception as error:
            raise self._unusable(error) from None

    def _score(self, question: str, passage: str) -> float:
        import numpy

        known = self._vocabulary
        first = [known["[CLS]"], *word_pieces(question, known)[:64], known["[SEP]"]]
        second = [*word_pieces(passage, known)[: _MOST_TOKENS - len(first)], known["[SEP]"]]
        rows = {
            "input_ids": first + second,
            "attention_mask": [1] * len(first + second),
            "token_type_ids": [0] * len(first) + [1] * len(second),
        }
        names = (one.name for one in self._session.get_inputs())
        feed = {name: numpy.array([rows[name]], dtype=numpy.int64) for name in names}
        return float(self._session.run(None, feed)[0].item())

    def _unusable(self, error: Exception) -> TitlechainError:
        detail = error.strerror if isinstance(error, OSError) else type(error).__name__
        return TitlechainError(
            str(self._folder), f"it holds no usable reranker ({detail})", _GET_ONE
        )


def word_pieces(text: str, vocabulary: Mapping[str, int]) -> list[int]:
    """Uncased BERT's tokens: the longest known piece first."""
    letters = unicodedata.normalize("NFD", text.lower())
    numbers = []
    for word in re.findall(
        r"[^\W_]+|\S", "".join(c for c in letters if not unicodedata.combining(c))
    ):
        pieces, start = [], 0
        while start < len(word) <= 100:
            options = (
                ("##" * (start > 0) + word[start:end], end) for end in range(len(word), start, -1)
            )
            piece, start = next(
                ((p, end) for p, end in options if p in vocabulary), ("", len(word))
            )
            pieces.append(piece)
        whole = pieces and all(pieces)
        numbers += [vocabulary[piece] for piece in pieces] if whole else [vocabulary["[UNK]"]]
    return numbers
