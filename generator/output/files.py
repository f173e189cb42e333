"""What a job gives, and what is written to dist/."""

from collections.abc import Iterator

File = tuple[tuple[str, ...], bytes]
"""Every path that holds a content, and that content."""
Files = Iterator[File]
