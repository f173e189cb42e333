"""A lectionary gives a psalm both of its numbers."""

from tests.resolver.asking import in_quickjs, typed


def test_the_edition_that_a_reference_names_chooses_the_number(numbered):
    requests = [
        typed("Psalm 23(22):1 (greek)", "passages"),
        "/sources/greek" + typed("Psalm 23(22):1 (hebrew)", "passages"),
    ]
    found = [(reply.json["source"], reply.json["ref"]) for reply in in_quickjs(numbered, requests)]
    assert found == [("greek", "ps.22.1"), ("hebrew", "ps.23.1")]
