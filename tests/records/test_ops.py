"""Actions and ops from a stranger."""

import random
from base64 import b64decode, b64encode

import msgpack
import pytest

from generator.records import actions, hashes, ops
from generator.records.actions import InvalidRecord
from generator.records.chain import Step
from tests import outside
from tests.records.authors import DNA, Author, app_entry, check_record, of_every_type, ops_of
from tests.sites import load

AUTHOR = of_every_type()
CREATE, UPDATE, DELETE, LINK = AUTHOR.records[4:8]


def unpack(op):
    return msgpack.unpackb(b64decode(op["op_data"]))


def wrap(content, signature=CREATE.signature):
    packed = content if isinstance(content, bytes) else msgpack.packb(content)
    return {"op_data": b64encode(packed).decode(), "signature": b64encode(signature).decode()}


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return [backwards(item) for item in value] if isinstance(value, list) else value


def test_holochains_own_actions_are_rebuilt_from_any_key_order():
    for case in load(outside.data("holochain-vectors.json"))["chain"]["cases"]:
        packed, signed = bytes.fromhex(case["action_msgpack_hex"]), case["record_json"]["signed_action"]
        record = check_record(backwards(msgpack.unpackb(packed)), bytes(signed["signature"]))
        assert (msgpack.packb(record.action), list(record.hash)) == (packed, signed["hashed"]["hash"])


def test_all_nine_kinds_decode_in_any_key_order():
    with_entry = {"StoreRecord", "StoreEntry", "RegisterUpdatedContent", "RegisterUpdatedRecord"}
    seen = set()
    for record in AUTHOR.records:
        for op in ops.encode(record):
            (kind,) = unpack(op)["ChainOp"]
            seen.add(kind)
            expected = record if kind in with_entry else record._replace(entry=None)
            assert ops.decode(op) == ops.decode(wrap(backwards(unpack(op)), record.signature)) == expected
    assert len(seen) == 9


def test_an_update_may_keep_its_type():
    op = {"ChainOp": {"RegisterUpdatedRecord": [UPDATE.signature, UPDATE.action, {"Present": UPDATE.entry}]}}
    assert ops.decode(wrap(op, UPDATE.signature)) == UPDATE


def test_the_outer_signature_is_of_the_action_or_the_op():
    packed = b64decode(ops.encode(CREATE)[0]["op_data"])
    assert ops.decode(wrap(packed, AUTHOR.key.sign(packed).signature)) == CREATE
    for wrong in (bytes(64), b"", Author(2).key.sign(packed).signature):
        with pytest.raises(InvalidRecord, match="beside op_data"):
            ops.decode(wrap(packed, wrong))


@pytest.mark.parametrize(
    ("op", "reason"),
    [
        (7, "must be an object"),
        ({"op_data": "é", "signature": ""}, "op_data must be standard base64"),
        ({"op_data": ""}, "signature must be standard base64"),
        (wrap(b"\x91" * 5000), "not the MessagePack"),
        (wrap(b"\xdd\xff\xff\xff\xff"), "not the MessagePack"),
        (wrap({"WarrantOp": {}}), "WarrantOp is not accepted"),
        (wrap({"ChainOp": {"Other": []}}), "StoreRecord or"),
        (wrap({"ChainOp": {"StoreRecord": [CREATE.signature, CREATE.action]}}), "list of 3"),
        (wrap({"ChainOp": {"StoreRecord": [CREATE.signature, CREATE.action, "Lost"]}}), "Present"),
        (wrap({"ChainOp": {"RegisterAddLink": [CREATE.signature, CREATE.action]}}), "of type CreateLink"),
    ],
)
def test_a_malformed_op(op, reason):
    with pytest.raises(InvalidRecord, match=reason):
        ops.decode(op)


@pytest.mark.parametrize(
    ("record", "change", "reason"),
    [
        (CREATE, {"type": ["Create"]}, "type is one of"),
        (CREATE, {"author": AUTHOR.agent[:-1] + b"\0"}, "Create.author must be"),
        (CREATE, {"timestamp": 1.0}, "timestamp must be a whole number"),
        (CREATE, {"timestamp": 2**63}, "timestamp must be a whole number"),
        (CREATE, {"action_seq": 0}, "action_seq must be a whole number from 1"),
        (CREATE, {"entry_type": {"App": {}}}, "entry_type.App.entry_index"),
        (CREATE, {"timestamp": 5}, "not the author's signature"),
        (LINK, {"base_address": AUTHOR.agent}, "starts uhCEk or uhCkk or uhC8k"),
        (LINK, {"link_type": True}, "link_type must be"),
        (LINK, {"tag": bytes(1001)}, "at most 1,000 bytes"),
    ],
)
def test_a_malformed_action(record, change, reason):
    with pytest.raises(InvalidRecord, match=reason):
        check_record(record.action | change, record.signature)


@pytest.mark.parametrize(
    ("record", "entry", "reason"),
    [
        (CREATE, app_entry(b"another"), "entry's hash is not"),
        (CREATE, app_entry(bytes(4_000_001)), "at most 4,000,000"),
        (CREATE, AUTHOR.records[2].entry, "entry_type must be App"),
        (DELETE, CREATE.entry, "has no entry"),
    ],
)
def test_a_wrong_entry(record, entry, reason):
    with pytest.raises(InvalidRecord, match=reason):
        check_record(record.action, record.signature, entry)


def test_a_damaged_op_is_refused_or_says_the_same():
    chance, by_hash = random.Random(15), {record.hash: record for record in AUTHOR.records}
    for op in ops_of(*AUTHOR.records) * 20:
        packed = bytearray(b64decode(op["op_data"]))
        packed[chance.randrange(len(packed))] = chance.randrange(256)
        try:
            record = ops.decode(op | {"op_data": b64encode(packed).decode()})
            actions.verify_signature(record)
        except InvalidRecord:
            continue
        assert record in (by_hash[record.hash], by_hash[record.hash]._replace(entry=None))


def test_signing_never_lets_time_go_back():
    first = actions.sign_next(AUTHOR.key, None, Step("Dna", {"hash": DNA}), 9)
    second = actions.sign_next(AUTHOR.key, first, Step("AgentValidationPkg", {"membrane_proof": None}), 3)
    assert [second.action[key] for key in ("timestamp", "action_seq", "prev_action")] == [9, 1, first.hash]
    assert second.hash == hashes.of(hashes.ACTION, msgpack.packb(second.action))
