// The Cloudflare Worker. It answers misses, and the paths that wrangler.json lists under run_worker_first.
import { respond } from "../web.js";

const cache = new Map();

export default {
  /** @param {Request} request @param {{ASSETS: {fetch: typeof fetch}, BASE_PATH?: string}} env */
  fetch(request, env) {
    /** @type {import("../web.js").Fetcher} */
    const fetcher = (path, headers) => {
      const address = (env.BASE_PATH ?? "/") + path.split("/").map(encodeURIComponent).join("/");
      // Cloudflare redirects the name of an HTML file to the page's address.
      return env.ASSETS.fetch(new URL(address, request.url), { headers, redirect: "follow" });
    };
    return respond(request, fetcher, cache);
  },
};
