"""What HTTP costs beside gRPC."""

import json
import subprocess
from collections.abc import Sequence
from typing import Any

from common import Inputs, medians_in_turn, print_table, scratch_server
from harness import BUILD, ROOT, Server

CALLS = 6000


def time_calls(server: Server, graph: str, seeds: Sequence[str], **options: Any) -> list[str]:
    requests = (
        {"graph": graph, "query": {"seeds": [{"node": seeds[i % len(seeds)]}]}, "options": options}
        for i in range(CALLS)
    )
    printed = subprocess.check_output(
        [BUILD / "bin/http_bench", server.address, server.http_address],
        input="".join(json.dumps(request) + "\n" for request in requests),
        text=True,
    )
    grpc, *others = json.loads(printed)
    return [f"{grpc:,.0f}", *(f"{time:,.0f} ({time / grpc:.2f})" for time in others)]


def http_speed(inputs: Inputs) -> None:
    films = inputs.data / "events/movietweetings"
    with scratch_server("--http", "127.0.0.1:0") as server:
        server.json(
            "import",
            "shop",
            ROOT / "examples/purchases.csv",
            "--kinds",
            "customer,product",
            "--unweighted",
        )
        server.json("import", "films", films / "events.tsv.gz", "--kinds", "user,item")
        for name in ("titles", "tags"):
            server.json("attributes", "films", films / f"{name}.tsv.gz", "--kind", "item")
        server.json("import", "blogs", inputs.edges("blogcatalog"))
        users = [f"user:{number}" for number in range(1, CALLS)]
        rows = [
            ["The example shop", *time_calls(server, "shop", ["customer:1", "customer:2"])],
            ["blogcatalog", *time_calls(server, "blogs", inputs.some_keys("blogcatalog", CALLS))],
            ["movietweetings", *time_calls(server, "films", users)],
            [
                "The same, with titles, tags and two reasons each",
                *time_calls(server, "films", users, fields=["*"], reasons=2),
            ],
        ]
        print_table(["Recommendation", "gRPC", "HTTP, binary", "HTTP, JSON"], rows)

        edges, url = inputs.edges("million"), f"http://{server.http_address}/graphs/g?force"
        curl = ["curl", "--silent", "--fail", "--noproxy", "*", "-T", str(edges), url]
        grpc, http = medians_in_turn(
            3,
            lambda: server.json("import", "g", edges, "--force"),
            lambda: subprocess.check_output(curl),
        )
        print_table(
            ["Import", "Command line", "curl"], [["million", f"{grpc:.1f} s", f"{http:.1f} s"]]
        )
