"""What is installed and deployed. scripts/check-packages tries the image and the .deb."""

import os
import re
import subprocess

import yaml

from harness import BUILD, ROOT, eventually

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


def test_the_deployments_publish_on_loopback_and_set_only_what_exists():
    services = yaml.safe_load((DOCKER / "compose.yaml").read_text())["services"].values()
    assert {port.split(":")[0] for service in services for port in service["ports"]} == {
        "127.0.0.1"
    }
    mounts = [volume.split(":")[0] for service in services for volume in service["volumes"]]
    assert [
        mount for mount in mounts if mount.startswith(".") and not (DOCKER / mount).exists()
    ] == []
    usage = subprocess.check_output([BUILD / "bin/snapgraphd", "--help"], text=True)
    files = "".join(
        (DOCKER / name).read_text() for name in ["Dockerfile", "compose.yaml", "kubernetes.yaml"]
    )
    unknown = set(re.findall(r"SNAPGRAPH_\w+", files)) - set(re.findall(r"Env:(\w+)", usage))
    assert unknown == {"SNAPGRAPH_BUILD_TESTS", "SNAPGRAPH_TOKEN_FILE"}
