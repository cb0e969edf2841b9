"""Recommendations, through the real server and command line."""

import random

import pytest

from harness import Server

SHOP = "1 1\n1 2\n2 1\n2 2\n2 3\n2 9\n3 2\n3 4\n3 9\n4 4\n4 5\n"


@pytest.fixture
def shop(load):
    load(SHOP, "--kinds", "user,item")


def ask(server, *arguments):
    (answer,) = server.json("recommend", "g", *arguments)
    return answer


def items(server, *arguments):
    return [result["node"] for result in ask(server, "--kind", "item", *arguments)["results"]]


def test_a_new_edge_shows_in_the_next_answer(server, shop):
    assert items(server, "user:1") == ["item:9", "item:3", "item:4", "item:5"]
    (written,) = server.json("add", "g", "user:1", "item:9")
    assert ask(server, "user:1")["revision"] == written["revision"]
    assert "item:9" not in items(server, "user:1")
    assert "item:9" in items(server, "user:1", "--include-seen")

    assert "NOT_FOUND" in server.run("recommend", "g", "user:new").stderr
    server.json("add", "g", "user:new", "item:5")
    assert items(server, "user:new")[0] == "item:4"


def test_filters_come_before_the_top_is_taken(server, shop, tmp_path):
    assert items(server, "user:1", "--top", 2, "--exclude", "item:9") == ["item:3", "item:4"]
    (tmp_path / "none.txt").write_text("")
    (tmp_path / "some.txt").write_text("item:9\r\nitem:unknown\r\nitem:3\r\n")
    assert len(items(server, "user:1", "--exclude-file", tmp_path / "none.txt")) == 4
    assert items(server, "user:1", "--exclude-file", tmp_path / "some.txt") == ["item:4", "item:5"]


def test_a_basket_passes_over_an_unknown_seed_and_writes_nothing(server, shop):
    before = server.json("info", "g")
    answer = ask(server, "item:1", "item:2", "item:unknown", "--kind", "item")
    assert answer["unknown_seeds"] == ["item:unknown"]
    assert answer["results"] == ask(server, "item:1", "item:2", "--kind", "item")["results"]
    assert [result["node"] for result in answer["results"]][:2] == ["item:9", "item:3"]
    assert server.json("info", "g") == before
    assert items(server, "item:3", "item:5", "--weights", "1,100")[0] == "item:4"
    assert items(server, "item:3", "item:5", "--weights", "100,1", "--damping", 0)[0] == "item:2"


def test_an_item_gives_similar_items(server, shop):
    assert items(server, "item:5")[0] == "item:4"


def dense_rows(users, catalog, each):
    chooser = random.Random(1)
    return "".join(
        f"{user} {item}\n" for user in range(users) for item in chooser.sample(range(catalog), each)
    )


def test_dense_data_gets_a_full_top_under_the_cap(server, load):
    load(dense_rows(20_000, 1000, 50), "--kinds", "user,item")
    for answer in server.json(
        "recommend", "g", "--each", "-", "--kind", "item", stdin="user:0\nuser:77\n"
    ):
        assert len(answer["results"]) == 20
        assert answer["epsilon"] < 1e-5
        assert answer["work"] <= 5_000_000
        assert not answer["truncated"]


def test_a_user_whose_one_item_has_200_000_users_gets_a_full_top(server, load):
    hub = "".join(f"{user} hit\n" for user in range(200_000))
    load(f"lone hit\n{hub}{dense_rows(200_000, 5000, 2)}", "--kinds", "user,item", "--no-header")
    for cap, truncated in [(5_000_000, False), (250_000, True)]:
        answer = ask(server, "user:lone", "--kind", "item", "--max-work", cap)
        assert (len(answer["results"]), answer["truncated"]) == (20, truncated)
        assert answer["work"] <= cap
    assert "--max-work" in server.run("recommend", "g", "user:lone", "--max-work", 9).stdout


def test_items_out_of_reach_do_not_run_a_query_to_the_cap(server, load):
    load(dense_rows(10_000, 60, 5), "--kinds", "user,item")
    before = ask(server, "user:1", "--kind", "item")
    server.json("add-node", "g", "item:new")
    assert ask(server, "user:1", "--kind", "item")["work"] == before["work"]
    server.json("add", "g", "user:far", "item:new")
    assert not ask(server, "user:1", "--kind", "item")["truncated"]


def test_a_fallback_among_many_ties_ignores_the_order_of_the_input(server, load):
    rows = [f"{i} {i}\n" for i in range(5000)]
    load("".join(rows), "--kinds", "user,item")
    expected = items(server, "user:new", "--fallback")
    load("".join(reversed(rows)), "--kinds", "user,item")
    assert items(server, "user:new", "--fallback") == expected


def test_a_hidden_node_is_never_returned_but_still_carries_the_walk(tmp_path):
    with Server(tmp_path) as server:
        server.json("import", "g", "-", "--kinds", "user,item", stdin=SHOP)
        expected = [r for r in ask(server, "user:1")["results"] if r["node"] != "item:4"]
        server.json("hide", "g", "item:4")
    with Server(tmp_path) as server:
        assert ask(server, "user:1")["results"] == expected
        assert "item:4" not in items(server, "user:new", "--fallback")
        assert items(server, "user:1", "--candidate", "item:4") == []
        server.json("unhide", "g", "item:4")
        assert "item:4" in items(server, "user:1")

        server.json("hide", "g", "item:coming")
        server.json("add", "g", "user:2", "item:coming")
        assert "item:coming" not in items(server, "user:1")
        assert server.json("info", "g")[0]["hidden"] == 1


