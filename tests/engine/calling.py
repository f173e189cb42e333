from functools import cache
from pathlib import Path

from generator.javascript import bundling
from generator.javascript.engine import Engine


@cache
def _engine(site):
    return Engine(bundling.script(Path(__file__).parent / "functions.js"))


def call(name, *given, site=None):
    """One of functions.js. `site` is the folder that it reads."""
    return _engine(site).call(name, given, {"read": lambda path: (site / path).read_text("utf-8")})
