// The 404 page reads its own address as a reference, so that /John/3/16 still leads somewhere.
import { byId } from "./dom.js";
import { hint } from "./hint.js";

const path = new URLSearchParams(`p=${location.pathname}`).get("p")?.slice(document.body.dataset.path?.length) ?? "";
const [, source, rest] = /^(?:sources\/([a-z0-9._-]+)\/)?(?:foundation\/)?(.*?)(?:\.html|\/)?$/s.exec(path) ?? [];
const words = rest.replace("/", " ").replace("/", ":").replace(/(?<=\D)[-_]/g, " ");
if (words) byId("hint").append(...(await hint(words, source)));
