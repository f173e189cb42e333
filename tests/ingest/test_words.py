"""Word tags, from each format that has them."""

import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from generator.errors import InputError
from generator.ingest import limits, originals
from generator.model.words import Reading, TaggedWord, readings_of, words_of
from generator.store import corpus, registry
from tests import servers
from tests.ingest.reading import CASES, USFM, findings, osis_verse, read, rows, save, zefania
from tests.sites import harness, snapshot

BYZANTINE = "chapter,verse,text\n1,1,εν 1722 {PREP} πρωτον 4412 {ADV-S} 4413 {A-ASN-S} ω 3739 {R-DSM} 3739 {R-DSN}\n"
MORPHGNT = (
    "040101 P- -------- ⸂[Ἐν Ἐν ἐν ἐν\n040101 N- ----DSF- ἀρχῇ]⸃, ἀρχῇ ἀρχῇ ἀρχή\n040102 V- 3IAI-S-- ⸀1ἦν. ἦν ἦν εἰμί\n"
)


def tagged_rows(edition):
    return [row for listed in edition.layers["words"].chapters.values() for row in listed]


def words(edition):
    return [word for row in tagged_rows(edition) for word in words_of(row)]


def hebrew(text):
    return read(save(osis_verse(text).replace("John", "Gen")))


def stored(source):
    return corpus.open_source(registry.read(Path("corpus")), source)


@pytest.mark.parametrize(
    "content",
    [
        USFM
        + '\\v 1 \\w The~Word|strong="G3588,G03056" lemma="λόγος" x-morph="N-NSM"\\w*\\f + \\ft \\+w or|x\\+w*\\f*, '
        'O \\nd \\+w Lord|strong="2962"\\+w*\\nd*',
        USFM + '\\v 1 \\w The \\+add Word\\+add*|strong="G3588 G3056" lemma="λόγος" x-morph="N-NSM"\\w*, O '
        '\\w \\+nd Lord\\+nd*|strong="G2962"\\w*',
        '<usx><book code="JHN"/><chapter number="1"/><para style="p"><verse number="1"/><char style="w" '
        'strong="G3588,G3056" lemma="λόγος" x-morph="N-NSM">The Word</char>, O <char style="nd">'
        '<char style="w" strong="G2962">Lord</char></char></para></usx>',
        '<usfx><book id="JHN"><c id="1"/><v id="1"/><w s="G3588 G3056" l="λόγος" m="N-NSM">The Word</w>, O '
        '<nd><w s="G2962">Lord</w></nd></book></usfx>',
        osis_verse(
            '<w lemma="strong:G3588"/><w lemma="strong:G3588 strong:G3056 lemma.TR:λόγος" morph="robinson:N-NSM">The\n '
            'Word<note>or <w lemma="strong:G1">x</w></note></w>, O <w lemma="2962"><divineName>Lord</divineName></w>'
        ),
    ],
    ids=["usfm", "usfm with markers inside", "usx", "usfx", "osis"],
)
def test_every_format_gives_the_same_words(content):
    edition = read(save(content))
    assert rows(edition) == [("jn.1.1", "The Word, O LORD")]
    assert words(edition) == [
        TaggedWord("The Word", ("G3588", "G3056"), "λόγος", "N-NSM"),
        TaggedWord("LORD", ("G2962",)),
    ]


def test_zefania_and_unfoldingword_numbers():
    assert words(read(save(zefania('<gr str="26" rmac="N-NSF">love</gr>')))) == [
        TaggedWord("love", ("G26",), "", "N-NSF")
    ]
    [word] = words(read(save(USFM + '\\v 1 \\w ἀγάπη|strong="G00260" x-morph="Gr,N,,,,,NFS,"\\w*')))
    assert word.strongs == ("G26",)


def test_a_number_that_is_not_strongs_is_counted_and_not_kept():
    assert [word.strongs for word in words(read(CASES / "strongs-plus.usfm"))] == [(), ("G240",), ("G2532",)]
    assert "1 word number outside Strong's" in findings(CASES / "strongs-plus.usfm")
    path = save(USFM + r'\v 1 \w a|x-strong="G05375"\w* \w b|strong="G12x4,G26"\w*')
    assert [word.strongs for word in words(read(path))] == [(), ("G26",)]
    assert "2 word numbers" in findings(path)


@pytest.mark.parametrize(
    ("lemma", "strongs"),
    [
        *((each, "H430") for each in ("H0430", "strong:H430", "Strong:h00430", "430", "c/d/430", "430 b", "430+")),
        *((each, "H430") for each in ("b:H0430", "H430a", "strong:H0430!b")),
        ("strong:H853 strong:H01254", "H853 H1254"),
        ("c/l", ""),
        ("strong:H0", ""),
    ],
)
def test_strongs_numbers_have_one_form(lemma, strongs):
    assert words(hebrew(f'<w lemma="{lemma}" morph="HN">אב</w>')) == [
        TaggedWord("אב", tuple(strongs.split()), morph="HN")
    ]


