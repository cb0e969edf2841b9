// tests/web/test_typescript.py runs this against a server with tokens, whose address is in URL.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { test } from "node:test";

import { createClient as createConnectClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { Code, createClient, reasonOf, Snapgraph, toJson, valuesOf } from "snapgraph";

const url = process.env.URL;
const token = "admin-0123456789abcdef";
const client = createClient({ url, token });
const graph = "shop";
const purchases = await readFile("examples/purchases.csv");
const layout = { kinds: ["customer", "product"], unweighted: true };
await client.importFile(graph, purchases, layout);

async function all(replies) {
  const list = [];
  for await (const reply of replies) list.push(reply);
  return list;
}

/** A client whose first calls reach the server, and lose their replies. */
function losing(replies, options) {
  const sent = [];
  const lossy = async (...call) => {
    sent.push(call);
    const response = await fetch(...call);
    if (sent.length > replies) return response;
    await response.arrayBuffer();
    throw new TypeError("fetch failed");
  };
  return { sent, client: createClient({ url, token, fetch: lossy, ...options }) };
}

async function closedUrl() {
  const server = createServer().listen(0, "127.0.0.1");
  await new Promise((resolve) => server.once("listening", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return `http://127.0.0.1:${port}`;
}

test("Connect's own client calls the server, in JSON and in binary", async () => {
  const headers = { authorization: `Bearer ${token}` };
  for (const useBinaryFormat of [false, true]) {
    const plain = createConnectClient(
      Snapgraph,
      createConnectTransport({ baseUrl: url, useBinaryFormat }),
    );
    assert.equal((await plain.getGraph({ graph }, { headers })).edges, 57n);
    const [{ embeddings }] = await all(
      plain.batchEmbed({ graph, nodes: ["customer:1"] }, { headers }),
    );
    assert.equal(embeddings[0].vector.length, 512);
    await assert.rejects(plain.getGraph({ graph }), { code: Code.Unauthenticated });
    await assert.rejects(all(plain.embedAll({ graph: "none" }, { headers })), {
      code: Code.NotFound,
    });
  }
});

test("errors have their code and their reason", async () => {
  const reason = (call) => call.then(assert.fail, reasonOf);
  assert.equal(await reason(client.getGraph({ graph: "none" })), "NO_SUCH_GRAPH");
  assert.equal(await reason(all(client.listNodes({ graph, nodes: ["none"] }))), "NO_SUCH_NODE");
  assert.equal(await reason(client.importAttributesFile("none", "id,a\nb,1")), "NO_SUCH_GRAPH");
  await assert.rejects(client.importFile(graph, purchases, layout), { code: Code.AlreadyExists });
  await assert.rejects(client.importFile("other", purchases), /--unweighted/);
});

test("a write whose reply is lost counts once", async () => {
  const lossy = losing(2);
  const edge = { source: "customer:new", target: "product:map" };
  const request = { graph, mutations: [{ change: { case: "addToEdge", value: edge } }] };
  assert.equal((await lossy.client.write(request)).repeated, true);
  assert.equal((await lossy.client.write(request)).repeated, false);
  const { neighbors } = await client.listNeighbors({ graph, node: edge.source });
  assert.deepEqual([lossy.sent.length, neighbors[0].weight], [4, 2]);
});

test("reads and attributes are repeated, and other changes are not", async () => {
  const [{ results }] = await all(
    losing(1).client.pageRank({ graph, seeds: [{ node: "customer:1" }] }),
  );
  assert.equal(results[0].node, "customer:1");
  const attributes = await losing(1).client.importAttributesFile(graph, "id,a\nproduct:new,1", {
    requestId: undefined,
  });
  assert.equal(attributes.nodesAdded, 1n);
  for (const change of [
    (each) => each.createGraph({ graph: "once" }),
    (each) => each.importFile("twice", "a b"),
  ]) {
    const lossy = losing(1);
    await assert.rejects(change(lossy.client), { code: Code.Unavailable });
    assert.equal(lossy.sent.length, 1);
  }
});

test("any call goes past a server that is not listening", async () => {
  const pair = createClient({ url: [await closedUrl(), `${url}/`], token });
  assert.equal((await pair.createGraph({ graph: "second" })).name, "second");
});

test("patience, a timeout and a signal each end the retries", async () => {
  const never = (options) => losing(Infinity, { patienceMs: 1e9, ...options }).client;
  await assert.rejects(never({ patienceMs: 50 }).listGraphs({}), { code: Code.Unavailable });
  await assert.rejects(never({ timeoutMs: 200 }).listGraphs({}), ({ code }) =>
    [Code.Unavailable, Code.DeadlineExceeded].includes(code),
  );
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 100);
  await assert.rejects(never().listGraphs({}, { signal: stop.signal }), { code: Code.Canceled });
});

test("a stream is uploaded, and a job is awaited", async () => {
  const imported = await client.importFile("streamed", new Blob([purchases]).stream(), {
    ...layout,
    skipBadRows: true,
  });
  assert.equal(imported.graph.edges, 57n);
  const { reply } = await client.awaitJob(await client.evaluate({ graph: "streamed" }));
  assert.equal(reply.value.methods.at(-1).method, "best_sellers");
});

test("a request that would be sent as something else is refused", async () => {
  const query = { seeds: [{ node: "customer:1" }] };
  const edge = { source: "customer:1", target: "product:map", time: new Date() };
  for (const [call, message] of [
    [
      () => client.recommend({ graph, query, options: { filtr: "a" } }),
      /options has no field filtr/,
    ],
    [() => client.recommend({ graph, query, options: { fields: "title" } }), /must be an array/],
    [() => client.trending({ graph, parameters: { name: "garden" } }), /must be an object/],
    [() => client.write({ graph, mutations: [{ change: { setEdge: edge } }] }), /case, value/],
    [
      () => client.write({ graph, mutations: [{ change: { case: "setEdge", value: edge } }] }),
      /Date/,
    ],
    [() => all(client.listNodes({ graph, node: "a" })), /no field node/],
  ]) {
    await assert.rejects(call, { code: Code.InvalidArgument, message });
  }
});

test("replies become plain JSON and plain values", async () => {
  await client.importAttributesFile(graph, await readFile("examples/products.csv"), {
    kind: "product",
  });
  const [reply] = await all(
    client.listNodes({ graph, nodes: ["product:map"], fields: ["title", "category"] }),
  );
  assert.deepEqual(valuesOf(reply.nodes[0].fields), { title: "Trail map", category: ["camping"] });
  assert.equal(JSON.parse(JSON.stringify(toJson(reply))).nodes[0].fields.title.text, "Trail map");
});

test("a stream that is left early is closed", async () => {
  const signals = [];
  const watching = (target, init) => (signals.push(init.signal), fetch(target, init));
  const replies = createClient({ url, token, fetch: watching }).embedAll({
    graph,
    options: { dim: 65536n },
  });
  for await (const reply of replies) if (reply.total > reply.embeddings.length) break;
  assert.deepEqual(
    signals.map(({ aborted }) => aborted),
    [true],
  );
});

test("a token does not leave the machine unencrypted", () => {
  assert.throws(() => createClient({ url: "http://graphs.example", token }), /plaintext/);
  assert.throws(() => createClient({ url: "localhost:8080" }), /http:/);
});
