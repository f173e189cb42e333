"""harness quote, on one quotation and on files as people write them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from generator.cli import main
from generator.features.quote.client import Client
from generator.features.quote.manuscript import checking, prose
from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition, Metadata
from tests.sites import add_source, edit, harness

LOVED = "For God so loved the world, that he gave his only begotten Son"
SHEPHERD = "The LORD is my shepherd; I shall not want."
MADE_UP = "God helps those who help themselves"

# In each, {} is a quotation of John 3:16 that starts on the first line.
CITED = [
    *(f"He wrote {left}{{}}{right} (John 3:16)." for left, right in ['""', "“”", "''", "‘’", "„“", "‚‘", "»«", "«»"]),
    "« {} » (John 3.16)",
    '"{}." [Jn. 3:16]',
    '"{} (John 3:16)."',
    '"{}" — John 3:16',
    '"{}" -- Jesus, John 3:16.',
    '"{}"\nJohn 3:16',
    '"{}"\n\n— John 3:16',
    '"{}," says John 3:16.',
    'As John 3:16 says, "{}".',
    'John 3:16 (KJV) tells us that "{}"',
    'In John 3:16, Jesus says: "{}"',
    'According to John 3:16, "{}"',
    '- **John 3:16** — "{}"',
    '"{}" (John 3:16-17, King James Version)',
    '"{}" (Psalm 23:1; John\n3:16)',
    '"{}" (John 3)',
    '"{}," says Christ. (John 3:16.)',
    'In John 3:16, we also read: "{}"',
    'In John iii. 15 and 16 we are plainly told: "{}"',
    "> **John 3:16** {}.",
    "> {}. John 3:16",
    "> {}. (John 3:16, Jesus speaking)",
    '"{}" (KJV, John 3:16)',
    '"{}[a]" (John 3:16)',
    '"(A){}(AB)" (John 3:16)',
    '"*{}*"[^1] ([John 3:16](https://example.org/a_(b) "Its page"))',
    '"<sup>16</sup>{}" (John 3:16)',
    '"[16] {}" (John 3:16)',
    '"¹⁶{}" (John 3:16)',
    "She said, \"I don't doubt that '{}' (John 3:16), and I won't.\"",
    '\'Tis the boys\' text, 5" high: "{}" (John 3:16)',
    "> {} (John 3:16)",
    '> "{}" — John 3:16',
    "> {}\n> — John 3:16",
    "> **16** {}\n>\n> John 3:16 (KJV)",
    "> {}\n\n— *John 3:16*",
    "> {}\nJohn 3:16",
    "> John 3:16: {}",
    '> Note that "{}" (John 3:16).',
    "<blockquote>{} <cite>(John 3:16)</cite></blockquote>",
    "> {}. (John 3:16, emphasis added)",
    "> {}. (John 3:16; cf. 1 John 4:9)",
    "> {}\n> — John 3:16 (emphasis added)",
    "> {}\n> — The Apostle John, John 3:16",
    "> {}\n> — Jesus (John 3:16)",
    "> {}\n> — John 3:16\n{{: .epigraph}}",
    '"{}"[^1] (emphasis mine).\n\n[^1]: John 3:16',
    'In the Hebrew Bible, John 3:16 says, "{}"',
    '"{}" (John 3:16 - KJV)',
    '"[{}]{{.smallcaps}} [sic]" (John 3:16)',
    '"{}."[^a]\n\nAmen.[^b]\n\n[^b]: Psalm 23:1.\n[^a]: John 3:16.',
    '"{}."[^1]\n\n[^1]: John 3:16 (KJV). The best known verse.',
    "> {}.[^1]\n\n[^1]: John 3:16 (KJV)",
    '"{}"[^1] (John 3:16)\n\n[^1]: Psalm 23:1.',
    '| "{}" | John 3:16 |\n|-|-|',
]
NOT_QUOTATIONS = [
    f'"{MADE_UP}," she said.',
    'After reading John 3:16, she said, "I need some coffee before we go on."',
    '"Let us stop here for today," he said, and closed John 3.',
    f'"{MADE_UP}" is not in the Bible (see John 3:16).',
    f'"{MADE_UP}" (cf. John 3:16)',
    'It is the "gospel in a nutshell" (John 3:16).',
    '"The Visit of Nicodemus" (John 3:1-21)',
    '"Bring them all to the hall" — Mark 5 boxes for us.',
    '"We will meet in the hall" (Monday 10:30)',
    f"Spurgeon comments on John 3:16:\n\n> {MADE_UP}",
    "> Grace is free, as the apostle teaches (John 3:16)\n> and as every believer finds.",
    '"The sample was too small to tell" (Smith 2019, p. 3)',
    f"> {MADE_UP}\n\n## John 3:16",
    f"> {MADE_UP}\n\nJohn 3:16 is another matter.",
    f'```\n"{MADE_UP}" (John 3:16)\n```',
    f'    "{MADE_UP}" (John 3:16)',
    f'`"{MADE_UP}" (John 3:16)`',
    f'<!-- "{MADE_UP}" (John 3:16) -->',
    f'---\ntitle: "{MADE_UP}" (John 3:16)\n---\n',
    "> Read the whole chapter first. John 3",
    f"John 3:16 reminds me of a poet.\n\n> {MADE_UP}\n> — George Herbert",
    "> Be kind to everyone that you meet. (John 3:16, my paraphrase)",
    'The Greek word is "agape" (John 3:16).',
    "> **Tip:** Read the whole chapter before the group meets (John 3).",
    f'"{MADE_UP}"[^1]\n\n[^1]: See John 3:16.',
    f'"{MADE_UP}" (John 3:16) <!-- harness-ignore -->',
    f"<!-- harness-ignore -->\n\n> {MADE_UP}\n> — John 3:16",
    ">\n",
    "",
]


@pytest.fixture(scope="module")
def verdicts(small_site):
    with Client(small_site) as client:
        yield lambda document: [
            (each.quotation.line, each.verdict)
            for each in checking.check(client, prose.read(document, indented_code=True))
        ]


@pytest.mark.slow
@pytest.mark.parametrize("form", CITED)
def test_each_way_to_cite(verdicts, form):
    assert verdicts(form.format(LOVED)) == [(1, "exact")]
    assert verdicts(form.format(LOVED.replace("loved", "liked"))) == [(1, "altered")]
    if not form.startswith("|"):
        assert verdicts(form.format(MADE_UP)) == [(1, "not_found")]


@pytest.mark.parametrize("document", NOT_QUOTATIONS)
def test_what_is_not_a_cited_quotation(verdicts, document):
    assert verdicts(document) == []


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (f'John 3:16\n"{LOVED}"\nPsalm 23:1\n"{SHEPHERD}"', [(2, "exact"), (4, "exact")]),
        (f'"{LOVED}"\nJohn 3:16\n"{SHEPHERD}"\nPsalm 23:1', [(1, "exact"), (3, "exact")]),
        (f"> {LOVED}\n> — John 3:16\n>\n> {SHEPHERD}\n> — Psalm 23:2", [(1, "exact"), (4, "elsewhere")]),
        ("Psalm 23 says:\n\n> The LORD is my\n> shepherd; I shall\n>\n> want.", [(3, "altered")]),
        ("> 35 Jesus wept. 36 Then said the Jews, “Behold how he loved him!”\n> — John 11:35-36", [(1, "exact")]),
        ('"Then said the Jews, "Behold how he loved him!"" (John 11:36)', [(1, "exact")]),
        ("'He leadeth me in the paths of righteousness for his name's sake' (Psalm 23:3)", [(1, "exact")]),
        ("'And the Jews' passover was at hand' (John 2:13)", [(1, "exact")]),
        ('"For God so liked the world," he read, "that he gave" (John 3:16).', [(1, "altered"), (1, "exact")]),
        ('"The LORD is my keeper," David sings, "I shall not want" (Psalm 23:1).', [(1, "altered"), (1, "exact")]),
        *(
            (form.format(LOVED.replace("loved", "liked")), [(line, "altered")])
            for line, form in [
                (1, "> **John 3:16** {}."),
                (1, "> {}. John 3:16"),
                (1, "> Saying: {} (John 3:16)"),
                (1, '"{}" opens verse 16 (John 3:16).'),
                (1, '"{}" (John 3:16 - AMEN)'),
                (3, "Some text.[^1] More.\n\n[^1]: John 3:16 reads ‘{}’."),
                (3, 'John 3:16 says:\n\n| "{}" |\n|-|'),
            ]
        ),
        *(
            (f'Psalm 23:1 says, "The LORD is my shepherd," {gap}, "Jesus wept" (John 11:35).', [(1, "exact")] * 2)
            for gap in ("and John adds", "John adds")
        ),
        ('"Listen," the pastor said, "Jesus wept" (John 11:35).', [(1, "exact")]),
        (f"> [!NOTE]\n> {SHEPHERD} (Psalm 23:1)", [(2, "exact")]),
        (f"> **John 3:16** {LOVED}.\n\n> **Psalm 23:1**\n> {SHEPHERD}", [(1, "exact"), (4, "exact")]),
        (
            f'|a|b|c|\n|-|-|-|\n| John 11:35 | Grief | "Jesus slept." |\n| Psalm 23:1 | Care | "{SHEPHERD}" |',
            [(3, "altered"), (4, "exact")],
        ),
        ('"Jesus slept" (John 11:35) <!-- harness-ignore -->\n"Jesus slept" (John 11:35)', [(2, "altered")]),
        *(
            (f"On John 11.\n\n{form}".format('"Behold how he liked him"'), [(3, "altered")])
            for form in ("{} (ibid., v. 36)", "Verse 36 says, {}", "In verse 36, John adds, {}")
        ),
        ('Psalm 23:1 in the NIV says, "The Lord is my shepherd, I lack nothing."', [(1, "not_checked")]),
        ('The NIV renders Psalm 23:1, "The Lord is my shepherd, I lack nothing."', [(1, "not_checked")]),
        (f"Hear the comfort of John 3:16 once more.\n\n> {MADE_UP}", [(3, "not_found")]),
        ("> God Helps Those Who Help Themselves (John 3:16)", [(1, "not_found")]),
        *((f'"The LORD is {word} shepherd" (Psalm 23:1)', [(1, "altered")]) for word in ("~~my~~", "<del>my</del>")),
        ('Read John xi; there "Jesus wept" (xi. 35).', [(1, "exact")]),
        (f'"{LOVED}" (John 3:99)', [(1, "elsewhere")]),
        (f'"{LOVED}" (Hezekiah 3:16)', [(1, "elsewhere")]),
        (f'"{MADE_UP}" (Hezekiah 6:1)', [(1, "not_checked")]),
        (f'"{MADE_UP}" (NIV, John 3:16)', [(1, "not_checked")]),
        *((f'"Jesus wept" (John 11{verse})', [(1, "elsewhere")]) for verse in (" v 3", ", v. 3", " vv. 3-4", "v3")),
        ('John chapter 11 verse 3 says, "Jesus wept."', [(1, "elsewhere")]),
        ('John chapter 11, verse 35 says, "Jesus wept."', [(1, "exact")]),
        (f"> {SHEPHERD} (Psalm 23:1)\n> Jesus wept. (John 11:35)", [(1, "exact"), (2, "exact")]),
        ("> (It was that Mary which anointed the Lord)\n> — John 11:2", [(1, "exact")]),
        (f"“{SHEPHERD}\n\n“He maketh me to lie down” (Psalm 23:1-2)", [(1, "exact"), (3, "exact")]),
        (
            'So: "The LORD is my leopard;\n\n"I shall not want.\n\n"He maketh me to lie" (Psalm 23:1-2)',
            [(1, "altered"), (5, "exact")],
        ),
        ('He told me, "I never read the Bible.\n\n"Jesus wept" (John 11:35) is short.', [(3, "exact")]),
        ('"For God so loved [a] the world" (John 3:16)', [(1, "altered")]),
        ('Meditate on John 11:35: "Jesus slept."', [(1, "altered")]),
        ('"A mark that was never closed.\n\nHe read on.\n\n"Jesus wept" (John 11:35)', [(5, "exact")]),
        *((f'On John 11. "Jesus wept" ({bare}).', [(1, "exact")]) for bare in ("v. 35", "vv. 34–35", "11:35", "v35a")),
        ('On John 11. "Jesus wept" (verse 36).', [(1, "elsewhere")]),
        ('On John 11. "Behold how he liked him" (v. 36).', [(1, "altered")]),
        ('On John 11.\n\nSee Psalm 23:1 and John 3:16.\n\n"Jesus wept" (v. 35).', [(5, "exact")]),
        ('On John 11. "That saved a wretch like me" (verse 1).', [(1, "not_checked")]),
        ('"Jesus wept" (v. 35)', []),
        ("On John 11.\n\n> Jesus wept bitterly. (v. 35)", [(3, "altered")]),
        ('On John 11. "Jesus wept (v. 35)." "Jesus wept" (v. 35, KJV)', [(1, "exact"), (1, "exact")]),
        ('On John 11. "Jesus cried" (v. 35) (NIV)', [(1, "not_checked")]),
        ('See John 1:1.\n\nOn John 3:16 (NIV).\n\n"God so loved the earth" (3:16)', [(5, "not_checked")]),
        ('On John 11. He says "Come and see" (10:30).', [(1, "not_checked")]),
        ('On John 2-3. "Woman, what have I to do with thee" (v. 4), "so loved" (v. 16)', [(1, "exact")] * 2),
        (f'John 3:16 says, "{SHEPHERD}" (v. 16).', [(1, "elsewhere")]),
        (f'John 3 says, "{MADE_UP}" (v. 16).', [(1, "not_found")]),
        ('John 11 says, "Jesus wept" (v. 3).', [(1, "elsewhere")]),
        (f'So 1 John 3:16 says, "{LOVED}"', [(1, "not_checked")]),
        *((f'"{MADE_UP}" (John 3:16{end}', [(1, "not_checked")]) for end in (" NIV)", ", XYZ)", ") (ESV)")),
        (f'John 3:16 says, "{MADE_UP}" (NIV).', [(1, "not_checked")]),
        (f'"{LOVED * 40}" (John 3:16)', [(1, "not_checked")]),
    ],
)
def test_documents(verdicts, document, expected):
    assert verdicts(document) == expected


OTHER_LANGUAGES = {
    "zh": (
        "神愛世人，甚至將他的獨生子賜給他們",
        ("愛", "恨"),
        [
            "「{}」（約翰福音3：16）。",
            "「{}」【約3:16】",
            "“{}”（約翰福音3:16，和合本）",
            "「{}」——《約翰福音》3:16",
            "約翰福音3:16：「{}」",
            "正如約翰福音3章16節所說：「{}。」",
        ],
    ),
    "es": (
        "Porque de tal manera amó Dios al mundo",
        ("amó", "odió"),
        ["«{}» (Juan 3: 16).", "«{}» (san Juan 3,16)", "«{}» (Juan capítulo 3, versículo 16)"],
    ),
    "de": ("Gott ist Liebe", ("Liebe", "Hass"), ["„{}“ (Joh 3,16)."]),
    "ar": ("لأنه هكذا أحب الله العالم", ("أحب", "كره"), ["«{}» (يوحنا ٣: ١٦)"]),
}


@pytest.mark.slow
@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_citations_in_other_languages(corpus, language):
    text, change, forms = OTHER_LANGUAGES[language]
    chapter = Chapter(BY_ID["jn"], 3, {16: text, 17: "Amen"})
    add_source(corpus, language, Edition(Metadata("Other", language=language), (chapter,)))
    harness("build", "--corpus", corpus, "--layout", "compact")
    with Client("dist", source=language) as client:
        for form in forms:
            misplaced = form.replace("16", "17").replace("١٦", "١٧")
            document = "\n\n".join([form.format(text), form.format(text.replace(*change)), misplaced.format(text)])
            found = checking.check(client, prose.read(document, indented_code=True))
            assert [each.verdict for each in found] == ["exact", "altered", "elsewhere"], form


def test_one_quotation(small_site):
    assert harness("quote", "jesus wept", "--ref", "John 11:35", "--from", small_site).startswith("exact: ")
    printed = harness("quote", LOVED.replace("loved", "liked").replace("only ", ""), "--from", small_site, status=1)
    assert 'jn.3.16: "liked" should be "loved"\n  jn.3.16: "only" is left out' in printed
    assert json.loads(harness("quote", MADE_UP, "--json", "--from", small_site, status=1))["verdict"] == "not_found"
    assert "Give either" in harness("quote", status=2)
    assert 'left out: "I shall not want"' in harness("quote", "The LORD is my shepherd", "--from", small_site)


@pytest.mark.parametrize("reference", [["John 11:35"], ["John", "11:35"], ["jn.11.35"], ["John 11"]])
def test_a_reference_with_no_flag_is_not_sought_as_words(reference):
    assert "with --ref" in harness("quote", "Jesus wept", *reference, status=2)


def test_a_file_with_no_flag_is_not_sought_as_words():
    Path("post.md").touch()
    assert "give --file post.md" in harness("quote", "post.md", status=2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(small_site, encoding):
    lines = ["Sermon", "", f"    “{SHEPHERD}” (Psalm 23:1) and", "“Jesus", "wept” (John 3:16), “Hi” (John 1:1 NIV)"]
    Path("sermon.txt").write_bytes("\r\n".join(lines).encode(encoding))
    printed = harness("quote", "--file", "sermon.txt", "--from", small_site, status=1)
    assert printed.startswith("sermon.txt:4: elsewhere (John 3:16): ") and "sermon.txt:5: not checked" in printed
    assert printed.endswith("sermon.txt: 3 quotations: 1 exact, 1 elsewhere, 1 not checked.\n")


@pytest.mark.parametrize("between", [["--file"], []])
def test_every_file_is_checked(small_site, between):
    Path("a.md").write_text('"Jesus slept" (John 11:35)')
    Path("b.md").write_text('"Jesus wept" (John 11:35)')
    arguments = ["quote", "--from", small_site, "--file", "a.md", *between, "b.md"]
    printed = harness(*arguments, status=1)
    assert printed.startswith("a.md:1: ") and printed.endswith("b.md: 1 quotation: 1 exact.\n")
    assert [each["file"] for each in json.loads(harness(*arguments, "--json", status=1))] == ["a.md", "b.md"]


def test_a_mistyped_source_or_file_does_not_pass(small_site):
    Path("a.md").write_text('"Jesus slept" (John 11:35)')
    assert "no text for kjw" in harness("quote", "--from", small_site, "--file", "a.md", "--source", "kjw", status=1)
    assert "b.md: No such file" in harness("quote", "--from", small_site, "--file", "b.md", status=1)
    assert "Give either" in harness("quote", "--from", small_site, "--file", "a.md", "b.md", status=2)


def test_standard_input_as_json(small_site):
    arguments = ["quote", "--file", "-", "--json", "--from", str(small_site)]
    result = CliRunner().invoke(main, arguments, input='\n"Jesus wept" (John 11:35), "Hi" (John 1:1 NIV)')
    assert result.exit_code == 1
    assert [(each["line"], each["verdict"]) for each in json.loads(result.output)] == [(2, "exact"), (2, "not_checked")]


@pytest.mark.parametrize(
    ("content", "status", "message"),
    [
        (b"Nothing here.", 0, "no quotation with a reference"),
        (b'"God helps those" (Hezekiah 6:1)', 1, "a.md:1: not checked (Hezekiah 6:1)"),
        (b"a" * (checking.MAX_BYTES + 1), 1, "over 2 MB"),
        (b"PK\3\4\xff", 1, "not text"),
        (b"\n\x93Jesus wept\x94", 1, "a.md:2: this is not utf-8"),
    ],
    ids=range(5),
)
def test_files_with_nothing_to_check(small_site, content, status, message):
    Path("a.md").write_bytes(content)
    assert message in harness("quote", "--file", "a.md", "--from", small_site, status=status)


def test_a_changed_site_cannot_pass_a_misquotation(dist):
    edit(dist / "api/v1/chapters/jn.11", "Jesus wept", "Jesus slept")
    Path("a.md").write_text('"Jesus slept" (John 11:35)')
    assert "Error: " in harness("quote", "--file", "a.md", status=1)
