// The Vercel function. generator/hosts/vercel_routes.py sends it what no file answers.
import { respond } from "../web.js";

const cache = new Map();

// A protected deployment, such as a preview, asks the function's own reads for these too.
const CREDENTIALS = ["cookie", "x-vercel-protection-bypass"];

export default {
  /** @param {Request} request */
  async fetch(request) {
    const credentials = Object.fromEntries([...request.headers].filter(([name]) => CREDENTIALS.includes(name)));
    /** A function has no access to the static files but over HTTP. @type {import("../web.js").Fetcher} */
    const fetcher = (path, headers) =>
      fetch(new URL(`/${path.split("/").map(encodeURIComponent).join("/")}`, request.url), {
        headers: { ...credentials, ...headers, "X-Harness-File": "1", "Accept-Encoding": "identity" },
        redirect: "manual",
      });
    const response = await respond(request, fetcher, cache);
    // Vercel's CDN keeps a function's answer only if told to. It forgets them all at the next deploy.
    const lifetime = response.headers.get("Cache-Control");
    if (response.status === 200 && lifetime) response.headers.set("Vercel-CDN-Cache-Control", lifetime);
    return response;
  },
};
