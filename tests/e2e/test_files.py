"""Graph files in, and graphs and vectors out, by the command line."""

import csv
import gzip
import json
import random
import subprocess

import numpy as np
import pytest

from harness import ROOT

DATA = ROOT / "tests/data"
STOPS = ["Dock", "Mill", "Park", "Zoo", "Farm"]
TRAMS = {("Dock", "Mill"): 2, ("Mill", "Park"): 0.5, ("Dock", "Park"): 1, ("Park", "Zoo"): 3}
ODD_KEYS = [
    "=1+1",
    "<b>",
    "-1",
    "-x",
    "+a",
    "@b",
    "'q",
    '"',
    "a,b",
    "a\tb",
    " a ",
    "#tag",
    "%",
    "source",
    "7 #8",
    "\ufeffa",
    "Zoë",
    "---",
]


def zstd(*arguments, data):
    return subprocess.check_output(["zstd", "-c", *arguments], input=data)


def contents(client, name):
    """All that an export must carry."""
    data = client.graph(name).export()
    info = data.info
    edges = {
        (tuple(ends) if info.directed else tuple(sorted(ends))): weight
        for *ends, weight in data.edges()
    }
    assert (len(edges), len(data.nodes())) == (info.edges, info.nodes)
    return edges, data.nodes(), sorted(data.hidden), info.directed, info.kinds, info.scale


@pytest.mark.parametrize("packing", ["plain", "gzip", "zstd", "utf-16", "crlf"])
@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("csv", "edges"),
        ("snap.txt", "edges"),
        ("konect", "edges"),
        ("export.tsv", "edges"),
        ("edgelist", "networkx"),
        ("adjlist", "adjlist"),
        ("mtx", "mtx"),
        ("dense.mtx", "mtx"),
        ("matrix.csv", "matrix"),
        ("graph", "metis"),
        ("net", "pajek"),
        ("gml", "gml"),
        ("graphml", "graphml"),
        ("json", "node-link"),
    ],
)
def test_every_format_gives_the_same_graph(server, client, tmp_path, name, form, packing):
    plain = (DATA / f"trams.{name}").read_bytes()
    path = tmp_path / (f"trams.{name}" + {"gzip": ".gz", "zstd": ".zst"}.get(packing, ""))
    pack = {
        "plain": bytes,
        "gzip": gzip.compress,
        "zstd": lambda data: zstd(data=data),
        "utf-16": lambda data: data.decode().encode("utf-16"),
        "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    }
    path.write_bytes(pack[packing](plain))
    (summary,) = server.json("import", "g", path, "--replace")
    assert (summary["format"], summary["notes"]) == (form, [])

    edges, nodes, *_ = contents(client, "g")
    stop = {key: STOPS[int(key) - 1] if key.isdigit() else key for key in nodes}
    assert set(stop.values()) == set(
        STOPS[: 4 if name in ["snap.txt", "konect", "edgelist"] else 5]
    )
    expected = dict.fromkeys(TRAMS, 1) if name in ["snap.txt", "adjlist"] else TRAMS
    assert {(stop[a], stop[b]): weight for (a, b), weight in edges.items()} == expected


def test_an_import_ends_with_what_it_understood_and_a_dry_run_with_only_that(server, load):
    before = load("x y\n")
    text = "From;To;Score\na;b;0,5\nb;a;2\nc;c;1\nd;e;0\n"
    result = server.run("import", "g", "-", "--dry-run", stdin=text)
    assert result.stdout == (
        "Read 4 rows as an edge list: semicolon-separated; source 'From', target 'To', weight "
        "'Score'\n"
        "Would import g: 5 nodes, 2 undirected edges (1 repeat merged, 1 zero weight, 1 "
        "self-loop)\n"
    )
    assert server.json("info", "g")[0].items() <= before.items()
    (dry,) = server.json("import", "new", "-", "--dry-run", stdin=text)
    assert "new" not in [graph["graph"] for graph in server.json("list")]
    assert server.json("import", "new", "-", stdin=text) == [
        dry | {"dry_run": False, "revision": 1, "structure_revision": 1}
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: zstd(data=b"a b\n" * 1000)[:-3], "truncated or damaged"),
        (lambda: b"PK\x03\x04" + bytes(100), "unpack"),
        (lambda: b"a " + b"x" * 4097 + b"\n", "4096"),
        (lambda: zstd(data=b"x" * (300 << 20)), "longer than 1 MiB"),
        (lambda: b"a b\n" * 500_000 + b"\xff\n", "line 500001: this is not UTF-8"),
    ],
)
def test_a_file_that_is_damaged_or_past_a_limit_replaces_nothing(
    server, load, tmp_path, content, message
):
    before = load("a b\n")
    (tmp_path / "f").write_bytes(content())
    assert message in server.run("import", "g", tmp_path / "f", "--replace").stderr
    assert server.json("info", "g")[0].items() <= before.items()


def test_an_import_that_is_abandoned_frees_its_place(server, load):
    for _ in range(20):  # More than may be open at once.
        with subprocess.Popen(server.command("import", "cut", "-"), stdin=subprocess.PIPE) as cut:
            cut.stdin.write(b"a b\n" * 300_000)
            cut.stdin.flush()
            cut.kill()
    assert load("a b\n")["edges"] == 1
    assert "cut" not in [graph["graph"] for graph in server.json("list")]


