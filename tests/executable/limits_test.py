"""Small files that ask for too much, under a memory cap: limits_test.py MODFILE."""

import json
import os
import resource
import struct

from containers import FOLDER, LAST, mix, packed, vdf
from harness import MODEL, RULES, WORLD, InSamples, main

MIB = 1 << 20
GIB = 1 << 30
HUGE = 0x7FFFFFF0
ZEN_HEADER = "ZenGin Archive\nver 1\nzCArchiverGeneric\nASCII\nsaveGame 0\nEND\nobjects {}\nEND\n\n"
MOD = "[General]\n[Sides]\n[Countries]\n[VehicleTypes]\n0=TANK\n[InfantryTypes]\n[BuildingTypes]\n"


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (256 * MIB, 256 * MIB))
    resource.setrlimit(resource.RLIMIT_STACK, (MIB, MIB))  # What Windows gives a thread.
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def with_number(content: bytes, offset: int, number: int) -> bytes:
    return content[:offset] + struct.pack("<I", number) + content[offset + 4:]


def vox(*chunks: tuple[bytes, bytes]) -> bytes:
    body = b"".join(name + struct.pack("<2I", len(content), 0) + content for name, content in chunks)
    return b"VOX " + struct.pack("<I4s2I", 150, b"MAIN", 0, len(body)) + body


def group(number: int, *children: int) -> tuple[bytes, bytes]:
    return b"nGRP", struct.pack(f"<{3 + len(children)}I", number, 0, len(children), *children)


class Capped(InSamples):
    def setUp(self) -> None:
        super().setUp()
        self.options["preexec_fn"] = cap

    def sparse(self, name: str, start: bytes, size: int) -> str:
        os.truncate(self.folder / self.write(name, start), size)
        return name

    def survives(self, *words: str) -> None:
        """It may take the file or refuse it, but not for lack of memory."""
        result = self.attempt(*words)
        self.assertIn(result.returncode, (0, 1, 2), words)
        self.assertNotRegex(result.stderr + result.stdout, b"out of memory|internal fault", words)


class Sizes(Capped):
    def test_a_document_is_at_most_one_gibibyte(self) -> None:
        for name, start in (("big.zen", self.read(WORLD)), ("big.vxl", self.read(MODEL)), ("big.json", b"{")):
            self.sparse(name, start, GIB + 1)
            self.refuses("convert", name, "out", "--to", "json", saying=f"{name}.*at most 1 GiB")

    def test_a_container_is_not_read_whole(self) -> None:
        entries = [("BIG.BIN", 4, 3 * GIB, 0), ("SMALL.TXT", 0, 4, LAST)]
        self.sparse("big.vdf", vdf(entries, b"text"), 3 * GIB + MIB)
        self.sparse("big.mix", mix([("big.bin", 4, GIB), ("small.txt", 0, 4)], b"text"), GIB + MIB)
        for archive in ("big.vdf", "big.mix"):
            self.survives("validate", archive)
            self.modfile("archive", "extract", archive, "small.txt", "-o", archive + ".out")
            self.assertEqual(
                [path.read_bytes() for path in (self.folder / f"{archive}.out").iterdir()], [b"text"]
            )

    def test_a_file_too_large_for_memory_is_named_and_the_others_are_converted(self) -> None:
        self.sparse("big.vxl", self.read(MODEL), GIB)
        self.refuses(
            "convert", "big.vxl", RULES, "--to", "json", "--out-dir", "out", saying="big.vxl.*memory"
        )
        self.assertEqual(os.listdir(self.folder / "out"), ["rules.ini.json"])

    def test_a_trace_has_at_most_ten_million_samples(self) -> None:
        for subject in (
            [WORLD, "--id", "GATE"],
            [RULES, "--id", "OUTPOST"],
            ["haunt/clean/crypt.json"],
            ["quake-lift/clean/lift.map", "--scenario", "quake-lift/clean/ride.json"],
        ):
            with self.subTest(subject):
                self.refuses(
                    "trace",
                    *subject,
                    "--duration",
                    "20000",
                    "--step",
                    "0.001",
                    saying="10.?000.?000|10 million",
                )

    def test_pictures_and_grids_are_bounded(self) -> None:
        self.refuses("convert", MODEL, "a.png", "--zoom", "100000", saying="zoom")
        self.write("far.obj", "v 0 0 0\nv 1e30 0 0\nv 0 1e30 1e30\nf 1 2 3\n")
        self.survives("convert", "far.obj", "far.vxl")


