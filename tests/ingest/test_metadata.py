"""An edition's name, language and licence, from the files that travel with it. The samples are made up."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from generator.model.edition import Metadata
from tests.ingest.reading import read, save
from tests.sites import harness, load

BOOK = "\\id JHN\n\\h Heading\n\\c 1\n\\p\n\\v 1 Words.\n"
NAMES = {"jn": "Heading"}

DBL_2 = """\ufeff<?xml version="1.0" encoding="utf-8"?><DBLMetadata version="2.2">
<identification><systemId><name>no</name></systemId><name>Test</name><nameLocal>परीक्षा</nameLocal></identification>
<language><iso>hin</iso><ldml/><name>Hindi</name><scriptDirection>LTR</scriptDirection></language>
<names><name id="book-jhn"><short>यूहन्ना</short><long>no</long></name>
<name id="book-mat"><short>मत्ती</short></name></names>
<copyright><fullStatement><statementContent type="xhtml"><p>© 2020 A &amp; B.</p><p>CC BY 4.0</p></statementContent>
</fullStatement></copyright></DBLMetadata>"""
DBL_1 = """<DBLMetadata typeVersion="1.5"><identification><name>Test</name></identification>
<language><iso>urd</iso><scriptDirection>RTL</scriptDirection></language>
<bookNames><book code="JHN"><short>یوحنا</short></book></bookNames>
<copyright><statement contentType="xhtml"><p>Free</p></statement></copyright></DBLMetadata>"""
SETTINGS = """<ScriptureText><Name>TST</Name><FullName>Test</FullName><Language>Serbian</Language>
<LanguageIsoCode>srp:Latn::</LanguageIsoCode><LeftToRight>T</LeftToRight>
<Copyright>© 2020</Copyright></ScriptureText>"""
COPR = """<!DOCTYPE html><html lang="spa"><head><title>La Prueba  </title></head><body>
<div><a href="https://ebible.org/spatst">La Prueba</a></div><h1>La Prueba</h1><p>{}<br />Language: Español</p>
<p>{}</p><div class="copyright"><p><a href='copyright.htm'>© short</a></p></div></body></html>"""
CC = "<a href='http://creativecommons.org/licenses/by-sa/4.0/'>terms</a>"
FROM_EBIBLE = {"name": "La Prueba", "language": "es", "provenance": "https://ebible.org/spatst", "book_names": NAMES}
NESTED = {"name": {"local": "Essai"}, "language": "fra", "copyright": {"licenses": [{"license": "cc-by"}]}}


def project(files):
    Path("text").mkdir()
    for name, content in {"44JHN.SFM": BOOK, **files}.items():
        save(content, f"text/{name}")
    return "text"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"metadata.xml": DBL_2}, Metadata("परीक्षा", "hi", "ltr", "© 2020 A & B. CC BY 4.0", "", {"jn": "यूहन्ना"})),
        ({"METADATA.XML": DBL_1}, Metadata("Test", "ur", "rtl", "Free", "", {"jn": "یوحنا"})),
        (
            {"Settings.xml": SETTINGS, "BookNames.xml": '<BookNames><book code="JHN" short="Jovan"/></BookNames>'},
            Metadata("Test", "sr-Latn", "ltr", "© 2020", "", {"jn": "Jovan"}),
        ),
        (
            {"copr.htm": COPR.format("copyright © 2020 <a href='x'>A\nB</a>", CC), "Settings.xml": SETTINGS},
            Metadata(license="copyright © 2020 A B; CC BY-SA 4.0", **FROM_EBIBLE),
        ),
        ({"copr.htm": COPR.format("<a>Public Domain</a>", "")}, Metadata(license="Public Domain", **FROM_EBIBLE)),
        (
            {"meta.json": '{"Name": "Test", "language": "Deutsch", "licence": "CC0", "direction": 1}'},
            Metadata("Test", "de", license="CC0", book_names=NAMES),
        ),
        ({"meta.json": json.dumps(NESTED)}, Metadata("Essai", "fr", license="cc-by", book_names=NAMES)),
    ],
)
def test_a_metadata_file_describes_the_text(files, expected):
    assert read(project(files)).metadata == expected
    assert read(*Path("text").iterdir()).metadata == expected
    assert read(shutil.make_archive("text", "zip", "text")).metadata == expected


def test_the_user_overrides_a_metadata_file():
    told = read(project({"metadata.xml": DBL_1}), metadata={"name": "Mine", "language": "HIN"}, book_names={"jn": "J"})
    assert told.metadata == Metadata("Mine", "hi", "rtl", "Free", "", {"jn": "J"})


@pytest.mark.parametrize("content", [DBL_1[:-3], '<!DOCTYPE a [<!ENTITY b "c">]>' + DBL_1])
def test_a_damaged_metadata_file_is_reported_and_the_text_is_read(corpus, content):
    output = harness("ingest", "it", project({"metadata.xml": content}))
    assert "no name, language or licence was taken from text" in output and "language     not known" in output


@pytest.mark.parametrize(
    ("given", "tag"),
    [("hin", "hi"), ("ger", "de"), ("pt_br", "pt-BR"), ("grc", "grc"), ("हिन्दी", "hi"), ("Ancient Greek", "grc")],
)
def test_a_language_becomes_its_tag(given, tag):
    assert read(save(BOOK), metadata={"language": given}).metadata.language == tag


def test_a_json_bible_may_name_its_language():
    books = [{"name": "Genesis", "chapters": [{"chapter": 1, "verses": [{"verse": 1, "text": "Words."}]}]}]
    assert read(save(json.dumps({"language": "English", "books": books}))).metadata.language == "en"


def test_an_unknown_language_is_reported(corpus):
    assert "'xx' is not a known language, and is kept" in harness("ingest", "it", save(BOOK), "--language", "xx")
    assert "and is left out" in harness("ingest", "other", project({"meta.json": '{"language": "419"}'}))


def test_english_book_names_in_another_language_are_reported(corpus):
    path = save("John 1:1 En el principio era el Verbo")
    assert "[books]" in harness("ingest", "spanish", path, "--language", "es")
    assert "[books]" not in harness("ingest", "english", path, "--language", "en")


def test_a_build_does_not_import_the_language_library():
    script = "import sys, generator.build, generator.cli.building; sys.exit('langcodes' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_an_empty_site_lists_only_its_own_texts_and_still_knows_the_1611_root():
    harness("init", ".", "--empty")
    assert "kjv-1611 must have e3398572" in harness("ingest", "kjv-1611", save("John 1:1 a"), status=1)
    harness("ingest", "mine", save(BOOK))
    harness("build")
    assert [each["id"] for each in load("dist/api/v1/sources")["sources"]] == ["mine"]
