"""The table of warnings, as the schema of a report's warning and as the rows of docs/warnings.md."""
import json
import re
from typing import NamedTuple

from .kit import Schema, has, when
from .words import SOURCE

STRING = r'"(?:\\.|[^"\\])*"'
ROW = rf"^WARNING\(\w+, ({STRING}), (\w+), (\w+),\s+((?:{STRING}\s*)+),\s+((?:{STRING}\s*)+),((?:{STRING}|[^\")])+)\)"
NUMBER: Schema = {"type": "number"}
TEXT: Schema = {"type": "string"}
TYPES: dict[str, Schema] = {
    "": NUMBER, "text": TEXT, "flag": {"type": "boolean"}, "numberOrText": {"type": ["number", "string"]},
    "numbers": {"type": "array", "items": NUMBER}, "texts": {"type": "array", "items": TEXT},
    "rgb": {"type": "array", "items": NUMBER, "minItems": 3, "maxItems": 3}}
FROM_OBJECTS = {"object", "objects", "allObjects", "others"}


class Row(NamedTuple):
    code: str
    section: str
    ignorable: str
    rule: str
    evidence: Schema


def unquote(literals: str) -> str:
    return "".join(json.loads(literal) for literal in re.findall(STRING, literals))


def type_of(word: str) -> Schema:
    if word.startswith("["):
        return {"type": "array", "items": record(word[1:-1].split(","))}
    return {"enum": word.split("|")} if "|" in word else TYPES[word]


def record(fields: list[str]) -> Schema:
    types = {name: word for name, _, word in (field.partition(":") for field in fields)}
    return {"type": "object", "properties": {name.rstrip("?"): type_of(word) for name, word in types.items()},
            "required": [name for name in types if not name.endswith("?")], "additionalProperties": False}


def read_table() -> list[Row]:
    text = (SOURCE / "core/base/warning_table.def").read_text()
    rows = []
    for code, section, ignorable, rule, evidence, forms in re.findall(ROW, text, re.M):
        unknown = set(re.findall(r"\{(\w+)", forms)) - set(re.findall(r"\w+", evidence)) - FROM_OBJECTS
        if unknown:
            raise SystemExit(f"the message of {code} uses {sorted(unknown)}, which its evidence does not list")
        rows.append(Row(unquote(code), section, ignorable, unquote(rule), record(unquote(evidence).split())))
    if len(rows) != text.count("\nWARNING("):
        raise SystemExit("a row of warning_table.def is not laid out as the others are")
    return rows


ROWS = read_table()
DESCRIPTIONS = {row.code: row.rule for row in ROWS}
ROOT: Schema = {
    "title": "A warning in a lookmeter report", "required": ["code", "message", "objects"],
    "properties": {"code": {"enum": list(DESCRIPTIONS)}, "message": TEXT, "feature": TEXT, "objects": TYPES["texts"],
                   "evidence": {"type": "object"}},
    "allOf": [when(has("code", {"const": row.code}), {"properties": {"evidence": row.evidence}}) for row in ROWS]}


def docs_table(section: str) -> str:
    lines = ["| Code | Raised when | Evidence | `ignoreWarnings` takes |", "| --- | --- | --- | --- |"]
    takes = {"NEVER": "", "SCENE": "`true`", "OBJECTS": "objects", "OVERLAYS": "overlays", "TEXTS": "overlays, probes"}
    for row in ROWS:
        if row.section == section:
            names = (f"`{name}`" + "?" * (name not in row.evidence["required"]) for name in row.evidence["properties"])
            lines.append(f"| `{row.code}` | {row.rule}. | {', '.join(names)} | {takes[row.ignorable]} |")
    return "\n".join(lines) + "\n"


def fill_page(page: str) -> str:
    """Writes again the table under each `<!-- make schemas: SECTION -->`."""
    marked = r"(<!-- make schemas: (\w+) -->\n\n)(?:\|.*\n)*"
    missing = {row.section for row in ROWS} - {section for _, section in re.findall(marked, page)}
    if missing:
        raise SystemExit(f"docs/warnings.md has no place for the sections {sorted(missing)}")
    return re.sub(marked, lambda found: found[1] + docs_table(found[2]), page)
