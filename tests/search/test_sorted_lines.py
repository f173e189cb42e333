"""A vocabulary's lines, written in Python and bisected in JavaScript."""

import json
import random
import subprocess

from generator import bundled
from generator.protocol import sorted_lines
from tests import outside

LOOK_UP = """
const { rowOf, rowsStarting } = await import(process.argv[1]);
const { lines, asked } = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
const rows = asked.map((form) => rowOf(lines, form) ?? null);
console.log(JSON.stringify([rows, asked.map((prefix) => [...rowsStarting(lines, prefix)].map(({ form }) => form))]));
"""
# Python and JavaScript put the last two in different orders.
LETTERS = "ab ,é\ufb1f\U00020000"


def test_every_form_is_found_and_no_other():
    rng = random.Random(1611)
    asked = sorted({"".join(rng.choices(LETTERS, k=rng.randint(1, 4))) for _ in range(600)})
    for size in (0, 1, 2, 200):
        vocabulary = {form: rng.choice(["", "be", " stem", "word stem"]) for form in rng.sample(asked, size)}
        lines = sorted_lines.write(vocabulary)
        command = [
            outside.node(),
            "--input-type=module",
            "-e",
            LOOK_UP,
            (bundled.EDGE / "sorted-lines.js").as_uri(),
        ]
        given = json.dumps({"lines": lines, "asked": asked}).encode()
        rows, starting = json.loads(subprocess.check_output(command, input=given))
        assert rows == [vocabulary.get(form) for form in asked]
        assert list(map(set, starting)) == [{form for form in vocabulary if form.startswith(start)} for start in asked]
