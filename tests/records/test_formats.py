"""Our bytes beside Holochain's own."""

import json
import subprocess
from base64 import b64decode

import msgpack
import pytest
from nacl.signing import SigningKey

from generator.records import chain, dialects, entries, hashes
from generator.records.hashes import Hash
from generator.verify.signatures import chain as audit
from tests import outside
from tests.sites import excerpt, load

LINKER = dialects.LinkerDialect()


@pytest.fixture
def vectors():
    return load(outside.data("holochain-vectors.json"))


def key_of(case):
    return SigningKey(bytes.fromhex(case["seed_hex"]))


def test_keys_hashes_and_signatures(vectors):
    assert vectors.keys() == {"note", "agent_keys", "agent_wrap", "location", "entry_hashes", "raw_signatures"} | {
        "chain",
        "containers",
    }
    for case in [*vectors["agent_keys"]["cases"], vectors["chain"]]:
        assert chain.agent(key_of(case)).text == case["agent"]
    for case in vectors["agent_wrap"]["cases"]:
        assert hashes.wrap(hashes.AGENT, bytes.fromhex(case["core_hex"])).text == case["agent"]
    for case in vectors["location"]["cases"]:
        found = hashes.parse(case["hash"], *range(256))
        assert int.from_bytes(hashes.wrap(found[1], found.core)[35:], "little") == case["u32_little_endian"]
    for case in vectors["entry_hashes"]["cases"]:
        payload = bytes.fromhex(case["app_payload_hex"])
        assert entries.AppEntry("", payload).hash.text == audit.text(audit.entry_hash(payload)) == case["entry_hash"]
    for case in vectors["raw_signatures"]["cases"]:
        assert key_of(case).sign(bytes.fromhex(case["message_hex"])).signature.hex() == case["signature_hex"]


def with_bytes(value):
    if isinstance(value, dict):
        return {key: with_bytes(each) for key, each in value.items()}
    return Hash(value) if isinstance(value, list) else value


def signed_again(vectors):
    """Each case's own fields, put through our code: the header, the link to the last action, hash and signature."""
    key, records = key_of(vectors["chain"]), []
    for case in vectors["chain"]["cases"]:
        given = with_bytes(case["record_json"])
        fields = given["signed_action"]["hashed"]["content"]
        own = {k: v for k, v in fields.items() if k not in ("type", "author", "action_seq", "prev_action")}
        records.append((case["type"], own, None if given["entry"] == "NA" else given["entry"]["Present"]))
    made = chain.actions(chain.agent(key), iter(records))
    return [(record._replace(signature=key.sign(packed).signature), packed) for record, packed in made]


def test_a_chain_of_every_kind_of_action(vectors):
    for case, (record, packed) in zip(vectors["chain"]["cases"], signed_again(vectors), strict=True):
        assert (packed.hex(), record.hash.text) == (case["action_msgpack_hex"], case["action_hash"])
        assert record.signature.hex() == case["signature_hex"]
        assert msgpack.packb(LINKER.record(record)).hex() == case["record_msgpack_hex"]
        assert json.loads(LINKER.dump(LINKER.record(record))) == case["record_json"]


def test_details_and_links(vectors):
    records = [record for record, _ in signed_again(vectors)]
    made = {
        "details Record": dialects.record_details(LINKER, records[4]),
        "details Entry": dialects.entry_details(LINKER, records[4]),
    }
    for details in made.values():
        details["content"]["updates"].append(LINKER.signed(records[7]))  # No edition has an update of its own.
    made["links"] = [LINKER.link(record) for record in records[5:7]]
    wanted = {case["name"]: case["msgpack_hex"] for case in vectors["containers"]["cases"]}
    assert {name: msgpack.packb(document).hex() for name, document in made.items()} == wanted


def test_our_actions_have_the_keys_of_holochains_in_their_order(vectors):
    def shape(value):
        return [(key, shape(each)) for key, each in value.items()] if isinstance(value, dict) else None

    theirs = [(record.action["type"], shape(record.action)) for record, _ in signed_again(vectors)]
    key, edition = key_of(vectors["chain"]), excerpt("jd.1")
    ours = chain.restore("a", edition, chain.agent(key), chain.sign("a", edition, key)).records
    assert [record for record in ours if (record.action["type"], shape(record.action)) not in theirs] == []
    assert len(ours) == 9


def test_holochains_client_recomputes_every_hash(signed):
    folder = signed.dist / signed.home / "record"
    command = [outside.node("@holochain/client"), outside.NODE_HOME / "holochain.js", folder]
    found = json.loads(subprocess.check_output(command))
    the_agent = hashes.wrap(hashes.ENTRY, hashes.parse(signed.publisher, hashes.AGENT).core).text
    assert [name for name, both in found.items() if name not in both] == [the_agent]
    assert len(found) == (4 + 9 + 8) + (1 + 9)


def test_record_alone_walks_the_bible(signed):
    def payload(name):
        entry = load(signed.dist / signed.home / "record" / name)["entry"]
        return msgpack.unpackb(bytes(entry["Present"]["entry"]) if signed.real else b64decode(entry["entry"]))

    corpus, edition = payload(signed.root), excerpt("ps.3", "ps.23", "jn.1", "jn.11", "jd.1")
    books = [payload(Hash(each["entry"]).text) for each in corpus["books"]]
    chapters = [payload(Hash(each["entry"]).text) for book in books for each in book["chapters"]]
    walked = [(f"{chapter['ref']}.{each['verse']}", each["text"]) for chapter in chapters for each in chapter["verses"]]
    assert (walked, corpus["merkleRoot"]) == (list(edition.verses()), edition.root)
    assert chapters[1]["title"] == "A Psalm of David."
