// Making and finding elements. Text is only ever set as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @typedef {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => Element} Maker */

/** @param {string} namespace @returns {Maker} */
const maker = (namespace) => (tag, attributes, ...children) => {
  const element = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
};

export const make = /** @type {(...given: Parameters<Maker>) => HTMLElement} */ (maker("1999/xhtml"));
export const drawn = maker("2000/svg");

/** Adjust a link to this very page in another edition, just before it is followed or copied.
 * @param {(link: HTMLAnchorElement) => void} adjust */
export function onEditionLink(adjust) {
  for (const type of ["click", "auxclick", "contextmenu"]) {
    document.addEventListener(type, ({ target }) => {
      const link = /** @type {Element} */ (target).closest?.("a[data-edition][data-same]");
      if (link) adjust(/** @type {HTMLAnchorElement} */ (link));
    });
  }
}
