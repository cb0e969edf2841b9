// An upload's options, as the server's OpenAPI description lists them, and those that an error asks for.

import { h } from "./dom.js";

/** @typedef {{name: string, description: string, schema: {type: string}}} Option */

const OWN = ["graph", "name", "dry-run", "request-id", "base-revision", "force"];

/** @param {string} path @returns {Promise<Option[]>} */
export async function optionsOf(path) {
  /** @type {{paths: Record<string, {put: {parameters: Option[]}}>}} */
  const { paths } = await (await fetch("openapi.json")).json();
  return paths[path].put.parameters.filter(({ name }) => !OWN.includes(name));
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
    : h("input", { name, value: values.get(name), spellcheck: "false", onchange });
  return h(
    "label",
    { class: isFlag(option) && "inline", title: description },
    ...(isFlag(option) ? [input, name] : [name, input]),
  );
}
