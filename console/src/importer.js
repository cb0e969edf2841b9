// Takes a file, has the server try it, passes on the server's questions, and imports it.

import { CallError, upload } from "./api.js";
import { card, fill, h, loader, muted, problem, select } from "./dom.js";
import { count } from "./format.js";
import { columnMenus, optionField, optionsOf, spelt, suggestions } from "./import_options.js";
import { link } from "./links.js";

/** @import * as Api from "snapgraph" */
/** @import { Graph } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Option } from "./import_options.js" */

const NEW_GRAPH = "";

/** @param {File} file The first lines of a file of text, or else nothing. */
async function firstLines(file) {
  const start = file.name.endsWith(".gz")
    ? file.stream().pipeThrough(new DecompressionStream("gzip"))
    : file.stream();
  const reader = start.pipeThrough(new TextDecoderStream()).getReader();
  const { value = "" } = await reader.read().catch(() => ({ value: "" }));
  void reader.cancel().catch(() => {});
  const lines = value
    .slice(0, 2000)
    .split(/\r\n?|\n/, 5)
    .join("\n");
  return lines.includes("\0") ? "" : lines;
}

/** @param {string} graph */
const exploreLink = (graph) =>
  h("a", { class: "button primary", href: link("explore", { graph }) }, `Explore ${graph}`);

/** @param {Api.ImportGraphResponseJson} reply @param {string} verb @returns {Child[]} */
function graphReport({ graph = {}, rows, layout, notes = [], skipped = {} }, verb) {
  const kinds = (graph.kinds ?? []).map(
    ({ name, nodes }) => `${count(nodes, "node")} of the kind ${name}`,
  );
  const lines = [
    `${count(rows, "row")}: ${layout}`,
    ...kinds,
    ...Object.entries(skipped).map(
      ([cause, number]) => `${count(number, "row")} skipped: ${cause}`,
    ),
    ...notes,
  ];
  return [
    h(
      "p",
      { class: "verdict" },
      `${verb} ${count(graph.nodes, "node")} and ${count(graph.edges, "edge")}`,
    ),
    h("ul", {}, ...lines.map((line) => h("li", {}, line))),
  ];
}

/** @param {Api.ImportAttributesResponseJson} reply @param {string} verb @returns {Child[]} */
function attributeReport({ nodes, nodesAdded, key, fields = [], notes = [] }, verb) {
  const lines = [
    `Keyed by '${key}', with ${count(nodesAdded, "new node")}`,
    ...fields.map(
      ({ name, type = "" }) => `${name}: ${type.replace("FIELD_TYPE_", "").toLowerCase()}`,
    ),
    ...notes,
  ];
  return [
    h("p", { class: "verdict" }, `${verb} the attributes of ${count(nodes, "node")}`),
    h("ul", {}, ...lines.map((line) => h("li", {}, line))),
  ];
}

