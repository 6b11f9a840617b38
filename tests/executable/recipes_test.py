"""Runs the `console` blocks of the manual, and compares their output: recipes_test.py MODFILE.

The blocks of a page run in order, in one copy of the samples. A line `...` stands for any lines.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
STEP = re.compile(r"^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def matches(expected: str, output: str) -> bool:
    lines = expected.splitlines()
    pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
    return re.fullmatch(pattern, output) is not None


def run_page(page: Path, folder: str, environment: dict[str, str]) -> list[bool]:
    shutil.copytree(ROOT / "samples", Path(folder) / "samples")
    results = []
    for block in BLOCK.findall(page.read_text(encoding="utf-8")):
        for command, expected in STEP.findall(block):
            output = subprocess.run(["bash", "-c", command], cwd=folder, env=environment, encoding="utf-8",
                                    stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
            results.append(matches(expected, output))
            if not results[-1]:
                print(f"{page.name}: $ {command}\n--- the page has\n{expected}--- it printed\n{output}")
    return results


def main() -> int:
    environment = {
        "PATH": f"{Path(sys.argv[1]).resolve().parent}{os.pathsep}{os.environ['PATH']}",
        "GIT_CONFIG_NOSYSTEM": "1",
        "LC_ALL": "C.UTF-8",
    }
    for role in ("AUTHOR", "COMMITTER"):
        environment |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.invalid"}
    results = []
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        with tempfile.TemporaryDirectory() as folder:
            results += run_page(page, folder, environment)
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
