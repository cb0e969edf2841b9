"""Times and event types: in logs as they come, in writes, and back out."""

import gzip
import json
import subprocess
import time
from datetime import datetime

import pytest

from harness import Server, eventually

KINDS = ("--kinds", "user,item")
WEIGHTS = ("--event-weights", "view=1,purchase=5,dislike=-1,scroll=0")
AFTERNOON = "2021-04-03T14:30:00Z"
LOG = """user,item,event,time
ann,tea,view,2021-04-01
ann,tea,purchase,2021-04-02
ann,tea,view,2021-04-03
ann,jam,view,2021-04-04
ann,gin,dislike,2021-04-05
ann,gin,view,2021-04-06
ann,rye,scroll,2021-04-06
bob,tea,view,2021-04-01
bob,gin,view,2021-04-02
bob,jam,view,2021-04-03
bob,oat,view,2021-04-04
"""


@pytest.fixture
def edges(server):
    def of(node, *flags, graph="g"):
        rows = server.json("neighbors", graph, node, *flags)
        return {row["node"]: (row["weight"], row.get("time"), row.get("events")) for row in rows}

    return of


@pytest.fixture
def refusal(server):
    def of(text, *flags):
        result = server.run("import", "g", "-", "--replace", *flags, stdin=text)
        assert result.returncode != 0, result.stdout
        return result.stderr

    return of


@pytest.fixture(autouse=True)
def no_graph(server):
    """A replace would keep the last test's settings."""
    server.run("drop", "g")


def listed(server, *arguments):
    (answer,) = server.json("recommend", "g", *arguments)
    return [result["node"] for result in answer["results"]]


@pytest.mark.parametrize(
    "text",
    [
        "user,item,timestamp\nann,tea,1617460200\n",
        "user\titem\tts\nann\ttea\t1617460200000\n",
        "created_at;user;item\n2021-04-03 16:30:00+02:00;ann;tea\n",
        "user,item,Date\nann,tea,03.04.2021 14:30\n",
        '{"user": "ann", "item": "tea", "time": "2021-04-03T14:30:00Z"}\n',
        "user;item;date;time\nann;tea;03.04.2021;14:30:00\n",
        "ann tea 1 1617460200\n",
    ],
)
def test_a_time_column_is_read_by_default(load, edges, text):
    assert load(text, *KINDS)["timed"]
    assert edges("user:ann") == {"item:tea": (1, AFTERNOON, [])}
    assert not load(text, *KINDS, "--time", "none")["timed"]


def test_a_date_that_may_be_either_way_round_is_a_question(load, edges, refusal):
    text = "user,item,date\nann,tea,03/04/2021 14:30\n"
    assert "--dates dmy or --dates mdy" in refusal(text, *KINDS)
    assert "--dates" in refusal(text, *KINDS, "--skip-bad-rows")
    load(text, *KINDS, "--dates", "dmy")
    assert edges("user:ann")["item:tea"][1] == AFTERNOON
    load(text + "bob,tea,25/04/2021 10:00\n", *KINDS)
    assert edges("user:ann")["item:tea"][1] == AFTERNOON


def test_ranks_are_times_only_when_named(load):
    text = "user,item,time\nann,tea,1\nann,jam,2\n"
    unnamed = load(text, *KINDS, "--unweighted")
    assert not unnamed["timed"]
    assert "--time" in unnamed["notes"][0]
    assert load(text, *KINDS, "--time", "time")["timed"]


def test_a_time_in_the_future_is_refused(server, load, refusal):
    assert "future" in refusal("user,item,time\nann,tea,2099-01-01\n", *KINDS, "--time", "time")
    load(LOG, *KINDS)
    assert "future" in server.run("add", "g", "user:a", "item:b", "--time", "2099-01-01").stderr


def test_event_types_weigh_dismiss_or_count_for_nothing(server, load, edges):
    summary = load(LOG, *KINDS, *WEIGHTS)
    assert (summary["edges"], summary["dismissals"]) == (6, 1)
    assert edges("user:ann") == {
        "item:tea": (5, "2021-04-03T00:00:00Z", ["purchase", "view"]),
        "item:jam": (1, "2021-04-04T00:00:00Z", ["view"]),
    }
    assert list(edges("user:ann", "--dismissed")) == ["item:gin"]
    for method in ("next", "pagerank"):
        flags = ("--method", method, "--kind", "item", "--include-seen", "--fallback")
        assert "item:gin" not in listed(server, "user:ann", *flags)
    assert "purchase" in server.run("add", "g", "user:ann", "item:x", "--event", "buy").stderr

    server.json("remove", "g", "user:ann", "item:gin")
    assert "item:gin" in listed(server, "user:ann")


