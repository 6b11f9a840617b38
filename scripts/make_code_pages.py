#!/usr/bin/env python3
"""Writes schemas/code-pages/ from Python's codecs. MinGW has no iconv, so we carry the tables."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "schemas" / "code-pages"
UNDEFINED = "\ufffd"


def character(data: bytes, codec: str, otherwise: str) -> str:
    try:
        return data.decode(codec)
    except UnicodeDecodeError:
        return otherwise


def upper_half(codec: str) -> str:
    """Bytes 0x80 to 0xFF. Like Windows, it maps an undefined byte to the control of that number."""
    return "".join(character(bytes([byte]), codec, chr(byte)) for byte in range(0x80, 0x100)) + "\n"


def gbk() -> str:
    """A line for each lead byte from 0x81 to 0xFE, with trail bytes 0x40 to 0xFE."""
    return "".join(
        "".join(character(bytes([lead, trail]), "gbk", UNDEFINED) for trail in range(0x40, 0xFF)) + "\n"
        for lead in range(0x81, 0xFF)
    )


def main() -> None:
    for number in ("1250", "1251", "1252"):
        (FOLDER / f"{number}.txt").write_bytes(upper_half(f"cp{number}").encode())
    (FOLDER / "gbk.txt").write_bytes(gbk().encode())


if __name__ == "__main__":
    main()
