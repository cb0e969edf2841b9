import { afterPause, fill, h, loader, muted } from "./dom.js";

/** @import { Catalogue } from "./catalogue.js" */

/**
 * A combobox that finds nodes by key or title.
 * @param {Catalogue} catalogue @param {(node: string) => void} choose @param {AbortSignal} screen
 */
export function searchBox(catalogue, choose, screen) {
  const list = h("div", {
    id: "matches",
    class: "matches",
    role: "listbox",
    "aria-label": "Matches",
    hidden: true,
  });
  const input = h("input", {
    type: "search",
    role: "combobox",
    placeholder: "Find a node by key or title",
    "aria-label": "Find a node by key or title",
    "aria-controls": "matches",
    "aria-expanded": "false",
    autocomplete: "off",
    spellcheck: "false",
  });
  const show = loader(list, screen);
  /** @type {HTMLElement[]} */
  let options = [];
  let active = 0;
  let searched = "";

  /** @param {boolean} isOpen */
  function open(isOpen) {
    list.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
  }

  /** @param {number} place */
  function activate(place) {
    active = (place + options.length) % options.length || 0;
    for (const [i, option] of options.entries()) option.ariaSelected = String(i === active);
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} takesFirst */
  function search(takesFirst) {
    const text = input.value.trim();
    open(text !== "");
    if (!text) return;
    if (!list.hasChildNodes()) fill(list, muted("Searching"));
    show(async (signal) => {
      // A whole key comes first, with or without its kind.
      const keys = [
        text,
        ...(catalogue.graph.kinds ?? []).slice(0, 3).map(({ name }) => `${name}:${text}`),
      ];
      const found = await Promise.all([
        ...keys.map((key) => catalogue.find(key, signal)),
        catalogue.list({ search: text.slice(0, 64), top: "8" }, signal),
      ]);
      const items = [...new Map(found.flat().map((item) => [item.node ?? "", item]))];
      options = items.map(([node, item], i) =>
        h(
          "div",
          { id: `match-${i}`, role: "option", onclick: () => choose(node) },
          catalogue.label(item),
        ),
      );
      searched = text;
      activate(0);
      if (takesFirst) options[0]?.click();
      return options.length > 0 ? options : [muted("No node matches.")];
    });
  }

  let isEntered = false;
  const later = afterPause(() => isEntered || search(false));
  input.oninput = () => {
    isEntered = false;
    later();
  };
  input.onblur = () => open(false);
  list.onmousedown = (event) => event.preventDefault(); // The input keeps the focus.
  input.onkeydown = (event) => {
    if (event.key === "Escape") open(false);
    if (event.key === "Enter") {
      isEntered = true;
      if (searched === input.value.trim() && !list.hidden) options[active]?.click();
      else search(true);
    }
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    open(input.value.trim() !== "");
    activate(active + (event.key === "ArrowDown" ? 1 : -1));
  };
  return h("div", { class: "search" }, input, list);
}
