"""Two captures give the same bytes, though the server and the workers answer in another order and at another speed."""
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from capturing import capture, seen_in, write_page
from PIL import Image

LOADS = """
const add = (name) => scene.add(Object.assign(new THREE.Mesh(), { name })).children.at(-1).position.setX(Math.random());
const request = (url) => new Promise((resolve) => {
  const one = Object.assign(new XMLHttpRequest(), { onload: resolve });
  one.open('GET', url);
  one.send();
});
const decode = (url) => new Promise((resolve) => {
  const code = `onmessage = async ({ data }) => postMessage(await (await fetch(data)).text() + Math.random())`;
  const address = URL.createObjectURL(new Blob([code]));
  Object.assign(new Worker(address), { onmessage: resolve }).postMessage(new URL(url, location).href);
  URL.revokeObjectURL(address);
});
const ways = [(url) => new THREE.FileLoader().loadAsync(url), (url) => new THREE.TextureLoader().loadAsync(url),
  (url) => new THREE.ImageBitmapLoader().loadAsync(url), request, decode];
Promise.all(ways.flatMap((way, i) => ['a', 'b'].map((file) => way(`${file}.png?${i}`).then(() => add(file + i)))))
  .then(() => (window.lookmeter = { source }));"""

# As a physics engine does: it skips the frames that come while a step is under way.
STEPS = """
const worker = new Worker('parts/physics.js', { type: '%s' });
let isBusy = false;
worker.onmessage = ({ data }) => { Object.assign(seen, data); isBusy = false; };
(function step() {
  requestAnimationFrame(step);
  if (!isBusy) worker.postMessage('step');
  isBusy = true;
})();
window.lookmeter = { source };"""
PHYSICS = """
const luck = Math.random(), born = new Date().toISOString();
let steps = 0, ticks = 0;
setInterval(() => ticks++, 10);
onmessage = async () => {
  await fetch('../a.png');
  postMessage({ steps: ++steps, ticks, luck, born, workerNow: performance.now() });
};"""


@pytest.fixture
def capture_served(tmp_path):
    """Captures the folder from a server that is slow to send one file."""
    for name in "ab":
        Image.new("RGB", (2, 2)).save(tmp_path / f"{name}.png")

    def run(slow):
        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                time.sleep(0.3 * self.path.startswith(f"/{slow}.png"))
                super().do_GET()

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            done = capture(f"http://127.0.0.1:{server.server_port}/", "--size", "64x48", "-o", tmp_path / slow)
            server.shutdown()
        assert done.returncode == 0 and "waited" not in done.stderr, done.stderr
        return {file.name: file.read_bytes() for file in (tmp_path / slow).iterdir()}
    return run


def test_files_that_arrive_in_another_order(capture_served, tmp_path):
    write_page(tmp_path, LOADS)
    assert capture_served("a") == capture_served("b")


@pytest.mark.parametrize("kind", ["classic", "module"])
def test_a_worker_keeps_step_with_the_page(capture_served, tmp_path, kind):
    write_page(tmp_path, STEPS % kind)
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/physics.js").write_text(PHYSICS)
    assert capture_served("a") == capture_served("b")
    seen = seen_in(tmp_path / "a/page.json")
    # The sixth frame, at 96 ms, shows the step that the load began and one for each of the five frames before.
    assert (seen["frames"], seen["steps"], seen["born"]) == (6, 6, "2000-01-01T12:00:00.000Z")
    # A worker learns the time after a frame's messages, so it took the step of 80 ms at 64.
    assert (seen["workerNow"], seen["ticks"]) == (64, 6)
    assert seen["luck"] != seen["random"]


def test_nothing_in_the_queue_keeps_the_page_from_going_on(tmp_path):
    write_page(tmp_path, """
const workerOf = (code) => new Worker(`data:text/javascript,${encodeURIComponent(code)}`);
const answerOf = (code) => new Promise((resolve) => (workerOf(code).onmessage = ({ data }) => resolve(data)));
const echo = workerOf('onmessage = () => postMessage(0)');
(echo.onmessage = () => echo.postMessage(0))();
workerOf('').terminate();
new Worker('lost.js');
Object.assign(new Image(), { src: 'first.png' }).src = 'data:,';
Object.assign(new Image(), { loading: 'lazy', src: 'never.png' });
const aborted = new XMLHttpRequest();
aborted.open('GET', 'index.html');
aborted.send();
aborted.abort();
Promise.all([answerOf('postMessage(1); close()'), answerOf('setTimeout(() => postMessage(2), 20)'),
  answerOf('while (performance.now() < 5); postMessage(3)'), fetch('data:,').then((got) => got.json()).catch(() => 4),
]).then((answers) => {
  seen.answers = answers;
  window.lookmeter = { source: () => fetch('index.html').then(source) };
});""")
    done = capture(tmp_path, "--size", "64x48", "--time", "0", "--allow-errors", "-o", tmp_path / "out")
    assert done.returncode == 0 and "waited" not in done.stderr, done.stderr
    assert seen_in(tmp_path / "out/page.json")["answers"] == [1, 2, 3, 4]


def test_images_come_before_the_load_event_and_a_long_chain_of_files_before_the_first_frame(tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "a.png")
    write_page(tmp_path, """
const texture = new THREE.TextureLoader().load('a.png');
addEventListener('load', async () => {
  seen.width = texture.image?.width;
  for (let i = 0; i < 120; i++) await (await fetch('a.png')).blob();
  seen.loadedAt = performance.now();
});
window.lookmeter = { source };""")
    done = capture(tmp_path, "--size", "64x48", "--time", "0", "-o", tmp_path / "out")
    assert done.returncode == 0, done.stderr
    seen = seen_in(tmp_path / "out/page.json")
    assert (seen["width"], seen["loadedAt"]) == (2, 0)
