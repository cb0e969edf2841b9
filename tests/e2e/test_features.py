"""The same features, in every form that they come in, make the same model."""

import gzip

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import snapgraph

KEYS = ["a", "b c", "007", "d"]
MATRIX = np.array([[1, 0, 0.5], [0, -2, 0], [1500, 1, 0], [0, 0, 0]])


@pytest.fixture(scope="module")
def graph(client):
    return client.load("g", [("a", "b c"), ("b c", "007"), ("007", "d")])


def hidden(graph):
    graph.model("m").train("dmon", dim=4, clusters=2, epochs=2)
    return graph.embed(KEYS, model="m").tobytes()


@pytest.fixture
def expected(graph):
    graph.set_features(MATRIX, KEYS)
    vectors = hidden(graph)
    graph.set_features({"d": [1]})
    assert hidden(graph) != vectors
    return vectors


@pytest.mark.parametrize(
    "text",
    [
        "a 0:1 2:0.5\nb c 1:-2\n007 1:1 0:1.5e3\nd\n",
        '# From 1\r\na\t1:1 3:.5 # first\r\n\r\n"b c"\t2:-2 3:0\r\n007\t1:1500 2:1\r\n',
        "a,0:1,2:0.5\nb c,1:-2\n007,0:1500,1:1\nstranger,0:1\n",
        "a,1,0,0.5\nb c,0,-2,0\n007,1500,1,0\nd,0,0,0",
        '\ufeffnode;x;y;z\n"007";1500;1;0\nb c;0;-2;0\na;1;0;0,5\n;;;\n',
        "sep=,\nSurvey of 2020,,,\nDraft\n\nid,x,y,z\na,1,0,0.5\nb c,0,-2,0\n007,1500,1,0\n",
        ",node,x,y,z\n0,a,1,0,0.5\n1,b c,0,-2,0\n2,007,1500,1,0\n3,d,0,0,0\n",
        "x,y,z,ID\nTrue,false,0.5,a\n0,-2,0,b c\n1500,TRUE,0,007\n0,0,0,d\n",
        ",0,1,2\na,1.0,0.0,0.5\nb c,0.0,-2.0,0.0\n007,1500.0,1.0,0.0\n",
        "key\t0\t1\t2\na\t1\t0\t0.5\nb c\t0\t-2\t0\n007\t1500\t1\t0\n",
    ],
)
def test_text(server, graph, expected, tmp_path, text):
    (tmp_path / "x.txt.gz").write_bytes(gzip.compress(text.encode()))
    (summary,) = server.json("features", "g", tmp_path / "x.txt.gz")
    assert (summary["features"], summary["values"]) == (3, 5)
    assert hidden(graph) == expected


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("a,1,0,0.5,Red\nb c,0,-2,0,\n007,1500,1,0,Blue\n", "--drop-columns 5"),
        ("id,class,x,y,z\na,Red,1,0,0.5\nb c,Red,0,-2,0\n007,Blue,1500,1,0\n", "--drop-columns 2"),
        ("node_id,feature_id,value\na,10,0.5\n007,9,1\nb c,9,-2\na,2,1\n007,2,1500\n", ""),
        ("value,feature,node\n0.5,2,a\n1,1,007\n-2,1,b c\n1,0,a\n1500,0,007\n", "--key-column 3"),
        ("a,z,0.5\n007,y,1\nb c,y,-2\na,x,1\n007,x,1500\na,x,1\n", "--triples"),
    ],
)
def test_labelled_columns_and_triples(server, graph, expected, text, flags):
    (summary,) = server.json("features", "g", "-", *flags.split(), stdin=text)
    assert (summary["features"], summary["values"]) == (3, 5)
    assert hidden(graph) == expected


