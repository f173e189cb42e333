// A browser remembers that a script failed to load, so only a reload tries it again.

/** It waits for the site to answer, or the reader would lose the page too. */
export const reloadIfReachable = () => fetch(location.href, { cache: "no-store" }).then(({ ok }) => ok && location.reload(), console.info);
