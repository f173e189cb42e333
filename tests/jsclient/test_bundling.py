import re
import subprocess

import pytest

from generator.errors import InputError
from generator.javascript import bundling
from generator.model import aliases, usual_names
from generator.protocol.references import source_names
from generator.protocol.references.grammar import canon_table
from tests import outside


def test_modules_keep_their_own_names_and_lose_their_comments(tmp_path):
    (tmp_path / "a.js").write_text(
        '// Gone\nconst x = "http://a";\n/** Gone\n * too */\nexport const [y, z] = [x, 2];\n'
    )
    (tmp_path / "main.js").write_text(
        'import * as a from "./a.js";\nimport { z as x } from "./a.js";\nconsole.log(a.y, /** @type {Gone} */ (x));\n'
    )
    script = bundling.script(tmp_path / "main.js")
    assert "Gone" not in script
    assert subprocess.check_output([outside.node(), "--input-type=module"], input=script, text=True) == "http://a 2\n"


@pytest.mark.parametrize(
    "code",
    [
        "export default 1;",
        "export let n = 1;",
        'export * from "./a.js";',
        'import a from "./a.js";',
        'import { absent } from "./a.js";',
        'import { x } from "node:fs";',
        'import { x } from "./main.js";',
        'await import("./a.js");',
        "const text = `one\n// two`;",
    ],
)
def test_other_syntax_is_refused(tmp_path, code):
    (tmp_path / "a.js").write_text("export const x = 1;\n")
    (tmp_path / "main.js").write_text(f"{code}\n")
    with pytest.raises(InputError, match=r"main\.js"):
        bundling.script(tmp_path / "main.js")


def test_a_served_script_loses_its_comments_and_none_of_its_text():
    assert bundling.without_comments("a.js", "// why\n  say(`a // b`);\n") == "say(`a // b`);\n"
    with pytest.raises(InputError, match=r"a\.js: .* template of several lines"):
        bundling.without_comments("a.js", "say(`one\n  two`);\n")


def test_the_foreign_names_are_those_of_the_bundled_lists():
    canon = canon_table()
    clashes = {
        (aliases.key(name), book)
        for language in usual_names.LANGUAGES
        for name, book in usual_names.of(language)
        if source_names._in_english(re.split(r"(?<=\D)\d", name)[0], canon) not in (None, book)
    }
    assert clashes == set(source_names.FOREIGN_NAMES.items())
