// An upload's options, as the server's OpenAPI description lists them, and those that an error asks for.

import { h, select } from "./dom.js";

/** @typedef {{name: string, description: string, schema: {type: string}}} Option */

const OWN = ["graph", "name", "dry-run", "request-id", "base-revision", "force"];

/** The usual options in their order, each with an example. @type {Record<string, string>} */
const HINTS = {
  kinds: "user,item or none",
  kind: "item",
  columns: "names, or places from 1",
  key: "the column of keys",
  tags: "brand,category",
  time: "a column, or none",
  event: "a column",
  "event-weights": "view=1,purchase=5",
  duplicates: "max or sum",
  separator: "comma, tab, semicolon",
  decimal: "point or comma",
  dates: "dmy or mdy",
  encoding: "windows-1252",
  skip: "lines at the top",
  unweighted: "",
  "skip-bad-rows": "",
  replace: "",
  directed: "",
  undirected: "",
  header: "",
  "no-header": "",
};

/** @param {string} path @returns {Promise<Option[]>} */
export async function optionsOf(path) {
  /** @type {{paths: Record<string, {put: {parameters: Option[]}}>}} */
  const { paths } = await (await fetch("openapi.json")).json();
  const place = (/** @type {Option} */ { name }) =>
    Object.keys(HINTS).indexOf(name) + 1 || Infinity;
  return paths[path].put.parameters
    .filter(({ name }) => !OWN.includes(name))
    .sort((a, b) => place(a) - place(b) || 0);
}

/** @param {Option} option */
const isFlag = ({ schema }) => schema.type === "boolean";

/**
 * A message names the options that would help as the command line spells them, often with a value.
 * @param {string} message @param {Option[]} options
 * @returns {{option: Option, value: string | undefined}[]}
 */
export function suggestions(message, options) {
  const found = new Map();
  for (const [, name, word] of message.matchAll(/--([a-z-]+)(?=(?: ([^\s;()]*[^\s;(),.]))?)/g)) {
    const option = options.find((each) => each.name === name);
    if (!option) continue;
    const isValue = word && !/^(and|or|if|to|for|[A-Z,]+|--.*)$/.test(word);
    const value = isFlag(option) ? "true" : isValue ? word : undefined;
    found.set(`${name} ${value}`, { option, value });
  }
  return [...found.values()];
}

/** @param {Option} option @param {string} value */
export const spelt = (option, value) =>
  isFlag(option) ? `--${option.name}` : `--${option.name} ${value}`;

/** @param {Option} option @param {Map<string, string>} values @param {() => void} changed */
export function optionField(option, values, changed) {
  const { name, description } = option;
  const onchange = () => {
    const value = isFlag(option) ? (input.checked ? "true" : "") : input.value;
    if (value) values.set(name, value);
    else values.delete(name);
    changed();
  };
  const input = isFlag(option)
    ? h("input", { name, type: "checkbox", checked: values.has(name), onchange })
    : h("input", {
        name,
        value: values.get(name),
        placeholder: HINTS[name],
        spellcheck: "false",
        onchange,
      });
  return h(
    "label",
    { class: isFlag(option) && "inline", title: description },
    ...(isFlag(option) ? [input, name] : [name, input]),
  );
}

/**
 * Menus for the columns of a table that has more than two. The server finds the separator by
 * itself; this guess only labels the places.
 * @param {string} firstLine @param {Map<string, string>} values @param {() => void} changed
 */
export function columnMenus(firstLine, values, changed) {
  const names = firstLine.split(/[\t;|,]/.exec(firstLine)?.[0] ?? "\n").slice(0, 100);
  if (names.length < 3) return null;
  const chosen = (values.get("columns") ?? "").split(",");
  /** @type {[string, string][]} */
  const places = names.map((name, i) => [String(i + 1), name.replaceAll('"', "")]);
  const menus = ["Source", "Target", "Weight"].map((role, i) =>
    select(role, [["", i < 2 ? "…" : "none"], ...places], chosen[i] ?? "", (place) => {
      chosen[i] = place;
      if (!chosen[0] || !chosen[1]) return;
      values.set("columns", chosen.filter(Boolean).join(","));
      if (chosen[2]) values.delete("unweighted");
      changed();
    }),
  );
  return h("div", { class: "row columns-chosen" }, ...menus);
}
