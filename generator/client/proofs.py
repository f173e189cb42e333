"""Proves verses against one root, from as few files as it can."""

import zlib
from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

import orjson

from generator.audit import hashes
from generator.audit.reader import MAX_BYTES
from generator.client.errors import Error
from generator.client.store import ClientStore, verse_refs
from generator.protocol import addresses
from generator.protocol.references import Reference
from generator.resolver.scripture import PublishedSource


class Leaf(NamedTuple):
    position: int
    sha256: str


class ProvedLeaves:
    """The leaves that are known to be under a root. What is proved once stays proved, whatever the site does next."""

    def __init__(self, store: ClientStore, root: str) -> None:
        self._store, self.root = store, root
        self._leaves: dict[str, Leaf] = {}
        self.last_ref: str | None = None
        """The source's last verse, once that has been proved."""

    def position(self, ref: str) -> int:
        return self._leaves[ref].position

    def prove(self, source: PublishedSource, texts: Mapping[str, str]) -> None:
        """`texts` are by ref."""
        leaves = {ref: hashes.leaf(ref, text) for ref, text in texts.items()}
        if unknown := {ref: leaf for ref, leaf in leaves.items() if ref not in self._leaves}:
            if not source.facts["pinned"]:
                self._prove_export(source)
            else:
                for run in self._runs(source, unknown):
                    self._prove_run(source, run)
        for ref, leaf in leaves.items():
            if ref not in self._leaves or self._leaves[ref].sha256 != leaf:
                raise self._failure(ref)

    def _runs(self, source: PublishedSource, leaves: dict[str, str]) -> list[dict[str, str]]:
        """The leaves in groups that are side by side in the tree."""
        if self._store.reader.whole:
            # In a folder each verse's own proof costs little, and a failure then names the very verse.
            return [{ref: leaf} for ref, leaf in leaves.items()]
        by_position = self._packed_leaves(source)
        for chapter in dict.fromkeys(ref.rpartition(".")[0] for ref in leaves):
            refs, start = verse_refs(source, chapter), source.outline["chapters"][chapter]["index"]
            wanted = [n for n, ref in enumerate(refs) if ref in leaves]
            if len(wanted) > 2 and self._store.has_read(source.prefix + addresses.chapter(chapter)):
                # The verses between them join the run, which then needs two proofs in all.
                between = source.chapter(chapter)["verses"][wanted[0] : wanted[-1]]
                by_position |= {n: (v["ref"], v["sha256"]) for n, v in enumerate(between, start + wanted[0])}
            by_position |= {start + n: (refs[n], leaves[refs[n]]) for n in wanted}
        in_a_row = groupby(enumerate(sorted(by_position)), lambda item: item[1] - item[0])
        runs = (dict(by_position[position] for _, position in run) for _, run in in_a_row)
        return [run for run in runs if not run.keys().isdisjoint(leaves)]

    def _packed_leaves(self, source: PublishedSource) -> dict[int, tuple[str, str]]:
        """(ref, leaf) by position, for each pack of text that a search has read. Two proofs cover a whole pack."""
        index = source.prefix + addresses.search_file("index")
        if not self._store.has_read(index):
            return {}
        size, found = self._store.json(index)["packSize"], {}
        refs = [ref for chapter in source.outline["chapters"] for ref in verse_refs(source, chapter)]
        for start in range(0, len(refs), size):
            if self._store.has_read(pack := source.prefix + addresses.search_shard("text", start // size)):
                for position, text in enumerate(self._store.json(pack), start):
                    found[position] = refs[position], hashes.leaf(refs[position], text)
        return found

    def _prove_run(self, source: PublishedSource, run: dict[str, str]) -> None:
        """The proofs of the first and last leaf have every hash that the leaves between them need."""
        refs = list(run)
        first, last = (self._proof(source, ref, run[ref]) for ref in (refs[0], refs[-1]))
        if hashes.root_of_run(list(run.values()), first, last) != self.root:
            raise self._failure(f"A verse between {refs[0]} and {refs[-1]}")
        self._leaves |= {ref: Leaf(n, leaf) for n, (ref, leaf) in enumerate(run.items(), first["index"])}
        if hashes.is_last(last, run[refs[-1]]):
            self.last_ref = refs[-1]

    def _proof(self, source: PublishedSource, ref: str, leaf: str) -> Any:
        book, chapter, verse = ref.split(".")
        proof = orjson.loads(source.proof(Reference(book, int(chapter), int(verse))))
        if not hashes.proves(proof, leaf, self.root):
            raise self._failure(ref)
        return proof

    def _prove_export(self, source: PublishedSource) -> None:
        """The whole text needs no proof, as its root can be computed."""
        packed = source.file(addresses.export(source.id, "jsonl.gz"))
        try:
            lines = zlib.decompressobj(wbits=31).decompress(packed, MAX_BYTES).splitlines()
        except zlib.error as error:
            raise OSError(f"the export of {source.id} cannot be unpacked") from error
        leaves = {verse["ref"]: hashes.leaf(verse["ref"], verse["text"]) for verse in map(orjson.loads, lines[1:])}
        if hashes.root(list(leaves.values())) != self.root:
            raise Error("proof_failed", f"The export of {source.id} does not have the root {self.root}. It is altered.")
        self._leaves = {ref: Leaf(n, leaf) for n, (ref, leaf) in enumerate(leaves.items())}
        self.last_ref = list(leaves)[-1]

    def _failure(self, verse: str) -> Error:
        return Error(
            "proof_failed", f"{verse} does not lead to the root {self.root}. Its text or its proof is altered."
        )
