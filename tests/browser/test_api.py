"""`import ... from 'lookmeter'`, and its types."""
import json
import re
import shutil

import pytest
from canvas import PROGRAM, ROOT
from package_user import make_project, run_in

# Options that stand for an operand or for several flags.
NOT_FLAGS = {"capture": {"steps"}, "values": {"pattern"}, "look": {"name", "set", "section", "as"}}
TYPED_APP = """import type * as api from 'lookmeter';
import 'lookmeter/vitest';
import { exportScene } from 'lookmeter/three-export';
import { Camera, Scene, WebGLRenderer } from 'three';
import { expect } from 'vitest';
exportScene({ renderer: new WebGLRenderer(), scene: new Scene(), camera: new Camera() });
// @ts-expect-error
exportScene({ scene: new Scene() });
expect('a.png').toMatchLook('a', { allow: ['blank-frame'], tolerance: { meanLuma: 2 } }) satisfies Promise<void>;
// @ts-expect-error
expect('a.png').toMatchLook('a', { allow: ['blank-fame'] });
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = make_project(tmp_path_factory.mktemp("api") / "mon café")
    shutil.copy(ROOT / "scenes/club.looks.json", folder)
    return folder


@pytest.fixture(scope="module")
def called(project):
    return run_in(project, "node", "--test-reporter=tap", ROOT / "tests/browser/api-calls.mjs")


@pytest.fixture(scope="module")
def flags(project):
    """For each command, its flags in camelCase with their help."""
    commands = re.findall(r"^  ([a-z]+) [A-Z[]", run_in(project, PROGRAM, "help"), re.M)
    return {command: {re.sub(r"-(.)", lambda letter: letter[1].upper(), name): words for name, words in
                      re.findall(r"^ +(?:-\w, )?--([a-z-]+)(.*)", run_in(project, PROGRAM, "help", command), re.M)}
            for command in commands if command != "help"}


def evaluate(project, expression):
    script = f"(async () => console.log(JSON.stringify({expression})))()"
    return json.loads(run_in(project, "node", "--input-type=commonjs", "-e", script))


def option_of(flag):
    return re.sub(r"^no([A-Z])", lambda letter: letter[1].lower(), flag)


def test_calls(called):
    assert re.search(r"^# pass [1-9]", called, re.M)


def test_commonjs_gets_a_function_for_each_command(project, flags):
    assert set(evaluate(project, "Object.keys(await import('lookmeter'))")) == {*flags, "LookmeterError"}


def test_the_lists_of_shapes_agree_with_the_help(project, flags):
    words = json.dumps((ROOT / "src/js/api/words.js").as_uri())
    repeated, on = evaluate(project, f"await import({words}).then((w) => [[...w.REPEATED], [...w.ON_BY_DEFAULT]])")
    every = [flag for each in flags.values() for flag in each.items()]
    assert {name for name, words in every if "repeatable" in words} <= set(repeated)
    assert {option_of(name) for name, _ in every if option_of(name) != name} - {"shadows"} <= set(on)


def test_the_types_have_every_flag_and_fit_real_reports(project, flags, called):
    lines = [TYPED_APP, (project / "reports.ts").read_text()]
    codes = json.loads((ROOT / "schemas/warning.schema.json").read_text())["properties"]["code"]["enum"]
    lines.append(f"({json.dumps(dict.fromkeys(codes, 1))}) satisfies Record<api.WarningCode, 1>;")
    for command, taken in flags.items():
        names = {*map(option_of, taken), "cwd", "signal", *NOT_FLAGS.get(command, ())}
        keys = json.dumps(dict.fromkeys(sorted(names - {"json", "csv", "help", "review"}), 1))
        options = "LookCommandOptions" if command == "look" else f"{command.title()}Options"
        lines.append(f"({keys}) satisfies Record<keyof api.{options}, 1>;")
    (project / "app.mts").write_text("\n".join(lines))
    run_in(project, ROOT / "node_modules/.bin/tsc", "app.mts", "--strict", "--noEmit", "--skipLibCheck", "--target",
           "es2022", "--module", "nodenext", "--types", "node")
