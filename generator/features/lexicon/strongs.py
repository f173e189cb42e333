"""Reads Strong's dictionaries: the Hebrew in Open Scriptures' XML, and the Greek in Ulrik Sandborg-Petersen's."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from generator.errors import InputError
from generator.features.lexicon import glosses
from generator.features.lexicon.tables import Definition, Definitions
from generator.ingest.inputs import File
from generator.ingest.readers import safe_xml

_OPENINGS = {"H": re.compile(rb"<entry\s+id=.H\d"), "G": re.compile(rb"<strongsdictionary\b")}


def letter_of(file: File) -> str | None:
    """H or G, or None for a file that is neither dictionary. The Hebrew's archive has other files of entries."""
    start = file.content[:8192]
    return next((letter for letter, opening in _OPENINGS.items() if opening.search(start)), None)


def read(file: File, letter: str, encoding: str) -> Definitions:
    """A number that the dictionary marks as not used has no headword, and gets no entry."""
    definitions: Definitions = {}
    for entry in _tree(file, encoding).iter("entry"):
        word_id = _id(file, letter, entry.get("id" if letter == "H" else "strongs", ""))
        if word_id in definitions:
            raise InputError(f"{file.name}: {word_id} has two entries. Remove one.")
        headword = entry.find("w" if letter == "H" else "greek")
        if headword is not None and (headword.text or headword.get("unicode", "")).strip():
            definition = _hebrew(entry, headword) if letter == "H" else _greek(file, entry, headword)
            definition["gloss"] = glosses.common().get(word_id, definition["gloss"])
            definitions[word_id] = definition
    if not definitions:
        raise InputError(f"{file.name}: this dictionary has no entries.")
    return definitions


def _tree(file: File, encoding: str) -> Element:
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    safe_xml.parse(parser, file.text(encoding), file.name)
    return builder.close()


def _id(file: File, letter: str, given: str) -> str:
    if not (number := re.fullmatch(f"{letter}?0*([1-9][0-9]{{0,3}})", given)):
        raise InputError(f"{file.name}: {given[:40]!r} is not a Strong's number, which runs from 1 to 9999.")
    return letter + number[1]


def _hebrew(entry: Element, headword: Element) -> Definition:
    # The notes are the editors' record of their corrections.
    for note in list(entry.iter("note")):
        note.text, note[:] = "", []
    for word in entry.iter("w"):
        if (target := word.get("src")) and (word.text or "").isdigit():
            word.text = target
    meaning, usage = _text(entry.find("meaning")), _text(entry.find("usage"))
    derivation = _text(entry.find("source")).rstrip(";")
    senses = [_text(sense) for sense in entry.iterfind("meaning/def")]
    # The dictionary spells names in its own way, such as Jisraël.
    is_name = headword.get("pos", "").startswith("n-pr")
    gloss = glosses.from_prose("", usage) if is_name else glosses.from_senses(senses, meaning, usage)
    return {
        "lemma": _text(headword),
        "transliteration": _tidy(headword.get("xlit", "")),
        "pronunciation": _tidy(headword.get("pron", "")),
        "gloss": gloss or glosses.from_prose(meaning, usage),
        "definition": meaning or usage or derivation,
        "derivation": derivation,
        "usage": usage,
    }


def _greek(file: File, entry: Element, headword: Element) -> Definition:
    for word in entry.iter("greek"):
        word.text = word.get("unicode", "")
    for link in entry.iter("strongsref"):
        link.text = _id(file, "H" if link.get("language") == "HEBREW" else "G", link.get("strongs", ""))
    sound = entry.find("pronunciation")
    derivation, meaning, usage = (_text(entry.find(tag)) for tag in ("strongs_derivation", "strongs_def", "kjv_def"))
    # In a few entries, the end of the meaning has strayed into the list of renderings.
    strayed, _, usage = usage.lstrip(":- ").rpartition(":--")
    meaning = "; ".join(filter(None, (meaning, strayed)))
    # The file parts the two at the first semicolon, even one within brackets.
    is_cut_in_brackets = derivation.count("(") > derivation.count(")") and meaning.count(")") > meaning.count("(")
    # An entry with no derivation has its first sense there.
    is_first_sense = derivation.startswith("properly") and "i.e." in derivation
    if is_cut_in_brackets or is_first_sense:
        derivation, meaning = "", f"{derivation} {meaning}"
    before, after = _loose_remarks(entry, headword)
    # Where the file found no end to the derivation, that element holds the meaning too.
    definition = meaning.rstrip(":") or derivation or before or usage
    derivation = "; ".join(part.strip("; ") for part in (before, derivation) if part not in ("", definition))
    return {
        "lemma": _text(headword),
        "transliteration": _tidy(headword.get("translit", "")),
        "pronunciation": "" if sound is None else _tidy(sound.get("strongs", "")),
        "gloss": glosses.from_prose(meaning, usage) or glosses.from_prose(definition, ""),
        "definition": f"{definition.rstrip('.;')}. {after}" if after else definition,
        "derivation": derivation,
        "usage": usage,
    }


def _loose_remarks(entry: Element, headword: Element) -> tuple[str, str]:
    """The text that is in no element: other forms of the headword before the definition, and "Compare G1" after it."""
    remarks = ["", ""]
    is_after = False
    for child in entry:
        is_part = child.tag in ("strongs_derivation", "strongs_def", "kjv_def")
        is_after = is_after or is_part
        is_loose = not is_part and child is not headword and child.tag != "strongs"
        remarks[is_after] += ((child.text or "") if is_loose else "") + (child.tail or "")
    before, after = (_tidy(remark).lstrip(",;:.- ") for remark in remarks)
    return before, after


def _text(element: Element | None) -> str:
    return "" if element is None else _tidy("".join(element.itertext()))


def _tidy(text: str) -> str:
    return re.sub(r" (?=[,;)])", "", " ".join(text.split()))
