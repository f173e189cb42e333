"""/api/v1/lexicon: a Strong's entry, with the verses that use it. edge/lexicon.js is the twin."""

import orjson

from generator.protocol import addresses
from generator.protocol.lexicon_tables import BookUses, Definitions, LexiconEntry, LexiconIndex
from generator.protocol.problems import Problem
from generator.resolver import answers, concordance
from generator.resolver.answers import Answer
from generator.resolver.request import Call
from generator.resolver.scripture import PublishedSource


def respond(call: Call) -> Answer:
    if not (credit := call.site["siteLayers"].get("lexicon")):
        raise Problem("lacks_site_layer", name="lexicon")
    if not (word_id := concordance.read_id(call.parts["given"])):
        raise Problem("not_a_number", input=call.parts["given"][:40])
    index: LexiconIndex = call.store.table(addresses.definitions("index"))
    if not any(name[0] == word_id[0] for name in index["packs"]):
        raise Problem("lacks_dictionary", id=word_id)
    name = addresses.lexicon_pack(word_id)
    pack: Definitions = call.store.json(addresses.definitions(name)) if name in index["packs"] else {}
    if word_id not in pack:
        raise Problem("no_entry", id=word_id)
    edition = PublishedSource(call.store, call.source)
    usage = concordance.usage(edition, word_id)
    books = usage.books if usage else []
    refs = [ref for each in books for ref in each.verses]
    entry: LexiconEntry = {
        "id": word_id,
        **pack[word_id],
        "source": edition.id,
        "original": usage.original if usage else None,
        "count": sum(each.words for each in books),
        "verseCount": len(refs),
        "omitted": sum(each.omitted for each in books),
        "books": [_book_uses(edition, each) for each in books],
        "refs": refs,
        "attribution": f"{credit} {usage.attribution}" if usage else credit,
    }
    return answers.document(call, orjson.dumps(entry))


def _book_uses(edition: PublishedSource, usage: concordance.BookUsage) -> BookUses:
    named = edition.outline["books"].get(usage.book) or edition.site["books"][usage.book]
    return {"id": usage.book, "name": named["name"], "count": usage.words, "verseCount": len(usage.verses)}
