"""What the routes share: finding what a request names, and reading and writing JSON."""

from typing import Annotated, TypeVar
from urllib.parse import quote

import msgspec
from fastapi import Depends, Query, Request, Response
from starlette.exceptions import HTTPException

from titlechain.board.desk import Desk
from titlechain.board.views.tracts import Shown
from titlechain.values.shares import fraction_text
from titlechain.workbench.examining import day_of
from titlechain.workbench.titles.title import Title

_T = TypeVar("_T")


def as_json(value: object, status: int = 200) -> Response:
    content = msgspec.json.encode(value, enc_hook=fraction_text)
    return Response(content, status, media_type="application/json")


def download(content: bytes, name: str) -> Response:
    return Response(content, media_type="application/octet-stream", headers=saved_as(name))


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}


def decoded(body: bytes, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(422, f"The request was not understood: {error}.") from None


def desk_of(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


def _title(request: Request, file: str) -> Title:
    if title := desk_of(request).titles.get(file):
        return title
    raise HTTPException(404, "No title file of that name is open on this board.")


OpenTitle = Annotated[Title, Depends(_title)]


def _shown(
    title: OpenTitle, record: int, part: Annotated[int, Query(ge=0)] = 0, as_of: str = ""
) -> Shown:
    standing = title.now()
    if record not in standing.records:
        raise HTTPException(404, "The title file has no such record.")
    parts = standing.examinations(record, day_of(as_of, "As of") if as_of else None)
    if part >= len(parts):
        raise HTTPException(404, "The record's land has no such part.")
    return Shown(standing, record, part, parts)


async def _body(request: Request) -> bytes:
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "Send the body as application/json.")
    return await request.body()


ShownTract = Annotated[Shown, Depends(_shown)]
JsonBody = Annotated[bytes, Depends(_body)]
Offset = Annotated[int, Query(ge=0)]
Limit = Annotated[int, Query(ge=1, le=5000)]
