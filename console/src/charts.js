// Lines with error bands, on Chart.js.

import { h } from "./dom.js";
import { short } from "./format.js";

/** @import { ChartDataset } from "chart.js" */
/** @typedef {{name: string, colour: number, points: {x: number, y: number, error: number}[]}} Series */
/** @typedef {{title: string, isLogarithmic?: boolean, format?: (value: number) => string, fromZero?: boolean}} Axis */

export const COLOURS = 6;
const AXIS_WIDTH = 76; // So that charts line up below each other.

/** A canvas needs the colour that a CSS variable has in this theme. @param {string} name */
function colourOf(name, opacity = 1) {
  const probe = document.body.appendChild(h("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color.replace("rgb", "rgba").replace(")", `, ${opacity})`);
}

/** @param {Series} series @param {Axis} axis @returns {ChartDataset<"line">[]} */
function datasetsOf({ name, colour, points }, axis) {
  const edge = (/** @type {number} */ errors) => ({
    data: points.map(({ x, y, error }) => ({
      x,
      y: Math.max(y + errors * error, axis.isLogarithmic ? y / 10 : axis.fromZero ? 0 : -Infinity),
    })),
    borderWidth: 0,
    pointRadius: 0,
    pointHoverRadius: 0,
  });
  const solid = colourOf(`series-${colour}`);
  return [
    {
      ...edge(0),
      label: name,
      borderColor: solid,
      backgroundColor: solid,
      borderWidth: points.some(({ y }) => y !== 0) || axis.fromZero ? 2 : 0,
      pointRadius: points.length < 40 ? 3 : 0,
      pointHoverRadius: 4,
    },
    edge(-2),
    { ...edge(2), fill: "-1", backgroundColor: colourOf(`series-${colour}`, 0.22) },
  ];
}

/** @param {Axis} axis */
function scaleOf({ title, isLogarithmic, format = String, fromZero }) {
  const callback = (/** @type {string | number} */ value) => {
    const isDecade =
      Math.abs(Math.log10(Number(value)) - Math.round(Math.log10(Number(value)))) < 1e-9;
    return !isLogarithmic || isDecade ? format(Number(Number(value).toPrecision(13))) : null;
  };
  return {
    type: /** @type {"linear"} */ (isLogarithmic ? "logarithmic" : "linear"),
    beginAtZero: fromZero,
    title: { display: true, text: title, color: colourOf("muted") },
    ticks: { callback, color: colourOf("muted"), maxRotation: 0, autoSkipPadding: 24 },
    grid: { color: colourOf("line"), borderColor: colourOf("line") },
  };
}

/** It follows the theme until the signal aborts. @param {string} label @param {Series[]} series @param {Axis} x @param {Axis} y @param {AbortSignal} signal */
export function bandChart(label, series, x, y, signal) {
  signal.throwIfAborted();
  const canvas = h("canvas", { role: "img", "aria-label": label });
  const frame = h("div", { class: "chart" }, canvas);
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  const draw = () =>
    new Chart(canvas, {
      type: "line",
      data: { datasets: series.flatMap((each) => datasetsOf(each, y)) },
      options: {
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: "index", intersect: false },
        scales: {
          x: { ...scaleOf(x), bounds: "data" },
          y: { ...scaleOf(y), afterFit: (scale) => (scale.width = AXIS_WIDTH) },
        },
        plugins: {
          legend: { display: false },
          tooltip: {
            filter: ({ dataset }) => dataset.label !== undefined,
            callbacks: {
              title: ([item]) => `${x.title}: ${(x.format ?? short)(item.parsed.x)}`,
              label: ({ datasetIndex, dataIndex }) => {
                const { name, points } = series[datasetIndex / 3];
                return `${name}: ${short(points[dataIndex].y)} ± ${short(2 * points[dataIndex].error)}`;
              },
            },
          },
        },
      },
    });
  let chart = draw();
  const redraw = () => {
    chart.destroy();
    chart = draw();
  };
  addEventListener("theme", redraw, { signal });
  signal.addEventListener("abort", () => chart.destroy());
  return frame;
}
