"""The schemas against our own files, and against the readers, whose messages list the keys and words that they take."""
import copy
import json
import os
import random
import re
import subprocess
import sys

import pytest
from conftest import PROGRAM, ROOT, WARNING
from jsonschema import Draft7Validator
from PIL import Image
from schema_samples import SAMPLES

SCHEMAS = {kind: json.loads((ROOT / f"schemas/{kind}.schema.json").read_text()) for kind in SAMPLES}
VALIDATORS = {kind: Draft7Validator(schema) for kind, schema in SCHEMAS.items()}
STRANGER = "qqqqqqqq"


def faults(kind, document):
    return [f"{list(error.path)}: {error.message[-200:]}" for error in VALIDATORS[kind].iter_errors(document)]


def plain_json(text):
    """Without comments and trailing commas."""
    for noise in r"//.*|/\*[\s\S]*?\*/", r",(?=\s*[\]}])":
        text = re.sub(rf'("(?:\\.|[^"\\])*")|{noise}', lambda found: found[1] or "", text)
    return text


def kind_of(document):
    """None for a file of another format, a golden or a report."""
    if "lookmeter" not in document or {"version", "edits", "warnings"} & set(document):
        return None
    return "suite" if "shots" in document else "looks" if isinstance(document.get("looks"), dict) else "scene"


def rules_for(kind, schema, value):
    """Every part of a schema that an editor would consult for this value."""
    if not isinstance(schema, dict):
        return
    yield schema
    inner = schema.get("allOf", []) + schema.get("anyOf", [])
    if "$ref" in schema:
        inner.append(SCHEMAS[kind]["definitions"][schema["$ref"].split("/")[-1]])
    if "if" in schema:
        inner.append(schema.get("then" if VALIDATORS[kind].evolve(schema=schema["if"]).is_valid(value) else "else"))
    for part in inner:
        yield from rules_for(kind, part, value)


def objects_in(kind, value, schemas, path=()):
    """The path of each object that has fixed keys, and the schema of each of those keys."""
    rules = [rule for schema in schemas for rule in rules_for(kind, schema, value)]
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from objects_in(kind, item, [rule.get("items") for rule in rules], (*path, index))
    elif isinstance(value, dict):
        keys = {name: schema for rule in rules for name, schema in rule.get("properties", {}).items()}
        if closed := [rule for rule in rules if rule.get("additionalProperties") is False]:
            yield path, {name: schema for name, schema in keys.items() if name != "comment"}, closed
        for name, item in value.items():
            inner = [keys[name]] if name in keys else [rule.get("additionalProperties") for rule in rules]
            yield from objects_in(kind, item, inner, (*path, name))


def changed(document, path, key, value):
    document = inner = copy.deepcopy(document)
    for step in path:
        inner = inner[step]
    inner[key] = value
    return document


@pytest.fixture(scope="module")
def sites():
    return [(kind, sample, *found) for kind, samples in SAMPLES.items() for sample in samples
            for found in objects_in(kind, sample, [SCHEMAS[kind]])]


@pytest.fixture
def refusal(lookmeter):
    """What the reader says against a document, or "". A choice that does not exist stops it before it needs GL."""
    Image.linear_gradient("L").resize((32, 32)).save(lookmeter.folder / "a.png")
    lookmeter.write("a.glsl", "void main() {}")
    lookmeter.scene("empty.json")
    commands = {"scene": ["render", "--viewport", "unread"], "looks": ["look", "list"],
                "suite": ["check", "--only", "unread"]}

    def read(kind, document):
        done = subprocess.run([PROGRAM, *commands[kind], lookmeter.write("file.json", document)], cwd=lookmeter.folder,
                              capture_output=True, text=True)
        assert done.returncode in (0, 2), done.stderr
        return "" if done.returncode == 0 or '"unread"' in done.stderr else done.stderr
    return read


def listed(message):
    found = re.search("choose from: (.*)", message)
    assert found, message
    return set(found[1].removesuffix(" and more").split(", "))


def test_the_schemas_and_the_page_of_warnings_are_valid_and_up_to_date(tmp_path):
    page = tmp_path / "warnings.md"
    page.write_text((ROOT / "docs/warnings.md").read_text())
    subprocess.run([sys.executable, "-B", "-m", "schemas.source", tmp_path, page], cwd=ROOT, check=True)
    for kind, schema in {**SCHEMAS, "warning": WARNING.schema}.items():
        Draft7Validator.check_schema(schema)
        is_current = json.loads((tmp_path / f"{kind}.schema.json").read_text()) == schema
        assert is_current, "run `make schemas`"
    assert page.read_text() == (ROOT / "docs/warnings.md").read_text(), "run `make schemas`"


