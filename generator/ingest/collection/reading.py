"""What a worker does with one Bible: all but storing it."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from generator.errors import HarnessError, some
from generator.ingest import further_books, kept_files, pipeline, report, site_mirror
from generator.ingest.collection import terms
from generator.ingest.collection.finding import Bible
from generator.model.naming import counted
from generator.progress import Progress
from generator.store import folder
from generator.store.changes import NewSource
from generator.store.registry import Entry

Result = Literal["pinned", "draft", "kept", "removed", "withheld", "refused"]

_WITHHELD = "If you have permission to publish it, pass --restricted."


@dataclass(frozen=True)
class Options:
    choices: pipeline.Choices = field(default_factory=pipeline.Choices)
    draft: bool = False
    restricted: bool = False
    """Take a text whose terms forbid redistribution too."""


@dataclass(frozen=True)
class Outcome:
    bible: Bible
    result: Result
    remark: str
    source: NewSource | None = None
    language: str = ""


def read(bible: Bible, entry: Entry, corpus: Path, options: Options) -> Outcome:
    if bible.listing.is_redistributable is False and not options.restricted:
        return Outcome(bible, "withheld", f"The catalogue says that it may not be redistributed. {_WITHHELD}")
    try:
        return _read(bible, entry, corpus, options)
    except (HarnessError, OSError) as error:
        return Outcome(bible, "refused", " ".join(str(error).split()))
    except Exception as error:  # A fault of ours in one reader must not stop a thousand other Bibles.
        return Outcome(bible, "refused", f"harness failed on it ({error!r}). Ingest it alone to see where.")


def _read(bible: Bible, entry: Entry, corpus: Path, options: Options) -> Outcome:
    listed = dict(bible.listing.facts)
    notice = listed.pop("license", "")
    choices = replace(options.choices, metadata={**listed, **options.choices.metadata})
    edition, found = pipeline.ingest(entry, list(map(str, bible.inputs)), choices, Progress())
    license = edition.metadata.license
    # A catalogue may give only the copyright line, where the files give the terms too.
    if notice.lower() not in license.lower() and "license" not in choices.metadata:
        license = notice if license.lower() in ("unspecified", notice.lower()) else f"{notice}; {license}"
        edition = replace(edition, metadata=replace(edition.metadata, license=license))
    if not (options.restricted or bible.listing.is_redistributable) and (words := terms.forbidding_words(license)):
        return Outcome(bible, "withheld", f"Its licence says {words!r}. {_WITHHELD}")
    is_draft = options.draft or found.in_doubt
    edition, remarks = site_mirror.take_recordings(corpus, found.site_layers.export, edition)
    signatures, signed = kept_files.signatures(found, bible.id, edition, draft=is_draft)
    files = folder.files(edition, pinned=not is_draft) | kept_files.derived(found, edition) | signatures
    remarks += [f"left out {further_books.names(list(found.further))} (--books all)"] if found.further else []
    remarks += [f"passed over {some([Path(name).name for name in found.passed_over], 3)}"] if found.passed_over else []
    remarks += [
        finding for label, finding in (*found.remarks, *report.doubts(found, 3)) if label in ("warning", "doubt")
    ]
    remark = "; ".join([f"{edition.metadata.language}, {counted(edition.count, 'verses')}", *remarks, *signed])
    source = NewSource(files, None if is_draft else edition.root)
    return Outcome(bible, "draft" if is_draft else "pinned", remark, source, edition.metadata.language)
