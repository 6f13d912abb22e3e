"""Runs page.js once in Chromium, from a server of our own on the loopback address, and keeps the files it posts."""
import os
import signal
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

import pytest

pytest.register_assert_rewrite("canvas")

ROOT = Path(__file__).resolve().parents[2]
# `make node` puts a Node here when the machine's is too old.
os.environ["PATH"] = f"{ROOT}/build/node/bin{os.pathsep}{os.environ['PATH']}"
PAGE = b'<!doctype html><link rel="icon" href="data:,"><script type="module" src="/page.js"></script>'
# The browser draws with Mesa's llvmpipe, as lookmeter does, so that edges fall on the same pixels.
MESA_FLAGS = ["--use-gl=angle", "--use-angle=gles-egl", "--ignore-gpu-blocklist"]
MESA_ENVIRONMENT = {"EGL_PLATFORM": "surfaceless", "LIBGL_ALWAYS_SOFTWARE": "1"}
QUIET_FLAGS = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
               "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def serve(script, folder, finished):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body, kind = (script, "text/javascript") if self.path == "/page.js" else (PAGE, "text/html")
            if self.path.startswith("/files/"):  # what a test put in the folder
                body, kind = (folder / unquote(self.path[1:])).read_bytes(), "application/octet-stream"
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(body)

        def do_POST(self):
            name = Path(self.path).name
            (folder / name).write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(204)
            self.end_headers()
            if name == "errors":
                finished.set()

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def run_page(folder, profile, query="", page=ROOT / "tests/browser/page.js"):
    script = subprocess.check_output([ROOT / "node_modules/.bin/esbuild", page, "--bundle",
                                      "--format=esm", '--define:process.env.NODE_ENV="production"'])
    finished = threading.Event()
    server = serve(script, folder, finished)
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []  # Chromium's sandbox does not start as root
    command = ["chromium", "--headless", f"--user-data-dir={profile}", "--disable-dev-shm-usage", *sandbox, *MESA_FLAGS,
               *QUIET_FLAGS, f"http://127.0.0.1:{server.server_port}/{query}"]
    with open(profile / "log", "wb") as log:
        browser = subprocess.Popen(command, stdout=log, stderr=log, env={**os.environ, **MESA_ENVIRONMENT},
                                   start_new_session=True)
    try:
        for _ in range(900):
            if finished.wait(1) or browser.poll() is not None:
                break
    finally:
        if browser.poll() is None:
            os.killpg(browser.pid, signal.SIGKILL)
        browser.wait()
        server.shutdown()
    assert finished.is_set(), "the page did not finish:\n" + (profile / "log").read_text()
    errors = (folder / "errors").read_text()
    assert not errors, errors
    return folder


@pytest.fixture(scope="session")
def capture_page(tmp_path_factory):
    return lambda query="": run_page(tmp_path_factory.mktemp("captured"), tmp_path_factory.mktemp("profile"), query)


@pytest.fixture(scope="session")
def captured(capture_page):
    return capture_page()
