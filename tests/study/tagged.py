"""A few verses of Hebrew and Greek with their words. The tags are model-labelled, and the readings are made up."""

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from generator.model.layer_types import with_layer
from generator.model.words import WORDS, Reading, TaggedWord, tagged_verse

HEBREW_CREDIT, GREEK_CREDIT = 'Hebrew tags by "a sample", CC BY 4.0 <b>', "Greek tags by a sample, CC BY-SA 3.0"
GOD = TaggedWord("אֱלֹהִים", ("H430",), morph="HNcmpa")

HEBREW = {
    "gn.1.1": [
        TaggedWord("בְּרֵאשִׁית", ("H7225",), morph="HR/Ncfsa", cuts=(3,)),
        TaggedWord("בָּרָא", ("H1254",), morph="HVqp3ms"),
        GOD,
        TaggedWord("אֵת", ("H853",), morph="HTo"),
        TaggedWord("הַשָּׁמַיִם", ("H8064",), morph="HTd/Ncmpa", cuts=(2,)),
        TaggedWord("וְאֵת", ("H853",), morph="HC/To", cuts=(2,)),
        TaggedWord("הָאָרֶץ", ("H776",), morph="HTd/Ncbsa", cuts=(2,)),
    ],
    "gn.1.2": [
        TaggedWord("הוצא", ("H3318",), morph="HVhv2ms"),
        TaggedWord("מבן", ("H1121",), morph="HR/Np", cuts=(1,)),
        TaggedWord("ימין", ("H3225",), morph="HNp"),
        TaggedWord("נא", ("H4994",), morph="HTe"),
        TaggedWord("לוֹ", morph="HR/Sp3ms", cuts=(1,)),
    ],
    # The Hebrew counts this psalm's title as two verses, so its third is the KJV's first.
    "ps.51.1": [TaggedWord("מִזְמוֹר", ("H4210",), morph="HNcmsa")],
    "ps.51.2": [TaggedWord("נָתָן", ("H5416",), morph="HNp")],
    "ps.51.3": [TaggedWord("חָנֵּנִי", ("H2603",), morph="HVqv2ms/Sp1cs", cuts=(5,)), GOD],
}
READINGS = {
    "gn.1.2": [
        Reading(0, 1, "הַיְצֵא", ("H3318",), "HVhv2ms"),
        Reading(1, 3, "מִבִּנְיָמִין", ("H1144",), "HR/Np"),
        Reading(3, 4),
        Reading(5, 5, "בְּנֵי־אִישׁ", ("H1121", "H376"), "HNcmpc HNcmsa"),
    ]
}
GREEK = {
    "jn.3.16": [
        TaggedWord("Οὕτως", lemma="οὕτω(ς)", morph="--------", pos="D-"),
        TaggedWord("γὰρ", lemma="γάρ", morph="--------", pos="C-"),
        TaggedWord("ἠγάπησεν", lemma="ἀγαπάω", morph="3AAI-S--", pos="V-"),
        TaggedWord("ὁ", lemma="ὁ", morph="----NSM-", pos="RA"),
        TaggedWord("θεὸς", lemma="θεός", morph="----NSM-", pos="N-"),
    ],
    "1jn.4.8": [TaggedWord("ἀγάπη", lemma="ἀγάπη", morph="----NSF-", pos="N-")],
}
BYZANTINE = {
    "jn.3.16": [TaggedWord("ηγαπησεν", ("G25",), morph="V-AAI-3S"), TaggedWord("θεος", ("G2316",), morph="N-NSM")],
    "jn.3.17": [
        TaggedWord("πρωτον", ("G4412", "G4413"), morph="ADV-S A-ASN-S"),
        TaggedWord("αγαπη", ("G26",), morph="N-NSF"),
    ],
}


def hebrew():
    return _edition(Metadata("Hebrew sample", "hbo", "rtl", numbering="org"), HEBREW, HEBREW_CREDIT)


def greek():
    """With lemmas and no Strong's numbers, as MorphGNT has."""
    return _edition(Metadata("Greek sample", "grc"), GREEK, GREEK_CREDIT)


def byzantine():
    """With Strong's numbers and no lemmas."""
    return _edition(Metadata("Byzantine sample", "grc"), BYZANTINE, "Byzantine tags by a sample, public domain")


def _edition(metadata, verses, attribution):
    texts, rows = {}, {}
    for ref, words in verses.items():
        book, chapter, verse = ref.split(".")
        texts.setdefault((BY_ID[book], int(chapter)), {})[int(verse)] = " ".join(word.text for word in words)
        rows.setdefault(f"{book}.{chapter}", []).append(tagged_verse(int(verse), words, READINGS.get(ref, ())))
    chapters = tuple(Chapter(book, n, held) for (book, n), held in texts.items())
    return with_layer(Edition(metadata, chapters), WORDS, rows, attribution)
