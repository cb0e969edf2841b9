// The Shape screen.

import { call, listGraphs } from "./api.js";
import { bandChart, COLOURS } from "./charts.js";
import { card, fill, h, loader, muted, problem, select, table } from "./dom.js";
import { nothingStored } from "./empty.js";
import { day, moment, short, whole } from "./format.js";
import { updateLink } from "./links.js";

/** @import * as Api from "snapgraph" */
/** @import { Axis, Series } from "./charts.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {{name: string, colour: number, signature: Api.SignatureJson}} Described */

/** @type {Record<string, {type: Api.DescriptorTypeJson, isLogarithmic: boolean, about: string}>} */
const TRACES = {
  heat: {
    type: "DESCRIPTOR_TYPE_HEAT",
    isLogarithmic: true,
    about:
      "How much heat stays where it began. Short times show local structure, and long times communities and components.",
  },
  wave: {
    type: "DESCRIPTOR_TYPE_WAVE",
    isLogarithmic: false,
    about: "How a wave returns to where it began, which shows symmetries.",
  },
};

// A larger graph takes a while, so it is described only once it is chosen.
const QUICK_EDGES = 2e6;

/** @param {Described} graph */
const legend = ({ name, colour }) => h("span", { class: `swatch series-${colour}` }, name);

/** @param {Api.SignatureJson} signature */
const pointsOf = ({ times = [], values = [], errors = [] }) =>
  times.map((time, i) => ({
    x: Number(time),
    y: Number(values[i]),
    error: Number(errors[i] ?? 0),
  }));

/** @param {{distance?: number | string, error?: number | string}} measured */
const withError = ({ distance, error }) =>
  `${short(distance)}${error ? ` ± ${(2 * Number(error)).toPrecision(1)}` : ""}`;

/** @param {Described[]} graphs @param {AbortSignal} signal */
async function distanceTable(graphs, signal) {
  const rows = graphs.map(async (graph) => {
    const distances = graphs.map(async (other) =>
      other === graph
        ? "–"
        : withError(
            await call(
              "CompareSignatures",
              { first: graph.signature, second: other.signature },
              signal,
            ),
          ),
    );
    const { method, probes } = graph.signature;
    return [
      legend(graph),
      method === "METHOD_EXACT" ? "Its whole spectrum" : `${probes} random probes`,
      ...(graphs.length > 1 ? await Promise.all(distances) : []),
    ];
  });
  return table(
    [
      "Graph",
      "Found by",
      ...(graphs.length > 1 ? graphs.map(({ name }) => `Distance to ${name}#`) : []),
    ],
    await Promise.all(rows),
  );
}

/** The bands alone, which are mostly thinner than their lines. @param {Series[]} series @param {Axis} time @param {AbortSignal} signal */
function errorChart(series, time, signal) {
  const sampled = series.filter(({ points }) => points.some(({ error }) => error > 0));
  if (sampled.length === 0) return null;
  const bands = sampled.map((each) => ({
    ...each,
    points: each.points.map((point) => ({ ...point, y: 0 })),
  }));
  const chart = bandChart("The error bands", bands, time, { title: "Error band" }, signal);
  chart.classList.add("low");
  return chart;
}

/** @param {Described} graph @param {Api.SignatureOptionsJson} options @param {AbortSignal} signal */
async function drift(graph, options, signal) {
  const { earlier = [], revision } = await call(
    "MeasureDrift",
    { graph: graph.name, options },
    signal,
  );
  if (earlier.length === 0) {
    return [
      muted(
        `${graph.name} has one signature so far. Each is kept, so come back after it has changed, or run 'snapgraph describe' on a schedule.`,
      ),
    ];
  }
  const all = [{ revision, createTime: graph.signature.createTime }, ...earlier];
  const points = all
    .map((/** @type {Api.GraphDistanceJson} */ each) => ({
      x: Date.parse(each.createTime ?? ""),
      y: Number(each.distance ?? 0),
      error: Number(each.error ?? 0),
    }))
    .reverse();
  const format = points[points.length - 1].x - points[0].x > 5 * 86_400_000 ? day : moment;
  const rows = earlier
    .slice(0, 5)
    .map((each) => [moment(each.createTime ?? 0), whole(each.revision), withError(each)]);
  return [
    bandChart(
      `Drift of ${graph.name}`,
      [{ ...graph, points }],
      { title: "Described at", format },
      { title: "Distance from now", fromZero: true },
      signal,
    ),
    table(["Described at", "Revision#", "Distance from now#"], rows),
  ];
}

