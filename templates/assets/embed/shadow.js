// Making the embed's elements. Text is only ever set as text, and styles stay inside shadow roots.

/** @param {string} tag @param {Record<string, string>} attributes @param {...(Node | string)} children */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(...children);
  return element;
}

/** A constructed sheet needs nothing from the page's Content-Security-Policy. @param {ShadowRoot} shadow @param {string} style */
export function addStyle(shadow, style) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, sheet];
  return shadow;
}