def test_row_numbers_are_not_taken_for_keys_and_a_chance_match_replaces_nothing(server, load):
    load("".join(f"{i} {i + 10}\n" for i in range(10)), name="numbered")

    def read(text, *flags):
        (summary,) = server.json("features", "numbered", "-", *flags, stdin=text)
        return summary["nodes"], summary["features"], summary["unknown"]

    assert read(",node,x\n0,30,1\n1,15,2\n") == (1, 1, 1)
    assert read(",paper,x\n0,30,1\n1,15,2\n", "--key-column", 2) == (1, 1, 1)
    assert read(",paper,x\n0,30,1\n1,15,2\n", "--key-column", 1) == (2, 2, 0)
    assert read("3 2\n4 0.5 1\n5 1 0\n6 1 1\n") == (3, 2, 0)  # word2vec's
    with pytest.raises(RuntimeError, match=r"no node '1\.5'"):
        read("".join(f"{i / 2:g},1\n" for i in [2, *range(3, 30, 2)]))
    assert [server.json("drop-features", "numbered")[0]["dropped"] for _ in range(2)] == [
        True,
        False,
    ]


def test_npy(server, graph, expected, tmp_path):
    np.save(tmp_path / "x.npy", np.asfortranarray(MATRIX))
    assert "--keys" in server.run("features", "g", tmp_path / "x.npy").stderr
    (tmp_path / "x.keys.txt").write_text("\n".join(KEYS[:3]))
    assert "4 rows" in server.run("features", "g", tmp_path / "x.npy").stderr
    (tmp_path / "x.keys.txt").write_text("\n".join(KEYS))
    server.json("features", "g", tmp_path / "x.npy")
    assert hidden(graph) == expected


@pytest.mark.parametrize(
    "arguments",
    [
        [pd.DataFrame(MATRIX, index=KEYS)],
        [scipy.sparse.coo_matrix(MATRIX), KEYS],
        [scipy.sparse.dok_array(MATRIX), KEYS],
        [np.ma.array(MATRIX), KEYS],
        [dict(zip(KEYS, MATRIX, strict=True))],
        [{"a": {0: 1, 2: 0.5}, "b c": {1: -2}, "007": {1: 1, 0: 1500}, "d": {}}],
    ],
)
def test_python(graph, expected, arguments):
    assert graph.drop_features()
    assert graph.set_features(*arguments).values == 5
    assert hidden(graph) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a 0:1\na 1:1\n", "two rows"),
        ("a,0,1\na,1,1\n", "--triples"),
        ("a,1,Red\nd,2,Blue\n", "--drop-columns"),
        ("node,feature,value\na,x,1\na,x,2\n", "two values for the feature 'x'"),
        ("a 0:1 0:2\n", "feature 0 twice"),
        ("a 0:1 x\nd 0:1\n", "not a pair"),
        ("a 4294967296:1\n", "below 2^32"),
        ("a,1,2\nd,1\n", "line 2"),
        ("a,1,2\nd,1,nan\n", "finite"),
        ("a,NA,NA\nd,1,2\n", "line 1"),
        ("a,1,2\n,1,2\n", "cell is empty"),
        (",paper,x\n0,20,0.5\n1,10,1\n", "--key-column"),
        ("0,1,2\n0.5,1,1\n", "table without keys"),
        ("a,1,1e39\n", "float32"),
        ("a,0,0\n", "nothing was changed"),
        ("x 0:1\ny 0:1\n", "no node 'x'"),
        ("", "no features"),
    ],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(server, graph, expected, text, message):
    graph.set_features(MATRIX, KEYS)
    assert message in server.run("features", "g", "-", stdin=text).stderr
    assert hidden(graph) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([MATRIX], "whose rows"),
        ([pd.DataFrame({"node": [20, 10], "x": 1})], "set_index"),
        ([pd.DataFrame({"id": [20, 10, 30], "x": 1}).sort_values("id")], "set_index"),
        ([pd.DataFrame({"id": [20, 10, 30], "x": 1}).query("id > 10")], "set_index"),
        ([np.ma.masked_less(MATRIX, 0), KEYS], "masked"),
        ([{"a": np.ma.masked_less([1, -1], 0)}], "masked"),
        ([MATRIX, KEYS[:2]], "4 rows and 2 nodes"),
        ([{"a": [1, np.nan]}], "missing"),
        ([{"a": {-1: 1}}], "must be whole"),
        ([pd.DataFrame({"key": KEYS, "x": 1})], "keys go in the index"),
    ],
)
def test_bad_features_from_python(graph, arguments, message):
    with pytest.raises(snapgraph.InvalidArgument, match=message):
        graph.set_features(*arguments)