def test_our_files_and_those_of_init_are_not_flagged(lookmeter):
    lookmeter.run("init")
    lookmeter.run("render", "scenes/starter.json", "--size", "64x36", "-o", "shot.png")
    lookmeter.run("init", "shot.png")
    seen = []
    for folder in ROOT / "scenes", ROOT / "golden", ROOT / "examples", lookmeter.folder:
        for file in folder.rglob("*.json"):
            document = json.loads(plain_json(file.read_text()))
            if not file.name.endswith(".edits.json") and (kind := kind_of(document)):
                assert faults(kind, document) == [], file
                seen.append(kind)
    assert all(seen.count(kind) >= 2 for kind in SCHEMAS)


def test_the_manuals_examples_are_not_flagged():
    """One that is not a whole file must fit somewhere in one."""
    def places(part):
        yield "scene", {"lookmeter": 1, **part}
        yield "suite", {"lookmeter": 1, "shots": {}, **part}
        yield "suite", {"lookmeter": 1, "shots": {"a": {"scene": "a.json", **part}}}
        for keys in {"objects": [{"type": "mesh", **part}]}, {"objects": [{"type": "mesh", "geometry": part}]}, \
                {"materials": {"a": part}}, {"overlays": [part]}, {"probes": {"a": part}}, {"probes": part}:
            yield "scene", {"lookmeter": 1, **keys}

    count = 0
    for page in ROOT.glob("docs/**/*.md"):
        for block in re.findall(r"```json\n(.*?)```", page.read_text(), re.S):
            block = plain_json(block).strip()
            block = block if block.startswith("{") else f"{{{block}}}"
            while block and page.name not in ("report.md", "measures.md"):
                part, end = json.JSONDecoder().raw_decode(block)
                block, count = block[end:].strip(), count + 1
                if kind := kind_of(part):
                    assert faults(kind, part) == [], page
                elif not {"lookmeter", "lookmeterDigest", "json.schemas", "metadata"} & set(part):
                    assert any(not faults(*place) for place in places(part)), (page, part)
    assert count >= 10


def test_the_samples_are_good_and_reach_every_object_of_the_schemas(sites, refusal):
    def closed_in(value):
        if isinstance(value, dict) and value.get("additionalProperties") is False:
            yield value
        for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else []:
            yield from closed_in(item)

    for kind, samples in SAMPLES.items():
        for sample in samples:
            assert (refusal(kind, sample), faults(kind, sample)) == ("", []), sample
    reached = [rule for *_, closed in sites for rule in closed]
    assert [list(rule["properties"]) for rule in closed_in(SCHEMAS) if rule not in reached] == []
    assert [name for _, _, _, keys, _ in sites for name, schema in keys.items() if not schema.get("description")] == []


def test_readers_and_schemas_have_the_same_keys(sites, refusal):
    """Some keys are only asked for beside others, so the lists are gathered over all the objects of one kind."""
    read, cut_short, tried = {}, set(), set()
    for kind, sample, path, keys, _ in sites:
        document, names = changed(sample, path, STRANGER, 1), frozenset(keys)
        inner = sample
        for step in path:
            inner = inner[step]
        if (case := (names, json.dumps(inner), "overrides" in path and id(sample))) in tried:
            continue
        tried.add(case)
        assert faults(kind, document), document
        message = refusal(kind, document)
        known = listed(message)
        if path == ("ignoreWarnings",):  # it lists every code, and then refuses some
            known = {code for code in known | names if not refusal(kind, changed(sample, path, code, True))}
            message = ""
        read.setdefault(names, set()).update(known)
        if " and more" in message or path == ("overrides", "o", "material"):  # both are left to the next test
            cut_short.add(names)
    for names, taken in read.items():
        assert taken <= names, f"add {taken - names} beside {sorted(names)} in schemas/source"
        taken |= {"type"} if "wrap" in names else set()  # it is offered on any texture, and makes it a gradient
        assert names in cut_short or names <= taken, f"the reader does not take {names - taken}"
    assert all("blending" in names for names in cut_short)


