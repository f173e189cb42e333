"""The bundled catalogues are whole, and in step with the pages."""

import re

import pytest
from babel.messages.pofile import read_po

from generator.build.pages import catalogues
from generator.store import registry
from tests.sites import configure, harness, small_corpus
from tools import update_catalogues
from tools.update_catalogues import LOCALE, TEMPLATE

LANGUAGES = ("ar", "de", "es", "fr", "hi", "pt", "ru", "zh_Hans", "zh_Hant")
STALE = "Run `python -m tools.update_catalogues`, and translate what is new."


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s", text))


def test_the_template_has_the_messages_of_the_pages():
    assert TEMPLATE.read_text("utf-8") == update_catalogues.as_text(update_catalogues.extract()), STALE


def test_the_extraction_misses_no_message():
    template = update_catalogues.extract()
    for path in [*LOCALE.parent.rglob("*.js"), *LOCALE.parent.rglob("*.html")]:
        for message in re.findall(r'\b(?:_|ngettext)\(\s*"([^"]+)"', path.read_text("utf-8")):
            assert message in template or template.get(message, catalogues.STUDY), path


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_has_every_message_form_and_placeholder(language):
    template = read_po(TEMPLATE.read_text("utf-8").splitlines())
    path = LOCALE / f"{language}.po"
    assert "Model-translated, and not reviewed" in path.read_text("utf-8")
    words = catalogues.read((path,))
    for message in list(template)[1:]:
        singular, english = (message.id[0], message.id[1]) if message.pluralizable else (message.id, message.id)
        forms = (words.study_messages if message.context else words.messages).get(singular, [])
        assert len(forms) == (max(words.plural_forms) + 1 if message.pluralizable else 1), f"{singular!r}: {STALE}"
        # A form for one or two may spell out its number.
        assert placeholders(forms[-1]) == placeholders(english), singular
        assert all(placeholders(form) >= placeholders(english) - {"%(num)s"} for form in forms), singular
    assert len(words.messages) + len(words.study_messages) == len(template), STALE


@pytest.mark.parametrize(
    ("tag", "direction", "number"),
    [("arb", "rtl", "٣١٬١٠٢"), ("de-CH", "ltr", "31.102"), ("fr", "ltr", "31\u202f102"), ("zh-TW", "ltr", "31,102")],
)
def test_direction_and_numbers(tag, direction, number):
    words = catalogues.find(None, tag)
    assert words.messages
    assert (words.direction, words.number(31102)) == (direction, number)


def test_a_chapter_comes_before_its_verse_from_right_to_left():
    assert catalogues.find(None, "ar").digits("2:3") == "٢:\u200f٣"
    assert catalogues.find(None, "es").digits("2:3") == "2:3"


def test_a_catalogue_is_read_once_however_it_is_asked_for():
    assert catalogues.find(None, "es-MX") is catalogues.find(None, "tlh", "es")


def test_the_sites_language_is_a_tag(tmp_path):
    configure(small_corpus(tmp_path / "typed", ["jd.1"]), 'language = " PT_br"')
    assert registry.read(tmp_path / "typed").settings.language == "pt-BR"
    configure(small_corpus(tmp_path / "named", ["jd.1"]), 'language = "Spanish"')
    said = harness("build", "--corpus", tmp_path / "named", status=1)
    assert "sources.toml [site]: language 'Spanish' is not a language tag" in said
