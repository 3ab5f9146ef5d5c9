"""Keeps the solver's freed working arrays from accumulating across request threads."""

import ctypes
import platform

_M_ARENA_MAX = -8  # from glibc's malloc.h


def limit_malloc_arenas() -> None:
    """Must run before other threads start. The GIL already serializes most allocation.

    By default glibc gives each thread an arena, and keeps several megabytes of freed memory in
    each. `MALLOC_ARENA_MAX` has the same effect, but only if it is set before the process starts.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
