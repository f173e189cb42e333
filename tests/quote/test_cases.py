"""The rules of docs/reference/queries.md, case by case, in both engines."""

from dataclasses import replace

import jsonschema
import pytest

from generator.model.canon import BY_ID
from generator.model.edition import Chapter, Edition
from tests.resolver import asking
from tests.resolver.asking import quoting
from tests.sites import add_source, harness, kjv, load, small_corpus

CHAPTERS = ("gn.1", "gn.2", "ex.20", "ex.29", "ps.1", "ps.23", "ps.121", "mt.5", "mt.7", "jn.3", "jn.11", "1tm.6")
CHAPTERS += ("ps.14", "pr.13", "lk.19", "rm.6", "rm.12", "1jn.2")

EDITIONS = {
    "modern": (
        "en",
        {11: {35: "Jesus burst into tears.", 36: "Don’t you see how he loved his 12 friends?", 58: "Farewell."}},
    ),
    "spanish": ("es", {3: {17: "Porque no envió Dios á su Hijo al mundo para que condene al mundo."}}),
    "chinese": ("zh", {3: {16: "神爱世人，甚至将他的独生子赐给他们，叫一切信他的，不至灭亡，反得永生。"}}),
}

EXACT = [
    ("Jesus wept", "John 11:35", "jn.11.35"),
    ("jesus, WEPT!", "", "jn.11.35"),
    ("Jesus wept", "John", "jn.11.35"),
    ("Jesus wept", "Jn 11", "jn.11.35"),
    ("¶ For God so loved the world", "jn.3.16", "jn.3.16"),
    ("For God so loued þe world, that he gaue his onely begotten Sonne", "John 3:16", "jn.3.16"),
    ("Iesus wept", "John 11:35", "jn.11.35"),
    ("Thou shalt not steale", "Ex 20:15", "ex.20.15"),
    ("that thy dayes may bee long vpon the land", "Ex 20:12", "ex.20.12"),
    ("Honor thy father & thy mother", "Ex 20:12", "ex.20.12"),
    ("[T]he LORD [is] my shepherd", "Ps 23:1", "ps.23.1"),
    ("I will dwell in the house of the Lord forever", "Psalm 23", "ps.23.6"),
    *(
        (f"For God so loved the world {dots} whosoever believeth in him", "John 3:16", "jn.3.16")
        for dots in ("…", "...", ". . .", "[...]")
    ),
    ("The LORD is my shepherd; I shall not want … He restoreth my soul", "Ps 23:1-3", "ps.23.1-3"),
    ("The LORD is my shepherd; I shall not want … He restoreth my soul", "", "ps.23.1-3"),
    ("³⁵Jesus wept. [36] Then said the Jews", "John 11:35-36", "jn.11.35-36"),
    ("11:35 Jesus wept. 36Then said the Jews", "", "jn.11.35-36"),
    ("the sixth day. Thus the heavens and the earth were finished", "Gen 1:31-2:1", "gn.1.31-2.1"),
    ("the sixth day. Thus the heavens and the earth were finished", "", "gn.1.31-2.1"),
    ("Thou shalt not kill. Thou shalt not steal.", "Ex 20:13, 15", "ex.20.13,ex.20.15"),
    ("money is the root of all evil", "1 Tim 6:10", "1tm.6.10"),
    ("The LORD is my shepherd … He maketh me to lie down", "Ps 23:1-2", "ps.23.1-2"),
    ("The wages of sin is death; … the gift of God is eternal life", "Rom 6:23", "rm.6.23"),
    ("For God … loved the world … that he gave", "John 3:16", "jn.3.16"),
    ("The LORD is my shepherd … I will dwell in the house of the LORD for ever", "Psalm 23", "ps.23.1-6"),
    ("Zaccheus, make haste", "Luke 19:5", "lk.19.5"),
    # Each of these has a negation in another clause of its verse.
    ("The LORD is my shepherd…", "Ps 23:1", "ps.23.1"),
    ("…but have everlasting life", "John 3:16", "jn.3.16"),
    ("Blessed is the man…", "Ps 1:1", "ps.1.1"),
    ("Whosoever believeth in him", "John 3:16", "jn.3.16"),
    ("nor sleep", "Ps 121:4", "ps.121.4"),
    ("Jesus burst into tears", "John 11:35 modern", "jn.11.35"),
    ("no envio Dios a su Hijo", "John 3:17 spanish", "jn.3.17"),
    ("神愛世人……将他的独生子赐给他们", "John 3:16 chinese", "jn.3.16"),
]

