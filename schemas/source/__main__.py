"""Usage: python3 -m schemas.source FOLDER PAGE, which writes the schemas and the tables of PAGE again."""
import json
import re
import sys
from pathlib import Path
from typing import Any

from . import looks, scene, shading, suite, warning
from .kit import DEFINITIONS, Schema


def document(root: Schema) -> Schema:
    used: set[str] = set()
    waiting = [root]
    while waiting:
        for name in set(re.findall(r'"#/definitions/(\w+)"', json.dumps(waiting.pop()))) - used:
            used.add(name)
            waiting.append(DEFINITIONS[name])
    # Draft 7 is the newest that editors follow in full. The two "allow" keys are VS Code's.
    return {"$schema": "http://json-schema.org/draft-07/schema#", "$comment": "Written by `make schemas`.",
            "allowComments": True, "allowTrailingCommas": True, **root, "type": "object",
            "definitions": {name: DEFINITIONS[name] for name in sorted(used)}}


def lay_out(value: Any, indent: str = "") -> str:
    """A line for each key of the formats, so that a change makes a small diff."""
    line, inner = json.dumps(value, ensure_ascii=False), indent + " "
    if len(line) < 240 or not isinstance(value, (dict, list)):
        return line
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + lay_out(item, inner) for item in value) + f"\n{indent}]"
    members = (f"{inner}{json.dumps(key)}: {lay_out(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"


for name, root in [("scene", scene.ROOT), ("looks", looks.ROOT), ("suite", suite.ROOT), ("warning", warning.ROOT),
                   ("shading", shading.ROOT)]:
    Path(sys.argv[1], f"{name}.schema.json").write_text(lay_out(document(root)) + "\n", encoding="utf-8")
page = Path(sys.argv[2])
page.write_text(warning.fill_page(page.read_text(encoding="utf-8")), encoding="utf-8")
