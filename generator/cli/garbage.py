"""Tunes Python's garbage collector for a command that makes many objects and almost no cycles."""

import atexit
import gc


def collect_seldom() -> None:
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # Python would otherwise go through every object again as it exits.
