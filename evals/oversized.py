"""Examine files far over each limit, under 2 GB of address space and a time cap. Needs Unix."""

import argparse
import io
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import pypdfium2
import xlwt

from evals.saved.packages import docx, ods, ods_cell, ods_row, repeated, understated, xlsx

MEMORY = 2 * 2**30
CPU_SECONDS = 30
_FIRST = '<row r="1"><c r="A1"><v>1</v></c></row>'
_HEADINGS = "Instrument,Dated,Grantor,Grantee,Interest,Remarks\n"
_DEED = "WD,1950-01-01,Ann Rudd,Ben Cole,"


def _chain(deeds: int, share: str = "all") -> bytes:
    rows = (
        f"WD,{1800 + n // 1000}-01-01,Holder {n} Oil Co.,Holder {n + 1} Oil Co.,{share},\n"
        for n in range(deeds)
    )
    return (_HEADINGS + "".join(rows)).encode()


def _xls_corners(sheets: int) -> bytes:
    book, content = xlwt.Workbook(), io.BytesIO()
    for number in range(sheets):
        sheet = book.add_sheet(f"Sheet{number}")
        sheet.write(0, 0, 1)
        sheet.write(65535, 255, 1)
    book.save(content)
    return content.getvalue()


def _pdf(pages: int) -> bytes:
    document, content = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(pages):
        document.new_page(612, 792).close()
    document.save(content)
    return content.getvalue()


def _xlsx_bomb() -> bytes:
    return xlsx('<row><c t="inlineStr"><is><t>', repeated("a", 2000 * 10**6), "</t></is></c></row>")


def _ods_bomb() -> bytes:
    return ods(repeated(ods_row(ods_cell("a" * 2000)), 900_000))


def _docx_bomb() -> bytes:
    return docx("<p><r><t>", repeated("a", 2000 * 10**6), "</t></r></p>")


