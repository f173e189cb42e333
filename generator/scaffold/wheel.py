"""The running program as a wheel. Wherever it came from, a CDN's build machine may not be able to reach that."""

import base64
import io
import re
import zipfile
from dataclasses import dataclass
from hashlib import sha256
from importlib import metadata

from generator import __version__, bundled

PATH_PATTERN = re.compile(r"vendor/harness_talk-[\w.+]+-py3-none-any\.whl")
BUNDLED = "generator/_bundled/"


@dataclass(frozen=True)
class Wheel:
    path: str
    """Within a site."""
    content: bytes


def pack() -> Wheel:
    installed = metadata.distribution("harness-talk")
    files = bundled.files("generator", bundled.PACKAGE) | bundled.files("harness", bundled.PACKAGE.parent / "harness")
    for folder in (bundled.CORPUS, bundled.TEMPLATES, bundled.EDGE):
        files |= bundled.files(BUNDLED + folder.name, folder)
    files[f"{BUNDLED}netlify.toml"] = (bundled.ROOT / "netlify.toml").read_bytes()
    # pip passes over a wheel whose version is installed already, so the version ends with a hash of the contents.
    contents = sorted((name, _digest(content)) for name, content in files.items())
    version = f"{__version__}+h{sha256(repr((contents, installed.requires)).encode()).hexdigest()[:10]}"
    info = f"harness_talk-{version}.dist-info"
    described = re.sub("(?m)^Version: .*", f"Version: {version}", installed.read_text("METADATA") or "", count=1)
    files[f"{info}/METADATA"] = described.encode()
    for name in ("entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: harness\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = "".join(f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return Wheel(f"vendor/harness_talk-{version}-py3-none-any.whl", packed.getvalue())


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
