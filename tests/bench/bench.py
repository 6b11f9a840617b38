"""Times modfile against its peers, or against itself at ten times the size."""

import argparse
import re
import shlex
import shutil
import subprocess
import tempfile
from json import loads
from pathlib import Path

import inputs
from timing import Cost, Job, measure, run

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
LARGE_WORLD_VOBS = 68000
STOCK_MOD_VEHICLES = 1400
# Work of a few milliseconds needs more runs to find a quiet one.
SHORT = 5


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("--growth", action="store_true", help="run each verb at the usual size and at ten times that")
    add("--only", default="", metavar="TEXT", help="run the rows whose name holds this")
    add("--runs", type=int, metavar="N", help="runs of each command (default 5; 1 with --growth)")
    add("--peer", type=shlex.split, metavar="COMMAND", help="loads the ZenGin file that is appended to it")
    add("--voxel-baseline", type=float, metavar="SECONDS", help="a peer's CPU time for the --voxels")
    add("--modfile", type=Path, required=True, metavar="FILE", help="the executable (default build/modfile)")
    add("--reader", type=Path, required=True, help=argparse.SUPPRESS)
    add("--keep", type=Path, metavar="FOLDER", help="leave the generated inputs here, for a profiler")
    add = parser.add_argument_group("real files, in place of generated ones").add_argument
    add("--world", type=Path, metavar="FILE", help="an ASCII world, whose VOB tree is repeated")
    add("--repeat", type=int, default=30, metavar="N", help="how often (default 30)")
    add("--binsafe", type=Path, metavar="FILE", help="a BIN_SAFE world")
    add("--subtitles", type=Path, metavar="FILE", help="an OU.BIN")
    add("--binary", type=Path, metavar="FILE", help="a BINARY world or save")
    add("--rules", type=Path, metavar="FILE", help="a large INI file to parse")
    add("--mod", type=Path, nargs="+", metavar="FILE", help="the rules and art to validate")
    add("--voxels", type=Path, metavar="FOLDER", help="VXL files, at any depth")
    add("--small", type=Path, metavar="FILE", help="a small file to validate")
    return parser.parse_args()


def print_row(name: str, *cells: str) -> None:
    print(f"{name:<34}" + "".join(f"{cell:>11}" for cell in cells), flush=True)


def cells_of(cost: Cost) -> tuple[str, str]:
    return f"{cost.seconds * 1000:.1f} ms", f"{cost.mebibytes:.0f} MiB" if cost.mebibytes else "-"


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder

    def wants(self, *names: str) -> bool:
        return any(self.options.only in name for name in names)

    def modfile(self, *words: str | Path) -> Job:
        return Job([self.options.modfile, *words], worst_status=1)

    def writing(self, *words: str | Path) -> Job:
        """The last word is what the command writes."""
        return Job([self.options.modfile, *words], output=Path(words[-1]))

    def reader(self, *words: str | Path) -> Job:
        return Job([self.options.reader, *words], "own")

    def converted(self, text: str, name: str, encoding: str) -> Path:
        draft, path = self.folder / "draft", self.folder / name
        draft.write_text(text)
        run(self.modfile("convert", draft, path, "--encoding", encoding))
        return path


