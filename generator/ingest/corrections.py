"""harness ingest --replaces: what a corrected text takes over from the pinned source that it supersedes."""

from dataclasses import replace

from generator.errors import InputError
from generator.ingest import layer_transfer
from generator.ingest.intake import Intake
from generator.ingest.pipeline import Choices
from generator.model.edition import FACTS, Edition, Metadata, Predecessor
from generator.model.layer_types import LAYER_TYPES, with_layer
from generator.model.layers import LayerType, R
from generator.model.naming import counted, some_places
from generator.store import corpus
from generator.store.registry import Registry


def open_predecessor(listed: Registry, source: str) -> Edition:
    if (status := listed.entry(source).status) != "pinned":
        raise InputError(
            f"{source} is {'a draft' if status == 'draft' else 'only registered'}, and --replaces needs a pinned "
            f"source. To give it another text, run `harness ingest {source} INPUT`."
        )
    return corpus.open_source(listed, source)


def inherit_choices(choices: Choices, source: str, old: Edition) -> Choices:
    """The owner may have corrected the old metadata by hand, so it outranks the files, though not the options."""
    unstated, keys = Metadata(source, direction=""), (*FACTS, "numbering")
    facts = {key: value for key in keys if (value := getattr(old.metadata, key)) != getattr(unstated, key)}
    return replace(
        choices,
        metadata={**facts, **choices.metadata},
        book_names={**old.metadata.book_names, **choices.book_names},
        aliases=old.metadata.aliases,
        books=choices.books or ("all" if old.has_further_books else None),
    )


def supersede(new: Edition, source: str, old: Edition, found: Intake) -> Edition:
    """`new` as the successor of `old`, with each of its layers that the input did not bring."""
    found.remarks.append(("supersedes", f"{source}, once this source is pinned"))
    for key in ("name", "license"):
        kept, stated = getattr(new.metadata, key), found.metadata.get(key)
        if stated and stated != kept == getattr(old.metadata, key):
            found.remarks.append(("warning", f"the {key} of {source} is kept, though the input says: {stated}"))
    for name in old.layers:
        if name in new.layers:
            found.remarks.append(("layer", f"{name} is the input's own, and not that of {source}"))
        else:
            new = _with_old_layer(new, LAYER_TYPES[name], source, old, found)
    order = old.own_order or new.own_order
    return replace(
        new,
        metadata=replace(new.metadata, supersedes=Predecessor(source, old.root), order=order),
        pages=new.pages or old.pages,
    )


def _with_old_layer(new: Edition, kind: LayerType[R], source: str, old: Edition, found: Intake) -> Edition:
    kept, changed = layer_transfer.fitting_rows(kind, new, old)
    found.remarks.append(("layer", f"{kind.name}: {sum(map(len, kept.values())):,} rows kept from {source}"))
    if changed:
        what, places = counted(len(changed), "verses"), some_places(changed, 20)
        found.remarks.append(("left out", f"the {kind.name} of {what} whose words changed: {places}"))
    return with_layer(new, kind, kept, old.layers[kind.name].attribution)
