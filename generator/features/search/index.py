"""The search index of one source. tables.py describes its files."""

from collections import defaultdict
from typing import Any

import orjson

from generator.build.files.scripture import Scripture
from generator.features.search import alignment, renown
from generator.features.search.forms import WordForms
from generator.features.search.language import languages, questions
from generator.features.search.language.words import family_key, shard
from generator.features.search.passages import names, sections
from generator.features.search.places import places
from generator.features.search.slots import to_gaps
from generator.features.search.tables import SearchIndex
from generator.features.search.wordings import SMALL
from generator.output.files import Files
from generator.protocol import addresses, sorted_lines

# A request may make 50 subrequests: three tables, every vocabulary, a shard for each of 20 words, and every pack.
VOCABULARIES, PACKS, FEW_SHARDS, SHARDS = 16, 10, 20, 233
_SLOT_BITS = 30
"""A resolver keeps twice a slot in 32 bits. For a Bible's verses that leaves a stride longer than any verse may be."""


def files(scripture: Scripture) -> Files:
    texts = [text for chapter in scripture.edition.chapters for text in chapter.verses.values()]
    source, word_forms = scripture.source, WordForms(scripture, texts)
    cutter = word_forms.cutter

    stride = 128
    forms, lengths = places(texts, cutter, stride)
    if max(lengths) >= stride:
        stride = min(1 << max(lengths).bit_length(), 1 << _SLOT_BITS - len(texts).bit_length())
        forms, lengths = places(texts, cutter, stride)
    postings = word_forms.by_word(forms, stride)
    stems = word_forms.stems(postings.keys())

    # With few shards, an edit of a draft touches few files, and a run of characters cannot need many.
    few = (
        not source.pinned or source.count < SMALL or any(cutter.unspaced(word) for word in postings if word > "\u0e00")
    )
    shards: list[dict[str, Any]] = [defaultdict(dict) for _ in range(FEW_SHARDS if few else SHARDS)]
    for word, slots in sorted(postings.items()):
        shards[shard(family_key(stems[word]), len(shards))][stems[word]][word] = slots

    vocabularies = word_forms.vocabularies(stems, VOCABULARIES if source.count >= SMALL else 2)

    runs = alignment.runs(scripture.edition, source.numbering)
    if headings := sections.contents(scripture.edition):
        yield from names.files(source.prefix + addresses.SECTION_NAMES, headings)

    size = -(-len(texts) // PACKS)
    index: SearchIndex = {
        **word_forms.rules,
        "question": questions.pattern(languages.code(source.metadata)),
        "contractions": questions.CONTRACTIONS if source.metadata.is_english and "dont" not in forms else [],
        "respellings": word_forms.respellings,
        "endings": word_forms.endings,
        "lexicons": len(vocabularies),
        "shards": len(shards),
        "groupsStems": True,
        "packSize": size,
        "stride": stride,
        "lengths": lengths,
        "unlike": word_forms.unlike(stems),
        "renown": renown.of_verses(runs, len(texts)),
        "hasSections": bool(headings),
        "isEnglish": source.metadata.is_english,
        "alignment": {"language": source.metadata.language_group, "runs": runs},
    }
    yield (source.prefix + addresses.search_file("index"),), orjson.dumps(index)
    for kind, documents in (("words", map(sorted_lines.write, vocabularies)), ("places", shards)):
        for n, document in enumerate(documents):
            yield (source.prefix + addresses.search_shard(kind, n),), orjson.dumps(document, default=to_gaps)
    for n, start in enumerate(range(0, len(texts), size)):
        # With a verse a line, a resolver decodes only the lines that it needs.
        pack = orjson.dumps(texts[start : start + size], option=orjson.OPT_INDENT_2)
        yield (source.prefix + addresses.search_shard("text", n),), pack
