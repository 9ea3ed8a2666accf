"""Time the board in a browser on one large invented tract: `python -m evals.board_speed`."""

import argparse
import csv
import random
import time
from collections.abc import Callable
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from evals.browser import launched, running_board

_SYLLABLES = (
    "Al",
    "Bor",
    "Cas",
    "Dun",
    "El",
    "Fen",
    "Gar",
    "Hol",
    "Iv",
    "Jor",
    "Kel",
    "Lan",
    "Mor",
)


def write_runsheet(path: Path, instruments: int) -> None:
    """Mineral deeds that divide among hundreds of owners, with leases, and a few strangers."""
    chance = random.Random(1)
    names = (f"{a}a {b}{c.lower()}wick" for a, b, c in product(_SYLLABLES, repeat=3))
    owners = [next(names)]
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerows([["Tract", "NE/4 Sec 9-4N-2W"], ["Gross acres", "160"], []])
        rows.writerow(["Instrument", "Dated", "Book", "Page", "Grantor", "Grantee", "Remarks"])
        for number in range(instruments):
            grantor = chance.choice(owners)
            if number % 5 == 4:
                label, grantee, remarks = "OGL", "Caprock Energy, LLC", "3/16 royalty; three years."
            else:
                label, grantee, remarks = "MD", next(names), "1/2 of grantor's mineral interest."
                if number % 250 == 200:
                    grantor, remarks = f"{grantor}, Jr.", "An undivided 1/4096 mineral interest."
                elif number and chance.random() < 0.7:
                    remarks = "All of grantor's right, title and interest."
                    owners.remove(grantor)
                owners.append(grantee)
            day = date(1920, 1, 1) + timedelta(days=number * 36_000 // instruments)
            rows.writerow(
                [label, day, 10 + number // 50, 1 + number % 50, grantor, grantee, remarks]
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("instruments", type=int, nargs="?", default=2000)
    with (
        TemporaryDirectory() as scratch,
        running_board(Path(scratch)) as url,
        launched() as browser,
    ):
        runsheet = Path(scratch, "large.csv")
        write_runsheet(runsheet, parser.parse_args().instruments)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(600_000)
        page.goto(url)
        page.get_by_text("Examine a title").wait_for()

        def timed(name: str, act: Callable[[], object], shown: str) -> None:
            start = time.perf_counter()
            act()
            page.locator(shown).first.wait_for()
            print(f"{name}: {time.perf_counter() - start:.1f} s", flush=True)

        def tab(name: str) -> Callable[[], None]:
            return page.locator(".tabs").get_by_role("link", name=name).click

        timed("upload and examine", lambda: page.set_input_files("#picker", runsheet), ".card")
        print(page.locator("#tract-list a").inner_text().replace("\n", ": "))
        timed("open a source", page.get_by_role("button", name="Show source").first.click, "mark")
        page.get_by_role("button", name="Same party").first.click()
        junior = page.get_by_label("Other name").input_value()
        page.get_by_label("Name", exact=True).fill(junior.removesuffix(", Jr."))
        page.get_by_label("Reason").fill("Timing")
        timed("join two names", lambda: page.keyboard.press("Enter"), ".result:has-text('D1')")
        page.get_by_role("button", name="Correct the executed").click()
        page.get_by_label("Reason").fill("Timing")
        timed("correct a field", lambda: page.keyboard.press("Enter"), ".result:has-text('D2')")
        timed("runsheet", tab("Runsheet"), ".runsheet")
        timed("flowchart", tab("Flowchart"), ".chart")
        timed("ownership", tab("Ownership"), ".encumbrances")
        page.get_by_label("As of").fill("1975-06-30")
        timed("as of a date", lambda: page.keyboard.press("Enter"), ".notice")


if __name__ == "__main__":
    main()
