import os
import subprocess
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
def programs_on_path(monkeypatch):
    """For snapgraph.local(), here and in the programs that a test starts."""
    monkeypatch.setenv("PATH", f"{BUILD / 'bin'}:{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", str(Path(snapgraph.__file__).parents[1]))


@pytest.fixture
def load(server):
    """Imports text as the graph `g`, and returns the import's summary."""

    def run(text, *flags, name="g"):
        return server.json("import", name, "-", "--replace", *flags, stdin=text)[0]

    return run


@pytest.fixture(scope="module")
def pem(tmp_path_factory):
    """A CA, a server and a client that it signed, and a stranger."""
    directory = tmp_path_factory.mktemp("pem")
    for name in ["ca", "stranger", "server", "client"]:
        command = (
            f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN={name}"
            f" -keyout {name}.key -out {name}.crt -addext subjectAltName=IP:127.0.0.1"
        )
        signer = " -CA ca.crt -CAkey ca.key" if name in ["server", "client"] else ""
        subprocess.run((command + signer).split(), cwd=directory, check=True, capture_output=True)
    return directory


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
