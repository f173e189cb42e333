"""Expands the rows of the words layer into the answer of /api/v1/words. expanding.js is the twin."""

from collections.abc import Sequence

from generator.model.words import TaggedVerse, readings_of, words_of
from generator.protocol.documents import Json


def verse_with_words(verse: Json, language: str, row: TaggedVerse | None) -> Json:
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


def expand(row: TaggedVerse) -> list[Json]:
    tagged = words_of(row)
    forms = [_form(each.text, each.strongs, each.lemma, each.morph, each.pos) for each in tagged]
    words = [{"p": position, **form} for position, form in enumerate(forms, 1)]
    for word, each in zip(words, tagged, strict=True):
        if each.cuts:
            word["cuts"] = list(each.cuts)
    # What is read but not written joins the word before it or, at the start of a verse, the first word.
    read_after: dict[int, list[Json]] = {}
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


def _form(text: str, strongs: Sequence[str], lemma: str, morph: str, pos: str) -> Json:
    form: Json = {"w": text}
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
