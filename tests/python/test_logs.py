"""Times and events, from what Python programs hold."""

from datetime import UTC, date, datetime, timedelta, timezone

import numpy as np
import pandas as pd
import pytest

import snapgraph

KINDS = ("user", "item")
MOMENT = datetime(2021, 4, 3, 14, 30, tzinfo=UTC)
WEIGHTS = {"view": 1, "purchase": 5, "dislike": -1}
LOG = pd.DataFrame(
    {
        "user": ["ann", "ann", "ann", "bob"],
        "item": ["tea", "tea", "gin", "tea"],
        "event": ["purchase", "view", "dislike", "view"],
        "time": pd.date_range("2021-04-01", periods=4),
    }
)


@pytest.fixture
def load(client):
    def fresh(source, name="g", **options):
        if name in [graph.name for graph in client.graphs()]:
            client.graph(name).drop()
        return client.load(name, source, **options)

    return fresh


def contents(graph):
    data = graph.export()
    return sorted(data.to_pandas().itertuples(index=False)), len(data.dismissals)


@pytest.mark.parametrize(
    "time",
    [
        MOMENT,
        MOMENT.replace(tzinfo=None),
        MOMENT.astimezone(timezone(timedelta(hours=2))),
        np.datetime64("2021-04-03T14:30"),
        1617460200,
        1617460200.0,
        1617460200000,
        1617460200000000000,
        20210403143000,
        "1617460200",
        "2021-04-03T14:30:00Z",
        "2021-04-03 16:30+02:00",
    ],
    ids=repr,
)
def test_one_moment_in_every_form(load, time):
    frame = pd.DataFrame({"user": ["a"], "item": ["b"], "timestamp": [time]})
    for source, options in (
        (frame, {}),
        ([("a", "b", 1, time)], {}),
        ([("a", "b")], {"time": time}),
    ):
        graph = load(source, kinds=KINDS, **options)
        assert graph.info().latest_time == MOMENT
        assert graph.neighbors("user:a").times[0] == np.datetime64("2021-04-03T14:30")


def test_a_date_in_doubt_is_not_guessed(load):
    frame = pd.DataFrame({"user": ["a"], "item": ["b"], "date": ["03/04/2021"]})
    for options in ({}, {"time": "date"}, {"columns": ["user", "item"]}):
        with pytest.raises(snapgraph.InvalidArgument, match="to_datetime"):
            load(frame, kinds=KINDS, **options)


def test_a_frame_a_file_parquet_and_tuples_give_one_graph(load, tmp_path):
    options = {"kinds": KINDS, "event_weights": WEIGHTS}
    expected = contents(load(LOG, **options))
    assert [(row.source, row.weight, row.events) for row in expected[0]] == [
        ("user:ann", 5, "purchase+view"),
        ("user:bob", 1, "view"),
    ]
    for number, part in enumerate((LOG[:1], LOG[1:])):
        part.to_csv(tmp_path / f"{number}.csv", index=False)
        part.to_parquet(tmp_path / f"{number}.parquet")
    rows = [(row.user, row.item, 1, row.time, row.event) for row in LOG.itertuples()]
    for source in (rows, sorted(tmp_path.glob("*.csv")), sorted(tmp_path.glob("*.parquet"))):
        assert contents(load(source, **options)) == expected


def test_an_export_loads_and_adds_as_it_was(client, load):
    graph = load(LOG, kinds=KINDS, event_weights=WEIGHTS)
    data = graph.export()
    assert contents(load(data, "copy")) == contents(graph)
    added = client.create("added", kinds=KINDS)
    added.configure(event_weights=data.info.event_weights)
    added.add_edges(data)
    assert contents(added) == contents(graph)


def test_writes_take_one_time_and_event_or_each_its_own(load):
    graph = load(LOG, kinds=KINDS, event_weights=WEIGHTS)
    graph.add_edges([("user:cy", "item:tea")], event="purchase", time=date(2021, 5, 1))
    graph.add_edges([("user:cy", "item:jam", 2, MOMENT, "view")])
    found = graph.neighbors("user:cy")
    assert (dict(found), found.events) == ({"item:tea": 5, "item:jam": 2}, [["purchase"], ["view"]])
    graph.add_edges([("user:cy", "item:jam")], event="dislike")
    assert graph.neighbors("user:cy", dismissed=True).nodes == ["item:jam"]
    assert datetime.now(UTC) - graph.info().latest_time < timedelta(minutes=1)


def test_bad_rows_of_a_frame_are_named_or_counted(load):
    frame = pd.DataFrame(
        {
            "customer": [17, np.nan, 18, 19],
            "product": list("abcd"),
            "quantity": [1, 1, -1, 1],
            "date": pd.to_datetime(["2021-04-01"] * 3 + [None]),
        }
    )
    options = {"kinds": KINDS, "columns": ["customer", "product", "quantity"]}
    with pytest.raises(snapgraph.InvalidArgument, match=r"'customer'.* row 1.*skip_bad_rows=True"):
        load(frame, **options)
    graph = load(frame, skip_bad_rows=True, **options)
    assert graph.imported.skipped == {"no id": 1, "negative weight": 1, "bad time": 1}
    assert graph.neighbors("user:17").nodes == ["item:a"]


def test_configure_takes_lengths_of_time_and_undoes_them(load):
    graph = load(LOG, kinds=KINDS, event="event")
    info = graph.configure(half_life=timedelta(hours=12), keep_for="90d", seen_events=["purchase"])
    assert (info.half_life, info.keep_for) == (timedelta(hours=12), timedelta(days=90))
    assert info.seen_events == ["purchase"]
    info = graph.configure(keep_for="forever", seen_events=())
    assert (info.keep_for, info.seen_events, info.half_life) == (None, [], timedelta(hours=12))
    with pytest.raises(snapgraph.InvalidArgument, match="90d"):
        graph.configure(keep_for=90)


def test_a_frames_columns_are_found_as_a_files_are(client, load):
    tracked = LOG.rename(columns={"user": "visitorid", "item": "itemid"}).assign(transactionid=7)
    with pytest.warns(snapgraph.ImportNote, match="event='event'"):
        assert load(tracked, kinds=KINDS).info().edges == 3
    with pytest.warns(snapgraph.ImportNote, match="time='time'"):
        load(LOG[1:].drop(columns="event").assign(time=[1, 2, 3]), kinds=KINDS, unweighted=True)
    graph = load(LOG, kinds=KINDS, event_weights=WEIGHTS)
    graph.add_edges(LOG.assign(user="cy")[:3], kinds=KINDS)
    assert graph.info().dismissals == 2
    assert client.load("g", LOG, kinds=KINDS, replace=True).info().dismissals == 1


def test_an_odd_time_does_not_hide_its_column(load):
    frame = pd.DataFrame({"user": list("abcde"), "item": "x", "ts": [0, 4e9, *[1617460200] * 3]})
    graph = load(frame, kinds=KINDS, skip_bad_rows=True)
    assert (graph.info().latest_time, graph.imported.skipped) == (MOMENT, {"bad time": 1})