def test_hebrew_keeps_its_bytes_and_its_morphemes():
    prefix, stem = "\u05d1\u05bc\u05b0", "\u05e9\u05c1\u05b5"  # NFC would put each vowel before the dot.
    edition = hebrew(
        f'<w lemma="b/8034">{prefix}/{stem}<seg type="x-large">ם</seg></w><seg type="x-maqqef">־</seg>'
        '<w lemma="410">אל</w><seg type="x-sof-pasuq">׃</seg>'
    )
    assert rows(edition) == [("gn.1.1", f"{prefix}{stem}ם־אל׃")]
    assert words(edition) == [TaggedWord(f"{prefix}{stem}ם", ("H8034",), cuts=(3,)), TaggedWord("אל", ("H410",))]


def test_what_is_read_stays_apart_from_what_is_written():
    def written(text, kind="x-ketiv"):
        return f'<w type="{kind}" lemma="1">{text}</w> '

    def note(quoted, *read_words):
        said = "־".join(f'<w lemma="{n}" morph="HN">{text}</w>' for n, text in enumerate(read_words, 2))
        return f'<note type="variant"><catchWord>{quoted}</catchWord><rdg type="x-qere">{said}</rdg></note> '

    edition = hebrew(
        note("", "צ")
        + (written("א") + note("א", "ו/ק", "ר"))
        + (written("ב", "") + written("ג") + note("ב ג", "ש"))
        + (written("ד") + written("ה") + note("דה", "ת"))
        + (written("ז") + note("ז"))
    )
    assert rows(edition) == [("gn.1.1", "א ב ג ד ה ז")]
    assert [word.text for word in words(edition)] == list("אבגדהז")
    assert readings_of(tagged_rows(edition)[0]) == [
        Reading(0, 0, "צ", ("H2",), "HN"),
        Reading(0, 1, "וק־ר", ("H2", "H3"), "HN HN"),
        Reading(1, 3, "ש", ("H2",), "HN"),
        Reading(3, 5, "ת", ("H2",), "HN"),
        Reading(5, 6),
    ]


def test_words_follow_titles_and_lettered_parts_but_not_headings():
    edition = read(
        save(
            '\\id PSA\n\\c 3\n\\d \\w A|strong="1"\\w*\n\\s \\w B|strong="2"\\w*\n\\q\n'
            '\\v 1b \\w D|strong="4"\\w*\n\\v 1a \\w C|strong="3"\\w*\n\\v 2 \\w no tags\\w*'
        )
    )
    assert [(row.verse, row.words, row.strongs) for row in tagged_rows(edition)] == [
        (0, "A", "H1"),
        (1, "C|D", "H3|H4"),
    ]


@pytest.mark.parametrize("word", ['<w lemma="G1">a|b</w>', f'<w lemma="{"x" * 200_000}">a</w>'], ids=["bar", "long"])
def test_tags_that_cannot_be_stored_are_reported_and_the_text_is_kept(word):
    harness("init", ".", "--empty")
    assert "1 word tag in verses with" in harness("ingest", "odd", save(osis_verse(word)))
    assert (stored("odd").count, stored("odd").layers) == (1, {})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("JOH.csv", BYZANTINE),
        ("john.csv", "\ufeffJohn\r\nChapter;Verse;Text\r\n;;\r\n1;1;" + BYZANTINE.partition("1,1,")[2]),
    ],
    ids=["clean", "from a spreadsheet"],
)
def test_the_byzantine_tables(name, content):
    edition = read(save(content, name))
    assert rows(edition) == [("jn.1.1", "εν πρωτον ω")]
    assert words(edition) == [
        TaggedWord("εν", ("G1722",), morph="PREP"),
        TaggedWord("πρωτον", ("G4412", "G4413"), morph="ADV-S A-ASN-S"),
        TaggedWord("ω", ("G3739",), morph="R-DSM R-DSN"),
    ]


@pytest.mark.parametrize("content", [MORPHGNT, MORPHGNT.replace(" ", "\t").replace("\n", "\r\n\r\n")])
def test_morphgnt_loses_its_apparatus_signs_and_keeps_the_editors_brackets(content):
    edition = read(save(content))
    assert rows(edition) == [("jn.1.1", "[Ἐν ἀρχῇ],"), ("jn.1.2", "ἦν.")]
    assert words(edition)[1] == TaggedWord("ἀρχῇ", lemma="ἀρχή", morph="----DSF-", pos="N-")
    assert edition.metadata.language == "grc"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("JOH.csv", BYZANTINE + "1,2,ουτος {D-NSM}\n", "JOH.csv:3: 'ουτος {D-NSM}' is not a word"),
        ("JOH.csv", BYZANTINE + "1,2\n", "JOH.csv:3: this is not a row"),
        ("other.csv", BYZANTINE, "its name must say which book"),
        ("jn.txt", MORPHGNT + "040103 N- ----DSF- ἀρχῇ\n", "jn.txt:4: this is not a line of MorphGNT"),
        ("jn.txt", MORPHGNT.replace("040102", "280102"), "jn.txt:3: this is not a line of MorphGNT"),
    ],
)
def test_a_damaged_greek_file_is_refused(name, content, message):
    with pytest.raises(InputError) as raised:
        read(save(content, name))
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "content", [USFM + "\\v 1 " + "\\w a|b\\w* " * 2, osis_verse('<w lemma="b">a</w>' * 2), MORPHGNT]
)
def test_a_verse_with_too_many_tagged_words_is_refused(content, monkeypatch):
    monkeypatch.setattr(limits, "TAGGED_WORDS", limits.TAGGED_WORDS._replace(maximum=1))
    with pytest.raises(InputError, match="over 1 tagged words"):
        read(save(content))


