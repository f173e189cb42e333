"""The tables of the lexicon: its entries, and apart from them the few words that a page shows of each."""

from collections import defaultdict

import orjson

from generator.errors import InputError
from generator.features.lexicon import spellings
from generator.features.lexicon.tables import Definitions, Glosses, LexiconIndex
from generator.model.site_layers import SiteLayer
from generator.output.files import Files
from generator.protocol import addresses


def files(layer: SiteLayer) -> Files:
    packs: dict[str, Definitions] = defaultdict(dict)
    glosses: dict[str, Glosses] = defaultdict(dict)
    for word_id, lemma, transliteration, pronunciation, gloss, definition, derivation, usage in layer.rows():
        pack = packs[addresses.lexicon_pack(word_id)]
        if word_id in pack:
            raise InputError(f"{layer.file}: {word_id} has two rows. Remove one.")
        pack[word_id] = {
            "lemma": lemma,
            "transliteration": transliteration,
            "pronunciation": pronunciation,
            "gloss": gloss,
            "definition": definition,
            "derivation": derivation,
            "usage": usage,
        }
        glosses[addresses.glosses(word_id)][word_id] = {"transliteration": transliteration, "gloss": gloss}
    index: LexiconIndex = {"packs": list(packs)}
    yield (addresses.definitions("index"),), orjson.dumps(index)
    entries = {word_id: entry for pack in packs.values() for word_id, entry in pack.items()}
    yield (addresses.definitions("spellings"),), orjson.dumps(spellings.table(entries))
    for name, pack in packs.items():
        yield (addresses.definitions(name),), orjson.dumps(pack)
    for path, table in glosses.items():
        yield (path,), orjson.dumps(table)
