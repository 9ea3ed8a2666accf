"""Run llama-server with a small chat model, first fetching whichever of the two is missing."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path

MODEL = "smollm2-135m-instruct"
CONTEXT_TOKENS = 8192

_HERE = Path(__file__).resolve().parent
_HOST = "127.0.0.1"
_PACKAGE = "llama.cpp=*=cpu*"
_START_SECONDS = 120
_STOP_SECONDS = 10


@contextmanager
def running_server(folder: Path) -> Iterator[str]:
    """Yield the server's base URL. `folder` keeps the program, the model and `server.log`."""
    folder = folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    program = _ensure_program(folder)
    model = _ensure_model(folder)
    port = _free_port()
    command = [
        program,
        *("--model", str(model), "--alias", MODEL),
        *("--host", _HOST, "--port", str(port)),
        *("--ctx-size", str(CONTEXT_TOKENS), "--parallel", "1"),
        # The portable build has no half-precision instructions, so its defaults crawl.
        *("--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"),
    ]
    log = folder / "server.log"
    # A file, because a pipe that nobody reads would fill up and stall the server.
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT
        )
    try:
        _wait_until_healthy(server, port, log)
        yield f"http://{_HOST}:{port}"
    finally:
        _stop(server)


def _ensure_program(folder: Path) -> str:
    prefix = folder / "env"
    program = shutil.which("llama-server") or shutil.which("llama-server", path=prefix / "bin")
    if program:
        return program
    micromamba = shutil.which("micromamba")
    if not micromamba:
        raise RuntimeError(
            "Neither llama-server nor micromamba is on PATH. Install llama.cpp, which provides "
            f"llama-server, or install micromamba, which will be used to put it in {prefix}."
        )
    # Without the override, channels in the user's own configuration would be searched too.
    channel = ("--override-channels", "--channel", "conda-forge")
    _run(micromamba, "create", "--yes", "--quiet", "--prefix", prefix, *channel, _PACKAGE)
    return str(prefix / "bin" / "llama-server")


def _ensure_model(folder: Path) -> Path:
    model = folder / f"{MODEL}.gguf"
    if not model.exists():
        # A venv of its own keeps the converter's packages out of the project's.
        venv = folder / "venv"
        python = venv / "bin" / "python"
        _run(sys.executable, "-m", "venv", "--clear", venv)
        _run(python, "-m", "pip", "install", "--quiet", "-r", _HERE / "requirements.txt")
        _run(python, _HERE / "converting.py", model)
    return model


def _run(*command: str | Path) -> None:
    # The environment is inherited, since downloads may depend on HF_HUB_* and proxy settings.
    # Progress goes to standard error (2), leaving standard output to the evaluation's results.
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=2)


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind((_HOST, 0))
        return int(probe.getsockname()[1])


def _wait_until_healthy(server: subprocess.Popen[bytes], port: int, log: Path) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if _is_healthy(port):
            return
        time.sleep(0.2)
    if server.returncode is None:
        problem = f"was not ready after {_START_SECONDS} seconds"
    else:
        problem = f"exited with status {server.returncode}"
    tail = "\n".join(log.read_text(encoding="utf-8", errors="replace").splitlines()[-10:])
    raise RuntimeError(f"llama-server {problem}. The end of {log}:\n{tail}")


def _is_healthy(port: int) -> bool:
    # Not urllib, which would send even a loopback request through a configured proxy.
    with closing(HTTPConnection(_HOST, port, timeout=2)) as connection:
        try:
            connection.request("GET", "/health")
            return connection.getresponse().status == HTTPStatus.OK
        except (OSError, HTTPException):
            return False


def _stop(server: subprocess.Popen[bytes]) -> None:
    server.terminate()
    try:
        server.wait(_STOP_SECONDS)
    except subprocess.TimeoutExpired:
        server.kill()
        server.wait()
