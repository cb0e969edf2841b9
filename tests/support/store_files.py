"""Looking at a store's files from outside, and damaging them."""

import os
import subprocess

from harness import BUILD

BLOCK, HEADER = 32768, 7


def contents(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def restore(backups, directory, which="latest"):
    command = [BUILD / "bin/snapgraphd", "--data", directory / "store", "--backups", backups]
    return subprocess.run([*command, "--restore", str(which)], capture_output=True, text=True)


def is_record_file(path):
    return path.suffix == ".log" or path.name.startswith("MANIFEST")


def headers(path):
    """Where each record of a log or a manifest begins, and each later fragment of one."""
    data, offset, found = path.read_bytes(), 0, []
    while offset + HEADER <= len(data):
        found.append(offset)
        offset += HEADER + int.from_bytes(data[offset + 4 : offset + 6], "little")
        if -offset % BLOCK < HEADER:
            offset += -offset % BLOCK
    return found


def flip(path, offset, mask=0x10):
    with path.open("r+b") as file:
        (byte,) = os.pread(file.fileno(), 1, offset)
        os.pwrite(file.fileno(), bytes([byte ^ mask]), offset)


def zero(path, offset, length):
    with path.open("r+b") as file:
        os.pwrite(file.fileno(), bytes(min(length, path.stat().st_size - offset)), offset)


def kill(server):
    server.process.kill()
    server.process.wait()
