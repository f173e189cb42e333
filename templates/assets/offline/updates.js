// Keeps the kept editions up to date, and finishes a download that was begun, while any page of the site is open.
import { STATE, exclusively, unfinished, wholeCopies } from "./copies.js";

const HOUR_MS = 60 * 60 * 1000;
const SHOWN_MS = 5000;
const CHECKED = `${STATE} checked`;

/** After a failure, the next page tries again. @param {boolean} succeeded */
export const noteChecked = (succeeded) => localStorage.setItem(CHECKED, String(succeeded ? Date.now() : 0));

/** @param {import("./download.js").OnProgress} [onProgress] @returns {Promise<boolean>} whether all are now up to date */
export const update = (onProgress) =>
  exclusively(async () => {
    let allCurrent = true;
    for (const source of [...(await unfinished()), ...(await wholeCopies()).map((copy) => copy.source)]) {
      const { download } = await import("./download.js");
      await download(source, onProgress).catch(() => (allCurrent = false));
    }
    noteChecked(allCurrent);
    return allCurrent;
  });

/** Shows a first download's progress at the foot of the window. An update is quiet. */
async function finish() {
  const [{ make }, { _ }] = await Promise.all([import("../dom.js"), import("../messages.js")]);
  const [status, progress] = [make("span", { role: "status" }, _("Downloading")), make("progress", { "aria-label": _("Downloading") })];
  const line = document.body.appendChild(make("aside", { id: "downloading", class: "note" }, status, " ", progress));
  await update((share) => progress.setAttribute("value", String(share)));
  progress.remove();
  status.textContent = (await unfinished()).length ? _("The download did not finish. Check your connection and try again.") : _("The download has finished.");
  setTimeout(() => line.remove(), SHOWN_MS);
}

export async function watch() {
  addEventListener("online", () => update());
  if ((await unfinished()).length) await finish();
  else if (Math.abs(Date.now() - Number(localStorage.getItem(CHECKED))) > HOUR_MS) await update();
}
