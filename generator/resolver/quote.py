"""/api/v1/quote"""

from dataclasses import replace
from difflib import SequenceMatcher

import orjson

from generator.protocol import spans
from generator.protocol.documents import Difference, QuoteCheck
from generator.protocol.problems import Problem
from generator.resolver import answers, passages
from generator.resolver.answers import Answer
from generator.resolver.query import Index
from generator.resolver.request import Call
from generator.resolver.scripture import PublishedSource


def respond(call: Call) -> Answer:
    answer = check(PublishedSource(call.store, call.source), call.query.get("text", ""), call.query.get("ref"))
    return answers.document(replace(call, source=answer["source"]), orjson.dumps(answer))


def check(source: PublishedSource, text: str, ref: str | None = None) -> QuoteCheck:
    """Compares a quotation with the passage that it cites."""
    if len(text) > source.site["limits"]["quoteCharacters"]:
        raise Problem("long_quote")
    citation = passages.read(source, ref or "")
    source, words = citation.source, Index(citation.source).words
    if not (quoted := [form for form, _, _ in words.spans(text)]):
        raise Problem("empty_quote")
    cited = passages.document(source, citation.spans)
    verses = [verse for passage in cited["passages"] for verse in passage["verses"]]
    actual = [(form, verse["ref"]) for verse in verses for form, _, _ in words.spans(verse["text"])]
    matcher = SequenceMatcher(None, quoted, [form for form, _ in actual], autojunk=False)
    differences: list[Difference] = [
        {
            "kind": "changed" if tag == "replace" else "added" if tag == "delete" else "dropped",
            "ref": actual[min(k, len(actual) - 1)][1],
            "quoted": " ".join(quoted[i:j]),
            "actual": " ".join(form for form, _ in actual[k:m]),
        }
        for tag, i, j, k, m in matcher.get_opcodes()
        if tag != "equal" and (tag != "insert" or 0 < i < len(quoted))
    ]
    is_found = 2 * sum(block.size for block in matcher.get_matching_blocks()) > len(quoted)
    return {
        "verdict": "not_found" if not is_found else "altered" if differences else "exact",
        "message": f"The quotation was compared with {cited['display']}.",
        "cited": spans.join(citation.spans),
        "ref": cited["ref"] if is_found else None,
        "display": cited["display"] if is_found else None,
        "source": source.id,
        "verses": verses if is_found else [],
        "differences": differences if is_found else [],
    }
