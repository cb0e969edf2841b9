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
SERVER = (*CORE, "algorithms/", "formats/", "storage/")

TRANSPORT = (*SERVER, *PROTO, "server/api/", "server/calls/", "server/net/")

# The server's features. Each may include runtime/ and the features before it.
FEATURES = tuple(
    f"server/{name}/"
    for name in [
        "graphs",
        "attributes",
        "imports",
        "writes",
        "signatures",
        "jobs",
        "features",
        "models",
        "embed",
        "similar",
        "communities",
        "recommend",
        "evaluate",
        "backups",
        "feeds",
        "cluster",
        "purge",
    ]
)
# In a feature, only these files know the API's messages. The others are its logic.
HANDLER_FILE = re.compile(r"^server/.*_(handlers|messages)\.(h|cc)$")
FOR_HANDLERS = (*PROTO, "server/api/messages.h", "server/api/work.h")
METHOD_TABLE = "server/api/methods.cc"

# What each folder may include besides itself, Abseil and the system's headers. The first match
# applies.
ALLOWED: dict[str, tuple[str, ...]] = {
    "base/": ("arpa/", "unicode/"),
    "formats/": ("base/", "graph/edge.h", "unicode/", "nlohmann/"),
    "graph/": ("base/",),
    "proto/": (*PROTO, "base/"),
    "algorithms/": (*CORE, "Eigen/", "Spectra/", "hnswlib/", "hwy/"),
    "storage/kv/rocks/": (*CORE, "storage/kv/", "rocksdb/"),
    "storage/backups/": (*CORE, "storage/", "rocksdb/"),
    "storage/": (*CORE, "hwy/", "roaring/"),
    "server/kafka/": ("base/", "librdkafka/"),
    "server/runtime/": (*SERVER, "server/kafka/"),
    "server/replication/": (
        *SERVER,
        "server/kafka/",
        "server/runtime/",
        "server/models/models.h",
        "client/cpp/client.h",
    ),
    "server/api/": (*SERVER, *PROTO, "server/runtime/", "openssl/"),
    "server/metrics/": (*SERVER, "server/runtime/", "server/api/", "prometheus/"),
    "server/net/": ("base/", "openssl/", "netinet/"),
    "server/calls/": (*SERVER, *PROTO, "server/api/", "server/metrics/"),
    "server/grpc/": (*TRANSPORT, *GRPC),
    "server/http/": (*TRANSPORT, "boost/", "nlohmann/"),
    "client/cpp/": ("base/", *PROTO, *GRPC),
    "client/cli/": (
        "base/",
        "graph/edge.h",
        "client/cpp/",
        "formats/",
        *PROTO,
        "CLI/",
        "nlohmann/",
    ),
}
UNRESTRICTED = ("tests/", "bench/")
EVERYWHERE = ("absl/", "linux/", "sys/")
# These derive from RocksDB's classes. No other header may include them, so RocksDB still stays out.
ROCKSDB_HEADERS = ("storage/kv/rocks/eraser.h", "storage/kv/rocks/files/appended_file.h")


def allowed_in(path: str) -> tuple[str, ...] | None:
    """What the file's includes may start with, or None if its folder has no rule."""
    for position, feature in enumerate(FEATURES):
        if path.startswith(feature):
            logic = (
                *SERVER,
                "roaring/",
                "server/kafka/",
                "server/runtime/",
                *FEATURES[: position + 1],
            )
            if not HANDLER_FILE.match(path):
                return logic
            return (*(each for each in logic if each != "storage/"), *FOR_HANDLERS)
    if Path(path).parent == Path("server"):  # The program as a whole.
        return (*SERVER, "server/", "CLI/")
    for folder, others in ALLOWED.items():
        if path.startswith(folder):
            return (folder, *others, *(FEATURES if path == METHOD_TABLE else ()))
    return None


def violations(path: str, text: str) -> Iterator[str]:
    if path.startswith(UNRESTRICTED):
        return
    allowed = allowed_in(path)
    if allowed is None:
        yield f"{path}: its folder has no rule in scripts/check_includes.py"
        return
    is_clean_header = path.endswith(".h") and path not in ROCKSDB_HEADERS
    is_handler = HANDLER_FILE.match(path)
    sees_handlers = is_handler or path == METHOD_TABLE
    for name in re.findall(r'^\s*#\s*include\s*["<](.+/.+)[">]', text, re.MULTILINE):
        if ".." in name or not name.startswith((*allowed, *EVERYWHERE)):
            yield f"{path}: may not include {name}"
        elif is_clean_header and name.startswith(("rocksdb/", *ROCKSDB_HEADERS)):
            yield f"{path}: a header may not include {name}"
        elif name.startswith(FEATURES) and HANDLER_FILE.match(name) and not sees_handlers:
            yield f"{path}: only handlers and the method table may include {name}"
    if is_handler and re.search(r"\bstore\(\)\s*\.", text):
        yield f"{path}: a handler calls its feature's logic, and not the store"


if __name__ == "__main__":
    found = [line for path in sys.argv[1:] for line in violations(path, Path(path).read_text())]
    sys.exit("\n".join(found) or 0)
