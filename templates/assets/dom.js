// Making and finding elements. Text is only ever set as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
export function make(tag, attributes, ...children) {
  const drawn = ["svg", "path", "circle", "text"].includes(tag);
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The links to this very page in each edition. */
export const editionLinks = () =>
  /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll("a[data-edition][data-same]")]);
