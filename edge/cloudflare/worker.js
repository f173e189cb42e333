// The Cloudflare Worker. It answers every request, so that headers come from the site's table and not from _headers.
import { respond } from "../router.js";
import { Store } from "../store.js";

const cache = new Map();

export default {
  /** @param {Request} request @param {{ASSETS: {fetch: typeof fetch}}} env */
  fetch(request, env) {
    /** @type {import("../store.js").Fetcher} */
    const fetcher = (path, headers) =>
      env.ASSETS.fetch(new URL(`/${path.split("/").map(encodeURIComponent).join("/")}`, request.url), { headers });
    return respond(new Store(fetcher, cache), request);
  },
};
