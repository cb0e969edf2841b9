// Every element is made here, from nodes and text and never from markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | EventListener>} Properties */

/** @param {Element} element @param {Properties} properties @param {Child[]} children */
function build(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} properties Attributes, and listeners such as `onclick`.
 * @param {Child[]} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  build(element, properties, children);
  return element;
}

/** @param {string} tag @param {Properties} properties @param {Child[]} children */
export function svg(tag, properties, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  build(element, properties, children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(
    ...children.filter((child) => child instanceof Node || typeof child === "string"),
  );
}

/** @param {string} title @param {Child} aside Stands beside the title. @param {Child[]} children */
export function card(title, aside, ...children) {
  return h(
    "section",
    { class: "card", "aria-label": title },
    h("div", { class: "card-head" }, h("h2", {}, title), aside),
    ...children,
  );
}

/** @param {string[]} columns A name that ends in # is a column of numbers. @param {Child[][]} rows */
export function table(columns, rows) {
  const classes = columns.map((name) => ({ class: name.endsWith("#") && "number" }));
  const head = columns.map((name, i) =>
    h("th", { scope: "col", ...classes[i] }, name.replace(/#$/, "")),
  );
  const body = rows.map((row) => h("tr", {}, ...row.map((cell, i) => h("td", classes[i], cell))));
  return h(
    "div",
    { class: "scrolls" },
    h("table", {}, h("thead", {}, h("tr", {}, ...head)), h("tbody", {}, ...body)),
  );
}

/** @param {Child[]} children */
export const muted = (...children) => h("p", { class: "muted" }, ...children);

/** @param {string} text @param {string} [tone] */
export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);

/** @param {unknown} error */
export function problem(error) {
  const text = error instanceof Error ? error.message : String(error);
  return h("p", { class: "problem", role: "alert" }, text);
}

/** @param {string} label @param {[string, string][]} options Values and their names. @param {string} chosen @param {(value: string) => void} choose */
export function select(label, options, chosen, choose) {
  const element = h(
    "select",
    { onchange: () => choose(element.value) },
    ...options.map(([value, name]) => h("option", { value, selected: value === chosen }, name)),
  );
  return h("label", { class: "inline" }, label, element);
}

/**
 * Returns a function that shows in `element` what `load` makes, or its error. A later use aborts an
 * earlier one.
 * @param {Element} element
 * @param {AbortSignal} screen
 * @returns {(load: (signal: AbortSignal) => Promise<Child[]>) => void}
 */
export function loader(element, screen) {
  let running = new AbortController();
  return (load) => {
    running.abort();
    running = new AbortController();
    const signal = AbortSignal.any([screen, running.signal]);
    element.ariaBusy = "true";
    void load(signal)
      .catch((error) => [problem(error)])
      .then((children) => {
        if (signal.aborted) return;
        fill(element, ...children);
        element.ariaBusy = null;
      });
  };
}

/** Runs `action` once typing pauses. @param {() => void} action */
export function afterPause(action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, 150);
  };
}
