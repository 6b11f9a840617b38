"""Seeded inputs of any size, shaped like real mods."""

import json
import math
import random
import re
import string
from pathlib import Path

Json = dict[str, object]

HEADER = "ZenGin Archive\nver 1\nzCArchiverGeneric\nASCII\nsaveGame 0\nEND\nobjects {:<9}\nEND\n\n"


def word(chance: random.Random, length: int) -> str:
    return "".join(chance.choices(string.ascii_uppercase, k=length))


def vob(chance: random.Random, number: int) -> Json:
    """Of twenty, one is a gate, one its trigger, and the rest are lights, spots and nameless scenery."""
    position = [chance.uniform(-50000, 50000) for _ in range(3)]
    angle = chance.uniform(0, math.tau)
    cos, sin = math.cos(angle), math.sin(angle)
    fields: Json = {
        "trafoOSToWSPos": position,
        "trafoOSToWSRot": [cos, 0, sin, 0, 1, 0, -sin, 0, cos],
        "bbox3DWS": [value + reach for reach in (-90, 90) for value in position],
    }
    group, place = divmod(number, 20)
    if place == 0:
        keyframes = [[position[0], position[1] + lift, position[2], 0, 0, 0, 1] for lift in (0, 300)]
        fields |= {"vobName": f"GATE_{group}", "visual": "GATE.3DS", "keyframes": keyframes, "moveSpeed": 0.1}
        return {"class": "zCMover", "fields": fields}
    if place == 1:
        fields |= {"vobName": f"OPEN_{group}", "triggerTarget": f"GATE_{group}"}
        return {"class": "zCTrigger", "fields": fields}
    if place < 8:
        return {"class": "zCVobLight", "fields": fields | {"range": chance.randrange(200, 2000)}}
    if place < 11:
        return {"class": "zCVobSpot", "fields": fields | {"vobName": f"FP_ROAM_{word(chance, 6)}"}}
    return {"class": "zCVob", "fields": fields | {"visual": f"PLANT_{chance.randrange(300)}.3DS"}}


