import type { DescMethod } from "@bufbuild/protobuf";
import { MethodOptions_IdempotencyLevel } from "@bufbuild/protobuf/wkt";
import type { Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { nanoid } from "nanoid";

import { asCallError } from "./errors.js";
import { Snapgraph } from "./gen/snapgraph/v1/snapgraph_pb.js";
import { checkRequest } from "./messages.js";
import type { Call, Servers } from "./servers.js";

function repeatOf(method: DescMethod): Call["repeat"] {
  const isIdempotent = method.idempotency === MethodOptions_IdempotencyLevel.IDEMPOTENT;
  return isIdempotent || method === Snapgraph.method.write ? "safe" : "unsafe";
}

function withRequestId<T extends object>(method: DescMethod, request: T): T {
  const hasId = "requestId" in request && Boolean(request.requestId);
  return method !== Snapgraph.method.write || hasId ? request : { ...request, requestId: nanoid() };
}

/** Connect's own transport, with retries. A stream is repeated only until its first reply. */
export function createTransport(servers: Servers, fetch?: typeof globalThis.fetch): Transport {
  const transports = new Map(
    servers.urls.map((baseUrl) => [
      baseUrl,
      createConnectTransport({ baseUrl, useBinaryFormat: true, fetch }),
    ]),
  );
  const to = (url: string): Transport => transports.get(url) as Transport;
  return {
    async unary(method, signal, timeoutMs, header, input, values) {
      checkRequest(method.input, input);
      const request = withRequestId(method, input);
      const response = await servers.run(
        { repeat: repeatOf(method), signal, timeoutMs, header },
        (attempt) =>
          to(attempt.url).unary(method, signal, attempt.timeoutMs, attempt.header, request, values),
      );
      servers.note(response.trailer);
      return response;
    },

    async stream(method, signal, timeoutMs, header, input, values) {
      const request = await input[Symbol.asyncIterator]().next();
      checkRequest(method.input, request.value);
      const again: typeof input = {
        [Symbol.asyncIterator]: () => ({ next: () => Promise.resolve(request) }),
      };
      return servers.run(
        { repeat: repeatOf(method), signal, timeoutMs, header },
        async (attempt) => {
          const response = await to(attempt.url).stream(
            method,
            signal,
            attempt.timeoutMs,
            attempt.header,
            again,
            values,
          );
          const replies = response.message[Symbol.asyncIterator]();
          let reply = await replies.next();
          async function* all(): typeof response.message {
            try {
              for (; !reply.done; reply = await replies.next()) yield reply.value;
            } catch (error) {
              throw asCallError(error, attempt.url);
            }
            servers.note(response.trailer);
          }
          return { ...response, message: all() };
        },
      );
    },
  };
}