/** @param {URLSearchParams} query @param {AbortSignal} screen @returns {Promise<Child[]>} */
export async function showShape(query, screen) {
  const graphs = await listGraphs(screen);
  if (graphs.length === 0) return nothingStored("Shape", "see its signature");
  const quick = graphs
    .filter(({ edges }) => edges && Number(edges) < QUICK_EDGES)
    .map(({ name }) => name);
  let chosen = (
    query.has("graph") ? [...new Set(query.getAll("graph"))].filter(Boolean) : quick.slice(0, 3)
  ).slice(0, COLOURS);
  let trace = query.get("trace") === "wave" ? "wave" : "heat";
  let drifting = query.get("drift") ?? "";
  const curves = h("div", { class: "stack" });
  const history = h("div", { class: "stack" });
  const driftChooser = h("div");
  const showCurves = loader(curves, screen);
  const showDrift = loader(history, screen);
  const remember = () =>
    updateLink("shape", {
      graph: chosen.length > 0 ? chosen : "",
      trace,
      drift: drifting || undefined,
    });

  /** @param {Described[]} described @param {Api.SignatureOptionsJson} options */
  function chooseDrift(described, options) {
    const show = () => {
      const graph = described.find(({ name }) => name === drifting) ?? described[0];
      showDrift((signal) =>
        graph ? drift(graph, options, signal) : Promise.resolve([muted("Choose a graph above.")]),
      );
    };
    const choose = (/** @type {string} */ name) => {
      drifting = name;
      remember();
      show();
    };
    fill(
      driftChooser,
      described.length > 1 &&
        select(
          "of",
          described.map(({ name }) => [name, name]),
          drifting,
          choose,
        ),
    );
    show();
  }

  function refresh() {
    if (screen.aborted) return;
    remember();
    for (const box of boxes) box.disabled = !box.checked && chosen.length >= COLOURS;
    const { type, isLogarithmic, about } = TRACES[trace];
    const options = { descriptorType: type };
    fill(
      curves,
      h(
        "div",
        { class: "chart waiting" },
        muted("Describing"),
        h("progress", { "aria-label": "Progress" }),
      ),
    );
    showCurves(async (signal) => {
      /** @type {Described[]} */
      const described = [];
      const problems = [];
      for (const [colour, name] of chosen.entries()) {
        try {
          described.push({
            name,
            colour,
            signature: await call("DescribeGraph", { graph: name, options }, signal),
          });
        } catch (error) {
          problems.push(problem(error));
        }
      }
      signal.throwIfAborted();
      chooseDrift(described, options);
      if (described.length === 0)
        return [...problems, muted("Choose up to six graphs to compare.")];
      const series = described.map((graph) => ({ ...graph, points: pointsOf(graph.signature) }));
      const time = { title: "Time", isLogarithmic };
      const distances = await distanceTable(described, signal);
      const chart = bandChart(
        `The ${trace} traces of ${chosen.join(", ")}`,
        series,
        time,
        { title: "Trace for each node", isLogarithmic },
        signal,
      );
      return [
        ...problems,
        chart,
        errorChart(series, time, signal),
        distances,
        muted(`${about} A band holds the true curve 95% of the time.`),
      ];
    });
  }

  const boxes = graphs.map(({ name }) => {
    const onchange = () => {
      chosen = chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name];
      refresh();
    };
    return h("input", { type: "checkbox", value: name, checked: chosen.includes(name), onchange });
  });
  const chooseTrace = (/** @type {string} */ value) => {
    trace = value;
    refresh();
  };
  refresh();
  return [
    h("h1", { class: "unseen" }, "Shape"),
    h(
      "div",
      { class: "toolbar choices", role: "group", "aria-label": "Graphs to compare" },
      ...boxes.map((box) => h("label", { class: "inline choice" }, box, box.value)),
    ),
    card(
      "Signatures",
      select(
        "Trace",
        [
          ["heat", "Heat"],
          ["wave", "Wave"],
        ],
        trace,
        chooseTrace,
      ),
      curves,
    ),
    card("Drift", driftChooser, history),
  ];
}
