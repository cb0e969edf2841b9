import os
import sys
from pathlib import Path

import pytest

import snapgraph
from harness import BUILD, Server, load_reference

sys.path.append(str(BUILD / "python-packages"))


def pytest_configure():
    """A developer's own server, token or store must not take part."""
    for name in list(os.environ):
        if name.startswith("SNAPGRAPH_") and name != "SNAPGRAPH_BUILD":
            del os.environ[name]


def pytest_addoption(parser):
    parser.addoption("--data", type=Path, help="the public data sets")
    parser.addoption("--reference", type=Path, help="the SciPy reference module")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), metrics=True) as running:
        yield running


@pytest.fixture(scope="module")
def client(server):
    with snapgraph.Client(server.address) as connected:
        yield connected


@pytest.fixture
def load(server):
    """Imports text as the graph `g`, and returns the import's summary."""

    def run(text, *flags, name="g"):
        return server.json("import", name, "-", "--replace", *flags, stdin=text)[0]

    return run


def required_path(request, option):
    path = request.config.getoption(option)
    if path is None:
        pytest.skip(f"needs {option}")
    return path


@pytest.fixture(scope="session")
def data(request):
    return required_path(request, "--data")


@pytest.fixture(scope="session")
def reference(request):
    return load_reference(required_path(request, "--reference"))


@pytest.fixture(scope="session")
def next_items(request):
    return load_reference(required_path(request, "--reference").with_name("next_items.py"))
