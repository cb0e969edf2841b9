"""Live writes, and what they cost the reads."""

import json
import subprocess
import tempfile

from common import Inputs, print_table
from harness import BUILD


def write_speed(inputs: Inputs) -> None:
    with tempfile.TemporaryDirectory() as store:
        command = [str(BUILD / "bin/write_bench"), str(inputs.edges("million")), store]
        result = json.loads(subprocess.check_output(command))
    steady = f"{result['steady_edges_per_s']:,.0f} edges a second"
    rows = [
        [
            what,
            f"{result[ours]:,.0f}",
            base_name,
            f"{result[base]:,.0f}",
            f"{result[ours] / result[base]:.2f}",
        ]
        for what, ours, base_name, base in [
            (
                "Edges a second, in batches of 1,000",
                "edges_per_s",
                "Bare RocksDB",
                "bare_edges_per_s",
            ),
            (f"Read beside {steady}, µs", "busy_us", "Idle", "idle_us"),
            (
                "Read after a million writes, first pass, µs",
                "first_written_us",
                "Fresh import",
                "first_fresh_us",
            ),
            ("The same, second pass, µs", "warm_written_us", "Fresh import", "warm_fresh_us"),
            (
                "The same, just after a restart, µs",
                "cold_written_us",
                "Fresh import",
                "cold_fresh_us",
            ),
        ]
    ]
    print_table(["Measure", "Figure", "Beside", "Figure", "Ratio"], rows)
