"""The audio layer: each chapter's recordings, and when each verse starts in them."""

import re
from typing import Any, NamedTuple

from generator.model.edition import Edition
from generator.model.layers import LayerType

TYPES = {
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "aac": "audio/aac",
    "ogg": "audio/ogg",
    "opus": "audio/ogg",
    "webm": "audio/webm",
    "flac": "audio/flac",
    "wav": "audio/wav",
}
"""Of the files that a site serves itself, by suffix."""
HASH_DIGITS = 12
MAX_READER, MAX_URL, MAX_MILLISECONDS = 100, 1000, 24 * 3600 * 1000

WEB_ADDRESS = re.compile(
    r"(?P<origin>https?://[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)[/?][A-Za-z0-9._~!$&*+(),;=:@/?#%\[\]-]*"
)
"""Its origin goes into a header, so it has no character that could end a rule there."""
LOCAL_FILE = re.compile(
    rf"recordings/(?P<suffix>{'|'.join(TYPES)})/[a-z0-9]+\.[0-9]+\.(?P<hash>[0-9a-f]{{{HASH_DIGITS}}})\.(?P=suffix)"
)
"""A path in static/, with the start of the file's SHA-256. Each type has a folder, so that a host needs few rules."""


class AudioRow(NamedTuple):
    """With `url`, a recording of the verse's whole chapter. With `milliseconds`, where the verse starts in it."""

    verse: int
    reader: str = ""
    url: str = ""
    milliseconds: int | None = None


def _fault(row: AudioRow, _text: str) -> str | None:
    if bool(row.url) == (row.milliseconds is not None):
        return "give either a url or milliseconds"
    if row.url and not (len(row.url) <= MAX_URL and (WEB_ADDRESS.fullmatch(row.url) or LOCAL_FILE.fullmatch(row.url))):
        return f"{row.url[:60]!r} is neither an http or https address nor a file that `harness layer add audio` stored"
    if not 0 <= (row.milliseconds or 0) <= MAX_MILLISECONDS:
        return f"milliseconds must be from 0 to {MAX_MILLISECONDS}"
    return f"a reader's name has at most {MAX_READER} characters" if len(row.reader) > MAX_READER else None


def _survives_edit(_row: AudioRow) -> bool:
    return True


AUDIO = LayerType("audio", "recordings", AudioRow, _fault, _survives_edit)


def recordings(edition: Edition, chapter: str, site_root: str) -> list[dict[str, Any]]:
    """Each with its `url`, and with its `reader` and its `timings` if it has those."""
    rows = layer.chapters.get(chapter, ()) if (layer := edition.layers.get(AUDIO.name)) else ()
    listed = []
    for _, reader, url, _ in (row for row in rows if row.url):
        timed = [row for row in rows if row.reader == reader and not row.url]
        timings = {str(row.verse): (row.milliseconds or 0) / 1000 for row in timed}
        recording = {"url": site_root + url if LOCAL_FILE.fullmatch(url) else url, "reader": reader, "timings": timings}
        listed.append({key: value for key, value in recording.items() if value})
    return listed


def urls(edition: Edition) -> list[str]:
    chapters: Any = layer.chapters.values() if (layer := edition.layers.get(AUDIO.name)) else ()
    return [row.url for rows in chapters for row in rows if row.url]


def local_files(edition: Edition) -> list[str]:
    return list(dict.fromkeys(filter(LOCAL_FILE.fullmatch, urls(edition))))


def origin(url: str) -> str:
    """As a content security policy names it."""
    return found["origin"] if (found := WEB_ADDRESS.fullmatch(url)) else "'self'"
