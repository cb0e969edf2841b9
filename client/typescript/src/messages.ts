import {
  createRegistry,
  type DescMessage,
  type JsonValue,
  type Message,
  toJson as toJsonOf,
} from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";

import type { AttributeValue } from "./gen/snapgraph/v1/attributes_pb.js";
import { file_snapgraph_v1_snapgraph } from "./gen/snapgraph/v1/snapgraph_pb.js";

const registry = createRegistry(...file_snapgraph_v1_snapgraph.dependencies);

/** A reply, or a part of one, as the HTTP API's JSON. JSON.stringify() refuses a bigint. */
export function toJson(message: Message): JsonValue {
  const schema = registry.getMessage(message.$typeName);
  if (!schema) throw new TypeError("toJson() takes one of Snapgraph's messages");
  return toJsonOf(schema, message);
}

export type PlainValue = string[] | number | boolean | string | undefined;

/** A result's fields as plain values. */
export function valuesOf(fields: Record<string, AttributeValue>): Record<string, PlainValue> {
  const entries = Object.entries(fields).map(([name, { value }]): [string, PlainValue] => [
    name,
    value.case === "tags" ? value.value.values : value.value,
  ]);
  return Object.fromEntries(entries);
}

function refuse(path: string, problem: string): never {
  throw new ConnectError(`${path} ${problem}`, Code.InvalidArgument);
}

/** Without types, a misspelt filter would be dropped, and a Date would become the year 1970. */
export function checkRequest(schema: DescMessage, value: unknown, path = "request"): void {
  if (value === undefined || value === null) return;
  const names = (): string => schema.members.map((member) => member.localName).join(", ");
  if (value instanceof Date) refuse(path, "is a Date; pass timestampFromDate() of it");
  if (typeof value !== "object" || Array.isArray(value))
    refuse(path, `must be an object with any of: ${names()}`);
  for (const [name, given] of Object.entries(value) as [string, unknown][]) {
    if (name.startsWith("$") || given === undefined || given === null) continue;
    const member = schema.members.find(({ localName }) => localName === name);
    if (!member) refuse(path, `has no field ${name}; it has: ${names()}`);
    const inner = `${path}.${name}`;
    if (member.kind === "oneof") {
      const choice = given as { case?: string; value?: unknown };
      const field = member.fields.find(({ localName }) => localName === choice.case);
      if (!field && !("case" in Object(given) && choice.case === undefined)) {
        refuse(
          inner,
          `must be { case, value }, with a case of: ${member.fields.map(({ localName }) => localName).join(", ")}`,
        );
      }
      if (field?.message) checkRequest(field.message, choice.value, inner);
    } else if (member.fieldKind === "list" && !Array.isArray(given)) {
      refuse(inner, "must be an array");
    } else if (member.message) {
      const all = member.fieldKind === "message" ? [given] : Object.values(given);
      for (const each of all) checkRequest(member.message, each, inner);
    }
  }
}
