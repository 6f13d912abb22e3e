"""Inputs one change away from a seed. Random changes are slow to reach every key, so each is tried in turn first."""
import json
import struct
from pathlib import Path
from typing import Any, Iterator

import seeds

ANY_VALUES: list[Any] = [None, "x", [], {}]
NUMBERS = [0, -1, 0.5, 1e-300, 16384, 2 ** 32, 1e38, 1e308, -1e308]
GLB_HEAD = struct.Struct("<4sIII4s")


def places(value: Any, name: str) -> Iterator[tuple[Any, Any, str]]:
    """Each member: its holder, its key, and a name for its kind."""
    if isinstance(value, dict):
        for key in list(value):
            yield value, key, f"{name}:{value.get('type')!s:.30}.{key}"
            yield from places(value[key], key)
    elif isinstance(value, list):
        for index in range(len(value)):
            yield value, index, f"{name}[]"
            yield from places(value[index], name)


def variants(document: Any, kind: str, seen: set[str]) -> Iterator[bytes]:
    for holder, key, name in places(document, ""):
        if kind + name in seen:
            continue
        seen.add(kind + name)
        whole = holder.copy()
        for value in ANY_VALUES + (NUMBERS if type(holder[key]) in (int, float) else []):
            holder[key] = value
            yield json.dumps(document, separators=(",", ":")).encode()
        del holder[key]
        yield json.dumps(document, separators=(",", ":")).encode()
        holder.clear()
        holder.update(whole) if isinstance(holder, dict) else holder.extend(whole)


def neighbours_of(seed: bytes, seen: set[str]) -> Iterator[bytes]:
    if seed.startswith(b"glTF"):
        end = GLB_HEAD.size + GLB_HEAD.unpack_from(seed)[3]
        for text in variants(json.loads(seed[GLB_HEAD.size:end]), "", seen):
            text += b" " * (-len(text) % 4)
            size = GLB_HEAD.size + len(text) + len(seed[end:])
            yield GLB_HEAD.pack(b"glTF", 2, size, len(text), b"JSON") + text + seed[end:]
        return
    files = seed.split(seeds.SEPARATOR)
    for index, file in enumerate(files):
        document = json.loads(file)
        # Each command reads its shards in its own way.
        kind = str(document.get("shard", {}).get("command"))
        for text in variants(document, kind, seen):
            yield seeds.SEPARATOR.join([*files[:index], text, *files[index + 1:]])


def add_all(folder: Path, target: str, to: Path) -> None:
    """The largest seeds go first, since the tests' smallest are mostly broken on purpose."""
    seen: set[str] = set()
    for seed in sorted((path.read_bytes() for path in (folder / target).iterdir()), key=len, reverse=True):
        try:
            for neighbour in neighbours_of(seed, seen):
                seeds.add(to, target, neighbour)
        except (ValueError, AttributeError, RecursionError, struct.error):
            continue  # this seed is not JSON of the expected shape
