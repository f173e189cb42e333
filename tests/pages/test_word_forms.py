"""Parsing in plain words and transliteration, run in Node."""

import json
import re
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests import outside

PARSINGS = {
    ("HR/Ncfsa",): "preposition + noun, feminine, singular, absolute",
    ("HC/Vqw3ms",): "conjunction + verb, Qal, sequential imperfect, third person, masculine, singular",
    ("HTd/VNrmpa",): "article + verb, Niphal, active participle, masculine, plural, absolute",
    ("HVhc/Sp1cs",): "verb, Hiphil, infinitive construct + pronoun suffix, first person, common gender, singular",
    ("HPdxmp",): "demonstrative pronoun, masculine, plural",
    ("AVqp3ms",): "Aramaic, verb, Peal, perfect, third person, masculine, singular",
    ("ANcmsd/Td",): "Aramaic, noun, masculine, singular, determined + article",
    ("V-2ADI-3S",): "verb, aorist, middle, indicative, third person, singular, deponent, second form of the tense",
    ("V-RPP-GPN",): "verb, perfect, passive, participle, genitive, plural, neuter",
    ("V-PAN",): "verb, present, active, infinitive",
    ("S-1PNSF",): "possessive pronoun, first person, several owners, nominative, singular, feminine",
    ("P-1DS-K",): "personal pronoun, first person, dative, singular, joined with καί",
    ("N-PRI",): "proper name",
    ("ADV-I",): "adverb, interrogative",
    ("2AAD-P--", "V-"): "verb, aorist, active, imperative, second person, plural",
    ("----NSMC", "A-"): "adjective, nominative, singular, masculine, comparative",
    ("--------", "P-"): "preposition",
    **{(code,): None for code in ("", "H", "HVqp3msz", "HNcfsa/", "TH8804", "V-PAI-3S-Z", "N-NSMM", "constructor")},
    ("3ZAI-S--", "V-"): None,
}

TRANSLITERATIONS = {
    "בְּ/רֵאשִׁ֖ית": "bereshit",
    "אֱלֹהִ֑ים": "elohim",
    "הַשָּׁמַ֖יִם": "hashamayim",
    "וְאֵ֥ת": "veʾet",
    "וַתֹּ֤אמֶר": "vattomer",
    "נָעֳמִי֙": "noʿomi",
    "ר֣וּחַ": "ruaḥ",
    "יִשְׂרָאֵל": "yisraʾel",
    "יִשְׁמְרוּ": "yishmeru",
    "מִצְוֺת": "mitsvot",
    "וּבֵין": "uven",
    "דְּבָרָיו": "devarav",
    "חַיּוֹת": "ḥayyot",
    "צִיּוֹן": "tsiyyon",
    "כָּל־הָאָרֶץ": "kol haʾarets",
    "מֶלֶךְ": "melekh",
    "יְהוָ֤ה": "YHWH",
    "לַיהוָה": "la-YHWH",
    "יעשה": "yʿshh",
    "ἀρχῇ": "archē",
    "ὁ": "ho",
    "Οὗτος": "Houtos",
    "ῥῆμα": "rhēma",
    "εὐαγγέλιον,": "euangelion",
    "Μωϋσῆς": "Mōysēs",
    "ουτος": "outos",
    "υιος": "huios",
    "beginning": "",
}


def run(**asked):
    script = Path(__file__).parents[1] / "node/study-words.js"
    done = subprocess.run([outside.node(), script], input=json.dumps(asked).encode(), capture_output=True, check=True)
    return json.loads(done.stdout)


def text_of(archive, suffix):
    with zipfile.ZipFile(outside.data("study") / archive) as files:
        return "\n".join(files.read(name).decode() for name in files.namelist() if name.endswith(suffix))


def test_codes_become_plain_words_and_an_unknown_one_is_not_half_read():
    said = [parts and " + ".join(map(", ".join, parts)) for parts in run(parse=list(PARSINGS))]
    assert dict(zip(PARSINGS, said, strict=True)) == PARSINGS


def test_words_are_transliterated_as_they_stand():
    assert dict(zip(TRANSLITERATIONS, run(transliterate=list(TRANSLITERATIONS)), strict=True)) == TRANSLITERATIONS


@pytest.mark.slow
def test_every_code_in_the_real_files_is_read_to_its_end():
    hebrew = set(re.findall(r'morph="([^"]+)"', text_of("hebrew-oshb.zip", ".xml")))
    robinson = set(re.findall(r"\{(.+?)\}", text_of("greek-byzantine.zip", ".csv")))
    morphgnt = set(re.findall(r"(?m)^\d{6} (\S+) (\S+)", text_of("greek-sblgnt-morphgnt.zip", "morphgnt.txt")))
    assert min(len(hebrew), len(robinson), len(morphgnt)) > 500
    codes = [*([code] for code in hebrew | robinson), *([code, kind] for kind, code in morphgnt)]
    assert [code for code, parts in zip(codes, run(parse=codes), strict=True) if not parts] == []
