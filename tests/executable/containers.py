"""Archives that modfile itself would refuse to pack."""

import struct
import zlib

FOLDER = 1 << 31
LAST = 1 << 30
HEADER_SIZE = 296
ENTRY_SIZE = 80

Entry = tuple[str, int, int, int]


def vdf(entries: list[Entry], data: bytes = b"", compressed: bool = False) -> bytes:
    """An entry is a name, an offset into the data (for a folder, its first entry), a size and flags."""
    start = HEADER_SIZE + ENTRY_SIZE * len(entries)
    header = b"\x1a" * 256 + b"PSVDSC_V2.00\n\r\n\r"
    header += struct.pack("<6I", len(entries), len(entries), 0, 0, HEADER_SIZE, 0xA0 if compressed else 0x50)
    catalogue = b"".join(
        name.encode("cp1252").ljust(64)
        + struct.pack("<4I", at + (0 if flags & FOLDER else start), size, flags, 0)
        for name, at, size, flags in entries
    )
    return header + catalogue + data


def vdf_of(names: list[str], content: bytes) -> bytes:
    return vdf([(name, 0, len(content), LAST if name == names[-1] else 0) for name in names], content)


def packed(block: bytes, count: int) -> bytes:
    """The data of a compressed member that is `count` times the block."""
    deflated = zlib.compress(block)
    stored = struct.pack("<3I", len(block), len(deflated), len(block)) + deflated
    return struct.pack("<3I", len(block) * count, len(block), count) + stored * count


def mix_id(name: str) -> int:
    padded, rest = name.upper().replace("/", "\\").encode(), len(name) % 4
    if rest:
        padded += bytes([rest]) + padded[-rest:][:1] * (3 - rest)
    return zlib.crc32(padded)


def mix(entries: list[tuple[str, int, int]], data: bytes) -> bytes:
    """An entry is a name, an offset into the data and a size."""
    index = [struct.pack("<3I", mix_id(name), at, size) for name, at, size in entries]
    index.sort(key=lambda entry: struct.unpack_from("<i", entry))
    return struct.pack("<IHI", 0, len(entries), len(data)) + b"".join(index) + data


def mix_of(names: list[str], content: bytes) -> bytes:
    """With the list of names that XCC adds."""
    database_name = "local mix database.dat"
    listed = b"".join(name.encode() + b"\0" for name in [*names, database_name])
    database = b"XCC by Olaf van der Spek\x1a\x04\x17\x27\x10\x19\x80\0"
    database += struct.pack("<5I", 52 + len(listed), 0, 0, 2, len(names) + 1) + listed
    entries = [(name, 0, len(content)) for name in names] + [(database_name, len(content), len(database))]
    return mix(entries, content + database)
