"""The wording of one edition: where its words are, by standard verse numbers. tables.py describes the files."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain

import orjson

from generator.build.files.scripture import Scripture
from generator.features.search import alignment, wordings
from generator.features.search.language import english, languages, words
from generator.features.search.places import places
from generator.features.search.slots import to_gaps
from generator.features.search.tables import WordingShard
from generator.model.edition import Edition
from generator.output.files import Files
from generator.protocol import addresses
from generator.protocol.edition_tables import BookNumbering


def files(scripture: Scripture) -> Files:
    source = scripture.source
    for n, content in enumerate(shards(scripture.edition, source.numbering, wordings.shard_count(source))):
        yield (addresses.wording_shard(source.id, n),), content


def shards(edition: Edition, numbering: Mapping[str, BookNumbering], count: int) -> list[bytes]:
    is_english, texts = edition.metadata.is_english, _by_standard_number(edition, numbering)
    # A query is folded by the rules of its language before it is looked up here.
    if is_english:
        rules = words.rules(english=True, old=False)
    else:
        rules = words.rules_of_text(languages.code(edition.metadata), set("".join(texts)))
    slots, _ = places(texts, words.Words(rules), wordings.STRIDE)
    stems = english.stems(slots.keys()) if is_english else {form: form for form in slots}
    # A word is looked up with one read, so only the forms that start alike can be one family.
    families = defaultdict(list)
    for form, stem in sorted(stems.items()):
        families[form[:3], stem].append(form)
    documents: list[WordingShard] = [{"aliases": {}, "places": {}} for _ in range(count)]
    for (start, _), (first, *others) in families.items():
        lists = [slots.get(form, ()) for form in (first, *others)]
        if any(lists):
            document = documents[words.shard(start, count)]
            document["places"][first] = to_gaps(sorted(chain(*lists)))
            document["aliases"] |= dict.fromkeys(others, first)
    return [*map(orjson.dumps, documents)]


def _by_standard_number(edition: Edition, numbering: Mapping[str, BookNumbering]) -> list[str]:
    own = [text for chapter in edition.chapters for text in chapter.verses.values()]
    parts = defaultdict(list)
    for run in alignment.runs(edition, numbering):
        for n in range(run["count"]):
            parts[run["standard"] + n].append(own[run["verse"] + n])
    return [" ".join(parts.get(number, ())) for number in range(max(parts, default=0) + 1)]
