"""Whatever goes wrong around a run, the user's files stay whole: faults_test.py MODFILE."""

import itertools
import json
import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Iterator
from pathlib import Path

from containers import FOLDER, LAST, mix_of, vdf, vdf_of
from harness import COMMAND, MODEL, RULES, WORLD, InSamples, Result, main

NOBODY = 65534

# Every way that modfile has of writing files. Each replaces at least one.
WRITERS = [
    f"convert {WORLD} {WORLD} --encoding binsafe",
    f"convert {MODEL} old/SCOUT.obj",
    "convert ts-outpost/clean/*.ini --to json --out-dir old",
    "edit ts-outpost/clean --id OUTPOST --set Cost=700 --set Height=3 --in-place",
    f"merge {RULES} {RULES} ts-outpost/broken/rules.ini -o {RULES}",
    "validate fixable --fix",
    "validate ts-outpost/broken --write-baseline old/rules.ini.json",
    "archive pack old/mod.mix ts-outpost/clean",
    "archive extract old/mod.mix --out-dir old",
    f"trace {WORLD} --id GATE -o old/rules.ini.json",
    "turrets ts-outpost/clean --export old --to json",
]


def can_inject_faults() -> bool:
    probe = ["strace", "-o", os.devnull, "-e", "inject=write:error=ENOSPC", "echo"]
    return shutil.which("strace") is not None and subprocess.run(probe, capture_output=True).returncode == 1