def test_only_the_events_that_count_as_seen_hide_an_item(server, load):
    load(LOG + "ann,oat,view,2021-04-07\n", *KINDS, *WEIGHTS)
    assert listed(server, "user:ann") == []
    server.json("configure", "g", "--seen-events", "purchase")
    for method in ("next", "pagerank"):
        found = listed(server, "user:ann", "--kind", "item", "--method", method)
        assert "item:jam" in found
        assert "item:tea" not in found


def test_a_write_keeps_the_latest_time_and_defaults_to_the_servers(server, load, edges):
    load(LOG, *KINDS, *WEIGHTS)
    server.json("add", "g", "user:ann", "item:jam", "--time", "2020-01-01", "--event", "purchase")
    assert edges("user:ann")["item:jam"] == (5, "2021-04-04T00:00:00Z", ["purchase", "view"])
    before = time.time()
    server.json("add", "g", "user:ann", "item:jam", "--event", "view")
    weight, when, _ = edges("user:ann")["item:jam"]
    assert weight == 5
    assert before - 0.001 <= datetime.fromisoformat(when).timestamp() <= time.time()


def test_edges_without_times_take_none_but_an_empty_graph_does(server, load):
    load("ann tea\n", *KINDS)
    assert "no times" in server.run("add", "g", "user:a", "item:b", "--time", AFTERNOON).stderr
    server.json("add", "g", "-", *KINDS, stdin=LOG)
    assert not server.json("info", "g")[0]["timed"]
    server.json("drop", "g")
    server.json("create", "g", *KINDS)
    server.json("add", "g", "-", *KINDS, stdin=LOG)
    assert server.json("info", "g")[0]["timed"]


@pytest.mark.parametrize("name", ["out.tsv", "out.csv.gz"])
def test_an_export_has_all_that_an_import_or_an_add_needs(server, load, edges, tmp_path, name):
    load(LOG, *KINDS, *WEIGHTS)
    server.json("export", "g", tmp_path / name)
    server.json("import", "copy", tmp_path / name, "--replace")
    server.run("drop", "added")
    server.json("create", "added", *KINDS)
    server.json("add", "added", tmp_path / name)
    assert (
        server.json("import", "bare", tmp_path / name, "--time", "none", "--replace")[0]["edges"]
        == 6
    )
    for graph in ("copy", "added"):
        for flags in ((), ("--dismissed",)):
            assert edges("user:ann", *flags, graph=graph) == edges("user:ann", *flags)
        assert server.json("info", graph)[0]["event_weights"]["purchase"] == 5


def test_several_files_make_one_graph_or_none(server, edges, tmp_path):
    (tmp_path / "1.csv").write_text("user,item,time\nann,tea,2021-04-01\n")
    (tmp_path / "2.csv.gz").write_bytes(gzip.compress(b"time,item,user\n2021-04-02,tea,ann\n"))
    (tmp_path / "3.csv").write_text("user,item,time\n")
    (tmp_path / "bad.csv").write_text("user,item,time\nbob,tea,2021-04-01\nbob,,2021-04-01\n")
    files = [tmp_path / name for name in ("3.csv", "1.csv", "2.csv.gz")]
    assert (
        "bad.csv, line 3" in server.run("import", "g", *files, tmp_path / "bad.csv", *KINDS).stderr
    )
    assert server.json("import", "g", *files, *KINDS)[0]["rows"] == 2
    assert edges("user:ann") == {"item:tea": (1, "2021-04-02T00:00:00Z", [])}


