"""All that an edition has which its pin does not cover.

The first line of its export holds these, and its seal covers them. `verify` rebuilds a site from the exports, so a new
input of the build has to be added here, and is then sealed as well.
"""

from typing import Any

from generator.model.edition import FACTS, Edition


def of(edition: Edition) -> dict[str, Any]:
    """As JSON, with None for what the edition lacks."""
    metadata = edition.metadata
    return {
        **{key: getattr(metadata, key) for key in FACTS},
        "bookNames": metadata.book_names,
        "aliases": metadata.aliases or None,
        "numbering": metadata.numbering or None,
        "spelling": edition.spelling,
        "supersedes": metadata.supersedes and metadata.supersedes.to_json(),
        "layers": {name: layer.to_json() for name, layer in edition.layers.items()} or None,
        "notes": edition.notes or None,
        **({"pages": edition.pages} if edition.pages else {}),
    }
