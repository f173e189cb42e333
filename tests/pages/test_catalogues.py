from pathlib import Path

import pytest
import regex

from generator import bundled
from generator.build.pages import catalogues, templates
from generator.errors import InputError

OWN = Path("templates")
WELSH = """
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n==2 ? 1 : 2);\\n"

msgid "Read"
msgstr "<Darllen>"

msgid "Go to %(link)s"
msgstr "<i>%(link)s"

msgid "%(num)s verse"
msgid_plural "%(num)s verses"
msgstr[0] "un adnod"
msgstr[1] "dwy adnod"
msgstr[2] "%(num)s adnod"

msgid "0123456789"
msgstr "abcdefghij"
"""


def write(name, text):
    (OWN / name).parent.mkdir(parents=True, exist_ok=True)
    (OWN / name).write_text(text)
    templates.forget()


def render(template, *languages):
    write("page.html", template)
    return templates.render(OWN.absolute(), "page.html", languages).decode()


def test_a_translation_stays_text_and_a_placeholder_may_be_markup():
    write("locale/cy.po", WELSH)
    page = '{{ _("Read") }} {{ _("Go to %(link)s", link="<a>" | safe) }} {{ _("Other") }}'
    assert render(page, "CY-gb") == "&lt;Darllen&gt; &lt;i&gt;<a> Other"
    assert render(page, "tlh", "cy").startswith("&lt;Darllen")
    assert render(page, "en-GB", "cy") == "Read Go to <a> Other"


def test_each_catalogue_is_in_its_own_script():
    own = {"ar": "Arabic", "hi": "Devanagari", "ru": "Cyrillic", "zh_Hans": "Han", "zh_Hant": "Han"}
    for path in (bundled.TEMPLATES / "locale").glob("*.po"):
        text = path.read_text("utf-8")
        scripts = {script for script in own.values() if regex.search(rf"\p{{sc={script}}}", text)}
        assert scripts == ({own[path.stem]} if path.stem in own else set()), path.name


def test_plurals_and_digits():
    write("locale/cy.po", WELSH)
    page = '{% for n in (1, 2, 1202) %}{{ ngettext("%(num)s verse", "%(num)s verses", n) }};{% endfor %}'
    assert render(page, "cy") == "un adnod;dwy adnod;b,cac adnod;"
    assert render(page, "en") == "1 verse;2 verses;1,202 verses;"


@pytest.mark.parametrize(("tag", "found"), [("zh", "zh_Hans"), ("zh-TW", "zh_Hant"), ("cmn-Hant", "zh_Hant")])
def test_chinese_is_chosen_by_script(tag, found):
    for name in ("zh_Hans", "zh_Hant"):
        write(f"locale/{name}.po", f'msgid "Read"\nmsgstr "{name}"\n')
    assert catalogues.find(OWN, tag).gettext("Read") == found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('msgid "Read"\nmsgstr "%(other)s"\n', r"cy.po:1: %\(other\)s is not a placeholder"),
        ('msgid "Read"\nmsgstr "100%"\n', "cy.po:1: a % starts a placeholder"),
        ("Read = Darllen\n", "cy.po: this is not a gettext catalogue"),
    ],
)
def test_a_broken_catalogue_is_named(text, message):
    write("locale/cy.po", text)
    with pytest.raises(InputError, match=message):
        catalogues.find(OWN, "cy")
