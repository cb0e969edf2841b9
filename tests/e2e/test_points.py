"""IMD, through the real server and command line."""

import numpy as np
import pytest

TIMES = np.logspace(-1, 1, 256)
CLOUD = np.random.default_rng(1).integers(-999, 999, (40, 3)) / 4


def heat_trace(points):
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    np.fill_diagonal(distances, np.inf)
    chosen = distances.argsort(axis=1).argsort(axis=1) < 5
    adjacency = chosen | chosen.T
    scaling = adjacency.sum(axis=1) ** -0.5
    spectrum = 1 - np.linalg.eigvalsh(scaling[:, None] * adjacency * scaling)
    return np.exp(-np.outer(TIMES, spectrum)).mean(axis=1)


@pytest.fixture
def save(tmp_path):
    def run(array, name="x.npy"):
        np.save(tmp_path / name, array)
        return tmp_path / name

    return run


def test_imd_follows_its_definition_across_dimensions(server, save):
    other = np.random.default_rng(2).normal(size=(300, 20))
    weights = np.exp(-2 * (TIMES + 1 / TIMES))
    expected = 1e6 * np.max(weights * np.abs(heat_trace(CLOUD) - heat_trace(other)))
    paths = [save(CLOUD), save(other, "y.npy")]
    assert server.json("imd", *paths)[0]["distance"] == pytest.approx(expected, rel=1e-9)
    (rough,) = server.json("imd", *paths, "--method", "slaq", "--search", "approximate")
    assert rough["distance"] == pytest.approx(expected, rel=0.02)


def test_an_array_is_at_0_from_itself_and_repeats_are_finite(server, save):
    large = save(np.random.default_rng(3).normal(size=(3000, 8)))
    for search in ["exact", "approximate"]:
        (reply,) = server.json("imd", large, large, "--search", search)
        assert (reply["distance"], reply["methods"]) == (0, ["slaq", "slaq"])
        for repeated in [np.zeros((2000, 4)), np.repeat(CLOUD, 9, axis=0)]:
            (reply,) = server.json("imd", large, save(repeated, "y.npy"), "--search", search)
            assert 0 < reply["distance"] < 1e6


@pytest.mark.parametrize(
    "array",
    [
        CLOUD.astype("f2"),
        CLOUD.astype(">f4"),
        np.asfortranarray(CLOUD),
        (CLOUD * 4).astype("i2"),
        CLOUD + 1e10,
        CLOUD * 2.0**110,
        CLOUD * 2.0**-110,
    ],
)
def test_any_array_of_the_same_shape_gives_the_same_trace(server, save, array):
    (signature,) = server.json("imd", save(array))
    np.testing.assert_allclose(signature["values"], heat_trace(CLOUD), rtol=1e-9)


def table(header="", separator=",", label=lambda i: [], mark="."):
    rows = [label(i) + [str(x).replace(".", mark) for x in row] for i, row in enumerate(CLOUD)]
    return header + "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        table(),
        table("# x y z\n", " "),
        table("x,y,z\r\n\r\n"),
        table("My points\nx\ty\tz\n", "\t"),
        table("x;y;z\n", ";", mark=","),
        table("0,1,2\n"),
        table(",0,1,2\n", label=lambda i: [str(i)]),
        table("name,x,y,z\n", label=lambda i: [f"p{i}"]),
        table(label=lambda i: [f"p{i}"]),
        table("#made in 2026\n", label=lambda i: ["#" * (i % 2) + f"p{i}"]),
        table("name,2019,2020,2021\n", label=lambda i: [f"p{i}"]),
        table("x y z\n", " ", label=lambda i: [f'"{i}"']),
    ],
    ids=range(12),
)
def test_a_table_as_people_save_it_gives_the_same_trace(server, text):
    (signature,) = server.json("imd", "-", stdin=text)
    np.testing.assert_allclose(signature["values"], heat_trace(CLOUD), rtol=1e-9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2\n3,4\n5,6\n7,8\n9,0\n", "there are 5 points"),
        (table() + "1,NaN,3\n", "line 41: row 41: column 2 holds 'NaN'"),
        ("nan,nan,nan\n" + table(), "line 1: row 1"),
        (table() + "1,2\n", "it has 2 numbers, where the first point has 3"),
        (table("id,x,y,z\n", label=lambda i: [str(7 * i)]), "--drop-columns 1,"),
        (table(",Unnamed: 0,x,y,z\n", label=lambda i: [str(i)] * 2), "--drop-columns 1,2,"),
        (table(label=lambda i: [str(1000 + 7 * i % 40)]), "column 1 may name"),
        ("0,1\n5,3\n9,9\n", "--header or --no-header"),
        ("x,y,z\n1.5,2,\n3,4,\n", "the header names 3 columns and line 2 has 2"),
        ("", "found no points"),
    ],
    ids=range(10),
)
def test_a_bad_table_says_why(server, text, message):
    assert message in server.run("imd", "-", stdin=text).stderr


def test_no_row_is_lost_to_a_header_or_spoilt_by_an_outlier(server, save):
    text = "0,1,2\n" + "0,1,7\n0,1,2\n" * 5
    (signature,) = server.json("imd", "-", "--header", "--drop-columns", 3, stdin=text)
    assert (signature["points"], signature["dim"]) == (10, 2)
    cloud = np.vstack([[-999_999] * 3, np.random.default_rng(4).normal(0, 0.01, (200, 3))])
    (reply,) = server.json("imd", save(cloud), save(np.roll(cloud, -1, axis=0), "y.npy"))
    assert reply["distance"] < 1e-6


def test_a_bad_array_says_why(server, save):
    holed = CLOUD.copy()
    holed[6, 1] = np.nan
    for array, message in [
        (holed, "row 7 (index 6): it holds nan"),
        (np.zeros((9, 2, 2)), "not a matrix"),
        (np.zeros((9, 2), complex), "not of plain floats"),
        (np.zeros((0, 2)), "empty"),
    ]:
        assert message in server.run("imd", save(array)).stderr
    path = save(CLOUD)
    path.write_bytes(path.read_bytes()[:-1])
    assert "does not fit its shape" in server.run("imd", path).stderr