class Writing(InSamples):
    def setUp(self) -> None:
        super().setUp()
        self.write("fixable/rules.ini", self.read(RULES).replace(b"Cost=650", b"cost=650"))
        for name in ("SCOUT.obj", "SCOUT.mtl", "rules.ini.json", "art.ini", "SCOUT.json"):
            self.write(f"old/{name}", "the only copy")
        self.modfile("archive", "pack", "old/mod.mix", RULES, "ts-outpost/clean/art.ini")
        self.before = self.files()

    def restore(self) -> dict[str, bytes]:
        """Returns what the files were."""
        found = self.files()
        for name in found.keys() - self.before.keys():
            (self.folder / name).unlink()
        for name, content in self.before.items():
            if found.get(name) != content:
                self.write(name, content)
        return found

    def outcome_of(self, writer: str) -> dict[str, bytes]:
        self.assertIn(self.attempt(*writer.split()).returncode, (0, 1), writer)
        after = self.restore()
        self.assertTrue(any(after[name] != content for name, content in self.before.items()), writer)
        return after

    def assert_each_is_whole(self, found: dict[str, bytes], after: dict[str, bytes]) -> None:
        """Each file is the old one or the new one. What a run was still writing is hidden."""
        for name in self.before.keys() | found.keys():
            if not os.path.basename(name).startswith("."):
                self.assertTrue(found.get(name) in (self.before.get(name), after.get(name)), name)
        self.assertLessEqual(self.before.keys(), found.keys())

    def test_a_file_size_limit(self) -> None:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

        for writer in WRITERS:
            with self.subTest(writer):
                self.refuses(*writer.split(), saying="cannot write: File too large", preexec_fn=limit)
                self.assertTrue(self.restore() == self.before)

    def test_read_only_files(self) -> None:
        for name in self.before:
            (self.folder / name).chmod(0o444)
        for writer in WRITERS:
            with self.subTest(writer):
                self.refuses(*writer.split(), saying="cannot write: it is read-only")
                self.assertLessEqual(self.before.items(), self.restore().items())

    def test_read_only_folders(self) -> None:
        become_a_user(self)
        for folder, _, _ in os.walk(self.folder):
            os.chmod(folder, 0o555)
        for writer in WRITERS:
            with self.subTest(writer):
                self.refuses(*writer.split(), saying="cannot write: Permission denied")
                self.assertTrue(self.files() == self.before)

    def test_standard_output_on_a_full_disk(self) -> None:
        with open("/dev/full", "wb") as full:
            for command in (f"convert {WORLD} -", f"dump {MODEL}", "validate ts-outpost/clean", "--help"):
                self.refuses(*command.split(), saying="standard output: No space left", stdout=full)

    def test_a_closed_pipe(self) -> None:
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        for writer in WRITERS:
            with self.subTest(writer):
                after = self.outcome_of(writer)
                self.attempt(*writer.split(), stdout=writing, stderr=writing)
                self.assertTrue(self.restore() in (self.before, after))
        self.assertEqual(self.attempt("convert", WORLD, "-", stdout=writing).returncode, -signal.SIGPIPE)

    def test_a_kill_in_the_middle_of_a_large_file(self) -> None:
        os.truncate(self.folder / self.write("large.bin", ""), 1900 << 20)
        with subprocess.Popen(
            [*COMMAND, "archive", "pack", "old/mod.mix", "large.bin"], cwd=self.folder
        ) as run:
            while run.poll() is None and not any(path.stat().st_size for path in self.folder.glob("old/.*")):
                time.sleep(0.001)
            run.kill()
        self.assertEqual(run.returncode, -signal.SIGKILL)
        self.assertEqual(self.read("old/mod.mix"), self.before["old/mod.mix"])
        self.modfile("archive", "pack", "old/mod.mix", MODEL)
        self.modfile("convert", "old/mod.mix/scout.vxl", "-")

    def with_faults(self, writer: str, calls: list[str], fault: str) -> Iterator[Result]:
        """Runs once for each time that the writer makes one of the system calls, with the fault there."""
        log = self.enterContext(tempfile.NamedTemporaryFile("r"))
        for call in calls:
            for count in itertools.count(1):
                rule = f"inject=/^{call}:{fault}:when={count}"
                self.command = ["strace", "-f", "-o", log.name, "-e", f"trace=/^{call}", "-e", rule, *COMMAND]
                result = self.attempt(*writer.split())
                self.command = COMMAND
                log.seek(0)
                injected = [line for line in log if "(INJECTED)" in line]
                if result.returncode != -signal.SIGKILL and not injected:
                    self.restore()
                    break
                # strace counts each thread's calls apart, so the message can fail along with a file.
                if len(injected) > 1 and not result.stderr:
                    self.restore()
                    continue
                yield result

    @unittest.skipUnless(can_inject_faults(), "strace cannot inject faults here")
    def test_a_full_disk_at_every_step(self) -> None:
        count = 0
        for writer in WRITERS:
            after = self.outcome_of(writer)
            for result in self.with_faults(writer, ["write", "fsync", "link", "rename"], "error=ENOSPC"):
                with self.subTest(writer, said=result.stderr):
                    count += 1
                    found = self.restore()
                    self.assert_each_is_whole(found, after)
                    self.assertLessEqual(found.keys(), after.keys())
                    if found != after:
                        self.assertEqual(result.returncode, 2)
                        self.assertIn(b"No space left on device", result.stderr)
                        self.assertTrue(found == self.before or goes_on_after_a_bad_file(writer))
        self.assertGreater(count, 3 * len(WRITERS))
        print(f"{count} failed system calls")

    @unittest.skipUnless(can_inject_faults(), "strace cannot inject faults here")
    def test_a_kill_at_every_step(self) -> None:
        count = 0
        for writer in WRITERS:
            after = self.outcome_of(writer)
            for _ in self.with_faults(writer, ["write", "fsync", "link", "rename", "unlink"], "signal=KILL"):
                with self.subTest(writer):
                    count += 1
                    self.assert_each_is_whole(self.restore(), after)
        self.assertGreater(count, 3 * len(WRITERS))
        print(f"{count} kills")

    @unittest.skipUnless(can_inject_faults(), "strace cannot inject faults here")
    def test_ctrl_c_waits_for_the_renames(self) -> None:
        for writer, name in itertools.product(WRITERS[1:4], ("INT", "TERM")):
            after = self.outcome_of(writer)
            rule = f"inject=/^rename:signal={name}:when=1"
            self.command = ["strace", "-f", "-o", os.devnull, "-e", rule, *COMMAND]
            self.assertEqual(self.attempt(*writer.split()).returncode, -signal.Signals[f"SIG{name}"])
            self.command = COMMAND
            self.assertTrue(self.restore() == after, writer)

    @unittest.skipUnless(can_inject_faults(), "strace cannot inject faults here")
    def test_a_run_waits_for_one_that_is_about_to_rename(self) -> None:
        slow = ["strace", "-f", "-o", os.devnull, "-e", "inject=/^rename:delay_enter=1500000", *COMMAND]
        edit = ["edit", RULES, "--in-place", "--set", "Cost=77", "--id"]
        with subprocess.Popen([*slow, *edit, "SCOUT"], cwd=self.folder, **self.options) as first:
            while first.poll() is None and not any(self.folder.glob("ts-outpost/clean/.*.tmp")):
                time.sleep(0.001)
            second = self.attempt(*edit, "OUTPOST")
            first.communicate()
        self.assertEqual(self.read(RULES).count(b"Cost=77"), [first.returncode, second.returncode].count(0))
        self.assertIn(b"Cost=77", self.read(RULES))

    def test_a_name_as_long_as_the_system_allows(self) -> None:
        name = self.write("ż" * 125 + "x.ini", self.read(RULES))
        self.modfile("edit", name, "--id", "SCOUT", "--set", "Cost=1", "--in-place")
        self.assertEqual(self.read(name), self.read(RULES).replace(b"Cost=400", b"Cost=1"))


