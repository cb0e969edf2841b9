"""Attributes: reading them, changing them, and keeping them."""

import gzip
import io
import json

import numpy as np
import pandas as pd
import pytest

import snapgraph
from harness import Server
from snapgraph.v1 import snapgraph_pb2 as pb
from store_files import kill, restore

LOG = "user,item,time\n1,a,1600000000\n1,b,1600000100\n2,a,1600000200\n2,c,1600000300\n"
CLEAN = "item,title,genres,price,in_stock\na,Amélie,Comedy|Romance,9.5,true\nb,Up,Family,12,false\n"
EXPECTED = {
    "item:a": {"title": "Amélie", "genres": ["Comedy", "Romance"], "price": 9.5, "in_stock": True},
    "item:b": {"title": "Up", "genres": ["Family"], "price": 12, "in_stock": False},
}


@pytest.fixture
def shop(server, client):
    server.run("drop", "g")
    server.json("import", "g", "-", "--kinds", "user,item", stdin=LOG)
    return client.graph("g")


def described(graph):
    return {node: fields for node, fields in graph.attributes().items() if fields}


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        gzip.compress(CLEAN.encode()),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";").replace("9.5", "9,5") + ";;;;\n").encode(),
        (CLEAN + "\n" + CLEAN).encode(),
        CLEAN.replace("Comedy|Romance", "\"['Romance', 'Comedy']\"")
        .replace("true", "Yes")
        .encode(),
        (CLEAN.replace("Comedy|", "") + "a,Amélie,Comedy,,\n").encode(),
        "".join(json.dumps({"id": key, **row}) + "\n" for key, row in EXPECTED.items()).encode(),
    ],
    ids=["clean", "gzip", "Excel", "UTF-16", "European", "twice", "pandas", "long", "JSON Lines"],
)
def test_a_file_reads_alike_however_it_was_saved(shop, data):
    summary = shop.load_attributes(io.BytesIO(data), kind="item")
    assert described(shop) == EXPECTED
    assert (summary.nodes, summary.nodes_added) == (2, 0)
    assert [field.type for field in summary.fields.values()] == ["text", "tags", "number", "flag"]


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("x", ["1", "2.5", "NA"], [1, 2.5, None]),
        ("x", ["007", "8", "9"], ["007", "8", "9"]),
        ("x", ["12345678901234567", "8", "9"], ["12345678901234567", "8", "9"]),
        ("x", ["1", "2", "many"], ["1", "2", "many"]),
        ("x", ["EU", "NA", ""], ["EU", "NA", None]),
        ("x", ["a|b", "c", "d"], [["a", "b"], ["c"], ["d"]]),
        ("x", ["red", "red", "red"], [["red"]] * 3),
        ("x", ["2024-01-02"] * 3, ["2024-01-02"] * 3),
        ("x", ["$9.00", '"$1,200.50"', "$100"], [9, 1200.5, 100]),
        ("x", ['"1.299,5 EUR"', "2.499 EUR", "9 EUR"], [1299.5, 2499, 9]),
        ("x", ["$1", "2 EUR", "3 kg"], ["$1", "2 EUR", "3 kg"]),
        ("tags", ['"a, b"', "c", ""], [["a", "b"], ["c"], None]),
        ("brand", ['"Acme, Inc."', '"{x,y}"', ""], [["Acme, Inc."], ["x", "y"], None]),
        ("brand_id", ["1.0", "", "2.0"], [["1"], None, ["2"]]),
        ("in_stock", ["1", "0", ""], [True, False, None]),
        ("sku", ["10", "11", "12"], ["10", "11", "12"]),
        ("category_id", ["10", "11", "12"], [["10"], ["11"], ["12"]]),
        ("title", ["1984", "A|B", "[1]"], ["1984", "A|B", "[1]"]),
    ],
)
def test_a_columns_type_follows_from_all_its_cells(shop, name, cells, expected):
    rows = [f"{key},{cell}\n" for key, cell in zip("abc", cells, strict=True)]
    shop.load_attributes(io.StringIO("".join([f"item,{name}\n", *rows])), kind="item")
    nodes = shop.attributes(["item:a", "item:b", "item:c"])
    assert [fields.get(name) for fields in nodes.values()] == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("item,x\n" + "".join(f"{i},{i}\n" for i in range(20)) + "z,ask\n", "line 22 has 'ask'"),
        ('item,x\na,"1,234"\n', "--decimal"),
        ("item;x\na;1.299\nb;999\n", "--decimal"),
        ('{"item": {"0": "a"}, "x": {"0": 1}}\n', "lines=True"),
        ("item,x\na,1\na,2\n", "--keep"),
        ("a,1\nb,2\n", "--names"),
        ("item,x\na,1\nb,2,3\n", "line 3"),
        ("item,x\na,1\n,2\n", "no key"),
        ("item,x,x\na,1,2\n", "two columns"),
        (",item,x\n0,a,1\n", "--key"),
        ("item,x\n", "no rows"),
        ('{"item": "a", "x": 1}\n[1]\n', "line 2"),
        ("item,tag\na,x\nb," + "x" * 300 + "\n", "tag's length"),
    ],
)
def test_a_doubtful_file_names_the_cause_and_changes_nothing(server, shop, text, cause):
    before = shop.info()
    assert cause in server.run("attributes", "g", "-", "--kind", "item", stdin=text).stderr
    assert shop.info() == before


