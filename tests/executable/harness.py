"""What the tests of the executable share. Each is run as NAME_test.py [wine] MODFILE."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
COMMAND = [*sys.argv[1:-1], str(Path(sys.argv[-1]).resolve())]
RULES = "ts-outpost/clean/rules.ini"
WORLD = "gothic-gate/clean/worlds/GATE.ZEN"
MODEL = "ts-outpost/clean/SCOUT.VXL"

Result = subprocess.CompletedProcess[bytes]


class InSamples(unittest.TestCase):
    """Runs the executable in a copy of the samples."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(SAMPLES, self.folder, dirs_exist_ok=True)
        self.command = COMMAND
        self.options: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

    def attempt(self, *words: str, **options: Any) -> Result:
        # The time limit only ends a hang.
        return subprocess.run([*self.command, *words], cwd=self.folder, timeout=300, **self.options | options)

    def modfile(self, *words: str, status: int = 0, stdin: bytes = b"") -> bytes:
        result = self.attempt(*words, input=stdin)
        self.assertEqual(result.returncode, status, (words, result.stderr))
        return result.stdout

    def refuses(self, *words: str, saying: str, status: int = 2, **options: Any) -> None:
        result = self.attempt(*words, **options)
        said = (result.stderr + (result.stdout or b"")).decode()
        self.assertEqual(result.returncode, status, (words, said[:2000]))
        self.assertRegex(said, saying)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def write(self, name: str, content: bytes | str) -> str:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def files(self) -> dict[str, bytes]:
        """Every file, hidden ones too."""
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in paths}


def main() -> None:
    unittest.main(argv=sys.argv[:1])
