#!/usr/bin/env python3
"""Builds the voxel models of samples/ts-outpost from boxes and cylinders.

usage: scripts/make_sample_voxels.py build/modfile

Axes are the game's: x forward, y left, z up. Every model is mirrored in y.
"""

import json
import math
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

Cell = tuple[int, int, int]
Span = tuple[int, int]
Shape = Callable[[float, float, float], bool]

# Palette indices.
HOUSE, STEEL, GUNMETAL, TYRE, GLASS, SAND, DARK_SAND, LAMP, RED = 19, 43, 52, 58, 196, 130, 137, 177, 201
SCALE = 1 / 12


@dataclass
class Section:
    name: str
    pivot: Cell = (0, 0, 0)
    spins: bool = False
    cells: dict[Cell, int] = field(default_factory=dict)

    def box(self, colour: int, xs: Span, ys: Span, zs: Span, shape: Shape = lambda x, y, z: True) -> None:
        """Paints the cells of a box, and of its mirror image, whose centres lie in the shape."""
        for x, y, z in product(range(*xs), range(*ys), range(*zs)):
            if shape(x + 0.5, y + 0.5, z + 0.5):
                self.cells[x, y, z] = self.cells[x, -1 - y, z] = colour

    def repaint(self, colour: int, xs: Span, ys: Span, zs: Span) -> None:
        self.box(
            colour, xs, ys, zs, lambda x, y, z: (math.floor(x), math.floor(y), math.floor(z)) in self.cells
        )

    def wheel(self, middle: int) -> None:
        for colour, radius, outer in ((TYRE, 4.2, 12), (STEEL, 2.2, 12), (GUNMETAL, 1, 13)):
            self.box(
                colour,
                (middle - 4, middle + 4),
                (8, outer),
                (0, 8),
                lambda x, y, z: math.hypot(x - middle, z - 4) < radius,
            )

    def to_json(self) -> Mapping[str, object]:
        lower = [min(axis) for axis in zip(*self.cells)]
        upper = [max(axis) + 1 for axis in zip(*self.cells)]
        return {
            "name": self.name,
            "size": [high - low for low, high in zip(lower, upper)],
            "normals_mode": 0,
            "lower": lower,
            "upper": upper,
            "voxels": [
                [at - low for at, low in zip(cell, lower)] + [colour] for cell, colour in self.cells.items()
            ],
        }

    def matrix(self, turn: float) -> list[float]:
        angle = math.tau * turn if self.spins else 0
        cos, sin = round(math.cos(angle), 6), round(math.sin(angle), 6)
        x, y, z = (at / SCALE for at in self.pivot)
        return [cos, 0 - sin, 0, x, sin, cos, 0, y, 0, 0, 1, z]


def scout_hull() -> Section:
    hull = Section("Hull")
    hull.box(DARK_SAND, (-20, 22), (0, 8), (3, 9), lambda x, y, z: x < 13 + z)
    hull.box(SAND, (-21, 22), (0, 12), (9, 14), lambda x, y, z: z < 14 - (x - 13) / 2 and y < 21.6 - z)
    hull.repaint(HOUSE, (-17, 13), (9, 12), (10, 13))
    hull.repaint(GLASS, (14, 17), (1, 6), (12, 14))
    for middle in (-14, -4, 12):
        hull.wheel(middle)
    for x in range(-19, -8, 2):
        hull.repaint(GUNMETAL, (x, x + 1), (3, 7), (13, 14))
    hull.box(GUNMETAL, (21, 23), (0, 9), (7, 9))
    hull.box(LAMP, (20, 22), (7, 10), (9, 11))
    hull.box(RED, (-22, -21), (7, 10), (10, 12))
    hull.box(DARK_SAND, (2, 6), (8, 11), (5, 9))
    hull.box(GUNMETAL, (-17, -15), (0, 1), (14, 18))
    return hull


def scout_radar() -> Section:
    radar = Section("Radar", pivot=(-16, 0, 18), spins=True)
    radar.box(STEEL, (-1, 3), (0, 5), (0, 4), lambda x, y, z: abs(x - y * y / 10) < 0.9)
    radar.box(RED, (1, 3), (0, 1), (1, 2))
    return radar


def scout_turret() -> Section:
    turret = Section("Turret")
    turret.box(GUNMETAL, (-6, 6), (0, 6), (14, 15), lambda x, y, z: math.hypot(x, y) < 6)
    turret.box(SAND, (-9, 9), (0, 8), (15, 21), lambda x, y, z: y < 16.5 - z / 2 and x + y / 2 < 19.5 - z / 2)
    turret.repaint(HOUSE, (-9, -3), (0, 8), (15, 21))
    turret.box(DARK_SAND, (-2, 4), (0, 3), (21, 22), lambda x, y, z: math.hypot(x - 1, y) < 3)
    turret.box(GLASS, (4, 5), (0, 2), (21, 22))
    turret.box(GUNMETAL, (-6, 2), (7, 10), (17, 20))
    turret.box(RED, (2, 3), (8, 9), (18, 19))
    return turret


def barrel(start: int, length: int, ys: Span, z: int) -> Section:
    gun = Section("Barrel")
    wide = (max(ys[0] - 1, 0), ys[1] + 1)
    gun.box(STEEL, (start, start + length), ys, (z - 1, z + 1))
    gun.box(GUNMETAL, (start, start + 5), wide, (z - 2, z + 2))
    gun.box(GUNMETAL, (start + length - 3, start + length), wide, (z - 1, z + 1))
    return gun


def outpost_turret() -> Section:
    turret = Section("Turret")
    turret.box(GUNMETAL, (-11, 11), (0, 11), (0, 3), lambda x, y, z: math.hypot(x, y) < 11)
    turret.box(STEEL, (-7, 7), (0, 7), (3, 6), lambda x, y, z: math.hypot(x, y) < 7)
    turret.box(SAND, (-10, 10), (0, 10), (6, 16), lambda x, y, z: math.hypot(x, y, z - 7) < 10)
    turret.repaint(HOUSE, (-10, 10), (0, 10), (6, 8))
    turret.repaint(GLASS, (3, 7), (0, 2), (14, 16))
    return turret


def write(modfile: str, path: Path, document: Mapping[str, object], *options: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps({"version": 1, **document})
    subprocess.run([modfile, "convert", "-", str(path), *options], input=text, text=True, check=True)


def write_model(modfile: str, stem: Path, sections: list[Section], moved: list[Section]) -> None:
    vxl = {"format": "vxl", "sections": [section.to_json() for section in sections]}
    write(modfile, stem.with_suffix(".VXL"), vxl, "--normals", "ts")
    count = 8 if any(section.spins for section in moved) else 1
    tracks = [{"name": each.name, "frames": [each.matrix(i / count) for i in range(count)]} for each in moved]
    if tracks:
        write(modfile, stem.with_suffix(".HVA"), {"format": "hva", "sections": tracks})


def main(modfile: str) -> None:
    samples = Path(__file__).resolve().parent.parent / "samples" / "ts-outpost"
    models = {
        "SCOUT": [scout_hull(), scout_radar()],
        "SCOUTTUR": [scout_turret()],
        "SCOUTBARL": [barrel(7, 21, (0, 1), 18)],
        "OUTPTUR": [outpost_turret()],
        "OUTPBARL": [barrel(6, 18, (2, 4), 11)],
    }
    hva_sections_when_broken = {"SCOUT": 1, "OUTPTUR": 0}
    for name, sections in models.items():
        write_model(modfile, samples / "clean" / name, sections, sections)
        write_model(
            modfile, samples / "broken" / name, sections, sections[: hva_sections_when_broken.get(name)]
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
