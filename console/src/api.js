// The server's HTTP API. Paths are relative, so that a proxy may serve the console under a prefix.

/** @import * as Api from "snapgraph" */

/**
 * @typedef {{
 *   CompareSignatures: [Api.CompareSignaturesRequestJson, Api.CompareSignaturesResponseJson],
 *   DescribeGraph: [Api.DescribeGraphRequestJson, Api.SignatureJson],
 *   Evaluate: [Api.EvaluateRequestJson, Api.JobJson],
 *   GetCluster: [Api.GetClusterRequestJson, Api.ClusterJson],
 *   GetJob: [Api.GetJobRequestJson, Api.JobJson],
 *   CancelJob: [Api.CancelJobRequestJson, Api.JobJson],
 *   ListGraphs: [Api.ListGraphsRequestJson, Api.ListGraphsResponseJson],
 *   ListJobs: [Api.ListJobsRequestJson, Api.ListJobsResponseJson],
 *   ListNeighbors: [Api.ListNeighborsRequestJson, Api.ListNeighborsResponseJson],
 *   ListNodes: [Api.ListNodesRequestJson, Api.ListNodesResponseJson],
 *   MeasureDrift: [Api.MeasureDriftRequestJson, Api.MeasureDriftResponseJson],
 *   PageRank: [Api.PageRankRequestJson, Api.PageRankResponseJson],
 *   Recommend: [Api.RecommendRequestJson, Api.RecommendResponseJson],
 * }} Methods
 */
/** @typedef {Api.GraphJson & {name: string}} Graph */

export class CallError extends Error {
  /** @param {{code?: string, message?: string}} error */
  constructor({ code = "unavailable", message = "The server cannot be reached." }) {
    super(message);
    this.code = code;
  }
}

export const token = {
  get: () => sessionStorage.getItem("token") ?? "",
  /** @param {string} value */
  set: (value) => sessionStorage.setItem("token", value.trim()),
};

/** @returns {Record<string, string>} */
const authorization = () => (token.get() ? { authorization: `Bearer ${token.get()}` } : {});

/** @param {string} method */
const pathOf = (method) => `snapgraph.v1.Snapgraph/${method}`;

/** @param {string | null} type @param {string} body */
function failure(type, body) {
  /** @type {{code?: string, message?: string}} */
  const details = type === "application/json" ? JSON.parse(body) : {};
  if (details.code !== "unauthenticated") return new CallError(details);
  dispatchEvent(new Event("unauthenticated"));
  return new CallError({ ...details, message: "This server needs a token." });
}

/**
 * All replies of a call.
 * @template {keyof Methods} Name
 * @param {Name} method @param {Methods[Name][0]} request @param {AbortSignal} [signal]
 * @returns {Promise<Methods[Name][1][]>}
 */
export async function stream(method, request, signal) {
  const headers = { "content-type": "application/json", ...authorization() };
  const unreachable = () => Promise.reject(new CallError({}));
  const response = await fetch(pathOf(method), {
    method: "POST",
    headers,
    body: JSON.stringify(request),
    signal,
  }).catch(unreachable);
  const body = await response.text().catch(unreachable);
  if (!response.ok) throw failure(response.headers.get("content-type"), body);
  return body
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * @template {keyof Methods} Name
 * @param {Name} method @param {Methods[Name][0]} request @param {AbortSignal} [signal]
 */
export const call = async (method, request, signal) => (await stream(method, request, signal))[0];

/** @param {AbortSignal} signal */
export async function listGraphs(signal) {
  const graphs = [];
  let pageToken = "";
  do {
    const page = await call("ListGraphs", { pageToken }, signal);
    graphs.push(...(page.graphs ?? []));
    pageToken = page.nextPageToken ?? "";
  } while (pageToken);
  return /** @type {Graph[]} */ (graphs);
}

/**
 * Sends a file. `fetch` could not report its progress.
 * @param {string} path @param {Blob} file @param {(share: number) => void} progress @param {AbortSignal} signal
 * @returns {Promise<unknown>}
 */
export function upload(path, file, progress, signal) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("PUT", path);
    request.setRequestHeader("content-type", "application/octet-stream");
    for (const [name, value] of Object.entries(authorization()))
      request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => progress(loaded / total);
    request.onloadend = () => {
      if (request.status === 200) resolve(JSON.parse(request.responseText));
      else reject(failure(request.getResponseHeader("content-type"), request.responseText));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}

/** The call as a command for a POSIX shell. It names the token, and does not show it. @param {string} method @param {object} request */
export function asCurl(method, request) {
  const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", `'\\''`)}'`;
  return [
    `curl ${quoted(new URL(pathOf(method), location.href).href)}`,
    ...(token.get() ? ['-H "Authorization: Bearer $SNAPGRAPH_TOKEN"'] : []),
    `--json ${quoted(JSON.stringify(request))}`,
  ].join(" \\\n  ");
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