class Peers(Bench):
    def compare(self, name: str, ours: Job, peer: str, theirs: Job | Cost | None, more: int = 1) -> None:
        if not self.wants(name):
            return
        jobs = [ours, theirs] if isinstance(theirs, Job) else [ours]
        costs = measure(jobs, (self.options.runs or 5) * more)
        costs += [theirs] if isinstance(theirs, Cost) else []
        if theirs is None:
            print_row(name, *cells_of(costs[0]))
            return
        ratio = costs[1].seconds / costs[0].seconds
        verdict = f"  {ratio:.1f} times faster" if ratio >= 1 else f"  {1 / ratio:.1f} times as long"
        print_row(name, *cells_of(costs[0]), peer, *cells_of(costs[1]), verdict)

    def large_world(self) -> None:
        names = [f"large world: {work}" for work in
                 ("validate", "to JSON", "from JSON", "query", "edit", "diff", "merge", "script")]
        if not self.wants(*names):
            return
        world, json = self.folder / "LARGE.ZEN", self.folder / "large.json"
        if self.options.world:
            world.write_bytes(inputs.repeat_vob_tree(self.options.world.read_bytes(), self.options.repeat))
        else:
            self.converted(inputs.world_json(LARGE_WORLD_VOBS), world.name, "ascii")
        run(self.modfile("convert", world, json))
        load = Job([*self.options.peer, world]) if self.options.peer else None
        self.compare(names[0], self.modfile("validate", world), "peer", load)
        self.compare(names[1], self.writing("convert", world, json), "peer", load)
        self.compare(names[2], self.writing("convert", json, self.folder / "BACK.ZEN"), "peer", load)
        ours, theirs, out = (self.folder / name for name in ("OURS.ZEN", "THEIRS.ZEN", "OUT.ZEN"))
        movers = world, "--kind", "zCMover"
        edit = self.writing("edit", *movers, "--set", "moveSpeed=0.3", "-o", ours)
        run(edit)
        run(self.writing("edit", *movers, "--set", "stayOpenTimeSec=7", "-o", theirs))
        self.compare(names[3], self.modfile("query", *movers), "peer", load)
        self.compare(names[4], edit, "peer", load)
        self.compare(names[5], self.modfile("diff", world, ours), "peer", load)
        self.compare(names[6], self.writing("merge", world, ours, theirs, "-o", out), "peer", load)
        self.compare(f"{names[7]}, 200 lines", self.script(world, 200), "1 line", self.script(world, 1))

    def script(self, world: Path, lines: int) -> Job:
        """An edit of one record a line."""
        query = [self.options.modfile, "query", world, "--kind", "zCVobSpot", "--format", "json"]
        records = loads(subprocess.run(query, capture_output=True, check=True).stdout)["records"]
        path = self.folder / f"{lines}.txt"
        path.write_text("".join(f'--id "{record["key"]}" --set zbias=7\n' for record in records[:lines]))
        return self.modfile("edit", world, "--script", path)

    def binary_archives(self) -> None:
        options = self.options
        for name, given, text, file, encoding in [
            ("read a BIN_SAFE world", options.binsafe, inputs.world_json(4000), "BINSAFE.ZEN", "binsafe"),
            ("read OU.BIN", options.subtitles, inputs.subtitles(7000), "OU.BIN", "binsafe"),
            ("read a BINARY world or save", options.binary, inputs.world_json(8000), "BINARY.ZEN", "binary"),
        ]:
            path = given or self.converted(text, file, encoding)
            load = Job([*options.peer, path], "own") if options.peer else None
            self.compare(name, self.reader("zengin", path), "peer", load, SHORT)

    def ini_files(self) -> None:
        rules = self.options.rules or inputs.write_mod(self.folder / "large", 4400) / "rulesmd.ini"
        ours, theirs = self.reader("ini", rules), self.reader("inih", rules)
        self.compare("parse large rules", ours, "inih", theirs, SHORT)
        mod = self.options.mod or sorted(inputs.write_mod(self.folder / "mod", STOCK_MOD_VEHICLES).iterdir())
        ours, theirs = self.modfile("validate", *mod), self.reader("inih", *mod)
        self.compare("validate rules and art", ours, "inih", theirs, SHORT)

    def voxels(self) -> None:
        folder = self.options.voxels or self.folder / "voxels"
        for number in range(0 if self.options.voxels else 60):
            shutil.copytree(SAMPLES / "ts-outpost/clean", folder / str(number), dirs_exist_ok=True)
        count = sum(path.suffix.lower() == ".vxl" for path in folder.rglob("*"))
        ours = self.writing("convert", folder, "--to", "obj", "--out-dir", self.folder / "obj")
        ours.clock = "cpu"
        stated = Cost(self.options.voxel_baseline, 0) if self.options.voxel_baseline else None
        self.compare(f"{count} VXL to OBJ, CPU time", ours, "stated", stated)

    def run(self) -> None:
        print_row("", "modfile", "peak", "against", "time", "peak")
        self.large_world()
        self.binary_archives()
        self.ini_files()
        self.voxels()
        small = self.options.small or SAMPLES / "ts-outpost/clean/rules.ini"
        ours, theirs = self.modfile("validate", small), Job(["md5sum", small])
        self.compare("validate a small file", ours, "md5sum", theirs, SHORT * SHORT)


