import pytest

from check_includes import violations


@pytest.mark.parametrize(
    ("path", "include", "allowed"),
    [
        ("storage/store.cc", '"graph/row.h"', True),
        ("storage/kv/rocks/view.cc", "<rocksdb/db.h>", True),
        ("storage/store.cc", "<rocksdb/db.h>", False),
        ("storage/kv/rocks/view.h", "<rocksdb/db.h>", False),
        ("algorithms/pagerank/ranking.h", '"storage/rows/reader.h"', False),
        ("graph/row.h", '"graph/../storage/kv/keys.h"', False),
        ("elsewhere/new.cc", "<vector>", False),
    ],
)
def test_includes_run_one_way(path, include, allowed):
    assert (not list(violations(path, f"#include {include}\n"))) == allowed
