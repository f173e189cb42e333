"""What the last build left. It holds file times, so it lives outside the site. Losing it costs only time."""

import json
from contextlib import suppress
from dataclasses import astuple
from hashlib import sha256
from pathlib import Path

import platformdirs

from generator.output.staging import Receipt


def load(out: Path) -> dict[str, Receipt]:
    try:
        return {job: Receipt(*fields) for job, fields in json.loads(_file(out).read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def save(out: Path, receipts: dict[str, Receipt]) -> None:
    with suppress(OSError):
        _file(out).parent.mkdir(parents=True, exist_ok=True)
        _file(out).write_text(json.dumps({job: astuple(receipt) for job, receipt in receipts.items()}))


def _file(out: Path) -> Path:
    return platformdirs.user_cache_path("harness") / f"{sha256(bytes(out.resolve())).hexdigest()[:24]}.json"
