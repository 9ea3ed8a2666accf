"""Score OCR against tesseract: `python -m evals.ocr FOLDER`.

Each PDF in the folder needs a transcription of its first page, with the same name and `.txt`.
Invented pages in five states of wear are scored as well.
"""

import argparse
import csv
import io
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pypdfium2
from PIL import Image
from rapidfuzz.distance import Indel

from evals.specimen_scans import FONTS, WEAR, deed_lines, scanned, typed_page
from titlechain.evidence.document import SURE
from titlechain.evidence.notices import TitlechainError
from titlechain.intake.opening import open_source

Read = list[tuple[str, float]]
THRESHOLDS = sorted({0.6, 0.7, 0.8, 0.9, 0.95, SURE})


def titlechain_words(path: Path) -> Read:
    try:
        lines = open_source(path).as_document().lines
    except TitlechainError:
        return []
    return [(n.text[w.start : w.end], w.confidence) for n in lines for w in n.words]


def tesseract_words(path: Path) -> Read:
    command = ["tesseract", str(path), "-", "--psm", "3", "tsv"]
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    table = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    rows = csv.DictReader(io.StringIO(table.stdout), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [(row["text"], float(row["conf"]) / 100) for row in rows if row["text"]]


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def marked(read: Read, truth: str) -> list[tuple[str, float, bool]]:
    """Each token read, and whether the transcription has it in that place. Case is ignored."""
    found = [(token, confidence) for word, confidence in read for token in tokens(word)]
    steps = Indel.opcodes([token.lower() for token, _ in found], tokens(truth.lower()))
    right = {i for s in steps if s.tag == "equal" for i in range(s.src_start, s.src_end)}
    return [(token, confidence, i in right) for i, (token, confidence) in enumerate(found)]


def pages(folder: Path) -> Iterator[tuple[str, str, Image.Image, str]]:
    for path in sorted(folder.glob("*.pdf")):
        if path.with_suffix(".txt").exists():
            image = pypdfium2.PdfDocument(path)[0].render(scale=300 / 72, grayscale=True).to_pil()
            truth = path.with_suffix(".txt").read_text(encoding="utf-8")
            yield "real", path.stem, image, re.sub(r"=== PAGE \d+ ===|\[.*?\]", "", truth)
    chance = random.Random(1)
    for wear in WEAR:
        for font in FONTS:
            lines = deed_lines(chance)
            image = scanned(typed_page(lines, font), wear, chance.uniform(-2, 2))
            yield "invented", f"{wear} {font}", image, " ".join(lines)


def processor_seconds() -> float:
    return sum(os.times()[:4])


def print_calibration(group: str, words: list[tuple[str, float, bool]]) -> None:
    particulars = [word for word in words if not word[0][0].islower()]
    for kind, chosen in (("all words", words), ("names and figures", particulars)):
        wrong, right = ([c for _, c, ok in chosen if ok == wanted] for wanted in (False, True))
        print(f"\n{group}, {kind}: {len(wrong)} misread, {len(right)} right")
        for threshold in THRESHOLDS:
            caught, doubted = (
                sum(c < threshold for c in part) / max(len(part), 1) for part in (wrong, right)
            )
            print(f"  below {threshold:.2f}: {caught:.0%} of misread, {doubted:.1%} of right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--alone", action="store_true", help="leave tesseract out")
    arguments = parser.parse_args()
    engines = {"titlechain": titlechain_words}
    if shutil.which("tesseract") and not arguments.alone:
        engines["tesseract"] = tesseract_words
    scored: dict[tuple[str, str], list[tuple[str, float, bool]]] = {}
    print("Share of the transcription's words read, and processor seconds")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TITLECHAIN_HOME"] = scratch
        for group, name, image, truth in pages(arguments.folder):
            path, row = Path(scratch, "page.png"), f"{name:32}"
            image.save(path, compress_level=1)
            for engine, read in engines.items():
                start = processor_seconds()
                words = marked(read(path), truth)
                share = sum(right for *_, right in words) / len(tokens(truth))
                row += f"  {engine} {share:6.1%} {processor_seconds() - start:4.1f} s"
                scored.setdefault((engine, group), []).extend(words)
            print(row, flush=True)
    for (engine, group), words in scored.items():
        print_calibration(f"{engine}, {group}", words)


if __name__ == "__main__":
    main()
