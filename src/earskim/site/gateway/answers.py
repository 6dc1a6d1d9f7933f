"""Pages and sound as HTTP answers: compressed, conditional, and in the byte ranges that players ask for."""

import gzip
import re
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response

from earskim.site.gateway.content import MadePage, Track

_RANGE = re.compile(r"bytes=(\d{1,18})-(\d{0,18})|bytes=-(\d{1,18})")
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")


def page_answer(page: MadePage, cache_control: str, asked: Headers) -> Response:
    headers = {"etag": f'W/"{page.tag}"', "cache-control": cache_control, "vary": "Accept-Encoding"}
    if page.tag in asked.get("if-none-match", ""):
        return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    if _GZIP.search(asked.get("accept-encoding", "")):
        return HTMLResponse(page.gzipped, headers=headers | {"content-encoding": "gzip"})
    return HTMLResponse(gzip.decompress(page.gzipped), headers=headers)


def track_answer(track: Track, cache_control: str, asked: Headers) -> Response:
    """Without ranges an iPhone plays nothing, and no player can seek."""
    size, tag = len(track.mp3), f'"{track.tag}"'
    headers = {
        "etag": tag,
        "cache-control": cache_control,
        "accept-ranges": "bytes",
        "content-type": "audio/mpeg",
        "content-disposition": 'inline; filename="speech.mp3"',
    }
    if tag in asked.get("if-none-match", ""):
        return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    if not (wanted := _RANGE.fullmatch(asked.get("range", ""))) or asked.get("if-range", tag) != tag:
        return Response(track.mp3, headers=headers)
    first, last, ending = wanted.groups()
    start = int(first) if first else max(0, size - int(ending))
    stop = min(size, int(last) + 1) if last else size
    if start >= stop:
        return Response(None, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE, {"content-range": f"bytes */{size}"})
    headers["content-range"] = f"bytes {start}-{stop - 1}/{size}"
    return Response(track.mp3[start:stop], HTTPStatus.PARTIAL_CONTENT, headers)
