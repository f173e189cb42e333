"""A mirror that changes a verse and recomputes its hashes is refused by every call."""

import pytest

import harness
from tests.client.mirror import FALSE, FORGERIES, REF, TRUE, forge
from tests.sites import load

CALLS = {
    "verse": lambda client: client.verse("John 3:16"),
    "chapter": lambda client: client.passage("John 3"),
    "list": lambda client: client.passage("Psalm 23:1; John 2:25-3:17"),
    "hit": lambda client: client.search("begotten everlasting"),
    "near": lambda client: client.search("whosoever believeth perish everlasting shepherd"),
    "reference": lambda client: client.search("John 3:16"),
    "parallel": lambda client: client.parallel(REF),
    "forged quotation": lambda client: client.quote(f"For {FALSE}", REF),
    "true quotation": lambda client: client.quote("so loved", REF),
    "quartet": lambda client: client.resolve("127.43.3.16"),
    "quartet of a chapter": lambda client: client.resolve("127.43.3.0"),
    "span": lambda client: client.resolve("127.43.3.14-18"),
}


def refusals(site, **trust):
    titles = set()
    with harness.Client(site, **trust) as client:
        for call in CALLS.values():
            with pytest.raises(harness.Error) as refusal:
                call(client)
            titles.add(refusal.value.title)
    return titles


@pytest.mark.parametrize("forgery", FORGERIES)
def test_every_call_refuses_it_given_the_root(layouts, tmp_path, forgery):
    site = layouts[1]
    root, mirror = load(site / "api/v1/corpus")["merkleRoot"], forge(site, tmp_path / "mirror", forgery)
    assert TRUE in harness.Client(site, root).verse(REF).text
    assert FALSE in harness.Client(mirror, verify=False).verse(REF).text
    assert refusals(mirror, root=root) == {"root_untrusted" if forgery == "root" else "proof_failed"}
