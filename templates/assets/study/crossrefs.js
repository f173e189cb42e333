// A verse's cross references in the panel, each with a preview in this edition's words.
import * as addresses from "../../../edge/addresses.js";
import { make } from "../dom.js";
import { _, number } from "../messages.js";
import { credit, layerDocument, passageItem, prepare } from "./frame.js";

/** @import { Outcome } from "../outcome.js" */

/** A button that adds the remaining references to the list. @param {string} path @param {number} total @param {Element} list */
function showAll(path, total, list) {
  const button = make("button", {}, _("Show all %(total)s", { total: number(total) }));
  const said = make("p", { class: "note", role: "status" });
  button.addEventListener("click", async () => {
    said.textContent = _("Loading…");
    const all = await layerDocument(`${path}?all=1`).catch(() => undefined);
    if (!all) return void (said.textContent = _("The site did not answer. Check your connection and try again."));
    const added = all.references.slice(list.children.length).map(passageItem);
    list.append(...added);
    button.remove();
    // The answer for a range has a limit.
    said.textContent = all.count < total ? _("%(first)s to %(last)s shown.", { first: number(1), last: number(all.count) }) : "";
    added[0]?.querySelector("a").focus();
  });
  return make("div", {}, button, said);
}

/** @param {string} ref a verse or a range @returns {Promise<Outcome>} */
export async function crossReferences(ref) {
  const path = addresses.layer("crossrefs", ref);
  const [answer] = await Promise.all([layerDocument(path), prepare()]);
  if (!answer?.total) return { say: _("This passage has no cross references.") };
  const { total, references, attribution } = answer;
  const list = make("ol", { class: "crossrefs" }, ...references.map(passageItem));
  return {
    say: _("Cross references, the most voted first:"),
    nodes: [list, ...(total > references.length ? [showAll(path, total, list)] : []), credit(attribution)],
  };
}