ALTERED = [
    ("For God so loveth the world", "John 3:16", [("changed", "loveth", "loved")]),
    ("For God so love the world", "", [("changed", "love", "loved")]),
    ("The LORD is your shepherd", "Ps 23:1", [("changed", "your", "my")]),
    ("For God loved the world", "John 3:16", [("dropped", "", "so")]),
    ("For God so greatly loved the world", "John 3:16", [("added", "greatly", "")]),
    ("Jesus wept bitterly", "John 11:35", [("added", "bitterly", "")]),
    ("Jesus 35 wept", "John 11:35", [("added", "35", "")]),
    ("Peter wept. Then said the Jews", "John 11:35-36", [("changed", "Peter", "Jesus")]),
    ("and hat thine enemy", "Matt 5:43", [("changed", "hat", "hate")]),
    ("he gave hiss only begotten Son", "John 3:16", [("changed", "hiss", "his")]),
    ("Thou shalt note steal", "Ex 20:15", [("changed", "note", "not")]),
    ("come and see. Then said the Jews", "John 11:34-36", [("dropped", "", "Jesus wept")]),
    ("Judge not, lest ye be judged", "Matt 7:1", [("changed", "lest", "that"), ("dropped", "", "not")]),
    *((text, "Ex 20:13", [("dropped", "", "not")]) for text in ("Thou shalt kill", "Thou shalt…kill", "Thou shalt…")),
    *((text, "Ex 20:15", [("dropped", "", "not")]) for text in ("steal", "…steal", "Thou shalt")),
    *(
        (text, ref, [("dropped", "", "not")])
        for text in ("Thou shalt ~~not~~ kill", "Thou shalt <s>not</s> kill", "Thou shalt n\u0336o\u0336t\u0336 kill")
        for ref in ("Ex 20:13", "")
    ),
    (
        "Blessed are the merciful: … for they shall see God",
        "Matt 5:7-8",
        [("dropped", "", "for they shall obtain mercy. Blessed are the pure in heart")],
    ),
    ("Love … the world", "1 John 2:15", [("dropped", "", "not")]),
    ("The wages of sin is … eternal life", "Rom 6:23", [("dropped", "", "death; but the gift of God is")]),
    ("The wages of sin is … eternal life", "", [("dropped", "", "death; but the gift of God is")]),
    ("The wages of sin is … the gift of God", "Rom 6:23", [("dropped", "", "death; but")]),
    ("The wages of sin is death … eternal life", "Rom 6:23", [("dropped", "", "but the gift of God is")]),
    ("Abhor that which is … good", "Rom 12:9", [("dropped", "", "evil; cleave to that which is")]),
    ("Abhor that which is evil … that which is good", "Rom 12:9", [("dropped", "", "cleave to")]),
    ("wise men … shall be destroyed", "Prov 13:20", [("dropped", "", "shall be wise: but a companion of fools")]),
    ("Judge", "Matt 7:1", [("dropped", "", "not")]),
    ("I am come to destroy the law", "Matt 5:17", [("dropped", "", "not that")]),
    ("…to condemn the world", "John 3:17", [("dropped", "", "not his Son into the world")]),
    ("a man be born again, he cannot see", "John 3:3", [("dropped", "", "Except")]),
    ("you see how he loved", "John 11:36 modern", [("dropped", "", "Don’t")]),
    ("he loved his 36 friends", "John 11:36 modern", [("changed", "36", "12")]),
    ("Porque … envió Dios", "John 3:17 spanish", [("dropped", "", "no")]),
    ("叫一切信他的……至灭亡", "John 3:16 chinese", [("dropped", "", "不")]),
    ("神恨世人，甚至将他的独生子", "John 3:16 chinese", [("changed", "恨", "爱")]),
]

BESIDE = "he leadeth me beside the still waters"
RUNS_ON = "The quotation runs on past the cited place, to John 11:36."
ELSEWHERE = [
    ("Jesus wept", "John 3:16", "kjv-small", "jn.11.35", "The quotation is not at the cited place."),
    ("Jesus wept. Then said the Jews", "John 11:35", "kjv-small", "jn.11.35-36", RUNS_ON),
    ("Jesus wept. Then said the Jews", "John 11:36", "kjv-small", "jn.11.35-36", "The quotation starts before the"),
    ("burst into tears", "", "modern", "jn.11.35", "The quotation is from another edition."),
    ("Jesus wept", "John 11:99", "kjv-small", "jn.11.35", "The verses of John 11 run from 1 to 57."),
    ("Jesus wept", "Hezekiah 6:1", "kjv-small", "jn.11.35", "No book is called"),
    ("Jesus wept", "Psalms", "kjv-small", "jn.11.35", "The quotation is not at the cited place."),
    ("Jesus burst into tears", "John 11:35", "modern", "jn.11.35", "The quotation is from another edition."),
    ("Jesus burst into tears. Don't you see how he loved", "", "modern", "jn.11.35-36", "The quotation is from"),
    ("Farewell", "John 11:58", "modern", "jn.11.58", "The verses of John 11"),
    ("Porque no envió Dios", "John 3:17", "spanish", "jn.3.17", "The quotation is from another edition."),
    ("神爱世人", "John 3:16", "chinese", "jn.3.16", "The quotation is from another edition."),
]


