// Draws the path from a verse to the root.
import { drawn } from "./dom.js";
import { _ } from "./messages.js";

/** @import { Walk } from "../../edge/crypto/proof.js" */

const ROW = 17;
const MIDDLE = 130;
const ARM = 52;

/** The running hash goes down the middle, and each sibling joins it from its own side.
 * @param {Walk} walked @param {string} ref */
export function draw({ steps, end, holds }, ref) {
  const y = (/** @type {number} */ level) => 30 + level * ROW;
  /** @param {number} x @param {number} at @param {string} words @param {string} kind */
  const label = (x, at, words, kind) => drawn("text", { x, y: at + 4, class: kind }, words);
  const bottom = y(steps.length);
  const parts = steps.flatMap(({ sibling, left }, level) => {
    const x = MIDDLE + (left ? -ARM : ARM);
    return [
      drawn("path", { d: `M${x} ${y(level)}Q${x} ${y(level + 1)} ${MIDDLE} ${y(level + 1)}` }),
      drawn("circle", { cx: x, cy: y(level), r: 2.5 }),
      label(x + (left ? -8 : 8), y(level), sibling.slice(0, 8), left ? "before" : "after"),
    ];
  });
  const verdict = holds ? _("The path ends at the root.") : _("The path does not end at the root.");
  return drawn(
    "svg",
    { viewBox: `0 0 ${2 * MIDDLE} ${bottom + 46}`, role: "img", "aria-label": verdict, class: holds ? "good" : "bad" },
    ...parts,
    drawn("path", { d: `M${MIDDLE} ${y(0)}V${bottom}`, class: "running" }),
    ...[...steps, end].map((_, level) => drawn("circle", { cx: MIDDLE, cy: y(level), r: 3.5, class: "running" })),
    label(MIDDLE, y(0) - 18, `${ref} ${(steps[0]?.hash ?? end).slice(0, 16)}…`, "running"),
    label(MIDDLE, bottom + 18, `${end.slice(0, 24)}…`, "running"),
    label(MIDDLE, bottom + 36, holds ? _("is the root") : _("is not the root"), "running"),
  );
}
