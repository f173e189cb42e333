"""The schemas of the topics' tables, in tables/topics/. Search reads a table of names that is there too."""

from typing import TypedDict


class TopicIndex(TypedDict):
    """index.json. `packs` counts the files of topics, and `numbering` is the scheme of their passages."""

    numbering: str
    packs: int


TopicPack = dict[str, list[str]]
"""N.json: by slug, a topic's name and then its passages as the layer has them. A slug's hash chooses its file."""

TopicNames = dict[str, str]
"""list.json: by slug, each topic's name, for the page that lists them."""
