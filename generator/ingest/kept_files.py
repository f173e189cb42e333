"""What goes into a new source's folder beside its text and layers."""

from dataclasses import replace

from generator.ingest.intake import Intake
from generator.model.edition import Edition
from generator.protocol.feature import features
from generator.store import folder, notes
from generator.store import signatures as signature_files


def derived(found: Intake, edition: Edition) -> dict[str, bytes]:
    """A mirror has its original's table of spellings, or none if the publisher sealed that there is none."""
    if found.spelling is not None:
        return {folder.SPELLING: found.spelling.encode()}
    if found.signatures and "spelling" in signature_files.parse(found.signatures.file, found.signatures.json).parts:
        return {}
    made = (each.derived_files(edition) for each in features() if each.derived_files)
    return {name: content for files in made for name, content in files.items()}


def signatures(found: Intake, source: str, edition: Edition, *, draft: bool) -> tuple[dict[str, bytes], list[str]]:
    """A mirror keeps its publisher's signatures and accepted notes. Returns their files, and lines for the report."""
    if not found.signatures:
        return {}, []
    place = found.signatures.file
    signed = signature_files.parse(place, found.signatures.json)
    accepted = notes.parse(place, found.signatures.notes) if found.signatures.notes else []
    if draft or signed.source != source:
        what = "the signatures and the accepted notes" if accepted else "the signatures"
        return {}, [f"{what} are left out, as they hold only for a source pinned as {signed.source[:40]!r}"]
    signature_files.verify(place, signed, source, edition)
    files = {folder.SIGNATURES: signed.file}
    remarks = [f"by {signed.publisher.text}; the signatures hold, and are kept"]
    if accepted:
        edition = replace(edition, notes=notes.documents(notes.checked(place, accepted, edition)))
        files[folder.NOTES] = notes.format_notes(edition.notes)
        remarks.append(f"the accepted notes ({len(accepted):,}) have their authors' signatures, and are kept")
    if changed := signature_files.not_covered(signed, replace(edition, spelling=found.spelling)):
        remarks.append(f"they do not cover {changed}")
    return files, remarks