def goes_on_after_a_bad_file(writer: str) -> bool:
    return "--out-dir" in writer or "--export" in writer


def become_a_user(test: InSamples) -> None:
    """Root may read and write anything, so the executable then runs as nobody."""
    if os.geteuid() == 0:
        test.command = [shutil.copy(COMMAND[-1], folder := test.enterContext(tempfile.TemporaryDirectory()))]
        test.options |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        for path in [Path(folder), Path(test.command[0]), test.folder, *test.folder.rglob("*")]:
            os.chown(path, NOBODY, NOBODY)


class Extraction(InSamples):
    def extracts_only(self, archive: str, names: list[str]) -> None:
        before = self.files()
        self.refuses("archive", "extract", archive, "--out-dir", "a/out", saying="not extracted")
        (self.folder / "a/out/local mix database.dat").unlink(missing_ok=True)
        self.assertTrue(self.files() == before | {f"a/out/{name}": b"member" for name in names}, archive)
        shutil.rmtree(self.folder / "a/out")

    def test_names_that_lead_out(self) -> None:
        names = ["../up", "..\\back", "x/../../round", "C:drive", "NUL.txt", "a:stream", "..", "good"]
        self.extracts_only(self.write("names.vdf", vdf_of(names, b"member")), ["good"])
        self.extracts_only(self.write("names.mix", mix_of(names, b"member")), ["good"])
        rooted = [str(self.folder / "rooted"), "good"]
        self.extracts_only(self.write("rooted.mix", mix_of(rooted, b"member")), ["good"])

    def test_a_folder_that_leads_out(self) -> None:
        entries = [("..", 2, 0, FOLDER), ("good", 0, 6, LAST), ("up", 0, 6, LAST)]
        self.extracts_only(self.write("folder.vdf", vdf(entries, b"member")), ["good"])

    def test_links_that_lead_out(self) -> None:
        self.write("outside/file", "the only copy")
        links = {
            "folder": "outside",
            "file": "outside/file",
            "lost": "outside/new",
            "lostfolder": "outside/newer",
        }
        (self.folder / "out").mkdir()
        for name, target in links.items():
            (self.folder / "out" / name).symlink_to(self.folder / target)
        os.link(self.folder / "outside/file", self.folder / "out/hard")
        self.write("links.vdf", vdf_of(["folder/new", "file", "lost", "lostfolder/new", "hard"], b"member"))
        self.refuses("archive", "extract", "links.vdf", "--out-dir", "out", saying="a link leads")
        self.assertEqual(os.listdir(self.folder / "outside"), ["file"])
        self.assertEqual(self.read("outside/file"), b"the only copy")
        self.assertEqual([name for name in links if not (self.folder / "out" / name).is_symlink()], [])

    def test_a_member_does_not_replace_its_archive(self) -> None:
        archive = vdf_of(["mod.vdf"], b"member")
        self.refuses("archive", "extract", self.write("mod.vdf", archive), "--out-dir", ".", saying="mod.vdf")
        self.assertEqual(self.read("mod.vdf"), archive)

    def test_other_verbs_keep_to_their_folder_too(self) -> None:
        self.write("names.vdf", vdf_of(["../../up.ini", "good.ini"], self.read(RULES)))
        self.write(RULES, self.read(RULES).replace(b"SCOUT", b"../../up") + b"[../../up]\nImage=SCOUT\n")
        before = self.files()
        for command in (
            "convert names.vdf --to json --out-dir a/b/out",
            "convert names.vdf/* --to json --out-dir a/b/out",
            "edit names.vdf --id SCOUT --set Cost=1 -o a/b/out/",
            "turrets ts-outpost/clean --export a/b/out --to obj",
        ):
            self.attempt(*command.split())
            outside = {
                name: content for name, content in self.files().items() if not name.startswith("a/b/out/")
            }
            self.assertEqual(outside.keys(), before.keys(), command)