def test_keys_need_their_kind_and_a_kind_can_be_added(server, shop):
    assert "--kind item" in server.run("attributes", "g", "-", stdin=CLEAN).stderr
    assert "--add-kind" in server.run("attributes", "g", "-", "--kind", "box", stdin=CLEAN).stderr
    shop.add_edges([("user:1", "box:a")], kinds=(), time=1_600_000_400)
    server.json("configure", "g", "--add-kind", "box")
    assert shop.trending(kind="box").nodes == ["box:a"]
    assert server.json("attributes", "g", "-", "--kind", "box", stdin=CLEAN)[0]["nodes"] == 2
    assert {"box:a", "item:b"} <= set(shop.recommend("user:2", kind=["item", "box"]).nodes)
    assert shop.recommend("user:2", filter="kind = box").nodes[0] == "box:a"
    server.json("import", "g", "-", "--kinds", "user,item", "--replace", stdin=LOG)
    assert shop.info().kinds == {"user": 2, "item": 3, "box": 2}


def test_a_later_file_finds_its_keys_and_fields(shop):
    shop.load_attributes(io.StringIO(CLEAN), kind="item")
    shop.load_attributes(io.StringIO('{"Price": 3, "id": "b"}\n'), kind="item")
    for keep, price in ("first", 1), ("last", 2):
        shop.load_attributes(io.StringIO("item,price,kind\na,1,x\na,2,x\n"), kind="item", keep=keep)
        prices = shop.attributes(filter="kind = item AND price:*", fields="price")
        assert prices == {"item:a": {"price": price}, "item:b": {"price": 3}}
    with pytest.raises(snapgraph.InvalidArgument, match="rename_axis"):
        shop.load_attributes(pd.DataFrame({"price": [5], "stock": [1]}, index=[101]), kind="item")


def test_a_frame_keeps_its_types(shop):
    frame = pd.DataFrame(
        {
            "item": ["a", "b"],
            "code": ["1", "2"],
            "price": np.float32([9.99, np.nan]),
            "sizes": [np.array(["s", "m"]), None],
            "sold": pd.array([True, None]),
            "added": pd.to_datetime(["2024-01-02", None]),
        }
    )
    first = {"price": 9.99, "sizes": ["m", "s"], "sold": True, "added": "2024-01-02"}
    for source in frame, frame.set_index("item"):
        shop.load_attributes(source, kind="item")
        assert described(shop) == {"item:a": {"code": "1", **first}, "item:b": {"code": "2"}}


def test_a_change_is_one_field_of_one_atomic_batch(server, shop):
    shop.load_attributes(io.StringIO(CLEAN), kind="item")
    structure = shop.info().structure_revision
    server.json("set", "g", "item:a", "price=", "genres+=New", "genres-=Comedy", "title=12")
    changed = {"title": "12", "genres": ["New", "Romance"], "in_stock": True}
    assert described(shop) == {**EXPECTED, "item:a": changed}
    before = shop.info()
    assert before.structure_revision == structure
    batch = shop.batch().add_edges([("user:3", "item:a")]).set_attributes("item:a", {"new": 1})
    batch.set_attributes("item:b", {"price": "cheap"})
    with pytest.raises(snapgraph.InvalidArgument, match="'price' is of type number"), batch:
        pass
    assert (shop.info(), described(shop)["item:a"]) == (before, changed)

    assert not shop.set_attributes("item:a", {"price": 1}, request_id="once").repeated
    with pytest.raises(snapgraph.RequestIdReused):
        shop.set_attributes("item:a", {"price": 2}, request_id="once")
    shop.configure(drop_fields="price")
    shop.set_attributes("item:b", {"price": "cheap"})
    assert list(shop.attributes(filter="price:*")) == ["item:b"]


@pytest.mark.parametrize("name", ["g.csv", "g.tsv", None])
def test_an_export_brings_them_back(server, client, shop, tmp_path, name):
    shop.load_attributes(io.StringIO(CLEAN), kind="item")
    shop.set_attributes("item:new", {"title": '=1,\t"2"\n;', "genres": [" a|b "], "price": 1e-7})
    shop.hide("item:a")
    for on_sale in True, None:
        shop.set_attributes("item:a", {"on_sale": on_sale})
    server.run("drop", "copy")
    server.run("drop", "merged")
    merged = client.create("merged", kinds=("user", "item"))
    if name:
        server.json("export", "g", tmp_path / name)
        server.json("import", "copy", tmp_path / name)
        server.json("add", "merged", tmp_path / name)
    else:
        client.load("copy", shop.export())
        merged.add_edges(shop.export())
    for copy in client.graph("copy"), merged:
        assert copy.attributes() == shop.attributes()
        assert (copy.info().edges, copy.info().hidden) == (4, 1)
    assert client.graph("copy").info().fields["on_sale"] == snapgraph.Field("flag", 0, 0)


