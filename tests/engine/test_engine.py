"""The limits of the embedded engine, and that it is usable after each."""

from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from generator import bundled
from generator.javascript import bundling, engine
from generator.javascript.engine import Engine, EngineError

FUNCTIONS = """expose({
  echo: (value) => python("echo", value),
  hashes: (count) => Promise.all(Array.from({ length: count }, (_, n) => python("sha256", `é\\0${n}`))),
  globals: () => ["std", "os", "fetch", "require", "process"].filter((name) => name in globalThis),
  loop() { for (;;); },
  async awaits() { for (;;) await 0; },
  async asks() { for (;;) await python("sha256", ""); },
  pattern: () => /^(a+)+$/.test(`${"a".repeat(60)}b`),
  memory() { for (const kept = []; ; ) kept.push(new Float64Array(2 ** 17)); },
  stack: () => JSON.parse("[".repeat(100000)),
  waits: () => new Promise(() => {}),
  throws() { throw new RangeError("thrown"); },
});"""
ECHO = {"echo": lambda value: value}


@pytest.fixture
def running(monkeypatch):
    monkeypatch.setattr(engine, "MAX_SECONDS", 0.3)
    monkeypatch.setattr(engine, "MAX_BYTES", 32 * 2**20)
    return Engine(bundling.script(bundled.EDGE / "embedded/bridge.js") + FUNCTIONS)


@pytest.mark.parametrize("name", ["loop", "awaits", "asks", "pattern", "memory", "stack", "waits", "throws"])
def test_a_script_that_goes_wrong_is_stopped(running, name):
    with pytest.raises(EngineError):
        running.call(name, [], {})
    assert running.call("echo", ["a\0é😀"], ECHO) == "a\0é😀"


def test_a_services_error_reaches_the_caller(running):
    with pytest.raises(ZeroDivisionError):
        running.call("echo", [0], {"echo": lambda value: 1 // value})
    assert running.call("echo", [None], ECHO) is None


def test_a_script_has_no_way_out_but_its_services(running):
    assert running.call("globals", [], {}) == []


def test_answers_keep_their_order_across_batches_and_threads(running, monkeypatch):
    monkeypatch.setattr(engine, "MAX_SECONDS", 20)
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda count: running.call("hashes", [count], {}), [2500] * 4))
    assert found == [[sha256(f"é\0{n}".encode()).hexdigest() for n in range(2500)]] * 4
