"""Erasure, checked by decoding the store's files with RocksDB's own tools."""

import subprocess

import pytest

from harness import Server

SECRET = "user:zoe-quartermaine@example.org"
ROWS = "".join(f"user:{i} item:{i % 50}\n" for i in range(3000))


def decode(path):
    """The file's entries in hexadecimal, overwritten ones too."""
    if path.suffix == ".sst":
        command = ["sst_dump", f"--file={path}", "--command=scan", "--output_hex"]
    elif path.suffix == ".log":
        command = ["ldb", "dump_wal", f"--walfile={path}", "--print_value"]
    elif path.name.startswith("MANIFEST"):
        command = ["ldb", "manifest_dump", f"--path={path}", "--verbose", "--hex"]
    else:
        return ""
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def files_with_secret(server, copy):
    # The server may delete a file at any moment, so the tools read copies.
    found = set()
    for path in server.store.rglob("*"):
        try:
            raw = path.read_bytes()
        except (FileNotFoundError, IsADirectoryError):
            continue
        (copy / path.name).write_bytes(raw)
        if SECRET.encode() in raw or SECRET.encode().hex().upper() in decode(copy / path.name):
            found.add(path.suffix)
    return found


@pytest.mark.parametrize(
    "removal", ["erase g item:7", "set g item:7 note= tag=", "configure g --drop-field note,tag"]
)
def test_after_a_purge_a_removed_attribute_is_in_no_file(tmp_path, removal):
    with Server(tmp_path / "server") as server:
        server.json("import", "g", "-", stdin=ROWS)
        server.json("set", "g", "item:7", f"note={SECRET}", f"tag+={SECRET}")
        server.json("import", "g", "-", "--replace", stdin=ROWS)
        assert files_with_secret(server, tmp_path)
        server.json(*removal.split())
        server.json("purge", "g")
        assert not files_with_secret(server, tmp_path)


@pytest.mark.parametrize("history", ["imported", "written", "written and restarted", "trained"])
@pytest.mark.parametrize("removal", ["erase", "drop", "replace"])
def test_after_a_purge_the_key_is_in_no_file(tmp_path, history, removal):
    home = tmp_path / "server"
    server = Server(home)
    try:
        server.json("import", "idle", "-", stdin="a b\n")
        rows = ROWS + f"{SECRET} item:1\n" * (history == "imported")
        server.json("import", "g", "-", "--kinds", "user,item", stdin=rows)
        server.json("add", "idle", "b", "c")
        server.json("add", "g", SECRET, "item:2")
        if history == "trained":
            server.json("features", "g", "-", stdin=f"{SECRET} 1:1\nitem:1 2:1\n")
            for method in ["dmon --epochs 1", "verse --samples 1", "verse --samples 2"]:
                server.json("train", "g", "--model", method[0], "--method", *method.split())
        if history == "written and restarted":
            server.stop()
            server = Server(home)
        assert (".log" if history == "written" else ".sst") in files_with_secret(server, tmp_path)

        if removal == "erase":
            server.json("erase", "g", SECRET)
            assert files_with_secret(server, tmp_path)
        elif removal == "drop":
            server.json("drop", "g")
        else:
            server.json("import", "g", "-", "--kinds", "user,item", "--replace", stdin=ROWS)
        server.json("purge", "g")
        assert not files_with_secret(server, tmp_path)

        assert len(server.json("neighbors", "idle", "b")) == 2
        if removal != "drop":
            for command in [
                "embed g --all --dim 1",
                "neighbors g item:2",
                "pagerank g item:2 --top 9999",
                "recommend g user:2 --top 9999 --reasons 1",
            ]:
                output = server.run(*command.split()).stdout
                assert "user:52" in output
                assert SECRET not in output
        assert SECRET not in server.log.read_text()
    finally:
        server.stop()


@pytest.mark.parametrize("restarts", [1, 2])
def test_a_purge_ends_though_a_restart_left_an_empty_log(tmp_path, restarts):
    home = tmp_path / "server"
    with Server(home) as server:
        server.json("import", "g", "-", "--kinds", "user,item", stdin=f"{ROWS}{SECRET} item:1\n")
        server.json("purge", "g")
    for _ in range(restarts - 1):
        Server(home).stop()
    with Server(home) as server:
        server.json("erase", "g", SECRET)
        server.json("purge", "g", "--timeout", 60)
        assert not files_with_secret(server, tmp_path)
