"""The two PP-OCR networks, one that finds lines and one that reads them.

They are run straight from the files in the rapidocr wheel. Its own pipeline is never imported: it
gives no confidence for a word, drops lines that it doubts, and can download models.
"""

import os
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

# onnxruntime reports its use over the network unless this is set before the import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from numpy.typing import NDArray

Pixels = NDArray[Any]  # rows of grey levels, or of whatever the function says

_LAST_LATIN = 0x17F
_STROKED = dict(zip("łŁıđĐħĦŧŦ", "lLidDhHtT", strict=True))
_OTHER_SIGNS = "‘’“”–—′″⅓⅔⅛⅜⅝⅞•"


class Models:
    """Every run takes one thread of a pool, so the result does not depend on the core count."""

    def __init__(self, workers: int) -> None:
        onnxruntime.disable_telemetry_events()
        self._detector = _session("PP-OCRv6_det_small.onnx")
        self._recognizer = _session("PP-OCRv6_rec_small.onnx")
        self._pool = ThreadPoolExecutor(workers, "titlechain-model")
        listed = self._recognizer.get_modelmeta().custom_metadata_map["character"]
        everything = ["", *listed.removesuffix("\n").split("\n"), " "]
        self._kept = [
            index
            for index, sign in enumerate(everything)
            if sign in _OTHER_SIGNS or ord(sign[0]) <= _LAST_LATIN
        ]
        # The first is the blank between characters, and the last is the space.
        self.alphabet = [_western(everything[index]) for index in self._kept]

    def text_map(self, page: Pixels) -> Pixels:
        """For each pixel, the probability that it lies in the core of a line of text."""
        return self._pool.submit(_run, self._detector, page).result()[0]  # type: ignore[no-any-return]

    def sign_probabilities(self, strips: list[Pixels]) -> list[Pixels]:
        """For each step along each strip, the probability of each sign of the alphabet."""
        return list(self._pool.map(lambda s: _run(self._recognizer, s)[:, self._kept], strips))

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def _western(sign: str) -> str:
    """A speck beside a letter makes it look Polish or Turkish."""
    if not sign or not 0xFF < ord(sign[0]) <= _LAST_LATIN:
        return sign
    return _STROKED.get(sign) or unicodedata.normalize("NFKD", sign)[0]


def _session(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it would keep a plan for every width of strip
    model = distribution("rapidocr").locate_file(f"rapidocr/models/{name}")
    if not Path(str(model)).is_file():
        raise ImportError(f"the installed rapidocr has no {name}")
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])


def _run(session: onnxruntime.InferenceSession, grey: Pixels) -> Pixels:
    levels = grey.astype(np.float32) / 127.5 - 1
    output: Pixels = session.run(None, {"x": np.repeat(levels[None, None], 3, axis=1)})[0][0]
    return output
