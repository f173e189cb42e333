// The markup that the build and the passage page write for scripture. Verify allows no other.

const SPANS = "jesus supplied divine selah quoted emphasis part capitals closing";
const WORDS = ":is(.verse > span, .continued > span, :scope > p.title)[data-ref]";

/** Where an element may stand, and the classes and the attributes that it may then have. `:scope` holds the verses. */
const ALLOWED = [
  [":scope > h1:first-child, :scope > h1 > bdi, :scope > h1 a", "", "lang href"],
  [":scope > h1 + aside#choosing", "note", "id role lang dir"],
  [":scope > p", "lines prose indented poetry spaced", ""],
  [":scope > p.title[data-ref]", "title", "data-ref"],
  [":scope > h2[data-ref]", "level major speaker acrostic", "data-ref"],
  [":scope > p.parallel, :scope > p.parallel > a", "parallel", "href dir"],
  [":scope > p > span.verse, :scope > p.verse", "verse marked spoken failed", "id"],
  [":scope > p > span.continued", "continued marked spoken", ""],
  [".verse > a:first-of-type", "", "href"],
  [".verse > span:empty", "", "id"],
  [":is(.verse, .continued) > span[data-ref]", "", "data-ref"],
  [`${WORDS} :is(span, i)`, `${SPANS} pilcrow line item level paragraph spaced caller`, "data-part"],
  [`${WORDS} br`, "", ""],
  [`${WORDS} .caller > button:empty`, "", "type popovertarget lang aria-label"],
  [":scope > div.footnotes", "footnotes", ""],
  [":scope > .footnotes > div.footnote[popover]", "footnote", "id role popover"],
  [".footnote > :is(b, i, span, a), .footnote > b > sup", "", "href dir"],
];

/** The elements that are not as we write them. @param {Element} within */
export function foreignElements(within) {
  const ours = ALLOWED.flatMap(([place, classes, attributes]) =>
    [...within.querySelectorAll(place)].filter(
      (element) =>
        areAmong([...element.classList].map((name) => name.replace(/^level-[1-9]$/, "level")), classes) &&
        areAmong(element.getAttributeNames(), `class ${attributes}`) &&
        (!element.matches(".closing") || endsItsLine(element)),
    ),
  );
  const allowed = new Set(ours);
  return [...within.querySelectorAll("*")].filter((element) => !allowed.has(element));
}

/** @param {string[]} names @param {string} listed */
const areAmong = (names, listed) => names.every((name) => listed.split(" ").includes(name));

/** A closing Selah floats to the end of its line, and so could any other word. @param {Element} element */
function endsItsLine(element) {
  const line = element.parentElement;
  return line?.matches(".line, .item") && line.textContent?.trimEnd().endsWith(element.textContent?.trimEnd() ?? "");
}
