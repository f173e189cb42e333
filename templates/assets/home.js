// Makes the home page's request for real.
import { byId, make } from "./dom.js";
import { file, resolved } from "./site.js";

const exchange = byId("request");
const [status, answer] = exchange.querySelectorAll("[role=status], pre");
const lang = answer.querySelector("bdi")?.lang ?? "";
const start = performance.now();
const verse = await ("compact" in exchange.dataset ? resolved : file)(exchange.dataset.address ?? "").catch(() => null);
if (verse?.text) {
  status.textContent = `answered in ${Math.round(performance.now() - start)} ms`;
  const rows = Object.entries(verse).flatMap(([key, value], n) => {
    const json = JSON.stringify(value, null, 1).replace(/,\n/g, ",").replace(/\n ?/g, "");
    return [`${n ? "," : ""}\n  "${key}": `, key === "text" ? make("bdi", { lang }, json) : json];
  });
  answer.replaceChildren("{", ...rows, "\n}");
} else {
  status.textContent = "no answer; this is a stored copy";
}