class Growth(Bench):
    def verbs(self, kind: str, base: Path, ours: tuple[str, ...], theirs: tuple[str, ...]) -> dict[str, Job]:
        """The verbs that work on any file. `ours` and `theirs` are two edits that merge cleanly."""
        edited = [base.with_stem("ours"), base.with_stem("theirs")]
        json, out = base.with_suffix(".json"), base.with_stem("out")
        run(self.modfile("convert", base, json))
        for edit, path in zip((ours, theirs), edited):
            run(self.modfile("edit", base, *edit, "-o", path))
        return {
            f"{kind}: validate": self.modfile("validate", base),
            f"{kind}: dump": self.modfile("dump", base),
            f"{kind}: convert to JSON": self.modfile("convert", base, json),
            f"{kind}: convert from JSON": self.modfile("convert", json, out),
            f"{kind}: query": self.modfile("query", base),
            f"{kind}: edit": self.modfile("edit", base, *ours, "-o", out),
            f"{kind}: diff": self.modfile("diff", base, edited[0]),
            f"{kind}: merge": self.modfile("merge", base, *edited, "-o", out),
        }

    def many_parts(self, folder: Path, size: int) -> dict[str, Job]:
        """Mods that grow in their number of files, and a merge of many moved sections."""
        includes = inputs.write_includes(folder / "includes", 200 * size)
        small = inputs.write_small_files(folder / "small", 300 * size)
        packed = folder / "packed/small.mix"
        packed.parent.mkdir(exist_ok=True)
        run(self.modfile("archive", "pack", packed, small))
        maps = inputs.write_maps(folder / "maps", 200 * size)
        versions = inputs.write_reordered(folder / "reordered", 600 * size)
        return {
            "includes: validate": self.modfile("validate", includes),
            "includes: edit": self.modfile("edit", includes, "--kind", "VehicleType", "--scale", "Cost=2"),
            "small files: validate": self.modfile("validate", small),
            "small files: validate, archived": self.modfile("validate", packed),
            "maps: rename": self.modfile("edit", maps, "--id", "TANK", "--rename", "PANZER"),
            "reordered: merge": self.modfile("merge", *versions, "-o", folder / "reordered/out.ini"),
        }

    def scripts(self, folder: Path, size: int) -> dict[str, Job]:
        """Only the scripts grow."""
        count = 20 * size
        world = self.converted(inputs.world_json(LARGE_WORLD_VOBS // 10), f"{folder.name}/S.ZEN", "ascii")
        rules = inputs.write_mod(folder / "scripted", STOCK_MOD_VEHICLES) / "rulesmd.ini"
        gates = inputs.write_edit_script(folder / "gates.txt", [f"GATE_{n}" for n in range(count)], "zbias")
        names = re.findall(r"^\d+=(\w+TANK\d+)$", rules.read_text(), re.M)
        tanks = inputs.write_edit_script(folder / "tanks.txt", names[:count], "Cost")
        return {
            "script lines: on a world": self.modfile("edit", world, "--script", gates),
            "script lines: on a mod": self.modfile("edit", rules, "--script", tanks),
        }

    def jobs(self, size: int) -> dict[str, Job]:
        folder = self.folder / f"size{size}"
        (folder / "files").mkdir(parents=True, exist_ok=True)
        world = self.converted(inputs.world_json(LARGE_WORLD_VOBS * size // 10), f"size{size}/W.ZEN", "ascii")
        misspelt_world = folder / "MISSPELT.ZEN"
        misspelt_world.write_bytes(world.read_bytes().replace(b"Target=string:GATE", b"Target=string:GAET"))
        mod = inputs.write_mod(folder / "mod", STOCK_MOD_VEHICLES * size)
        misspelt_mod = inputs.write_mod(folder / "misspelt", STOCK_MOD_VEHICLES * size, misspelt=True)
        for number in range(500 * size):
            (folder / f"files/{number}.shp").write_bytes(b"%8d" % number * 256)
        pack = self.modfile("archive", "pack", folder / "files.mix", folder / "files")
        run(pack)
        move = "--kind", "zCVobSpot", "--move", "0,5,0"
        dim = "--kind", "zCVobLight", "--scale", "range=0.5"
        vehicles = "--kind", "VehicleType", "--scale"
        return {
            **self.verbs("world", world, move, dim),
            "world: validate, misspelt": self.modfile("validate", misspelt_world),
            "world: trace": self.modfile("trace", world, "--id", "OPEN_1"),
            **self.verbs("mod", mod / "rulesmd.ini", (*vehicles, "Cost=2"), (*vehicles, "Sight=2")),
            "mod: validate, misspelt": self.modfile("validate", misspelt_mod),
            "mod: turrets": self.modfile("turrets", mod / "rulesmd.ini"),
            "archive: pack": pack,
            "archive: list": self.modfile("archive", "list", folder / "files.mix"),
            **self.many_parts(folder, size),
            **self.scripts(folder, size),
        }

    def run(self) -> None:
        usual, large = self.jobs(1), self.jobs(10)
        print_row("", "CPU time", "peak", "tenfold", "peak", "time grew", "peak grew")
        for name in filter(self.wants, usual):
            usual[name].clock = large[name].clock = "cpu"
            one, ten = measure([usual[name], large[name]], self.options.runs or 1)
            growth = f"{ten.seconds / one.seconds:.1f}", f"{ten.mebibytes / one.mebibytes:.1f}"
            print_row(name, *cells_of(one), *cells_of(ten), *growth)


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        if options.growth:
            Growth(options, folder).run()
        else:
            Peers(options, folder).run()


if __name__ == "__main__":
    main()
