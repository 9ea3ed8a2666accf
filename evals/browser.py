"""A real browser on a real board. `python -m evals.browser` finds a browser, or installs one."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

_ON_THE_PATH = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_USUAL_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)
_NO_CALLS_HOME = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_browser() -> str | None:
    named = (os.environ.get("TITLECHAIN_BROWSER", ""), *_ON_THE_PATH, *_USUAL_PLACES)
    if found := next(filter(None, map(shutil.which, filter(None, named))), None):
        return found
    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)


def install_browser() -> None:
    """The system's package where we may install one, and otherwise Playwright's own download."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        packages = ("--no-install-recommends", "chromium", "fonts-liberation")
        for arguments in (("update",), ("install", "-y", *packages)):
            command = ["apt-get", "-qq", *arguments]
            subprocess.run(command, env=quiet, stdout=subprocess.DEVNULL, check=False)
    if not find_browser():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


@contextmanager
def launched() -> Iterator[Browser]:
    path = find_browser()
    if path is None:
        raise RuntimeError("No browser was found. Run: python -m evals.browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_NO_CALLS_HOME)
        yield browser
        browser.close()


@contextmanager
def running_board(folder: Path, *arguments: str) -> Iterator[str]:
    """Yields its address. It is then killed, so nothing can depend on a tidy exit."""
    command = [sys.executable, "-m", "titlechain", "board", "--port", "0", *arguments]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+/", server.stdout.readline())
            if address is None:
                raise RuntimeError("The board did not start.")
            yield address[0]
        finally:
            server.kill()


def main() -> None:
    if not find_browser():
        install_browser()
    if not (path := find_browser()):
        sys.exit(
            "No browser could be installed. Set TITLECHAIN_BROWSER to Chrome, Chromium or Edge."
        )
    print(f"The browser tests use {path}")


if __name__ == "__main__":
    main()