def test_bad_rows_are_named_or_counted_by_cause(load, refusal):
    text = (
        "customer,product,quantity,date\n17,mug,2,2021-04-01\n,lamp,1,2021-04-01\n"
        "18,lamp,-1,2021-04-02\n18,mug,1,never\n\\N,mug,1,2021-04-02\n19,lamp,1,2021-04-03\n"
    )
    flags = (*KINDS, "--columns", "customer,product,quantity")
    error = refusal(text, *flags)
    assert "empty in column 'customer'" in error.replace('"', "'")
    assert "--skip-bad-rows" in error
    summary = load(text, *flags, "--skip-bad-rows")
    assert (summary["nodes"], summary["edges"], summary["skipped"]) == (4, 2, 4)
    assert summary["skipped_by_cause"] == {"no id": 2, "negative weight": 1, "bad time": 1}
    assert "line 3" in summary["skipped_examples"][0]


def test_a_piped_feed_outlives_a_bad_row(server, load, edges):
    load(LOG, *KINDS)
    command = server.command("--json", "add", "g", "-", *KINDS, "--skip-bad-rows")
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="latin-1"
    ) as feed:
        junk = 'ann,\n"ann,x\nann,caf\xe9\n' + "long," * 500_000
        for item, text in (("a", "user,item\nann,a\n"), ("b", junk + "\nann,b\n")):
            feed.stdin.write(text)
            feed.stdin.flush()
            eventually(lambda key=f"item:{item}": key in edges("user:ann"), 20)
        assert json.loads(feed.communicate()[0])["skipped"] == 4


def test_a_trackers_columns_are_found_by_their_names(load, edges):
    load("timestamp,visitorid,event,itemid,transactionid\n1617460200250,4,view,9,\n", *KINDS)
    assert edges("user:4") == {"item:9": (1, "2021-04-03T14:30:00.25Z", [])}


def test_json_lines_and_node_link_json(load, edges):
    lines = '{"user": "u1", "item": 7, "extra": [1]}\n\n{"item": "é", "user": "u1"}\n'
    assert load(lines, *KINDS)["format"] == "jsonl"
    assert list(edges("user:u1")) == ["item:7", "item:é"]
    links = [{"source": "a", "target": 1, "weight": 2.5}]
    graph = {"directed": True, "nodes": [{"id": "a"}, {"id": 1}, {"id": "z"}], "links": links}
    for indent in (None, 2):
        summary = load(json.dumps(graph, indent=indent))
        assert (summary["nodes"], summary["directed"]) == (3, True)
        assert edges("a") == {"1": (2.5, None, None)}


def test_old_edges_expire_in_the_background_and_stay_gone(tmp_path):
    rows = "".join(f"u{i},i{i % 7},{1_600_000_000 + i * 3600}\n" for i in range(5000))
    with Server(tmp_path) as server:
        server.json("import", "g", "-", *KINDS, stdin="user,item,time\n" + rows)
        server.json("configure", "g", "--keep-for", "10d")
        eventually(lambda: server.json("info", "g")[0]["edges"] == 241)
        assert server.json("info", "g")[0]["nodes"] == 241 + 7
        server.json("add", "g", "user:new", "item:i0", "--time", 1_600_000_000 + 5009 * 3600)
        eventually(lambda: server.json("info", "g")[0]["edges"] == 232)
        trending = server.json("trending", "g")[0]["results"]
        server.process.kill()
        server.process.wait()
    with Server(tmp_path) as server:
        info = server.json("info", "g")[0]
        assert (info["edges"], info["keep_for"]) == (232, "10d")
        assert server.json("trending", "g")[0]["results"] == trending


def test_three_raw_days_of_a_shop_import_in_one_command(server, data):
    days = sorted((data / "events/retail/days").iterdir())
    columns = ("--columns", "CustomerID,StockCode,Quantity")
    (summary,) = server.json("import", "g", *days, *columns, *KINDS, "--skip-bad-rows")
    assert summary["skipped_by_cause"] == {"no id": 2290, "negative weight": 84}
    assert summary["kinds"] == {"user": 234, "item": 1475}
    assert (summary["edges"], summary["timed"]) == (4530, True)


def test_a_graph_with_event_types_finds_their_column(server, load, edges):
    load(LOG, *KINDS, *WEIGHTS)
    assert load(LOG, *KINDS)["dismissals"] == 1
    server.json("add", "g", "-", *KINDS, stdin="user,item,action\ncy,tea,dislike\ncy,jam,view\n")
    assert (list(edges("user:cy")), list(edges("user:cy", "--dismissed"))) == (
        ["item:jam"],
        ["item:tea"],
    )
    assert load(LOG, *KINDS, "--event", "none")["dismissals"] == 0


