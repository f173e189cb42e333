"""What a publish stores, and what it refuses."""

import msgpack
import pytest

from generator.linker.store.database import Database, StoreError
from generator.linker.store.publishing import StorageLimits, publish
from generator.linker.store.record_store import RecordStore
from generator.records import actions, hashes, ops
from tests.records.authors import DNA, Author, app_entry, check_record, of_every_type, ops_of

AUTHOR = of_every_type()
CHAIN = AUTHOR.records
UNKNOWN = hashes.of(hashes.ACTION, b"unknown")


@pytest.fixture
def database(tmp_path):
    with Database(tmp_path / "store") as opened:
        yield opened


def send(database, batch, author=None, editions=(), **limits):
    return publish(database, DNA, batch, author, editions=editions, limits=StorageLimits(**limits))


def contents(database):
    with database.snapshot() as connection:
        return list(connection.iterdump())


def refusal(database, batch, **options):
    """The one reason for which every op is refused, with nothing stored."""
    before = contents(database)
    (reason,) = set(send(database, batch, **options).errors)
    assert contents(database) == before
    return reason


def signed_again(record, **changes):
    action = actions.check_action(record.action | changes)
    return check_record(action, AUTHOR.key.sign(msgpack.packb(action)).signature)


def test_each_op_has_its_own_result(database):
    good = ops_of(CHAIN[0])
    assert send(database, [good[0], None, good[1]], AUTHOR.agent).document() == {
        "success": False,
        "queued": 2,
        "failed": 1,
        "published": 2,
        "results": [
            {"success": True},
            {"success": False, "error": "An op must be an object with op_data and signature."},
            {"success": True},
        ],
    }
    assert send(database, []).document() == {"success": True, "queued": 0, "failed": 0, "published": 0, "results": []}


def test_a_repeat_succeeds_and_costs_nothing(database):
    batch = ops_of(*CHAIN)
    assert send(database, batch).document()["published"] == len(batch)
    before = contents(database)
    assert send(database, batch, agent_bytes=1, store_bytes=1).document()["published"] == len(batch)
    assert contents(database) == before


def test_who_may_publish_what(database):
    send(database, ops_of(*CHAIN[:4]))
    created = CHAIN[4]
    assert "not the author's signature" in refusal(database, ops_of(created._replace(signature=CHAIN[3].signature)))
    assert "not the author's signature" in refusal(database, ops_of(CHAIN[3]._replace(signature=created.signature)))
    assert "the agent that signed in" in refusal(database, ops_of(created), author=Author(2).agent)
    assert "entry's hash is not" in refusal(database, ops_of(created._replace(entry=app_entry(b"other")))[::2])
    assert "signed edition" in refusal(database, ops_of(created), editions={DNA.text})


def test_a_signature_is_verified_once_but_a_forged_copy_still_fails(database, monkeypatch):
    verified, verify = [], actions.verify_signature
    monkeypatch.setattr(actions, "verify_signature", lambda record: verified.append(record) or verify(record))
    forged = ops_of(CHAIN[5]._replace(signature=bytes(64)))[0]
    errors = send(database, [*ops_of(CHAIN[5]), forged]).errors
    assert ([bool(error) for error in errors], len(verified)) == ([False] * 5 + [True], 2)


@pytest.mark.parametrize(
    ("stored", "seq", "changes", "reason"),
    [
        ([4], 4, {"timestamp": 5}, "its action 4 is already"),
        ([0], 0, {"timestamp": 5}, "its action 0 is already"),
        ([3], 4, {"prev_action": UNKNOWN}, "the prev_action of action 4 is not action 3"),
        ([5], 4, {"prev_action": UNKNOWN}, "the prev_action of action 5 is not action 4"),
        ([1], 4, {"prev_action": CHAIN[1].hash}, "is not action 3 of the same author"),
        ([3], 4, {"timestamp": 5}, "timestamp of action 4 is before that of action 3"),
        ([0], 4, {"timestamp": 5}, "timestamp of action 4 is before that of action 0"),
        ([8], 4, {"timestamp": 2**60}, "timestamp of action 8 is before that of action 4"),
        ([], 0, {"hash": hashes.of(hashes.DNA, b"another")}, "Action 0 names the DNA"),
        ([], 1, {"type": "InitZomesComplete"}, "must be an AgentValidationPkg"),
        ([], 1, {"action_seq": 7}, "must be an AgentValidationPkg"),
        ([], 4, {"action_seq": 2}, "AgentPubKey entry"),
        ([], 2, {"entry_hash": CHAIN[4].action["entry_hash"]}, "its author's own key"),
        ([], 4, {"entry_type": "AgentPubKey"}, "its author's own key"),
    ],
)
def test_chain_order(database, stored, seq, changes, reason):
    assert not any(send(database, ops_of(*(CHAIN[n] for n in stored))).errors)
    assert reason in refusal(database, ops_of(signed_again(CHAIN[seq], **changes)))


