"""Runs an executable on the samples, outside the checkout: commands_test.py [wine] MODFILE."""

import json
import shutil
import unittest

from harness import COMMAND, MODEL, RULES, SAMPLES, WORLD, InSamples, main

IS_WINDOWS = COMMAND[-1].endswith(".exe")


class Commands(InSamples):
    def test_clean_samples_pass_and_broken_ones_fail(self) -> None:
        for sample in SAMPLES.iterdir():
            self.modfile("validate", f"{sample.name}/clean", "--fail-on", "warning")
            self.modfile("validate", f"{sample.name}/broken", "--fail-on", "warning", status=1)

    def test_standard_streams_are_binary(self) -> None:
        for name in (RULES, WORLD, MODEL):
            document = self.modfile("convert", "-", "-", stdin=self.read(name))
            self.assertNotIn(b"\r", document)
            self.assertEqual(self.modfile("convert", "-", "-", stdin=document), self.read(name))

    def test_paths_beyond_ascii(self) -> None:
        (self.folder / "ts-outpost").rename(self.folder / "Мод ż 坦克")
        report = json.loads(self.modfile("validate", "Мод ż 坦克/broken", "--format", "json", status=1))
        self.assertIn("Мод ż 坦克/broken/rules.ini", report["checked"])
        self.modfile("convert", WORLD, "świat/мир.json")
        self.modfile("convert", "świat/мир.json", "świat/мир.zen")
        self.assertEqual(self.read("świat/мир.zen"), self.read(WORLD))

    def test_wildcards_in_any_case(self) -> None:
        self.modfile("convert", "ts-outpost/clean/scout*.vxl", "--to", "json", "--out-dir", "out")
        names = sorted(path.name for path in (self.folder / "out").iterdir())
        self.assertEqual(names, ["SCOUT.VXL.json", "SCOUTBARL.VXL.json", "SCOUTTUR.VXL.json"])

    def test_edit_in_place_and_diff(self) -> None:
        before = self.read(RULES)
        shutil.copytree(self.folder / "ts-outpost/clean", self.folder / "old")
        self.modfile("edit", RULES, "--id", "OUTPOST", "--set", "Cost=700", "--set", "Height=3", "--in-place")
        self.assertEqual(self.read(RULES), before.replace(b"Cost=650", b"Cost=700"))
        changes = json.loads(self.modfile("diff", "old", "ts-outpost/clean", "--format", "json", status=1))
        self.assertEqual([change["field"] for change in changes["changes"]], ["Height", "Cost"])

    def test_members_of_an_archive(self) -> None:
        self.modfile("archive", "pack", "expand01.mix", "ts-outpost/clean")
        self.modfile("convert", "expand01.mix/scout.vxl", "copy.vxl")
        self.assertEqual(self.read("copy.vxl"), self.read(MODEL))
        self.modfile("archive", "extract", "expand01.mix")
        self.assertEqual(self.read("expand01/rules.ini"), self.read(RULES))

    def test_a_picture_and_a_trace(self) -> None:
        self.modfile("convert", MODEL, "scout.png")
        self.assertTrue(self.read("scout.png").startswith(b"\x89PNG\r\n\x1a\n"))
        trace = json.loads(self.modfile("trace", WORLD, "--id", "GATE", "--format", "json"))
        # The gate rises 250 cm at 0.125 cm/ms.
        self.assertEqual([event["time"] for event in trace["events"] if event["event"] == "open"], [2])

    @unittest.skipUnless(IS_WINDOWS, "backslashes and drives are for Windows")
    def test_windows_paths(self) -> None:
        self.modfile("validate", ".\\ts-outpost\\clean\\")
        absolute = "Z:" + str(self.folder).replace("/", "\\")
        self.modfile("convert", f"{absolute}\\ts-outpost\\clean\\*.ini", "--to", "json", "--out-dir", "a\\b")
        self.assertEqual(json.loads(self.read("a/b/rules.ini.json"))["format"], "ini")
        (self.folder / "ts-outpost/clean").rename(self.folder / "My Mod")
        self.modfile("validate", '.\\My Mod"')


if __name__ == "__main__":
    main()