def test_materials_have_the_same_keys_though_their_lists_are_cut_short(sites, refusal):
    """A key of another type is refused with the types that have it."""
    types = {sample["materials"]["m"]["type"]: (sample, set(keys)) for _, sample, path, keys, _ in sites
             if path == ("materials", "m") and "type" in sample["materials"]["m"]}
    source = "".join((ROOT / f"src/source/scene/read/native/{name}.c").read_text()
                     for name in ("material_properties", "materials"))
    source += (ROOT / "src/core/frame/material_table.def").read_text()
    in_tables = set(re.findall(r'(?:MATERIAL\(|LM_(?:MAP|VALUE)\(\w+, )"(\w+)"', source))
    asked = set(re.findall(r'lm_fields_get\(&?fields, "(\w+)"\)', source))
    assert set().union(*(keys for name, (_, keys) in types.items() if "hader" not in name)) == in_tables | asked
    in_override = next(set(keys) for _, _, path, keys, _ in sites if path == ("overrides", "o", "material"))
    assert in_override == set().union(*(keys for _, keys in types.values()))
    for key in sorted(in_tables):
        having = {name for name, (_, keys) in types.items() if key in keys} - {"rawShader"}
        lacking = sorted(set(types) - having - {"rawShader"})
        for name in lacking[:1] or ["shadow", "shader"]:
            message = refusal("scene", changed(types[name][0], ("materials", "m"), key, None))
            assert set(re.findall(r"\w+", message.partition("that has it: ")[2])) - {"rawShader"} == \
                (having if lacking else set()) and bool(message) == bool(lacking), key


def distinct_keys(sites):
    """One place for each key of each meaning."""
    return list({(name, json.dumps(schema)): (kind, sample, path, name, schema)
                 for kind, sample, path, keys, _ in reversed(sites) for name, schema in keys.items()}.values())


def test_readers_and_schemas_have_the_same_words(sites, refusal):
    compared = 0
    for kind, sample, path, name, schema in distinct_keys(sites):
        words = {word for rule in rules_for(kind, schema, STRANGER) for word in rule.get("enum", [])} - {"all", 1, 4}
        sample = changed(sample, path, "blending", "custom") if re.match("blend[A-Z]", name) else sample
        if words:
            document = changed(sample, path, name, STRANGER)
            message = refusal(kind, document)
            assert listed(message) == words or (" and more" in message and listed(message) < words), name
            assert faults(kind, document), name
            compared += 1
    assert compared > 30


VALUES = [None, True, False, 0, 1, -1, 0.5, 4, 90, 700, 1e5, "", "a.png", "red", "1", "=1", "=vec3(1, 2, 3)", "='none'",
          "==", [], [1], ["=1", 2], [1, 2, 3], [0, 0, 1, 1], [[0, 0], [1, 0], [1, 1]], ["aces"], {}, {"x": 1, "y": 1},
          {"comment": "a"}, {"$schema": 1}, "THREE.DoubleSide", "Additive_Blending", "ACESFilmicToneMapping",
          "MeshPhysicalMaterial", "BoxBufferGeometry", "srgb-linear", "GLSL3", "300", " Linear", "OFF", "PCF soft"]


def test_what_a_reader_accepts_is_not_flagged(sites, refusal):
    """SCHEMA_TRIALS=all tries every value at every key, which takes minutes."""
    trials = [(place, value) for place in distinct_keys(sites) for value in VALUES]
    if os.environ.get("SCHEMA_TRIALS") != "all":
        trials = random.Random(1).sample(trials, 200)
    wronged = []
    for (kind, sample, path, name, _), value in trials:
        document = changed(sample, path, name, value)
        if not VALIDATORS[kind].is_valid(document) and not refusal(kind, document):
            wronged.append((*path, name, value))
    assert wronged == []


@pytest.mark.parametrize("material, flagged", [
    ({"type": "THREE.MeshPhysicalMaterial", "side": "DoubleSide", "roughness": "=0.5", "color": [1, "=0", 0]}, False),
    ({"type": "mesh_lambert_material", "blending": "=true ? 'normal' : 'additive'", "depthWrite": 0}, False),
    ({"type": "MeshLambertMaterial", "roughness": 1}, True), ({"opacity": "0.5"}, True), ({"side": "both"}, True)])
def test_spellings_and_expressions_pass_and_mistakes_do_not(refusal, material, flagged):
    scene = {"lookmeter": 1, "objects": [{"type": "Mesh", "geometry": {"type": "BoxGeometry"}, "material": material}]}
    assert bool(faults("scene", scene)) == bool(refusal("scene", scene)) == flagged