def archive(files):
    with zipfile.ZipFile("archive.zip", "w") as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return "archive.zip"


def test_only_the_tagged_text_of_a_whole_repository_is_read():
    top, other = "byzantine-majority-text-27a45ff/", "chapter,verse,text\n1,1,Ἐν ἀρχῇ\n"
    tagged = top + "csv-unicode/strongs/with-parsing/"
    files = {tagged + "JOH.csv": BYZANTINE, tagged + "PA.csv": BYZANTINE, top + "csv-unicode/ccat/JOH.csv": other}
    assert rows(read(archive(files))) == [("jn.1.1", "εν πρωτον ω")]
    files = {"morphhb-master/wlc/Gen.xml": osis_verse("א"), "morphhb-master/MAPM/MAPM.xml": osis_verse("ב")}
    assert rows(read(archive(files))) == [("jn.1.1", "א")]


def test_a_known_text_is_downloaded_checked_and_credited(monkeypatch):
    source, port = "sblgnt-morphgnt", servers.free_port()
    root = read(archive({"sblgnt-aaed91e/64-Jn-morphgnt.txt": MORPHGNT})).root
    known = replace(originals.BY_ID[source], url=f"http://127.0.0.1:{port}/archive.zip", root=root)
    monkeypatch.setitem(originals.BY_ID, source, known)
    Path("corpus").mkdir()
    Path("corpus/sources.toml").write_text("format = 1\n")
    assert f"Cannot download {known.url}" in harness("ingest", source, status=1)
    with servers.plain(".", port):
        assert "(pinned)" in harness("ingest", source)
        assert stored(source).metadata == known.metadata
        assert "CC BY-SA 3.0" in stored(source).layers["words"].attribution
        shutil.rmtree("corpus")
        harness("init", ".", "--empty")
        before = snapshot("corpus")
        archive({"64-Jn-morphgnt.txt": MORPHGNT.replace("ἦν", "ἐστίν")})
        assert f"must have {root}" in harness("ingest", source, status=1)
        assert snapshot("corpus") == before


def test_a_known_text_is_refused_under_the_id_of_another(monkeypatch):
    path = archive({"64-Jn-morphgnt.txt": MORPHGNT})
    monkeypatch.setitem(originals.BY_ID, "byzantine-rp", replace(originals.BY_ID["byzantine-rp"], root=read(path).root))
    harness("init", ".", "--empty")
    assert "This text is byzantine-rp, and not wlc-oshb" in harness("ingest", "wlc-oshb", path, status=1)
    assert not Path("corpus/wlc-oshb").exists()


def test_a_known_id_takes_another_text_and_gives_it_no_credit():
    harness("init", ".", "--empty")
    assert "not the whole text" in harness("ingest", "wlc-oshb", save("John 1:1 The Word"))
    assert (stored("wlc-oshb").metadata.name, stored("wlc-oshb").metadata.license) == ("wlc-oshb", "unspecified")


def test_words_are_added_to_a_pinned_source_where_its_text_is_the_same():
    harness("init", ".", "--empty")
    harness("ingest", "own", save("John 1:1 Word\nJohn 1:2 God\nJohn 1:3 Life", "plain.txt"))
    root, add = stored("own").root, ["layer", "add", "words"]
    assert "has no words" in harness(*add, "plain.txt", status=1)
    verses = (f'\\v {n} \\w {text}|strong="G{n}"\\w*\n' for n, text in enumerate(["Word", "God", "Light"], 1))
    report = harness(*add, save(USFM + "".join(verses)), "--source", "own", "--credit", "A tagger", "--license", "CC0")
    assert "other words: John 1:3" in report
    assert words(stored("own")) == [TaggedWord("Word", ("G1",)), TaggedWord("God", ("G2",))]
    assert (stored("own").root, list(stored("own").layers)) == (root, ["words"])
    harness("layer", "remove", "words")
    (kept,) = Path("corpus/own/replaced-layers").iterdir()
    assert "credit     A tagger, CC0" in harness(*add, kept)
    assert Path("corpus/own/layers/words.tsv").read_bytes() == kept.read_bytes()
    harness("ingest", "mended", save("John 1:1 Word\nJohn 1:2 Lord"), "--replaces", "own")
    assert words(stored("mended")) == [TaggedWord("Word", ("G1",))]
    assert stored("mended").layers["words"].attribution == "A tagger, CC0"
