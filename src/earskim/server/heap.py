"""Keeps the server's size near what it holds."""

import ctypes
import sys
from contextlib import suppress

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8
"""Their numbers in glibc's malloc.h."""
_LARGE_BYTES = 1 << 20


def share_one_heap() -> None:
    """On Linux each thread gets a heap that stays as large as the largest book it has handled, and we have dozens.

    With one heap, what a thread frees serves the next. Large pieces go straight back to the system.
    """
    if sys.platform == "linux":
        with suppress(AttributeError):  # Only glibc has this, and only glibc needs it.
            set_option = ctypes.CDLL(None).mallopt
            set_option(_ARENA_MAX, 1)
            set_option(_MMAP_THRESHOLD, _LARGE_BYTES)
