"""A loopback server that answers in either wire format as a script tells it to."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


@dataclass
class Request:
    path: str
    headers: dict[str, str]
    body: dict[str, Any]

    @property
    def text(self) -> str:
        return self.body["messages"][-1]["content"]


@dataclass
class Reply:
    """`says` is put in the format's envelope. `body` is sent as it is, instead."""

    says: object = None
    body: bytes | None = None
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    cut_short: bool = False
    hangs: bool = False


Script = Callable[[Request], Reply]


class ScriptedServer(ThreadingHTTPServer):
    def __init__(self, script: Script) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.closing = script, [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"


class _Handler(BaseHTTPRequestHandler):
    server: ScriptedServer

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.requests.append(request)
        reply = self.server.script(request)
        if reply.hangs:
            self.server.closing.wait()
            return
        content = _envelope(self.path, reply) if reply.body is None else reply.body
        with suppress(OSError):
            self.send_response(reply.status)
            for name, value in ({"content-length": str(len(content))} | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_: object) -> None:
        pass


def _envelope(path: str, reply: Reply) -> bytes:
    text = reply.says if isinstance(reply.says, str) else json.dumps(reply.says)
    if path.endswith("/messages"):
        envelope = {
            "content": [{"type": "thinking", "thinking": "{}"}, {"type": "text", "text": text}],
            "stop_reason": "max_tokens" if reply.cut_short else "end_turn",
            "usage": {"input_tokens": 600, "cache_read_input_tokens": 400, "output_tokens": 200},
        }
    else:
        ending = "length" if reply.cut_short else "stop"
        envelope = {
            "choices": [{"message": {"content": text}, "finish_reason": ending}],
            "usage": {
                "prompt_tokens": 1000,
                "prompt_tokens_details": {"cached_tokens": 400},
                "completion_tokens": 200,
            },
        }
    return json.dumps(envelope).encode()


@contextmanager
def scripted_server(script: Script) -> Iterator[ScriptedServer]:
    with ScriptedServer(script) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
