"""The two wire formats: OpenAI's chat completions and Anthropic's messages."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgspec

from titlechain.llm.settings import ANTHROPIC, Settings
from titlechain.llm.usage import Tokens

_CUT_SHORT = ("length", "max_tokens", "model_context_window_exceeded")
_DECLINED = ("content_filter", "refusal")
_MOST_TOKENS = 10**9


class Question(NamedTuple):
    """`basis` is whatever else the answer depends on, such as the digest of a rulebook."""

    system: str
    user: str
    schema: Mapping[str, object]
    basis: str = ""


class Said(NamedTuple):
    """`fault` says why there is no `content`, which is otherwise a JSON object."""

    text: str
    content: dict[str, Any] | None
    tokens: Tokens
    fault: str | None = None
    cut_short: bool = False


def address(settings: Settings) -> str:
    parts = urlsplit(settings.base_url)
    path = parts.path.rstrip("/")
    if settings.provider == ANTHROPIC:
        path = path.removesuffix("/messages").removesuffix("/v1") + "/v1/messages"
    else:
        path = (path.removesuffix("/chat/completions") or "/v1") + "/chat/completions"
    return parts._replace(path=path).geturl()


def headers(settings: Settings) -> dict[str, str]:
    key, fields = settings.api_key, {"content-type": "application/json"}
    if settings.provider == ANTHROPIC:
        return fields | {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})
    return fields | ({"authorization": f"Bearer {key}"} if key else {})


def request_body(settings: Settings, question: Question) -> bytes:
    user = {"role": "user", "content": question.user}
    body: dict[str, object] = {"model": settings.model}
    form: dict[str, object]
    if settings.provider == ANTHROPIC:
        body |= {"max_tokens": settings.max_tokens, "system": question.system, "messages": [user]}
        form = {"output_config": {"format": {"type": "json_schema", "schema": question.schema}}}
    else:
        body["messages"] = [{"role": "system", "content": question.system}, user]
        # OpenAI's reasoning models refuse these two, and many other servers know no other limit.
        if settings.host.endswith((".openai.com", ".openai.azure.com")):
            body["max_completion_tokens"] = settings.max_tokens
        else:
            body |= {"max_tokens": settings.max_tokens, "temperature": 0}
        named = {"name": "reading", "strict": True, "schema": question.schema}
        form = {"response_format": {"type": "json_schema", "json_schema": named}}
    return json.dumps(body | (form if settings.sends_schema else {})).encode()


def read_reply(settings: Settings, body: bytes) -> Said:
    reply = _mapping(_json(body))
    usage = _mapping(reply.get("usage"))
    if settings.provider == ANTHROPIC:
        blocks = [_mapping(block) for block in _items(reply.get("content"))]
        said, ending = (
            [b.get("text") for b in blocks if b.get("type") == "text"],
            reply.get("stop_reason"),
        )
        # Anthropic counts what it read from, and wrote to, its cache apart from the other input.
        cached = _count(usage, "cache_read_input_tokens")
        sent = _count(usage, "input_tokens") + _count(usage, "cache_creation_input_tokens") + cached
        tokens = Tokens(sent, _count(usage, "output_tokens"), cached)
    else:
        choice = _mapping(next(iter(_items(reply.get("choices"))), None))
        message = _mapping(choice.get("message"))
        parts = [_mapping(part).get("text") for part in _items(message.get("content"))]
        said = parts or [message.get("content")]
        ending = "refusal" if message.get("refusal") else choice.get("finish_reason")
        sent = _count(usage, "prompt_tokens")
        cached = _count(_mapping(usage.get("prompt_tokens_details")), "cached_tokens")
        tokens = Tokens(sent, _count(usage, "completion_tokens"), min(cached, sent))
    text = settings.redacted("".join(part for part in said if isinstance(part, str)))
    if ending in _CUT_SHORT:
        return Said(text, None, tokens, "the reply was cut short at the limit of tokens", True)
    if ending in _DECLINED:
        return Said(text, None, tokens, "the model declined to answer")
    if content := _object_in(text):
        return Said(text, content, tokens)
    fault = (
        "the reply is not the JSON asked for" if text.strip() else "the reply has no answer in it"
    )
    return Said(text, None, tokens, fault)


def error_message(settings: Settings, body: bytes) -> str:
    error = _mapping(_json(body)).get("error")
    message = error if isinstance(error, str) else _mapping(error).get("message")
    text = message if isinstance(message, str) else body[:4000].decode(errors="replace")
    return " ".join(settings.redacted(text).split())[:240].rstrip(".")


def _object_in(text: str) -> dict[str, Any]:
    """Without a schema to hold it, a model may think aloud or fence its answer."""
    text = re.sub(r"(?s)^.*</think>", "", text)
    return _mapping(_json(text[max(text.find("{"), 0) : text.rfind("}") + 1].encode()))


def _json(content: bytes) -> object:
    try:
        return msgspec.json.decode(content)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _count(usage: Mapping[str, object], name: str) -> int:
    value = usage.get(name)
    return value if isinstance(value, int) and 0 < value < _MOST_TOKENS else 0


def objects_in(content: Mapping[str, object], name: str) -> list[dict[str, object]]:
    items = content.get(name)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