class Counts(Capped):
    def test_a_count_is_checked_before_memory_is_reserved(self) -> None:
        hva = self.read("ts-outpost/clean/SCOUT.HVA")
        size = (b"SIZE", struct.pack("<3I", 1, 1, 1))
        for name, content in {
            "palettes.vxl": with_number(self.read(MODEL), 16, HUGE),
            "sections.vxl": with_number(self.read(MODEL), 20, HUGE),
            "body.vxl": with_number(self.read(MODEL), 28, HUGE),
            "frames.hva": with_number(hva, 16, HUGE),
            "sections.hva": with_number(hva, 20, HUGE),
            "entries.vdf": with_number(vdf([("A", 0, 0, LAST)]), 272, HUGE),
            "entries.mix": struct.pack("<IHI", 0, 0x7FFF, HUGE),
            "lump.bsp": struct.pack("<3I112x", 29, 124, HUGE),
            "voxels.vox": vox(size, (b"XYZI", struct.pack("<I", HUGE))),
        }.items():
            with self.subTest(name):
                command = ["convert", name, "out.vxl"] if name.endswith(".vox") else ["dump", name]
                self.write(name, content)
                self.refuses(*command, saying=f"^{name}:0x[0-9a-f]+: error")

    def test_no_number_in_a_binary_world_reserves_memory(self) -> None:
        self.modfile(
            "edit", WORLD, "--kind", "zCVob", "--where", "vobName!=LIFT", "--delete", "-o", "lift.zen"
        )
        for encoding in ("binary", "binsafe"):
            self.modfile("convert", "lift.zen", f"{encoding}.zen", "--encoding", encoding)
            content = self.read(f"{encoding}.zen")
            for offset in range(len(content) - 3):
                self.write(f"{encoding}/{offset}.zen", with_number(content, offset, HUGE))
            self.survives("validate", encoding)

    def test_no_count_in_a_text_world_reserves_memory(self) -> None:
        lines = self.read(WORLD).split(b"\n")
        for index, line in enumerate(lines):
            if line.lstrip().startswith((b"objects", b"childs", b"num", b"[wayl")):
                changed = line.rstrip(b"0123456789] \r") + b" " * (b":" not in line) + str(HUGE).encode()
                changed += b"]" * (b"[" in line)
                self.write(f"text/{index}.zen", b"\n".join([*lines[:index], changed, *lines[index + 1:]]))
        self.survives("validate", "text")
        self.survives("convert", "text", "--to", "json", "--out-dir", "json")
        self.survives("convert", "text", "--to", "zen", "--encoding", "binary", "--out-dir", "binary")


class Nesting(Capped):
    def nested_world(self, depth: int) -> str:
        return self.write("deep.zen", ZEN_HEADER.format(0) + "[a % 0 0]\n" * depth + "[]\n" * depth)

    def test_objects_nest_256_deep(self) -> None:
        self.modfile("convert", self.nested_world(256), "deep.json")
        self.modfile("convert", "deep.json", "back.zen")
        self.assertEqual(self.read("back.zen"), self.read("deep.zen"))
        for depth in (258, 100_000):
            self.refuses("convert", self.nested_world(depth), "deep.json", saying="^deep.zen:.*256")

    def test_a_chain_of_vobs(self) -> None:
        for length in (250, 50_000):
            vobs = "".join(f"childs{i}=int:1\n[% zCVob 52224 {i + 1}]\n[]\n" for i in range(length))
            world = f"[% oCWorld:zCWorld 64513 0]\n[VobTree % 0 0]\n{vobs}childs{length}=int:0\n[]\n[]\n"
            self.write("chain.zen", ZEN_HEADER.format(length + 1) + world)
            for command in ("validate", "dump --tree", "query", "diff chain.zen", "edit --id * --delete"):
                self.survives(*command.split(), "chain.zen")
            self.survives("convert", "chain.zen", "chain.json")
            self.survives("convert", "chain.json", "back.zen")

    def test_json(self) -> None:
        for opening, closing in (("[", "]"), ('{"a":', "}")):
            for end in (closing * 100_000 + "}", ""):
                self.write(
                    "deep.json", '{"version":1,"format":"ini","sections":' + opening * 100_000 + "1" + end
                )
                self.refuses("convert", "deep.json", "deep.ini", saying="^deep.json.*(deep|nest).* ")

    def test_braces(self) -> None:
        self.refuses("dump", self.write("deep.ent", "{\n" * 100_000), saying="^deep.ent:")
        self.write("gothic-gate/clean/scripts/deep.d", "func void f()" + "{(" * 100_000)
        self.survives("validate", "gothic-gate/clean")

    def test_folders_of_a_volume(self) -> None:
        self.write("deep.vdf", vdf([("A", index + 1, 0, FOLDER | LAST) for index in range(10_000)]))
        self.refuses("dump", "deep.vdf", saying="nested more than 256 deep")

    def test_includes_nest_64_deep(self) -> None:
        self.write("mod/rulesmd.ini", MOD + "[#include]\n1=1.ini\n")
        for level in range(1, 200):
            self.write(f"mod/{level}.ini", f"[TANK]\nCost={level}\n[#include]\n1={level + 1}.ini\n")
        self.refuses("validate", "mod/rulesmd.ini", status=1, saying=r"mod/6[345].ini.*\b64\b")

    def test_a_chain_of_parents(self) -> None:
        chain = "".join(f"[S{i}]\n$Inherits=S{i + 1}\nKey{i}=1\n" for i in range(20_000))
        self.write("mod/rulesmd.ini", MOD + "[TANK]\n$Inherits=S0\n" + chain)
        self.survives("validate", "mod")
        chain = "".join(f"[S{i + 1}]:[S{i}]\nKey{i}=1\n" for i in range(20_000))
        self.write("mod/rulesmd.ini", MOD + chain + "[TANK]:[S20000]\n")
        self.survives("validate", "mod")


