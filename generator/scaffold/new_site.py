"""A new site: a corpus, a host's config, and this very program as a wheel."""

from pathlib import Path

import tomlkit

from generator import bundled
from generator.errors import OutputError, some
from generator.protocol import addresses
from generator.scaffold import hosts, record, wheel
from generator.store import format_number, key_safety, locks, registry, transaction
from generator.store.files import FORMAT

REQUIREMENTS = "requirements.txt"
_IGNORED = ("/dist/", "/cloudflare/", "/.venv/", ".netlify/", ".wrangler/", "*.key")


def init(home: Path, base_url: str | None, *, empty: bool, host: str | None = None, shards: int = 0) -> None:
    settings, target = _registry(base_url, host, empty=empty, is_sharded=bool(shards)), hosts.HOSTS[host or "netlify"]
    configs, program = hosts.files(host, has_base_url=bool(base_url), shards=shards), wheel.pack()
    needed = ["corpus", REQUIREMENTS, *target.configs, *(["edge"] if hosts.NETLIFY in configs else [])]
    if (home / hosts.README).exists():
        configs.pop(hosts.README, None)
    requirements = ["# harness is not on PyPI. This is the version that made the site.", f"./{program.path}"]
    files = {
        **({} if empty else bundled.files("corpus", bundled.CORPUS)),
        **{path: text.encode() for path, text in configs.items()},
        REQUIREMENTS: _lines(*requirements, *target.requirements),
        program.path: program.content,
        record.PATH: record.new(configs, {}, has_base_url=bool(base_url), shards=shards).to_bytes(),
    }
    if not (home / ".gitignore").exists():
        found = key_safety.keys_in(home, home / "dist")
        keys = [key_safety.ignore_rule(path.relative_to(home).as_posix()) for path in found]
        files[".gitignore"] = _lines(*_IGNORED, *target.ignored, *keys)
    # The registry comes last, so that no command takes a part of the corpus for the whole.
    files.pop(f"corpus/{registry.FILE}", None)
    files[f"corpus/{registry.FILE}"] = settings.encode()
    change = transaction.FileChanges(files, empty_folders=[] if (home / "templates").is_dir() else ["templates"])
    if not home.exists():
        transaction.create_folder(home, change)
        return
    with locks.lock(home):
        if transaction.recover(home) and _holds(home, files):
            return
        if taken := [name for name in needed if (home / name).exists()]:
            raise OutputError(
                f"{home} already has {some(taken)}. Nothing was changed; choose another folder, or use "
                "`harness upgrade` if it is a site."
            )
        transaction.commit(home, change)


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _holds(home: Path, files: dict[str, bytes]) -> bool:
    # The record differs if the interrupted run wrote the README, which this run then takes for the owner's.
    others = {name: content for name, content in files.items() if name != record.PATH}
    return all((home / name).is_file() and (home / name).read_bytes() == content for name, content in others.items())


def _registry(base_url: str | None, host: str | None, *, empty: bool, is_sharded: bool) -> str:
    text = (bundled.CORPUS / registry.FILE).read_text("utf-8")
    if host:
        text = text.replace('# layout = "compact"\n', "")
    document = tomlkit.parse(text)
    if base_url:
        document.setdefault("site", {})["base_url"] = addresses.base_url(base_url)
    if host:
        # In the full layout, a thousand Bibles would be a hundred million objects.
        document.setdefault("site", {}).update(host=host, layout="compact" if is_sharded else hosts.HOSTS[host].layout)
    if empty:
        del document["sources"]
        del document["default"]
    document["format"] = max(format_number.of_registry(document), FORMAT if empty else format_number.stated(text))
    return tomlkit.dumps(document)