def test_damping_divides_by_a_power_of_popularity(server, shop):
    def scores(*flags):
        return {r["node"]: r["score"] for r in ask(server, "user:1", *flags)["results"]}

    plain, damped = scores(), scores("--damping", 0.7)
    assert damped["item:9"] == pytest.approx(plain["item:9"] / 2**0.7)
    assert damped["item:3"] == plain["item:3"]
    assert items(server, "user:1", "--damping", 1)[0] == "item:3"


def test_reasons_split_a_score_among_the_seen_items(server, shop):
    def reasons(*arguments):
        answer = ask(server, *arguments, "--kind", "item", "--reasons", 5, "--damping", 0.5)
        for result in answer["results"]:
            assert sum(r["score"] for r in result["reasons"]) == pytest.approx(result["score"])
        return {r["node"]: [why["node"] for why in r["reasons"]] for r in answer["results"]}

    assert reasons("user:1")["item:4"] == ["item:2", "item:1"]
    assert reasons("user:1")["item:3"] == ["item:1", "item:2"]
    assert reasons("item:1", "item:5")["item:4"] == ["item:5", "item:1"]
    server.json("add", "g", "user:1", "user:4")
    assert reasons("user:1")["item:5"][0] == "user:1"
    assert "item:2 (" in server.run("recommend", "g", "user:1", "--reasons", 1).stdout


def test_candidates_are_all_ranked(server, shop):
    server.json("add-node", "g", "item:lonely")
    wanted = ["item:lonely", "item:5", "item:unknown", "item:1", "item:3", "item:5"]
    answer = ask(server, "user:1", *(f"--candidate={key}" for key in wanted))
    assert [r["node"] for r in answer["results"]] == ["item:3", "item:5", "item:lonely"]
    assert answer["results"][-1]["score"] == 0
    assert answer["unknown_candidates"] == ["item:unknown"]


def test_an_empty_list_of_candidates_gives_nothing(server, shop):
    for flags in [[], ["--fallback"], ["--top", 5, "--reasons", 1]]:
        answer = ask(server, "user:1", "--candidate-file", "-", *flags)
        assert (answer["results"], answer["note"]) == ([], "the list of candidates is empty")


def test_an_excluded_key_that_matches_nothing_is_never_ignored_in_silence(server, shop):
    refused = server.run("recommend", "g", "--each", "-", "--exclude", "9", stdin="user:1\n")
    assert (refused.returncode, refused.stdout) == (1, "")
    unknown = [f"item:x{i}" for i in range(12)]
    answer = ask(server, "user:1", "--exclude=item:9", *(f"--exclude={key}" for key in unknown))
    assert (answer["unknown_excluded"], answer["unknown_excluded_count"]) == (unknown[:10], 12)

    server.json("add-node", "g", "stray", "--kinds", "none")
    assert "'9'" in server.run("recommend", "g", "user:1", "--exclude", "9").stderr
    assert ask(server, "user:1", "--exclude", "stray")["unknown_excluded"] == []


def test_the_fallback_is_marked_and_follows_writes(server, shop):
    answer = ask(server, "user:new", "--kind", "item", "--fallback", "--top", 3)
    assert (answer["found"], answer["fallback"]) == (False, True)
    assert [(r["node"], r["score"]) for r in answer["results"]] == [
        ("item:2", 3),
        ("item:1", 2),
        ("item:4", 2),
    ]
    server.json("add", "g", "-", "--kinds", "user,item", stdin="5 5\n6 5\n7 5\nnew island\n")
    assert items(server, "user:new", "--fallback")[:2] == ["item:5", "item:2"]
    assert not ask(server, "user:1", "--fallback")["fallback"]


def test_popularity_in_a_directed_graph_counts_incoming_edges(server, load):
    load("a star\nb star\nbusy a\nbusy b\nbusy c\n", "--directed")
    assert ask(server, "new", "--fallback")["results"][0] == {
        "node": "star",
        "score": 2,
        "fallback": True,
    }


def test_many_queries_are_answered_in_order(server, shop):
    lines = ["user:3", "item:1\titem:2", "user:1"] * 40
    answers = server.json("recommend", "g", "--each", "-", stdin="\n".join(lines))
    assert answers == [ask(server, *line.split("\t")) for line in lines[:3]] * 40

    result = server.run("recommend", "g", "--each", "-", "--json", stdin="user:0\nuser:1\n")
    assert result.returncode == 1
    assert "no node 'user:0'" in result.stderr
    assert ['"found":true' in line for line in result.stdout.splitlines()] == [False, True]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--top 0", "top must be between 1 and 10000"),
        ("--damping nan", "damping must be between 0 and 1"),
        ("--reasons 21", "reasons must be between 0 and 20"),
        ("--max-work 0", "max_work must be between"),
        ("--alpha 0", "alpha must be between"),
        ("--weights -1", "weight must be finite and at least 0"),
        ("--kind movie", "has no kind 'movie'"),
        ("--exclude 9 --kind item", "as in 'item:9'"),
    ],
)
def test_bad_options_name_their_range(server, shop, flags, message):
    assert message in server.run("recommend", "g", "user:1", *flags.split()).stderr