FILES: dict[str, Callable[[], bytes]] = {
    "xlsx bomb": _xlsx_bomb,
    "xlsx bomb, false sizes": lambda: understated(_xlsx_bomb()),
    "xlsx many cells": lambda: xlsx(repeated(f"<row>{'<c><v>1</v></c>' * 100}</row>", 300_000)),
    "xlsx many strings": lambda: xlsx(_FIRST, strings=repeated("<si><t>a</t></si>", 28 * 10**6)),
    "xlsx false count of strings": lambda: xlsx(_FIRST, strings="<si><t/></si>", count=2**32 - 1),
    "xlsx one string many times": lambda: xlsx(
        repeated('<row><c t="s"><v>0</v></c></row>', 300_000),
        strings=f"<si><t>{'a' * 19_000}</t></si>",
    ),
    "xlsx last cell": lambda: xlsx(_FIRST, '<row><c r="XFD1048576"><v>1</v></c></row>'),
    "xlsx last cell alone": lambda: xlsx('<row><c r="XFD1048576"><v>1</v></c></row>'),
    "xlsx unaddressed cells": lambda: xlsx(
        f"<row>{'<c><v>1</v></c>' * 16_000}</row>", '<row r="1000000"><c><v>1</v></c></row>'
    ),
    "xlsx nested": lambda: xlsx(repeated("<a>", 30 * 10**6), repeated("</a>", 30 * 10**6)),
    "xlsx merged whole": lambda: xlsx(
        _FIRST, after='<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>'
    ),
    "xls corners": lambda: _xls_corners(20),
    "ods bomb": _ods_bomb,
    "ods bomb, false sizes": lambda: understated(_ods_bomb()),
    "ods repeats": lambda: ods(ods_row(ods_cell("a", 16_384), times=1_048_576)),
    "ods repeated text": lambda: ods(ods_row(ods_cell("a" * 19_000, 10), times=50_000)),
    "ods spaces": lambda: ods(ods_row(ods_cell('a<text:s text:c="2000000000"/>'))),
    "ods last cell": lambda: ods(
        ods_row(ods_cell("a")),
        ods_row(ods_cell(), times=1_048_574),
        ods_row(ods_cell("", 16_383), ods_cell("a")),
    ),
    "docx bomb": _docx_bomb,
    "docx bomb, false sizes": lambda: understated(_docx_bomb()),
    "docx many elements": lambda: docx(repeated("<p/>", 15 * 10**6)),
    "docx many paragraphs": lambda: docx(repeated("<p><r><t>a</t></r></p>", 600_000)),
    "docx many pages": lambda: docx(repeated('<p><r><t>a</t><br type="page"/></r></p>', 20_000)),
    "docx long paragraph": lambda: docx(
        "<p><r><t>", repeated("Deed to A. ", 10**6), "</t></r></p>"
    ),
    "docx nested": lambda: docx(repeated("<a>", 8 * 10**6), repeated("</a>", 8 * 10**6)),
    "pdf pages": lambda: _pdf(20_000),
    "text size": lambda: b"Deed from A to B\n" * 28 * 10**6,
    "text lines": lambda: b"a\n" * 9 * 10**6,
    "text one line": lambda: b"Deed from Ann Rudd to Ben Cole, " * 500_000,
    "text entries": lambda: "".join(
        f"{n}. Deed from Ann Rudd to Ben Cole, dated May 1, 1950.\n\n" for n in range(1, 90_000)
    ).encode(),
    "text brackets": lambda: f"{_HEADINGS}{_DEED}{'(' * 9000}1/2{')' * 9000},{'[' * 900}".encode(),
    "json nested": lambda: b'[{"a":\n' * 100_000,
    "csv rows": lambda: _chain(190_000),
    "csv entries": lambda: _chain(50_000),
    "csv columns": lambda: (_HEADINGS.strip() + ",x" * 9000 + f"\n{_DEED}" + ",x" * 9000).encode(),
    "csv commas": lambda: (_HEADINGS + ("," * 16_000 + "x\n") * 1000).encode(),
    "fraction digits": lambda: f"{_HEADINGS}{_DEED}1/{'7' * 5000},".encode(),
    "fraction product": lambda: (
        f"{_HEADINGS}{_DEED}{' x '.join(['1/' + '7' * 29] * 500)},".encode()
    ),
    "fraction growth": lambda: _chain(3000, "99999999999999/100000000000031 of grantor's interest"),
    "rulebook nested": lambda: b"a = " + b"[" * 100_000,
    "rulebook keys": lambda: b".".join([b"a"] * 200_000) + b" = 1",
    "rulebook digits": lambda: b"a = " + b"7" * 100_000,
    "rulebook size": lambda: b"# a\n" * 120 * 10**6,
}


def _capped() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def tried(name: str, path: Path) -> tuple[bool, str]:
    """Whether it ended in a refusal or a result, and a line to print."""
    command = ["standard", path] if name.startswith("rulebook") else ["examine", path, "--json"]
    with TemporaryFile() as printed, TemporaryFile() as told:
        start = time.perf_counter()
        child = subprocess.Popen(
            [sys.executable, "-m", "titlechain", *map(str, command)],
            stdout=printed,
            stderr=told,
            preexec_fn=_capped,
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = code = os.waitstatus_to_exitcode(status)
        told.seek(0)
        message = " ".join(told.read().decode(errors="replace").replace(str(path), "").split())
    ended_well = code in (0, 2) and "traceback" not in message.lower()
    seconds = (
        f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU in {time.perf_counter() - start:.0f} s"
    )
    return ended_well, f"{name}: exit {code}, {seconds}; {message[:160]}"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.oversized", description=__doc__)
    parser.add_argument("--only", default="", help="the files whose names hold one of these, a|b")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep and reuse the files")
    args = parser.parse_args(argv)
    names = [name for name in FILES if any(part in name for part in args.only.split("|"))]
    failed = 0
    with TemporaryDirectory() as folder:
        for name in names:
            path = (args.keep or Path(folder)) / name.replace(" ", "-")
            if not path.exists():
                path.write_bytes(FILES[name]())
            ended_well, line = tried(name, path)
            failed += not ended_well
            print("ok  " if ended_well else "FAIL", line, flush=True)
    print(f"{len(names) - failed} of {len(names)} ended in a refusal or a result")
    return 1 if failed else 0


if __name__ == "__main__":
    raise SystemExit(main())