def test_they_outlive_a_crash_a_replace_and_a_restore_and_go_with_their_node(tmp_path):
    backups = tmp_path / "backups"

    def listed(server):
        return {row["node"]: row["fields"] for row in server.json("nodes", "g") if row["fields"]}

    with Server(tmp_path / "one", "--backups", backups) as server:
        server.json("import", "g", "-", "--kinds", "user,item", stdin=LOG)
        server.json("attributes", "g", "-", "--kind", "item", stdin=CLEAN + "c,Gone,Odd,1,no\n")
        server.json("erase", "g", "item:c")
        server.json("add", "g", "user:1", "item:c")
        kill(server)
    with Server(tmp_path / "one", "--backups", backups) as server:
        assert listed(server) == EXPECTED
        other = "user,item,time\n9,b,1600000000\n"
        server.json("import", "g", "-", "--kinds", "user,item", "--replace", stdin=other)
        assert listed(server) == EXPECTED
        (info,) = server.json("info", "g")
        server.json("backup")
    assert restore(backups, tmp_path / "two").returncode == 0
    with Server(tmp_path / "two") as server:
        assert listed(server) == EXPECTED
        assert server.json("info", "g")[0]["fields"] == info["fields"]


def test_a_change_during_a_replace_is_kept_and_does_not_abort_it(client, shop):
    def edges():
        yield ("user:1", "item:a")
        shop.set_attributes("item:new", {"price": 1})

    client.load("g", edges(), kinds=("user", "item"), replace=True)
    assert described(shop) == {"item:new": {"price": 1}}


def test_a_long_listing_has_every_node_once(server, shop):
    rows = "".join(f"{i},Title {i},{i},a|b\n" for i in range(30_000))
    server.json("attributes", "g", "-", "--kind", "item", stdin="item,title,price,tags\n" + rows)
    listed = [row["fields"]["price"] for row in server.json("nodes", "g", "--filter", "price:*")]
    assert sorted(listed) == list(range(30_000))


def test_work_past_a_limit_is_refused(shop):
    tags = [str(i) for i in range(1000)]
    shop.set_attributes("item:a", {"tag": tags, "one": "x" * 60_000, "two": "x" * 60_000})
    with pytest.raises(snapgraph.InvalidArgument, match="number of tags"):
        shop.add_tags("item:a", {"tag": "more"})
    with pytest.raises(snapgraph.InvalidArgument, match="size of a node's attributes"):
        shop.set_attributes("item:a", {"three": "x" * 60_000})
    batch = shop.batch()
    for _ in range(10_001):
        batch.add_tags("item:a", {"tag": "0"})
    with pytest.raises(snapgraph.InvalidArgument, match="smaller batches"), batch:
        pass
    with pytest.raises(snapgraph.InvalidArgument, match="number of values"):
        shop.trending(
            filter="tag:@all", boosts={"tag:@all": 2, "tag = @all": 3}, parameters={"all": tags}
        )


def test_a_repeated_load_counts_the_whole_files_new_nodes(client):
    graph = client.create("repeated")
    rows = "".join(f"n{number},{number}\n" for number in range(12_000))
    request = pb.ImportAttributesRequest
    header = request.Header(graph="repeated", request_id="once")

    def load():
        parts = [request(header=header), request(data=f"id,price\n{rows}".encode())]
        return client._transport.upload(
            "ImportAttributes", lambda: iter(parts), pb.ImportAttributesResponse, rereadable=True
        )

    first = load()
    graph.set_attributes("n0", {"price": 7})
    assert (load(), first.nodes_added) == (first, 12_000)
    assert graph.attributes(["n0"]) == {"n0": {"price": 7}}


def test_a_search_ignores_case_accents_and_order_and_puts_the_best_connected_first(server, client):
    graph = client.load("films", [("a", "x"), ("b", "x"), ("b", "y"), ("Straße", "x"), ("b", "z")])
    graph.set_attributes("a", {"title": "Le Fabuleux Destin d'Amélie"})
    graph.set_attributes("b", {"title": "AMELIE 2", "genre": ["Drame"]})
    for search, nodes in [
        ("amelie", "b a"),
        ("AMÉLIE  destin", "a"),
        ("dram", "b"),
        ("strasse", "Straße"),
        ("zz", ""),
    ]:
        assert list(graph.attributes(search=search, top=5)) == nodes.split()
        assert set(graph.attributes(search=search)) == set(nodes.split())
    assert graph.attributes(search="dram", fields="title") == {}
    assert list(graph.attributes(["a", "y", "b"], top=1)) == ["b"]
    assert [
        row["node"] for row in server.json("nodes", "films", "--search", "amel", "--top", 1)
    ] == ["b"]