class Cycles(Capped):
    def test_includes(self) -> None:
        for section in ("#include", "$Include"):
            self.write("mod/rulesmd.ini", f"{MOD}[{section}]\n1=a.ini\n")
            self.write("mod/a.ini", f"[{section}]\n2=RULESMD.INI\n")
            self.refuses(
                "validate", "mod", "--fail-on", "warning", status=1, saying=r"a.ini:2.*\[include-cycle\]"
            )

    def test_includes_that_double_at_each_level(self) -> None:
        for section in ("#include", "$Include"):
            self.write("mod/rulesmd.ini", f"{MOD}[{section}]\n1=1.ini\n")
            for level in range(1, 60):
                self.write(
                    f"mod/{level}.ini", f"[TANK]\nCost=1\n[{section}]\n1={level + 1}.ini\n2={level + 1}.ini\n"
                )
            self.survives("validate", "mod")

    def test_a_folder_of_a_volume_inside_itself(self) -> None:
        self.write("loop.vdf", vdf([("A", 1, 0, FOLDER | LAST), ("B", 1, 0, FOLDER | LAST)]))
        self.refuses("dump", "loop.vdf", saying="in itself")

    def test_a_volume_whose_members_are_the_volume(self) -> None:
        size = len(vdf([("", 0, 0, 0)] * 100))
        self.write("loop.vdf", vdf([(f"{i}.VDF", -size, size, LAST if i == 99 else 0) for i in range(100)]))
        report = json.loads(self.modfile("validate", "loop.vdf", "--format", "json"))
        self.assertLess(len(report["checked"]), 1000)
        self.survives("diff", "loop.vdf", "loop.vdf")

    def test_mix_files_that_multiply_at_each_level(self) -> None:
        content = mix([("rules.ini", 0, 4)], b"[A]\n")
        for _ in range(30):
            content = mix([(f"expand{i:02}.mix", 0, len(content)) for i in range(100)], content)
        self.write("ts-outpost/clean/expand01.mix", content)
        self.survives("validate", "ts-outpost/clean")
        self.survives("turrets", "ts-outpost/clean")

    def test_a_link_to_the_folder_above(self) -> None:
        (self.folder / "ts-outpost/clean/up").symlink_to("..")
        (self.folder / "ts-outpost/clean/self.ini").symlink_to("self.ini")
        self.modfile("validate", "ts-outpost/clean")

    def test_groups_of_a_scene(self) -> None:
        self.write("loop.vox", vox(group(0, 1), group(1, 0)))
        self.write("double.vox", vox(*(group(i, i + 1, i + 1) for i in range(60)), group(60)))
        for name in ("loop.vox", "double.vox"):
            self.refuses("convert", name, "out.vxl", saying=f"^{name}:0x[0-9a-f]+: error")


class Bombs(Capped):
    def bomb(self, names: list[str], mebibytes: int, block: bytes = bytes(MIB)) -> str:
        entries = [(name, 0, mebibytes * MIB, LAST if name == names[-1] else 0) for name in names]
        return self.write("bomb.vdf", vdf(entries, packed(block, mebibytes), compressed=True))

    def test_a_member_above_the_limit_is_refused(self) -> None:
        self.refuses("dump", self.bomb(["A.ZEN"], 2048) + "/A.ZEN", saying="A.ZEN.*(limit|at most)")

    def test_a_member_larger_than_memory_is_extracted(self) -> None:
        self.modfile("archive", "extract", self.bomb(["A.BIK"], 300))
        self.assertEqual((self.folder / "bomb/A.BIK").stat().st_size, 300 * MIB)

    def test_telling_a_format_does_not_unpack_the_member(self) -> None:
        self.modfile("validate", self.bomb(["A.BIN"], 300))

    def test_many_entries_for_one_bomb(self) -> None:
        self.survives("validate", self.bomb([f"{i}.BIK" for i in range(1000)], 300))

    def test_a_block_that_claims_too_much(self) -> None:
        data = struct.pack("<6I", GIB, GIB, 1, GIB, 8, GIB) + bytes(8)
        self.write("bomb.vdf", vdf([("A.TXT", 0, GIB, LAST)], data, compressed=True))
        self.refuses("archive", "extract", "bomb.vdf", saying="A.TXT.*claims")

    def test_one_block_as_large_as_a_document_may_be(self) -> None:
        data = struct.pack("<6I", GIB, GIB, 1, GIB, 2 * MIB, GIB) + bytes(2 * MIB)
        self.write("bomb.vdf", vdf([("A.TXT", 0, GIB, LAST)], data, compressed=True))
        self.refuses("validate", "bomb.vdf", status=1, saying="A.TXT")


if __name__ == "__main__":
    main()
