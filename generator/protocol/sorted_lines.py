"""A table as one string, with a line for each key, as a search's vocabulary is. edge/sorted-lines.js reads it.

A JavaScript object with these thousands of keys would take a third of a quotation check's time to make.
"""

from collections.abc import Mapping


def write(rows: Mapping[str, str]) -> str:
    """The lines are in the order in which JavaScript compares strings, so that it can bisect them."""
    keys = sorted(rows, key=lambda key: key.encode("utf-16-be"))
    return "".join(f"{key}\t{rows[key]}\n" for key in keys)
