"""What a site's repository holds for each host.

No text of the owner's goes into these files: a workflow takes the site's address from sources.toml or from a variable.
"""

from dataclasses import dataclass
from pathlib import Path

import jinja2

from generator import bundled
from generator.protocol.capabilities import PLAIN_HOSTS
from generator.scaffold import edge

README, NETLIFY, WORKFLOW = "README.md", "netlify.toml", ".github/workflows/deploy.yml"
URL_FLAG = ' --base-url "$URL"'
"""In netlify.toml, it builds for the address that Netlify gives the site."""


@dataclass(frozen=True)
class Host:
    title: str
    layout: str
    configs: tuple[str, ...]
    ignored: tuple[str, ...] = ()
    """What its commands write, for .gitignore."""
    requirements: tuple[str, ...] = ()


HOSTS = {
    "netlify": Host("Netlify", "full", (NETLIFY,)),
    # These two limit the number of files.
    "cloudflare": Host("Cloudflare", "compact", (WORKFLOW,)),
    "vercel": Host("Vercel", "compact", (WORKFLOW, "vercel.json"), ignored=("/.vercel/",)),
    "s3": Host("S3 and CloudFront", "full", (WORKFLOW,), ignored=("/aws/",), requirements=("boto3",)),
    # A deploy is stopped after ten minutes.
    "github-pages": Host("GitHub Pages", "compact", (WORKFLOW,), ignored=("/github-pages/",)),
}


def files(host: str | None, *, has_base_url: bool, shards: int = 0) -> dict[str, str]:
    """By path. A site that names no host is one for Netlify, and a plain host needs nothing."""
    if host in (None, "netlify"):
        config = netlify_config((bundled.ROOT / NETLIFY).read_text("utf-8"), has_base_url=has_base_url)
        made = {NETLIFY: config, **edge.files()}
    elif host in HOSTS:
        made = {path: _render(Path(path).name, host, has_base_url) for path in HOSTS[host].configs}
        if shards and host == "s3":
            made[WORKFLOW] = _render("deploy-shards.yml", host, has_base_url, shards)
    else:
        return {}
    return made | {README: _render(README, host, has_base_url, shards)} if host else made


def netlify_config(ours: str, *, has_base_url: bool) -> str:
    """A site's netlify.toml, from the one that deploys harness's own repository."""
    config = ours.replace("pip install .", "pip install -r requirements.txt")
    return config.replace(URL_FLAG, "") if has_base_url else config


def _render(name: str, host: str, has_base_url: bool, shards: int = 0) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        # A workflow has its own use for {{ }}.
        variable_start_string="<<",
        variable_end_string=">>",
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(f"{name}.jinja").render(
        host=host, title=HOSTS[host].title, has_base_url=has_base_url, is_plain=host in PLAIN_HOSTS, shards=shards
    )
