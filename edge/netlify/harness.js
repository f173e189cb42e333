// The Netlify edge function. netlify.toml says which paths it runs on.
import { respond } from "../web.js";

const cache = new Map();

/** @param {Request} request
 * @param {{next(request: Request, options: {sendConditionalRequest: boolean}): Promise<Response>}} context */
export default function harness(request, context) {
  /** @type {import("../web.js").Fetcher} */
  const read = (path, headers) => {
    // With Pretty URLs, Netlify answers a folder's index.html with a redirect to the folder.
    const address = path.split("/").map(encodeURIComponent).join("/").replace(/(^|\/)index\.html$/, "$1");
    return context.next(new Request(new URL(`/${address}`, request.url), { headers }), { sendConditionalRequest: true });
  };
  /** @type {import("../web.js").Fetcher} */
  const fetcher = async (path, headers) => {
    const response = await read(path, headers);
    // Netlify may keep a file under its name in lower case, and a record's name is a hash in both cases.
    return path.startsWith("dht/") && !response.ok ? read(path.toLowerCase(), headers) : response;
  };
  return respond(request, fetcher, cache);
}
