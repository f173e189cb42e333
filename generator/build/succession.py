"""Which editions supersede which. A draft supersedes nothing for readers until it is pinned."""

from collections.abc import Sequence
from dataclasses import replace

from generator.build.model import Source, Successor
from generator.model.edition import Predecessor


def link(sources: Sequence[Source]) -> tuple[Source, ...]:
    """The sources, each knowing its successors. The root must match, as a mirror may use an id for another text."""
    successors: dict[Predecessor, list[Successor]] = {}
    for source in sources:
        if source.supersedes and source.metadata.supersedes:
            successor = Successor(source.id, source.prefix, source.chapters)
            successors.setdefault(source.metadata.supersedes, []).append(successor)
    return tuple(
        replace(source, superseded_by=tuple(successors.get(Predecessor(source.id, source.root), ())))
        for source in sources
    )
