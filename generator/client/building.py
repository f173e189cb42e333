"""harness.build"""

import os
from pathlib import Path

from generator.build import steps as builder
from generator.client.errors import Error
from generator.errors import HarnessError
from generator.store import homes
from generator.store.settings import LAYOUTS


def build(
    corpus: str | os.PathLike[str] | None = None,
    out: str | os.PathLike[str] = "dist",
    *,
    base_url: str | None = None,
    layout: str | None = None,
) -> builder.Built:
    """Write a site, as `harness build` does. Only what changed is written again.

    `corpus` is ./corpus by default, or else the bundled King James Version. `base_url` is the address that the site
    will have. `layout` is "full" or "compact", for sources that set none.
    """
    if layout is not None and layout not in LAYOUTS:
        raise Error("argument_invalid", f"{layout!r} is not a layout. Give {' or '.join(LAYOUTS)}.")
    try:
        home = homes.locate(None if corpus is None else Path(corpus))
        return builder.build(home, Path(out), base_url=base_url, layout=layout)
    except (HarnessError, OSError) as error:
        raise Error("build_failed", str(error)) from error
