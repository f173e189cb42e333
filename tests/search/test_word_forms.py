import random
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from tests import outside
from tests.resolver import asking
from tests.resolver.asking import searching
from tests.sites import edit, harness, load

TEXTS = {
    "he": "בָּרָא אֱלֹהִים אֵת הָאָרֶץ|וְהָאָרֶץ הָיְתָה|בְּאֶרֶץ דָּוִד|אֶרֶץ דָּוִיד|הַמֶּלֶךְ|מֶלֶךְ|לֵךְ הַשָּׁמַיִם",
    "arb": "الإِيمَانُ هُوَ|بِالإِيمَانِ نَفْهَمُ|وَإِيمَانٌ وَاحِدٌ|إِيمَانُكَ خَلَّصَكَ|لَهُ إِيمَانٌ|اللهُ مَحَبَّةٌ|الْمَجْدُ لِلَّهِ",
    "hi": "पाँच रोटियाँ|उसका सम्बन्ध|एक रोटी|बड़ा पहाड़",
    "zh-Hant": "耶穌哭了。|愛是恒久忍耐。|在這裏。|在那裡。",
    "spa": "Jesús lloró.|Los que lloran.|Las naciones.|Una nación.|La llave.",
    "ru": "Любовь долготерпит.|Пребудьте в любви.|Свет миру.|Мир вам.",
    "de-CH": "Die Häuser.|Das Haus.",
    "ar-EG": "بَيْتُ الصَّلاَةِ|صَلاَةُ الإِيمَانِ|وَصَلَ إِلَى|النِّعْمَةُ مَعَكُمْ|نَعَمْ يَا|نِعْمَتِي|فَرَحٌ عَظِيمٌ|حَجَرُ رَحًى|الْفَرَحُ|نِعْمَةٌ",
    "zh": "就不认识神，因为神就是爱。|我们晓得万事都互相效力，叫爱神的人得益处。|我就是道路、真理、生命。",
    "ko": "하나님은 사랑이시라|서로 사랑을 나누라|믿음 소망 사랑|사라가 주께",
    "bo": "ཡེ་ཤུ་ཕེབས།|ཡེ་ཤུའི་སློབ་མ།|ཡེ་ཤུས་གསུངས།",
    "ur": "یسوع رویا۔|کلام",
    "ml": "അവന്\u200d പറഞ്ഞു.|അവന് കൊടുത്തു.",
    "km": "សេចក្ដីស្រឡាញ់",
    "th": "พระองค์ประทานน้ำ",
    "ja": "ガダラの地に着いた。",
    "syr": "ܒ݁ܪܺܫܺܝܬ݂ ܐܺܝܬ݂ܰܘܗ݈ܝ ܗ݈ܘܳܐ ܡܶܠܬ݂ܳܐ|ܘܡܠܬܐ",
    "hbo": "וַיֹּאמֶר אַבְרָהָם אָנֹכִי אִשָּׁבֵעַ",
    "uk": "І пам’ять про нього.",
    "ru-petr1708": "И свѣтъ во тьмѣ свѣтитъ.|Отъ свѣта.|Мой|Мои",
    "fr": "Jésus-Christ et l’homme.|Ils étaient 144 000.",
}
CASES = {
    "he": {
        "ארץ": "1:הָאָרֶץ 2:וְהָאָרֶץ 3:בְּאֶרֶץ 4:אֶרֶץ",
        "ולארץ": "1:הָאָרֶץ 2:וְהָאָרֶץ 3:בְּאֶרֶץ 4:אֶרֶץ",
        '"ארץ"': "4:אֶרֶץ",
        "אלוהים": "1:אֱלֹהִים",
        "האלוהים": "1:אֱלֹהִים",
        "דוד": "3:דָּוִד 4:דָּוִיד",
        "מלך": "5:הַמֶּלֶךְ 6:מֶלֶךְ",
        "שמיים": "7:הַשָּׁמַיִם",
    },
    "arb": {
        "إيمان": "1:الإِيمَانُ 2:بِالإِيمَانِ 3:وَإِيمَانٌ 4:إِيمَانُكَ 5:إِيمَانٌ",
        '"إيمان"': "5:إِيمَانٌ",
        "المحبة": "6:مَحَبَّةٌ",
        "الله": "6:اللهُ 7:لِلَّهِ",
    },
    "hi": {"पांच": "1:पाँच", "संबंध": "2:सम्बन्ध", "रोटी": "1:रोटियाँ 3:रोटी", "पहाड": "4:पहाड़"},
    "zh-Hant": {"耶稣": "1:耶穌", "恆": "2:恒", "爱是恆久": "2:愛是恒久", "里": "3:裏 4:裡"},
    "spa": {
        "llorar": "1:lloró 2:lloran",
        "lloro": "1:lloró 2:lloran",
        '"lloró"': "1:lloró",
        '"llorar"': "",
        "nacion": "3:naciones 4:nación",
        "llaves": "5:llave",
        "ll*": "1:lloró 2:lloran 5:llave",
    },
    "ru": {"мир": "3:миру 4:Мир", "светом": "3:Свет"},
    "de-CH": {"Hauses": "1:Häuser 2:Haus"},
    "ar-EG": {"صلاة": "1:الصَّلاَةِ 2:صَلاَةُ", "النعمة": "4:النِّعْمَةُ 6:نِعْمَتِي 10:نِعْمَةٌ", "فرح": "7:فَرَحٌ 9:الْفَرَحُ"},
    "zh": {"神是爱": "", "道路": "3:道路"},
    "ko": {"사랑": "1:사랑이시라 2:사랑을 3:사랑", "사랑을": "2:사랑을", "주": "4:주께", "사라": "4:사라가"},
    "bo": {"ཡེ་ཤུ": "1:ཡེཤུ 2:ཡེཤུའི 3:ཡེཤུས"},
    "ur": {"يسوع": "1:یسوع", "كلام": "2:کلام"},
    "ml": {"അവൻ": "1:അവന്\u200d"},
    "km": {"សេចក្តីស្រឡាញ់": "1:សេចក្ដីស្រឡាញ់"},
    "th": {"น\u0e49\u0e4d\u0e32": "1:น้ำ", "น\u0e4d\u0e49\u0e32": "1:น้ำ"},
    "ja": {"ｶﾞﾀﾞﾗ": "1:ガダラ", "がだら": "1:ガダラ"},
    "syr": {"ܡܠܬܐ": "1:ܡܶܠܬ݂ܳܐ 2:ܘܡܠܬܐ"},
    "hbo": {"אברהמ": "1:אַבְרָהָם"},
    "uk": {"памʼять": "1:пам’ять", "пам'ять": "1:пам’ять"},
    "ru-petr1708": {"свет": "1:свѣтъсвѣтитъ 2:свѣта", '"мой"': "3:Мой"},
    "fr": {"JésusChrist": "1:JésusChrist", "lʼhomme": "1:lhomme", "144000": "2:144000"},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("languages")
    harness("init", home, "--empty")
    for language, verses in TEXTS.items():
        lines = [f"Genesis 1:{n} {text}\n" for n, text in enumerate(verses.split("|"), 1)]
        (home / "text").write_text("".join(lines), encoding="utf-8")
        harness("ingest", f"in-{language.lower()}", home / "text", "--language", language, "--corpus", home / "corpus")
    harness("build", "--corpus", home / "corpus", "--out", home / "dist")
    return home / "dist"


def marked(reply):
    hits = sorted(reply.json["hits"], key=lambda hit: hit["verse"])
    return " ".join(f"{hit['verse']}:" + "".join(hit["text"][start:end] for start, end in hit["marks"]) for hit in hits)


def test_what_is_nearly_right_is_a_near_match(site):
    cases = {("zh", "神是爱"): 1, ("zh", "万事互相效力"): 2, ("zh", "我是道路真理生命"): 3, ("ar-eg", "النعمة"): 5}
    replies = asking.in_quickjs(site, [searching(query, source=f"in-{language}") for language, query in cases])
    assert [reply.json["near"][0]["verse"] for reply in replies] == list(cases.values())


def test_a_word_finds_and_marks_its_family(site):
    cases = {(language, query): found for language, each in CASES.items() for query, found in each.items()}
    replies = asking.in_quickjs(site, [searching(query, source=f"in-{language.lower()}") for language, query in cases])
    found = {case: unicodedata.normalize("NFC", marked(reply)) for case, reply in zip(cases, replies, strict=True)}
    assert found == {case: unicodedata.normalize("NFC", each) for case, each in cases.items()}


def test_both_engines_agree_on_random_words(site):
    rng, requests = random.Random(13), []
    for language, text in TEXTS.items():
        words = [*text.replace("|", " ").split(), *CASES[language]]
        for _ in range(40):
            pieces = [rng.choice(words)[rng.randint(0, 1) :] + rng.choice(["", " ", " ", "*", *text[:4]]) for _ in "ab"]
            requests.append(searching("".join(pieces[: rng.randint(1, 2)]), source=f"in-{language.lower()}"))
    assert sum(bool(reply.json.get("hits")) for reply in asking.in_both_engines(site, requests)) > 60


@pytest.mark.slow
def test_an_index_from_another_version_of_a_library_is_not_vouched_for(site):
    copy = shutil.copytree(site, Path("copy"))
    harness("verify", copy, "--strict")
    edit(copy / "sources/in-spa/tables/search/words-0.json", "\\n", "\\nllorarse\\t llor\\n")
    assert "words-0.json" in harness("verify", copy, status=1)
    version = load(copy / "tables/build.json")["libraries"]["in-spa"]["Snowball"]
    edit(copy / "tables/build.json", f'"in-spa":{{"Snowball":"{version}"', '"in-spa":{"Snowball":"9.9"')
    harness("verify", copy)
    assert "Snowball '9.9'" in harness("verify", copy, "--strict", status=1)
    edit(copy / "sources/in-ru/tables/search/words-0.json", "\\n", "\\nx\\t\\n")
    assert "in-ru/tables/search/words-0.json" in harness("verify", copy, status=1)


def test_every_stemmer_works_with_no_compiled_library():
    code = (
        "import sys; sys.modules.update(Stemmer=None); import snowballstemmer\n"
        "from generator.features.search.language.languages import SNOWBALL\n"
        "print({code: snowballstemmer.stemmer(name).stemWord('lloraron') for code, name in SNOWBALL.items()}['es'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "llor"


@pytest.mark.slow
def test_in_the_hebrew_bible():
    harness("init", ".", "--empty")
    harness("ingest", "wlc", outside.data("study/hebrew-oshb.zip"), "--language", "hbo")
    harness("build", "--layout", "compact")
    queries = ["ארץ", '"ארץ"', '"הארץ"', "אלוהים", "אלהים", "ירושלים", "ירושלם"]
    land, bare, with_article, *rest = [
        reply.json["total"] for reply in asking.in_quickjs(Path("dist"), list(map(searching, queries)))
    ]
    assert land > bare + with_article > 1000
    assert rest[::2] == rest[1::2] and min(rest) > 550
