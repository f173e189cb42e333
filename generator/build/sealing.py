"""What a seal says of the whole site, and what the build tells an owner whose seals no longer say it."""

from generator.build.files import build_table
from generator.build.model import Site
from generator.model.parts import all_in_words


def site_parts(site: Site) -> dict[str, str]:
    from generator.records import seal  # An unsigned site never imports the crypto library.

    return seal.parts_of_site(build_table.of_site(site), {name: layer.digest for name, layer in site.layers.items()})


def warnings(site: Site) -> list[str]:
    """One seal that covers the site as it is now is enough, so adding an edition does not mean signing all again."""
    if not site.signed:
        return []
    from generator.records import seal

    now = site_parts(site)
    seals = {source.id: source.records.seal for source in site.sources if source.records}
    gaps = {source: seal.site_differences(each["parts"] if each else {}, now) for source, each in seals.items()}
    closest = min(gaps, key=lambda source: len(gaps[source]))
    return [sign_again(closest, ", ".join(all_in_words(gaps[closest])))] if gaps[closest] else []


def sign_again(source: str, changed: str) -> str:
    return (
        f"The seal of {source} does not cover the present state of {changed}, so `verify --publisher` fails. "
        f"Sign again: `harness sign {source} --key FILE`. That keeps the root and the chain. A mirror, which has no "
        "key, needs the publisher's own files, or is checked with --source."
    )
