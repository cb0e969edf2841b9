"""Checks that each C++ file compiles by itself, without generating code.

The default build joins a target's files into one, where a missing include goes unnoticed.

usage: compile_each_file.py BUILD [FOLDER...]    BUILD has -DCMAKE_UNITY_BUILD=OFF
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def errors_of(entry: dict[str, str]) -> str:
    """The compiler's output for one entry of compile_commands.json, if it fails."""
    command = [*shlex.split(entry["command"]), "-fsyntax-only"]
    result = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True)
    return "" if result.returncode == 0 else result.stderr or f"{entry['file']} failed\n"


def main(build: str, *folders: str) -> int:
    prefixes = tuple(str(Path(folder).resolve()) for folder in folders or ["."])
    generated = f"{Path(build).resolve()}/"
    entries = [
        entry
        for entry in json.loads(Path(build, "compile_commands.json").read_text())
        if entry["file"].startswith(prefixes) and not entry["file"].startswith(generated)
    ]
    failed = not entries
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for errors in filter(None, pool.map(errors_of, entries)):
            print(errors, end="", file=sys.stderr, flush=True)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
