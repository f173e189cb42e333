"""Freezes what a release gives: `python -m tests.release.capture CHECKOUT tests/frozen/release-COMMIT`."""

import io
import json
import lzma
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from tests.release.frozen import CORPUS


def capture(checkout, out):
    # The release must be found before this tree's own package is.
    sys.path.insert(0, str(checkout))
    from generator import bundled
    from generator.build.steps import build
    from tests.release import answers, surface

    assert bundled.PACKAGE.is_relative_to(checkout)
    out.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch)
        build(CORPUS, site)
        pack(site, out / "site.tar.xz")
        replies = answers.ask(site, answers.requests_for(site))
        runs = surface.runs(site)
    capture_init(out)
    pack(bundled.TEMPLATES, out / "templates.tar.xz")
    (out / "answers.json.xz").write_bytes(lzma.compress(json.dumps(replies).encode()))

    described = {
        "commands": surface.commands(),
        "runs": runs,
        "settings": surface.settings(),
        "blocks": surface.template_blocks(),
    }
    sections = [f'"{name}": {{\n{rows(section)}\n}}' for name, section in described.items()]
    (out / "surface.json").write_text("{\n" + ",\n".join(sections) + "\n}\n", "utf-8")


def capture_init(out):
    from generator.cli import main

    with tempfile.TemporaryDirectory() as scratch:
        main(["init", scratch, "--empty"], standalone_mode=False)
        wheel = next(Path(scratch).glob("vendor/*.whl"))
        # An upgrade reads no more of the wheel than this, and the whole holds a Bible.
        with zipfile.ZipFile(io.BytesIO(wheel.read_bytes())) as whole, zipfile.ZipFile(wheel, "w") as cut:
            for name in whole.namelist():
                if name.startswith(("generator/_bundled/edge/", "generator/_bundled/netlify.toml")):
                    cut.writestr(zipfile.ZipInfo(name), whole.read(name))
        pack(Path(scratch), out / "init.tar.xz")


def rows(section):
    return ",\n".join(f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in section.items())


def pack(folder, archive_path):
    """With no owner or time, so that a second capture gives the same bytes."""
    with tarfile.open(archive_path, "w:xz") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            member = tarfile.TarInfo(path.relative_to(folder).as_posix())
            member.size = path.stat().st_size
            archive.addfile(member, io.BytesIO(path.read_bytes()))


if __name__ == "__main__":
    capture(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
