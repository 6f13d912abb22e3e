"""NAME.notext.png. The right picture is the browser's own, of the same page with spaces in place of the letters."""
import json
import subprocess

import pytest
from canvas import PROGRAM
from capturing import capture, pixels, write_page

ROW = 40
CLIP = "background: linear-gradient(#fff, #ff0); background-clip: text; color: transparent;"
# In each, TEXT becomes letters or spaces of the same width, and ID a selector for its row.
KINDS = {
    "background-clip": f'<div style="{CLIP}">TEXT</div>',
    "-webkit-background-clip": '<div style="background: #fff; -webkit-background-clip: text; '
                               '-webkit-text-fill-color: transparent">TEXT</div>',
    "clipped to the text of a child": f'<div style="{CLIP}"><b>TEXT</b></div>',
    "a clipped layer over a plate": '<div style="color: transparent; background: linear-gradient(#fff, #ff0) text, '
                                    'linear-gradient(#00f, #0ff) 0 0 / calc(50% + 1px) 100% no-repeat">TEXT</div>',
    "important inline": '<div style="-webkit-text-fill-color: #fff !important">TEXT</div>',
    "important rule": "<style>ID div::after { content: 'TEXT'; -webkit-text-fill-color: #fff !important }</style><div>"
                      "</div>",
    "animated": "<style>@keyframes shine { to { background-size: 200% } }</style>"
                f'<div style="{CLIP} animation: shine 1s infinite; transition: all 9s">TEXT</div>',
    "stroke": '<div style="-webkit-text-stroke: 2px #ff0">TEXT</div>',
    "emphasis": '<div style="text-emphasis: dot #ff0">TEXT</div>',
    "::before": f"<style>ID div::before {{ content: 'TEXT'; {CLIP} }}</style><div></div>",
    "::first-letter": f"<style>ID div::first-letter {{ {CLIP} }}</style><div>TEXT</div>",
    "::first-line": "<style>ID div::first-line { -webkit-text-fill-color: #ff0 }</style><div>TEXT</div>",
    "placeholder": f'<style>ID ::placeholder {{ {CLIP} }}</style><input placeholder="TEXT" style="background: #005">',
    "input": '<input value="TEXT">',
    "select": '<select style="width: 99px"><option>TEXT</select>',
    "marker": "<ul style='margin: 0; list-style: \"TEXT\" inside'><li></ul>",
    "bullet": "<ul style='margin: 0; list-style: BULLET inside'><li></ul>",
    "svg": '<svg height="30"><text y="20" fill="#fff"><tspan visibility="visible">TEXT</tspan></text></svg>',
    "svg use": '<svg height="30"><defs><text id="used" y="20" fill="#fff">TEXT</text></defs><use href="#used"/></svg>',
    "svg clip": '<svg height="30"><clipPath id="cut"><text y="20">TEXT</text></clipPath>'
                '<rect width="99" height="30" fill="#fff" clip-path="url(#cut)"/></svg>',
    "open shadow": f'<div data-shadow="open"><div style="{CLIP}">TEXT</div></div>',
    "closed shadow": f"<div data-shadow='closed'><style>p::after {{ content: 'TEXT'; {CLIP} }}</style>"
                     "<p style='margin: 0'></p></div>",
    "iframe": f"<iframe height='30' srcdoc='<div style=\"{CLIP}\">TEXT</div>'></iframe>",
    "a plate from a variable": '<div style="--plate: #00f; background: var(--plate); background-size: 9px">TEXT</div>',
    "a plate in the text's colour": '<div style="border: 3px solid; background: currentColor; width: 20px">TEXT</div>',
}
SCRIPT = """
function show(rows) {
  document.querySelectorAll('p').forEach((hud) => hud.remove());
  document.body.insertAdjacentHTML('beforeend', rows);
  for (const host of document.querySelectorAll('[data-shadow]')) {
    host.attachShadow({ mode: host.dataset.shadow }).append(...host.childNodes);
  }
}
window.lookmeter = { source, phases: { letters: () => show(%s), spaces: () => show(%s) } };"""


def rows(text, bullet):
    return json.dumps("".join(
        f'<section id="row{i}" style="position: fixed; top: {i * ROW}px; width: 100%; color: #fff; '
        f'font: bold 20px DejaVu Sans Mono">{kind.replace("ID", f"#row{i}")}</section>'
        for i, kind in enumerate(KINDS.values())).replace("TEXT", text).replace("BULLET", bullet))


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    write_page(folder, SCRIPT % (rows("HUD", "disc"), rows("\xa0" * 3, "none")))
    done = capture(folder, "--size", f"200x{ROW * len(KINDS)}", "-o", folder / "out")
    assert done.returncode == 0, done.stderr
    return folder / "out"


@pytest.mark.parametrize("kind", KINDS)
def test_the_text_goes_and_all_else_stays(out, kind):
    top = list(KINDS).index(kind) * ROW
    letters, no_text, spaces = (pixels(out / f"{name}.png")[top:top + ROW]
                                for name in ("letters", "letters.notext", "spaces"))
    assert (letters != spaces).any(), "the text shows"
    assert (no_text == spaces).all()


def test_contrast_is_against_what_is_behind_clipped_text(out):
    probe = {"type": "contrast", "color": "#ffffff", "rect": [0, 0, 40, 24], "behind": "letters.notext.png"}
    (out / "suite.json").write_text(json.dumps(
        {"lookmeter": 1, "shots": {"hud": {"image": "letters.png", "probes": {"title": probe}}}}))
    done = subprocess.run([PROGRAM, "check", "suite.json", "--update", "--json"], cwd=out, capture_output=True,
                          text=True)
    assert done.returncode == 0, done.stderr
    # WCAG 2: white over the scene's #800000.
    luminance = 0.2126 * ((128 / 255 + 0.055) / 1.055) ** 2.4
    assert json.loads(done.stdout)["shots"][0]["measures"]["title"]["ratio"] == \
        pytest.approx(1.05 / (luminance + 0.05), abs=0.01)
