"""What is installed and deployed. scripts/check-packages tries the image and the .deb."""

import os
import re
import subprocess

import yaml

from harness import BUILD, ROOT, Server, eventually

DOCKER = ROOT / "docker"


def test_an_outside_project_links_the_installed_client(server, tmp_path):
    prefix, build = tmp_path / "prefix", tmp_path / "build"
    cache = (BUILD / "CMakeCache.txt").read_text()
    sanitizers = re.search(r"SNAPGRAPH_SANITIZE:STRING=(.*)", cache)[1]
    options = [f"-DCMAKE_CXX_FLAGS=-fsanitize={sanitizers}"] * bool(sanitizers)
    for command in [
        ["--install", BUILD, "--prefix", prefix],
        [
            "-S",
            ROOT / "tests/consumer",
            "-B",
            build,
            "-GNinja",
            f"-DCMAKE_PREFIX_PATH={prefix}",
            *options,
        ],
        ["--build", build],
    ]:
        subprocess.run(["cmake", *command], check=True)
    assert (
        subprocess.check_output(build / "consumer", env={"SNAPGRAPH_SERVER": server.address})
        == b"512\n"
    )
    assert {path.name for path in (prefix / "bin").iterdir()} == {"snapgraph", "snapgraphd"}


def test_the_entrypoint_makes_private_tokens_once(tmp_path):
    environment = {
        "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}",
        "SNAPGRAPH_DATA": str(tmp_path),
        "SNAPGRAPH_TOKENS": str(tmp_path / "tokens"),
    }
    tokens, log = set(), tmp_path / "log"
    for _ in range(2):
        command = [DOCKER / "entrypoint", "--listen", "127.0.0.1:0", "--metrics", "off"]
        with (
            log.open("w") as file,
            subprocess.Popen(command, env=environment, stderr=file) as server,
        ):
            try:
                eventually(lambda: "event=ready" in log.read_text())
                listing = [
                    BUILD / "bin/snapgraph",
                    "list",
                    "--server",
                    re.search(r'listen="(.+?)"', log.read_text())[1],
                ]
                assert subprocess.run(listing).returncode == 1
                subprocess.run([*listing, "--token-file", tmp_path / "read.token"], check=True)
            finally:
                server.terminate()
        assert server.returncode == 0
        tokens |= {path.read_text() for path in tmp_path.glob("*.token")}
    assert len(tokens) == 3
    assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("*token*")} == {0o600}


def test_a_replicas_pod_starts_a_second_time_with_the_copy_that_it_has(tmp_path):
    _, deployment = yaml.safe_load_all((DOCKER / "kubernetes-replicas.yaml").read_text())
    pod = deployment["spec"]["template"]["spec"]
    (restore,), (replica,) = pod["initContainers"], pod["containers"]

    def initialize():
        environment = {
            "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}",
            "SNAPGRAPH_DATA": str(tmp_path / "pod/store"),
            **{each["name"]: f"{tmp_path}{each['value']}" for each in restore["env"]},
        }
        return subprocess.run(restore["command"], env=environment, timeout=60).returncode

    (tmp_path / "pod/store").mkdir(parents=True)
    with Server(tmp_path / "writer", "--backups", tmp_path / "backups") as writer:
        assert initialize() != 0  # There is no backup yet.
        for name in ["first", "second"]:
            writer.json("create", name)
            writer.json("backup")
            assert initialize() == 0
            with Server(tmp_path / "pod", *replica["args"]) as server:
                assert [graph["graph"] for graph in server.json("list")] == ["first"]
                assert "read-only" in server.run("create", "g").stderr


def test_the_deployments_publish_on_loopback_and_set_only_what_exists():
    services = [
        service
        for path in DOCKER.glob("compose*.yaml")
        for service in yaml.safe_load(path.read_text())["services"].values()
    ]
    assert {port.split(":")[0] for service in services for port in service.get("ports", ())} == {
        "127.0.0.1"
    }
    mounts = [volume.split(":")[0] for service in services for volume in service.get("volumes", ())]
    assert [
        mount for mount in mounts if mount.startswith(".") and not (DOCKER / mount).exists()
    ] == []
    usage = subprocess.check_output([BUILD / "bin/snapgraphd", "--help"], text=True)
    files = "".join(path.read_text() for path in [DOCKER / "Dockerfile", *DOCKER.glob("*.yaml")])
    unknown = set(re.findall(r"SNAPGRAPH_\w+", files)) - set(re.findall(r"Env:(\w+)", usage))
    assert unknown == {
        "SNAPGRAPH_BUILD_TESTS",
        "SNAPGRAPH_TOKEN_FILE",
        "SNAPGRAPH_CA_FILE",
        "SNAPGRAPH_PLAINTEXT",
    }
