"""A warm embedding, beside the textbook push on flat arrays."""

import statistics
import subprocess
import tempfile
from pathlib import Path

from common import GRAPHS, Inputs, print_table
from harness import BUILD

ALPHAS = [0.15, 0.2609]
EPSILON = 1e-5
ROUNDS = 5


def time_in_turn(peer: Path, edges: Path, directory: Path) -> list[tuple[float, float]]:
    """Our median microseconds and the peer's, for each alpha."""
    command = [BUILD / "bin/push_bench", edges, directory]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:

        def both(alpha: float) -> tuple[float, float]:
            assert run.stdout
            print(alpha, file=run.stdin, flush=True)
            ours, settled = map(float, run.stdout.readline().split())
            files = [str(directory / name) for name in ["edges.txt", "seeds.txt"]]
            words = subprocess.check_output([str(peer), *files, str(alpha), str(EPSILON)]).split()
            if abs(float(words[2]) - settled) > 0.02:
                raise RuntimeError("the two pushes do not go equally far")
            return ours, float(words[0])

        both(min(ALPHAS))  # It fills the cache.
        columns = [zip(*(both(alpha) for _ in range(ROUNDS)), strict=True) for alpha in ALPHAS]
    return [(statistics.median(ours), statistics.median(theirs)) for ours, theirs in columns]


def push_speed(inputs: Inputs) -> None:
    source = Path(str(inputs.reference.__file__)).with_name("textbook_push.cc")
    peer = BUILD / "textbook_push"
    subprocess.run(["g++", "-O3", "-march=native", "-std=c++20", source, "-o", peer], check=True)
    rows, ratios = [], []
    for name in GRAPHS:
        with tempfile.TemporaryDirectory(dir=BUILD) as directory:
            times = time_in_turn(peer, inputs.edges(name), Path(directory))
        ratios.append([theirs / ours for ours, theirs in times])
        rows.append([name])
        for ours, theirs in times:
            rows[-1] += [f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.2f}"]
    rows.append(["geometric mean"])
    for column in zip(*ratios, strict=True):
        rows[-1] += ["", "", f"{statistics.geometric_mean(column):.2f}"]
    names = (name for alpha in ALPHAS for name in [f"Alpha {alpha}: ours", "Textbook", "Ratio"])
    print_table(["Graph", *names], rows)
