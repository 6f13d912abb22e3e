"""`toMatchLook` under Vitest itself."""
import json
import shutil

from canvas import ROOT
from capturing import pixels
from package_user import CARD, make_project, run_in
from PIL import Image

HEAD = """import fs from 'node:fs';
import { expect, test } from 'vitest';
import 'lookmeter/vitest';
"""
LOOKS = HEAD + """
test('scene', () => expect('card.json').toMatchLook('card', { expect: 'card.meanR > 10' }));
test('picture', () => expect(fs.readFileSync('shot.png')).toMatchLook('a shot é'));
test.concurrent.for([1, 2, 3])('shared %i', (_, { expect }) =>
  expect(new URL('../halves.png', import.meta.url)).toMatchLook('shared'));
"""
MISUSES = HEAD + """
const refuses = (pending, words) => expect(pending).rejects.toThrow(words);
test('not', () => refuses(expect('halves.png').not.toMatchLook('a'), 'cannot be used with .not'));
test('name', () => refuses(expect('halves.png').toMatchLook('../a'), 'cannot be the name of a file'));
test('no name', () => refuses(expect('halves.png').toMatchLook(), 'needs a name'));
test('no file', () => refuses(expect('gone.png').toMatchLook('a'), 'there is no file'));
test('subject', () => refuses(expect({}).toMatchLook('a'), 'cannot be of the type object'));
test('option', () => refuses(expect('halves.png').toMatchLook('a', { tolerence: {} }), 'did you mean "tolerance"'));
test('blank', () => refuses(expect(fs.readFileSync('black.png')).toMatchLook('a'), 'blank-frame'));
"""
HASTY = HEAD + "test('hasty', () => { expect('halves.png').toMatchLook('a'); });"


def vitest(project, *words, **options):
    return run_in(project, "node", ROOT / "node_modules/vitest/vitest.mjs", "run", "--no-cache",
                  "--testTimeout=60000", *words, **options)


def files_in(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_goldens_follow_the_update_mode(tmp_path):
    project = make_project(tmp_path / "mon café")
    (project / "src").mkdir()
    (project / "src/look.test.mjs").write_text(LOOKS)
    (project / "src/misuse.test.mjs").write_text(MISUSES)
    (project / "src/hasty.test.mjs").write_text(HASTY)
    shutil.copy(project / "halves.png", project / "shot.png")
    Image.new("RGB", (40, 20)).save(project / "black.png")
    goldens = project / "src/__looks__/look.test.mjs"

    printed = vitest(project, "look.test", "hasty.test", status=1, CI="true")
    assert '"card" has no golden' in printed and "was not awaited" in printed and "6 failed" in printed
    assert not goldens.parent.exists()

    assert "12 passed" in vitest(project, "look.test", "misuse.test")
    first = files_in(goldens)
    assert [folder.name for folder in goldens.parent.iterdir()] == ["look.test.mjs"]
    assert pixels(goldens / "card.golden/card.png")[8, 16].tolist() == [0x80, 0x40, 0x20]

    (project / "card.json").write_text(json.dumps({**CARD, "params": {"paint": "#204080", "level": 1}}))
    Image.open(project / "halves.png").transpose(Image.FLIP_LEFT_RIGHT).save(project / "shot.png")
    printed = vitest(project, "look.test", status=1)
    assert "card.material.color #804020 → #204080: 100% of the change" in printed and "2 failed | 3 passed" in printed
    assert "temporary" not in printed and files_in(goldens) == first
    shown = project / "out/looks/src/look.test.mjs"
    assert pixels(shown / "card-actual.png")[8, 16].tolist() == [0x20, 0x40, 0x80]
    assert (shown / "card-expected.png").read_bytes() == first["card.golden/card.png"]

    vitest(project, "look.test", "-u", CI="true")
    assert pixels(goldens / "card.golden/card.png")[8, 16].tolist() == [0x20, 0x40, 0x80]
    assert pixels(goldens / "a shot é.golden/a shot é.png")[0, 0].tolist() == [0, 0, 0]
