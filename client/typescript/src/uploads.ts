import { type DescMessage, fromJsonString, type MessageShape } from "@bufbuild/protobuf";
import { type CallOptions, Code, ConnectError } from "@connectrpc/connect";

import { errorOfResponse } from "./errors.js";
import type { Call, Servers } from "./servers.js";

/** A file's contents, packed or not. A stream is sent only once. */
export type FileContents = Blob | Uint8Array | string | ReadableStream<Uint8Array>;

/** The command line's options without their dashes, as in `{ kinds: ["user", "item"], replace: true }`. */
export type FileOptions = Record<string, string | number | boolean | readonly string[] | undefined>;

export interface Upload<Reply extends DescMessage> {
  path: string;
  reply: Reply;
  repeat: Call["repeat"];
  contents: FileContents;
  options: FileOptions;
}

function queryOf(options: FileOptions): URLSearchParams {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(options)) {
    const dashed = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (value !== undefined) query.set(dashed, String(value));
  }
  return query;
}

function trailerOf(response: Response): Headers {
  const prefix = "trailer-";
  const trailing = [...response.headers].filter(([name]) => name.startsWith(prefix));
  return new Headers(
    trailing.map(([name, value]): [string, string] => [name.slice(prefix.length), value]),
  );
}

export function upload<Reply extends DescMessage>(
  servers: Servers,
  fetch: typeof globalThis.fetch,
  { path, reply, repeat, contents, options }: Upload<Reply>,
  { signal, timeoutMs, headers }: CallOptions = {},
): Promise<MessageShape<Reply>> {
  const isStream = contents instanceof ReadableStream;
  const call: Call = { repeat: isStream ? "never" : repeat, signal, timeoutMs, header: headers };
  return servers.run(call, async (attempt) => {
    const stop = new AbortController();
    const abort = (): void => stop.abort(ConnectError.from(signal?.reason, Code.Canceled));
    const expire = (): void =>
      stop.abort(new ConnectError("the upload timed out", Code.DeadlineExceeded));
    const timer =
      attempt.timeoutMs === undefined ? undefined : setTimeout(expire, attempt.timeoutMs);
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
    try {
      const response = await fetch(`${attempt.url}${path}?${queryOf(options)}`, {
        method: "PUT",
        headers: attempt.header,
        body: contents,
        duplex: "half",
        redirect: "error", // To follow one, fetch would keep the whole file in memory.
        signal: stop.signal,
      } as RequestInit);
      const trailer = trailerOf(response);
      if (!response.ok) throw await errorOfResponse(response, trailer);
      servers.note(trailer);
      return fromJsonString(reply, await response.text(), { ignoreUnknownFields: true });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  });
}
