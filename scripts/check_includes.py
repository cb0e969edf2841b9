"""Checks that includes run one way, as docs/architecture.md draws them.

usage: check_includes.py FILE...    with paths from the repository's root
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PROTO = ("proto/", "snapgraph/v1/", "google/protobuf/")
GRPC = ("grpcpp/", "grpc/")
CORE = ("base/", "graph/")

# What each folder may include besides itself, Abseil and the system's headers. The first match
# applies.
ALLOWED: dict[str, tuple[str, ...]] = {
    "base/": ("arpa/", "unicode/"),
    "formats/": ("base/", "unicode/"),
    "graph/": ("base/",),
    "proto/": PROTO,
    "algorithms/": (*CORE, "Eigen/", "Spectra/", "hnswlib/", "hwy/"),
    "storage/kv/rocks/": (*CORE, "storage/kv/", "rocksdb/"),
    "storage/backups/": (*CORE, "storage/", "rocksdb/"),
    "storage/": (*CORE, "hwy/"),
    "server/": (
        *CORE,
        "algorithms/",
        "formats/",
        "storage/",
        *PROTO,
        *GRPC,
        "CLI/",
        "openssl/",
        "prometheus/",
    ),
    "client/cpp/": ("base/", *PROTO, *GRPC),
    "client/cli/": ("base/", "client/cpp/", "formats/", *PROTO, "CLI/", "nlohmann/"),
}
UNRESTRICTED = ("tests/", "bench/")
EVERYWHERE = ("absl/", "sys/")
NEVER_IN_HEADERS = ("rocksdb/",)


def violations(path: str, text: str) -> Iterator[str]:
    if path.startswith(UNRESTRICTED):
        return
    folder = next((folder for folder in ALLOWED if path.startswith(folder)), None)
    if folder is None:
        yield f"{path}: its folder has no rule in scripts/check_includes.py"
        return
    for name in re.findall(r'^\s*#\s*include\s*["<](.+/.+)[">]', text, re.MULTILINE):
        if ".." in name or not name.startswith((folder, *ALLOWED[folder], *EVERYWHERE)):
            yield f"{path}: {folder} may not include {name}"
        elif path.endswith(".h") and name.startswith(NEVER_IN_HEADERS):
            yield f"{path}: a header may not include {name}"


if __name__ == "__main__":
    found = [line for path in sys.argv[1:] for line in violations(path, Path(path).read_text())]
    sys.exit("\n".join(found) or 0)
