import { Code, ConnectError } from "@connectrpc/connect";
import { customAlphabet } from "nanoid";

import { asCallError, reasonOf, wasRefused } from "./errors.js";
import { checkedUrls, type ClientOptions } from "./options.js";

const newCallId = customAlphabet("123456789", 19);

export interface Attempt {
  url: string;
  header: Headers;
  timeoutMs: number | undefined;
}

export interface Call {
  /** "safe" if it may be sent again although it may have taken effect; "never" if its input is gone. */
  repeat: "safe" | "unsafe" | "never";
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
  header?: HeadersInit | undefined;
}

/** Rejects as soon as the signal aborts. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      clearTimeout(timer);
      reject(ConnectError.from(signal?.reason, Code.Canceled));
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, milliseconds);
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort, { once: true });
  });
}

/** Takes turns among the servers, repeats what is safe to repeat, and keeps a cluster's position. */
export class Servers {
  readonly urls: readonly string[];
  readonly #options: ClientOptions;
  #turn = 0;
  #position = 0n;
  readonly #sendsPosition: boolean;
  #isCluster = false;

  constructor(options: ClientOptions) {
    this.urls = checkedUrls(options);
    this.#options = options;
    this.#sendsPosition = options.session === true || options.maxLagMs !== undefined;
  }

  get position(): bigint {
    return this.#position;
  }

  advance(position: bigint): void {
    if (position > this.#position) this.#position = position;
  }

  /** Call it with the trailer of each reply. */
  note(trailer: Headers): void {
    const position = trailer.get("snapgraph-position");
    if (position === null) return;
    this.#isCluster = true;
    this.advance(BigInt(position));
  }

  async run<T>(call: Call, attempt: (attempt: Attempt) => Promise<T>): Promise<T> {
    const header = this.#header(call);
    const deadline = performance.now() + ((call.timeoutMs ?? this.#options.timeoutMs) || Infinity);
    let turn = this.#turn++;
    let firstFailure: number | undefined;
    for (let number = 1; ; number++) {
      const url = this.urls[turn++ % this.urls.length] as string;
      const left = Math.max(Math.ceil(deadline - performance.now()), 1);
      try {
        return await attempt({ url, header, timeoutMs: left < Infinity ? left : undefined });
      } catch (thrown) {
        const error = asCallError(thrown, url);
        this.note(error.metadata);
        // A server that has restarted lacks the leases that the others hold.
        if (reasonOf(error) === "NOT_PINNED" && number < this.urls.length) continue;
        // Another server is tried at once.
        const isNewRound = number % this.urls.length === 0;
        const wait = isNewRound ? Math.min(10 * 2 ** number, 500) * (0.5 + Math.random()) : 0;
        firstFailure ??= performance.now();
        const patience = this.#options.patienceMs ?? (this.#isCluster ? 30_000 : 5000);
        const isLate = performance.now() + wait >= Math.min(firstFailure + patience, deadline);
        if (isLate || !this.#mayRepeat(call, error)) throw error;
        await pause(wait, call.signal);
      }
    }
  }

  #mayRepeat({ repeat }: Call, error: ConnectError): boolean {
    if (error.code !== Code.Unavailable || repeat === "never") return false;
    // A cluster applies only one of the attempts that have the same call id.
    return repeat === "safe" || this.#isCluster || wasRefused(error);
  }

  #header(call: Call): Headers {
    const { token, maxLagMs } = this.#options;
    const header = new Headers(call.header);
    if (token) header.set("authorization", `Bearer ${token.trim()}`);
    if (call.repeat !== "safe") header.set("snapgraph-call-id", newCallId());
    if (this.#sendsPosition) header.set("snapgraph-position", String(this.#position));
    if (maxLagMs !== undefined) header.set("snapgraph-max-lag-ms", String(Math.floor(maxLagMs)));
    return header;
  }
}