class Batches(InSamples):
    def setUp(self) -> None:
        super().setUp()
        for name in (WORLD, MODEL, "ts-outpost/clean/art.ini", "quake-lift/clean/lift.map"):
            self.write(f"mod/good/{os.path.basename(name)}", self.read(name))
        self.good = {f"mod/good/{name}" for name in os.listdir(self.folder / "mod/good")}

    def check_the_others(self, bad: list[str]) -> None:
        result = self.attempt("validate", "mod", "--format", "json")
        self.assertIn(result.returncode, (1, 2))
        self.assertLessEqual(self.good, set(json.loads(result.stdout)["checked"]))
        for name in bad:
            self.assertIn(name.encode(), result.stdout + result.stderr)
        self.refuses("convert", "mod", "--to", "json", "--out-dir", "out", saying=bad[0])
        for name in self.good:
            self.assertIn("format", json.loads(self.read(name.replace("mod/", "out/") + ".json")))
        result = self.attempt("query", "mod", "--id", "GATE", "--format", "json")
        self.assertEqual(result.returncode, 2)
        self.assertEqual([record["id"] for record in json.loads(result.stdout)["records"]], ["GATE"])

    def test_damaged_files(self) -> None:
        bad = [
            self.write(f"mod/bad/{os.path.basename(name)}", self.read(name)[:999])
            for name in sorted(self.good)
            if not name.endswith(".ini")
        ]
        self.check_the_others(
            [*bad, self.write("mod/bad/a.mix", b"\0\0\0\0\xff"), self.write("mod/bad/a.vdf", "")]
        )

    def test_a_file_that_may_not_be_read(self) -> None:
        locked = self.write("mod/bad/locked.vxl", self.read(MODEL))
        become_a_user(self)
        (self.folder / locked).chmod(0)
        self.check_the_others([locked])

    def test_a_folder_that_may_not_be_read(self) -> None:
        self.write("mod/locked/a.vxl", self.read(MODEL))
        become_a_user(self)
        (self.folder / "mod/locked").chmod(0)
        self.check_the_others(["mod/locked"])


if __name__ == "__main__":
    main()
