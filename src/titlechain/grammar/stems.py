"""The stem of an English word, so that "reserves" and "reserved" compare equal."""

from functools import lru_cache
from threading import Lock

import Stemmer

STEMMER = f"snowball-{Stemmer.version()}"

# A stemmer keeps its word as state, and the board has threads.
_stemmer, _one_at_a_time = Stemmer.Stemmer("english", 0), Lock()


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    with _one_at_a_time:
        return str(_stemmer.stemWord(word))
