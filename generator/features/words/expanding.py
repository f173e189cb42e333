"""Expands the rows of the words layer into the answer of /api/v1/words. expanding.js is the twin."""

from collections.abc import Mapping, Sequence
from typing import cast

from generator.features.words.tables import Word, WordForm, WordsDocument, WordsTitle, WordsVerse
from generator.model.words import TaggedVerse, readings_of, words_of
from generator.protocol.documents import Verse

FIELDS = {
    "p": "position in the verse, from 1",
    "w": "word, as written",
    "s": "Strong's number",
    "also": "further Strong's numbers",
    "l": "lemma",
    "m": "morphology, in the source's own code",
    "pos": "part of speech",
    "cuts": "where each later morpheme starts, in code points of w",
    "q": "what is read in place of the written word (qere)",
}


def verse_with_words(verse: Verse, language: str, row: TaggedVerse | None) -> WordsVerse:
    return {
        "ref": verse["ref"],
        "display": verse["display"],
        "book": verse["book"],
        "chapter": verse["chapter"],
        "verse": verse["verse"],
        "source": verse["source"],
        "language": language,
        "text": verse["text"],
        "sha256": verse["sha256"],
        "words": expand(row) if row else [],
    }


def expand(row: TaggedVerse) -> list[Word]:
    tagged = words_of(row)
    forms = [_form(each.text, each.strongs, each.lemma, each.morph, each.pos) for each in tagged]
    words = [cast(Word, {"p": position, **form}) for position, form in enumerate(forms, 1)]
    for word, each in zip(words, tagged, strict=True):
        if each.cuts:
            word["cuts"] = list(each.cuts)
    # What is read but not written joins the word before it or, at the start of a verse, the first word.
    read_after: dict[int, list[WordForm]] = {}
    for reading in readings_of(row):
        read = [_form(reading.text, reading.strongs, "", reading.morph, "")] if reading.text else []
        if reading.start == reading.end:
            read_after.setdefault(reading.start, []).extend(read)
        for index in range(reading.start, reading.end):
            words[index]["q"] = read if index == reading.start else []
    for position, read in read_after.items():
        index = max(position - 1, 0)
        own = words[index].get("q", [forms[index]])
        words[index]["q"] = own + read if position else read + own
    return words


def _form(text: str, strongs: Sequence[str], lemma: str, morph: str, pos: str) -> WordForm:
    form: WordForm = {"w": text}
    if strongs:
        form["s"] = strongs[0]
    if len(strongs) > 1:
        form["also"] = list(strongs[1:])
    if lemma:
        form["l"] = lemma
    if morph:
        form["m"] = morph
    if pos:
        form["pos"] = pos
    return form


def document(
    *,
    ref: str,
    edition: str,
    source: str,
    missing: list[int],
    approximate: bool,
    attribution: str,
    fields: Mapping[str, str],
    title: WordsTitle | None,
    verses: list[WordsVerse],
) -> WordsDocument:
    """Of `fields`, it keeps those that the words have."""
    used = {key for part in (*verses, *filter(None, [title])) for word in part["words"] for key in word}
    answer: WordsDocument = {
        "ref": ref,
        "edition": edition,
        "source": source,
        "count": len(verses),
        "attribution": attribution,
        "fields": {key: meaning for key, meaning in fields.items() if key in used},
        "verses": verses,
    }
    if title:
        answer["title"] = title
    if missing:
        answer["missing"] = missing
    if approximate:
        answer["approximate"] = True
    return answer
