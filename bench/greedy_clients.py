"""What the heaviest loads that one client may send do to a small query beside them."""

from common import Inputs, print_table, scratch_server
from greedy import LARGE, LOADS, MEMORY_CAP, Connection, Load, peak_bytes, under
from serving import ends_of, start_load


def greedy_clients(inputs: Inputs) -> None:
    nodes = inputs.some_keys("blogcatalog", 2000)

    def flood(_: Connection) -> None:
        ends_of(start_load(server, "embed", nodes, rate=30_000, seconds=4, epsilon=1))

    cases: list[tuple[str, list[Load]]] = [("none", [])]
    cases += [(load.__name__.replace("_", " "), [load]) for load in [*LOADS, flood]]
    cases += [("all but the flood, twice each", 2 * LOADS)]
    rows = []
    for name, loads in cases:
        with scratch_server("--memory-mb", MEMORY_CAP >> 20, metrics=True) as server:
            server.json("import", "g", inputs.edges("blogcatalog"))
            server.json("import", LARGE, inputs.edges("million"))
            server.json(
                "embed", "g", "--each", "-", "--dim", 1, stdin="\n".join(nodes)
            )  # Warms it.
            small = start_load(server, "embed", nodes, rate=200, seconds=60 if loads[1:] else 8)
            with under(server, loads):
                ends = ends_of(small)
            served = ends.pop("OK")
            times = [f"{served[key]:.1f}" for key in ["p50_ms", "p99_ms", "max_ms"]]
            failed = sum(end["calls"] for end in ends.values())
            rows.append([name, *times, str(failed), f"{peak_bytes(server) >> 20:,}"])
    print_table(["Load", "p50, ms", "p99, ms", "Longest, ms", "Failed", "Peak MiB"], rows)
