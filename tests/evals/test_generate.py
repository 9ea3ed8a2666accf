from collections import Counter
from pathlib import Path

import pytest

from evals import label_gate
from evals.generate import write_corpus
from evals.keys import load_key


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_random_seed_alone_decides_the_bytes(corpus: Path, tmp_path: Path) -> None:
    write_corpus(tmp_path)
    assert contents(tmp_path) == contents(corpus)
    write_corpus(tmp_path, seed=2)
    assert contents(tmp_path) != contents(corpus)


def test_the_mix(corpus: Path) -> None:
    rows = load_key(corpus).values()
    assert Counter((row["case"], *(b["break_type"] for b in row["breaks"])) for row in rows) == {
        ("plain",): 14,
        ("recital",): 10,
        ("forms",): 4,
        ("noise",): 4,
        ("gap", "grantor_gap"): 6,
        ("junior", "grantor_gap"): 3,
        ("missing", "missing_link"): 6,
        ("overlap", "overlapping_conveyance"): 5,
        ("fraction", "fraction_mismatch"): 4,
        ("sequence", "out_of_sequence"): 4,
    }


def test_late_recordings_and_dates_in_remarks_are_common(corpus: Path) -> None:
    key = load_key(corpus)
    chains = [[int(entry[1:]) for entry in row["chain"]] for row in key.values()]
    assert sum(chain != sorted(chain) for chain in chains) >= 25
    assert sum(path.read_text().count("see remarks") for path in key) >= 15


@pytest.mark.parametrize("seed", range(4))
def test_the_gate_accepts_what_was_planted(tmp_path: Path, seed: int) -> None:
    write_corpus(tmp_path, seed)
    assert label_gate.main([str(tmp_path)]) == 0
