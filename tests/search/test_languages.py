from pathlib import Path

import pytest

from tests.resolver import asking
from tests.resolver.asking import searching
from tests.sites import harness


@pytest.mark.parametrize(
    ("language", "text", "other", "queries"),
    [
        ("es", "Y Jesús lloró.", "Dios es amor.", {"JESUS lloro": ["Jesús", "lloró"], "Jesu\u0301s": ["Jesús"]}),
        ("grc", "Ἐν ἀρχῇ ἦν ὁ λόγος", "καὶ θεὸς", {"ΛΟΓΟΣ αρχη": ["ἀρχῇ", "λόγος"], '"ο λογοσ"': ["ὁ", "λόγος"]}),
        ("he", "בָּרָ֣א אֱלֹהִ֑ים עַל־פְּנֵ֣י׃", "וְהָאָ֗רֶץ", {"אלהים": ["אֱלֹהִ֑ים"], "על פני": ["עַל", "פְּנֵ֣י"]}),
        ("ar", "خَلَقَ ٱللهُ الْأَرْضَ", "وَكَانَتِ", {"الله الارض": ["ٱللهُ", "الْأَرْضَ"]}),
        ("zh", "起初，神创造天地。", "地是空虚，天上有神。", {"天地": ["天", "地"], "神 创造": ["神", "创", "造"]}),
        ("got", "𐌲𐌿𐌸 𐌹𐍃𐍄", "𐌾𐌰𐌷", {"𐌹𐍃𐍄": ["𐌹𐍃𐍄"]}),
    ],
)
def test_case_and_accents_fold(language, text, other, queries):
    Path("text").write_text(f"Genesis 1:1 {text}\nGenesis 1:2 {other}\n", encoding="utf-8")
    harness("init", ".", "--empty")
    harness("ingest", "it", "text", "--language", language)
    harness("build")
    for reply, matched in zip(
        asking.in_quickjs(Path("dist"), list(map(searching, queries))), queries.values(), strict=True
    ):
        (hit,) = reply.json["hits"]
        assert (hit["ref"], [text[start:end] for start, end in hit["marks"]]) == ("gn.1.1", matched)
