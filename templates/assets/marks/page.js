// The page that lists, searches, exports and imports a reader's marks. What they search for stays out of the address.
import { byId, make } from "../dom.js";
import { citationOf, forgetPlaces, recentPlaces } from "../memory.js";
import { _, cite, digits, ngettext, number } from "../messages.js";
import { returnTo } from "../place.js";
import { here, pageOf } from "../site.js";
import { MAX_MEGABYTES, exported, merge, parsed } from "./file.js";
import { matches } from "./matching.js";
import { allMarks, changeMarks, onMarks, whyNotKept } from "./store.js";

/** @import { Mark, Stored } from "./store.js" */

const PAGE = 100;
const FEW_PLACES = 10;
const KINDS = { bookmark: _("Bookmark"), highlight: _("Highlight"), note: _("Note") };

const [box, kinds, picker] = /** @type {HTMLInputElement[]} */ (["q", "kind", "file"].map(byId));
let limit = PAGE;

/** @param {...(Node | string)} pieces */
const say = (...pieces) => byId("said").replaceChildren(...pieces);

/** @param {() => unknown} action one that uses the store */
function saying(action) {
  try {
    action();
  } catch (error) {
    say(whyNotKept(error));
  }
}

/** @param {string} label @param {() => unknown} action */
function button(label, action) {
  const element = make("button", { type: "button" }, label);
  element.addEventListener("click", () => saying(action));
  return element;
}

/** @param {Stored} stored */
const verseOf = ({ mark }) => Number(mark.ref.split(".")[2]);

/** The latest first. Verses in a row that were highlighted together are one group. @param {Stored[]} marks */
function grouped(marks) {
  /** @type {Stored[][]} */
  const groups = [];
  for (const each of marks.toSorted((a, b) => b.mark.time.localeCompare(a.mark.time) || verseOf(a) - verseOf(b))) {
    const last = groups.at(-1)?.at(-1);
    const isAlike = last?.mark.colour && last.mark.colour === each.mark.colour && last.mark.time === each.mark.time && last.mark.source === each.mark.source;
    if (isAlike && each.mark.ref === last.mark.ref.replace(/\d+$/, String(verseOf(last) + 1))) groups.at(-1)?.push(each);
    else groups.push([each]);
  }
  return groups;
}

/** A link to the same verses in this edition, if it has them. @param {string} ref @param {string} source */
async function inThisEdition(ref, source) {
  const { counterpartsOf, pageOfPassage } = await import("../parallels.js");
  const ours = (await counterpartsOf(ref, [here], source)).get(here);
  if (!ours?.ref) return [];
  const link = make("a", { href: pageOfPassage(ours.ref, here) }, _("%(passage)s in this edition", { passage: `\u2068${cite(ours.display ?? "")}\u2069` }));
  return [" · ", link, ...(ours.approximate ? [", ", _("approximate")] : [])];
}

/** @param {Stored[]} group */
function remove(group) {
  changeMarks([], group);
  const undo = button(_("Undo"), () => (changeMarks(group.map(({ mark }) => mark)), say()));
  say(_("Removed."), " ", undo);
  undo.focus({ preventScroll: true });
}

/** @param {Stored[]} group */
function asOne(group) {
  const [{ mark }, last] = [group[0], group.length > 1 && verseOf(group[group.length - 1])];
  const words = group.map((each) => each.mark.words).join(" ");
  return last ? { ...mark, ref: `${mark.ref}-${last}`, display: `${mark.display}–${digits(last)}`, words } : mark;
}

/** @param {Stored[]} group */
function item(group) {
  const mark = asOne(group);
  const { ref, display } = mark;
  const facts = make("small", {}, KINDS[mark.kind], " · ", make("bdi", {}, mark.edition));
  if (mark.source !== here) inThisEdition(ref, mark.source).then((nodes) => facts.append(...nodes), console.info);
  const words = make("span", mark.colour ? { "data-colour": mark.colour } : {}, mark.words);
  const own = mark.note ? [make("p", { class: "own", dir: "auto" }, mark.note)] : [];
  const top = make("div", {}, make("a", { href: pageOf(ref, mark.source) }, make("bdi", {}, display)), button(_("Remove"), () => remove(group)));
  return make("li", {}, top, make("p", { dir: "auto" }, words), ...own, facts);
}

function showPlaces() {
  const places = kinds.value ? [] : recentPlaces().filter((place) => matches(box.value, place, place.name));
  const items = places.slice(0, box.value ? undefined : FEW_PLACES).map((place) => {
    const { ref, display } = citationOf(place);
    const link = make("a", { href: pageOf(ref, place.source) }, make("bdi", {}, cite(display)));
    return make("li", {}, link, make("small", {}, make("bdi", {}, place.name)));
  });
  byId("places").hidden = !items.length;
  byId("places").querySelector("ul")?.replaceChildren(...items);
}

function show() {
  showPlaces();
  const all = grouped(allMarks());
  const isSought = (/** @type {Mark} */ mark) => [mark.kind, mark.colour, ""].includes(kinds.value) && matches(box.value, mark, mark.words, mark.note, mark.edition);
  const found = all.filter((group) => isSought(asOne(group)));
  byId("found").textContent = all.length ? ngettext("%(num)s mark", "%(num)s marks", found.length) : _("You have no marks yet. Choose a verse as you read, and mark it there.");
  byId("marks").replaceChildren(...found.slice(0, limit).map(item));
  byId("more").hidden = found.length <= limit;
}

function save() {
  const href = URL.createObjectURL(new Blob([exported()], { type: "application/json" }));
  make("a", { href, download: `bible-marks-${new Date().toISOString().slice(0, 10)}.json` }).click();
}

async function load() {
  const [file] = picker.files ?? [];
  const content = file && file.size <= MAX_MEGABYTES * 1e6 ? parsed(await file.text().catch(() => "")) : undefined;
  picker.value = "";
  if (!content) return say(_("That is not a file of marks that this site can read, or it is over %(size)s MB. Nothing was changed.", { size: number(MAX_MEGABYTES) }));
  saying(() => say(_("Marks added: %(added)s. Those that you had are unchanged.", { added: number(grouped(merge(content)).length) })));
  showPlaces();
}

const update = () => saying(show);
onMarks(update);
byId("narrow").addEventListener("input", () => ((limit = PAGE), update()));
byId("narrow").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", () => ((limit += PAGE), update()));
byId("export").addEventListener("click", () => saying(save));
byId("import").addEventListener("click", () => picker.click());
byId("forget").addEventListener("click", () => (forgetPlaces(), showPlaces()));
picker.addEventListener("change", load);
byId("kept").hidden = false;
update();
returnTo();
