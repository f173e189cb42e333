"""harness layer add audio: reads every input, and only then copies the local files into static/."""

import os
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from generator.errors import InputError, some
from generator.features.audio import MAX_ORIGINS, folder, table
from generator.features.audio.found import Found, Recording
from generator.ingest import inputs
from generator.model import audio
from generator.model.audio import AudioRow
from generator.model.edition import Edition
from generator.model.naming import counted
from generator.model.site_layers import Findings
from generator.progress import Progress
from generator.protocol import addresses
from generator.store import changes, homes, own_files
from generator.store.files import read_bytes


def read(
    given: Sequence[str], encoding: str, corpus: Path, edition: Edition
) -> tuple[dict[str, list[AudioRow]], Findings]:
    static, found = homes.own_home(corpus) / own_files.STATIC, Found()
    for each in given:
        if os.path.isdir(each) or (os.path.isfile(each) and folder.is_recording(Path(each))):
            folder.read(Path(each), edition, found)
        else:
            file = inputs.File(each, inputs.read_one(each, Progress()), named=True)
            table.read(file, encoding, edition, static, found)
    recordings = list(found.recordings.values())
    _refuse_faults(recordings)
    rows: dict[str, list[AudioRow]] = {}
    for recording in recordings:
        chapter, reader, location = recording.chapter, recording.reader, recording.location
        url = _store(corpus, chapter.ref, location) if isinstance(location, Path) else location
        timings = (AudioRow(verse, reader, "", start) for verse, (start, _) in recording.starts.items())
        rows.setdefault(chapter.ref, []).extend([AudioRow(next(iter(chapter.verses)), reader, url), *timings])
    return rows, list(_report(found, static, {row.url for listed in rows.values() for row in listed}))


def _refuse_faults(recordings: list[Recording]) -> None:
    origins = set()
    for recording in recordings:
        recording.refuse_faults()
        origins.add(audio.origin(str(recording.location)))
        if len(origins) > MAX_ORIGINS:
            raise InputError(
                f"{recording.place}: the recordings are on over {MAX_ORIGINS} hosts. Gather them on fewer."
            )
        if isinstance(path := recording.location, Path) and not 0 < path.stat().st_size <= own_files.MAX_FILE_BYTES:
            raise InputError(f"{path} is empty, or over {own_files.MAX_FILE_BYTES >> 20} MB. Make it again.")


def _store(corpus: Path, ref: str, path: Path) -> str:
    """The name has a hash, so it replaces no other file."""
    content, suffix = read_bytes(path), path.suffix.lower()[1:]
    url = f"{addresses.RECORDINGS}{suffix}/{ref}.{sha256(content).hexdigest()[: audio.HASH_DIGITS]}.{suffix}"
    changes.add_own_file(corpus, f"{own_files.STATIC}/{url}", content)
    return url


def _report(found: Found, static: Path, urls: set[str]) -> Iterator[tuple[str, str]]:
    recordings, home = found.recordings.values(), static / addresses.RECORDINGS
    chapters, timed = {each.chapter.ref for each in recordings}, sum(bool(each.starts) for each in recordings)
    yield "audio", f"{counted(len(recordings), 'recordings')} of {counted(len(chapters), 'chapters')}, {timed:,} timed"
    if readers := sorted({each.reader for each in recordings if each.reader}):
        yield "readers", some(readers)
    if local := sum(bool(audio.LOCAL_FILE.fullmatch(url)) for url in urls):
        yield "copied", f"{counted(local, 'files')} to {home}, where each is published until you delete it"
    if origins := sorted({audio.origin(url) for url in urls if audio.WEB_ADDRESS.fullmatch(url)}):
        yield "hosts", f"{some(origins)}. A recording that redirects to any other will not play"
    if any(origin.startswith("http:") for origin in origins):
        yield "warning", "a page that is served with https may not play a recording at an http address"
    if found.passed_over:
        yield "not read", some(found.passed_over)
