// How a graph's nodes are looked up and shown.

import { CallError, stream } from "./api.js";
import { badge, h } from "./dom.js";

/** @import * as Api from "snapgraph" */
/** @import { Graph } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {{node?: string, fields?: Record<string, Api.AttributeValueJson>}} Item */

export class Catalogue {
  /** @type {Map<string, Item>} */
  #known = new Map();

  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    const fields = (graph.fields ?? []).map(({ name = "", type }) => ({
      name,
      isText: type === "FIELD_TYPE_TEXT",
    }));
    const title =
      fields.find(({ name }) => /^(title|name|label)$/i.test(name)) ??
      fields.find(({ isText }) => isText);
    this.titleField = title?.name;
    this.details = fields
      .filter((field) => field !== title && !field.isText)
      .slice(0, 4)
      .map(({ name }) => name);
    this.fields = this.titleField ? [this.titleField, ...this.details] : this.details;
  }

  /** @param {Api.ListNodesRequestJson} request @param {AbortSignal} signal @returns {Promise<Item[]>} */
  async list(request, signal) {
    const parts = await stream(
      "ListNodes",
      { graph: this.graph.name, fields: this.fields, ...request },
      signal,
    );
    return parts.flatMap((part) => part.nodes ?? []);
  }

  /** The node of just this key, in a list of one or none. @param {string} key @param {AbortSignal} signal */
  find(key, signal) {
    return this.list({ nodes: [key] }, signal).catch((error) => {
      if (error instanceof CallError && error.code === "not_found") return [];
      throw error;
    });
  }

  /** Afterwards get() knows their fields. @param {(string | undefined)[]} keys @param {AbortSignal} signal */
  async fetch(keys, signal) {
    const nodes = [...new Set(keys)]
      .filter((key) => key !== undefined)
      .filter((key) => !this.#known.has(key));
    if (nodes.length === 0 || this.fields.length === 0) return;
    for (const item of await this.list({ nodes }, signal)) this.#known.set(item.node ?? "", item);
  }

  /** @param {string | undefined} node @returns {Item} */
  get(node = "") {
    return this.#known.get(node) ?? { node };
  }

  /** @param {Item} item */
  title({ node = "", fields }) {
    const value = this.titleField === undefined ? undefined : fields?.[this.titleField];
    return value?.text ?? value?.tags?.values?.join(", ") ?? node;
  }

  /** Its key, unless that is its title, and some of its values. @param {Item} item */
  about(item) {
    const values = this.details.flatMap((name) => {
      const { tags, number, flag } = item.fields?.[name] ?? {};
      if (tags)
        return (tags.values ?? [])
          .slice(0, 3)
          .map((tag) => h("span", { class: "badge", title: name }, tag));
      if (number !== undefined) return [badge(`${name}: ${number}`)];
      return flag === undefined ? [] : [badge(`${name}: ${flag ? "yes" : "no"}`)];
    });
    return h(
      "span",
      { class: "tags" },
      this.title(item) !== item.node && h("span", { class: "key" }, item.node),
      ...values,
    );
  }

  /** @param {Item} item @param {Child[]} more */
  label(item, ...more) {
    return h(
      "span",
      { class: "label" },
      h("bdi", { class: "title" }, this.title(item)),
      this.about(item),
      ...more,
    );
  }
}
