"""A few rounds of scripts/cluster-faults, and the checker that it relies on."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from harness import ROOT
from history import Read, Write, violations
from kafka_brokers import fetch_jars
from network import isolated

WRITES = [Write(0, 1, 2, "add", "a", 3, 1, 0), Write(2, 5, 3, "add", "a", 4, 0, 0)]


def test_the_checker_takes_either_side_of_a_write_under_way():
    reads = [Read(3, 4, 2, {"a": 3}), Read(3, 4, 3, {"a": 7}), Read(6, 7, 3, {"a": 7})]
    assert list(violations(1, WRITES, reads)) == []


@pytest.mark.parametrize(
    ("writes", "reads", "problem"),
    [
        (WRITES, [Read(6, 7, 2, {"a": 3})], "stale read"),
        (WRITES, [Read(2, 3, 3, {"a": 7}), Read(4, 4.5, 2, {"a": 3})], "stale read"),
        (WRITES, [Read(6, 7, 3, {"a": 11})], "wrong data"),
        (WRITES, [Read(1.1, 1.2, 3, {"a": 7})], "stale write"),
        ([WRITES[0], replace(WRITES[1], revision=4)], [], "lost or applied twice"),
        ([WRITES[0], replace(WRITES[1], edges_added=1)], [], "wrong reply"),
    ],
)
def test_the_checker_catches(writes, reads, problem):
    [found] = violations(1, writes, reads)
    assert problem in found


def test_a_history_through_each_kind_of_fault_is_linearizable():
    if subprocess.run([*isolated(), "true"], capture_output=True).returncode != 0:
        pytest.skip("needs network namespaces")
    fetch_jars()
    paths = os.pathsep.join(
        str(ROOT / path) for path in ("client/python/src", "scripts", "tests/support")
    )
    result = subprocess.run(
        [sys.executable, ROOT / "tests/cluster/fault_run.py", "25"],
        env={**os.environ, "PYTHONPATH": paths},
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    report = json.loads(result.stdout)
    assert len(report["by_kind"]) == 9
    assert min(report["writes"], report["strong_reads"]) > 100
