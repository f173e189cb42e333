"""The types of a topic. Show `attribution` wherever you show one."""

from generator.client.records import Count, Record, Refs, Result, document


@document()
class TopicPassage(Record):
    """`score` is the table's own, and is 0 if the table has none."""

    ref: Refs
    display: str
    score: Count


@document()
class Topic(Result):
    """A topic's passages, the best first, in the numbers of `source`. One that the edition lacks is left out."""

    slug: str
    name: str
    source: str
    attribution: str
    passages: tuple[TopicPassage, ...]