@pytest.mark.parametrize(
    ("seed", "name"), list(enumerate(["g.csv", "g.tsv", "g.csv.gz", "g.txt.zst"]))
)
def test_an_export_imports_back_to_the_same_graph(server, client, tmp_path, seed, name):
    rng = random.Random(seed)
    graph = client.create(
        f"out{seed}",
        directed=seed % 2 == 1,
        kinds=["u", "i"][:seed],
        scale=[None, 1000 / 3][seed // 2],
    )
    keys = ODD_KEYS + [f"{kind}:{i}" for kind in "ui" for i in range(20)]
    weights = [1, 0.1, 1e-40, 3e38, 1.7e9]
    graph.add_edges(
        [(rng.choice(keys), rng.choice(keys), rng.choice(weights)) for _ in range(60)], kinds=()
    )
    graph.add_nodes(keys, kinds=())
    graph.remove_nodes(rng.sample(keys, 5), kinds=())
    graph.hide(rng.sample(keys, 15), kinds=())
    server.json("export", graph.name, tmp_path / name)
    server.json("import", f"file{seed}", tmp_path / name)
    assert contents(client, f"file{seed}") == contents(client, graph.name)
    client.load(f"python{seed}", graph.export())
    assert contents(client, f"python{seed}") == contents(client, graph.name)


def test_a_large_export_is_whole_and_of_one_revision(server, client, load):
    load("".join(f"hub {i:050}\n{i:050} {i + 1:050}\n" for i in range(60_000)))
    before = contents(client, "g")
    with subprocess.Popen(
        server.command("export", "g", "-"), stdout=subprocess.PIPE, text=True
    ) as export:
        header = export.stdout.readline()
        client.graph("g").remove_nodes("hub")
        load(header + export.stdout.read(), name="back")
    assert contents(client, "back") == before


def test_an_empty_graph_makes_the_round_trip(server, load):
    server.json("create", "empty", "--directed")
    summary = load(server.run("export", "empty", "-").stdout)
    assert (summary["nodes"], summary["directed"]) == (0, True)


def test_no_cell_of_an_export_is_a_formula(server, client, tmp_path):
    client.load("g", [(key, "x") for key in ODD_KEYS], replace=True)
    server.json("export", "g", tmp_path / "g.csv")
    with (tmp_path / "g.csv").open(newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert {cell for cell in cells if cell.startswith(tuple("=+-@\t "))} == {"-1"}
    assert {"'=1+1", "<b>"} <= cells


def test_an_export_adds_to_a_live_graph(server, client, load):
    load("a b 2\nc c 0\nd d 1\n")
    client.graph("g").hide("d")
    server.json("create", "live")
    server.json("add", "live", "-", stdin=server.run("export", "g", "-").stdout)
    assert contents(client, "live") == contents(client, "g")
    assert "only import reads" in server.run("add", "live", DATA / "trams.gml").stderr


def test_a_failed_export_leaves_the_earlier_file(server, load, tmp_path):
    load("a b\nb c\n'two words' c\n".replace("'", '"'))
    for name in ["g.csv", "g.gml", "g.vec"]:
        (tmp_path / name).write_text("earlier")
    assert "no graph" in server.run("export", "absent", tmp_path / "g.csv").stderr
    assert "would mislead" in server.run("export", "g", tmp_path / "g.gml").stderr
    assert "has a blank" in server.run("embed", "g", "--all", "--out", tmp_path / "g.vec").stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"] * 3


def test_an_export_keeps_the_earlier_files_mode_and_links(server, load, tmp_path):
    load("a b\n")
    (tmp_path / "real.csv").touch(0o600)
    (tmp_path / "link.csv").symlink_to("real.csv")
    server.json("export", "g", tmp_path / "link.csv")
    assert (tmp_path / "real.csv").read_text().endswith("a,b,1,\n")
    assert (tmp_path / "real.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("packing", ["", ".gz", ".zst"])
def test_vectors_are_the_same_in_every_format(server, load, tmp_path, packing):
    def written(name):
        server.json("embed", "g", *keys, "--dim", 16, "--out", tmp_path / (name + packing))
        unpack = {"": bytes, ".gz": gzip.decompress, ".zst": lambda data: zstd("-d", data=data)}
        return unpack[packing]((tmp_path / (name + packing)).read_bytes()).decode().splitlines()

    load("=1+1 <b>\n<b> Zoë\nZoë d\n")
    keys = ["Zoë", "=1+1", "<b>"]
    server.json("embed", "g", *keys, "--dim", 16, "--out", tmp_path / "x.npy")
    expected = np.load(tmp_path / "x.npy")
    assert (tmp_path / "x.keys.txt").read_text().splitlines() == keys

    size, *rows = (line.split(" ") for line in written("x.vec"))
    assert (size, [row[0] for row in rows]) == (["3", "16"], keys)
    np.testing.assert_array_equal(np.array([row[1:] for row in rows], np.float32), expected)

    objects = [json.loads(line) for line in written("x.jsonl")]
    assert [each["node"] for each in objects] == keys
    np.testing.assert_array_equal(
        np.array([each["vector"] for each in objects], np.float32), expected
    )
    names = {"x.npy", "x.keys.txt", "x.meta.json", f"x.vec{packing}", f"x.jsonl{packing}"}
    assert {path.name for path in tmp_path.iterdir()} == names
