import pytest

from check_includes import violations


@pytest.mark.parametrize(
    ("path", "include", "allowed"),
    [
        ("storage/store.cc", '"graph/row.h"', True),
        ("storage/rocks/view.cc", "<rocksdb/db.h>", True),
        ("storage/store.cc", "<rocksdb/db.h>", False),
        ("storage/rocks/view.h", "<rocksdb/db.h>", False),
        ("algorithms/pagerank/ranking.h", '"storage/reader.h"', False),
        ("server/engine/engine.cc", "<grpcpp/grpcpp.h>", False),
        ("server/engine/engine.cc", '"server/rpc/call.h"', False),
        ("graph/row.h", '"graph/../storage/keys.h"', False),
        ("elsewhere/new.cc", "<vector>", False),
    ],
)
def test_includes_run_one_way(path, include, allowed):
    assert (not list(violations(path, f"#include {include}\n"))) == allowed
