from generator.features.words import lemma_numbers


def test_a_lemma_gets_a_number_only_where_one_headword_fits():
    headwords = ["τὶς", "τίς", "φοβέω", "σώζω", "οὕτω", "Ἡλίας", "εἴδω", "βάτος", "βάτος", "πῶς", "ἀλλά", "νόσος"]
    matched = ["τις", "τίς", "φοβέομαι", "σῴζω", "οὕτω(ς)", "Ἠλίας", "οἶδα"]
    found = lemma_numbers.match(
        [*matched, "βάτος", "πώς", "ἅλα", "νοσσός"], {f"G{n}": word for n, word in enumerate(headwords, 1)}
    )
    assert found == {lemma: f"G{n}" for n, lemma in enumerate(matched, 1)}
