// <bible-passage ref="John 3:16" source="kjv-1769">, whose own content is shown until the text comes, or if it does not.
// With plan="NAME" in place of a ref, it shows that plan's reading for today.
import { addStyle, make } from "./shadow.js";
import { TEXT_STYLE } from "./view.js";

const STYLE =
  ":host(:not([hidden])){display:block}" +
  ":host{margin-block:1em}div{padding-inline-start:1em;border-inline-start:3px solid #8888}";

/** @param {(ref: string, source?: string) => Promise<Node>} contentOf
 * @param {(plan: string, source?: string) => Promise<string>} todayIn
 * @param {(error: unknown, source?: string) => Promise<Node>} explain for an element that has no content of its own */
export function definePassage(contentOf, todayIn, explain) {
  class BiblePassage extends HTMLElement {
    static observedAttributes = ["ref", "plan", "source"];
    #root = addStyle(this.attachShadow({ mode: "open" }), TEXT_STYLE + STYLE);
    #turn = 0;

    connectedCallback() {
      if (!this.#turn) this.attributeChangedCallback();
    }

    async attributeChangedCallback() {
      const turn = ++this.#turn;
      const fallback = make("slot", {});
      this.#root.replaceChildren(fallback);
      // Attributes that are set together make one request.
      await undefined;
      const [ref, plan, source] = BiblePassage.observedAttributes.map((name) => this.getAttribute(name) || undefined);
      if (turn !== this.#turn || !(ref ?? plan)) return;
      try {
        const content = await contentOf(ref ?? (await todayIn(`${plan}`, source)), source);
        if (turn === this.#turn) this.#root.replaceChildren(content);
      } catch (error) {
        const message = await explain(error, source);
        // White space between the tags would fill the slot, so the message cannot be the slot's own fallback.
        if (turn === this.#turn && !this.children.length && !this.textContent?.trim()) this.#root.append(`${ref ?? plan}: `, message);
      }
    }
  }
  customElements.define("bible-passage", BiblePassage);
}
