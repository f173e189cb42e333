// The part of the list of books where a reader keeps an edition, sees what is kept, and removes it.
import { SERVICE_WORKER } from "../../../edge/addresses.js";
import { byId, make } from "../dom.js";
import { _, digits, withNodes } from "../messages.js";
import { here, pageOf } from "../site.js";
import { STATE, discard, exclusively, isEmpty, markBegun, sitePath, unfinished, wholeCopies } from "./copies.js";
import { download } from "./download.js";
import { noteChecked, update } from "./updates.js";

const WORKER = new URL(sitePath + SERVICE_WORKER, location.href);

const list = make("ul", {});
const permanence = make("p", { class: "note" });
const actions = make("p", {});
const progress = make("progress", { hidden: "", "aria-label": _("Downloading") });
const status = make("p", { class: "note", role: "status" });

/** @param {string} label @param {() => Promise<void>} action */
function button(label, action) {
  const element = make("button", { type: "button" }, label);
  element.addEventListener("click", () => run(action));
  return element;
}

/** @param {() => Promise<void>} action */
async function run(action) {
  const hadFocus = byId("offline").contains(document.activeElement);
  for (const each of byId("offline").querySelectorAll("button")) each.disabled = true;
  await action().catch((error) => {
    status.textContent =
      error.name === "QuotaExceededError"
        ? _("This device has too little free space.")
        : _("The download did not finish. Check your connection and try again.");
  });
  progress.setAttribute("hidden", "");
  await show();
  if (hadFocus) byId("offline").querySelector("button")?.focus();
}

/** @param {number} share */
function showProgress(share) {
  progress.removeAttribute("hidden");
  progress.setAttribute("value", String(share));
}

/** The worker whose scope is this site's path, which may be another program's. */
async function registered() {
  const registration = await navigator.serviceWorker.getRegistration(sitePath);
  if (registration?.scope !== new URL(".", WORKER).href) return undefined;
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  return { registration, isOurs: worker?.scriptURL === WORKER.href };
}

async function keep() {
  if ((await registered())?.isOurs === false) {
    status.textContent = _("Another app at this address already works offline, so this edition cannot be kept.");
    return;
  }
  status.textContent = _("Downloading");
  await exclusively(async () => {
    await Promise.all([markBegun(here), navigator.serviceWorker.register(WORKER)]);
    await download(here, showProgress);
    await navigator.serviceWorker.ready;
  });
  if (!(await wholeCopies()).some(({ source }) => source === here)) throw new Error(`the site no longer has ${here}`);
  noteChecked(true);
  // Firefox asks the reader, who may take their time.
  navigator.storage.persist?.().then(showPermanence);
  status.textContent = _("This edition now works with no connection.");
}

/** @param {string} source */
const remove = (source) =>
  exclusively(async () => {
    await discard(source);
    if (await isEmpty()) {
      await caches.delete(STATE);
      const found = await registered();
      if (found?.isOurs) await found.registration.unregister();
    }
    status.textContent = _("Removed from this device.");
  });

async function show() {
  const copies = await wholeCopies();
  const rows = copies.map(({ source, name, bytes }) => {
    const link = make("a", { href: pageOf("", source) }, make("bdi", {}, name));
    const words = _("%(edition)s is kept on this device (%(size)s MB).", { size: digits(Math.ceil(bytes / 1e6)) });
    return make("li", {}, ...withNodes(words, { edition: link }), " ", button(_("Remove"), () => remove(source)));
  });
  const buttons = [];
  if (!copies.some(({ source }) => source === here)) {
    const { megabytes } = byId("offline").dataset;
    const size = megabytes ? [" ", make("small", {}, _("About %(size)s MB", { size: digits(megabytes) }))] : [];
    buttons.push(button(_("Keep this edition offline"), keep), ...size);
    if ((await unfinished()).includes(here)) buttons.push(" ", button(_("Remove the unfinished download"), () => remove(here)));
  }
  list.replaceChildren(...rows);
  actions.replaceChildren(...buttons);
  await showPermanence();
}

/** Only storage that the browser has agreed to keep is safe from its clearing up. */
async function showPermanence() {
  const isPromised = await navigator.storage.persisted?.();
  permanence.hidden = !(await wholeCopies()).length;
  permanence.textContent = isPromised
    ? _("Your browser will keep this until you remove it or clear its data.")
    : _("Your browser may delete this if space runs short. Safari does so after seven days with no visit. It is safer to install this site on your home screen, and keep the edition from there.");
}

async function refresh() {
  if ((await unfinished()).includes(here)) return run(keep);
  if (!(await wholeCopies()).length) return;
  let hasBegun = false;
  const isCurrent = await update((share) => ((hasBegun = true), showProgress(share)));
  if (!hasBegun) return;
  progress.setAttribute("hidden", "");
  await show();
  status.textContent = isCurrent ? _("What you keep is now up to date.") : _("The update did not finish. Your earlier copy still works.");
}

byId("offline").append(list, permanence, actions, progress, status);
await show();
addEventListener("online", refresh);
refresh();
