import shutil
import subprocess

import pytest

from harness import ROOT, Server

HTTP = ("--http", "127.0.0.1:0")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), *HTTP, metrics=True) as running:
        yield running


@pytest.fixture
def start(tmp_path_factory):
    """Starts more servers, each with HTTP and these flags."""
    servers = []

    def run(*flags):
        servers.append(Server(tmp_path_factory.mktemp("server"), *HTTP, *flags, metrics=True))
        return servers[-1]

    yield run
    for each in servers:
        each.stop()


@pytest.fixture(scope="session")
def tokens(tmp_path_factory):
    """A file whose tokens are ROLE-0123456789abcdef."""
    path = tmp_path_factory.mktemp("tokens") / "tokens"
    path.write_text(
        "".join(f"{role} {role}-0123456789abcdef\n" for role in ["read", "write", "admin"])
    )
    return path


@pytest.fixture(scope="session")
def node_project(tmp_path_factory):
    """A project outside the checkout, which has installed the packed client."""
    project = tmp_path_factory.mktemp("storefront")
    pack = ["npm", "pack", "--workspace", "client/typescript", "--ignore-scripts"]
    subprocess.run(
        [*pack, "--pack-destination", project], cwd=ROOT, check=True, capture_output=True
    )
    (project / "package.json").write_text('{"private": true, "type": "module"}')
    install = ["npm", "install", "--no-audit", "--prefer-offline", *project.glob("*.tgz")]
    subprocess.run(install, cwd=project, check=True)
    shutil.copytree(ROOT / "examples", project / "examples")
    return project
