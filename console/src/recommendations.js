// A node's recommendations, and a visit that changes them without being stored.

import { asCurl, call } from "./api.js";
import { afterPause, badge, card, fill, h, loader, muted } from "./dom.js";
import { percent, short } from "./format.js";
import { link, updateLink } from "./links.js";

/** @import * as Api from "snapgraph" */
/** @import { Catalogue } from "./catalogue.js" */

/** A filter that the graph would take, as a hint. @param {Catalogue} catalogue @param {Api.Recommendation_ResultJson[]} results */
function exampleFilter(catalogue, results) {
  const parts = catalogue.details.flatMap((name) => {
    const { tags, number, flag } = results[0]?.fields?.[name] ?? {};
    if (tags) return [`${name}:${JSON.stringify(tags.values?.[0])}`];
    if (number !== undefined) return [`${name} <= ${number}`];
    return flag === undefined ? [] : [name];
  });
  return parts.length > 0 ? `Filter, as in ${parts.slice(0, 2).join(" AND ")}` : "Filter";
}

/** @param {Catalogue} catalogue @param {Api.Recommendation_ResultJson} result */
function reasonsOf(catalogue, { reasons = [], score, fallback }) {
  const parts = reasons.map((reason) => {
    const title = catalogue.title(catalogue.get(reason.node));
    const share = percent(Number(reason.score ?? 0) / Number(score), 0);
    return `${share} from ${reason.tag ? `the tag ${reason.tag}` : title}`;
  });
  if (parts.length > 0) return h("span", { class: "reasons" }, parts.join(", "));
  return fallback && h("span", { class: "reasons" }, "Popular");
}

/** How a result has moved since the last list. @param {string[] | undefined} before @param {string} node @param {number} place */
function movement(before, node, place) {
  const old = before?.indexOf(node) ?? place;
  if (old < 0) return badge("new", "good");
  return (
    old !== place &&
    badge(`${old > place ? "↑" : "↓"} ${Math.abs(old - place)}`, old > place ? "good" : "")
  );
}

/** @param {Catalogue} catalogue @param {string | undefined} node @param {URLSearchParams} query @param {AbortSignal} screen */
export function recommendations(catalogue, node, query, screen) {
  const { name: graph, itemKind } = catalogue.graph;
  let clicks = query.getAll("visit");
  /** @type {string[] | undefined} */
  let shown;
  const visit = h("div");
  const results = h("div", { tabindex: -1 });
  const command = h("div", { "aria-live": "polite" });
  const filter = h("input", {
    type: "search",
    class: "code",
    value: query.get("filter") ?? "",
    placeholder: "Filter",
    "aria-label": "Filter",
    spellcheck: "false",
    oninput: afterPause(refresh),
  });
  const showResults = loader(results, screen);
  const showVisit = loader(visit, screen);

  /** @returns {Api.RecommendRequestJson} */
  const request = () => ({
    graph,
    query: {
      seeds: [...(node === undefined ? [] : [node]), ...clicks].map((seed) => ({ node: seed })),
    },
    options: {
      top: "10",
      kind: itemKind,
      session: clicks.length > 0 || undefined,
      filter: filter.value.trim() || undefined,
      fields: catalogue.fields.length > 0 ? catalogue.fields : undefined,
      reasons: "2",
      popularFallback: true,
    },
  });

  /** @param {string[]} next */
  function setClicks(next) {
    clicks = next;
    results.focus({ preventScroll: true }); // The button that had the focus is about to go.
    refresh(true);
  }

  /** @param {AbortSignal} signal */
  async function loadVisit(signal) {
    if (clicks.length === 0) return [];
    await catalogue.fetch(clicks, signal).catch(() => {}); // A link may name a node that is gone.
    const rows = clicks.map((key, i) => {
      const item = catalogue.get(key);
      const remove = h(
        "button",
        {
          class: "quiet",
          "aria-label": `Remove ${catalogue.title(item)} from the visit`,
          onclick: () => setClicks(clicks.toSpliced(i, 1)),
        },
        "✕",
      );
      return h("li", {}, h("span", { class: "entry" }, catalogue.label(item)), remove);
    });
    const head = h(
      "div",
      { class: "card-head" },
      h("h3", {}, "Unsaved visit"),
      h("button", { class: "quiet", onclick: () => setClicks([]) }, "Clear"),
    );
    return [h("div", { class: "visit" }, head, h("ol", { class: "list" }, ...rows.reverse()))];
  }

  /** @param {AbortSignal} signal */
  async function loadResults(signal) {
    const { revision, recommendation: { results: found = [], note, method, fallback } = {} } =
      await call("Recommend", request(), signal);
    await catalogue.fetch(
      found.flatMap(({ reasons = [] }) => reasons.map((reason) => reason.node)),
      signal,
    );
    const rows = found.map((result, place) => {
      const key = result.node ?? "";
      const aside = h(
        "span",
        { class: "aside" },
        h("span", {}, short(result.score, result.fallback)),
        movement(shown, key, place),
      );
      const tryIt = h(
        "button",
        { class: "entry", onclick: () => setClicks([...clicks, key]) },
        h("span", { class: "rank" }, String(place + 1)),
        catalogue.label(result, reasonsOf(catalogue, result)),
        aside,
      );
      const open = h(
        "a",
        {
          class: "button quiet",
          href: link("explore", { graph, node: key }),
          "aria-label": `Open ${catalogue.title(result)}`,
          title: "Open",
        },
        "→",
      );
      return h("li", {}, tryIt, open);
    });
    shown = found.map((result) => result.node ?? "");
    filter.placeholder = exampleFilter(catalogue, found);
    const scored = method === "RECOMMEND_METHOD_NEXT" ? "what visitors took next" : "PageRank";
    const by = fallback ? "popularity alone" : scored;
    const summary =
      rows.length > 0
        ? `By ${by}, at revision ${revision}. Click one to try it in an unsaved visit.`
        : "Nothing to recommend.";
    return [
      h("ol", { class: "list" }, ...rows),
      muted(summary),
      (rows.length === 0 || fallback) && node !== undefined && note && muted(`Why: ${note}.`),
    ];
  }

  function refresh(isStep = false) {
    if (screen.aborted) return;
    updateLink(
      "explore",
      { graph, node, visit: clicks, filter: filter.value || undefined },
      isStep,
    );
    fill(command);
    showVisit(loadVisit);
    showResults(loadResults);
  }

  async function copy() {
    const text = asCurl("Recommend", request());
    const block = h("pre", { class: "wraps", tabindex: 0 }, text);
    try {
      await navigator.clipboard.writeText(text);
      fill(command, block, muted("Copied."));
    } catch {
      // Browsers keep the clipboard from a page on another machine without TLS.
      fill(command, block, muted("Selected, for you to copy."));
      getSelection()?.selectAllChildren(block);
    }
  }

  refresh();
  const hasFilter = catalogue.graph.fields !== undefined || filter.value !== "";
  return {
    visit,
    list: card(
      "Recommendations",
      h("button", { onclick: () => void copy() }, "Copy as curl"),
      command,
      hasFilter && filter,
      results,
    ),
  };
}
