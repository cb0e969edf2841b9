// usage: node failover.mjs PID URL...
//
// Adds to one edge through a cluster's servers, kills the one of this PID meanwhile, and prints what
// a second client then reads at the first one's position. tests/cluster/test_failover.py runs it.

import { createClient } from "snapgraph";

const [pid, ...url] = process.argv.slice(2);
const writer = createClient({ url });
const graph = "counted";
await writer.createGraph({ graph });
const mutations = [{ change: { case: "addToEdge", value: { source: "a", target: "b" } } }];

async function work(worker) {
  for (let i = 0; i < 25; i++) {
    if (worker === 0 && i === 10) process.kill(Number(pid), "SIGKILL");
    await writer.write({ graph, mutations });
    await writer.importFile(`graph-${worker}-${i}`, "a b");
  }
}
await Promise.all([0, 1, 2, 3].map(work));

const reader = createClient({ url, session: true });
reader.position = writer.position;
const { neighbors } = await reader.listNeighbors({ graph, node: "a" });
console.log(JSON.stringify({ weight: neighbors[0].weight, position: Number(writer.position) }));
