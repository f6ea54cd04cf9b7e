"""What is said in answer to an HTTP request: a file, a part of one, a refusal or a signpost."""

import html
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from http import HTTPStatus
from typing import Final, NamedTuple

from cardd.web.site import File

_POLICY: Final = (
    # Older Firefox judges an SVG <use>, and so every icon and face, by default-src alone.
    "default-src 'self'; object-src 'none'; frame-src 'none'; "
    # Older Safari does not count a WebSocket as 'self'.
    "connect-src 'self' ws://{host} wss://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_REFUSALS: Final = {
    403: "Only the room's own page may come in.",
    404: "There is no such page. The room is at / and the shared screen at /tv.",
    405: "Only GET is answered.",
    421: "The room does not answer to that name. Use its address, or add the name to web_hosts.",
}
_INSTEAD: Final = {
    405: [("Allow", "GET, HEAD")],
    426: [("Upgrade", "websocket"), ("Sec-WebSocket-Version", "13")],
}
_SIGNPOST: Final = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>cardd</title>
<h1>cardd</h1>
{body}
</html>
"""
#: The invitation follows the # in the address. Only the browser knows it, so a script passes it on.
_KEEP_INVITATION: Final = "document.links[0].hash = location.hash;"


class Answer(NamedTuple):
    status: int
    headers: Sequence[tuple[str, str]]
    body: bytes


def text(words: str, status: int = 200) -> Answer:
    headers = [("Content-Type", "text/plain"), ("Cache-Control", "no-cache")]
    return Answer(status, [*headers, *_INSTEAD.get(status, ())], f"{words}\n".encode())


def refusal(status: int) -> Answer:
    return text(_REFUSALS.get(status, f"{HTTPStatus(status).phrase}."), status)


def file_answer(file: File, host: str, asked: Mapping[str, str]) -> Answer:
    """`asked` holds the headers of the request, with their names in lower case."""
    headers = [
        ("Content-Type", file.type),
        ("Content-Security-Policy", _POLICY.format(host=_tidy_host(host))),
        ("Referrer-Policy", "no-referrer"),
        ("Cache-Control", "no-cache"),
        ("ETag", file.etag),
        ("Vary", "Accept-Encoding"),
    ]
    known = {tag.strip().removeprefix("W/") for tag in asked.get("if-none-match", "").split(",")}
    if known & {"*", file.etag.removeprefix("W/")}:
        return Answer(304, headers, b"")
    if part := _part_asked_for(asked, len(file.whole)):
        where = ("Content-Range", f"bytes {part.start}-{part.stop - 1}/{len(file.whole)}")
        return Answer(206, [*headers, where], file.whole[part.start : part.stop])
    if re.search(r"gzip(?!\s*;\s*q=0\.?0*\s*(,|$))", asked.get("accept-encoding", "")):
        return Answer(200, [*headers, ("Content-Encoding", "gzip")], file.packed)
    return Answer(200, headers, file.whole)


def signpost(host: str, path: str, *, serving: bool) -> Answer:
    """For a browser that came by https://, which on this port is for windows and terminals."""
    if serving:
        link = html.escape(f"http://{_tidy_host(host)}{'/tv' if path == '/tv' else '/'}")
        body = (
            "<p>This room's address begins with http, not https.</p>\n"
            f'<p><a href="{link}">Go to {link}</a></p>\n<script>{_KEEP_INVITATION}</script>'
        )
    else:
        body = (
            "<p>This room does not serve phones. "
            "Its host can choose Invite a friend, or start it with --web.</p>"
        )
    digest = b64encode(sha256(_KEEP_INVITATION.encode()).digest()).decode()
    headers = [
        ("Content-Type", "text/html; charset=utf-8"),
        ("Content-Security-Policy", f"default-src 'none'; script-src 'sha256-{digest}'"),
        ("Cache-Control", "no-store"),
    ]
    return Answer(200, headers, _SIGNPOST.format(body=body).encode())


def _part_asked_for(asked: Mapping[str, str], size: int) -> range | None:
    """Safari plays a video only if it can fetch it in parts. Any other kind of range than one
    that it asks for is ignored, as HTTP allows."""
    found = re.fullmatch(r"bytes=([0-9]{1,12})-([0-9]{0,12})", asked.get("range", ""))
    if not found or "if-range" in asked:
        return None
    stop = int(found[2]) + 1 if found[2] else size
    return range(int(found[1]), min(stop, size))


def _tidy_host(host: str) -> str:
    return re.sub(r"[^A-Za-z0-9.:\[\]-]", "", host)