/** @param {File} file @param {Graph[]} graphs @param {() => unknown} imported @param {AbortController} form */
async function importForm(file, graphs, imported, form) {
  const [graphOptions, attributeOptions, lines] = await Promise.all([
    optionsOf("/graphs/{graph}"),
    optionsOf("/graphs/{graph}/attributes"),
    firstLines(file),
  ]);
  /** @type {Map<string, string>} */
  const values = new Map();
  let target = NEW_GRAPH;
  const options = () => (target === NEW_GRAPH ? graphOptions : attributeOptions);
  const stem = file.name
    .split(".")[0]
    .replace(/[^\w-]+/g, "-")
    .replace(/^[_-]+/, "");
  const name = h("input", {
    name: "graph",
    value: stem || "graph",
    required: true,
    spellcheck: "false",
  });
  const nameField = h("label", { class: "inline" }, "named", name);
  const menus = h("div");
  const catalogueHint = muted(
    "Is it a catalogue, with a row for each item? Then import it as the attributes of a graph.",
  );
  const given = h("div", { class: "fields" });
  const others = h("div", { class: "fields" });
  const outcome = h("div", { class: "outcome", "aria-live": "polite", tabindex: -1 });
  const submit = h("button", { class: "primary" }, "Import");
  const show = loader(outcome, form.signal);

  /** The options that are set or asked for stand apart. @param {Option[]} asked */
  function drawFields(asked = []) {
    const standsApart = (/** @type {Option} */ option) =>
      values.has(option.name) || asked.includes(option);
    const field = (/** @type {Option} */ option) => optionField(option, values, tryOut);
    const focused = document.activeElement?.closest(".fields input")?.getAttribute("name");
    fill(given, ...options().filter(standsApart).map(field));
    fill(
      others,
      ...options()
        .filter((option) => !standsApart(option))
        .map(field),
    );
    if (focused)
      /** @type {HTMLElement | null} */ (
        element.querySelector(`.fields [name="${focused}"]`)
      )?.focus();
  }

  /** @param {unknown} error */
  function question(error) {
    if (
      !(error instanceof CallError) ||
      !["invalid_argument", "already_exists"].includes(error.code)
    )
      return [problem(error)];
    const found = suggestions(
      error.code === "already_exists" ? "--replace" : error.message,
      options(),
    );
    drawFields(found.map(({ option }) => option));
    const answers = found.map(({ option, value }) => {
      const answer = () => {
        values.set(option.name, value ?? "");
        outcome.focus();
        drawFields();
        drawMenus();
        tryOut();
      };
      return (
        value !== undefined &&
        h("button", { type: "button", class: "code", onclick: answer }, spelt(option, value))
      );
    });
    return [h("p", { class: "question" }, error.message), h("div", { class: "row" }, ...answers)];
  }

  /** @param {boolean} isTrial */
  function send(isTrial) {
    const graph = target || name.value.trim();
    const query = new URLSearchParams([["name", file.name], ...values]);
    if (isTrial) query.set("dry-run", "true");
    const path = `graphs/${isTrial && !target ? "trial" : encodeURIComponent(graph)}${target && "/attributes"}?${query}`;
    const bar = h("progress", { value: 0, "aria-label": "Progress" });
    // Once all is sent, the server sorts and writes for a time that it does not tell.
    const progress = (/** @type {number} */ share) =>
      share < 1 ? (bar.value = share) : bar.removeAttribute("value");
    fill(outcome, muted(isTrial ? "Reading the file. Nothing is stored yet." : "Importing"), bar);
    submit.disabled = !isTrial;
    show(async (signal) => {
      try {
        const reply = /** @type {object} */ (await upload(path, file, progress, signal));
        if (isTrial)
          return target
            ? attributeReport(reply, "This would set")
            : graphReport(reply, "This would make");
        imported();
        for (const part of [...element.children]) if (part !== outcome) part.remove();
        outcome.focus();
        return [
          ...(target ? attributeReport(reply, "Set") : graphReport(reply, "Imported")),
          exploreLink(graph),
        ];
      } catch (error) {
        submit.disabled = false;
        return signal.aborted ? [] : question(error);
      }
    });
  }

  function tryOut() {
    if (!submit.disabled) send(true);
  }

  function drawMenus() {
    const changed = () => {
      drawFields();
      tryOut();
    };
    fill(
      menus,
      target === NEW_GRAPH && columnMenus(/^[^#%\n].*/m.exec(lines)?.[0] ?? "", values, changed),
    );
  }

  /** @type {[string, string][]} */
  const targets = graphs.map((graph) => [graph.name, `attributes of ${graph.name}`]);
  const retarget = (/** @type {string} */ value) => {
    target = value;
    nameField.hidden = target !== NEW_GRAPH;
    catalogueHint.hidden = target !== NEW_GRAPH || graphs.length === 0;
    values.clear();
    drawMenus();
    drawFields();
    tryOut();
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send(false);
  };
  const element = h(
    "form",
    { class: "stack", onsubmit },
    h(
      "div",
      { class: "row" },
      h("strong", {}, file.name),
      select("as", [[NEW_GRAPH, "a new graph"], ...targets], target, retarget),
      nameField,
    ),
    lines && h("pre", { tabindex: 0, "aria-label": "The file's first lines" }, lines),
    catalogueHint,
    menus,
    outcome,
    given,
    h("details", {}, h("summary", {}, "All options"), others),
    h(
      "div",
      { class: "row" },
      submit,
      h("button", { type: "button", onclick: () => form.abort() }, "Cancel"),
    ),
  );
  retarget(target);
  return element;
}

/** @param {AbortSignal} signal */
async function loadExample(signal) {
  const send = async (/** @type {string} */ name, /** @type {string} */ path) =>
    upload(path, await (await fetch(name)).blob(), () => {}, signal);
  await send("purchases.csv", "graphs/example?kinds=customer,product&unweighted");
  await send("products.csv", "graphs/example/attributes?kind=product");
}

/**
 * An import goes on when its screen is left.
 * @param {() => Graph[]} graphs @param {() => unknown} imported
 */
export function importer(graphs, imported) {
  const body = h("div");
  let form = new AbortController();

  /** @param {() => Promise<Child[]>} load */
  function begin(load) {
    form.abort();
    form = new AbortController();
    form.signal.addEventListener("abort", () => fill(body));
    loader(body, form.signal)(load);
  }
  const take = (/** @type {File | undefined} */ file) => {
    if (file) begin(async () => [await importForm(file, graphs(), imported, form)]);
  };
  const onchange = () => {
    take(input.files?.[0]);
    input.value = "";
  };
  const input = h("input", { type: "file", class: "unseen", onchange });
  const zone = h(
    "label",
    { class: "drop" },
    input,
    h("strong", {}, "Drop a file here, or choose one"),
    muted(
      "A log of events, an edge list, GraphML, GML, Matrix Market, or a catalogue. It may be compressed.",
    ),
  );
  zone.ondragenter = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  const example = () =>
    begin(async () => {
      await loadExample(form.signal);
      imported();
      return [
        h(
          "div",
          { class: "row" },
          "A small shop, with purchases and a catalogue.",
          exploreLink("example"),
        ),
      ];
    });
  const element = card("Import", h("button", { onclick: example }, "Load the example"), zone, body);
  element.ondrop = (event) => {
    zone.classList.remove("over");
    take(event.dataTransfer?.files[0]);
  };
  return element;
}
