import {
  type CallOptions,
  type Client as ConnectClient,
  Code,
  ConnectError,
  createClient as createConnectClient,
} from "@connectrpc/connect";
import { nanoid } from "nanoid";

import {
  type ImportAttributesResponse,
  ImportAttributesResponseSchema,
} from "./gen/snapgraph/v1/attributes_pb.js";
import {
  type ImportGraphResponse,
  ImportGraphResponseSchema,
} from "./gen/snapgraph/v1/graphs_pb.js";
import { type Job, Job_State, type JobResult } from "./gen/snapgraph/v1/jobs_pb.js";
import { Snapgraph } from "./gen/snapgraph/v1/snapgraph_pb.js";
import type { ClientOptions } from "./options.js";
import { pause, Servers } from "./servers.js";
import { createTransport } from "./transport.js";
import { type FileContents, type FileOptions, upload } from "./uploads.js";

type Methods = typeof Snapgraph.method;

/** The methods that take one request. `fetch` cannot call the others. */
type Callable = {
  [Name in keyof Methods]: Methods[Name]["methodKind"] extends "unary" | "server_streaming"
    ? Name
    : never;
}[keyof Methods];

/** The service's methods, as snapgraph.proto describes them, and these. */
export interface Client extends Pick<ConnectClient<typeof Snapgraph>, Callable> {
  /** Makes a graph of a file, as `snapgraph import` does. */
  importFile(
    graph: string,
    contents: FileContents,
    options?: FileOptions,
    call?: CallOptions,
  ): Promise<ImportGraphResponse>;

  /** Sets attributes from a file, as `snapgraph attributes` does. */
  importAttributesFile(
    graph: string,
    contents: FileContents,
    options?: FileOptions,
    call?: CallOptions,
  ): Promise<ImportAttributesResponse>;

  /** Waits for a job, and throws its error if it fails. An abort leaves the job running. */
  awaitJob(job: Job, call?: Pick<CallOptions, "signal">): Promise<JobResult>;

  /** How far this client has seen a cluster's log. Assign another client's to see its writes. */
  position: bigint;
}

type StreamMethod = (request: unknown, call?: CallOptions) => AsyncIterable<unknown>;

/** Connect leaves a stream open when its loop is left early, and it would hold a slot on the server. */
function closingStreams(methods: object): object {
  const streams = Snapgraph.methods.filter(({ methodKind }) => methodKind === "server_streaming");
  const entries = streams.map(({ localName }): [string, StreamMethod] => [
    localName,
    async function* (request, call) {
      const stop = new AbortController();
      const abort = (): void => stop.abort(call?.signal?.reason);
      call?.signal?.addEventListener("abort", abort);
      if (call?.signal?.aborted) abort();
      try {
        const method = (methods as Record<string, StreamMethod>)[localName] as StreamMethod;
        yield* method(request, { ...call, signal: stop.signal });
      } finally {
        call?.signal?.removeEventListener("abort", abort);
        stop.abort();
      }
    },
  ]);
  return Object.fromEntries(entries);
}

export function createClient(options: ClientOptions): Client {
  const { process } = globalThis as { process?: { env?: Record<string, string> } };
  const servers = new Servers({
    ...options,
    token: options.token ?? process?.env?.SNAPGRAPH_TOKEN,
  });
  const fetch = options.fetch ?? ((...call) => globalThis.fetch(...call));
  const methods = createConnectClient(Snapgraph, createTransport(servers, fetch));
  const pathOf = (graph: string): string => `/graphs/${encodeURIComponent(graph)}`;
  return {
    ...methods,
    ...closingStreams(methods),

    importFile: (graph, contents, file = {}, call) =>
      upload(
        servers,
        fetch,
        {
          path: pathOf(graph),
          reply: ImportGraphResponseSchema,
          repeat: "unsafe",
          contents,
          options: file,
        },
        call,
      ),

    importAttributesFile: (graph, contents, file = {}, call) =>
      upload(
        servers,
        fetch,
        {
          path: `${pathOf(graph)}/attributes`,
          reply: ImportAttributesResponseSchema,
          repeat: "safe",
          contents,
          options: { ...file, requestId: file.requestId || nanoid() },
        },
        call,
      ),

    async awaitJob({ id }, call) {
      for (let wait = 10; ; wait = Math.min(2 * wait, 500)) {
        const { state, result, errorCode, errorMessage } = await methods.getJob({ id }, call);
        if (result) return result;
        if (state === Job_State.FAILED || state === Job_State.CANCELLED) {
          throw new ConnectError(errorMessage, errorCode || Code.Unknown);
        }
        await pause(wait, call?.signal);
      }
    },

    get position() {
      return servers.position;
    },
    set position(position) {
      servers.advance(BigInt(position));
    },
  };
}
