"""Starting the board: the files that it opens, and the address that it listens on."""

import socket
import sys
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import uvicorn

from titlechain.board.application import application
from titlechain.board.desk import Desk, Received, title_name
from titlechain.board.guard import is_loopback
from titlechain.board.jobs import Jobs
from titlechain.board.model_routes import Opinions
from titlechain.evidence.notices import TitlechainError
from titlechain.intake.opening import Progress
from titlechain.workbench.examining import files_under
from titlechain.workbench.readers import model_for
from titlechain.workbench.titles.recognising import SUFFIX, titles_apart
from titlechain.workbench.titles.stored_sources import given_files
from titlechain.workbench.titles.title import examiner

SHORTEST_TOKEN = 16


def serve(
    paths: Sequence[Path],
    host: str,
    port: int,
    token: str | None,
    by: str | None,
    browse: bool,
    reader: str,
) -> None:
    _check_token(host, token)
    model = model_for(reader, print)
    desk, jobs, who = Desk(Path.cwd()), Jobs(), examiner(by)
    loose = _open(desk, paths)
    with _listening(host, port) as listener:
        if loose:
            _start_with(loose, desk, jobs, who)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        kept = desk.titles[desk.main].path if desk.main else f"title files in {desk.folder}"
        print(f"The board is at {address}{'?token=YOUR-TOKEN' if token else ''}")
        print(f"Work is saved as you go, in {kept}. Press Ctrl+C to stop.", flush=True)
        if browse and not token and sys.stdout.isatty():
            webbrowser.open(address)
        # No access log: addresses hold parties' names, and may hold the token.
        config = uvicorn.Config(
            application(desk, jobs, who, host, token, Opinions(model) if model else None),
            log_level="warning",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        uvicorn.Server(config).run([listener])


def _check_token(host: str, token: str | None) -> None:
    next_step = f"Set TITLECHAIN_BOARD_TOKEN to a secret of {SHORTEST_TOKEN} characters or more."
    if not token and not is_loopback(host):
        cause = f"{host or 'that address'} can be reached from other machines, so it needs a token"
        raise TitlechainError("--host", cause, next_step)
    if token and (len(token) < SHORTEST_TOKEN or not token.isascii()):
        raise TitlechainError("--token", "the token is too short, or is not ASCII", next_step)


def _open(desk: Desk, paths: Sequence[Path]) -> list[Path]:
    """Opens the title files, and returns the paths that hold sources."""
    if not paths:
        for path in sorted(desk.folder.glob(f"*{SUFFIX}")):
            desk.open(path)
    loose = []
    for path in paths:
        titles, sources = titles_apart(files_under([path]))
        if not path.exists() and not (titles and path.parent.is_dir()):
            raise TitlechainError(str(path), "there is no such file or folder", "Check the path.")
        for title in titles:
            key = desk.open(title)
            desk.main = desk.main or key
            if title == path and path.exists():
                desk.titles[key].now()  # a file named outright is refused at once
        loose += [path] if sources else []
    return loose


def _start_with(paths: list[Path], desk: Desk, jobs: Jobs, by: str) -> None:
    first = paths[0].resolve()
    key = desk.open(Path(title_name(f"{first.name}/file" if first.is_dir() else first.name)))
    desk.main = desk.main or key

    def work(progress: Progress) -> Received:
        with given_files(paths, desk.titles[key].path) as files:
            return desk.receive(files, by, progress, key)

    jobs.start(first.name, work)


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = f"the board could not listen there ({(error.strerror or '').split(' (')[0]})"
        next_step = "Close the other board, or give another --port."
        raise TitlechainError(f"{host}, port {port}", cause, next_step) from None
