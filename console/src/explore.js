// The Explore screen.

import { call, listGraphs } from "./api.js";
import { Catalogue } from "./catalogue.js";
import { badge, card, fill, h, loader, muted, problem, select } from "./dom.js";
import { nothingStored } from "./empty.js";
import { evaluation } from "./evaluation.js";
import { count, day, short } from "./format.js";
import { link } from "./links.js";
import { neighbourhood } from "./neighbourhood.js";
import { recommendations } from "./recommendations.js";
import { searchBox } from "./search.js";

/** @import { Child } from "./dom.js" */
/** @import { Item } from "./catalogue.js" */

const SHOWN = 12;

/** @param {Catalogue} catalogue @param {Item} item @param {Child} [aside] */
function nodeRow(catalogue, item, aside) {
  const href = link("explore", { graph: catalogue.graph.name, node: item.node });
  return h("li", {}, h("a", { class: "entry", href }, catalogue.label(item), aside));
}

/** @param {Catalogue} catalogue @param {string} node @param {boolean} incoming @param {AbortSignal} signal */
async function edgeList(catalogue, node, incoming, signal) {
  const { name: graph, timed, weighted, directed } = catalogue.graph;
  const {
    neighbors = [],
    total,
    hidden,
  } = await call(
    "ListNeighbors",
    { graph, node, incoming, latest: timed, pageSize: SHOWN },
    signal,
  );
  await catalogue.fetch(
    neighbors.map((edge) => edge.node),
    signal,
  );
  const rows = neighbors.map((edge) => {
    // In a log without dates, a time is only a rank.
    const time = edge.time && Date.parse(edge.time) > Date.UTC(1971) ? day(edge.time) : undefined;
    const notes = [...(edge.events ?? []), weighted && `weight ${short(edge.weight, true)}`]
      .filter(Boolean)
      .join(" · ");
    return nodeRow(
      catalogue,
      catalogue.get(edge.node),
      h("span", { class: "aside" }, h("span", {}, time), h("span", {}, notes)),
    );
  });
  const part = Number(total) > rows.length ? `${timed ? "The latest " : ""}${rows.length} of ` : "";
  const noun = !directed || timed ? "edge" : incoming ? "incoming edge" : "outgoing edge";
  return [
    h("ol", { class: "list" }, ...rows),
    muted(
      `${part}${count(total, noun)} `,
      hidden && !incoming && badge("hidden from recommendations", "warn"),
    ),
  ];
}

/** @param {Catalogue} catalogue @param {string} node @param {AbortSignal} signal */
async function history(catalogue, node, signal) {
  const sides = catalogue.graph.directed && !catalogue.graph.timed ? [false, true] : [false];
  return (
    await Promise.all(sides.map((incoming) => edgeList(catalogue, node, incoming, signal)))
  ).flat();
}

/** @param {Catalogue} catalogue @param {AbortSignal} signal */
async function bestConnected(catalogue, signal) {
  const kinds = catalogue.graph.kinds?.slice(0, 3).map(({ name }) => name) ?? [undefined];
  const top = String(SHOWN / kinds.length);
  const lists = await Promise.all(kinds.map((kind) => catalogue.list({ kind, top }, signal)));
  return [
    h("ol", { class: "list" }, ...lists.flat().map((item) => nodeRow(catalogue, item))),
    muted("The nodes with the most edges"),
  ];
}

/** @param {URLSearchParams} query @param {AbortSignal} signal @returns {Promise<Child[]>} */
export async function showExplore(query, signal) {
  const graphs = await listGraphs(signal);
  if (graphs.length === 0)
    return nothingStored("Explore", "look at its nodes and their recommendations");
  const name = query.get("graph") ?? graphs[0].name;
  const graph = graphs.find((each) => each.name === name);
  /** @type {[string, string][]} */
  const names = [...(graph ? [] : [name]), ...graphs.map((each) => each.name)].map((each) => [
    each,
    each,
  ]);
  const chooser = select(
    "Graph",
    names,
    name,
    (chosen) => (location.hash = link("explore", { graph: chosen })),
  );
  if (!graph)
    return [h("div", { class: "toolbar" }, chooser), problem(`There is no graph '${name}'.`)];

  const catalogue = new Catalogue(graph);
  const report = h("div");
  const evaluate = h(
    "button",
    { onclick: () => fill(report, evaluation(graph, signal)) },
    "Evaluate against best sellers",
  );
  const open = (/** @type {string} */ node) =>
    (location.hash = link("explore", { graph: name, node }));
  const toolbar = h(
    "div",
    { class: "toolbar" },
    chooser,
    searchBox(catalogue, open, signal),
    evaluate,
  );

  const node = query.get("node") ?? undefined;
  const [item] = node === undefined ? [] : await catalogue.find(node, signal);
  if (node !== undefined && !item)
    return [toolbar, report, problem(`The graph has no node '${node}'.`)];

  const past = h("div");
  loader(
    past,
    signal,
  )((loading) =>
    node === undefined ? bestConnected(catalogue, loading) : history(catalogue, node, loading),
  );
  const advice = recommendations(catalogue, node, query, signal);
  const title = node === undefined ? "Start from" : graph.timed ? "History" : "Neighbours";
  return [
    toolbar,
    report,
    h(
      "div",
      { class: "heading" },
      h("h1", {}, item ? catalogue.title(item) : "A new visitor"),
      item && catalogue.about(item),
    ),
    h("div", { class: "columns explore" }, card(title, null, advice.visit, past), advice.list),
    node !== undefined && neighbourhood(catalogue, node, signal),
  ];
}