def test_a_feed_without_a_header_keeps_its_unix_times(server, load, edges):
    load(LOG, *KINDS)
    flags = ("--no-header", "--columns", "1,2", *KINDS)
    server.json("add", "g", "-", *flags, stdin="cy,tea,1617460200\n")
    assert edges("user:cy")["item:tea"][1] == AFTERNOON


def test_the_items_are_told_by_the_kinds_names(load):
    for kinds, items in [("sku,shopper", "sku"), ("a,b", "b"), ("user,item", "item")]:
        assert load("x y 1 1617460200\n", "--kinds", kinds)["item_kind"] == items


@pytest.mark.parametrize(
    ("junk", "row"), [("oops", "ann,a"), ('m": 7}', '{"user": "ann", "item": "a"}')]
)
def test_a_feed_may_begin_with_junk(server, load, edges, junk, row):
    load(LOG, *KINDS)
    columns = "1,2" if row == "ann,a" else "user,item"
    command = server.command("add", "g", "-", *KINDS, "--columns", columns, "--skip-bad-rows")
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True) as feed:
        for line in (junk, row):
            print(line, file=feed.stdin, flush=True)
            time.sleep(0.5)  # Longer than it waits for more lines before it settles on a layout.
    assert "item:a" in edges("user:ann")


@pytest.mark.parametrize("last", ["", 'bob,monitor 27"\n'])
def test_a_stray_quote_costs_only_its_own_row(load, last):
    rows = "".join(f"u{i},i{i}\n" for i in range(500))
    summary = load(f'user,item\nann,"27 inch\n{rows}{last}', *KINDS, "--skip-bad-rows")
    assert summary["edges"] >= 500
    assert summary["edges"] + summary["skipped"] == 501 + bool(last)


def test_a_new_node_inherits_no_timeline_with_its_id(server, load):
    pairs = [
        "user:a item:p",
        "user:a item:r",
        "user:b item:q",
        "user:b item:s",
        "item:p item:x",
        "item:x item:s",
    ]
    load(
        "".join(f"{pair} 1 {1617460200 + i}\n" for i, pair in enumerate(pairs)),
        *KINDS,
        "--directed",
    )
    server.json("recommend", "g", "item:x")
    server.json("erase", "g", "item:x")
    server.json("add", "g", "user:new", "item:q", "--time", AFTERNOON)
    assert listed(server, "user:new", "--set", "prior=0") == ["item:s"]


@pytest.mark.parametrize("flags", [[], ["--directed"]])
def test_the_latest_edges_are_listed_newest_first(server, load, flags):
    rows = "".join(
        f"{user},a,{user % 7 + 1},{1_600_000_000 + user * 37 % 3001}\n" for user in range(3001)
    )
    load(f"user,item,weight,time\n{rows}", "--kinds", "user,item", *flags)
    server.json("add", "g", "user:new", "item:a", "--time", 1_700_000_000)
    edges = server.json("neighbors", "g", "item:a", "--incoming")
    edges.sort(key=lambda edge: edge["time"], reverse=True)
    assert server.json("neighbors", "g", "item:a", "--latest") == edges[:2048]
    load("a b\n")
    assert "no times" in server.run("neighbors", "g", "a", "--latest").stderr


def test_the_latest_edges_of_a_much_written_hub_come_before_a_deadline(server, load):
    load("user,item,time\n0,hub,1700000000\n", *KINDS)
    rows = "".join(f"{i if i < 3000 else 1},hub,{1_700_000_000 + i}\n" for i in range(150_000))
    server.json("add", "g", "-", *KINDS, "--increment", stdin=f"user,item,time\n{rows}")
    edges = server.json("--timeout", 5, "neighbors", "g", "item:hub", "--latest")
    assert [(edge["node"], edge["weight"]) for edge in edges[:2]] == [
        ("user:1", 147_001),
        ("user:2999", 1),
    ]


def test_an_export_has_the_first_kind_in_the_first_column(server, load):
    load(LOG, *KINDS, *WEIGHTS)
    rows = [line.split("\t") for line in server.run("export", "g", "-").stdout.splitlines()]
    pairs = {
        (row[0][:5], row[1][:5])
        for row in rows
        if ":" in row[0] and row[0] != row[1] and row[0][0] != "#"
    }
    assert pairs == {("user:", "item:")}
