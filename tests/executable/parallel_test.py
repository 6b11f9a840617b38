"""Each path that uses several cores gives what one core gives: parallel_test.py MODFILE."""

import contextlib
import os
import shutil

from harness import RULES, WORLD, InSamples, main

COPIES = 6


def one_core() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def shown_on(screen: int) -> bytes:
    shown = b""
    # A terminal that nothing writes to any more ends with an error.
    with open(screen, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
        while piece := terminal.read(4096):
            shown += piece
    return shown


class Parallel(InSamples):
    def setUp(self) -> None:
        super().setUp()
        for sample in list(self.folder.iterdir()):
            for copy in range(COPIES):
                shutil.copytree(sample / "clean", self.folder / f"clean/{sample.name}{copy}")
                shutil.copytree(sample / "broken", self.folder / f"broken/{sample.name}{copy}")
        for copy in range(COPIES):
            text = f"[Basic]\n[Map]\nSize=0,0,9,9\n[SCOUT]\nPrimary=Gun{copy}\ncost=1\n"
            self.write(f"broken/ts-outpost0/maps/{copy}.map", text)

    def check(self, command: str, status: int = 0) -> None:
        outcomes = []
        for limit in (one_core, None):
            result = self.attempt(*command.split(), preexec_fn=limit)
            self.assertEqual(result.returncode, status, result.stderr.decode())
            outcomes.append((result.stdout, result.stderr, self.files()))
            shutil.rmtree(self.folder / "out", ignore_errors=True)
        self.assertTrue(outcomes[0] == outcomes[1], command)

    def test_validate(self) -> None:
        self.check("validate clean broken --format json", status=1)
        self.check(f"validate {WORLD}")
        self.check(f"validate {RULES}")

    def test_validate_inside_archives(self) -> None:
        self.modfile("archive", "pack", "packed/expand01.mix", "ts-outpost/clean")
        self.modfile("archive", "pack", "packed/mod.vdf", "clean", "--compress")
        self.check("validate packed --format json")

    def test_convert(self) -> None:
        self.check("convert clean --to json --out-dir out")
        self.check("convert clean --to glb --out-dir out")
        self.check(f"convert {WORLD} out/world.json")

    def test_convert_a_large_archive(self) -> None:
        count = 20000
        head = f"ZenGin Archive\nver 1\nzCArchiverGeneric\nASCII\nsaveGame 0\nEND\nobjects {count}\nEND\n\n"
        blocks = (f"[% zCCSBlock 0 {i}]\n\tblockName=string:{i:0500}\n[]\n" for i in range(count))
        self.check(f"convert {self.write('large.csl', head + ''.join(blocks))} out/large.json")

    def test_diff_and_query(self) -> None:
        self.check("diff gothic-gate/clean gothic-gate/broken", status=1)
        self.check("query clean --id GATE* --format json")

    def test_turrets(self) -> None:
        self.check("turrets ts-outpost/clean --export out --to png")

    def test_progress_is_for_a_terminal_only(self) -> None:
        self.modfile("archive", "pack", "mod.vdf", "clean")
        for command in (
            "validate clean",
            "convert clean --to json --out-dir out",
            "archive extract mod.vdf",
            "turrets ts-outpost/clean --export out --to png",
        ):
            self.assertNotIn(b"\r", self.attempt(*command.split()).stderr)
            screen, terminal = os.openpty()
            self.attempt(*command.split(), stderr=terminal)
            os.close(terminal)
            self.assertRegex(shown_on(screen), rb"^(\rmodfile: \d+ of \d+ files)+\r +\r", command)


if __name__ == "__main__":
    main()