@pytest.fixture(scope="module")
def site(build_once):
    def fill(home):
        corpus = small_corpus(home / "corpus", CHAPTERS)
        for source, (language, chapters) in EDITIONS.items():
            john = tuple(Chapter(BY_ID["jn"], n, verses) for n, verses in chapters.items())
            add_source(corpus, source, Edition(replace(kjv().metadata, language=language), john))
        bridged = Chapter(BY_ID["jn"], 1, {3: "He made all, and life was in him.", 5: "It shines."}, bridges={3: 4})
        add_source(corpus, "bridged", Edition(kjv().metadata, (bridged,)))
        harness("build", "--corpus", corpus, "--out", home / "dist", "--layout", "compact")

    return build_once("quotations", fill) / "dist"


def check(site, cases):
    return [reply.json for reply in asking.in_quickjs(site, [quoting(text, ref) for text, ref, *_ in cases])]


def test_faithful_quotations_are_exact(site):
    found = [(*case[:2], each["verdict"], each["ref"]) for case, each in zip(EXACT, check(site, EXACT), strict=True)]
    assert found == [(text, cited, "exact", ref) for text, cited, ref in EXACT]


def test_altered_quotations_give_the_real_words(site):
    for (text, _, differences), answer in zip(ALTERED, check(site, ALTERED), strict=True):
        found = [(each["kind"], each["quoted"], each["actual"]) for each in answer["differences"]]
        assert (answer["verdict"], found) == ("altered", differences), text


def test_what_is_left_out_is_shown(site):
    cases = [
        ("There is no God", "Ps 14:1", ["The fool hath said in his heart"]),
        ("Jesus wept", "John 11:35", []),
        ("The LORD is my shepherd … He maketh me to lie down in green pastures", "Ps 23", ["I shall not want", BESIDE]),
    ]
    assert [(each["verdict"], each["omitted"]) for each in check(site, cases)] == [("exact", c[2]) for c in cases]


def test_scripture_from_another_place_or_edition_is_named(site):
    for (text, _, source, ref, message), answer in zip(ELSEWHERE, check(site, ELSEWHERE), strict=True):
        assert (answer["verdict"], answer["source"], answer["ref"]) == ("elsewhere", source, ref), text
        assert answer["message"].startswith(message)
        assert {verse["source"] for verse in answer["verses"]} == {source}


def test_an_altered_quotation_is_corrected_towards_the_edition_that_it_names(site):
    text = "Don't you see how he loved him"
    unnamed, named, absent = check(site, [(text, ref) for ref in ("John 11:36", "John 11:36 KJV", "John 11:99 KJV")])
    assert (unnamed["verdict"], unnamed["source"]) == ("altered", "modern")
    assert (named["verdict"], named["source"]) == ("altered", "kjv-small")
    assert absent["source"] == "kjv-small"


def test_either_number_of_a_bridge_cites_its_words(site):
    refs = ["John 1:3 bridged", "John 1:4 bridged", "John 1:4-5 bridged", "John 1:5 bridged"]
    answers = check(site, [("life was in him", ref) for ref in refs])
    assert [each["verdict"] for each in answers] == ["exact", "exact", "exact", "elsewhere"]


def test_the_document_has_its_keys_whatever_the_verdict(site):
    cases = [("God helps those who help themselves", "John 3:16"), ("For God so liked the world", "Gen 1:1")]
    unknown, altered = check(site, cases)
    assert unknown == {
        "verdict": "not_found",
        "message": "Nothing like the quotation was found in kjv-small.",
        "cited": "jn.3.16",
        "ref": None,
        "display": None,
        "source": "kjv-small",
        "verses": [],
        "differences": [],
        "omitted": [],
    }
    assert (altered["verdict"], altered["cited"], altered["display"]) == ("altered", "gn.1.1", "John 3:16")
    assert altered["differences"] == [{"kind": "changed", "ref": "jn.3.16", "quoted": "liked", "actual": "loved"}]
    assert altered["verses"] == [load(site / "api/v1/chapters/jn.3")["verses"][15]]
    assert "not at the cited place" in altered["message"]
    schema = {"$ref": "#/components/schemas/QuoteCheck", "components": load(site / "openapi.json")["components"]}
    for answer in (unknown, altered):
        jsonschema.validate(answer, schema)


def test_problems_and_headers(site):
    requests = ["/api/v1/quote", quoting("… ¶"), quoting("𝐚" * 2001), quoting("Jesus wept", "John 11:35 NIV")]
    *refused, longest, named = asking.in_quickjs(
        site, [*requests, quoting("𝐚" * 2000), quoting("Farewell", "John 11 modern")]
    )
    assert [each.json["title"] for each in refused] == ["query_empty", "query_empty", "query_too_long", "not_found"]
    assert longest.json["verdict"] == "not_found"
    assert (named.headers["x-harness-corpus"], named.headers["cache-control"]) == ("modern", "public, max-age=300")
