"""Native messaging: each message is JSON in UTF-8, after its length as four bytes in the machine's order."""

import json
import struct
from collections.abc import Mapping
from typing import BinaryIO

from earskim.errors import LimitError

_LENGTH = struct.Struct("=I")
LARGEST_REQUEST = 64 * 2**20
LARGEST_ANSWER = 2**20
"""Browsers end the connection at a longer one."""


def read_frame(stream: BinaryIO) -> bytes | None:
    """None once the other side has closed the stream."""
    if len(head := stream.read(_LENGTH.size)) < _LENGTH.size:
        return None
    (length,) = _LENGTH.unpack(head)
    if length > LARGEST_REQUEST:
        raise LimitError("The engine takes only messages from the add-ons, of at most 64 megabytes each.")
    return body if len(body := stream.read(length)) == length else None


def framed(message: Mapping[str, object]) -> bytes:
    body = json.dumps(message, separators=(",", ":")).encode()
    return _LENGTH.pack(len(body)) + body