def world_json(vob_count: int) -> str:
    chance = random.Random(1)
    children = [vob(chance, number) for number in range(vob_count)]
    waypoints = [
        {"class": "zCWaypoint", "id": i, "fields": {"wpName": f"WP_{i}", "position": [i * 300, 0, 0]}}
        for i in range(1, vob_count // 20 + 3)
    ]
    ways = [[i, i + 1] for i in range(1, len(waypoints))]
    net = {"class": "zCWayNet", "waypoints": waypoints, "ways": ways}
    sections = {"VobTree": {"children": children}, "WayNet": {"objects": {"net": net}}}
    head = {"version": 1, "format": "zengin", "encoding": "ASCII", "game": "gothic2"}
    return json.dumps(head | {"objects": [{"class": "oCWorld", "objects": sections}]})


def repeat_vob_tree(world: bytes, times: int) -> bytes:
    """An uncompiled ASCII world with its VOBs several times over, renumbered."""
    parts = re.fullmatch(rb"(.*?\[VobTree % 0 0\]\s*childs0=int:)(\d+)(.*?)(\r?\n\t\[\].*)", world, re.S)
    stated = re.search(rb"^objects (\d+) *", world, re.M)
    if parts is None or stated is None:
        raise SystemExit("bench: --world needs an ASCII world with a VOB tree")
    start, roots, tree, end = parts.groups()
    heads = re.compile(rb"(\[\S+ [^%\s]\S* \d+ )(\d+)\]")
    objects = max(int(index) for _, index in heads.findall(tree))
    vobs = len(re.findall(rb"\bchilds\d+=", tree))

    def shifted(text: bytes, copy: int) -> bytes:
        text = heads.sub(lambda head: b"%s%d]" % (head[1], int(head[2]) + copy * objects), text)
        return re.sub(rb"\tchilds(\d+)=", lambda key: b"\tchilds%d=" % (int(key[1]) + copy * vobs), text)

    start = start.replace(stated[0], b"objects %-9d" % (int(stated[1]) + (times - 1) * objects), 1)
    copies = [shifted(tree, copy) for copy in range(times)]
    return b"".join([start, b"%d" % (int(roots) * times), *copies, shifted(end, times - 1)])


def subtitles(count: int) -> str:
    chance = random.Random(2)
    lines = ["[% zCCSLib 0 0]", f"\tNumOfItems=int:{count}"]
    for number in range(count):
        name = f"DIA_GUARD_{number:06}_15_00"
        text = " ".join(word(chance, chance.randrange(2, 9)).lower() for _ in range(10))
        lines += [
            f"\t[% zCCSBlock 0 {3 * number + 1}]",
            f"\t\tblockName=string:{name}\n\t\tnumOfBlocks=int:1\n\t\tsubBlock0=float:0",
            f"\t\t[% zCCSAtomicBlock 0 {3 * number + 2}]",
            f"\t\t\t[% oCMsgConversation:oCNpcMessage:zCEventMessage 0 {3 * number + 3}]",
            f"\t\t\t\tsubType=enum:0\n\t\t\t\ttext=string:{text}\n\t\t\t\tname=string:{name}.WAV",
            "\t\t\t[]\n\t\t[]\n\t[]",
        ]
    return HEADER.format(3 * count + 1) + "\n".join([*lines, "[]\n"])


def write_mod(folder: Path, vehicle_count: int, misspelt: bool = False) -> Path:
    """Rules and art, with a weapon for each vehicle. `misspelt` spoils a weapon and a key in every tenth."""
    chance = random.Random(3)
    names = [f"{word(chance, 3)}TANK{number}" for number in range(vehicle_count)]
    rules = ["[General]\nName=Bench\n\n[Countries]\n0=Blue\n\n[Blue]\nName=Blue\n\n[Warheads]\n0=AP\n"]
    rules += ["[AP]\nVerses=" + ",".join(["100%"] * 11), "\n[Shell]\nInviso=yes\n\n[VehicleTypes]"]
    rules += [f"{number}={name}" for number, name in enumerate(names)]
    art = []
    for number, name in enumerate(names):
        is_spoilt = misspelt and number % 10 == 0
        rules += [
            f"\n; {name} is one of many tanks, and like stock units it has some remarks on its balance.",
            f"[{name}]\nName=Tank {number}\nOwner=Blue\nCategory=AFV\nArmor=heavy\nTurret=yes\nCrewed=no",
            f"Primary={name}{'Gnu' if is_spoilt else 'Gun'}\n{'Strenght' if is_spoilt else 'Strength'}=400",
            *(f"{key}={chance.randrange(1, 10)}" for key in ("TechLevel", "Sight", "Speed", "ROT", "Points")),
            f"Cost={chance.randrange(5, 30)}00 ; was a little dearer before the last balance pass",
            "Locomotor={4A582741-9839-11d1-B709-00A024DDAFD1}\nMovementZone=Normal\nCrusher=yes",
            f"\n[{name}Gun]\nDamage={chance.randrange(20, 200)}\nROF=60\nRange=5.75\nSpeed=40",
            "Projectile=Shell\nWarhead=AP",
        ]
        art.append(f"[{name}]\nVoxel=yes\nRemapable=yes\nPrimaryFireFLH=150,0,100 ; ahead, aside, up\n")
    folder.mkdir(exist_ok=True)
    (folder / "rulesmd.ini").write_text("\n".join(rules) + "\n", newline="\r\n")
    (folder / "artmd.ini").write_text("\n".join(art), newline="\r\n")
    return folder


def write_includes(folder: Path, count: int) -> Path:
    """Rules that include a file for each vehicle. Returns the rules."""
    (folder / "units").mkdir(parents=True, exist_ok=True)
    lines = ["[General]\nName=Bench\n[Gun]\nDamage=1\n[#include]"]
    for number in range(count):
        lines.append(f"{number}=units/{number}.ini")
        unit = f"[VehicleTypes]\n+=V{number}\n[V{number}]\nCost=5\nPrimary=Gun\n"
        (folder / f"units/{number}.ini").write_text(unit)
    (folder / "rulesmd.ini").write_text("\n".join(lines) + "\n")
    return folder / "rulesmd.ini"


def write_small_files(folder: Path, count: int) -> Path:
    """INI files of one section each, with no rules."""
    folder.mkdir(exist_ok=True)
    for number in range(count):
        (folder / f"unit{number}.ini").write_text(f"[A{number}]\nCost={number}\nImage=B{number}\n")
    return folder


def write_maps(folder: Path, count: int) -> Path:
    """Rules with a TANK, and maps that each change and place it. Returns the rules."""
    (folder / "maps").mkdir(parents=True, exist_ok=True)
    unit = "0=Blue,TANK,256,10,10,0,Guard,None,0,-1,0,-1,0,0"
    for number in range(count):
        (folder / f"maps/{number}.map").write_text(f"[Basic]\nName=Map\n[TANK]\nCost=7\n[Units]\n{unit}\n")
    (folder / "rulesmd.ini").write_text("[General]\nName=Bench\n[VehicleTypes]\n0=TANK\n[TANK]\nCost=5\n")
    return folder / "rulesmd.ini"


def write_reordered(folder: Path, count: int) -> list[Path]:
    """A base, a version with a value changed in each section, and one with the sections shuffled."""
    keys = "".join(f"Key{number}=1\n" for number in range(20))
    sections = [f"[V{number}]\nName=Car {number}\nCost=400\n{keys}\n" for number in range(count)]
    base = "".join(sections)
    random.Random(4).shuffle(sections)
    folder.mkdir(exist_ok=True)
    paths = [folder / f"{name}.ini" for name in ("base", "ours", "theirs")]
    for path, text in zip(paths, (base, base.replace("Cost=400", "Cost=500"), "".join(sections))):
        path.write_text(text)
    return paths


def write_edit_script(path: Path, selections: list[str], field: str) -> Path:
    """A line for each id, which sets the field."""
    path.write_text("".join(f"--id {name} --set {field}={7 + at}\n" for at, name in enumerate(selections)))
    return path