def test_a_fork_within_one_batch(database):
    errors = send(database, [ops_of(CHAIN[4])[0], ops_of(signed_again(CHAIN[4], timestamp=5))[0]]).errors
    assert errors[0] is None and "fork" in errors[1]


def test_an_entry_is_joined_to_its_earlier_action(database):
    def stored():
        with database.snapshot() as connection:
            store = RecordStore(connection, DNA)
            return store.with_entry(store.action(CHAIN[4].hash))

    _, activity, entry = ops.encode(CHAIN[4])
    send(database, [activity])
    assert stored() == CHAIN[4]._replace(entry=None)
    send(database, [entry])
    assert stored() == CHAIN[4]


def test_a_private_entry_is_not_stored(database):
    leaked = Author().create(b"a secret", "Private")._replace(entry=app_entry(b"a secret"))
    assert not any(send(database, ops_of(leaked)).errors)
    dump = "".join(contents(database)).lower()
    assert leaked.hash.hex() in dump and b"a secret".hex() not in dump


def test_storage_limits(database):
    first, second = Author(1), Author(2)
    assert not any(send(database, ops_of(first.create(bytes(60_000))), agent_bytes=100_000).errors)
    more = ops_of(first.create(b"x" * 60_000))[:1]
    assert "storage limit of 100,000 bytes" in refusal(database, more, agent_bytes=100_000)
    assert not any(send(database, ops_of(second.create(b"y" * 60_000)), agent_bytes=100_000).errors)
    assert "The store is full" in refusal(database, more, store_bytes=200_000)


def test_a_full_disk_stores_and_acknowledges_none_of_the_batch(database):
    before = contents(database)
    with database.transaction() as connection:
        connection.execute("PRAGMA max_page_count = 20")
    author = Author()
    author.create(bytes(200_000))
    with pytest.raises(StoreError, match="full"):
        send(database, ops_of(*author.records))
    assert contents(database) == before
    assert not any(send(database, ops_of(*author.records[:3])).errors)


def elsewhere():
    """AUTHOR's chain in another DNA."""
    author = Author(dna=hashes.of(hashes.DNA, b"another"))
    for n in range(12):
        author.create(b"%d" % n * 1000)
    return author.records


def stored_hashes(database):
    with database.snapshot() as connection:
        return [found for _, found in RecordStore(connection, DNA).positions(AUTHOR.agent)]


@pytest.mark.parametrize("copied", [slice(1, None), slice(4, 6), slice(2, 10, 2)])
@pytest.mark.parametrize("batches", [[CHAIN[::-1]], [[record] for record in CHAIN]], ids=["at once", "one by one"])
def test_actions_copied_from_another_dna_give_way_to_the_authors_own(database, copied, batches):
    assert not any(send(database, ops_of(*elsewhere()[copied])).errors)
    for batch in batches:
        assert not any(send(database, ops_of(*batch)).errors)
    assert stored_hashes(database) == [record.hash for record in CHAIN]
    assert "fork" in refusal(database, ops_of(elsewhere()[4])[:1])
    assert "fork" in refusal(database, ops_of(signed_again(CHAIN[4], timestamp=CHAIN[5].action["timestamp"]))[:1])


def test_copies_do_not_use_up_the_authors_storage(database):
    assert "storage limit" in send(database, ops_of(*elsewhere()[9:]), agent_bytes=10_000).errors[-1]
    assert not any(send(database, ops_of(*CHAIN[:5]), agent_bytes=10_000).errors)


def test_nothing_that_an_author_sent_while_signed_in_gives_way(database):
    send(database, ops_of(*CHAIN[:4], CHAIN[5]), AUTHOR.agent)
    fork = ops_of(signed_again(CHAIN[4], timestamp=CHAIN[5].action["timestamp"]))
    assert "fork" in refusal(database, fork, author=AUTHOR.agent)
