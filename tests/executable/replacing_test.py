"""A slip of the hand costs no file: replacing_test.py MODFILE."""

import subprocess

from harness import COMMAND, MODEL, RULES, WORLD, InSamples, main

ART = "ts-outpost/clean/art.ini"
HVA = "ts-outpost/clean/SCOUT.HVA"
EDIT = "--id SCOUT --set Cost=9"


class Replacing(InSamples):
    def is_refused(self, command: str, found: str) -> None:
        before = self.files()
        for force in (list[str](), ["--force"]):
            self.refuses(*command.split(), *force, saying=f"not replaced: .* found {found}")
            self.assertTrue(self.files() == before, command)

    def keeps(self, command: str, name: str, backup: str = ".bak") -> None:
        old = self.read(name)
        self.refuses(*command.split(), saying=f"kept as {name}{backup}", status=0)
        self.assertNotEqual(self.read(name), old)
        self.assertEqual(self.read(name + backup), old)

    def keeps_nothing(self, *commands: str) -> None:
        before = set(self.folder.rglob("*.bak"))
        for command in commands:
            self.modfile(*command.split())
        self.assertEqual(set(self.folder.rglob("*.bak")), before)

    def test_a_file_of_another_kind(self) -> None:
        self.write("notes.txt", "the only copy")
        self.is_refused(f"validate --write-baseline {ART} {RULES}", "an input")
        self.is_refused(f"validate --write-baseline {ART} {WORLD}", "Westwood INI")
        self.is_refused(f"validate --write-baseline notes.txt {RULES}", "a file of another kind")
        self.is_refused(f"trace {WORLD} --id GATE -o {ART}", "Westwood INI")
        self.is_refused(f"convert {WORLD} {ART} --to json", "Westwood INI")
        self.is_refused(f"merge {WORLD} {WORLD} {WORLD} -o {MODEL}", "VXL")
        self.write("package.json", '{"name": "the only copy"}')
        self.keeps(f"convert {RULES} package.json", "package.json")

    def test_two_converted_documents(self) -> None:
        self.keeps_nothing(f"convert {RULES} a.json", f"convert {ART} b.json")
        self.keeps("convert a.json b.json", "b.json")

    def test_an_input_in_another_role(self) -> None:
        self.write("edits.txt", EDIT)
        self.is_refused(f"edit {RULES} --script edits.txt -o edits.txt", "an input")
        ride = "quake-lift/clean/ride.json"
        self.is_refused(f"trace quake-lift/clean/lift.map --scenario {ride} -o {ride}", "an input")

    def test_the_archive_of_an_input(self) -> None:
        self.modfile("archive", "pack", "mod.mix", RULES, ART)
        self.is_refused(f"edit mod.mix/rules.ini {EDIT} -o mod.mix", "the archive")
        self.is_refused("convert mod.mix/rules.ini mod.mix --to json", "the archive")
        self.is_refused("archive pack mod.mix mod.mix/rules.ini", "the archive")

    def test_a_second_input_named_by_a_wildcard(self) -> None:
        self.write("MINE.ZEN", self.read(WORLD).replace(b"GATE", b"MINE"))
        self.keeps(f"convert {WORLD} MINE.ZEN --encoding binsafe", "MINE.ZEN")
        self.keeps_nothing(f"convert {WORLD} MINE.ZEN --encoding binsafe")
        self.keeps(f"edit -o {ART} {RULES} {EDIT}", ART)
        self.modfile("archive", "pack", "a.mix", MODEL)
        self.modfile("archive", "pack", "b.mix", RULES)
        self.keeps("archive pack a.mix b.mix", "a.mix")

    def test_extracting_over_edits(self) -> None:
        self.modfile("archive", "pack", "mod.mix", RULES)
        extract = "archive extract mod.mix --out-dir work"
        self.keeps_nothing(extract, extract)
        for work, backup in (("first", ".bak"), ("second", ".2.bak"), ("first", ".bak")):
            self.write("work/rules.ini", work)
            self.keeps(extract, "work/rules.ini", backup)
        self.write("work/rules.ini", "third")
        self.keeps_nothing(extract + " --force", "archive pack mod.mix work")
        self.assertEqual(self.read("work/rules.ini"), self.read(RULES))
        self.assertNotIn(b".bak", self.modfile("archive", "list", "mod.mix"))

    def test_side_files(self) -> None:
        for name, command in {
            "a.mtl": f"convert {MODEL} a.obj",
            "b.hva": f"convert {MODEL} b.vxl",
            "site/index.html": "turrets ts-outpost/clean --export site",
        }.items():
            self.write(name, "the only copy")
            self.keeps(command, name)
        self.keeps_nothing("turrets ts-outpost/broken --export site")

    def test_a_model_takes_its_hva_along(self) -> None:
        for name, command in {
            "n.hva": f"edit {MODEL} --set scale=0.5 -o n.vxl",
            "edited/SCOUT.HVA": f"edit {MODEL} --set scale=0.5 -o edited/",
            "P.HVA": f"convert {MODEL} P.VXL --normals ts",
            "out/SCOUT.HVA": f"convert {MODEL} --to vxl --normals ts --out-dir out",
        }.items():
            self.modfile(*command.split())
            self.assertEqual(self.read(name), self.read(HVA))

    def test_updates_and_earlier_outputs_leave_no_backup(self) -> None:
        outputs = [
            f"convert {WORLD} world.json",
            f"trace {WORLD} --id GATE -o gate.csv",
            "validate ts-outpost/clean --write-baseline baseline.json",
            "archive pack mod.vdf ts-outpost/clean",
            "archive pack mod.mix ts-outpost/clean",
        ]
        for name in ("base", "ours"):
            self.write(name, self.read(WORLD))
        self.keeps_nothing(
            *outputs,
            f"convert {WORLD} {WORLD} --encoding binsafe",
            f"convert {MODEL} {MODEL} --normals ra2",
            f"edit {RULES} --id SCOUT --set cost=1 -o {RULES}",
            f"merge base ours {WORLD} -o ours",
            *outputs,
            f"convert world.json {WORLD} --encoding ascii",
        )

    def test_racing_runs_lose_no_update(self) -> None:
        start = self.read(RULES)
        edit = [*COMMAND, "edit", RULES, "--in-place", "--set", "Cost=77", "--id"]
        units = ("SCOUT", "OUTPOST")
        for _ in range(20):
            self.write(RULES, start)
            runs = [subprocess.Popen([*edit, unit], cwd=self.folder, **self.options) for unit in units]
            for run in runs:
                run.communicate()
            statuses = sorted(run.returncode for run in runs)
            self.assertIn(statuses, ([0, 0], [0, 2]))
            self.assertEqual(self.read(RULES).count(b"Cost=77"), statuses.count(0))


if __name__ == "__main__":
    main()
