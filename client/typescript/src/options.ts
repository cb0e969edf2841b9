export interface ClientOptions {
  /** The server's --http address, as in "http://127.0.0.1:8080"; or those of a cluster's servers. */
  url: string | readonly string[];
  /** Default: SNAPGRAPH_TOKEN in the environment. */
  token?: string | undefined;
  /** Send the token to another machine without TLS, as within a service mesh. */
  plaintext?: boolean | undefined;
  /** For a call with all of its attempts, unless the call gives its own. Default: none. */
  timeoutMs?: number | undefined;
  /** How long after its first failure a call is tried again. Default: 5 s; in a cluster, 30 s. */
  patienceMs?: number | undefined;
  /** In a cluster, read at least what this client has seen, and not all acknowledged writes. */
  session?: boolean | undefined;
  /** Likewise, and at least the writes of so long ago. */
  maxLagMs?: number | undefined;
  /** In place of the global one, as for a client certificate. */
  fetch?: typeof globalThis.fetch | undefined;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The servers' URLs, without a last slash. Throws a TypeError if the options are unusable. */
export function checkedUrls(options: ClientOptions): string[] {
  const urls = [options.url].flat();
  if (urls.length === 0) throw new TypeError("url names no server");
  return urls.map((url) => {
    if (!/^https?:\/\//.test(url)) {
      throw new TypeError(`url must start with http:// or https://, unlike ${JSON.stringify(url)}`);
    }
    const { protocol, hostname } = new URL(url);
    if (options.token && protocol === "http:" && !LOOPBACK.test(hostname) && !options.plaintext) {
      throw new TypeError(
        `the token would reach ${hostname} unencrypted; use https, or set plaintext`,
      );
    }
    return url.replace(/\/+$/, "");
  });
}
