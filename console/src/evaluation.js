import { call, sleep } from "./api.js";
import { card, h, loader, muted, table } from "./dom.js";
import { percent, short, whole } from "./format.js";

/** @import * as Api from "snapgraph" */
/** @import { Graph } from "./api.js" */

/** @type {Record<string, string>} */
const NAMES = {
  next: "What visitors took next",
  pagerank: "PageRank",
  best_sellers: "Best sellers",
};

/** @param {Api.QualityJson[]} methods @param {Graph} graph */
function report(methods, graph) {
  const hits = (/** @type {Api.QualityJson} */ quality) => Number(quality.hitRate?.value ?? 0);
  const rows = methods.map((quality) => [
    NAMES[quality.method ?? ""] ?? quality.method,
    h("progress", {
      value: hits(quality),
      max: Math.max(...methods.map(hits)),
      "aria-label": "Hit rate",
    }),
    `${percent(hits(quality))} ± ${percent(quality.hitRate?.margin)}`,
    short(quality.ndcg?.value),
    short(quality.mrr?.value),
    percent(quality.coverage),
  ]);
  const [{ lists, top }] = methods;
  const [ours, baseline] = [methods[0], methods[methods.length - 1]];
  const margin = Math.hypot(
    Number(ours.hitRate?.margin ?? 0),
    Number(baseline.hitRate?.margin ?? 0),
  );
  const gain = hits(ours) - hits(baseline);
  const verdict =
    gain > margin
      ? "beats best sellers."
      : `${gain < -margin ? "loses to" : "ties with"} best sellers. 'snapgraph tune ${graph.name} --save' looks for better settings.`;
  return [
    h("p", {}, `The default method ${verdict}`),
    table(["Method", "", "Hit rate#", "NDCG#", "MRR#", "Coverage#"], rows),
    muted(
      `For ${whole(lists)} users, ${graph.timed ? "the last" : "a random"} item was held out. The hit rate is how often a list of ${top} had it, with its 95% interval. NDCG and MRR also reward a high place. Coverage is the share of the items that some list had.`,
    ),
  ];
}

/** Starts an evaluation, and shows it. Leaving the screen cancels it. @param {Graph} graph @param {AbortSignal} screen */
export function evaluation(graph, screen) {
  const bar = h("progress", { "aria-label": "Progress" });
  const body = h("div", { "aria-live": "polite", class: "stack" }, bar);
  loader(
    body,
    screen,
  )(async (signal) => {
    let job = await call("Evaluate", { graph: graph.name, options: { users: "5000" } });
    while (job.state === "STATE_QUEUED" || job.state === "STATE_RUNNING") {
      if (job.progress) bar.value = Number(job.progress);
      await sleep(200);
      job = await call(signal.aborted ? "CancelJob" : "GetJob", { id: job.id });
    }
    if (!job.result) throw new Error(job.errorMessage);
    return report(job.result.evaluate?.methods ?? [], graph);
  });
  return card("Evaluation", null, body);
}
