// The bar above the text, and the reader's place. Each of the bar's menus is loaded when it is first opened.
import { addPlaces, remember } from "./memory.js";
import { keepingPlace, verseInView, watchPlace } from "./place.js";

const editions = /** @type {HTMLDetailsElement | null} */ (document.querySelector("details[data-page]"));
const picker = document.getElementById("picker");
const display = document.getElementById("display");
const chapter = document.getElementById("chapter");

if (editions) {
  const load = () => editions.open && import("./editions.js");
  load();
  editions.addEventListener("toggle", load);
  // The other menus are popovers, which the browser closes in these ways itself.
  addEventListener("pointerdown", ({ target }) => editions.contains(/** @type {Node} */ (target)) || (editions.open = false));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !editions.open) return;
    editions.open = false;
    editions.querySelector("summary")?.focus();
  });
}

const fillPicker = async () => picker?.matches(":popover-open") && (await import("./picker.js")).fill(picker);
fillPicker();
picker?.addEventListener("toggle", fillPicker);

display?.addEventListener("beforetoggle", () => {
  const { size, layout, theme } = document.documentElement.dataset;
  const chosen = [size || "medium", layout || (document.querySelector("#chapter .lines") ? "lines" : "paragraphs"), theme || "auto"];
  for (const input of display.querySelectorAll("input")) input.checked = chosen.includes(input.value);
});
display?.addEventListener("change", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  keepingPlace(() => (document.documentElement.dataset[name] = value));
  remember(name, value);
});

// In a menu, the arrow keys do not turn the page.
for (const menu of [editions, picker, display]) {
  menu?.addEventListener("keydown", (event) => event.key.startsWith("Arrow") && event.stopPropagation());
}

function rememberPlace() {
  const { chapter: ref, display = "", name = "" } = chapter?.dataset ?? {};
  const { source = "", messages } = document.body.dataset;
  if (ref) addPlaces([{ source, name, ref, display, verse: verseInView()?.id.slice(1), messages, time: new Date().toISOString() }]);
}
rememberPlace();
watchPlace(rememberPlace);
