"""Looking at a store's files from outside, and damaging them."""

import os
import subprocess
from pathlib import Path

from harness import BUILD, Server

BLOCK, HEADER = 32768, 7


def contents(directory: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def evict_tables(store: Path) -> None:
    """Takes the tables out of the kernel's page cache. They were synced, so all pages can go."""
    for path in store.rglob("*.sst"):
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def restore(
    backups: Path, directory: Path, which: object = "latest"
) -> subprocess.CompletedProcess[str]:
    flags = ["--data", directory / "store", "--backups", backups, "--restore", which]
    return subprocess.run(
        [BUILD / "bin/snapgraphd", *map(str, flags)], capture_output=True, text=True
    )


def is_record_file(path: Path) -> bool:
    return path.suffix == ".log" or path.name.startswith("MANIFEST")


def headers(path: Path) -> list[int]:
    """Where each record of a log or a manifest begins, and each later fragment of one."""
    data, offset, found = path.read_bytes(), 0, []
    while offset + HEADER <= len(data):
        found.append(offset)
        offset += HEADER + int.from_bytes(data[offset + 4 : offset + 6], "little")
        if -offset % BLOCK < HEADER:
            offset += -offset % BLOCK
    return found


def flip(path: Path, offset: int, mask: int = 0x10) -> None:
    with path.open("r+b") as file:
        (byte,) = os.pread(file.fileno(), 1, offset)
        os.pwrite(file.fileno(), bytes([byte ^ mask]), offset)


def zero(path: Path, offset: int, length: int) -> None:
    with path.open("r+b") as file:
        os.pwrite(file.fileno(), bytes(min(length, path.stat().st_size - offset)), offset)


def kill(server: Server) -> None:
    server.process.kill()
    server.process.wait()
