"""The package as users get it: installed, outside the checkout."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import snapgraph
from harness import ROOT
from snapgraph.v1 import snapgraph_pb2 as pb

PACKAGE = ROOT / "client/python"
PROJECT = tomllib.loads((PACKAGE / "pyproject.toml").read_text())["project"]
MODULES = {"grpcio": ["grpc", "six"], "protobuf": ["google"]}  # Debian's grpcio still needs six.


def run(*command, **options):
    return subprocess.check_output(list(map(str, command)), text=True, **options)


def test_the_messages_are_those_of_the_proto_file(tmp_path):
    run(ROOT / "scripts/python-stubs", tmp_path)
    committed, generated = (
        {path.name: path.read_text() for path in root.glob("snapgraph/v1/*_pb2.py*")}
        for root in (PACKAGE / "src", tmp_path)
    )
    assert committed == generated, "run scripts/python-stubs"


def test_every_method_of_the_service_is_called():
    source = "".join(path.read_text() for path in (PACKAGE / "src/snapgraph").rglob("*.py"))
    methods = pb.DESCRIPTOR.services_by_name["Snapgraph"].methods_by_name
    by_kind = {kind.title().replace("_", "") for kind in snapgraph.jobs.RESULTS}
    between_servers = {"CopyStore"}
    assert {name for name in methods if f'"{name}"' not in source} <= by_kind | between_servers


def test_the_version_is_the_servers(server):
    assert server.run("--version").stdout.strip() == PROJECT["version"]


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_installs_and_runs_with_only_what_it_declares(server, tmp_path, origin):
    clone = tmp_path / "clone"
    shutil.copytree(PACKAGE, clone / "client/python", ignore=shutil.ignore_patterns("__pycache__"))
    pip = [sys.executable, "-m", "pip", "--quiet", "--no-cache-dir"]
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    if origin == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, clone / "client/python")
        (source,) = tmp_path.glob("*.whl")
    else:
        git = [
            "git",
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        ]
        for command in ["init --quiet", "add .", "commit --quiet --message=test"]:
            run(*git, *command.split(), cwd=clone)
        source = f"git+{clone.as_uri()}#subdirectory=client/python"

    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    site = Path(run(python, "-c", "import site; print(site.getsitepackages()[0], end='')"))
    run(*pip, "install", *offline, "--target", site, source)
    # The tests run without an index, so the system's packages stand in for the dependencies.
    for name in (re.match(r"\w+", dependency)[0] for dependency in PROJECT["dependencies"]):
        for module in MODULES.get(name, [name]):
            spec = importlib.util.find_spec(module)
            path = Path((list(spec.submodule_search_locations or []) or [spec.origin])[0])
            (site / path.name).symlink_to(path)
    assert {"py.typed", "snapgraph_pb2.pyi"} <= {
        path.name for path in (site / "snapgraph").rglob("*")
    }

    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    output = run(python, "-I", "examples/recommender.py", server.address, cwd=tmp_path)
    campers, bakers = (
        set(re.findall(r"  product:(.+?),", part)) for part in output.split("For ")[1:]
    )
    assert (len(campers), len(bakers)) == (2, 2)
    assert campers <= {"tent", "sleeping bag", "camp stove", "head torch", "water filter", "map"}
    assert bakers <= {"yeast", "baking tin", "whisk", "rolling pin", "sugar"}


def test_the_example_storefront_fills_every_page(server):
    environment = {**os.environ, "PYTHONPATH": str(PACKAGE / "src")}
    output = run(sys.executable, ROOT / "examples/storefront.py", server.address, env=environment)
    pages = {page: titles.split(", ") for page, titles in re.findall(r"(.+): (.+)", output)}
    assert [len(titles) for titles in pages.values()] == [3] * 9
    assert len({*pages["Category page 1"], *pages["Category page 2"]}) == 6
    assert "Hammock" in pages["New item"]
    assert "Trail map" in pages["Home page"]
    assert "Trail map" not in pages["Out of stock"]
    assert "Balloon whisk" not in output


def test_the_example_classifies(server):
    environment = {**os.environ, "PYTHONPATH": str(PACKAGE / "src")}
    output = run(
        sys.executable, ROOT / "examples/classify_graphs.py", server.address, env=environment
    )
    assert float(output.split()[-1]) > 0.9


def test_the_wheels_are_all_that_a_notebook_needs(tmp_path):
    """In a fresh environment, with the newest releases of what the client depends on."""
    wheels = run(ROOT / "scripts/wheels", tmp_path / "wheels").split()
    (client,) = (wheel for wheel in wheels if "none-any" in wheel)
    (server,) = set(wheels) - {client}
    assert f"snapgraph_server-{PROJECT['version']}-" in server
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    more = ["networkx", "pandas", "nbclient", "ipykernel"]
    run(
        programs / "pip",
        "install",
        "--quiet",
        "--no-compile",
        f"{client}[plot,sklearn]",
        server,
        *more,
    )

    (binary,) = (tmp_path / "venv").rglob("snapgraph_server/bin/snapgraphd")
    system = set(re.findall(r"(\S+)\.so\S* => /(?:usr/)?lib", run("ldd", binary)))
    of_python = {
        "libc",
        "libm",
        "libpthread",
        "libresolv",
        "librt",
        "libdl",
        "libstdc++",
        "libgcc_s",
        "libz",
        "libexpat",
    }
    assert "libc" in system
    assert system <= of_python
    assert run(programs / "snapgraph", "--version").strip() == PROJECT["version"]
    shutil.copy(ROOT / "examples/tour.ipynb", tmp_path)
    environment = {"PATH": f"{programs}:/usr/bin", "HOME": str(tmp_path)}
    run(programs / "jupyter-execute", "tour.ipynb", cwd=tmp_path, env=environment)
