"""Asking a model: from the cache if it can be, and otherwise within the cap, with a few retries."""

import hashlib
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from time import monotonic, sleep
from typing import NamedTuple

from titlechain.llm import wire
from titlechain.llm.ledger import reserve_a_call
from titlechain.llm.saved_replies import SavedReplies
from titlechain.llm.settings import Settings
from titlechain.llm.transport import Exchange, exchange
from titlechain.llm.usage import Tokens
from titlechain.llm.wire import Question, Said

ATTEMPTS = 4
LONGEST_WAIT = 60.0
_FIRST_WAIT = 0.5


class Answer(NamedTuple):
    """`calls` counts requests sent, and is 0 for a reply that was replayed."""

    said: Said
    calls: int = 0
    seconds: float = 0.0
    replayed: bool = False


class Client:
    """Never raises for what a server does. `tell` is given whatever the user should know."""

    def __init__(self, settings: Settings, home: Path, tell: Callable[[str], None]) -> None:
        self.settings, self._home, self._tell = settings, home, tell
        self._saved = SavedReplies(home)
        self._waiting: queue.SimpleQueue[tuple[Question, Future[Answer]]] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._workers = 0
        self._announced = False
        self._given_up: str | None = None

    def ask(self, question: Question) -> Future[Answer]:
        answer: Future[Answer] = Future()
        with self._lock:
            self._waiting.put((question, answer))
            if self._workers < self.settings.concurrency:
                self._workers += 1
                # A daemon, so that Ctrl+C need not wait for a server that hangs.
                threading.Thread(target=self._work, name="titlechain-model", daemon=True).start()
        return answer

    def _work(self) -> None:
        while True:
            with self._lock:
                if self._waiting.empty():
                    self._workers -= 1
                    return
                question, answer = self._waiting.get()
            try:
                answer.set_result(self._answer(question))
            except Exception as error:
                answer.set_exception(error)

    def _answer(self, question: Question) -> Answer:
        settings = self.settings
        request = wire.request_body(settings, question)
        keyed = f"{wire.address(settings)}\n{question.basis}\n".encode() + request
        key = hashlib.sha256(keyed).hexdigest()
        if (body := self._saved.load(key)) and _is_usable(said := wire.read_reply(settings, body)):
            return Answer(said, replayed=True)
        start = monotonic()
        result, calls = self._sent(request)
        seconds = monotonic() - start
        if result.fault:
            return Answer(Said("", None, Tokens(), result.fault), calls, seconds)
        body = settings.redacted(result.body.decode("latin-1")).encode("latin-1")
        if not self._saved.save(key, body):
            self._tell(f"warning: a reply could not be saved in {self._home}, so will not replay.")
        said = wire.read_reply(settings, body)
        if not _is_usable(said):
            self._saved.set_aside(key)
        return Answer(said, calls, seconds)

    def _sent(self, request: bytes) -> tuple[Exchange, int]:
        calls = 0
        while True:
            if refusal := self._given_up or reserve_a_call(self._home, self.settings):
                return Exchange(fault=refusal), calls
            self._announce()
            result = exchange(self.settings, request)
            calls += 1
            wait = _FIRST_WAIT * 2 ** (calls - 1) if result.wait is None else result.wait
            if result.worth_retrying and wait > LONGEST_WAIT:
                fault = f"{result.fault}, and asked for a wait of over {LONGEST_WAIT:g} seconds"
                result = Exchange(fault=fault, ends_the_run=True)
            if not result.worth_retrying or calls == ATTEMPTS:
                if result.ends_the_run:
                    self._given_up = f"it was not asked, after another call failed: {result.fault}"
                return result, calls
            sleep(wait)

    def _announce(self) -> None:
        with self._lock:
            if not self._announced:
                self._announced = True
                self._tell(f"Sending the text of your documents to {self.settings.destination}.")


def _is_usable(said: Said) -> bool:
    return said.content is not None or said.cut_short
