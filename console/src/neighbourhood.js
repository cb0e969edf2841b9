// A picture of the nodes of highest personalized PageRank, in columns by their distance.

import { call, stream } from "./api.js";
import { card, h, loader, muted, svg } from "./dom.js";
import { percent } from "./format.js";
import { link } from "./links.js";

/** @import { Catalogue } from "./catalogue.js" */
/** @typedef {{key: string, score: number, neighbours: Set<string>, x: number, y: number, end: number}} Dot */

const NODES = 28;
const ROW = 27;
const LABEL_START = 18;

/** @param {Catalogue} catalogue @param {string} seed @param {AbortSignal} signal @returns {Promise<Map<string, Dot>>} */
async function loadDots({ graph: { name: graph, kinds = [] } }, seed, signal) {
  // Each kind gets its share, or one would crowd out the other.
  const groups = kinds.length === 2 ? kinds.map(({ name }) => name) : [undefined];
  const lists = await Promise.all(
    groups.map((kind) =>
      stream(
        "PageRank",
        {
          graph,
          seeds: [{ node: seed }],
          kind,
          top: String(NODES / groups.length),
          direction: "DIRECTION_BOTH",
        },
        signal,
      ),
    ),
  );
  const ranked = [{ node: seed, score: 0 }, ...lists.flat().flatMap((part) => part.results ?? [])];
  const dots = new Map(
    ranked.map(({ node: key = "", score = 0 }) => [
      key,
      { key, score: Number(score), neighbours: new Set(), x: 0, y: 0, end: 0 },
    ]),
  );
  const join = async (/** @type {Dot} */ dot) => {
    const { neighbors = [] } = await call(
      "ListNeighbors",
      { graph, node: dot.key, pageSize: 2000 },
      signal,
    );
    for (const { node = "" } of neighbors) {
      dots.get(node)?.neighbours.add(dot.key);
      if (dots.has(node)) dot.neighbours.add(node);
    }
  };
  await Promise.all([...dots.values()].map(join));
  return dots;
}

/** Breadth first from the seed. What is not reached soon shares the last column. @param {Map<string, Dot>} dots @param {Dot} seed */
function columnsOf(dots, seed) {
  const columns = [[seed]];
  let rest = [...dots.values()].filter((dot) => dot !== seed).sort((a, b) => b.score - a.score);
  while (rest.length > 0) {
    const last = columns[columns.length - 1];
    const near = rest.filter((dot) => last.some(({ key }) => dot.neighbours.has(key)));
    const column = near.length > 0 && columns.length < 3 ? near : rest;
    if (near.length > 0 || columns.length < 3) columns.push(column);
    else last.push(...column);
    rest = rest.filter((dot) => !column.includes(dot));
  }
  return columns;
}

/** It leaves the left node after its label. @param {Dot} one @param {Dot} other */
function curve(one, other) {
  const [from, to] = one.x <= other.x ? [one, other] : [other, one];
  const isInColumn = from.x === to.x;
  const start = isInColumn ? from.x : from.end;
  const bend = isInColumn ? from.x - 20 - Math.abs(from.y - to.y) / 6 : (start + to.x) / 2;
  return `M${start},${from.y} C${bend},${from.y} ${bend},${to.y} ${to.x},${to.y}`;
}

/** As much of the text as fits, and its width. @param {string} text @param {number} room */
function fitted(text, room) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  ruler.font = `12.5px ${getComputedStyle(document.body).fontFamily}`;
  const letters = [...text].slice(0, 80);
  let label = letters.join("");
  while (ruler.measureText(label).width > room) {
    letters.pop();
    label = `${letters.join("").trimEnd()}…`;
  }
  return { label, width: ruler.measureText(label).width };
}

/** @param {Catalogue} catalogue @param {Map<string, Dot>} dots @param {Dot} seed */
function draw(catalogue, dots, seed) {
  const columns = columnsOf(dots, seed);
  const isNarrow = innerWidth < 760;
  const fullWidth = isNarrow ? 560 : 1040;
  const height = ROW * Math.max(3, ...columns.map((column) => column.length)) + 20;
  const labels = new Map(
    [...dots.values()].map((dot) => [
      dot,
      fitted(catalogue.title(catalogue.get(dot.key)), isNarrow ? 100 : 190),
    ]),
  );
  const widths = columns.map(
    (column) => LABEL_START + Math.max(...column.map((dot) => labels.get(dot)?.width ?? 0)),
  );
  const gap = (fullWidth - 40 - widths.reduce((sum, width) => sum + width)) / (columns.length - 1);
  let x = 20;
  for (const [i, column] of columns.entries()) {
    for (const [row, dot] of column.entries()) {
      dot.x = x;
      dot.y = height / 2 + ROW * (row - (column.length - 1) / 2);
      dot.end = x + LABEL_START + (labels.get(dot)?.width ?? 0) + 6;
    }
    x += widths[i] + Math.min(gap, 320);
  }
  const all = [...dots.values()];
  const edges = all.flatMap((from) =>
    all
      .filter((to) => from.key < to.key && from.neighbours.has(to.key))
      .map((to) => ({ ends: [from, to], path: svg("path", { d: curve(from, to) }) })),
  );
  const light = (/** @type {Dot | undefined} */ dot) => {
    for (const { ends, path } of edges)
      path.classList.toggle("lit", dot !== undefined && ends.includes(dot));
  };
  const best = Math.max(...all.map((dot) => (dot === seed ? 0 : dot.score)));
  const firstKind = catalogue.graph.kinds?.find(
    ({ name }) => name !== catalogue.graph.itemKind,
  )?.name;
  const marks = columns.flat().map((dot) => {
    const title = catalogue.title(catalogue.get(dot.key));
    const radius = dot === seed ? 13 : 3 + 8 * Math.sqrt(dot.score / best);
    const kind =
      firstKind !== undefined && dot.key.startsWith(`${firstKind}:`) ? "second" : "first";
    const [on, off] = [() => light(dot), () => light(undefined)];
    return svg(
      "a",
      {
        href: link("explore", { graph: catalogue.graph.name, node: dot.key }),
        class: kind,
        onmouseenter: on,
        onfocus: on,
        onmouseleave: off,
        onblur: off,
      },
      svg("title", {}, `${title}: ${percent(dot.score, 2)} of the walk`),
      svg("circle", { cx: dot.x, cy: dot.y, r: radius }),
      svg("text", { x: dot.x + LABEL_START, y: dot.y + 4 }, labels.get(dot)?.label),
    );
  });
  return svg(
    "svg",
    {
      class: "picture",
      viewBox: `0 0 ${fullWidth} ${height}`,
      role: "group",
      "aria-label": "Nearby nodes",
    },
    ...edges.map(({ path }) => path),
    ...marks,
  );
}

/** @param {Catalogue} catalogue @param {string} node @param {AbortSignal} screen */
export function neighbourhood(catalogue, node, screen) {
  const body = h("div");
  loader(
    body,
    screen,
  )(async (signal) => {
    const dots = await loadDots(catalogue, node, signal);
    if (dots.size === 1) return [muted("No edge leads from here to another node.")];
    await catalogue.fetch([...dots.keys()], signal);
    const picture = draw(catalogue, dots, /** @type {Dot} */ (dots.get(node)));
    return [
      h("div", { class: "scrolls" }, picture),
      muted(
        `Where a random walk from this node spends its time${catalogue.graph.directed ? ", along edges and against them" : ""}. A larger dot has more PageRank. Only the edges among these nodes are drawn.`,
      ),
    ];
  });
  return card("Neighbourhood", null, body);
}
