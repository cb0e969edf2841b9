import { Code, ConnectError } from "@connectrpc/connect";

/** Which of its causes a status has, such as "NO_SUCH_NODE" or "BUSY"; snapgraph.proto lists them. */
export function reasonOf(error: unknown): string | undefined {
  return ConnectError.from(error).metadata.get("snapgraph-reason") ?? undefined;
}

/** `thrown` as a ConnectError, which is Unavailable if the connection failed. */
export function asCallError(thrown: unknown, url: string): ConnectError {
  const error = ConnectError.from(thrown);
  // That is how fetch reports any failure of the network.
  if (error.code !== Code.Unknown || !(error.cause instanceof TypeError)) return error;
  const cause = error.cause.cause ?? error.cause;
  const detail = cause instanceof Error && cause.message ? cause.message : error.rawMessage;
  // Another attempt would take as long.
  if (/^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(String((cause as { code?: unknown }).code))) {
    const remedy = "start a job, or pass a fetch without that limit";
    return new ConnectError(
      `Node's fetch waits for 5 minutes at most; ${remedy}`,
      Code.DeadlineExceeded,
    );
  }
  return new ConnectError(`the call to ${url} failed: ${detail}`, Code.Unavailable, {}, [], cause);
}

/** Whether the call surely had no effect, so that any call may be sent again. */
export function wasRefused(error: ConnectError): boolean {
  const cause = error.cause as { code?: unknown } | undefined;
  return reasonOf(error) === "BUSY" || cause?.code === "ECONNREFUSED";
}

/** For a reply that is not 200. */
export async function errorOfResponse(response: Response, trailer: Headers): Promise<ConnectError> {
  const isOurs = response.headers.get("content-type") === "application/json";
  const { code = "", message = `HTTP ${response.status}` } = (
    isOurs ? await response.json() : {}
  ) as {
    code?: string;
    message?: string;
  };
  const name = code.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
  const fromProxy = [502, 503, 504].includes(response.status) ? Code.Unavailable : Code.Unknown;
  return new ConnectError(
    message,
    name in Code ? Code[name as keyof typeof Code] : fromProxy,
    trailer,
  );
}
