// The Graphs screen.

import { call, listGraphs, sleep } from "./api.js";
import { badge, card, fill, h, muted, problem, table } from "./dom.js";
import { day, moment, stateName, whole } from "./format.js";
import { importer } from "./importer.js";
import { link } from "./links.js";

/** @import * as Api from "snapgraph" */
/** @import { Graph } from "./api.js" */
/** @import { Child } from "./dom.js" */

/** @type {Record<string, string>} */
const TONES = {
  succeeded: "good",
  ready: "good",
  failed: "bad",
  unreachable: "bad",
  behind: "warn",
};

/** @param {string | undefined} state */
const stateBadge = (state) => badge(stateName(state), TONES[stateName(state)]);

/** @param {Graph[]} graphs */
function graphTable(graphs) {
  if (graphs.length === 0)
    return muted("Nothing is stored yet. Import a file below, or load the example.");
  return table(
    ["Name", "Nodes#", "Edges#", "Holds", "Latest event", "Revision#"],
    graphs.map((graph) => [
      h("a", { class: "strong", href: link("explore", { graph: graph.name }) }, graph.name),
      whole(graph.nodes),
      whole(graph.edges),
      h(
        "span",
        { class: "tags" },
        ...(graph.kinds ?? [])
          .slice(0, 4)
          .map(({ name, nodes }) => badge(`${name}: ${whole(nodes)}`)),
        graph.directed && badge("directed"),
        graph.weighted && badge("weighted"),
      ),
      graph.latestTime && day(graph.latestTime),
      whole(graph.revision),
    ]),
  );
}

/** @param {Api.JobJson[]} jobs */
function jobTable(jobs) {
  if (jobs.length === 0) return muted("No jobs yet. Evaluations and trainings appear here.");
  return table(
    ["Job", "Graph", "State", "Started"],
    jobs.map((job) => [
      job.kind?.replaceAll("_", " "),
      job.graph,
      job.state === "STATE_RUNNING"
        ? h("progress", { value: job.progress ?? 0, "aria-label": "Progress" })
        : h("span", {}, stateBadge(job.state), job.errorMessage && muted(job.errorMessage)),
      job.createTime && moment(job.createTime),
    ]),
  );
}

/** @param {Api.ClusterJson} cluster */
function memberTable({ members, server }) {
  if (!members) return muted("This server runs alone. With --log it would be one of several.");
  return table(
    ["Server", "State", "Position#", "Version"],
    members.map((member) => [
      member.name === server ? `${member.name} (this one)` : member.name,
      h("span", {}, stateBadge(member.state), member.error && muted(member.error)),
      whole(member.position),
      member.version,
    ]),
  );
}

/**
 * An element that follows the server. It is drawn anew only after a change, which keeps the focus.
 * @template T
 * @param {() => Promise<T>} load @param {(value: T) => Child} draw @param {AbortSignal} signal
 */
function live(load, draw, signal) {
  const element = h("div");
  let shown = "";
  async function refresh() {
    try {
      const value = await load();
      if (shown !== JSON.stringify(value)) fill(element, draw(value));
      shown = JSON.stringify(value);
    } catch (error) {
      if (shown !== String(error)) fill(element, problem(error));
      shown = String(error);
    }
  }
  const loaded = refresh();
  void loaded.then(async () => {
    for (await sleep(2000); !signal.aborted; await sleep(2000)) {
      if (!document.hidden && !document.querySelector("dialog[open]")) await refresh();
    }
  });
  return { element, refresh, loaded };
}

/** @param {URLSearchParams} _query @param {AbortSignal} signal @returns {Promise<Child[]>} */
export async function showGraphs(_query, signal) {
  /** @type {Graph[]} */
  let graphs = [];
  const list = live(async () => (graphs = await listGraphs(signal)), graphTable, signal);
  const jobs = live(
    () => call("ListJobs", { pageSize: 8 }, signal),
    (reply) => jobTable(reply.jobs ?? []),
    signal,
  );
  const cluster = live(() => call("GetCluster", {}, signal), memberTable, signal);
  await Promise.race([Promise.all([list.loaded, jobs.loaded, cluster.loaded]), sleep(500)]);
  return [
    h("h1", { class: "unseen" }, "Graphs"),
    card("Stored graphs", null, list.element),
    importer(() => graphs, list.refresh),
    h(
      "div",
      { class: "columns" },
      card("Jobs", null, jobs.element),
      card("Cluster", null, cluster.element),
    ),
  ];
}
