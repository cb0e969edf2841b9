"""What an import makes of headers, ids and odd files, and when it asks instead."""

import gzip
import random

import networkx as nx
import pytest

KINDS = "--kinds user,item"


def text_of(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def purchases(users, items, each, seed=1):
    rng = random.Random(seed)
    return [(user, item) for user in users for item in rng.sample(items, each)]


def by_first_appearance(rows, start):
    users, items = {}, {}
    return [
        (users.setdefault(user, start + len(users)), items.setdefault(item, start + len(items)))
        for user, item in rows
    ]


@pytest.fixture
def run(server, tmp_path):
    def imported(content, flags="", name="f.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return server.run("import", "g", tmp_path / name, "--replace", *flags.split())

    return imported


@pytest.fixture
def edges(run, client):
    """The graph as "a-b c>d=2", sorted."""

    def read(*arguments):
        result = run(*arguments)
        assert result.returncode == 0, result.stderr
        data = client.graph("g").export()
        return " ".join(
            sorted(
                (">".join(ends) if data.info.directed else "-".join(sorted(ends)))
                + (f"={weight:g}" if weight != 1 else "")
                for *ends, weight in data.edges()
            )
        )

    return read


@pytest.mark.parametrize(
    "rows",
    [
        purchases(range(1, 5), range(1, 10), 6),
        purchases(range(1, 901), range(1, 1601), 20),
        purchases(range(3000), range(2700), 10),
        purchases(range(100_001, 103_000), range(100_001, 120_000), 5),
        purchases(range(1, 2001), range(7, 3_000_000, 313), 10),  # Few of the ids collide.
        purchases(range(1, 301), range(1, 40), 3) * 30,
        [(i, j) for i, j in purchases(range(1, 200), range(1, 900), 2) if i != j],
        by_first_appearance(purchases(range(40), range(40_000), 120), start=0),
        by_first_appearance(purchases(range(12), range(3000), 40), start=1),
    ],
    ids=len,
)
def test_two_numberings_are_asked_about_in_any_order(run, load, server, rows):
    before = load("a b\n")
    for order in [rows, random.Random(2).sample(rows, len(rows)), [row[::-1] for row in rows]]:
        assert KINDS in run(text_of(order), "--format edges").stderr
    assert server.json("info", "g")[0].items() <= before.items()
    users, items = map(set, zip(*rows, strict=True))
    assert load(text_of(rows), *KINDS.split())["nodes"] == len(users) + len(items)
    assert load(text_of(rows), "--kinds", "none")["nodes"] == len(users | items)


def test_the_evidence_may_come_after_the_first_megabyte(run):
    first = [(user, 10_000 + user % 977 + i) for user in range(1, 5001) for i in range(30)]
    assert run(text_of(first)).returncode == 0
    assert KINDS in run(text_of(first + purchases(range(1, 5001), range(1, 9000), 2))).stderr


def test_adjacency_lists_of_two_numberings_are_asked_about(run, edges):
    text = "0 1 0\n1 0 4 2\n2 2 5\n"
    assert KINDS in run(text, "--format adjlist").stderr
    assert edges(text, f"--format adjlist {KINDS}").count("user:") == 7
    assert run(text + "3\n4\n5\n", "--format adjlist").returncode == 0


def crawl(graph, visited):
    """The neighbours of the first nodes, as a crawler lists them."""
    return [(node, other) for node in range(visited) for other in graph[node]]


PLAIN = {
    "path": nx.path_graph(500).edges,
    "star": nx.star_graph(500).edges,
    "tree": nx.balanced_tree(4, 4).edges,
    "karate": nx.karate_club_graph().edges,
    "attachment": nx.barabasi_albert_graph(2000, 3, seed=1).edges,
    "directed": nx.gnm_random_graph(2000, 4000, seed=1, directed=True).edges,
    "loops by chance": purchases(range(300), range(300), 10),
    "typed": [(1, 2), (2, 1), (3, 3), (2, 4)],
    "crawl, mutual": crawl(nx.gnm_random_graph(3000, 6000, seed=1), 1000),
    "crawl, no loops": crawl(nx.gnm_random_graph(900, 30_000, seed=1, directed=True), 300),
    "crawl, many loops": purchases(range(500), range(2000), 3) + [(i, i) for i in range(100)],
    "citations": [(i, j) for i, j in purchases(range(999), range(2000), 3) if i < j] + [(9, 8)],
}


@pytest.mark.parametrize("name", PLAIN)
def test_plain_graphs_import_with_no_question(load, name):
    rng = random.Random(1)
    rows = list(PLAIN[name])
    nodes = sorted({node for row in rows for node in row})
    renamed = dict(zip(nodes, rng.sample(nodes, len(nodes)), strict=True))
    for form in [
        rows,
        [row[::-1] for row in rows],
        [rng.sample(row, 2) for row in rng.sample(rows, len(rows))],
        [(renamed[a], renamed[b]) for a, b in rows],
    ]:
        assert load(text_of(form), "--format", "edges")["nodes"] == len(nodes)


VISITS = "card,day,shop\n7,03/02/2020,Deli\n8,14/02/2020,Deli\n7,15/02/2020,Bar\n"
TABLE = ",x,y,z\nx,0,2,0\ny,2,0,1\nz,0,1,0\n"
BARE = "0 2 0\n2 0 1\n0 1 0\n"
PAJEK = "*Vertices 2\n1 {}\n2 b\n*Edges\n1 2\n"
MTX = "%%MatrixMarket matrix coordinate real general\n2 2 3\n1 2 1\n2 1 2.5\n1 2 2\n"
GRAPHML = '<graphml><key id="w" for="{}" attr.name="weight">{}</key><graph>{}</graph></graphml>'
NESTED = (
    '<edge source="a" target="b">{}<graph><edge source="c" target="d"><data key="w">5</data>'
    "</edge></graph>{}</edge>"
)
WEIGHT = '<data key="w">2</data>'


@pytest.mark.parametrize(
    ("content", "flags", "expected"),
    [
        ("Card,Shop\n7,Deli\n8,Deli\n7,Bar\n", "", "7-Bar 7-Deli 8-Deli"),
        ("Visits,\n\nCard,,Shop\n7,,Deli\n8,,Deli\n7,,Bar\n", "", "7-Bar 7-Deli 8-Deli"),
        ("Bill,Code,Qty\n1,7A,2\nR2,7A,1\n3,9,1\n", "--columns 1,2", "1-7A 3-9 7A-R2"),
        (VISITS, "--columns 1,3", "7-Bar 7-Deli 8-Deli"),
        ("ann,Deli\n7,Deli\n8,Deli\n9,Bar\n", "", "7-Deli 8-Deli 9-Bar Deli-ann"),
        ("0345X,u1\n0155,u2\n0446,u3\n0521,u4\n", "", "0155-u2 0345X-u1 0446-u3 0521-u4"),
        (
            "u1,0345X,5\nu2,0155,3\nu3,0446,1\nu4,0521,1\n",
            "",
            "0155-u2=3 0345X-u1=5 0446-u3 0521-u4",
        ),
        ("B0004,jam\n17,tea\n18,fig\n19,tea\n", "", "17-tea 18-fig 19-tea B0004-jam"),
        ("item:3 7\n4 user:8\n", KINDS, "item:3-user:7 item:4-user:8"),
        ("item:3 7 8\n", f"--format adjlist {KINDS}", "item:3-user:7 item:3-user:8"),
        ("item:3 7 {}\n", KINDS, "item:3-user:7"),
        ("ts,visitorid,event,itemid,orderid\n1600000000001,1,buy,1,9\n", KINDS, "item:1-user:1"),
        ("item_id:token\tuser_id:token\trating:float\n2\t1\t4\n", KINDS, "item:2-user:1=4"),
        (":START_ID(Page),:END_ID(Page),weight:int\n1,2,3\n", "", "1-2=3"),
        ("#node1\tnode2\tnode1_id\tcombined_score\nP\tQ\t11\t0.5\n", "", "P-Q=0.5"),
        ("user:1 2\nitem:3 user:4\n", KINDS, "item:2-user:1 item:3-user:4"),
        ("1,US\n2,NA\n", "--columns 1,2", "1-US 2-NA"),
        (TABLE, "", "x-y=2 y-z"),
        (TABLE.replace(",", "\t"), "--directed --unweighted", "x>y y>x y>z z>y"),
        ('"x" "y"\n"x" 0 2\n"y" 0 0\n', "--directed", "x>y=2"),
        ("who;x;y\nx;;0,5\ny;;\n", "", "x-y=0.5"),
        (BARE, "--format matrix", "1-2=2 2-3"),
        (",1,2\n1,0,4\n", f"--format matrix {KINDS}", "item:2-user:1=4"),
        ("1 2 3\n2 3 1\n3 1 2\n", "", "1-2=3 1-3=2 2-3"),
        ("Week 3\n" + PAJEK.format("a"), "", "a-b"),
        (PAJEK.format(r"c\"d"), "", 'b-c"d'),
        (PAJEK.format(r'"c\" d" 0 0 ic "Red"'), "", 'b-c" d'),
        (PAJEK.format('"c&#34;d"'), "", 'b-c"d'),
        (PAJEK.format('"R&D\\"'), "", "R&D\\-b"),
        (MTX, "", "1-2=3"),
        (MTX, "--directed", "1>2=3 2>1=2.5"),
        (MTX, "--duplicates max", "1-2=2.5"),
        (MTX, "--duplicates sum", "1-2=5.5"),
        (MTX, "--unweighted", "1-2"),
        (
            GRAPHML.format("port", "<default>9</default>", '<edge source="a" target="b"/>'),
            "",
            "a-b",
        ),
        (GRAPHML.format("edge", "", NESTED.format("", WEIGHT)), "", "a-b=2 c-d=5"),
        (GRAPHML.format("edge", "", NESTED.format(WEIGHT, "")), "", "a-b=2 c-d=5"),
        ("+/v8 b\n", "", "+/v8-b"),
        pytest.param(gzip.compress(b"a b\n") + bytes(300_000), "", "a-b", id="padded"),
        ("graph [ node [ id 0 ] edge [ source 0 target 0 weight NP.FLOAT64(3.0) ] ]", "", "0-0=3"),
    ],
)
def test_what_is_read(edges, content, flags, expected):
    assert edges(content, flags) == expected


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("userId,Id,rating\n1,2,5\n", "--columns 1,2", KINDS),
        (":START_ID(Person),:END_ID(Film)\n1,2\n", "--header --columns 1,2", KINDS),
        ("guest,u1\n7,u2\n8,u3\n9,u4\n", "", "--header or --no-header"),
        ("guest,jam,5\n7,tea,1\n8,fig,2\n9,tea,3\n", "", "--header or --no-header"),
        ("R2,jam\n7,tea\n8,fig\n9,tea\n", "", "--header or --no-header"),
        ("1,2\nuser:,3\n", KINDS, "line 2: the key 'user:' has a kind and no id"),
        ("Card,Shop\n7,Deli\n", "", "--header or --no-header"),
        ("Card,Shop\n7,Deli\nlost,Deli\n8,Bar\n9,Bar\n", "", "--header or --no-header"),
        (
            ",a,b,c,d\na,0,1,0,0\nb,1,0,NaN,0\nc,0,0,0,0\nd,0,0,0,0\n",
            "",
            "line 3: the weight 'NaN'",
        ),
        (VISITS, "--unweighted", "--columns 1,3"),
        (
            "InvoiceNo,StockCode,Quantity,CustomerID\n1,a,2,7\n",
            f"{KINDS} --header",
            "--columns 4,2",
        ),
        ("who,where,product\n1,a,7\n", f"{KINDS} --header --unweighted", "--columns 1,3"),
        (VISITS.split("\n", 1)[1], "--unweighted", "--columns 1,3"),
        ("when,who,what\n1600000000,a,b\n", "--header", "--columns 2,3"),
        ("x,1,2\nx,\\N,3\n", "--columns 2,3", "line 2: a node key is missing ('\\N') in column 2"),
        ("1,2\nNULL,3\n", "--columns 1,2", "missing ('NULL') in column 1"),
        ("n,sku,buyer\n1,p,5\n2,q,\n", f"--columns buyer,sku {KINDS}", "empty in column 'buyer'"),
        (BARE, "", "--format matrix or --format edges"),
        (BARE, "--no-header --unweighted", "--format matrix or --format edges"),
        (",0,1,2\n0,0,1,1\n1,1,2,1\n2,2,0,1\n", "", "--format matrix or --format edges"),
        (",1,2,3\n1,0,4,0\n2,1,0,0\n", "--format matrix", KINDS),
        (TABLE.replace("z,0,1,0", "z,0,1"), "", "line 4: each row of the matrix needs 3"),
        ("dl n = 2, format = edgelist1\ndata:\n1 2\n", "", "UCINET"),
        pytest.param(
            gzip.compress(b"a b\n") + bytes(300_000) + gzip.compress(b"c d\n"),
            "",
            "damaged",
            id="a member of zeros",
        ),
    ],
)
def test_what_is_asked_or_refused(run, content, flags, message):
    result = run(content, flags)
    assert result.returncode != 0
    assert message in result.stderr


def test_a_header_that_only_the_types_show_is_reported(load):
    text = "guest,jam\n7,tea\n8,fig\n9,tea\n"
    (note,) = load(text)["notes"]
    assert "line 1 was read as a header" in note
    assert (load(text, "--header")["notes"], load(text, "--no-header")["edges"]) == ([], 4)
