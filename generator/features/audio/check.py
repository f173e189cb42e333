"""The rules for recordings. A recording on another host is never asked for."""

from generator.check.probe import Probe, Rules, Skipped, need
from generator.protocol import addresses


def chapter_audio(probe: Probe) -> None:
    """A chapter's list of recordings is JSON, and lasts 300 seconds"""
    if "audio" not in probe.json(addresses.SOURCE_TABLE)["layers"]:
        raise Skipped("the source has no audio layer")
    found = probe.short_lived_json(addresses.AUDIO + probe.chapter["ref"]).json()
    need(found["ref"] == probe.chapter["ref"], "it is that of another chapter")


def recording(probe: Probe) -> None:
    """A recording is audio, a player can seek in it, and the pages may play it"""
    files = probe.json(addresses.FILES_TABLE)["static"] if probe.json(addresses.BUILD_TABLE).get("files") else ()
    folders = tuple(rule["path"][:-1] for rule in probe.json(addresses.SITE_TABLE)["rules"] if "audio/" in rule["type"])
    if not (path := next((path for path in files if path.startswith(folders)), None)):
        raise Skipped("the site serves no recording itself")
    part = probe.remote.request(path, headers={"Range": "bytes=1-4"})
    need(part.status_code == 206, f"/{path} with a Range answered {part.status_code}, not 206")
    need(part.content == probe.get(path).content[1:5], f"a part of /{path} has other bytes than the whole")
    need(part.headers.get("Content-Type", "").startswith("audio/"), f"/{path} is not served as audio")
    policy = probe.get(addresses.FOUNDATION).headers.get("Content-Security-Policy")
    need(not policy or "media-src 'self'" in policy, "the pages' policy forbids it. Make the host's config again")


def rules() -> Rules:
    return Rules(static=[chapter_audio, recording])
