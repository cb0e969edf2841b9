import { h, muted } from "./dom.js";
import { link } from "./links.js";

/** A screen while the store is empty. @param {string} title @param {string} purpose */
export function nothingStored(title, purpose) {
  return [
    h(
      "section",
      { class: "card empty" },
      h("h1", {}, title),
      muted(`Nothing is stored yet. Import a graph to ${purpose}.`),
      h("a", { class: "button primary", href: link("graphs") }, "Import a graph"),
    ),
  ];
}
