#!/usr/bin/env node
/**
 * Opens a page in headless Chromium with its clock, random numbers and pixel ratio fixed, and saves a recording of its
 * WebGL frame, screenshots and a three.js export, for `lookmeter check`. `lookmeter capture` runs it. To run it
 * yourself, copy it into your project with three-export.js beside it. It needs Node 20, the playwright-core package and
 * Chrome, Chromium or Edge. The page needs no change, but may name phases by setting, once it is ready:
 *
 *     window.lookmeter = { source: () => ({ renderer, scene, camera }), phases: { rest() {}, async end() {} } };
 */
// Generated from src/js/capture by `make bundles`. Make changes there, where the comments are.

// src/js/capture/main.js
import path6 from "node:path";

// src/js/capture/progress.js
var ERASE_LINE = "\r\x1B[K";
var [FIRST_REDRAW_MS, BETWEEN_REDRAWS_MS, BETWEEN_LINES_MS] = [500, 100, 15e3];
var describe = () => "starting";
var isDrawn = false;
function showProgress(what) {
  describe = what;
}
function eraseProgress() {
  if (isDrawn) process.stderr.write(ERASE_LINE);
  isDrawn = false;
}
function startProgress() {
  const { stderr } = process, started = performance.now();
  const isLive = stderr.isTTY && process.env.TERM !== "dumb";
  const timer = setInterval(() => {
    const elapsed = performance.now() - started;
    if (elapsed < FIRST_REDRAW_MS) return;
    const line = `capture, ${Math.floor(elapsed / 1e3)} s: ${describe()}`.replace(/\p{Cc}/gu, " ");
    if (!isLive) return void stderr.write(`${line}
`);
    stderr.write(`${ERASE_LINE}\x1B[?7l${line}\x1B[?7h`);
    isDrawn = true;
  }, isLive ? BETWEEN_REDRAWS_MS : BETWEEN_LINES_MS).unref();
  return () => {
    clearInterval(timer);
    eraseProgress();
  };
}

// src/js/capture/failure.js
var BAD_INPUT = 2;
var BAD_MACHINE = 3;
var Failure = class extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {string} hint
   */
  constructor(status, message, hint) {
    super(message);
    this.status = status;
    this.hint = hint;
  }
};
var causeOf = (error) => String(error?.message ?? error).split("\n")[0].replace(/^\w+\.\w+: /, "");
var printable = (text) => text.replace(/(?!\n)\p{Cc}/gu, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`);
function say(text) {
  eraseProgress();
  console.log(printable(text));
}
function complain(text) {
  eraseProgress();
  console.error(printable(text));
}
var warnings = [];
function warn(code, message, hint) {
  if (warnings.some((known) => known.message === message)) return;
  warnings.push({ code, message, hint: hint ?? null });
  complain(`warning: ${message}${hint ? `
  hint: ${hint}` : ""}`);
}
var misuse = (message) => new Failure(BAD_INPUT, message, "run with --help for the options");

// src/js/capture/program.js
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";

// src/js/capture/installed.js
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
var OLDEST_PLAYWRIGHT = [1, 45];
var PACKAGES = ["@playwright/test", "playwright", "playwright-core"];
var ON_PATH = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "microsoft-edge",
  "microsoft-edge-stable",
  "msedge"
];
var thisMachine = () => ({ platform: process.platform, env: process.env, home: os.homedir(), root: "/" });
function isFile(file) {
  try {
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
function entriesOf(folder) {
  try {
    return fs.readdirSync(folder).sort().map((name) => path.join(folder, name));
  } catch {
    return [];
  }
}
function findOnPath(names, { platform, env } = thisMachine()) {
  const isWindows = platform === "win32";
  const folders = (env.PATH ?? "").split(isWindows ? ";" : ":").filter(Boolean).map((folder) => isWindows ? folder.replaceAll('"', "") : folder);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, isWindows ? `${name}.exe` : name))).filter(isFile);
}
function resolveChain(place, chain) {
  try {
    return chain.reduce((from, name) => createRequire(from).resolve(`${name}/package.json`), place);
  } catch {
    return void 0;
  }
}
function findPlaywrights(project, script) {
  const manifests = [
    ...PACKAGES.map((_, i) => resolveChain(path.resolve(project, "package.json"), PACKAGES.slice(i))),
    resolveChain(script, PACKAGES.slice(-1))
  ];
  return manifests.flatMap((manifest, i) => {
    if (!manifest || manifests.indexOf(manifest) < i) return [];
    const { version } = JSON.parse(fs.readFileSync(manifest, "utf8")), [major, minor] = version.split(".").map(Number);
    if ((major - OLDEST_PLAYWRIGHT[0] || minor - OLDEST_PLAYWRIGHT[1]) < 0) return [];
    const command = i < 2 ? "playwright" : `playwright-core@${version}`;
    return [{ folder: path.dirname(manifest), version, install: `npx ${command} install chromium` }];
  });
}
function shellsBeside(browser) {
  const [, cache, revision] = browser.match(/^(.*[/\\])chromium(-\d+)[/\\]/s) ?? [];
  return (cache ? entriesOf(`${cache}chromium_headless_shell${revision}`) : []).flatMap(entriesOf).filter((file) => /^(chrome-headless-shell|headless_shell)(\.exe)?$/.test(path.basename(file)));
}
function usualPlaces({ platform, env, home, root }) {
  if (platform === "darwin") {
    return ["Google Chrome", "Chromium", "Microsoft Edge"].flatMap((name) => [root, home].map((top) => path.join(top, "Applications", `${name}.app`, "Contents", "MacOS", name)));
  }
  if (platform === "win32") {
    const tops = [env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]].flatMap((top) => top || []);
    return [
      "Google/Chrome/Application/chrome.exe",
      "Chromium/Application/chrome.exe",
      "Microsoft/Edge/Application/msedge.exe"
    ].flatMap((file) => tops.map((top) => path.join(top, file)));
  }
  return ["opt/google/chrome/chrome", "opt/microsoft/msedge/msedge", "snap/bin/chromium"].map((file) => path.join(root, file));
}
function findBrowsers(expected, machine = thisMachine()) {
  const files = [
    ...expected.flatMap((file) => [file, ...shellsBeside(file)]),
    ...findOnPath(ON_PATH, machine),
    ...usualPlaces(machine)
  ].filter(isFile);
  const real = files.map((file) => fs.realpathSync(file));
  return files.filter((_, i) => real.indexOf(real[i]) === i);
}

// src/js/capture/program.js
var canDraw = () => process.env.LOOKMETER_DRAWS !== "0";
function findProgram() {
  if (process.env.LOOKMETER) return process.env.LOOKMETER;
  const built = fileURLToPath(new URL("../build/lookmeter", import.meta.url));
  return isFile(built) ? built : findOnPath(["lookmeter"])[0];
}
var render = (program, file, flags, timeout, input) => new Promise((resolve, reject) => {
  const words = ["render", "--json", "--no-images", ...flags, "--", file];
  const env = { ...process.env, LOOKMETER_ERRORS: void 0 };
  execFile(program, words, { env, maxBuffer: Infinity, timeout: 1e3 * timeout }, (error, stdout, stderr) => {
    if (!error) return resolve(stdout);
    const cause = error.killed ? `it took more than ${timeout} s` : error.signal ?? causeOf(error);
    const told = typeof error.code === "number" && stderr.trim().replace(/^lookmeter: /, "");
    reject(new Error(told || `${program} did not run to its end: ${cause}`));
  }).stdin?.on("error", () => {
  }).end(input);
}).then((text) => JSON.parse(text));
async function mesaOfProgram(timeout) {
  const program = findProgram();
  return program && render(program, "-", ["--size", "1x1"], timeout, '{"lookmeter": 1}').then(({ gl }) => gl.mesa, () => void 0);
}

// src/js/capture/match.js
var NO_GL = "this build of lookmeter does not draw";
var NO_PROGRAM = "lookmeter is not on the PATH";
function matchIn(file, report) {
  const shots = report.shots;
  if (!shots.every((shot) => shot.browser)) {
    throw new Error("lookmeter found no picture in it; use lookmeter and its scripts of one release");
  }
  const [{ browser, measures }] = [...shots].sort((a, b) => a.browser.matches - b.browser.matches || a.browser.within2Levels - b.browser.within2Levels);
  const lost = [...report.warnings, ...shots.flatMap((shot) => shot.warnings)].filter(({ code }) => code === "unsupported").map(({ feature }) => feature);
  return {
    file,
    matches: browser.matches,
    within2Levels: browser.within2Levels,
    meanLuma: measures.meanLuma,
    browserMeanLuma: browser.meanLuma,
    unsupported: [...new Set(lost)]
  };
}
function describeMatch({ file, matches, within2Levels, meanLuma, browserMeanLuma, unsupported }, moments, isSpare) {
  const share = `${Math.floor(10 * within2Levels) / 10}% of pixels within 2 levels` + (moments > 1 ? ` at the worst of ${moments} moments` : "");
  const luma = `mean luma ${meanLuma.toFixed(1)}, the browser's ${browserMeanLuma.toFixed(1)}`;
  const mismatch = isSpare ? `is only an approximation, so use the recording: ${share}` : `differs from the browser: ${share}, ${luma}`;
  return `${file} ${matches ? `matches the browser: ${share}` : mismatch}` + (unsupported.length > 0 ? `. Not drawn: ${unsupported.join("; ")}` : "");
}
async function measureMatches(captures, { moments, timeout }, tell) {
  const program = canDraw() ? findProgram() : void 0;
  async function compare(file, times, isSpare) {
    if (!program) return { file, matches: null, unmeasured: canDraw() ? NO_PROGRAM : NO_GL };
    showProgress(() => `comparing ${file} with the browser`);
    try {
      const flags = times.length > 0 ? ["--time", times.join()] : [];
      const match = matchIn(file, await render(program, file, flags, timeout));
      tell(describeMatch(match, times.length, isSpare));
      return match;
    } catch (error) {
      const { message } = (
        /** @type {Error} */
        error
      );
      if (isSpare) tell(`${file} cannot be drawn, so use the recording: ${message.split("\n")[0]}`);
      else warn("not-compared", `${file} was not compared with the browser: ${message}`);
      return { file, matches: null, unmeasured: message };
    }
  }
  const all = [];
  for (const { stem, files, hasSource } of captures) {
    const matches = ".frame" in files ? [await compare(`${stem}.frame`, moments.map(({ time }) => time), false)] : [];
    if (".json" in files) matches.push(await compare(`${stem}.json`, [], Boolean(matches[0]?.matches) && !hasSource));
    all.push(matches);
  }
  if (program || all.flat().length === 0) return all;
  if (canDraw()) {
    warn(
      "not-compared",
      `nothing was compared with the browser, since ${NO_PROGRAM}`,
      "install it, or name the program in the variable LOOKMETER"
    );
  } else {
    tell(`The match with the browser was not measured, since ${NO_GL}. \`check\` measures it on Linux, in WSL or in the container.`);
  }
  return all;
}

// src/js/capture/options.js
import { parseArgs } from "node:util";

// src/js/capture/browser.js
import { createRequire as createRequire2 } from "node:module";
import { tmpdir } from "node:os";
import { fileURLToPath as fileURLToPath2 } from "node:url";

// src/js/capture/hosts.js
import fs3 from "node:fs";
import path3 from "node:path";

// src/js/capture/serve.js
import fs2 from "node:fs";
import path2 from "node:path";
var FILES_ORIGIN = "https://page.invalid";
var MAX_MEDIA_BYTES = 4 << 20;
function isInside(folder, file) {
  const way = path2.relative(folder, file);
  return way.split(path2.sep)[0] !== ".." && !path2.isAbsolute(way);
}
function partOf(request, file) {
  const [, from, to] = request.headers().range?.match(/^bytes=(\d+)-(\d*)$/) ?? [];
  const { size } = fs2.statSync(file), start = Number(from);
  const most = request.resourceType() === "media" ? MAX_MEDIA_BYTES : Infinity;
  const end = Math.min(size, to ? Number(to) + 1 : size, start + most);
  if (!(start < end)) return void 0;
  const body = Buffer.alloc(end - start), descriptor = fs2.openSync(file, "r");
  try {
    fs2.readSync(descriptor, body, 0, body.length, start);
  } finally {
    fs2.closeSync(descriptor);
  }
  return { body, range: `bytes ${start}-${end - 1}/${size}` };
}
async function serveFile(route, root, base) {
  const headers = { "access-control-allow-origin": "*" };
  try {
    const { pathname } = new URL(route.request().url());
    if (!pathname.startsWith(base)) throw new RangeError("outside the base");
    const wanted = `/${decodeURIComponent(pathname.slice(base.length))}`;
    const file = fs2.statSync(root).isFile() ? root : path2.join(root, path2.posix.normalize(wanted), wanted.endsWith("/") ? "index.html" : "");
    if (!isInside(root, file)) throw new RangeError("outside the folder");
    const part = partOf(route.request(), file);
    await route.fulfill(part ? { status: 206, body: part.body, headers: { ...headers, "content-range": part.range } } : { path: file, headers });
  } catch {
    await route.fulfill({ status: 404, headers }).catch(() => {
    });
  }
}
var serveFolder = (context, root, base) => context.route(`${FILES_ORIGIN}/**`, (route) => serveFile(route, root, base));

// src/js/capture/hosts.js
var HostsNeeded = class extends Error {
};
var LOOPBACK = ["localhost", "*.localhost", "127.0.0.1", "[::1]", "0.0.0.0"];
var isAmong = (patterns, name) => patterns.some((pattern) => pattern.startsWith("*.") ? name.endsWith(pattern.slice(1)) : name === pattern);
function readMap(text) {
  const [, address, target] = text.match(/^(https?:\/\/[^=?#]+)=(.+)$/s) ?? [];
  if (!URL.canParse(address)) throw misuse(`--map: "${text}" is not of the form https://cdn.example/lib/=vendor/lib`);
  if (!fs3.existsSync(target)) throw misuse(`--map: there is no ${target}`);
  return { start: new URL(address), target: path3.resolve(target) };
}
function readHosts(page, names = [], maps = []) {
  const given = names.flatMap((list) => list.toLowerCase().split(","));
  const bad = given.find((name) => !/^((\*\.)?[\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/.test(name));
  if (bad !== void 0) {
    throw misuse(`--allow-host: "${bad}" is not a name such as cdn.example or *.example, all or none`);
  }
  const { hostname, origin } = new URL(page);
  const isLocal = origin === FILES_ORIGIN || isAmong(LOOPBACK, hostname) || /^127(\.\d+){3}$/.test(hostname);
  const allowsAll = given.includes("all") || !isLocal && given.length === 0;
  return {
    allowed: allowsAll ? void 0 : [hostname, ...LOOPBACK, ...given.filter((name) => name !== "none")],
    isDefault: given.length === 0,
    maps: maps.map(readMap).sort((a, b) => b.start.href.length - a.start.href.length)
  };
}
var mapOf = ({ maps }, url) => maps.find(({ start }) => url.href.startsWith(start.href));
var isBlocked = (hosts, url) => /^(http|ws)/.test(url.protocol) && hosts.allowed !== void 0 && !isAmong(hosts.allowed, url.hostname) && !mapOf(hosts, url);
function blockingFlags({ allowed }) {
  if (!allowed) return [];
  const exceptions = allowed.map((name) => `EXCLUDE ${name.replace(/[[\]]/g, "")}`);
  const needsProxy = allowed.length > LOOPBACK.length + 1;
  return [
    `--host-resolver-rules=MAP * ~NOTFOUND, ${exceptions.join(", ")}`,
    ...needsProxy ? [] : ["--no-proxy-server"]
  ];
}
async function routeHosts(context, hosts) {
  await context.route((url) => Boolean(mapOf(hosts, url)) || isBlocked(hosts, url), (route) => {
    const map = mapOf(hosts, new URL(route.request().url()));
    return map ? serveFile(route, map.target, map.start.pathname) : route.abort("blockedbyclient").catch(() => {
    });
  });
}
function demandHosts({ blocked, hosts, mentionsHook }) {
  if (blocked.size > 0 && hosts.isDefault && mentionsHook) throw new HostsNeeded();
}
function reportBlocked(addresses) {
  const urls = [...addresses].sort().map((address) => new URL(address));
  for (const host of new Set(urls.map(({ hostname }) => hostname))) {
    const [first, ...others] = new Set(urls.filter(({ hostname }) => hostname === host).map(({ origin, pathname }) => origin + pathname));
    warn(
      "blocked-host",
      `blocked ${first}${others.length > 0 ? ` and ${others.length} more on that host` : ""}`,
      `if the picture needs it, add --allow-host ${host}, or answer it from a folder with --map`
    );
  }
}

// src/js/capture/browser.js
var DRIVERS = {
  mesa: {
    args: ["--use-gl=angle", "--use-angle=gles-egl", "--ignore-gpu-blocklist"],
    env: { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" },
    says: /llvmpipe/,
    hint: "leave --driver out; mesa needs Linux, with libegl1, libegl-mesa0, libgl1-mesa-dri and libgles2"
  },
  swiftshader: {
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    env: {},
    says: /SwiftShader/,
    hint: "leave --driver out, or name another browser with --browser"
  },
  gpu: {
    args: ["--enable-gpu", "--ignore-gpu-blocklist"],
    env: {},
    says: /^(?!.*(llvmpipe|SwiftShader))./,
    hint: "leave --driver out, or use a browser that has SwiftShader: npx playwright-core install chromium"
  }
};
var PAINT_FLAGS = ["--disable-accelerated-2d-canvas", "--disable-gpu-rasterization"];
var WEBGPU_FLAGS = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader"
];
var WrongDriver = class extends Failure {
};
function loadPlaywrights() {
  const found = findPlaywrights(process.cwd(), fileURLToPath2(import.meta.url));
  const hint = "run in your project: npm install --save-dev playwright-core@latest";
  if (found.length === 0) {
    throw new Failure(
      BAD_MACHINE,
      `playwright-core is not installed in ${process.cwd()}, nor beside the script, or is older than 1.45`,
      hint
    );
  }
  return found.map(({ folder, install }) => ({
    install,
    /** @returns {BrowserType} */
    load() {
      try {
        return createRequire2(import.meta.url)(folder).chromium;
      } catch (error) {
        throw new Failure(BAD_MACHINE, `playwright-core did not load: ${causeOf(error)}`, hint);
      }
    }
  }));
}
async function launch(options, withWebgpu) {
  const playwrights = loadPlaywrights(), [{ install, load }] = playwrights;
  const files = options.browser === void 0 ? findBrowsers(playwrights.map((one) => one.load().executablePath())) : [findOnPath([options.browser])[0] ?? options.browser];
  if (files.length === 0) {
    throw new Failure(
      BAD_MACHINE,
      "no browser was found: capture needs Playwright's, Chrome, Chromium or Edge",
      `run: ${install}`
    );
  }
  const { args: driverFlags, env } = DRIVERS[options.driver];
  const args = [...driverFlags, ...PAINT_FLAGS, ...blockingFlags(options.hosts), ...withWebgpu ? WEBGPU_FLAGS : []];
  const faults = [];
  for (const executablePath of files) {
    try {
      const browser = await load().launch({ executablePath, args, env: { ...process.env, ...env } });
      for (const fault of faults) warn("browser-passed-over", `${fault}; ${executablePath} was used`);
      return Object.assign(browser, { file: executablePath });
    } catch (error) {
      faults.push(`${executablePath} did not start: ${causeOf(error)}`);
    }
  }
  if (process.platform === "linux" && Buffer.byteLength(tmpdir()) > 62) {
    throw new Failure(BAD_MACHINE, faults.join("\n"), "set TMPDIR to a shorter path: Chromium takes at most 62 bytes");
  }
  throw new Failure(BAD_MACHINE, faults.join("\n"), options.browser !== void 0 ? "--browser takes the program of Chrome, Chromium or Edge; leave it out to have one found" : `run: ${install}${process.platform === "linux" ? " --with-deps" : ""}`);
}
async function mesaOfBrowser(browser) {
  const { gpu } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getInfo");
  return JSON.stringify(gpu.auxAttributes ?? {}).match(/\bMesa (\d+\.\d+\.\d+)/)?.[1];
}
async function demandDriver(page, { driver }) {
  const name = await page.evaluate(() => (
    /** @type {RecordedWindow} */
    window.lookmeterRecorder.renderer()
  ));
  const { says, hint } = DRIVERS[driver];
  if (!says.test(name ?? "")) {
    throw new WrongDriver(BAD_MACHINE, `the browser's WebGL is ${name ?? "missing"}, and not on ${driver}`, hint);
  }
}

// src/js/capture/clock.js
import { setTimeout as sleep } from "node:timers/promises";

// src/js/capture/page/canvases.js
function watchCanvases() {
  const canvases = [];
  const { transferControlToOffscreen } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.transferControlToOffscreen = function() {
    const surface = transferControlToOffscreen.call(this);
    canvases.push({ element: this, kind: "worker", surface });
    return surface;
  };
  for (
    const methods of
    /** @type {any[]} */
    [HTMLCanvasElement.prototype, OffscreenCanvas.prototype]
  ) {
    const { getContext } = methods;
    methods.getContext = function(...given) {
      const context = getContext.apply(this, given);
      const kind = /webgl/.test(given[0]) ? "webgl" : given[0] === "webgpu" ? "webgpu" : "other";
      if (!context) return context;
      let canvas = canvases.find(({ surface }) => surface === this);
      if (!canvas && kind !== "other" && this instanceof HTMLCanvasElement) {
        canvases.push(canvas = { element: this, kind, surface: this });
      }
      if (canvas) Object.assign(canvas, { kind, gl: kind === "webgl" ? context : void 0 });
      return context;
    };
  }
  return canvases;
}
function chooseCanvas(wanted) {
  const { canvases, lastFrames } = (
    /** @type {PreparedWindow} */
    window.lookmeterCapture
  );
  const areaOf = ({ element }) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const inside = (from, to, size) => Math.max(0, Math.min(to, size) - Math.max(from, 0));
    return inside(left, right, innerWidth) * inside(top, bottom, innerHeight);
  };
  const shown = canvases.filter(({ element, kind }) => kind !== "other" && element.checkVisibility({ visibilityProperty: true })).sort((a, b) => a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1);
  if (wanted !== void 0) {
    const isNumber = /^\d+$/.test(wanted);
    const chosen = isNumber ? shown[Number(wanted) - 1] : shown.find(({ element }) => element.closest(wanted));
    return { shown, chosen };
  }
  const hasDrawn = ({ surface, kind }) => Number(kind === "worker" || lastFrames.frames.has(surface));
  return { shown, chosen: [...shown].sort((a, b) => areaOf(b) - areaOf(a) || hasDrawn(b) - hasDrawn(a))[0] };
}
async function faultOfCanvas({ element, gl }) {
  if (gl?.isContextLost()) return "lost";
  const frame = await /** @type {PreparedWindow} */
  window.lookmeterCapture.lastFrames.frameOf(element);
  if (!frame) return "undrawn";
  const pen = (
    /** @type {OffscreenCanvasRenderingContext2D} */
    new OffscreenCanvas(frame.width, frame.height).getContext("2d", { willReadFrequently: true })
  );
  pen.drawImage(frame, 0, 0);
  const pixels = new Uint32Array(pen.getImageData(0, 0, frame.width, frame.height).data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]) ? "blank" : void 0;
}

// src/js/capture/page/events.js
function queueEvents(queue) {
  const loads = /* @__PURE__ */ new WeakMap();
  const earlyImages = [];
  function hold(event) {
    const target = (
      /** @type {EventTarget} */
      event.currentTarget
    );
    const load = loads.get(target);
    if (!load || !event.isTrusted) return;
    const isRequest = target instanceof XMLHttpRequest;
    if (isRequest && event.type === "readystatechange" && target.readyState !== target.DONE) return;
    event.stopImmediatePropagation();
    load.events.push(new /** @type {typeof Event} */
    event.constructor(event.type, event));
    if (!isRequest || event.type === "loadend") load.end();
  }
  function expect(target, name, isLoading2) {
    loads.get(target)?.end();
    const load = { events: (
      /** @type {Event[]} */
      []
    ), end() {
    } };
    const ended = new Promise((resolve) => Object.assign(load, { end: resolve }));
    loads.set(target, load);
    const deliver = () => {
      if (loads.get(target) !== load) return;
      loads.delete(target);
      for (const event of load.events) target.dispatchEvent(event);
    };
    const isRequest = target instanceof XMLHttpRequest;
    queue.add({ name, isDownload: true, isSureToEnd: isRequest, ready: async () => isLoading2() && ended, deliver });
    if (!isRequest && document.readyState !== "complete") earlyImages.push(() => load.events.length > 0 && deliver());
  }
  window.addEventListener("load", (event) => event.target === document && earlyImages.forEach((give) => give()), true);
  const source = (
    /** @type {PropertyDescriptor} */
    Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src")
  );
  Object.defineProperty(HTMLImageElement.prototype, "src", {
    ...source,
    set(address) {
      source.set?.call(this, address);
      for (const type of ["load", "error"]) this.addEventListener(type, hold, true);
      expect(
        this,
        `the image ${String(address).slice(0, 80)}`,
        () => this.loading !== "lazy" && this.hasAttribute("src") && this.ownerDocument.defaultView !== null
      );
    }
  });
  window.XMLHttpRequest = class extends XMLHttpRequest {
    #isAsync = true;
    constructor() {
      super();
      for (const type of ["readystatechange", "load", "error", "abort", "timeout", "loadend"]) {
        this.addEventListener(type, hold, true);
      }
    }
    /** @param {any[]} given */
    open(...given) {
      loads.get(this)?.end();
      loads.delete(this);
      this.#isAsync = given.length < 3 || Boolean(given[2]);
      Reflect.apply(super.open, this, given);
    }
    /** @param {any} [body] */
    send(body) {
      super.send(body);
      if (this.#isAsync) expect(this, "an XMLHttpRequest", () => true);
    }
  };
}
function queueObservers(queue) {
  const realFrame = requestAnimationFrame.bind(window);
  const ready = () => new Promise((resolve) => realFrame(() => realFrame(resolve)));
  const reports = [];
  let isQueued = false;
  function awaitReports() {
    if (isQueued) return;
    isQueued = true;
    queue.add({
      name: "the layout",
      ready,
      deliver() {
        isQueued = false;
        for (const report of reports.splice(0)) queueMicrotask(report);
      }
    });
  }
  const host = (
    /** @type {any} */
    window
  );
  for (const name of ["ResizeObserver", "IntersectionObserver"]) {
    host[name] = class extends host[name] {
      #disconnections = 0;
      /**
       * @param {Function} callback
       * @param {object} [options]
       */
      constructor(callback, options) {
        super((...given) => {
          const disconnections = this.#disconnections;
          reports.push(() => disconnections === this.#disconnections && callback.apply(this, given));
          awaitReports();
        }, options);
      }
      /** @param {unknown[]} given */
      observe(...given) {
        super.observe(...given);
        awaitReports();
      }
      disconnect() {
        super.disconnect();
        this.#disconnections++;
      }
    };
  }
}

// src/js/capture/page/last-frame.js
function keepLastFrames(canvases) {
  const decode = createImageBitmap.bind(window);
  const frames = /* @__PURE__ */ new WeakMap();
  const drawnOn = /* @__PURE__ */ new Set();
  const copy = (source) => decode(source).catch(() => void 0);
  function copyFrames() {
    for (const surface of drawnOn) {
      frames.get(surface)?.then((frame) => frame?.close());
      frames.set(surface, copy(surface));
    }
    drawnOn.clear();
  }
  function watch2(methods, name, isOnCanvas) {
    const draw = methods[name];
    methods[name] = function(...given) {
      const { canvas } = this;
      if (!drawnOn.has(canvas) && canvases.some(({ surface }) => surface === canvas) && isOnCanvas(this)) {
        if (drawnOn.size === 0) queueMicrotask(copyFrames);
        drawnOn.add(canvas);
      }
      return draw.apply(this, given);
    };
  }
  const draws = /^(draw(Arrays|Elements|RangeElements)(Instanced)?|clear|clearBufferfv|blitFramebuffer)$/;
  for (const methods of [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype]) {
    for (const name of Object.keys(methods).filter((key) => draws.test(key))) {
      watch2(methods, name, (gl) => !gl.getParameter(gl.FRAMEBUFFER_BINDING));
    }
  }
  const { GPUCanvasContext } = (
    /** @type {any} */
    window
  );
  if (GPUCanvasContext) watch2(GPUCanvasContext.prototype, "getCurrentTexture", () => true);
  async function frameOf(element) {
    const canvas = canvases.find((one) => one.element === element);
    return canvas?.kind === "worker" ? copy(element) : frames.get(canvas?.surface ?? element);
  }
  return { frames, frameOf, decode };
}

// src/js/capture/page/portable-shader.js
function portableShader(source) {
  const sine = `vec4 lm_sine(vec4 x, float shift) {
    vec4 k = floor(x * 0.636619772 + 0.5);
    vec4 r = x - k * 1.5625; r -= k * 0.00830078125; r += k * 4.4703483581542969e-6; r -= k * 1.5893254773528197e-8;
    vec4 q = r * r, n = mod(k + shift, 4.0);
    vec4 s = r + r * q * (-0.166666667 + q * (0.00833333333 + q * (-1.98412698e-4 + q * 2.75573192e-6)));
    vec4 c = 1.0 + q * (-0.5 + q * (0.0416666667 + q * (-0.00138888889 + q * (2.48015873e-5 - q * 2.75573192e-7))));
    vec4 odd = mod(n, 2.0);
    return (s * (1.0 - odd) + c * odd) * (1.0 - (n - odd));
  }
  vec3 lm_sine(vec3 x, float shift) { return lm_sine(x.xyzz, shift).xyz; }
  vec2 lm_sine(vec2 x, float shift) { return lm_sine(x.xyxy, shift).xy; }
  float lm_sine(float x, float shift) { return lm_sine(vec4(x), shift).x; }
  ${["float", "vec2", "vec3", "vec4"].map((type) => `${type} lm_sin(${type} x) { return lm_sine(x, 0.0); } ${type} lm_cos(${type} x) { return lm_sine(x, 1.0); }`).join(" ")}`;
  const lines = source.replace(/\b(mediump|lowp)\b/g, "highp").split(/\r\n?|\n/);
  const code = lines.join("\n").replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => comment.replace(/./g, " ")).split("\n");
  let start = 0, depth = 0, isOwed = false;
  code.forEach((line, i) => {
    const directive = line.match(/^\s*#\s*(version|extension|if|endif)/)?.[1];
    depth += Number(directive === "if") - Number(directive === "endif");
    isOwed ||= directive === "version" || directive === "extension";
    if (isOwed && depth === 0) [start, isOwed] = [i + 1, false];
  });
  const hash = /\b(fract\s*\(\s*(?:[-\d.e]+\s*\*\s*)?\(?\s*)(sin|cos)\b/g;
  const rest = lines.slice(start).map((line, i) => /^\s*const\b/.test(code[start + i]) ? line : line.replace(hash, "$1lm_$2")).join("\n");
  const added = "precision highp int; precision highp sampler2D; precision highp samplerCube; " + (/\blm_(sin|cos)\b/.test(rest) ? sine.replace(/\b(vec\d|float) /g, "highp $&").replace(/\s+/g, " ") : "");
  const head = lines.slice(0, start).map((line, i) => i === start - 1 ? code[i] : line);
  return [...head, added, `#line ${start + 1}`, rest].join("\n");
}

// src/js/capture/page/mask.js
function maskDriver() {
  const GL = WebGL2RenderingContext;
  const shared = new RegExp(`^(${[
    "ANGLE_instanced_arrays",
    "NV_shader_noperspective_interpolation",
    "EXT_(blend_minmax|clip_control|color_buffer_(half_)?float|depth_clamp|disjoint_timer_query(_webgl2)?|float_blend)",
    "EXT_(frag_depth|polygon_offset_clamp|sRGB|texture_compression_(bptc|rgtc)|texture_filter_anisotropic)",
    "OES_(draw_buffers_indexed|element_index_uint|fbo_render_mipmap|sample_variables|shader_multisample_interpolation)",
    "OES_(standard_derivatives|texture_(half_)?float(_linear)?|vertex_array_object)",
    "WEBGL_(color_buffer_float|compressed_texture_(astc|etc1?|s3tc(_srgb)?)|debug_(renderer_info|shaders))",
    "WEBGL_(depth_texture|draw_buffers|lose_context|multi_draw|stencil_texturing)"
  ].join("|")})$`, "i");
  const most = new Map(Object.entries({
    MAX_TEXTURE_SIZE: 8192,
    MAX_RENDERBUFFER_SIZE: 8192,
    MAX_VIEWPORT_DIMS: 8192,
    MAX_CUBE_MAP_TEXTURE_SIZE: 8192,
    MAX_3D_TEXTURE_SIZE: 2048,
    MAX_ARRAY_TEXTURE_LAYERS: 2048,
    MAX_TEXTURE_LOD_BIAS: 2,
    MAX_PROGRAM_TEXEL_OFFSET: 7,
    MAX_TEXTURE_IMAGE_UNITS: 16,
    MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
    MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
    MAX_VERTEX_UNIFORM_VECTORS: 1024,
    MAX_FRAGMENT_UNIFORM_VECTORS: 1024,
    MAX_VERTEX_UNIFORM_COMPONENTS: 4096,
    MAX_FRAGMENT_UNIFORM_COMPONENTS: 4096,
    MAX_VARYING_VECTORS: 30,
    MAX_VARYING_COMPONENTS: 120,
    MAX_VERTEX_OUTPUT_COMPONENTS: 120,
    MAX_FRAGMENT_INPUT_COMPONENTS: 120,
    MAX_VERTEX_ATTRIBS: 16,
    MAX_VERTEX_UNIFORM_BLOCKS: 12,
    MAX_FRAGMENT_UNIFORM_BLOCKS: 12,
    MAX_COMBINED_UNIFORM_BLOCKS: 24,
    MAX_UNIFORM_BUFFER_BINDINGS: 24,
    MAX_UNIFORM_BLOCK_SIZE: 65536,
    MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS: 200704,
    MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS: 200704,
    MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS: 64,
    MAX_ELEMENTS_VERTICES: 3e3,
    MAX_ELEMENTS_INDICES: 3e3,
    MAX_ELEMENT_INDEX: 2 ** 30 - 1,
    MAX_SERVER_WAIT_TIMEOUT: 0,
    MAX_DRAW_BUFFERS: 8,
    MAX_COLOR_ATTACHMENTS: 8,
    MAX_SAMPLES: 4,
    SUBPIXEL_BITS: 4,
    ALIASED_POINT_SIZE_RANGE: 255,
    ALIASED_LINE_WIDTH_RANGE: 1
  }).map(([name, value]) => [
    /** @type {any} */
    GL[name],
    value
  ]));
  const [vendorName, rendererName] = [37445, 37446];
  const fixed = /* @__PURE__ */ new Map(
    /** @type {[number, unknown][]} */
    [
      [GL.MIN_PROGRAM_TEXEL_OFFSET, -8],
      [GL.UNIFORM_BUFFER_OFFSET_ALIGNMENT, 256],
      [vendorName, "Google Inc. (Mesa)"],
      [rendererName, "ANGLE (Mesa, llvmpipe, OpenGL ES 3.2)"]
    ]
  );
  const sources = /* @__PURE__ */ new WeakMap();
  const anisotropies = /* @__PURE__ */ new WeakMap();
  function texParameter(real, ...given) {
    const [target, name, value] = given, anisotropy = 34046;
    real(...given);
    if (target !== GL.TEXTURE_2D || name !== anisotropy && name !== GL.TEXTURE_MIN_FILTER) return;
    const texture = this.getParameter(GL.TEXTURE_BINDING_2D);
    if (texture && name === anisotropy && value >= 1) anisotropies.set(texture, value);
    if (!(Number(anisotropies.get(texture)) > 1)) return;
    const filter = name === anisotropy ? this.getTexParameter(target, GL.TEXTURE_MIN_FILTER) : value;
    real(target, anisotropy, filter === GL.NEAREST || filter === GL.LINEAR ? 1 : anisotropies.get(texture));
  }
  const masks = {
    getSupportedExtensions: (real) => real()?.filter((name) => shared.test(name)) ?? null,
    getExtension: (real, name) => shared.test(name) ? real(name) : null,
    getParameter(real, name) {
      const value = real(name), limit = most.get(name);
      if (value === null || limit === void 0) return value === null ? null : fixed.get(name) ?? value;
      return typeof value === "number" ? Math.min(value, limit) : value.map((one) => Math.min(one, limit));
    },
    getInternalformatParameter: (real, ...given) => real(...given)?.filter((samples) => samples === 4) ?? null,
    getShaderPrecisionFormat: (real, stage, type) => real(stage, {
      [GL.LOW_FLOAT]: GL.HIGH_FLOAT,
      [GL.MEDIUM_FLOAT]: GL.HIGH_FLOAT,
      [GL.LOW_INT]: GL.HIGH_INT,
      [GL.MEDIUM_INT]: GL.HIGH_INT
    }[
      /** @type {number} */
      type
    ] ?? type),
    renderbufferStorageMultisample: (real, target, samples, ...rest) => real(target, samples > 0 ? 4 : samples, ...rest),
    texParameterf: texParameter,
    texParameteri: texParameter,
    lineWidth: (real, width) => real(Math.min(width, 1)),
    shaderSource(real, shader, source) {
      real(shader, portableShader(String(source)));
      sources.set(shader, String(source));
    },
    getShaderSource: (real, shader) => real(shader) && sources.get(shader)
  };
  for (
    const methods of
    /** @type {any[]} */
    [WebGLRenderingContext.prototype, GL.prototype]
  ) {
    for (const [name, mask] of Object.entries(masks).filter(([key]) => key in methods)) {
      const method = methods[name];
      methods[name] = function(...given) {
        return mask.call(this, method.bind(this), ...given);
      };
    }
  }
  for (
    const methods of
    /** @type {any[]} */
    [self.HTMLCanvasElement?.prototype, OffscreenCanvas.prototype]
  ) {
    const getContext = methods?.getContext;
    if (!getContext) continue;
    methods.getContext = function(...given) {
      const [kind, options] = given, caveat = "failIfMajorPerformanceCaveat";
      if (!options?.[caveat]) return getContext.apply(this, given);
      return getContext.call(this, kind, new Proxy({}, { get: (_, key) => key !== caveat && options[key] }));
    };
  }
}
function hideWebgpu() {
  const gpu = (
    /** @type {any} */
    self.GPU?.prototype
  );
  if (gpu) gpu.requestAdapter = async () => null;
}

// src/js/capture/page/promises.js
function queuePromises(queue) {
  const host = (
    /** @type {any} */
    self
  );
  const functions = [
    [host, ["fetch", "createImageBitmap"]],
    [Response.prototype, ["arrayBuffer", "blob", "bytes", "json", "text"]],
    [Blob.prototype, ["arrayBuffer", "bytes", "text"]],
    [WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]],
    [host.HTMLImageElement?.prototype, ["decode"]],
    [host.FontFace?.prototype, ["load"]],
    [host.FontFaceSet?.prototype, ["load"]],
    [host.GPU?.prototype, ["requestAdapter"]],
    [host.GPUAdapter?.prototype, ["requestDevice"]],
    [host.BaseAudioContext?.prototype, ["decodeAudioData"]]
  ];
  const inTurn = (name, result) => new Promise((resolve) => {
    const ready = result.catch(() => {
    });
    const isDownload = name === "fetch";
    queue.add({
      name: `${name}()`,
      isDownload,
      isSureToEnd: isDownload,
      ready: () => ready,
      deliver: () => resolve(result)
    });
  });
  for (
    const [owner, names] of
    /** @type {[any, string[]][]} */
    functions
  ) {
    for (const name of names.filter((key) => owner?.[key])) {
      const original = owner[name];
      owner[name] = function(...given) {
        const [onValue, onError] = name === "decodeAudioData" ? given.splice(1) : [];
        const result = inTurn(name, original.apply(this, given));
        if (onValue || onError) result.then(onValue, onError ?? (() => {
        }));
        return result;
      };
    }
  }
}

// src/js/capture/page/queue.js
function createIdleWait() {
  const [quietTasks, maxTasks] = [3, 200];
  const { port1, port2 } = new MessageChannel();
  const { postMessage } = MessagePort.prototype;
  let quiet = 0;
  MessagePort.prototype.postMessage = function(...given) {
    quiet = 0;
    Reflect.apply(postMessage, this, given);
  };
  const waiting = [];
  port1.onmessage = (event) => waiting.shift()?.(event);
  return async () => {
    quiet = 0;
    for (let i = 0; quiet++ < quietTasks && i < maxTasks; i++) {
      await new Promise((resolve) => {
        waiting.push(resolve);
        postMessage.call(port2, null);
      });
    }
  };
}
function createQueue() {
  const patienceMs = 3e4;
  const [realTimeout, clearRealTimeout] = [setTimeout.bind(self), clearTimeout.bind(self)];
  const idle = createIdleWait();
  const entries = [];
  return {
    idle,
    /** @param {Entry} entry */
    add(entry) {
      entries.push(entry);
    },
    async count() {
      await idle();
      return entries.length;
    },
    /**
     * Waits for the oldest result, and lets the page act on it.
     * @returns {Promise<{name: string, isDownload?: boolean, isLate: boolean}>} a late one is delivered when it comes
     */
    async deliver() {
      const entry = (
        /** @type {Entry} */
        entries.shift()
      );
      const ready = entry.ready();
      const isLate = await new Promise((resolve) => {
        const timer = entry.isSureToEnd ? void 0 : realTimeout(resolve, patienceMs, true);
        ready.then(() => resolve(clearRealTimeout(timer)));
      });
      if (isLate) {
        entry.onLate?.();
        ready.then(entry.deliver);
      } else {
        await entry.deliver();
        await idle();
      }
      return { name: entry.name, isDownload: entry.isDownload, isLate: Boolean(isLate) };
    }
  };
}

// src/js/capture/page/random.js
function seedRandomness(seed, stream) {
  let [a, b, c, count] = [stream, seed | 0, 0, 1];
  const next = () => {
    const sum = a + b + count++ | 0;
    [a, b, c] = [b ^ b >>> 9, c + (c << 3) | 0, (c << 21 | c >>> 11) + sum | 0];
    return sum >>> 0;
  };
  for (let i = 0; i < 16; i++) next();
  Math.random = () => next() / 2 ** 32;
  crypto.getRandomValues = (array) => {
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).forEach((_, i, bytes) => bytes[i] = next());
    return array;
  };
  crypto.randomUUID = () => (
    /** @type {any} */
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (next() % 16).toString(16))
  );
}

// src/js/capture/page/three.js
function watchThree() {
  const lastFrames = /* @__PURE__ */ new Map();
  const composers = [];
  function watch2(renderer) {
    const { render: render2 } = renderer;
    const frame = { at: NaN, renders: (
      /** @type {Render[]} */
      []
    ) };
    let depth = 0;
    lastFrames.set(renderer, frame);
    renderer.render = function(...given) {
      const [scene, camera] = given;
      if (depth === 0 && scene?.isScene) {
        if (frame.at !== Date.now()) Object.assign(frame, { at: Date.now(), renders: [] });
        const clears = renderer.autoClear && renderer.autoClearColor;
        frame.renders.push({ scene, camera, target: renderer.getRenderTarget(), clears });
      }
      depth++;
      try {
        return render2.apply(this, given);
      } finally {
        depth--;
      }
    };
  }
  /** @type {any} */
  (window.__THREE_DEVTOOLS__ ??= new EventTarget()).addEventListener(
    "observe",
    ({ detail }) => detail?.domElement && detail.getRenderTarget && watch2(detail)
  );
  Object.defineProperty(Object.prototype, "copyPass", {
    configurable: true,
    set(value) {
      Object.defineProperty(this, "copyPass", { value, configurable: true, enumerable: true, writable: true });
      composers.push(this);
    }
  });
  function mainOf(renders, { width, height }) {
    const sizeOf = (object) => object.children.reduce((sum, child) => sum + sizeOf(child), 1);
    const fits = ({ target }) => Number(!target || Math.abs(target.width / target.height * height / width - 1) < 0.02);
    const inPerspective = ({ camera }) => Number(Boolean(camera.isPerspectiveCamera));
    return [...renders].reverse().sort((a, b) => fits(b) - fits(a) || sizeOf(b.scene) - sizeOf(a.scene) || inPerspective(b) - inPerspective(a))[0];
  }
  return (surface) => {
    const [renderer, frame] = [...lastFrames].reverse().find(([one, { renders }]) => one.domElement === surface && renders.length > 0) ?? [];
    if (!frame) return void 0;
    const { scene, camera, target } = mainOf(frame.renders, renderer.domElement);
    const composer = target && composers.find((one) => one.passes && [one.readBuffer, one.writeBuffer, one.inputBuffer, one.outputBuffer].includes(target));
    const isLayered = frame.renders.filter((one) => !one.target).slice(1).at(-1)?.clears === false;
    return { renderer, scene, camera, composer: composer ?? void 0, isLayered };
  };
}

// src/js/capture/page/videos.js
function queueVideos(queue) {
  const [pollMs, presentMs] = [2, 250];
  const realTimeout = setTimeout.bind(window);
  const media = HTMLMediaElement.prototype, methods = HTMLVideoElement.prototype;
  const { requestVideoFrameCallback: request, cancelVideoFrameCallback: cancel } = methods;
  const real = Object.getOwnPropertyDescriptors(media);
  const rates = (
    /** @type {const} */
    ["playbackRate", "defaultPlaybackRate"]
  );
  const videos = /* @__PURE__ */ new Map();
  let lastId = 2 ** 30;
  function isBusy(video) {
    const isFetching = video.networkState === video.NETWORK_LOADING;
    if (video.error || video.srcObject || !(isFetching || video.networkState === video.NETWORK_IDLE)) return false;
    const lacksData = video.readyState < video.HAVE_FUTURE_DATA && !video.ended;
    return video.seeking || lacksData && (isFetching || !video.paused);
  }
  async function untilIdle(video) {
    while (isBusy(video) && !videos.get(video)?.isLate) await new Promise((resolve) => realTimeout(resolve, pollMs));
  }
  async function step(video, playback, seconds) {
    await untilIdle(video);
    if (video.paused || video.ended || !seconds || !playback.playbackRate || !video.seekable.length) return;
    const wanted = video.currentTime + seconds * playback.playbackRate;
    const time = video.loop ? wanted % video.duration : Math.min(wanted, video.duration);
    if (!(time <= video.seekable.end(video.seekable.length - 1))) return;
    const shown = new Promise((resolve) => request.call(video, resolve));
    playback.isStepping = true;
    video.currentTime = time;
    await untilIdle(video);
    await Promise.race([shown, new Promise((resolve) => realTimeout(resolve, presentMs))]);
    await untilIdle(video);
  }
  function tellOfFrame(video, playback) {
    if (video.readyState < video.HAVE_CURRENT_DATA || video.currentTime === playback.shownTime) return;
    const now = performance.now(), callbacks = [...playback.callbacks.values()];
    if (callbacks.length === 0) return;
    playback.callbacks.clear();
    playback.shownTime = video.currentTime;
    const frame = {
      width: video.videoWidth,
      height: video.videoHeight,
      mediaTime: video.currentTime,
      presentationTime: now,
      expectedDisplayTime: now,
      presentedFrames: ++playback.presentedFrames
    };
    for (const callback of callbacks) queueMicrotask(() => callback(now, frame));
  }
  function queueStep(video, playback, seconds) {
    if (playback.isLate || video.srcObject) return;
    queue.add({
      name: "a video",
      ready: () => step(video, playback, seconds),
      deliver: () => tellOfFrame(video, playback),
      onLate: () => playback.isLate = true
    });
  }
  function follow(video) {
    if (!(video instanceof HTMLVideoElement)) return void 0;
    if (videos.has(video)) return videos.get(video);
    const { playbackRate, defaultPlaybackRate } = video;
    const playback = { playbackRate, defaultPlaybackRate, callbacks: /* @__PURE__ */ new Map(), presentedFrames: 0 };
    videos.set(video, playback);
    for (const rate of rates) real[rate].set?.call(video, 0);
    for (const type of ["seeking", "seeked"]) {
      video.addEventListener(type, (event) => {
        if (playback.isStepping) event.stopImmediatePropagation();
        if (type === "seeked") playback.isStepping = false;
      }, true);
    }
    return playback;
  }
  function awaitLoad(video) {
    const playback = follow(video);
    if (playback) queueStep(
      /** @type {HTMLVideoElement} */
      video,
      playback,
      0
    );
  }
  for (const rate of rates) {
    Object.defineProperty(media, rate, {
      get() {
        return videos.get(this)?.[rate] ?? real[rate].get?.call(this);
      },
      set(value) {
        const playback = videos.get(this);
        if (playback) playback[rate] = Number(value);
        else real[rate].set?.call(this, value);
      }
    });
  }
  Object.defineProperty(media, "src", {
    set(address) {
      real.src.set?.call(this, address);
      awaitLoad(this);
    }
  });
  for (
    const name of
    /** @type {const} */
    ["load", "play"]
  ) {
    const start = media[name];
    media[name] = function() {
      awaitLoad(this);
      return start.call(this);
    };
  }
  window.addEventListener("loadstart", ({ target }) => awaitLoad(target), true);
  methods.requestVideoFrameCallback = function(callback) {
    const playback = follow(this), id = ++lastId;
    playback?.callbacks.set(id, callback);
    request.call(this, (...given) => this.srcObject && playback?.callbacks.delete(id) && callback(...given));
    return id;
  };
  methods.cancelVideoFrameCallback = function(id) {
    if (!videos.get(this)?.callbacks.delete(id)) cancel.call(this, id);
  };
  return (seconds) => videos.forEach((playback, video) => queueStep(video, playback, seconds));
}

// src/js/capture/page/worker-clock.js
function installWorkerClock(origin) {
  const [frameMs, readsPerMs] = [16, 1e4];
  const timers = /* @__PURE__ */ new Map();
  let [now, reads, lastId, isInTimer] = [0, 0, 0, false];
  const read = () => ++reads % readsPerMs === 0 ? ++now : now;
  function add(run, delay, repeats) {
    const wait = Math.max(Number(delay) || 0, isInTimer || repeats ? 1 : 0);
    timers.set(++lastId, { at: now + wait, run, period: repeats ? wait : void 0 });
    return lastId;
  }
  const setTimer = (repeats) => (callback, delay, ...given) => add(() => callback(...given), delay, repeats);
  const clear = (id) => void timers.delete(id);
  const RealDate = Date;
  RealDate.now = () => origin + read();
  performance.now = read;
  Object.assign(self, {
    Date: new Proxy(RealDate, {
      construct: (_, given, kind) => Reflect.construct(RealDate, given.length > 0 ? given : [RealDate.now()], kind),
      apply: () => new RealDate(RealDate.now()).toString()
    }),
    setTimeout: setTimer(false),
    setInterval: setTimer(true),
    requestAnimationFrame: (draw) => add(() => draw(now), frameMs - now % frameMs, false),
    clearTimeout: clear,
    clearInterval: clear,
    cancelAnimationFrame: clear
  });
  return (date) => {
    const until = Math.max(now, date - origin);
    const [due] = [...timers].filter(([, { at }]) => at <= until).sort(([, a], [, b]) => a.at - b.at);
    now = due ? Math.max(now, due[1].at) : until;
    if (!due) return false;
    const [id, timer] = due;
    if (timer.period) timer.at = now + timer.period;
    else timers.delete(id);
    isInTimer = true;
    try {
      timer.run();
    } catch (error) {
      reportError(error);
    }
    isInTimer = false;
    return true;
  };
}

// src/js/capture/page/workers.js
function workerScript(setup, start) {
  const prepare2 = `${setup}(${JSON.stringify(start)});`;
  const address = JSON.stringify(start.address);
  if (!start.isModule) return `${prepare2}
importScripts(${address});`;
  return `import ${JSON.stringify(`data:text/javascript,${encodeURIComponent(prepare2)}`)};
import ${address};`;
}
function queueWorkers(queue, seed, setup) {
  if (crossOriginIsolated) return () => {
  };
  const urlOf = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const running = /* @__PURE__ */ new Set();
  let streams = 0;
  function addressWithSetup(url, isModule) {
    const start = { address: url.href, isModule, seed, stream: ++streams, date: Date.now() };
    if (url.protocol !== "blob:" && url.protocol !== "data:") {
      url.search += `${url.search ? "&" : ""}lookmeter-worker=${encodeURIComponent(JSON.stringify(start))}`;
      return url.href;
    }
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return urlOf(workerScript(setup, { ...start, address: urlOf(request.responseText) }));
  }
  window.Worker = class extends Worker {
    /** @type {MessageEvent[]} */
    #messages = [];
    #endTurn = () => {
    };
    #isQueued = false;
    #hasAnswered = false;
    /**
     * @param {string | URL} address
     * @param {WorkerOptions} [options]
     */
    constructor(address, options) {
      super(addressWithSetup(new URL(address, document.baseURI), options?.type === "module"), options);
      this.addEventListener("message", (event) => this.#hold(event), true);
      this.addEventListener("error", (event) => event instanceof ErrorEvent || this.#hasAnswered || this.#stop(), true);
      running.add(this.#queueTurn);
      this.#queueTurn();
    }
    /** @param {any[]} given */
    postMessage(...given) {
      Reflect.apply(super.postMessage, this, given);
      this.#queueTurn();
    }
    terminate() {
      super.terminate();
      this.#messages.length = 0;
      this.#stop();
    }
    /** It gets no turns, and what it says goes straight to the page. */
    #stop() {
      running.delete(this.#queueTurn);
      this.#endTurn();
    }
    /** @param {MessageEvent} event */
    #hold(event) {
      if (event.data?.lookmeterTurnEnded) {
        event.stopImmediatePropagation();
        this.#hasAnswered = true;
        running.add(this.#queueTurn);
        if (event.data.hasClosed) this.#stop();
        else this.#endTurn();
      } else if (event.isTrusted && running.has(this.#queueTurn)) {
        event.stopImmediatePropagation();
        this.#messages.push(new MessageEvent("message", { data: event.data, ports: [...event.ports] }));
      }
    }
    #queueTurn = () => {
      if (this.#isQueued || !running.has(this.#queueTurn)) return;
      this.#isQueued = true;
      queue.add({
        name: "a worker",
        ready: () => new Promise((resolve) => {
          this.#endTurn = () => resolve(void 0);
          if (running.has(this.#queueTurn)) super.postMessage({ lookmeterDate: Date.now() });
          else this.#endTurn();
        }),
        onLate: () => this.#stop(),
        deliver: async () => {
          this.#isQueued = false;
          for (let left = this.#messages.length; left > 0 && this.#messages.length > 0; left--) {
            this.dispatchEvent(
              /** @type {MessageEvent} */
              this.#messages.shift()
            );
            await queue.idle();
          }
        }
      });
    };
  };
  return () => running.forEach((queueTurn) => queueTurn());
}

// src/js/capture/page/prepare.js
function preparePage(seed, workerSetup2) {
  seedRandomness(seed, 0);
  const shadowRoots = /* @__PURE__ */ new WeakMap();
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function(options) {
    const root = attachShadow.call(this, options);
    shadowRoots.set(this, root);
    return root;
  };
  const canvases = watchCanvases();
  const controls = { shadowRoots, canvases, lastFrames: keepLastFrames(canvases), chooseCanvas, faultOfCanvas };
  Object.defineProperty(window, "lookmeterCapture", { value: controls });
  if (window !== window.top) return;
  const queue = createQueue();
  const wakeWorkers = queueWorkers(queue, seed, workerSetup2);
  queuePromises(queue);
  queueEvents(queue);
  queueObservers(queue);
  Object.assign(controls, { queue, wakeWorkers, stepVideos: queueVideos(queue), findSource: watchThree() });
  const gpu = (
    /** @type {any} */
    window.GPU?.prototype ?? {}
  );
  const { requestAdapter } = gpu;
  gpu.requestAdapter = function(...given) {
    Object.assign(controls, { wantsWebgpu: true });
    return requestAdapter.apply(this, given);
  };
}
function prepareWorker({ seed, stream, date }) {
  const maxResults = 1e3;
  const queue = createQueue();
  const [realFrame, realTimeout] = [self.requestAnimationFrame.bind(self), setTimeout.bind(self)];
  const runTimers = installWorkerClock(date);
  const post = self.postMessage.bind(self);
  seedRandomness(seed, stream);
  queuePromises(queue);
  async function showCanvases() {
    const { lookmeterRecorder } = (
      /** @type {any} */
      self
    );
    if (!lookmeterRecorder?.canvases().length) return;
    await new Promise((resolve) => {
      realFrame(() => realFrame(resolve));
      realTimeout(resolve, 1e3);
    });
    lookmeterRecorder.endFrame();
  }
  self.addEventListener("message", async (event) => {
    if (event.data?.lookmeterDate === void 0) return;
    event.stopImmediatePropagation();
    for (let i = 0; i < maxResults; i++) {
      if (await queue.count() > 0) await queue.deliver();
      else if (!runTimers(event.data.lookmeterDate)) break;
    }
    await showCanvases();
    post({ lookmeterTurnEnded: true });
  }, true);
  const close = self.close.bind(self);
  self.close = () => {
    post({ lookmeterTurnEnded: true, hasClosed: true });
    close();
  };
}

// src/js/capture/recording.js
import { promisify } from "node:util";
import { gzip } from "node:zlib";

// src/js/capture/png.js
var CSS_PIXELS_PER_METRE = 96 / 0.0254;
var HEADER_END = 33;
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc >>> 1 ^ (crc & 1 ? 3988292384 : 0);
  }
  return ~crc >>> 0;
}
function withChunk(png, type, data) {
  const chunk = Buffer.alloc(12 + data.length);
  chunk.writeUInt32BE(data.length);
  chunk.write(type, 4);
  data.copy(chunk, 8);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return Buffer.concat([png.subarray(0, HEADER_END), chunk, png.subarray(HEADER_END)]);
}
var fromAnotherDriver = (png) => withChunk(png, "tEXt", Buffer.from("Source\0another driver"));
var bytesOfUri = (uri) => Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64");
function withPixelRatio(png, ratio) {
  if (ratio === 1) return png;
  const density = Buffer.alloc(9);
  for (const at of [0, 4]) density.writeUInt32BE(Math.round(ratio * CSS_PIXELS_PER_METRE), at);
  density[8] = 1;
  return withChunk(png, "pHYs", density);
}

// src/js/capture/recorder-text.js
var RECORDER_TEXT = `"use strict";
(() => {
  // src/js/recorder/bytes.js
  var hashes = /* @__PURE__ */ new WeakMap();
  function bytesOf(data, offset = 0, length = 0) {
    if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
    const size = (
      /** @type {any} */
      data.BYTES_PER_ELEMENT ?? 1
    );
    const start = Math.trunc(offset) * size;
    return new Uint8Array(data.buffer, data.byteOffset + start, Math.trunc(length) * size || data.byteLength - start);
  }
  function hashOf(bytes) {
    let hash = hashes.get(bytes);
    if (hash) return hash;
    const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
    let a = 1, b = 2;
    for (let i = 0; i < words.length; i++) {
      a = Math.imul(a ^ words[i], 2654435761);
      a ^= a >>> 15;
      b = Math.imul(b + words[i] | 0, 2246822507);
      b ^= b >>> 13;
    }
    hashes.set(bytes, hash = \`\${bytes.length}:\${a}:\${b}:\${bytes.subarray(4 * words.length)}\`);
    return hash;
  }
  function areEqual(a, b) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
    return true;
  }

  // src/js/recorder/call.js
  var MAX_REMEMBERED = 5e4;
  var Call = class {
    /** @type {any} */
    result;
    hasRun = false;
    hasThrown = false;
    isSkipped = false;
    /**
     * @param {Context} context
     * @param {string} name
     * @param {Function} method
     * @param {object} owner the context or one of its extensions
     * @param {any[]} given
     */
    constructor(context, name, method, owner, given) {
      this.context = context;
      this.name = name;
      this.method = method;
      this.owner = owner;
      this.given = given;
    }
    /** Makes the call, once. */
    run() {
      if (!this.hasRun) {
        this.hasRun = this.hasThrown = true;
        this.result = this.method.apply(this.owner, this.given);
        this.hasThrown = false;
      }
      return this.result;
    }
    /**
     * Makes the call. Asking for errors waits for the GPU process, so a call like one that passed is not checked again.
     * @param {string} [signature] all that decides whether this method is accepted; without it, it is always checked
     */
    isAccepted(signature) {
      const { context } = this;
      const key = signature === void 0 ? void 0 : \`\${this.name} \${signature}\`;
      if (key !== void 0 && context.accepted.has(key)) {
        this.run();
        return true;
      }
      holdErrors(context);
      this.run();
      if (holdErrors(context)) return false;
      if (context.accepted.size > MAX_REMEMBERED) context.accepted.clear();
      if (key !== void 0) context.accepted.add(key);
      return true;
    }
    /**
     * Leaves the call unmade, if one like it has passed.
     * @param {string | undefined} signature as for isAccepted
     */
    skipIfAccepted(signature) {
      this.isSkipped = signature !== void 0 && this.context.accepted.has(\`\${this.name} \${signature}\`);
      return this.hasRun = this.isSkipped;
    }
    /** As isAccepted, for a method that is accepted or not by its arguments alone. */
    hasValidArguments() {
      return this.isAccepted(this.given.join());
    }
  };
  function holdErrors(context, errors = context.errors) {
    let hasErrors = false;
    for (let error; error = context.gl.getError(); hasErrors = true) errors.add(error);
    return hasErrors;
  }
  function runUnseen(context, work) {
    holdErrors(context);
    work();
    return !holdErrors(context, /* @__PURE__ */ new Set());
  }
  var errorCalls = {
    getError({ errors }, call) {
      const [first] = errors;
      if (first === void 0) return;
      errors.delete(first);
      Object.assign(call, { result: first, hasRun: true });
    }
  };

  // src/js/recorder/gl.js
  var GL = WebGL2RenderingContext;
  var EXT = {
    CLIP_DISTANCE0: 12288,
    COMPLETION_STATUS: 37297,
    DEPTH_CLAMP: 34383,
    DEPTH_STENCIL_MODE: 37098,
    ETC1: 36196,
    FILL: 6914,
    FIRST_VERTEX_CONVENTION: 36429,
    HALF_FLOAT: 36193,
    MAX_ANISOTROPY: 34046,
    RGB8_ETC2: 37492,
    SRGB_ALPHA: 35906,
    STENCIL_INDEX: 6401,
    UPPER_LEFT: 36002,
    ZERO_TO_ONE: 37727
  };

  // src/js/recorder/formats.js
  var CHANNELS = {
    [GL.RGBA]: 4,
    [GL.RGBA_INTEGER]: 4,
    [GL.RGB]: 3,
    [GL.RGB_INTEGER]: 3,
    [GL.RG]: 2,
    [GL.RG_INTEGER]: 2,
    [GL.LUMINANCE_ALPHA]: 2
  };
  var CHANNEL_BYTES = {
    [GL.BYTE]: 1,
    [GL.UNSIGNED_BYTE]: 1,
    [GL.SHORT]: 2,
    [GL.UNSIGNED_SHORT]: 2,
    [GL.HALF_FLOAT]: 2,
    [GL.INT]: 4,
    [GL.UNSIGNED_INT]: 4,
    [GL.FLOAT]: 4
  };
  var PACKED_BYTES = {
    [GL.UNSIGNED_SHORT_4_4_4_4]: 2,
    [GL.UNSIGNED_SHORT_5_5_5_1]: 2,
    [GL.UNSIGNED_SHORT_5_6_5]: 2,
    [GL.FLOAT_32_UNSIGNED_INT_24_8_REV]: 8
  };
  var RGBA_BY_TYPE = {
    [GL.FLOAT]: GL.RGBA32F,
    [GL.HALF_FLOAT]: GL.RGBA16F,
    [GL.UNSIGNED_SHORT_4_4_4_4]: GL.RGBA4,
    [GL.UNSIGNED_SHORT_5_5_5_1]: GL.RGB5_A1
  };
  var RGB_BY_TYPE = { [GL.FLOAT]: GL.RGB32F, [GL.HALF_FLOAT]: GL.RGB16F, [GL.UNSIGNED_SHORT_5_6_5]: GL.RGB565 };
  var SIZED = {
    [GL.SRGB]: GL.SRGB8,
    [EXT.SRGB_ALPHA]: GL.SRGB8_ALPHA8,
    [GL.DEPTH_STENCIL]: GL.DEPTH24_STENCIL8,
    [EXT.ETC1]: EXT.RGB8_ETC2
    // which reads all of ETC1
  };
  var formatsLike = (pattern) => new Set(Object.entries(GL).filter(([name]) => pattern.test(name)).map(([, format]) => format));
  var LUMINANCE_FORMATS = formatsLike(/^(LUMINANCE|ALPHA|LUMINANCE_ALPHA)$/);
  var INTEGER_FORMATS = formatsLike(/^R(G|GB|GBA)?\\d+(_A2)?U?I$/);
  var FLOAT32_FORMATS = formatsLike(/^R(G|GB|GBA)?32F$/);
  var FLOAT16_FORMATS = formatsLike(/^R(G|GB|GBA)?16F$/);
  var DEPTH_FORMATS = formatsLike(/^DEPTH(_COMPONENT\\d+F?|\\d+F?_STENCIL8)$/);
  var STENCIL_FORMATS = formatsLike(/STENCIL(_INDEX)?8$/);
  var channelsOf = (format) => CHANNELS[format] ?? 1;
  var pixelBytes = (format, type) => CHANNEL_BYTES[type] ? CHANNEL_BYTES[type] * channelsOf(format) : PACKED_BYTES[type] ?? 4;
  var plainType = (type) => type === EXT.HALF_FLOAT ? GL.HALF_FLOAT : type;
  var plainFormat = (format) => ({ [GL.SRGB]: GL.RGB, [EXT.SRGB_ALPHA]: GL.RGBA })[format] ?? format;
  function sizedFormat(format, type = GL.UNSIGNED_BYTE) {
    if (format === GL.RGBA || LUMINANCE_FORMATS.has(format)) return RGBA_BY_TYPE[type] ?? GL.RGBA8;
    if (format === GL.RGB) return RGB_BY_TYPE[type] ?? GL.RGB8;
    if (format === GL.DEPTH_COMPONENT) return type === GL.UNSIGNED_SHORT ? GL.DEPTH_COMPONENT16 : GL.DEPTH_COMPONENT24;
    return SIZED[format] ?? format;
  }
  var writesAll = (mask, format) => mask[0] && mask[1] && mask[2] && (mask[3] || format === GL.RGB8);

  // src/js/recorder/history.js
  var COLOR = 0;
  var DEPTH = 1;
  var STENCIL = 2;
  var EVERYWHERE = [0, 0, Infinity, Infinity];
  var MAX_SEARCHED = 8192;
  var counts = { frame: 0, sequence: 0, id: 0, isInTick: false, neededIn: -Infinity };
  var isOfFrame = ({ isInTick, op }) => isInTick && op !== "upload" && op !== "mipmap";
  var Storage = class {
    id = ++counts.id;
    levels = 1;
    /** @type {string | undefined} */
    name;
    /** Whether any command but an upload has written to it. */
    isRendered = false;
    /** @type {Map<number, Write>} */
    #writes = /* @__PURE__ */ new Map();
    /** @type {{base: number, max: number, writes: Write[]} | undefined} */
    #sampled;
    /** @type {number[]} the last three frames that drew into it */
    #frames = [];
    /**
     * @param {number} target
     * @param {number} format
     * @param {number} width
     * @param {number} height
     */
    constructor(target, format, width, height, depth = 1, samples = 0) {
      this.target = target;
      this.format = format;
      this.width = width;
      this.height = height;
      this.depth = depth;
      this.samples = samples;
    }
    /** @param {number} level */
    sizeAt(level) {
      const depth = this.target === GL.TEXTURE_3D ? this.depth >> level : this.depth;
      return [this.width >> level || 1, this.height >> level || 1, depth || 1];
    }
    /** @param {number} level */
    layersAt(level) {
      return this.target === GL.TEXTURE_CUBE_MAP ? 6 : this.sizeAt(level)[2];
    }
    /**
     * @param {Image} image
     * @param {number} aspect
     */
    get({ level, layer }, aspect) {
      return this.#writes.get((layer * 4 + aspect) * 32 + level);
    }
    /**
     * @param {Image} image
     * @param {number} aspect
     * @param {Write} write
     */
    set({ level, layer }, aspect, write) {
      this.#writes.set((layer * 4 + aspect) * 32 + level, write);
      this.#sampled = void 0;
      const { frame } = write.command;
      if (isOfFrame(write.command) && !this.#frames.includes(frame)) this.#frames = [...this.#frames.slice(-2), frame];
    }
    /** @param {number[]} frames */
    wasDrawnIn(...frames) {
      return frames.every((frame) => this.#frames.includes(frame));
    }
    /**
     * All that a shader can read in these levels.
     * @param {number} base
     * @param {number} max
     */
    writesIn(base, max) {
      if (this.#sampled?.base !== base || this.#sampled.max !== max) {
        const isRead = (key) => key % 32 >= base && key % 32 <= max && (key >> 5) % 4 !== STENCIL;
        this.#sampled = { base, max, writes: [...this.#writes].filter(([key]) => isRead(key)).map(([, last]) => last) };
      }
      return this.#sampled.writes;
    }
  };
  var rectOf = ([x, y, width, height]) => [x, y, x + width, y + height];
  var wholeOf = ({ storage, level }) => [0, 0, storage.width >> level || 1, storage.height >> level || 1];
  var intersect = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  var isEmpty = (rect) => rect[0] >= rect[2] || rect[1] >= rect[3];
  var contains = (outer, inner) => outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];
  var newCommand = (op, data, rect, isSkipped = false) => ({
    sequence: ++counts.sequence,
    frame: counts.frame,
    op,
    data,
    reads: [],
    tests: [],
    rect,
    unsupported: [],
    isInTick: counts.isInTick,
    isSkipped
  });
  var isMissing = (write) => Boolean(write?.isMissing);
  var isOfLastFrame = (write) => write?.command.frame === counts.frame - 1 && isOfFrame(write.command);
  var link = (command, rect, earlier) => ({
    command,
    rect,
    earlier,
    since: earlier?.since ?? command.frame,
    isMissing: command.isSkipped || isMissing(earlier) || command.reads.some(isMissing) || command.tests.some(isMissing)
  });
  function without(last, rect) {
    const outside = [];
    let rest = last, keptCount = 0;
    for (let at = last, i = 0; at && i < MAX_SEARCHED; at = at.earlier, i++) {
      if (contains(rect, at.rect)) [rest, keptCount] = [at.earlier, outside.length];
      else outside.push(at);
    }
    return outside.slice(0, keptCount).reduceRight((earlier, write) => link(write.command, write.rect, earlier), rest);
  }
  function addWrite(command, image, aspect, covers) {
    const whole = wholeOf(image);
    const rect = intersect(command.rect, whole);
    if (isEmpty(rect)) return;
    let earlier = image.storage.get(image, aspect);
    if (covers) earlier = contains(rect, whole) ? void 0 : without(earlier, rect);
    if (isOfLastFrame(earlier) || command.reads.some(isOfLastFrame) || command.tests.some(isOfLastFrame)) {
      counts.neededIn = counts.frame;
    }
    image.storage.set(image, aspect, link(command, rect, earlier));
    if (command.op === "draw" || command.op === "blit") image.storage.isRendered = true;
  }
  function commandsBehind(writes, followsReads = () => true) {
    const commands = /* @__PURE__ */ new Set();
    const searched = /* @__PURE__ */ new Map();
    const waiting = writes.map((last) => ({ last, rect: EVERYWHERE }));
    for (let next; next = waiting.pop(); ) {
      const seen = searched.get(next.rect.join()) ?? /* @__PURE__ */ new Set();
      searched.set(next.rect.join(), seen);
      for (let at = next.last; at && !seen.has(at); at = at.earlier) {
        const { command } = at;
        seen.add(at);
        if (commands.has(command) || isEmpty(intersect(at.rect, next.rect))) continue;
        commands.add(command);
        for (const last of command.tests) waiting.push({ last, rect: command.rect });
        if (followsReads(command)) for (const last of command.reads) waiting.push({ last, rect: EVERYWHERE });
      }
    }
    return [...commands].sort((a, b) => a.sequence - b.sequence);
  }

  // src/js/recorder/samplers.js
  var DEFAULT_PARAMETERS = {
    [GL.TEXTURE_MIN_FILTER]: GL.NEAREST_MIPMAP_LINEAR,
    [GL.TEXTURE_MAG_FILTER]: GL.LINEAR,
    [GL.TEXTURE_WRAP_S]: GL.REPEAT,
    [GL.TEXTURE_WRAP_T]: GL.REPEAT,
    [GL.TEXTURE_WRAP_R]: GL.REPEAT,
    [GL.TEXTURE_MIN_LOD]: -1e3,
    [GL.TEXTURE_MAX_LOD]: 1e3,
    [GL.TEXTURE_BASE_LEVEL]: 0,
    [GL.TEXTURE_MAX_LEVEL]: 1e3,
    [GL.TEXTURE_COMPARE_MODE]: GL.NONE,
    [GL.TEXTURE_COMPARE_FUNC]: GL.LEQUAL,
    [EXT.MAX_ANISOTROPY]: 1
  };
  var FLOAT_PARAMETERS = [GL.TEXTURE_MIN_LOD, GL.TEXTURE_MAX_LOD, EXT.MAX_ANISOTROPY];
  var SWIZZLES = { [GL.LUMINANCE]: "rrr1", [GL.ALPHA]: "000a", [GL.LUMINANCE_ALPHA]: "rrra" };
  function chainOf(texture) {
    const last = texture.isImmutable ? (texture.levels.get(0)?.levels ?? 1) - 1 : Infinity;
    const base = Math.min(texture.parameters[GL.TEXTURE_BASE_LEVEL], last);
    const storage = texture.levels.get(levelKey(base, 0));
    const max = Math.min(texture.parameters[GL.TEXTURE_MAX_LEVEL], last, storage ? lastLevelOf(storage) : 0);
    return { storage, base, max: texture.isImmutable ? Math.max(base, max) : max };
  }
  function canFilter({ extensions, isWebGL2 }, texture, format, isCompared) {
    if (FLOAT32_FORMATS.has(format)) return extensions.has("oes_texture_float_linear");
    if (FLOAT16_FORMATS.has(format)) return isWebGL2 || extensions.has("oes_texture_half_float_linear");
    if (DEPTH_FORMATS.has(format)) return isCompared || !isWebGL2 || texture.format !== format;
    return !INTEGER_FORMATS.has(format);
  }
  function describe(context, texture, parameters) {
    const { storage, base, max } = chainOf(texture);
    if (!storage) return void 0;
    if (texture.parameters[EXT.DEPTH_STENCIL_MODE] === EXT.STENCIL_INDEX || storage.format === GL.STENCIL_INDEX8) {
      context.unsupported.add("WEBGL_stencil_texturing");
      return void 0;
    }
    const min = parameters[GL.TEXTURE_MIN_FILTER], mag = parameters[GL.TEXTURE_MAG_FILTER];
    const wrap = [GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T, GL.TEXTURE_WRAP_R].map((name) => parameters[name]);
    const hasMipmaps = min !== GL.NEAREST && min !== GL.LINEAR;
    const isCompared = parameters[GL.TEXTURE_COMPARE_MODE] !== GL.NONE && DEPTH_FORMATS.has(storage.format);
    const isFiltered = mag !== GL.NEAREST || min !== GL.NEAREST && min !== GL.NEAREST_MIPMAP_NEAREST;
    if (isFiltered && !canFilter(context, texture, storage.format, isCompared) || hasMipmaps && max < base) {
      return void 0;
    }
    const isPowerOfTwo = [storage.width, storage.height].every((side) => (side & side - 1) === 0);
    const isClamped = wrap[0] === GL.CLAMP_TO_EDGE && wrap[1] === GL.CLAMP_TO_EDGE;
    if (!context.isWebGL2 && !isPowerOfTwo && (hasMipmaps || !isClamped)) return void 0;
    let unsupported;
    for (let level = base; level <= (hasMipmaps ? max : base); level++) {
      for (const face of facesOf(texture)) {
        const other = texture.levels.get(levelKey(level, face));
        if (other?.format !== storage.format || \`\${other.sizeAt(level)}\` !== \`\${storage.sizeAt(level)}\`) return void 0;
        if (other !== storage) unsupported = "mipmaps of depth that were given before their base level";
      }
    }
    const levels = [base, Math.max(base, Math.min(max, storage.levels - 1))];
    const sampler = {
      min,
      mag,
      wrap,
      lod: [parameters[GL.TEXTURE_MIN_LOD], parameters[GL.TEXTURE_MAX_LOD]],
      levels,
      anisotropy: Math.min(parameters[EXT.MAX_ANISOTROPY], 16),
      compare: isCompared ? parameters[GL.TEXTURE_COMPARE_FUNC] : void 0,
      swizzle: SWIZZLES[!context.isWebGL2 && DEPTH_FORMATS.has(storage.format) ? GL.LUMINANCE : texture.format]
    };
    return { storage, sampler, unsupported, signature: \`\${storage.id},\${levels},\${min},\${isCompared}\` };
  }
  function sampledAt(context, unit, target) {
    const texture = context.textures[unit]?.get(target);
    if (!texture) return void 0;
    const { parameters } = context.samplers[unit] ?? texture, extensions = context.extensions.size;
    if (texture.cache?.parameters !== parameters || texture.cache.extensions !== extensions) {
      texture.cache = { parameters, extensions, sampled: describe(context, texture, parameters) };
    }
    return texture.cache.sampled;
  }
  function setParameter(owner, call, name, value) {
    if (!owner || !call.isAccepted(\`\${name} \${value}\`)) return;
    const isFloat = call.name.endsWith("f");
    const number = !isFloat ? value | 0 : FLOAT_PARAMETERS.includes(name) ? Math.fround(value) : Math.round(value);
    if (owner.parameters[name] === number) return;
    Object.assign(owner, { parameters: { ...owner.parameters, [name]: number }, cache: void 0 });
  }
  var samplerCalls = {
    createSampler: (context, call) => context.add(call.run(), { parameters: DEFAULT_PARAMETERS }),
    deleteSampler(context, _, handle) {
      const sampler = context.remove(handle);
      context.samplers = context.samplers.map((bound) => bound === sampler ? void 0 : bound);
    },
    bindSampler(context, call, unit, handle) {
      if (!context.isStale(handle) && call.isAccepted(\`\${unit}\`)) context.samplers[unit] = context.records.get(handle);
    }
  };
  for (const suffix of ["i", "f"]) {
    samplerCalls[\`texParameter\${suffix}\`] = (context, call, target, name, value) => setParameter(context.textures[context.unit]?.get(target), call, name, value);
    samplerCalls[\`samplerParameter\${suffix}\`] = (context, call, handle, name, value) => setParameter(context.records.get(handle), call, name, value);
  }

  // src/js/recorder/skipping.js
  var skipping = { isOn: false, hasEnded: false, isSpoiled: false, hasSkipped: false };
  function beginFrame(isSeen) {
    counts.isInTick = true;
    skipping.isOn = !isSeen && !skipping.hasEnded && counts.neededIn < counts.frame - 1;
  }
  function endFrame() {
    const { hasSkipped } = skipping;
    counts.frame++;
    counts.isInTick = skipping.isOn = skipping.hasSkipped = false;
    return hasSkipped;
  }
  var isSpoiled = () => skipping.isSpoiled;
  var isMissing2 = (image) => Boolean(image?.storage.get(image, COLOR)?.isMissing);
  function noteRead(isWrong) {
    skipping.isOn = false;
    skipping.isSpoiled ||= isWrong;
    if (counts.isInTick) counts.neededIn = counts.frame;
  }
  function endSkipping() {
    skipping.hasEnded = true;
  }
  var isRedrawn = ({ color, depth, stencil }) => skipping.isOn && counts.neededIn < counts.frame && [...color, depth, stencil].every((image) => !image || image.storage.wasDrawnIn(counts.frame - 1, counts.frame - 2));
  var skipsWrite = (call, signature, target) => isRedrawn(target) && call.skipIfAccepted(signature) && (skipping.hasSkipped = true);
  var skipsMipmap = (call, signature, reads) => skipping.isOn && reads.some((write) => write.isMissing) && call.skipIfAccepted(signature);

  // src/js/recorder/state.js
  var MAX_DRAW_BUFFERS = 16;
  function newState(width, height) {
    const face = () => ({ test: [GL.ALWAYS, 0, 255], operations: [GL.KEEP, GL.KEEP, GL.KEEP], writeMask: 255 });
    return {
      /** @type {Set<number>} */
      enabled: /* @__PURE__ */ new Set(),
      viewport: [0, 0, width, height],
      scissor: [0, 0, width, height],
      /** @type {Output[]} by draw buffer */
      outputs: Array.from({ length: MAX_DRAW_BUFFERS }, () => ({
        isBlended: false,
        equations: [GL.FUNC_ADD, GL.FUNC_ADD],
        factors: [GL.ONE, GL.ZERO, GL.ONE, GL.ZERO],
        mask: [true, true, true, true]
      })),
      /** @type {{test: number[], operations: number[], writeMask: number}[]} */
      stencil: [face(), face()],
      blendColor: [0, 0, 0, 0],
      depthFunction: Number(GL.LESS),
      depthMask: true,
      depthRange: [0, 1],
      cullFace: Number(GL.BACK),
      frontFace: Number(GL.CCW),
      lineWidth: 1,
      polygonOffset: [0, 0],
      sampleCoverage: [1, 0],
      clearColor: [0, 0, 0, 0],
      clearDepth: 1,
      clearStencil: 0,
      isZeroToOne: false,
      isUpperLeft: false,
      isWireframe: false,
      isOffsetClamped: false,
      isFirstProvoking: false,
      /** @type {DrawState & {buffers: string} | undefined} until something changes */
      described: void 0
    };
  }
  var clamp = (value, max = 1) => Math.min(Math.max(Number(value) || 0, 0), max);
  var floats = (list) => list.map((value) => Math.fround(value) || 0);
  var facesOf2 = ({ stencil }, face) => face === GL.FRONT_AND_BACK ? stencil : [stencil[face === GL.FRONT ? 0 : 1]];
  var outputSetters = {
    blendEquation: (mode) => ({ equations: [mode, mode] }),
    blendEquationSeparate: (rgb2, alpha) => ({ equations: [rgb2, alpha] }),
    blendFunc: (source, destination) => ({ factors: [source | 0, destination | 0, source | 0, destination | 0] }),
    blendFuncSeparate: (a, b, c, d) => ({ factors: [a | 0, b | 0, c | 0, d | 0] }),
    colorMask: (r, g, b, a) => ({ mask: [r, g, b, a].map(Boolean) })
  };
  function turn(state, feature, isOn) {
    if (feature === GL.BLEND) for (const output of state.outputs) output.isBlended = isOn;
    else if (isOn) state.enabled.add(feature);
    else state.enabled.delete(feature);
  }
  var checkedSetters = {
    enable: (state, feature) => turn(state, feature, true),
    disable: (state, feature) => turn(state, feature, false),
    enableiOES: (state, _, index) => state.outputs[index].isBlended = true,
    disableiOES: (state, _, index) => state.outputs[index].isBlended = false,
    depthFunc: (state, test) => state.depthFunction = test,
    depthRange: (state, near, far) => state.depthRange = floats([clamp(near), clamp(far)]),
    cullFace: (state, face) => state.cullFace = face,
    frontFace: (state, winding) => state.frontFace = winding,
    stencilFunc: (state, ...given) => checkedSetters.stencilFuncSeparate(state, GL.FRONT_AND_BACK, ...given),
    stencilOp: (state, ...given) => checkedSetters.stencilOpSeparate(state, GL.FRONT_AND_BACK, ...given),
    stencilMask: (state, mask) => checkedSetters.stencilMaskSeparate(state, GL.FRONT_AND_BACK, mask),
    stencilFuncSeparate: (state, face, test, reference, mask) => facesOf2(state, face).forEach((one) => one.test = [test, clamp(reference | 0, 255), mask & 255]),
    stencilOpSeparate: (state, face, fail, depthFail, pass) => facesOf2(state, face).forEach((one) => one.operations = [fail | 0, depthFail | 0, pass | 0]),
    stencilMaskSeparate: (state, face, mask) => facesOf2(state, face).forEach((one) => one.writeMask = mask & 255),
    clipControlEXT: (state, origin, depth) => Object.assign(state, { isUpperLeft: origin === EXT.UPPER_LEFT, isZeroToOne: depth === EXT.ZERO_TO_ONE }),
    polygonModeWEBGL: (state, _, mode) => state.isWireframe = mode !== EXT.FILL,
    provokingVertexWEBGL: (state, mode) => state.isFirstProvoking = mode === EXT.FIRST_VERTEX_CONVENTION
  };
  for (const [name, change] of Object.entries(outputSetters)) {
    checkedSetters[name] = (state, ...given) => {
      const changed = change(...given);
      for (const output of state.outputs) Object.assign(output, changed);
    };
    checkedSetters[\`\${name}iOES\`] = (state, index, ...given) => Object.assign(state.outputs[index], change(...given));
  }
  var plainSetters = {
    viewport: (state, x, y, w, h) => (w | 0) >= 0 && (h | 0) >= 0 && (state.viewport = [x | 0, y | 0, w | 0, h | 0]),
    scissor: (state, x, y, w, h) => (w | 0) >= 0 && (h | 0) >= 0 && (state.scissor = [x | 0, y | 0, w | 0, h | 0]),
    blendColor: (state, r, g, b, a) => state.blendColor = floats([r, g, b, a]),
    depthMask: (state, isOn) => state.depthMask = Boolean(isOn),
    lineWidth: (state, width) => width > 0 && (state.lineWidth = Math.fround(width)),
    polygonOffset: (state, factor, units) => plainSetters.polygonOffsetClampEXT(state, factor, units, 0),
    polygonOffsetClampEXT: (state, factor, units, limit) => Object.assign(state, { polygonOffset: floats([factor, units]), isOffsetClamped: Boolean(limit) }),
    sampleCoverage: (state, value, isInverted) => state.sampleCoverage = floats([clamp(value), isInverted ? 1 : 0]),
    clearColor: (state, r, g, b, a) => state.clearColor = floats([r, g, b, Number.isNaN(Number(a)) ? 1 : a]),
    clearDepth: (state, depth) => state.clearDepth = Math.fround(clamp(depth)),
    clearStencil: (state, value) => state.clearStencil = value & 255
  };
  var stateCalls = {};
  for (const [name, set] of Object.entries({ ...checkedSetters, ...plainSetters })) {
    const isChecked = name in checkedSetters;
    stateCalls[name] = ({ state }, call, ...given) => {
      if (isChecked && !call.hasValidArguments()) return;
      set(state, ...given);
      state.described = void 0;
    };
  }
  var scissorOf = (state) => state.enabled.has(GL.SCISSOR_TEST) ? state.scissor : void 0;
  var describeOutput = ({ mask, isBlended, equations, factors }) => ({ colorMask: mask, blend: isBlended ? [...equations, ...factors] : void 0 });
  function describeState(state, target) {
    if (state.described?.buffers === target.buffers) return state.described;
    const outputs = target.color.map((image, i) => image && describeOutput(state.outputs[i]));
    const output = outputs.find(Boolean) ?? describeOutput(state.outputs[0]);
    const differs = outputs.map((one) => one && JSON.stringify(one) !== JSON.stringify(output));
    const { viewport, depthMask, depthRange, frontFace, lineWidth, enabled } = state;
    const when = (feature, value) => enabled.has(feature) ? value : void 0;
    const entry = {
      viewport,
      ...output,
      depthMask,
      depthRange,
      frontFace,
      lineWidth,
      scissor: scissorOf(state),
      outputs: differs.includes(true) ? outputs.map((one, i) => differs[i] ? one : {}) : void 0,
      blendColor: [output, ...outputs].some((one) => one?.blend) ? state.blendColor : void 0,
      depth: when(GL.DEPTH_TEST, state.depthFunction),
      cull: when(GL.CULL_FACE, state.cullFace),
      stencil: when(GL.STENCIL_TEST, state.stencil)?.map((face) => [...face.test, ...face.operations, face.writeMask]),
      polygonOffset: when(GL.POLYGON_OFFSET_FILL, state.polygonOffset),
      alphaToCoverage: when(GL.SAMPLE_ALPHA_TO_COVERAGE, true),
      depthClamp: when(EXT.DEPTH_CLAMP, true),
      zeroToOneDepth: state.isZeroToOne || void 0,
      sampleCoverage: when(GL.SAMPLE_COVERAGE, state.sampleCoverage),
      clipDistances: [0, 1, 2, 3, 4, 5, 6, 7].reduce((bits, i) => bits | (when(EXT.CLIP_DISTANCE0 + i, 1 << i) ?? 0), 0) || void 0
    };
    const unsupported = [];
    if (state.isUpperLeft) unsupported.push("EXT_clip_control with an upper-left origin");
    if (state.isWireframe) unsupported.push("WEBGL_polygon_mode");
    if (state.isOffsetClamped && entry.polygonOffset) unsupported.push("EXT_polygon_offset_clamp");
    state.described = { entry, key: JSON.stringify(entry), unsupported, buffers: target.buffers };
    return state.described;
  }
  function restoreOutputs({ gl, state, extensions }) {
    const [first] = state.outputs;
    gl[first.isBlended ? "enable" : "disable"](GL.BLEND);
    Reflect.apply(gl.blendEquationSeparate, gl, first.equations);
    Reflect.apply(gl.blendFuncSeparate, gl, first.factors);
    Reflect.apply(gl.colorMask, gl, first.mask);
    const indexed = extensions.get("oes_draw_buffers_indexed");
    state.outputs.forEach((output, i) => {
      if (!indexed || JSON.stringify(output) === JSON.stringify(first)) return;
      indexed[output.isBlended ? "enableiOES" : "disableiOES"](GL.BLEND, i);
      indexed.blendEquationSeparateiOES(i, ...output.equations);
      indexed.blendFuncSeparateiOES(i, ...output.factors);
      indexed.colorMaskiOES(i, ...output.mask);
    });
  }

  // src/js/recorder/clears.js
  function addClear({ target, scissor, colors = [], colorMask = [], depth, stencil }, isSkipped = false) {
    const used = target.color.map((image, i) => image && colorMask.includes(true) ? colors[i] : void 0);
    const data = {
      target,
      scissor,
      ...used.some(Boolean) && { colors: used, colorMask },
      depth: target.depth && depth,
      stencil: target.stencil && stencil?.[1] ? stencil : void 0
    };
    const command = newCommand("clear", data, scissor ? rectOf(scissor) : target.rect, isSkipped);
    target.color.forEach((image, i) => image && used[i] && addWrite(command, image, COLOR, writesAll(colorMask, image.storage.format)));
    if (target.depth && depth !== void 0) addWrite(command, target.depth, DEPTH, true);
    if (target.stencil && data.stencil) addWrite(command, target.stencil, STENCIL, data.stencil[1] === 255);
  }
  function clear(context, call, signature, { colorOf, depth, stencil }) {
    const { state } = context;
    if (!context.drawFramebuffer) context.drawingBuffer.prepare();
    const target = drawTarget(context), scissor = scissorOf(state);
    const whole = \`\${signature} \${target.signature}\`;
    if (!(skipsWrite(call, whole, target) || call.isAccepted(whole)) || state.enabled.has(GL.RASTERIZER_DISCARD)) return;
    let rest = {
      target,
      scissor,
      depth: state.depthMask ? depth : void 0,
      stencil: stencil === void 0 ? void 0 : [stencil & 255, state.stencil[0].writeMask]
    };
    const masks = target.color.map((_, i) => state.outputs[i].mask);
    for (const [key, colorMask] of new Map(masks.map((mask) => [mask.join(), mask]))) {
      const colors = masks.map((mask, i) => mask.join() === key ? colorOf?.(i) : void 0);
      addClear({ ...rest, colorMask, colors }, call.isSkipped);
      rest = { target, scissor };
    }
    if (masks.length === 0) addClear(rest, call.isSkipped);
  }
  var clearBuffer = (convert) => (context, call, buffer, index, list, offset = 0) => {
    const values = Array.from(list).slice(offset, offset + 4).map(convert);
    clear(context, call, \`\${buffer} \${index} \${values.length}\`, {
      colorOf: (i) => buffer === GL.COLOR && i === (index | 0) ? values : void 0,
      depth: buffer === GL.DEPTH ? clampDepth(values[0]) : void 0,
      stencil: buffer === GL.STENCIL ? values[0] : void 0
    });
  };
  var clampDepth = (depth) => Math.min(Math.max(Math.fround(depth) || 0, 0), 1);
  var clearCalls = {
    clear(context, call, mask) {
      const { clearColor, clearDepth, clearStencil } = context.state;
      clear(context, call, \`\${mask}\`, {
        colorOf: () => mask & GL.COLOR_BUFFER_BIT ? clearColor : void 0,
        depth: mask & GL.DEPTH_BUFFER_BIT ? clearDepth : void 0,
        stencil: mask & GL.STENCIL_BUFFER_BIT ? clearStencil : void 0
      });
    },
    clearBufferfv: clearBuffer(Math.fround),
    clearBufferiv: clearBuffer((value) => value | 0),
    clearBufferuiv: clearBuffer((value) => value >>> 0),
    clearBufferfi: (context, call, buffer, index, depth, stencil) => clear(context, call, \`\${buffer} \${index}\`, { depth: clampDepth(depth), stencil: stencil | 0 })
  };

  // src/js/recorder/pixels.js
  function packRows(bytes, [width, height, depth], pixelSize, store, isVolume) {
    const get = (name) => store.get(name) ?? 0;
    const alignment = get(GL.UNPACK_ALIGNMENT), rowSize = width * pixelSize;
    const rowStep = Math.ceil((get(GL.UNPACK_ROW_LENGTH) || width) * pixelSize / alignment) * alignment;
    const imageStep = isVolume ? (get(GL.UNPACK_IMAGE_HEIGHT) || height) * rowStep : 0;
    const start = get(GL.UNPACK_SKIP_IMAGES) * imageStep + get(GL.UNPACK_SKIP_ROWS) * rowStep + get(GL.UNPACK_SKIP_PIXELS) * pixelSize;
    const isFlipped = get(GL.UNPACK_FLIP_Y_WEBGL), packed = new Uint8Array(rowSize * height * depth);
    for (let z = 0; z < depth; z++) {
      for (let y = 0; y < height; y++) {
        const from = start + z * imageStep + (isFlipped ? height - 1 - y : y) * rowStep;
        packed.set(bytes.subarray(from, from + rowSize), (z * height + y) * rowSize);
      }
    }
    return packed;
  }
  function channelsIn({ blob, type }) {
    const buffer = (
      /** @type {ArrayBuffer} */
      blob.buffer
    );
    if (type === GL.FLOAT) return { List: Uint32Array, list: new Uint32Array(buffer), one: 1065353216 };
    if (type === GL.HALF_FLOAT) return { List: Uint16Array, list: new Uint16Array(buffer), one: 15360 };
    return { List: Uint8Array, list: blob, one: 255 };
  }
  function swizzle(pixels, format, sources) {
    const { List, list, one } = channelsIn(pixels), step = channelsOf(pixels.format), count = list.length / step;
    const made = new List(count * sources.length);
    sources.forEach((source, channel) => {
      if (source === "zero") return;
      for (let i = 0; i < count; i++) {
        made[i * sources.length + channel] = source === "one" ? one : list[i * step + source];
      }
    });
    return { format, type: pixels.type, blob: new Uint8Array(made.buffer) };
  }
  function widenLuminance(pixels) {
    if (!LUMINANCE_FORMATS.has(pixels.format)) return pixels;
    if (pixels.format === GL.ALPHA) return swizzle(pixels, GL.RGBA, ["zero", "zero", "zero", 0]);
    return swizzle(pixels, GL.RGBA, [0, 0, 0, pixels.format === GL.LUMINANCE ? "one" : 1]);
  }
  function narrow(pixels, format) {
    if (channelsOf(format) === 4) return { ...pixels, format };
    if (format === GL.ALPHA) return swizzle(pixels, format, [3]);
    return swizzle(pixels, format, format === GL.LUMINANCE_ALPHA ? [0, 3] : [0, 1, 2].slice(0, channelsOf(format)));
  }

  // src/js/recorder/readback.js
  var { getContext } = OffscreenCanvas.prototype;
  var { getExtension, getParameter, shaderSource } = GL.prototype;
  var spare;
  function newContext() {
    const gl = Reflect.apply(getContext, new OffscreenCanvas(1, 1), ["webgl2"]);
    return gl && Object.assign(gl, { getExtension, getParameter, shaderSource });
  }
  function spareContext() {
    if (!spare || spare.isContextLost()) {
      spare = /** @type {WebGL2RenderingContext} */
      newContext();
      spare.getExtension("EXT_color_buffer_float");
      spare.bindFramebuffer(GL.FRAMEBUFFER, spare.createFramebuffer());
    }
    return spare;
  }
  function rendererName() {
    const gl = newContext();
    return gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  }
  function readTightly({ gl, pixelStore, buffers }, [x, y, width, height], bytes) {
    const settings = [GL.PACK_ALIGNMENT, GL.PACK_ROW_LENGTH, GL.PACK_SKIP_PIXELS, GL.PACK_SKIP_ROWS].filter((name) => pixelStore.get(name));
    const buffer = buffers.get(GL.PIXEL_PACK_BUFFER);
    for (const name of settings) gl.pixelStorei(name, name === GL.PACK_ALIGNMENT ? 4 : 0);
    if (buffer) gl.bindBuffer(GL.PIXEL_PACK_BUFFER, null);
    gl.readPixels(x, y, width, height, GL.RGBA, GL.UNSIGNED_BYTE, bytes);
    if (buffer) gl.bindBuffer(GL.PIXEL_PACK_BUFFER, buffer.handle);
    for (const name of settings) gl.pixelStorei(name, pixelStore.get(name) ?? 0);
  }
  function isMediumpHalf() {
    const gl = spareContext(), program = gl.createProgram(), pixel = new Uint8Array(4);
    const sources = [
      [GL.VERTEX_SHADER, "void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }"],
      // 2049 needs twelve bits, and a half has eleven.
      [GL.FRAGMENT_SHADER, "uniform mediump vec3 v; void main() { gl_FragColor = vec4(v.x + v.y - v.z); }"]
    ];
    for (const [type, source] of sources) {
      const shader = (
        /** @type {WebGLShader} */
        gl.createShader(type)
      );
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.uniform3f(gl.getUniformLocation(program, "v"), 2048, 1, 2048);
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.drawArrays(GL.POINTS, 0, 1);
    gl.readPixels(0, 0, 1, 1, GL.RGBA, GL.UNSIGNED_BYTE, pixel);
    gl.bindFramebuffer(GL.FRAMEBUFFER, gl.createFramebuffer());
    return pixel[0] < 128;
  }

  // src/js/recorder/dom-pixels.js
  var READABLE = /* @__PURE__ */ new Set(
    /** @type {number[]} */
    [GL.RGBA8, GL.SRGB8_ALPHA8, GL.RGB8]
  );
  var SOURCE_SETTINGS = [
    GL.UNPACK_FLIP_Y_WEBGL,
    GL.UNPACK_COLORSPACE_CONVERSION_WEBGL,
    GL.UNPACK_SKIP_PIXELS,
    GL.UNPACK_SKIP_ROWS,
    GL.UNPACK_SKIP_IMAGES,
    GL.UNPACK_IMAGE_HEIGHT
  ];
  var LISTS = /* @__PURE__ */ new Map(
    /** @type {[number, any][]} */
    [
      [GL.UNSIGNED_BYTE, Uint8Array],
      [GL.FLOAT, Float32Array],
      [GL.UNSIGNED_INT_10F_11F_11F_REV, Uint32Array],
      [GL.UNSIGNED_INT_2_10_10_10_REV, Uint32Array]
    ]
  );
  var videoSizes = /* @__PURE__ */ new WeakMap();
  function searchSize(isAcceptedAt) {
    return [[1, 0], [0, 1]].map(([x, y]) => {
      let side = 0;
      for (let step = 1 << 14; step >= 1; step /= 2) if (isAcceptedAt(x * (side + step), y * (side + step))) side += step;
      return side;
    });
  }
  function measureImage(image) {
    const gl = spareContext(), texture = gl.createTexture(), texel = new Uint8Array(4);
    for (const name of SOURCE_SETTINGS) gl.pixelStorei(name, 0);
    gl.bindTexture(GL.TEXTURE_2D, texture);
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, GL.RGBA, GL.UNSIGNED_BYTE, image);
    gl.getError();
    const size = searchSize((x, y) => {
      gl.texSubImage2D(GL.TEXTURE_2D, 0, x, y, 0, 0, GL.RGBA, GL.UNSIGNED_BYTE, texel);
      return !gl.getError();
    });
    gl.deleteTexture(texture);
    return size;
  }
  function sizeOfSource(source) {
    const isPlain = source?.naturalWidth === void 0 || source.currentSrc === source.src && source.width === source.naturalWidth && source.height === source.naturalHeight;
    if (!isPlain) return measureImage(source);
    return [
      source?.naturalWidth ?? source?.videoWidth ?? source?.displayWidth ?? source?.width,
      source?.naturalHeight ?? source?.videoHeight ?? source?.displayHeight ?? source?.height
    ];
  }
  function sizeOfLevel(context, { target, level, defines, size, format = 0, type = 0, data: [source] }) {
    if ((source.videoWidth ?? source.displayWidth) === void 0) return size;
    const sizes = videoSizes.get(source) ?? /* @__PURE__ */ new Map();
    const key = [source.currentSrc, size, target, level, defines, format, type, ...context.pixelStore].join();
    const nothing = new (LISTS.get(type) ?? Uint16Array)(4);
    if (!sizes.has(key)) {
      sizes.set(key, searchSize((x, y) => runUnseen(context, () => context.gl.texSubImage2D(target, level, x, y, 0, 0, format, type, nothing))));
      videoSizes.set(source, sizes);
    }
    return sizes.get(key).includes(0) ? size : [...sizes.get(key), 1];
  }
  function readUploaded(context, { target, level, corner, size }, { storage }, { format }) {
    if (target !== GL.TEXTURE_2D || level !== 0 || !READABLE.has(storage.format) || LUMINANCE_FORMATS.has(format)) {
      return void 0;
    }
    const { gl } = context, blob = new Uint8Array(4 * size[0] * size[1]);
    const isRead = runUnseen(context, () => {
      const framebuffer = gl.createFramebuffer(), texture = boundTexture(context, target)?.handle ?? null;
      gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, target, texture, 0);
      readTightly(context, [corner[0], corner[1], size[0], size[1]], blob);
      restoreFramebuffers(context);
      gl.deleteFramebuffer(framebuffer);
    });
    return isRead ? narrow({ blob, format: GL.RGBA, type: GL.UNSIGNED_BYTE }, format) : void 0;
  }
  function readableLike(storage, type) {
    if (type === GL.UNSIGNED_SHORT_5_6_5) return [GL.RGB565, GL.RGB, type];
    if (type === GL.UNSIGNED_INT_10F_11F_11F_REV || type === GL.UNSIGNED_INT_2_10_10_10_REV) {
      return [GL.RGBA32F, GL.RGBA, GL.FLOAT];
    }
    const isKept = storage.format === GL.SRGB8_ALPHA8 || storage.format === GL.RGBA16F;
    return [isKept ? storage.format : sizedFormat(GL.RGBA, type), GL.RGBA, type];
  }
  function convertInBrowser(context, source, [width, height, depth], storage, kind, isSizeOpen = false) {
    const gl = spareContext(), isArray = source instanceof Uint8Array;
    const [sized, format, type] = readableLike(storage, kind.type);
    const isFloat = type === GL.FLOAT || type === GL.HALF_FLOAT;
    for (const name of [GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL, ...SOURCE_SETTINGS]) {
      const isDone = isArray && name !== GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL;
      gl.pixelStorei(name, isDone ? 0 : context.pixelStore.get(name) ?? 0);
    }
    gl.pixelStorei(GL.UNPACK_ALIGNMENT, 1);
    if (context.given.unpackColorSpace) gl.unpackColorSpace = context.given.unpackColorSpace;
    const isVolume = storage.target === GL.TEXTURE_3D || storage.target === GL.TEXTURE_2D_ARRAY;
    const texture = gl.createTexture(), target = isVolume ? GL.TEXTURE_2D_ARRAY : GL.TEXTURE_2D;
    const List = type === GL.FLOAT ? Float32Array : type === GL.UNSIGNED_BYTE ? Uint8Array : Uint16Array;
    const data = isArray ? new List(
      /** @type {ArrayBuffer} */
      source.buffer
    ) : source;
    gl.bindTexture(target, texture);
    if (isVolume) gl.texImage3D(target, 0, sized, width, height, depth, 0, format, type, data);
    else if (isSizeOpen && sized === storage.format) gl.texImage2D(target, 0, sized, format, type, data);
    else gl.texImage2D(target, 0, sized, width, height, 0, format, type, data);
    const layerSize = 4 * width * height, read = new (isFloat ? Float32Array : Uint8Array)(layerSize * depth);
    const readType = isFloat ? GL.FLOAT : GL.UNSIGNED_BYTE;
    for (let layer = 0; layer < depth; layer++) {
      if (isVolume) gl.framebufferTextureLayer(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, texture, 0, layer);
      else gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, target, texture, 0);
      gl.readPixels(0, 0, width, height, GL.RGBA, readType, read, layer * layerSize);
    }
    gl.deleteTexture(texture);
    if (gl.getError()) context.unsupported.add("an image that could not be read back");
    return narrow({ blob: new Uint8Array(read.buffer), format: GL.RGBA, type: readType }, kind.format);
  }

  // src/js/recorder/uploads.js
  function addUpload(image, box, pixels) {
    const command = newCommand("upload", { image, box, ...pixels }, rectOf(box)), { format } = image.storage;
    const aspects = DEPTH_FORMATS.has(format) ? [DEPTH, ...STENCIL_FORMATS.has(format) ? [STENCIL] : []] : [COLOR];
    for (let i = 0; i < box[4]; i++) {
      for (const aspect of aspects) addWrite(command, { ...image, layer: image.layer + i }, aspect, true);
    }
  }
  function addZeros(image, pixels) {
    const { storage, level } = image;
    if ([COLOR, DEPTH, STENCIL].every((aspect) => !storage.get(image, aspect))) return;
    if (DEPTH_FORMATS.has(storage.format)) {
      const target = newTarget([], image, STENCIL_FORMATS.has(storage.format) ? image : void 0);
      addClear({ target, depth: 1, stencil: [0, 255] });
    } else if (pixels) {
      const [width, height] = storage.sizeAt(level);
      const zeros = { ...pixels, blob: new Uint8Array(width * height * pixelBytes(pixels.format, pixels.type)) };
      addUpload(image, [0, 0, width, height, 1], widenLuminance(zeros));
    } else addClear({ target: newTarget([image]), colors: [[0, 0, 0, 0]], colorMask: [true, true, true, true] });
  }
  var isFromPage = (source) => typeof source === "object" && source !== null && !ArrayBuffer.isView(source);
  var bytesIn = (context, [source, offset, length]) => typeof source === "number" ? context.buffers.get(GL.PIXEL_UNPACK_BUFFER)?.peek().subarray(source) : source && bytesOf(source, offset, length);
  function compressedBytes(context, { data }) {
    const isFromBuffer = typeof data[0] === "number";
    return (isFromBuffer ? bytesIn(context, [data[1]]).subarray(0, data[0]) : bytesIn(context, data)).slice();
  }
  function pixelsOf(context, upload, image, kind) {
    const { size, data } = upload;
    if (isFromPage(data[0])) {
      return readUploaded(context, upload, image, kind) ?? widenLuminance(convertInBrowser(context, data[0], size, image.storage, kind, upload.isSizeOpen));
    }
    const bytes = bytesIn(context, data.slice(0, 2));
    if (!bytes) return void 0;
    const hasAlpha = kind.format === GL.RGBA || kind.format === GL.LUMINANCE_ALPHA;
    const isVolume = upload.target === GL.TEXTURE_3D || upload.target === GL.TEXTURE_2D_ARRAY;
    const blob = packRows(bytes, size, pixelBytes(kind.format, kind.type), context.pixelStore, isVolume);
    const pixels = widenLuminance({ ...kind, blob });
    if (!hasAlpha || !context.pixelStore.get(GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL)) return pixels;
    return convertInBrowser(context, pixels.blob, size, image.storage, pixels);
  }
  function record(context, call, given) {
    const texture = boundTexture(context, given.target);
    if (!texture || !call.isAccepted()) return;
    const sides = given.isSizeOpen ? sizeOfLevel(context, given) : given.size;
    const [level, x, y, z, ...size] = [given.level, ...given.corner, ...sides].map((value) => value | 0);
    const upload = { ...given, level, corner: [x, y, z], size }, face = faceOf(upload.target), { defines } = upload;
    const kind = upload.type ? { format: plainFormat(upload.format ?? 0), type: plainType(upload.type) } : void 0;
    if (defines) texture.format = defines;
    const image = defines ? defineLevel(context, texture, { level, face, format: sizedFormat(defines, kind?.type), size }) : imageOf(texture, level, face + z);
    if (!image || size.includes(0)) return;
    const pixels = kind ? pixelsOf(context, upload, image, kind) : { blob: compressedBytes(context, upload) };
    if (pixels) addUpload(image, [x, y, ...size], pixels);
    else for (let i = 0; i < size[2]; i++) addZeros({ ...image, layer: image.layer + i }, kind);
  }
  var ORIGIN = [0, 0, 0];
  var uploadCalls = {
    pixelStorei(context, call, name, value) {
      if (call.hasValidArguments()) context.pixelStore.set(name, value | 0);
    },
    texImage2D(context, call, target, level, defines, ...rest) {
      const [width, height, , format, type, ...data] = rest.length < 6 ? [...sizeOfSource(rest[2]), 0, ...rest] : rest;
      const size = [width, height, 1], isSizeOpen = rest.length < 6;
      record(context, call, { target, level, defines, corner: ORIGIN, size, isSizeOpen, format, type, data });
    },
    texSubImage2D(context, call, target, level, x, y, ...rest) {
      const [width, height, format, type, ...data] = rest.length < 5 ? [...sizeOfSource(rest[2]), ...rest] : rest;
      record(context, call, { target, level, corner: [x, y, 0], size: [width, height, 1], format, type, data });
    },
    texImage3D: (context, call, target, level, defines, width, height, depth, _, format, type, ...data) => record(context, call, { target, level, defines, corner: ORIGIN, size: [width, height, depth], format, type, data }),
    texSubImage3D: (context, call, target, level, x, y, z, width, height, depth, format, type, ...data) => record(context, call, { target, level, corner: [x, y, z], size: [width, height, depth], format, type, data }),
    compressedTexImage2D: (context, call, target, level, defines, width, height, _, ...data) => record(context, call, { target, level, defines, corner: ORIGIN, size: [width, height, 1], data }),
    compressedTexSubImage2D: (context, call, target, level, x, y, width, height, _, ...data) => record(context, call, { target, level, corner: [x, y, 0], size: [width, height, 1], data }),
    compressedTexImage3D: (context, call, target, level, defines, width, height, depth, _, ...data) => record(context, call, { target, level, defines, corner: ORIGIN, size: [width, height, depth], data }),
    compressedTexSubImage3D: (context, call, target, level, x, y, z, width, height, depth, _, ...data) => record(context, call, { target, level, corner: [x, y, z], size: [width, height, depth], data })
  };

  // src/js/recorder/copies.js
  var upright = ([x0, y0, x1, y1]) => [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
  function addBlit(blit, isSkipped = false) {
    const { from, to, source, destination, scissor } = blit;
    const data = { ...blit, mask: 0 };
    const rect = intersect(upright(destination), scissor ? rectOf(scissor) : EVERYWHERE);
    const command = newCommand("blit", data, rect, isSkipped);
    const parts = [
      [GL.COLOR_BUFFER_BIT, COLOR, from.color[0], to.color],
      [GL.DEPTH_BUFFER_BIT, DEPTH, from.depth, [to.depth]],
      [GL.STENCIL_BUFFER_BIT, STENCIL, from.stencil, [to.stencil]]
    ];
    for (const [bit, aspect, read, written] of parts) {
      if (!(blit.mask & bit) || !read || !written.some(Boolean) || isEmpty(upright(source))) continue;
      data.mask |= bit;
      const last = read.storage.get(read, aspect);
      if (last) command.reads.push(last);
      for (const image of written) if (image) addWrite(command, image, aspect, contains(from.rect, upright(source)));
    }
  }
  function addCopy(from, image, [x, y], box) {
    const source = intersect(rectOf(box), from.rect);
    if (isEmpty(source)) return;
    const destination = source.map((edge, i) => edge + (i % 2 ? y - box[1] : x - box[0]));
    addBlit({
      from: newTarget([from.color[0]]),
      to: newTarget([image]),
      source,
      destination,
      mask: GL.COLOR_BUFFER_BIT,
      filter: GL.NEAREST,
      raw: true
    });
  }
  function moveLevel(from, to, level, layers) {
    const commands = commandsBehind(layers.map((layer) => from.get({ storage: from, level, layer }, COLOR)), () => false);
    if (commands.every(({ op }) => op === "upload")) {
      for (const { data: { image, box, ...pixels } } of commands) addUpload({ ...image, storage: to }, box, pixels);
      return;
    }
    for (const layer of layers) {
      const [read, written] = [from, to].map((storage) => newTarget([{ storage, level, layer }]));
      addBlit({
        from: read,
        to: written,
        source: read.rect,
        destination: read.rect,
        mask: GL.COLOR_BUFFER_BIT,
        filter: GL.NEAREST,
        raw: true
      });
    }
  }
  function typeOf(format = 0) {
    if (FLOAT32_FORMATS.has(format)) return GL.FLOAT;
    return FLOAT16_FORMATS.has(format) ? GL.HALF_FLOAT : GL.UNSIGNED_BYTE;
  }
  var integers = (list) => list.map((value) => value | 0);
  var copyCalls = {
    blitFramebuffer(context, call, ...given) {
      if (!context.drawFramebuffer) context.drawingBuffer.prepare();
      const from = readTarget(context), to = drawTarget(context), [mask, filter] = given.slice(8);
      const signature = from.signature ? \`\${given} \${from.signature} \${to.signature}\` : void 0;
      if (!skipsWrite(call, signature, to) && !call.isAccepted(signature)) return;
      const [source, destination] = [integers(given.slice(0, 4)), integers(given.slice(4, 8))];
      const blit = { to, source, destination, filter, scissor: scissorOf(context.state) };
      addBlit({ ...blit, from: newTarget(from.color), mask: mask & GL.COLOR_BUFFER_BIT }, call.isSkipped);
      addBlit(
        { ...blit, from: newTarget([], from.depth, from.stencil), mask: mask & ~GL.COLOR_BUFFER_BIT },
        call.isSkipped
      );
    },
    copyTexImage2D(context, call, target, level, format, ...rest) {
      const texture = boundTexture(context, target), box = integers(rest.slice(0, 4));
      if (!texture || !call.isAccepted()) return;
      const from = readTarget(context);
      const sized = sizedFormat(format, typeOf(from.color[0]?.storage.format));
      const size = [box[2], box[3], 1];
      const image = defineLevel(context, texture, { level, face: faceOf(target), format: sized, size });
      texture.format = format;
      if (!image) return;
      addZeros(image);
      addCopy(from, image, [0, 0], box);
    },
    copyTexSubImage2D: (context, call, target, level, x, y, ...box) => copyCalls.copyTexSubImage3D(context, call, target, level, x, y, faceOf(target), ...box),
    copyTexSubImage3D(context, call, target, level, x, y, layer, ...box) {
      const texture = boundTexture(context, target), image = texture && imageOf(texture, level | 0, layer | 0);
      if (image && call.isAccepted()) addCopy(readTarget(context), image, integers([x, y]), integers(box));
    },
    generateMipmap(context, call, target) {
      const texture = boundTexture(context, target);
      if (!texture) return;
      const { storage, base, max } = chainOf(texture);
      if (!storage) return;
      const signature = \`\${target} \${storage.id} \${base} \${max} \${texture.levels.size}\`;
      const reads = storage.writesIn(base, base);
      if (!(skipsMipmap(call, signature, reads) || call.isAccepted(signature)) || max <= base) return;
      const command = newCommand("mipmap", { texture: storage, levels: [base, max] }, EVERYWHERE);
      command.reads = reads;
      for (let level = base + 1; level <= max; level++) {
        for (const face of facesOf(texture)) setLevel(context, texture, level, face, storage);
        for (let layer = 0; layer < storage.layersAt(level); layer++) {
          addWrite(command, { storage, level, layer }, COLOR, true);
        }
      }
    }
  };

  // src/js/recorder/textures.js
  var levelKey = (level, face) => level * 6 + face;
  var isFace = (target) => target >= GL.TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL.TEXTURE_CUBE_MAP_NEGATIVE_Z;
  var faceOf = (target) => isFace(target) ? target - GL.TEXTURE_CUBE_MAP_POSITIVE_X : 0;
  var facesOf = (texture) => texture.target === GL.TEXTURE_CUBE_MAP ? [0, 1, 2, 3, 4, 5] : [0];
  var boundTexture = (context, target) => context.textures[context.unit]?.get(isFace(target) ? GL.TEXTURE_CUBE_MAP : target);
  function imageOf(texture, level, layer) {
    const storage = texture.levels.get(levelKey(level, texture.target === GL.TEXTURE_CUBE_MAP ? layer : 0));
    return storage && { storage, level, layer };
  }
  var lastLevelOf = ({ target, width, height, depth }) => 31 - Math.clz32(Math.max(width, height, target === GL.TEXTURE_3D ? depth : 1));
  function setLevel(context, texture, level, face, storage) {
    texture.levels.set(levelKey(level, face), storage);
    storage.levels = Math.max(storage.levels, level + 1);
    texture.cache = context.target = void 0;
  }
  var fits = (storage, level, format, size) => storage.format === format && level <= lastLevelOf(storage) && storage.sizeAt(level).every((side, i) => side === size[i]);
  function gatherLevels(context, texture, storage) {
    for (const [key, old] of texture.levels) {
      const level = Math.floor(key / 6), face = key % 6;
      if (old === storage || !fits(storage, level, old.format, old.sizeAt(level))) continue;
      const layers = texture.target === GL.TEXTURE_CUBE_MAP ? [face] : [...Array(old.layersAt(level)).keys()];
      moveLevel(old, storage, level, layers);
      setLevel(context, texture, level, face, storage);
    }
  }
  function defineLevel(context, texture, { level, face, format, size }) {
    if (size.includes(0)) {
      texture.levels.delete(levelKey(level, face));
      return texture.cache = context.target = void 0;
    }
    const [width, height, depth] = size;
    const known = [texture.levels.get(levelKey(0, 0)), ...texture.levels.values()].find((one) => one && fits(one, level, format, size));
    const storage = known ?? new Storage(
      texture.target,
      format,
      width << level,
      height << level,
      texture.target === GL.TEXTURE_3D ? depth << level : depth
    );
    setLevel(context, texture, level, face, storage);
    if (!known && !DEPTH_FORMATS.has(format)) gatherLevels(context, texture, storage);
    return { storage, level, layer: face };
  }
  var textureCalls = {
    createTexture: (context, call) => context.add(call.run(), {
      handle: call.run(),
      target: 0,
      levels: /* @__PURE__ */ new Map(),
      format: 0,
      isImmutable: false,
      parameters: DEFAULT_PARAMETERS
    }),
    deleteTexture(context, _, handle) {
      const texture = context.remove(handle);
      if (!texture) return;
      context.textures.forEach((bound) => bound.get(texture.target) === texture && bound.delete(texture.target));
      detach(context, texture);
    },
    activeTexture(context, call, unit) {
      if (call.hasValidArguments()) context.unit = unit - GL.TEXTURE0;
    },
    bindTexture(context, call, target, handle) {
      const texture = context.records.get(handle);
      if (context.isStale(handle) || !call.isAccepted(\`\${target} \${texture?.target}\`)) return;
      if (texture) texture.target = target;
      (context.textures[context.unit] ??= /* @__PURE__ */ new Map()).set(target, texture);
    },
    texStorage2D: (context, call, ...given) => textureCalls.texStorage3D(context, call, ...given.slice(0, 5), 1),
    texStorage3D(context, call, target, levels, format, width, height, depth) {
      const texture = boundTexture(context, target);
      if (!texture || !call.isAccepted()) return;
      const storage = new Storage(target, sizedFormat(format), width | 0, height | 0, depth | 0);
      Object.assign(texture, { levels: /* @__PURE__ */ new Map(), format, isImmutable: true });
      for (let level = 0; level < (levels | 0); level++) {
        for (const face of facesOf(texture)) setLevel(context, texture, level, face, storage);
      }
    }
  };

  // src/js/recorder/framebuffers.js
  function newTarget(color, depth, stencil, signature = "") {
    const any = color.find(Boolean) ?? depth ?? stencil;
    const buffers = color.map((image) => image ? 1 : 0).join("");
    return { color, depth, stencil, rect: any ? wholeOf(any) : [0, 0, 0, 0], buffers, signature };
  }
  function attachedImage(attachment) {
    if (!attachment) return void 0;
    const { owner, level, layer } = attachment;
    return "levels" in owner ? imageOf(owner, level, layer) : owner.storage && { storage: owner.storage, level, layer };
  }
  function targetOf({ attachments }, buffers) {
    const at = (point2) => attachedImage(attachments.get(point2));
    const signature = [...attachments].map(([point2, { owner, level, layer }]) => [point2, at(point2)?.storage.id, level, layer, "levels" in owner && owner.levels.size]);
    const both = at(GL.DEPTH_STENCIL_ATTACHMENT);
    return newTarget(
      buffers.map(at),
      at(GL.DEPTH_ATTACHMENT) ?? both,
      at(GL.STENCIL_ATTACHMENT) ?? both,
      \`\${buffers} \${signature}\`
    );
  }
  function drawTarget(context) {
    const framebuffer = context.drawFramebuffer;
    if (!framebuffer) return context.drawingBuffer.target();
    return context.target ??= targetOf(framebuffer, framebuffer.drawBuffers);
  }
  function readTarget({ readFramebuffer, drawingBuffer }) {
    return readFramebuffer ? targetOf(readFramebuffer, [readFramebuffer.readBuffer]) : drawingBuffer.resolved();
  }
  var readImage = ({ readFramebuffer: from, drawingBuffer }) => from ? attachedImage(from.attachments.get(from.readBuffer)) : drawingBuffer.color();
  function detach(context, deleted) {
    for (const framebuffer of [context.drawFramebuffer, context.readFramebuffer]) {
      framebuffer?.attachments.forEach(({ owner }, point2, all) => owner === deleted && all.delete(point2));
    }
    context.target = void 0;
  }
  function restoreFramebuffers({ gl, isWebGL2, drawFramebuffer, readFramebuffer }) {
    gl.bindFramebuffer(GL.FRAMEBUFFER, drawFramebuffer?.handle ?? null);
    if (isWebGL2) gl.bindFramebuffer(GL.READ_FRAMEBUFFER, readFramebuffer?.handle ?? null);
  }
  function attach(context, call, handle, level, layer) {
    const [target, point2] = call.given;
    const framebuffer = target === GL.READ_FRAMEBUFFER ? context.readFramebuffer : context.drawFramebuffer;
    const owner = handle && context.records.get(handle);
    if (!framebuffer || context.isStale(handle) || !call.isAccepted(\`\${call.given} \${owner?.target}\`)) return;
    const isSplit = point2 === GL.DEPTH_STENCIL_ATTACHMENT && context.isWebGL2;
    for (const one of isSplit ? [GL.DEPTH_ATTACHMENT, GL.STENCIL_ATTACHMENT] : [point2]) {
      if (owner) framebuffer.attachments.set(one, { owner, level: level | 0, layer: layer | 0 });
      else framebuffer.attachments.delete(one);
    }
    context.target = void 0;
  }
  var framebufferCalls = {
    createFramebuffer: (context, call) => context.add(call.run(), {
      handle: call.run(),
      attachments: /* @__PURE__ */ new Map(),
      drawBuffers: [GL.COLOR_ATTACHMENT0],
      readBuffer: GL.COLOR_ATTACHMENT0
    }),
    deleteFramebuffer(context, _, handle) {
      const framebuffer = context.remove(handle);
      if (context.drawFramebuffer === framebuffer) context.drawFramebuffer = context.target = void 0;
      if (context.readFramebuffer === framebuffer) context.readFramebuffer = void 0;
    },
    bindFramebuffer(context, call, target, handle) {
      if (context.isStale(handle) || !call.isAccepted(\`\${target}\`)) return;
      const framebuffer = context.records.get(handle);
      if (target !== GL.READ_FRAMEBUFFER) Object.assign(context, { drawFramebuffer: framebuffer, target: void 0 });
      if (target !== GL.DRAW_FRAMEBUFFER) context.readFramebuffer = framebuffer;
    },
    framebufferTexture2D: (context, call, _, __, face, handle, level) => attach(context, call, handle, level, faceOf(face)),
    framebufferTextureLayer: (context, call, _, __, handle, level, layer) => attach(context, call, handle, level, layer),
    framebufferRenderbuffer: (context, call, _, __, ___, handle) => attach(context, call, handle, 0, 0),
    drawBuffers(context, call, given) {
      const buffers = Array.from(given, (buffer) => Number(buffer) || 0), framebuffer = context.drawFramebuffer;
      if (!call.isAccepted(\`\${buffers} \${!framebuffer}\`)) return;
      if (framebuffer) framebuffer.drawBuffers = buffers;
      else context.drawingBuffer.isDrawn = buffers[0] === GL.BACK;
      context.target = void 0;
    },
    readBuffer({ readFramebuffer }, call, buffer) {
      if (readFramebuffer && call.hasValidArguments()) readFramebuffer.readBuffer = buffer;
    },
    createRenderbuffer: (context, call) => context.add(call.run(), { handle: call.run(), storage: void 0, target: 0 }),
    deleteRenderbuffer(context, _, handle) {
      const renderbuffer = context.remove(handle);
      if (context.renderbuffer === renderbuffer) context.renderbuffer = void 0;
      detach(context, renderbuffer);
    },
    bindRenderbuffer(context, _, target, handle) {
      if (target !== GL.RENDERBUFFER || context.isStale(handle)) return;
      context.renderbuffer = context.records.get(handle);
      if (context.renderbuffer) Object.assign(context.renderbuffer, { target });
    },
    renderbufferStorage: (context, call, target, ...rest) => framebufferCalls.renderbufferStorageMultisample(context, call, target, 0, ...rest),
    renderbufferStorageMultisample(context, call, _, wanted, format, width, height) {
      const { gl, renderbuffer } = context;
      if (!renderbuffer || !call.isAccepted()) return;
      const samples = wanted > 0 ? gl.getRenderbufferParameter(GL.RENDERBUFFER, GL.RENDERBUFFER_SAMPLES) : 0;
      renderbuffer.storage = width >= 1 && height >= 1 ? new Storage(GL.TEXTURE_2D, sizedFormat(format), width | 0, height | 0, 1, samples) : void 0;
      context.target = void 0;
    }
  };

  // src/js/recorder/buffers.js
  var BufferCopy = class {
    id = ++counts.id;
    /** Rises whenever the content may have changed. */
    revision = 0;
    /** @type {boolean | undefined} WebGL lets a buffer hold indices or other data, and never both */
    holdsIndices;
    /** @type {Uint8Array} */
    #bytes = new Uint8Array(0);
    /** Whether a snapshot is #bytes itself, which must then be copied before it changes. */
    #isShared = false;
    /** Whether the GPU has written to the buffer since it was last read back. */
    #isBehind = false;
    /** @type {Map<string, Uint8Array>} */
    #parts = /* @__PURE__ */ new Map();
    #readFrame = -1;
    /** Whether it has been rewritten between the draws of one frame. Whole snapshots of it would then be many. */
    isStreamed = false;
    /**
     * @param {Context} context
     * @param {WebGLBuffer} handle
     */
    constructor(context, handle) {
      this.context = context;
      this.handle = handle;
    }
    get size() {
      return this.#bytes.length;
    }
    #change() {
      this.revision++;
      this.#parts.clear();
      if (this.#readFrame === counts.frame) this.isStreamed = true;
    }
    /** @param {Uint8Array} bytes */
    replace(bytes) {
      this.#change();
      [this.#bytes, this.#isShared, this.#isBehind] = [bytes, false, false];
    }
    /**
     * @param {number} offset
     * @param {Uint8Array} bytes
     */
    update(offset, bytes) {
      if (!this.#isBehind && areEqual(bytes, this.#bytes.subarray(offset, offset + bytes.length))) return;
      this.#change();
      if (this.#isShared) [this.#bytes, this.#isShared] = [this.#bytes.slice(), false];
      this.#bytes.set(bytes, offset);
    }
    /** Transform feedback or readPixels has written to it. */
    expire() {
      this.#change();
      this.#isBehind = true;
    }
    /** The content, which may change after the app's next call. */
    peek() {
      if (!this.#isBehind) return this.#bytes;
      const { gl, buffers } = this.context;
      const bytes = new Uint8Array(this.size);
      const isRead = runUnseen(this.context, () => {
        gl.bindBuffer(GL.COPY_READ_BUFFER, this.handle);
        gl.getBufferSubData(GL.COPY_READ_BUFFER, 0, bytes);
        gl.bindBuffer(GL.COPY_READ_BUFFER, buffers.get(GL.COPY_READ_BUFFER)?.handle ?? null);
      });
      if (isRead) [this.#bytes, this.#isShared, this.#isBehind] = [bytes, false, false];
      else this.context.unsupported.add("a buffer that could not be read back");
      return this.#bytes;
    }
    /** The content as it is now, for good. */
    snapshot(start = 0, end = this.size) {
      const bytes = this.peek();
      this.#readFrame = counts.frame;
      if (start === 0 && end >= bytes.length) {
        this.#isShared = true;
        return bytes;
      }
      const key = \`\${start} \${end}\`;
      const part = this.#parts.get(key) ?? bytes.slice(start, end);
      this.#parts.set(key, part);
      return part;
    }
  };
  var boundBuffer = (context, target) => target === GL.ELEMENT_ARRAY_BUFFER ? context.vertexArray.index : context.buffers.get(target);
  var bufferCalls = {
    createBuffer: (context, call) => context.add(call.run(), new BufferCopy(context, call.run())),
    deleteBuffer(context, _, handle) {
      const buffer = context.remove(handle);
      if (!buffer) return;
      const { buffers, vertexArray, feedback } = context;
      for (const [target, bound] of buffers) if (bound === buffer) buffers.delete(target);
      if (vertexArray.index === buffer) vertexArray.index = void 0;
      for (const one of vertexArray.attributes) if (one && one.buffer === buffer) delete one.buffer;
      context.uniformBuffers = context.uniformBuffers.map((bound) => bound?.buffer === buffer ? void 0 : bound);
      feedback.forEach((bound, i) => bound === buffer && (feedback[i] = void 0));
    },
    bindBuffer(context, call, target, handle) {
      const buffer = context.records.get(handle);
      if (context.isStale(handle) || !call.isAccepted(\`\${target} \${buffer?.holdsIndices}\`)) return;
      if (buffer) buffer.holdsIndices ??= target === GL.ELEMENT_ARRAY_BUFFER;
      if (target === GL.ELEMENT_ARRAY_BUFFER) context.vertexArray.index = buffer;
      else context.buffers.set(target, buffer);
    },
    bindBufferBase: (context, call, target, index, handle) => bufferCalls.bindBufferRange(context, call, target, index, handle, 0, void 0),
    bindBufferRange(context, call, target, index, handle, offset, size) {
      const buffer = context.records.get(handle);
      const signature = [target, index, buffer?.holdsIndices, offset % 256, offset < 0, size, context.isFeedbackActive];
      if (context.isStale(handle) || !call.isAccepted(signature.join())) return;
      if (buffer) buffer.holdsIndices ??= false;
      context.buffers.set(target, buffer);
      if (target === GL.UNIFORM_BUFFER) context.uniformBuffers[index] = buffer && { buffer, offset, size: size ?? 0 };
      else context.feedback[index] = buffer;
    },
    bufferData(context, call, target, data, usage, offset, length) {
      const buffer = boundBuffer(context, target);
      const isSize = typeof data !== "object";
      const isPlain = data && !offset && !length && !context.hasUsedFeedback;
      if (!buffer || !call.isAccepted(isPlain ? \`\${usage} \${isSize && data}\` : void 0)) return;
      buffer.replace(isSize ? new Uint8Array(Math.trunc(data) || 0) : bytesOf(data, offset, length).slice());
    },
    bufferSubData(context, call, target, start, data, offset = 0, length = 0) {
      const buffer = boundBuffer(context, target);
      if (!buffer || context.hasUsedFeedback && !call.isAccepted()) return;
      if (offset + length > (data.length ?? data.byteLength)) return;
      const bytes = bytesOf(data, offset, length);
      if (start >= 0 && start + bytes.length <= buffer.size) buffer.update(Math.trunc(start), bytes);
    },
    copyBufferSubData(context, call, from, to, fromOffset, toOffset, size) {
      if (!call.isAccepted()) return;
      const bytes = boundBuffer(context, from)?.peek().slice(fromOffset, fromOffset + size);
      if (bytes) boundBuffer(context, to)?.update(toOffset, bytes);
    },
    readPixels(context) {
      noteRead(isMissing2(readImage(context)));
      context.buffers.get(GL.PIXEL_PACK_BUFFER)?.expire();
    },
    createTransformFeedback: (context, call) => context.add(call.run(), []),
    deleteTransformFeedback(context, call, handle) {
      if (call.isAccepted() && context.remove(handle) === context.feedback) context.feedback = context.defaultFeedback;
    },
    bindTransformFeedback(context, call, target, handle) {
      if (context.isStale(handle) || !call.isAccepted(\`\${target} \${context.isFeedbackActive}\`)) return;
      context.feedback = context.records.get(handle) ?? context.defaultFeedback;
    }
  };
  for (const [step, isActive] of Object.entries({ begin: true, resume: true, pause: false, end: false })) {
    bufferCalls[\`\${step}TransformFeedback\`] = (context, call) => {
      if (call.isAccepted()) Object.assign(context, { isFeedbackActive: isActive, hasUsedFeedback: true });
    };
  }

  // src/js/recorder/drawing-buffer.js
  var ALL = [true, true, true, true];
  var DrawingBuffer = class {
    /** False after drawBuffers([NONE]). */
    isDrawn = true;
    /** Whether the app has ever written to it. */
    isUsed = false;
    /** @type {number | undefined} the frame that last wrote to it */
    #frame;
    /** @type {Target | undefined} */
    #target;
    /** @type {Target | undefined} */
    #resolved;
    /**
     * @param {Context} context
     * @param {boolean} isPreserved
     */
    constructor(context, isPreserved) {
      this.context = context;
      this.isPreserved = isPreserved;
      this.attributes = context.gl.getContextAttributes() ?? {};
      this.samples = this.attributes.antialias ? context.gl.getParameter(GL.SAMPLES) : 0;
    }
    /** @param {number} samples */
    #allocate(samples) {
      const { drawingBufferWidth: width, drawingBufferHeight: height, drawingBufferFormat } = (
        /** @type {any} */
        this.context.given
      );
      const { alpha, depth, stencil } = this.attributes;
      const image = (format) => ({ storage: new Storage(GL.TEXTURE_2D, format, width || 1, height || 1, 1, samples), level: 0, layer: 0 });
      const color = image(alpha ? drawingBufferFormat || GL.RGBA8 : GL.RGB8);
      const tests = image(GL.DEPTH24_STENCIL8);
      color.storage.name = "canvas";
      return newTarget([color], depth ? tests : void 0, stencil ? tests : void 0, \`canvas \${color.storage.id}\`);
    }
    /** All its images. They are new if the canvas has another size. */
    images() {
      const { drawingBufferWidth: width, drawingBufferHeight: height } = this.context.given;
      if (this.#target?.rect[2] !== (width || 1) || this.#target.rect[3] !== (height || 1)) this.discard();
      return this.#target ??= this.#allocate(this.samples);
    }
    /** The browser has made new images. */
    discard() {
      this.#target = this.#resolved = this.#frame = void 0;
    }
    /** The image that shows. */
    color() {
      return (
        /** @type {Image} */
        this.images().color[0]
      );
    }
    /** What a command draws into. */
    target() {
      const all = this.images();
      return this.isDrawn ? all : newTarget([void 0], all.depth, all.stencil, \`\${all.signature} none\`);
    }
    /** What a copy reads. The browser averages the samples first. */
    resolved() {
      const all = this.images();
      if (this.samples === 0) return all;
      const color = this.#resolved ??= newTarget(this.#allocate(0).color), { rect } = all;
      addBlit({ from: all, to: color, source: rect, destination: rect, mask: GL.COLOR_BUFFER_BIT, filter: GL.NEAREST });
      return newTarget(color.color, all.depth, all.stencil);
    }
    /** Call it before the app's command that writes to the canvas. */
    prepare() {
      this.images();
      if (!this.isPreserved && this.#frame !== void 0 && this.#frame !== counts.frame) this.wipe();
      this.#frame = counts.frame;
      this.isUsed = true;
    }
    wipe() {
      const target = this.images(), isSkipped = isRedrawn(target);
      if (!isSkipped) this.#wipeInBrowser();
      addClear({ target, colors: [[0, 0, 0, 0]], colorMask: ALL, depth: 1, stencil: [0, 255] }, isSkipped);
    }
    #wipeInBrowser() {
      const { context } = this, { gl, state } = context;
      const features = [GL.SCISSOR_TEST, GL.RASTERIZER_DISCARD].filter((feature) => state.enabled.has(feature));
      const drawBuffers = context.isWebGL2 ? gl.drawBuffers : context.extensions.get("webgl_draw_buffers")?.drawBuffersWEBGL;
      runUnseen(context, () => {
        if (context.drawFramebuffer) gl.bindFramebuffer(context.isWebGL2 ? GL.DRAW_FRAMEBUFFER : GL.FRAMEBUFFER, null);
        if (!this.isDrawn) drawBuffers([GL.BACK]);
        features.forEach((feature) => gl.disable(feature));
        gl.colorMask(true, true, true, true);
        gl.depthMask(true);
        gl.stencilMaskSeparate(GL.FRONT, 255);
        gl.clearColor(0, 0, 0, 0);
        gl.clearDepth(1);
        gl.clearStencil(0);
        gl.clear(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT);
        features.forEach((feature) => gl.enable(feature));
        restoreOutputs(context);
        gl.depthMask(state.depthMask);
        gl.stencilMaskSeparate(GL.FRONT, state.stencil[0].writeMask);
        Reflect.apply(gl.clearColor, gl, state.clearColor);
        gl.clearDepth(state.clearDepth);
        gl.clearStencil(state.clearStencil);
        if (!this.isDrawn) drawBuffers([GL.NONE]);
        if (context.drawFramebuffer) {
          gl.bindFramebuffer(context.isWebGL2 ? GL.DRAW_FRAMEBUFFER : GL.FRAMEBUFFER, context.drawFramebuffer.handle);
        }
      });
    }
  };

  // src/js/recorder/vertex-arrays.js
  var newVertexArray = () => ({ attributes: [], index: void 0 });
  function widthOf({ size, type }) {
    if (type === GL.INT_2_10_10_10_REV || type === GL.UNSIGNED_INT_2_10_10_10_REV) return 4;
    if (type === GL.BYTE || type === GL.UNSIGNED_BYTE) return size;
    return type === GL.SHORT || type === GL.UNSIGNED_SHORT || type === GL.HALF_FLOAT ? 2 * size : 4 * size;
  }
  var attributeAt = (context, location) => context.vertexArray.attributes[location | 0] ??= { isOn: false, divisor: 0 };
  function point(context, call, location, layout) {
    const buffer = context.buffers.get(GL.ARRAY_BUFFER);
    const { size, type, stride, offset } = layout;
    if (!call.isAccepted(\`\${location} \${size} \${type} \${stride} \${Math.sign(offset)} \${offset % 4} \${!buffer}\`)) return;
    layout.stride ||= widthOf(layout);
    Object.assign(attributeAt(context, location), { buffer, layout });
  }
  var vertexArrayCalls = {
    createVertexArray: (context, call) => context.add(call.run(), newVertexArray()),
    deleteVertexArray(context, _, handle) {
      if (context.remove(handle) === context.vertexArray) context.vertexArray = context.defaultVertexArray;
    },
    bindVertexArray(context, _, handle) {
      if (!context.isStale(handle)) context.vertexArray = context.records.get(handle) ?? context.defaultVertexArray;
    },
    enableVertexAttribArray(context, call, location) {
      if (call.hasValidArguments()) attributeAt(context, location).isOn = true;
    },
    disableVertexAttribArray(context, call, location) {
      if (call.hasValidArguments()) attributeAt(context, location).isOn = false;
    },
    vertexAttribDivisor(context, call, location, divisor) {
      if (call.hasValidArguments()) attributeAt(context, location).divisor = divisor >>> 0;
    },
    vertexAttribPointer: (context, call, location, size, type, normalized, stride, offset) => point(context, call, location, {
      size: size | 0,
      type,
      normalized: Boolean(normalized),
      integer: false,
      stride: stride | 0,
      offset: offset | 0
    }),
    vertexAttribIPointer: (context, call, location, size, type, stride, offset) => point(
      context,
      call,
      location,
      { size: size | 0, type, normalized: false, integer: true, stride: stride | 0, offset: offset | 0 }
    )
  };
  var CONSTANTS = [
    ["1f", 1, GL.FLOAT, Math.fround],
    ["2f", 2, GL.FLOAT, Math.fround],
    ["3f", 3, GL.FLOAT, Math.fround],
    ["4f", 4, GL.FLOAT, Math.fround],
    ["I4i", 4, GL.INT, (value) => value | 0],
    ["I4ui", 4, GL.UNSIGNED_INT, (value) => value >>> 0]
  ];
  for (const [suffix, size, type, convert] of CONSTANTS) {
    const set = (context, _, location, list) => {
      if (!(list?.length >= size && location >= 0 && location < 64)) return;
      context.constants[location] = { type, value: [0, 0, 0, 1].map((rest, i) => i < size ? convert(list[i]) : rest) };
    };
    vertexArrayCalls[\`vertexAttrib\${suffix}v\`] = set;
    vertexArrayCalls[\`vertexAttrib\${suffix}\`] = (context, call, location, ...list) => set(context, call, location, list);
  }

  // src/js/recorder/context.js
  var Context = class {
    /** @type {WeakMap<object, any>} the record of each WebGL object that has not been deleted */
    records = /* @__PURE__ */ new WeakMap();
    /** @type {Set<string>} the signatures of calls that WebGL accepted */
    accepted = /* @__PURE__ */ new Set();
    /** @type {Set<number>} errors that the app has yet to ask for */
    errors = /* @__PURE__ */ new Set();
    /** @type {Set<string>} */
    unsupported = /* @__PURE__ */ new Set();
    /** @type {Map<string, any>} the unwrapped methods of each extension that is on */
    extensions = /* @__PURE__ */ new Map();
    /** @type {Map<number, BufferCopy | undefined>} by target */
    buffers = /* @__PURE__ */ new Map();
    /** @type {(BufferBinding | undefined)[]} */
    uniformBuffers = [];
    /** @type {(BufferCopy | undefined)[]} */
    defaultFeedback = [];
    feedback = this.defaultFeedback;
    hasUsedFeedback = false;
    isFeedbackActive = false;
    /** @type {Set<number>} the targets of the queries that are counting */
    queries = /* @__PURE__ */ new Set();
    defaultVertexArray = newVertexArray();
    vertexArray = this.defaultVertexArray;
    /** @type {{type: number, value: number[]}[]} by location */
    constants = [];
    /** @type {Program | undefined} */
    program;
    unit = 0;
    /** @type {Map<number, Texture | undefined>[]} by unit and target */
    textures = [];
    /** @type {(Sampler | undefined)[]} by unit */
    samplers = [];
    /** @type {Map<number, number>} */
    pixelStore = /* @__PURE__ */ new Map([
      [GL.UNPACK_ALIGNMENT, 4],
      [GL.PACK_ALIGNMENT, 4],
      [GL.UNPACK_COLORSPACE_CONVERSION_WEBGL, GL.BROWSER_DEFAULT_WEBGL]
    ]);
    /** @type {Framebuffer | undefined} */
    drawFramebuffer;
    /** @type {Framebuffer | undefined} */
    readFramebuffer;
    /** @type {Renderbuffer | undefined} */
    renderbuffer;
    /** @type {Target | undefined} that of drawFramebuffer, until something changes it */
    target;
    /** @type {Map<string, boolean>} whether a draw covered its rectangle, by signature */
    coverage = /* @__PURE__ */ new Map();
    /**
     * @param {WebGL2RenderingContext} given the app's context, which may be of WebGL 1
     * @param {any} gl its methods, unwrapped
     * @param {boolean} isPreserved whether the app asked for preserveDrawingBuffer
     */
    constructor(given, gl, isPreserved) {
      this.given = given;
      this.gl = gl;
      this.isWebGL2 = given instanceof WebGL2RenderingContext;
      this.state = newState(given.drawingBufferWidth, given.drawingBufferHeight);
      this.drawingBuffer = new DrawingBuffer(this, isPreserved);
    }
    /**
     * Whether a call that binds this is refused, because it is deleted or is another context's.
     * @param {object | null | undefined} handle
     */
    isStale(handle) {
      return Boolean(handle) && !this.records.has(
        /** @type {object} */
        handle
      );
    }
    /**
     * Forgets an object that the app deletes.
     * @param {object} handle
     */
    remove(handle) {
      const record3 = this.records.get(handle);
      this.records.delete(handle);
      return record3;
    }
    /**
     * @param {object | null} handle as a create method gave it
     * @param {object} record
     */
    add(handle, record3) {
      if (handle) this.records.set(handle, record3);
    }
  };

  // src/js/recorder/coverage.js
  var MAX_MISSES_IN_FRAME = 8;
  var MAX_REMEMBERED2 = 4096;
  var misses = { frame: 0, count: 0 };
  var vertexInputs = /* @__PURE__ */ new WeakMap();
  function inputsOf(link2) {
    let inputs = vertexInputs.get(link2);
    if (inputs) return inputs;
    const mentions = /* @__PURE__ */ new Map();
    const [vertex, fragment] = link2.recorded;
    for (const word of vertex.match(/\\w+/g) ?? []) mentions.set(word, (mentions.get(word) ?? 0) + 1);
    const uniforms = link2.uniforms.flatMap(([name], i) => (mentions.get(name.split(/\\W/)[0]) ?? 0) > 1 ? [i] : []);
    const readsTextures = link2.samplers.some(({ index }) => uniforms.includes(index));
    const isPredictable = !/\\bdiscard\\b/.test(fragment) && !readsTextures;
    vertexInputs.set(link2, inputs = { uniforms, isPredictable });
    return inputs;
  }
  function signatureOf({ program, geometry, state, target, mode, uniforms, blocks }) {
    const inputs = inputsOf(program);
    if (!inputs.isPredictable) return void 0;
    const read = [
      inputs.uniforms.map((i) => uniforms[i]),
      blocks.filter(([name]) => program.vertex.includes(name.split("[")[0]))
    ];
    return JSON.stringify(
      [program.id, state.key, target.rect, mode, geometry, read],
      (_, value) => value instanceof Uint8Array ? hashOf(value) : value
    );
  }
  function tryDraw(context, call, whole, [x0, y0, x1, y1]) {
    const { gl, state } = context, pixels = new Uint32Array((x1 - x0) * (y1 - y0));
    const isDrawn = runUnseen(context, () => {
      const framebuffer = gl.createFramebuffer(), renderbuffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(GL.RENDERBUFFER, renderbuffer);
      gl.renderbufferStorage(GL.RENDERBUFFER, context.isWebGL2 ? GL.RGBA8 : GL.RGBA4, whole[2], whole[3]);
      gl.bindFramebuffer(GL.FRAMEBUFFER, framebuffer);
      gl.framebufferRenderbuffer(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.RENDERBUFFER, renderbuffer);
      gl.colorMask(true, true, true, true);
      gl.clearColor(1, 1, 1, 1);
      gl.clear(GL.COLOR_BUFFER_BIT);
      gl.enable(GL.BLEND);
      gl.blendEquation(GL.FUNC_ADD);
      gl.blendFunc(GL.ZERO, GL.ZERO);
      call.method.apply(call.owner, call.given);
      readTightly(context, [x0, y0, x1 - x0, y1 - y0], new Uint8Array(pixels.buffer));
      restoreOutputs(context);
      Reflect.apply(gl.clearColor, gl, state.clearColor);
      restoreFramebuffers(context);
      gl.bindRenderbuffer(GL.RENDERBUFFER, context.renderbuffer?.handle ?? null);
      gl.deleteFramebuffer(framebuffer);
      gl.deleteRenderbuffer(renderbuffer);
    });
    return isDrawn && !pixels.includes(4294967295);
  }
  function passesTests({ state: { entry }, target }, rect) {
    if (entry.alphaToCoverage || entry.sampleCoverage) return false;
    if (target.stencil && entry.stencil?.some(([test]) => test !== GL.ALWAYS)) return false;
    if (!target.depth || !entry.depth || entry.depth === GL.ALWAYS) return true;
    const last = target.depth.storage.get(target.depth, DEPTH);
    const isFar = !last || last.command.op === "clear" && last.command.data.depth === 1 && contains(last.rect, rect);
    return entry.depth === GL.LEQUAL && isFar;
  }
  function coversRect(context, call, { data: draw, rect, reads }) {
    if (draw.mode < GL.TRIANGLES || context.isFeedbackActive || context.queries.size > 0) return false;
    if (!passesTests(draw, rect)) return false;
    const signature = signatureOf(draw), known = signature && context.coverage.get(signature);
    if (typeof known === "boolean") return known;
    if (misses.frame !== counts.frame) Object.assign(misses, { frame: counts.frame, count: 0 });
    if (misses.count >= MAX_MISSES_IN_FRAME) return false;
    if (!signature) noteRead(reads.some((write) => write.isMissing));
    const covers = tryDraw(context, call, draw.target.rect, rect);
    if (!covers) misses.count++;
    if (context.coverage.size > MAX_REMEMBERED2) context.coverage.clear();
    if (signature) context.coverage.set(signature, covers);
    return covers;
  }

  // src/js/recorder/geometry.js
  var NO_CONSTANT = { type: GL.FLOAT, value: [0, 0, 0, 1] };
  var INDEX_ARRAYS = { [GL.UNSIGNED_BYTE]: Uint8Array, [GL.UNSIGNED_SHORT]: Uint16Array, [GL.UNSIGNED_INT]: Uint32Array };
  var widened = /* @__PURE__ */ new WeakMap();
  var counted = /* @__PURE__ */ new WeakMap();
  function indicesOf(bytes, type) {
    const List = INDEX_ARRAYS[type];
    return new List(
      /** @type {ArrayBuffer} */
      bytes.buffer,
      0,
      Math.floor(bytes.length / List.BYTES_PER_ELEMENT)
    );
  }
  var restartOf = (type) => 256 ** INDEX_ARRAYS[type].BYTES_PER_ELEMENT - 1;
  function widenIndices(bytes, type) {
    const byType = widened.get(bytes) ?? /* @__PURE__ */ new Map();
    widened.set(bytes, byType);
    if (!byType.has(type)) {
      const indices = indicesOf(bytes, type);
      byType.set(type, indices.includes(restartOf(type)) ? new Uint8Array(Uint32Array.from(indices).buffer) : void 0);
    }
    return byType.get(type);
  }
  function countIndexed(bytes, type, first, count) {
    const known = counted.get(bytes) ?? /* @__PURE__ */ new Map(), key = \`\${type} \${first} \${count}\`, restart = restartOf(type);
    counted.set(bytes, known);
    if (known.has(key)) return known.get(key);
    let total = 0;
    for (const one of indicesOf(bytes, type).subarray(first, first + count)) {
      if (one >= total && one !== restart) total = one + 1;
    }
    known.set(key, total);
    return total;
  }
  var countVertices = ({ index, indexType, ranges }) => ranges.reduce((most, [first, count, instances]) => count === 0 || instances === 0 ? most : Math.max(most, index && indexType ? countIndexed(index, indexType, first, count) : first + count), 0);
  var countItems = (geometry, divisor) => divisor ? Math.ceil(geometry.ranges.reduce((most, range) => Math.max(most, range[2]), 0) / divisor) : countVertices(geometry);
  function findStreamedSpans({ vertexArray }, link2, geometry) {
    const spans = /* @__PURE__ */ new Map();
    for (const location of link2.locations) {
      const { isOn, buffer, layout, divisor } = vertexArray.attributes[location] ?? {};
      if (!isOn || !buffer?.isStreamed || !layout) continue;
      const count = countItems(geometry, divisor);
      const [start, end] = spans.get(buffer) ?? [Infinity, 0];
      const last = layout.offset + layout.stride * Math.max(count - 1, 0);
      spans.set(buffer, [Math.min(start, layout.offset & ~3), Math.max(end, last + widthOf(layout))]);
    }
    return spans;
  }
  function snapshotGeometry(context, link2, indexType, ranges) {
    const { attributes, index } = context.vertexArray;
    const geometry = { attributes: [], index: void 0, indexType, ranges, source: 0 };
    if (indexType && index) {
      if (index.isStreamed && ranges.length === 1) {
        const [[first, count, instances]] = ranges, size = INDEX_ARRAYS[indexType].BYTES_PER_ELEMENT;
        geometry.index = index.snapshot(first * size, (first + count) * size);
        geometry.ranges = [[0, count, instances]];
      } else geometry.index = index.snapshot();
      const wide = !context.isWebGL2 && indexType !== GL.UNSIGNED_INT && widenIndices(geometry.index, indexType);
      if (wide) Object.assign(geometry, { index: wide, indexType: GL.UNSIGNED_INT });
    }
    const spans = findStreamedSpans(context, link2, geometry);
    geometry.attributes = link2.locations.map((location) => {
      const { isOn, buffer, layout, divisor } = attributes[location] ?? {};
      if (!isOn || !buffer || !layout) return { location, ...context.constants[location] ?? NO_CONSTANT };
      const [start, end] = spans.get(buffer) ?? [0, buffer.size];
      const { size, type, normalized, integer, stride, offset } = layout;
      geometry.source ||= buffer.id;
      const blob = buffer.snapshot(start, end);
      return { location, blob, size, type, normalized, integer, stride, offset: offset - start, divisor };
    });
    return geometry;
  }
  function geometrySignature({ vertexArray: { attributes, index }, constants }, link2) {
    let signature = \`\${index?.id}.\${index?.revision}\`;
    attributes.forEach(({ isOn, buffer, layout: l, divisor }, location) => {
      if (!isOn) return;
      signature += \` \${[location, buffer?.size, divisor, l?.size, l?.type, l?.integer, l?.stride, l?.offset]}\`;
    });
    for (const location of link2.locations) if (!attributes[location]?.isOn) signature += \` \${constants[location]?.type}\`;
    return signature;
  }

  // src/js/recorder/names/current.js
  var describe2;
  function currentNames(context) {
    try {
      return describe2?.(context);
    } catch {
      return void 0;
    }
  }
  function nameDrawsOf(owner, name, namesOf3) {
    const method = owner?.[name];
    if (typeof method !== "function") return;
    owner[name] = function(...given) {
      const outer = describe2;
      describe2 = (context) => namesOf3(context, given, this);
      try {
        return method.apply(this, given);
      } finally {
        describe2 = outer;
      }
    };
  }
  function withoutAddress(name) {
    if (typeof name !== "string" || /^(data|blob):/i.test(name)) return "";
    const isAddress = /^(\\w+:\\/\\/|\\w:[\\\\/]|\\.*[\\\\/])|\\?.*=|[\\\\/].*\\.\\w{2,5}([?#]|$)/.test(name);
    return isAddress ? name.replace(/[?#].*/s, "").replace(/^\\w+:\\/\\/[^/]*/, "").replace(/.*[\\\\/]/s, "") : name;
  }

  // src/js/recorder/zeroed.js
  var TOKEN = /^[ \\t]*#(?:\\\\\\n|.)*|\\w+|\\S/gm;
  var PLAIN_TYPE = /^(float|u?int|bool|[uib]?vec[234]|mat[234](x[234])?)$/;
  var PRECISION = /^(lowp|mediump|highp)$/;
  function bareNames(tokens, first) {
    const ends = [];
    for (let i = first, depth = 0; i < tokens.length - 1 && !/[;{]/.test(tokens[i][0]); i++) {
      const { 0: word, index } = tokens[i], next = tokens[i + 1][0];
      if (i === first && next === "(") break;
      const isName = depth === 0 && (i === first || tokens[i - 1][0] === ",") && /^\\w+$/.test(word);
      if (isName && (next === "," || next === ";")) ends.push(index + word.length);
      depth += Number(word === "(") - Number(word === ")");
    }
    return ends;
  }
  function withZeroedVariables(source) {
    const tokens = (
      /** @type {RegExpExecArray[]} */
      [...source.matchAll(TOKEN)].filter(([word]) => !word.includes("#"))
    );
    let text = "", copied = 0, isInBlock = false;
    tokens.forEach(([word], i) => {
      const before = (count) => tokens[i - count]?.[0] ?? ";";
      if (word === "{" || word === "}") isInBlock = word === "{" && /^(?!(else|do)$)\\w+$/.test(before(1));
      if (isInBlock || !PLAIN_TYPE.test(word)) return;
      const back = PRECISION.test(before(1)) ? 2 : 1;
      if (!/[;{}:]/.test(before(back)) && before(back + 1) + before(back) !== "for(") return;
      for (const end of bareNames(tokens, i + 1)) {
        text += \`\${source.slice(copied, end)} = \${word}(0)\`;
        copied = end;
      }
    });
    return text + source.slice(copied);
  }

  // src/js/recorder/shader-text.js
  function cleanShader(source) {
    const text = source.replace(/\\r\\n?/g, "\\n");
    const comments = /^\\s*#\\s*version\\s+300/.test(text) ? /\\/\\/(?:\\\\\\n|[^\\n])*|\\/\\*.*?\\*\\//gs : /\\/\\/[^\\n]*|\\/\\*.*?\\*\\//gs;
    return text.replace(comments, " ").replace(
      /^([ \\t]*#define SHADER_NAME[ \\t]+(?:vertex:|fragment:)?)(.*)$/gm,
      (_, start, name) => start + withoutAddress(name.trim()).replace(/[^ -~]/g, "_")
    );
  }
  function restoreNames(translated, source) {
    const taken = new Set(translated.match(/(?<=\\b_[ub])\\w+/g));
    const drawId = /^uniform (?:\\w+ )?int angle_DrawID;\\n/m;
    const text = translated.replace(/^#version 310 es/, "#version 300 es").replace(drawId, "#extension GL_ANGLE_multi_draw : require\\n").replace(/\\b(?:_[ub](\\w+)|angle_DrawID|initGlobals|s[0-9a-f]{3,})\\b/g, (word, own) => own ?? (word === "angle_DrawID" ? "gl_DrawID" : taken.has(word) ? \`\${word}_browser\` : word));
    const switches = new Set(source.match(/#define (?:[A-Z_\\d]+[ \\t]*|SHADER_NAME .*)$/gm));
    return text + [...switches].map((line) => \`// \${line.trim()}
\`).join("");
  }
  function recordedShaders(link2, translations) {
    const sources = [link2.vertex, link2.fragment];
    const texts = translations.map((text, i) => restoreNames(text, sources[i]));
    const words = new Set(texts.join().match(/\\w+/g));
    const inputs = [
      ...Object.keys(link2.attributes),
      ...link2.uniforms.map(([name]) => name),
      ...link2.blocks.map(({ name }) => name)
    ];
    const isUsable = texts.every((text) => /^(?!#version (?!100|300 es)).*\\bvoid main\\(/s.test(text)) && inputs.every((name) => name.match(/[a-z_]\\w*/gi)?.every((word) => words.has(word))) && !translations.some((text) => /\\b(angle_(?!DrawID)|ANGLE)\\w/.test(text));
    return isUsable ? texts : sources.map(withZeroedVariables);
  }

  // src/js/recorder/uniform-types.js
  var SAMPLER_TARGETS = {};
  var SHAPES = {};
  var SAMPLED = {
    "2D": GL.TEXTURE_2D,
    "3D": GL.TEXTURE_3D,
    CUBE: GL.TEXTURE_CUBE_MAP,
    "2D_ARRAY": GL.TEXTURE_2D_ARRAY
  };
  var SHAPE_NAME = /^(FLOAT|INT|UNSIGNED_INT|BOOL)(?:_VEC(\\d)|_MAT(\\d)(?:x(\\d))?)?$/;
  for (const [name, type] of Object.entries(GL)) {
    const [, sampled] = /SAMPLER_(2D_ARRAY|2D|3D|CUBE)/.exec(name) ?? [];
    if (sampled) SAMPLER_TARGETS[type] = SAMPLED[
      /** @type {keyof SAMPLED} */
      sampled
    ];
    const [, kind, vector, columns, rows] = SHAPE_NAME.exec(name) ?? [];
    if (kind) SHAPES[type] = { columns: Number(columns ?? 1), rows: Number(vector ?? rows ?? columns ?? 1), kind };
  }
  var shapeOf = (type) => SHAPES[type] ?? { columns: 1, rows: 1, kind: "SAMPLER" };

  // src/js/recorder/programs.js
  var NOT_COMPILED = { source: "", translated: "" };
  function inspect({ gl, isWebGL2 }, { handle, stages }) {
    if (!gl.getProgramParameter(handle, GL.LINK_STATUS)) return null;
    const indices = (what) => [...Array(gl.getProgramParameter(handle, what)).keys()];
    const [vertex, fragment] = stages.map(({ source }) => cleanShader(source));
    const link2 = {
      id: ++counts.id,
      vertex,
      fragment,
      recorded: [],
      attributes: {},
      locations: [],
      uniforms: [],
      values: [],
      samplers: [],
      blocks: []
    };
    for (const i of indices(GL.ACTIVE_ATTRIBUTES)) {
      const { name, type } = (
        /** @type {WebGLActiveInfo} */
        gl.getActiveAttrib(handle, i)
      );
      const location = gl.getAttribLocation(handle, name);
      if (location < 0) continue;
      link2.attributes[name] = location;
      for (let column = 0; column < shapeOf(type).columns; column++) link2.locations.push(location + column);
    }
    link2.locations.sort((a, b) => a - b);
    for (const i of indices(GL.ACTIVE_UNIFORMS)) {
      const { name, type, size } = (
        /** @type {WebGLActiveInfo} */
        gl.getActiveUniform(handle, i)
      );
      if (!gl.getUniformLocation(handle, name)) continue;
      const { columns, rows } = shapeOf(type);
      if (SAMPLER_TARGETS[type]) link2.samplers.push({ index: link2.uniforms.length, target: SAMPLER_TARGETS[type] });
      link2.uniforms.push([name, type, size]);
      link2.values.push(Array(columns * rows * size).fill(0));
    }
    link2.blocks = (isWebGL2 ? indices(GL.ACTIVE_UNIFORM_BLOCKS) : []).map((i) => ({
      name: gl.getActiveUniformBlockName(handle, i) ?? "",
      binding: 0,
      size: gl.getActiveUniformBlockParameter(handle, i, GL.UNIFORM_BLOCK_DATA_SIZE)
    }));
    link2.recorded = recordedShaders(link2, stages.map(({ translated }) => translated));
    return link2;
  }
  function linkOf(context, program) {
    if (program && program.link === void 0) program.link = inspect(context, program);
    return program?.link ?? null;
  }
  var programCalls = {
    createShader: (context, call, type) => context.add(call.run(), { type, source: "", compiled: NOT_COMPILED }),
    shaderSource(context, _, handle, source) {
      const shader = context.records.get(handle);
      if (shader) shader.source = String(source);
    },
    compileShader(context, call, handle) {
      const shader = context.records.get(handle);
      if (!shader || !call.isAccepted()) return;
      const translated = context.gl.getExtension("WEBGL_debug_shaders")?.getTranslatedShaderSource(handle) ?? "";
      shader.compiled = { source: shader.source, translated };
    },
    createProgram: (context, call) => context.add(call.run(), { handle: call.run(), shaders: /* @__PURE__ */ new Set(), stages: [], link: null }),
    deleteProgram: (context, _, handle) => context.remove(handle),
    attachShader(context, call, program, shader) {
      if (call.isAccepted()) context.records.get(program)?.shaders.add(context.records.get(shader));
    },
    detachShader: (context, _, program, shader) => context.records.get(program)?.shaders.delete(context.records.get(shader)),
    linkProgram(context, call, handle) {
      const program = context.records.get(handle);
      if (!program || context.hasUsedFeedback && !call.isAccepted()) return;
      program.link = void 0;
      program.stages = [GL.VERTEX_SHADER, GL.FRAGMENT_SHADER].map((type) => [...program.shaders].find((shader) => shader.type === type)?.compiled ?? NOT_COMPILED);
    },
    // Otherwise the frame in which a material first shows would depend on the speed of the compiler.
    getProgramParameter(_, call, __, what) {
      if (what === EXT.COMPLETION_STATUS && call.run() === false) call.result = true;
    },
    useProgram(context, _, handle) {
      const program = context.records.get(handle);
      if (!context.isFeedbackActive && (!handle || linkOf(context, program))) context.program = program;
    },
    uniformBlockBinding(context, call, handle, index, binding) {
      const block = linkOf(context, context.records.get(handle))?.blocks[index];
      if (block && call.isAccepted(\`\${binding}\`)) block.binding = binding | 0;
    }
  };

  // src/js/recorder/draws.js
  var MAX_BATCH_PARTS = 2e3;
  var MAX_UNITS = 32;
  var OPAQUE = [GL.FUNC_ADD, GL.FUNC_ADD, GL.ONE, GL.ZERO, GL.ONE, GL.ZERO].join();
  var isQuad = ({ mode, geometry: { ranges } }) => mode >= GL.TRIANGLES && ranges.length === 1 && ranges[0][1] * ranges[0][2] <= 6;
  function findTextures(context, link2) {
    const textures = /* @__PURE__ */ new Map();
    let signature = "";
    for (const { index, target } of link2.samplers) {
      for (const unit of link2.values[index]) {
        const sampled = sampledAt(context, unit, target);
        if (sampled) textures.set(unit, sampled);
        signature += \` \${unit}:\${sampled?.signature}\`;
      }
    }
    return { textures: [...textures], signature };
  }
  function fitUnits({ values, samplers }, textures) {
    const uniforms = values.slice(), units = [...new Set(samplers.flatMap(({ index }) => values[index]))];
    if (units.every((unit) => unit < MAX_UNITS)) return { uniforms, textures };
    if (units.length > MAX_UNITS) return void 0;
    for (const { index } of samplers) uniforms[index] = values[index].map((unit) => units.indexOf(unit));
    return { uniforms, textures: textures.map(([unit, sampled]) => [units.indexOf(unit), sampled]) };
  }
  var blocksSignature = ({ uniformBuffers }, link2) => link2.blocks.map(({ binding, size }) => {
    const bound = uniformBuffers[binding];
    return bound && Math.min(bound.size || Infinity, bound.buffer.size - bound.offset) >= size && bound.offset + bound.size <= bound.buffer.size;
  });
  var snapshotBlocks = ({ uniformBuffers }, link2) => link2.blocks.flatMap(({ name, binding, size }) => {
    const bound = uniformBuffers[binding];
    return bound ? [[name, bound.buffer.snapshot(bound.offset, bound.offset + size)]] : [];
  });
  function addWrites(context, call, command) {
    const draw = command.data;
    const { target, state: { entry, unsupported } } = draw;
    const written = [];
    target.color.forEach((image, i) => {
      const { colorMask, blend } = entry.outputs?.[i].colorMask ? entry.outputs[i] : entry;
      const isOpaque = (!blend || blend.join() === OPAQUE) && unsupported.length === 0;
      if (!image || !colorMask.includes(true)) return;
      written.push([image, COLOR, isOpaque && writesAll(colorMask, image.storage.format)]);
    });
    const test = (image, aspect) => {
      const last = image.storage.get(image, aspect);
      if (last) command.tests.push(last);
    };
    if (target.depth && entry.depth) {
      if (entry.depth !== GL.ALWAYS) test(target.depth, DEPTH);
      if (entry.depthMask) written.push([target.depth, DEPTH, true]);
    }
    if (target.stencil && entry.stencil) {
      const faces = entry.stencil;
      if (faces.some(([passes]) => passes !== GL.ALWAYS)) test(target.stencil, STENCIL);
      if (faces.some((face) => face[6] && face.slice(3, 6).some((operation) => operation !== GL.KEEP))) {
        written.push([target.stencil, STENCIL, false]);
      }
    }
    const mayEndChain = written.some(([image, aspect, replaces]) => {
      const last = replaces ? image.storage.get(image, aspect) : void 0;
      return last && last.since < counts.frame && (last.command.frame < counts.frame || isQuad(draw));
    });
    const covers = mayEndChain && call !== void 0 && coversRect(context, call, command);
    for (const [image, aspect, replaces] of written) addWrite(command, image, aspect, covers && replaces);
  }
  function addDraw(context, call, draw, rect, isSkipped) {
    const command = newCommand("draw", draw, rect, isSkipped);
    command.unsupported.push(...draw.state.unsupported);
    if (context.state.isFirstProvoking && /\\bflat\\b/.test(draw.program.fragment)) {
      command.unsupported.push("WEBGL_provoking_vertex");
    }
    for (const [, { storage, sampler, unsupported }] of draw.textures) {
      for (const write of storage.writesIn(sampler.levels[0], sampler.levels[1])) command.reads.push(write);
      if (unsupported) command.unsupported.push(unsupported);
    }
    addWrites(context, call, command);
  }
  var readsMissing = ({ depth, stencil }, textures) => [
    depth?.storage.get(depth, DEPTH),
    stencil?.storage.get(stencil, STENCIL),
    ...textures.flatMap(([, { storage, sampler: { levels } }]) => storage.writesIn(levels[0], levels[1]))
  ].some((write) => write?.isMissing);
  function splitBatch(names, [[start, size, instances], ...others]) {
    const parts = names?.parts;
    if (!parts || parts.length > MAX_BATCH_PARTS || instances !== 1 || others.length > 0) return void 0;
    let end = start;
    const isWhole = parts.every(({ first, count }) => count % 3 === 0 && first + count === (end += count));
    return isWhole && end === start + size ? parts : void 0;
  }
  function record2(context, call, mode, indexType, parts) {
    const link2 = linkOf(context, context.program);
    if (!link2) return;
    if (!context.drawFramebuffer) context.drawingBuffer.prepare();
    const target = drawTarget(context), state = describeState(context.state, target);
    const { textures, signature: sampling } = findTextures(context, link2);
    const signature = context.hasUsedFeedback ? void 0 : [
      link2.id,
      mode,
      indexType,
      parts,
      target.signature,
      state.key,
      geometrySignature(context, link2),
      sampling,
      blocksSignature(context, link2)
    ].join(" ");
    if (context.isFeedbackActive || context.queries.size > 0) noteRead(readsMissing(target, textures));
    if (!skipsWrite(call, signature, target) && !call.isAccepted(signature)) return;
    if (context.isFeedbackActive) context.feedback.forEach((buffer) => buffer?.expire());
    if (context.state.enabled.has(GL.RASTERIZER_DISCARD)) return;
    const indexSize = indexType ? INDEX_ARRAYS[indexType].BYTES_PER_ELEMENT : 1;
    const ranges = parts.map(([first, count, instances]) => [(first | 0) / indexSize, count | 0, instances | 0]);
    const { viewport, scissor } = state.entry;
    let rect = scissor ? intersect(target.rect, rectOf(scissor)) : target.rect;
    if (mode >= GL.TRIANGLES) rect = intersect(rect, rectOf(viewport));
    if (isEmpty(rect) || !ranges.some(([, count, instances]) => count > 0 && instances > 0)) return;
    const names = currentNames(context), batched = mode === GL.TRIANGLES && splitBatch(names, ranges);
    const inputs = fitUnits(link2, textures);
    if (!inputs) return void context.unsupported.add(\`a draw with more than \${MAX_UNITS} textures\`);
    const shared = { target, state, program: link2, mode: mode | 0, ...inputs, blocks: snapshotBlocks(context, link2) };
    const geometry = snapshotGeometry(context, link2, indexType, ranges);
    if (!names || !batched) return addDraw(context, call, { ...shared, geometry, names }, rect, call.isSkipped);
    const shift = geometry.ranges[0][0] - ranges[0][0];
    for (const { node, first, count } of batched) {
      const part = { ...geometry, ranges: [[first + shift, count, 1]] };
      addDraw(context, void 0, { ...shared, geometry: part, names: { ...names, node } }, rect, call.isSkipped);
    }
  }
  function partsOf(count, ...lists) {
    const [firsts, sizes, instances] = lists.map(([list, offset]) => [...list].slice(offset, offset + count));
    if (firsts.length !== count) return [[-1, -1, -1]];
    return firsts.map((first, i) => [first, sizes[i], instances ? instances[i] : 1]);
  }
  var drawCalls = {
    drawArrays: (context, call, mode, first, count) => record2(context, call, mode, void 0, [[first, count, 1]]),
    drawArraysInstanced: (context, call, mode, first, count, instances) => record2(context, call, mode, void 0, [[first, count, instances]]),
    drawElements: (context, call, mode, count, type, offset) => record2(context, call, mode, type, [[offset, count, 1]]),
    drawElementsInstanced: (context, call, mode, count, type, offset, instances) => record2(context, call, mode, type, [[offset, count, instances]]),
    drawRangeElements(context, call, mode, start, end, count, type, offset) {
      if (end >>> 0 >= start >>> 0) record2(context, call, mode, type, [[offset, count, 1]]);
    },
    multiDrawArrays: (context, call, mode, firsts, a, sizes, b, count) => record2(context, call, mode, void 0, partsOf(count, [firsts, a], [sizes, b])),
    multiDrawArraysInstanced: (context, call, mode, firsts, a, sizes, b, instances, c, count) => record2(context, call, mode, void 0, partsOf(count, [firsts, a], [sizes, b], [instances, c])),
    multiDrawElements: (context, call, mode, sizes, a, type, offsets, b, count) => record2(context, call, mode, type, partsOf(count, [offsets, b], [sizes, a])),
    multiDrawElementsInstanced: (context, call, mode, sizes, a, type, offsets, b, instances, c, count) => record2(context, call, mode, type, partsOf(count, [offsets, b], [sizes, a], [instances, c])),
    // A query that counts samples would count the recorder's own draws too. One that measures time does no harm.
    beginQuery(context, _, target) {
      if (target === GL.ANY_SAMPLES_PASSED || target === GL.ANY_SAMPLES_PASSED_CONSERVATIVE) context.queries.add(target);
    },
    endQuery: (context, _, target) => context.queries.delete(target)
  };

  // src/js/recorder/uniforms.js
  var CONVERSIONS = { f: Math.fround, i: (value) => value | 0, ui: (value) => value >>> 0 };
  function setUniform(context, call, handle, numbers) {
    const location = context.records.get(handle);
    if (!location || location.link !== context.program?.link) return;
    const { link: link2, index, start } = location;
    const [, type, size] = link2.uniforms[index];
    const { kind } = shapeOf(type);
    if (kind === "SAMPLER" || location.method !== call.name || location.length !== numbers.length) {
      if (!call.isAccepted(\`\${type} \${size > 1} \${kind === "SAMPLER" ? numbers : numbers.length}\`)) return;
      [location.method, location.length] = [call.name, numbers.length];
    }
    const old = link2.values[index];
    const given = kind === "BOOL" ? numbers.map((value) => Number(value !== 0)) : numbers;
    link2.values[index] = given.length === old.length && start === 0 ? given : old.map((value, i) => i >= start && i - start < given.length ? given[i - start] : value);
  }
  function numbersOf(list, convert, offset = 0, length = 0) {
    const all = list?.length === void 0 ? [...list ?? []] : list;
    const end = length ? offset + length : all.length, numbers = [];
    if (end <= all.length) for (let i = offset; i < end; i++) numbers.push(convert(all[i]));
    return numbers;
  }
  var uniformCalls = {
    getUniformLocation(context, call, program, name) {
      const link2 = call.run() && linkOf(context, context.records.get(program));
      if (!link2) return;
      const [, stem, element = 0] = /^(.*?)(?:\\[(\\d+)\\])?$/s.exec(name) ?? [];
      const uniforms = link2.uniforms;
      const index = uniforms.findIndex(([one]) => one === stem || one === \`\${stem}[0]\`);
      const { columns, rows } = shapeOf(uniforms[index][1]);
      context.add(call.result, { link: link2, index, start: Number(element) * columns * rows, method: "", length: 0 });
    }
  };
  for (const size of [1, 2, 3, 4]) {
    for (const [suffix, convert] of Object.entries(CONVERSIONS)) {
      uniformCalls[\`uniform\${size}\${suffix}\`] = (context, call, handle, ...list) => setUniform(context, call, handle, numbersOf(list, convert, 0, size));
      uniformCalls[\`uniform\${size}\${suffix}v\`] = (context, call, handle, list, offset, length) => setUniform(context, call, handle, numbersOf(list, convert, offset, length));
    }
  }
  for (const columns of [2, 3, 4]) {
    for (const rows of [2, 3, 4]) {
      const name = \`uniformMatrix\${columns === rows ? rows : \`\${columns}x\${rows}\`}fv\`, size = columns * rows;
      uniformCalls[name] = (context, call, handle, isTransposed, list, offset, length) => {
        if (isTransposed && !context.isWebGL2) return;
        const numbers = numbersOf(list, Math.fround, offset, length);
        setUniform(context, call, handle, !isTransposed ? numbers : numbers.map((_, i) => numbers[i - i % size + i % rows * columns + Math.floor(i % size / rows)]));
      };
    }
  }

  // src/js/recorder/intercept.js
  var HARMLESS = new RegExp(\`^(\${[
    "(get|is|check).*",
    ".*(Query|Sync)(EXT)?",
    "queryCounterEXT",
    "finish",
    "flush",
    "hint",
    "validateProgram",
    "deleteShader",
    "bindAttribLocation",
    "transformFeedbackVaryings",
    "invalidate(Sub)?Framebuffer",
    "makeXRCompatible",
    "(lose|restore)Context"
  ].join("|")})$\`);
  var contexts = /* @__PURE__ */ new WeakMap();
  var originals = /* @__PURE__ */ new WeakMap();
  var HANDLERS = {
    ...bufferCalls,
    ...clearCalls,
    ...copyCalls,
    ...drawCalls,
    ...errorCalls,
    ...framebufferCalls,
    ...programCalls,
    ...samplerCalls,
    ...stateCalls,
    ...textureCalls,
    ...uniformCalls,
    ...uploadCalls,
    ...vertexArrayCalls,
    getExtension(context, call, name) {
      const extension = call.run(), { given } = context;
      if (!extension) return;
      const prototype = Object.getPrototypeOf(extension);
      if (!originals.has(prototype)) wrapMethods(prototype, (owner) => contexts.get(extensionOwners.get(owner) ?? owner));
      extensionOwners.set(extension, given);
      context.extensions.set(String(name).toLowerCase(), unwrapped(extension));
    },
    getContextAttributes(context, call) {
      if (call.run()) call.result.preserveDrawingBuffer = context.drawingBuffer.isPreserved;
    },
    drawingBufferStorage(context, call) {
      if (call.isAccepted()) context.drawingBuffer.discard();
    }
  };
  var extensionOwners = /* @__PURE__ */ new WeakMap();
  function handlerOf(name) {
    const handler = HANDLERS[name] ?? HANDLERS[name.replace(/(ANGLE|OES|WEBGL|EXT)$/, "")];
    return handler ?? (HARMLESS.test(name) ? void 0 : (context) => context.unsupported.add(name));
  }
  function wrapMethods(prototype, contextOf2) {
    const methods = {};
    originals.set(prototype, methods);
    for (const [name, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof method !== "function" || name === "constructor") continue;
      methods[name] = method;
      const handler = handlerOf(name);
      if (!handler) continue;
      prototype[name] = function(...given) {
        const context = contextOf2(this);
        if (!context) return method.apply(this, given);
        const call = new Call(context, name, method, this, given);
        try {
          handler(context, call, ...given);
        } catch (error) {
          if (call.hasThrown) throw error;
          call.run();
          context.unsupported.add(\`a call of \${name} that could not be recorded\`);
        }
        return call.run();
      };
    }
  }
  function unwrapped(owner) {
    const methods = Object.entries(originals.get(Object.getPrototypeOf(owner)) ?? {});
    return Object.fromEntries(methods.map(([name, method]) => [name, method.bind(owner)]));
  }
  function wrapContexts() {
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
      wrapMethods(prototype, (owner) => contexts.get(owner));
    }
  }
  function follow(given, isPreserved) {
    const context = new Context(given, unwrapped(given), isPreserved);
    contexts.set(given, context);
    return context;
  }

  // src/js/recorder/canvases.js
  var contexts2 = /* @__PURE__ */ new WeakMap();
  var found = [];
  var placeholders = /* @__PURE__ */ new WeakMap();
  var surfaces = /* @__PURE__ */ new WeakMap();
  function listCanvases() {
    return found.flatMap((reference) => {
      const canvas = reference.deref(), context = canvas && contexts2.get(canvas);
      return canvas && context ? [{ canvas: placeholders.get(canvas) ?? canvas, context }] : [];
    });
  }
  var contextOf = (canvas) => contexts2.get(surfaces.get(canvas) ?? canvas);
  function watchContexts(prototype) {
    const { getContext: getContext2 } = prototype;
    prototype.getContext = function(...given) {
      const [kind, options] = given;
      if (!/^(webgl2?|experimental-webgl)$/.test(kind) || contexts2.has(this)) return getContext2.apply(this, given);
      const preserving = new Proxy({}, { get: (_, key) => key === "preserveDrawingBuffer" || options?.[key] });
      const gl = getContext2.call(this, kind, preserving);
      if (!gl) return gl;
      const start = () => contexts2.set(this, follow(gl, Boolean(options?.preserveDrawingBuffer)));
      start();
      found.push(new WeakRef(this));
      this.addEventListener("webglcontextrestored", start, true);
      return gl;
    };
    for (const side of ["width", "height"]) {
      const { get, set } = Object.getOwnPropertyDescriptor(prototype, side) ?? {};
      Object.defineProperty(prototype, side, {
        get,
        set(value) {
          set?.call(this, value);
          contexts2.get(this)?.drawingBuffer.images();
        }
      });
    }
  }
  function watchElements() {
    watchContexts(HTMLCanvasElement.prototype);
    const { transferControlToOffscreen } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.transferControlToOffscreen = function() {
      const offscreen = transferControlToOffscreen.call(this);
      placeholders.set(offscreen, this);
      surfaces.set(this, offscreen);
      return offscreen;
    };
  }
  function watchCanvases() {
    if ("HTMLCanvasElement" in self) watchElements();
    watchContexts(OffscreenCanvas.prototype);
    const { transferToImageBitmap } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.transferToImageBitmap = function() {
      const bitmap = transferToImageBitmap.call(this);
      contexts2.get(this)?.drawingBuffer.wipe();
      return bitmap;
    };
  }

  // src/js/recorder/names/babylon.js
  var SCENE_PROPERTY = "onBeforeActiveMeshesEvaluationObservable";
  var wrapped = /* @__PURE__ */ new WeakSet();
  function typeOf2(node) {
    const kind = node.getClassName();
    if (/Light$/.test(kind)) return "light";
    if (/Lines/.test(kind)) return "line";
    if (node.getTotalVertices?.() > 0) return "mesh";
    return /Camera$/.test(kind) ? "object" : "group";
  }
  var engine = {
    name: "Babylon.js",
    version: "",
    childrenOf: (node) => node.rootNodes ?? node.getChildren(),
    describe: (node) => node.rootNodes ? { name: "", type: "object", hidden: false } : {
      name: withoutAddress(node.name),
      type: typeOf2(node),
      hidden: !node.isEnabled(false) || node.isVisible === false
    }
  };
  function namesOf(mesh, [part, , instances]) {
    const scene = mesh.getScene(), renderer = scene.getEngine(), material = part.getMaterial();
    const kind = material?.getClassName() ?? "", { minimum, maximum } = mesh.getBoundingInfo().boundingBox;
    const target = renderer._currentRenderTarget;
    const isShadow = target && scene.lights.some((light) => light.getShadowGenerator()?.getShadowMap()?.renderTarget === target);
    engine.version ||= \`\${renderer.constructor.Version ?? ""}\`;
    return {
      engine,
      scene,
      node: mesh,
      isPost: false,
      pass: isShadow ? "shadow" : void 0,
      world: [...mesh.getWorldMatrix().m],
      bounds: instances ? void 0 : [...minimum.asArray(), ...maximum.asArray()],
      material: material && {
        owner: material,
        name: withoutAddress(material.name),
        values: {},
        type: /^PBR/.test(kind) ? "standard" : kind === "StandardMaterial" ? "phong" : "shader"
      }
    };
  }
  function wrapMeshes(scene) {
    for (const mesh of scene.meshes) {
      for (let at = Object.getPrototypeOf(mesh); at && !wrapped.has(at); at = Object.getPrototypeOf(at)) {
        wrapped.add(at);
        if (Object.hasOwn(at, "_draw")) nameDrawsOf(at, "_draw", (_, given, self2) => namesOf(self2, given));
      }
    }
  }
  function watchBabylon() {
    Object.defineProperty(Object.prototype, SCENE_PROPERTY, {
      configurable: true,
      set(value) {
        Object.defineProperty(this, SCENE_PROPERTY, { value, writable: true, enumerable: true, configurable: true });
        value?.add?.(() => wrapMeshes(this));
      }
    });
  }

  // src/js/recorder/names/pixi.js
  var DEFAULT_LABELS = ["Sprite", "Graphics", "TilingSprite", "NineSliceSprite", "ParticleContainer"];
  var engine2 = {
    name: "PixiJS",
    version: "",
    childrenOf: (node) => node.children ?? [],
    describe: (node) => ({
      name: DEFAULT_LABELS.includes(node.label) ? "" : withoutAddress(node.label),
      hidden: !node.visible,
      type: !node.renderPipeId ? "group" : /sprite|text/i.test(node.renderPipeId) ? "sprite" : "mesh"
    })
  };
  function watchRenderer(renderer) {
    const pipes = renderer.renderPipes, { batch } = pipes;
    let scene;
    renderer.runners.prerender.add({ prerender: (options) => scene = options?.container });
    for (const name of ["graphics", "mesh", "tilingSprite", "particle"]) {
      nameDrawsOf(pipes[name], "execute", (_, [drawn]) => ({ engine: engine2, scene, node: drawn.mesh ?? drawn, isPost: false }));
    }
    let added = [];
    const partsOf2 = /* @__PURE__ */ new WeakMap();
    const { addToBatch, buildEnd } = batch;
    batch.addToBatch = function(...given) {
      added.push(given[0]);
      return addToBatch.apply(this, given);
    };
    batch.buildEnd = function(...given) {
      buildEnd.apply(this, given);
      const built = added.filter((element) => element._batch && element.renderable);
      for (const element of built) partsOf2.set(element._batch, []);
      for (const { _batch, renderable: node, _indexStart: first, indexSize: count } of built) {
        const parts = partsOf2.get(_batch) ?? [], last = parts[parts.length - 1];
        if (last?.node === node && last.first + last.count === first) last.count += count;
        else parts.push({ node, first, count });
      }
      added = [];
    };
    nameDrawsOf(batch, "execute", (_, [drawn]) => ({ engine: engine2, scene, parts: partsOf2.get(drawn), isPost: false }));
  }
  function watchPixi() {
    const hooks = (
      /** @type {any} */
      window
    );
    hooks.__PIXI_RENDERER_INIT__ ??= (renderer, version) => {
      engine2.version = version ?? "";
      if (renderer.renderPipes?.batch && renderer.runners?.prerender) watchRenderer(renderer);
    };
  }

  // src/js/recorder/names/culled.js
  var SAMPLES = 256;
  function planesOf(matrix, { world, projection }) {
    const inverse = matrix.clone().fromArray(world);
    const toView = inverse.invert ? inverse.invert() : inverse.getInverse(inverse);
    const { elements } = matrix.clone().fromArray(projection).multiply(toView);
    return [0, 1, 2, 3, 4, 5].map((i) => {
      const plane = [0, 4, 8, 12].map((column) => elements[column + 3] + (i % 2 ? -1 : 1) * elements[column + (i >> 1)]);
      return plane.map((number) => number / Math.hypot(plane[0], plane[1], plane[2]));
    });
  }
  var touches = (planes, { x, y, z }, radius) => planes.every(([a, b, c, d]) => a * x + b * y + c * z + d >= -radius);
  function* pointsOf(node) {
    const { index, attributes: { position }, drawRange } = node.geometry, corners = node.isMesh ? 3 : 1;
    const count = Math.floor(Math.min((index ?? position).count - drawRange.start, drawRange.count) / corners);
    const [point2, corner, instance] = [node.position.clone(), node.position.clone(), node.matrix.clone()];
    for (let i = 0; i < SAMPLES && count > 0; i++) {
      const [which, u, v] = [0.8191725, 0.6710436, 0.5497005].map((step) => (0.5 + step * i) % 1);
      const weights = corners === 1 ? [1] : [Math.min(u, v), Math.abs(u - v), 1 - Math.max(u, v)];
      point2.set(0, 0, 0);
      weights.forEach((weight, k) => {
        const at = drawRange.start + corners * Math.floor(which * count) + k, vertex = index ? index.getX(at) : at;
        corner.fromBufferAttribute(position, vertex);
        if (node.getVertexPosition && !node.isInstancedMesh) node.getVertexPosition(vertex, corner);
        else node.boneTransform?.(vertex, corner);
        point2.addScaledVector(corner, weight);
      });
      if (node.isInstancedMesh) {
        point2.applyMatrix4(instance.fromArray(node.instanceMatrix.array, 16 * Math.floor(i * node.count / SAMPLES)));
      }
      yield point2.applyMatrix4(node.matrixWorld);
    }
  }
  function pointsInView(node, planes) {
    const sphere = node.boundingSphere === void 0 ? node.geometry.boundingSphere : node.boundingSphere;
    const placed = sphere?.clone().applyMatrix4(node.matrixWorld);
    if (!placed || touches(planes, placed.center, placed.radius)) return [];
    const numbers = [];
    for (const point2 of pointsOf(node)) {
      if (touches(planes, point2, 0)) numbers.push(...point2.toArray().map(Math.fround));
    }
    return numbers;
  }
  function findCulled(scene, view, drawn) {
    const culled = /* @__PURE__ */ new Map();
    const planes = planesOf(scene.matrix, view), { layers } = (
      /** @type {any} */
      view.camera
    );
    scene.traverseVisible((node) => {
      const isPlain = (node.isMesh || node.isPoints || node.isLine) && !node.isBatchedMesh && node.count !== 0;
      if (!isPlain || !node.frustumCulled || drawn.has(node) || !node.layers.test(layers)) return;
      const shows = [node.material].flat().some((one) => one?.visible && one.colorWrite && one.opacity > 0);
      const points = shows && node.geometry.attributes?.position?.array ? pointsInView(node, planes) : [];
      if (points.length > 0) culled.set(node, points);
    });
    return culled;
  }

  // src/js/recorder/names/uniform-values.js
  function holds({ program, uniforms }, name, expected) {
    const numbers = uniforms[program.uniforms.findIndex(([one]) => one === name)];
    return numbers?.length === expected.length && expected.every((number, i) => number === numbers[i] || Math.abs(number - numbers[i]) <= 1e-6 * Math.abs(number));
  }

  // src/js/recorder/names/materials.js
  var TYPES = [
    ["MeshBasic", "basic"],
    ["MeshLambert", "lambert"],
    ["MeshPhong", "phong"],
    ["MeshStandard", "standard"],
    ["MeshToon", "toon"],
    ["MeshMatcap", "matcap"],
    ["MeshNormal", "normal"],
    ["Shadow", "shadow"],
    ["Sprite", "sprite"],
    ["Points", "points"],
    ["LineBasic", "line"],
    ["LineDashed", "line"]
  ].map(([kind, type]) => [\`is\${kind}Material\`, \`is\${kind}NodeMaterial\`, type]);
  var ALWAYS_LISTED = ["color", "emissive", "emissiveIntensity", "opacity", "roughness", "metalness"];
  var PROPERTIES = [
    ...ALWAYS_LISTED,
    "specular",
    "shininess",
    "alphaTest",
    "envMapIntensity",
    "aoMapIntensity",
    "lightMapIntensity",
    "bumpScale",
    "normalScale",
    "displacementScale",
    "displacementBias",
    "reflectivity",
    "refractionRatio",
    "ior",
    "specularIntensity",
    "specularColor",
    "clearcoat",
    "clearcoatRoughness",
    "sheenRoughness",
    "iridescence",
    "iridescenceIOR",
    "transmission",
    "thickness",
    "attenuationDistance",
    "attenuationColor",
    "dispersion",
    "size",
    "rotation",
    "dashSize"
  ];
  var presentProperties = /* @__PURE__ */ new WeakMap();
  function plain(value) {
    if (typeof value === "number") return value;
    if (value?.isColor) return [value.r, value.g, value.b];
    return value?.isVector2 ? [value.x, value.y] : void 0;
  }
  var isSame = (a, b) => a === b || a?.length && a.every((one, i) => one === b?.[i]);
  function snapshotMaterial(material, earlier) {
    const keys = presentProperties.get(material) ?? PROPERTIES.filter((key) => plain(material[key]) !== void 0);
    presentProperties.set(material, keys);
    if (earlier && keys.every((key) => isSame(plain(material[key]), earlier.values[key]))) return earlier;
    const type = TYPES.find(([flag, nodeFlag]) => material[flag] || material[nodeFlag])?.[2] ?? "shader";
    const values = Object.fromEntries(keys.map((key) => [key, plain(material[key]) ?? NaN]));
    const isEdited = material.isNodeMaterial || !/\\{\\s*\\}$/.test(String(material.onBeforeCompile));
    const stock = type !== "shader" && !isEdited || void 0;
    return { owner: material, name: withoutAddress(material.name), type, values, stock };
  }
  var texturesOf = (material) => [
    ...Object.values(material),
    ...Object.values(material.uniforms ?? {}).map((uniform) => uniform?.value)
  ].filter((value) => value?.isTexture);
  function describeMaterial({ name, type, values, stock }, draws) {
    const properties = {};
    for (const [key, value] of Object.entries(values)) {
      const factor = key === "emissive" ? Number(values.emissiveIntensity ?? 1) : 1;
      const expected = [value].flat().map((number) => number * factor);
      const uniform = (key === "color" ? ["diffuse", "color"] : [key]).find((one) => draws.some((draw) => holds(draw, one, expected))) ?? null;
      if (uniform || type !== "shader" && ALWAYS_LISTED.includes(key)) properties[key] = { value, uniform };
    }
    return { name, type, stock, properties };
  }

  // src/js/recorder/names/views.js
  var TYPES2 = [
    ["isAmbientLight", "ambient"],
    ["isHemisphereLight", "hemisphere"],
    ["isDirectionalLight", "directional"],
    ["isPointLight", "point"],
    ["isSpotLight", "spot"],
    ["isRectAreaLight", "rectArea"]
  ];
  var rgb = (color) => [color.r, color.g, color.b];
  function describeShadow({ bias, normalBias, radius, intensity, mapSize, focus, camera }) {
    const { near, far, zoom, left, right, top, bottom } = camera;
    return {
      bias,
      normalBias,
      radius,
      intensity,
      mapSize: [mapSize.x, mapSize.y],
      focus,
      near,
      far,
      zoom,
      left,
      right,
      top,
      bottom
    };
  }
  function shapeOf2(renderer, { distance, decay, angle, penumbra, target, castShadow, shadow }) {
    return {
      distance,
      decay,
      angle,
      penumbra,
      target: target?.matrixWorld?.elements.slice(12, 15),
      shadow: castShadow && shadow && renderer.shadowMap?.enabled ? describeShadow(shadow) : void 0
    };
  }
  function snapshotView(renderer, scene, camera, isLit) {
    const lights = [];
    let shadowOf;
    scene.traverseVisible((node) => {
      if (!node.isLight) return;
      if (node.shadow?.camera === camera) shadowOf = node;
      const type = isLit && node.layers.test(camera.layers) && TYPES2.find(([flag]) => node[flag])?.[1];
      if (!type) return;
      lights.push({
        node,
        type,
        world: [...node.matrixWorld.elements],
        color: rgb(node.color),
        intensity: node.intensity,
        groundColor: node.groundColor && rgb(node.groundColor),
        shape: shapeOf2(renderer, node),
        rank: (node.castShadow ? 2 : 0) + (node.map ? 1 : 0)
      });
    });
    const own = (key) => Object.getOwnPropertyDescriptor(renderer, key)?.value;
    return {
      world: [...camera.matrixWorld.elements],
      projection: [...camera.projectionMatrix.elements],
      lights,
      camera,
      shadowOf,
      isLegacy: own("_useLegacyLights") ?? own("useLegacyLights") ?? own("physicallyCorrectLights") === false,
      settings: {
        near: camera.near,
        far: camera.far,
        orthographic: Boolean(camera.isOrthographicCamera),
        toneMapping: renderer.toneMapping,
        exposure: renderer.toneMappingExposure
      }
    };
  }
  function findUniforms(lights, scale, draws) {
    const ordered = [...lights].sort((a, b) => b.rank - a.rank);
    const check = (name, color, factor) => draws.some((draw) => holds(draw, name, color.map((channel) => channel * factor))) ? name : null;
    return lights.map((light) => {
      const { type, color, groundColor = [], intensity } = light, kin = ordered.filter((other) => other.type === type);
      const element = \`\${type}Lights[\${kin.indexOf(light)}]\`;
      if (type === "ambient") {
        const sum = color.map((_, i) => kin.reduce((total, other) => total + other.color[i] * other.intensity, 0));
        return { uniform: check("ambientLightColor", sum, scale), scale };
      }
      if (type === "hemisphere") {
        return {
          uniform: check(\`\${element}.skyColor\`, color, intensity * scale),
          scale,
          groundUniform: check(\`\${element}.groundColor\`, groundColor, intensity * scale)
        };
      }
      const used = type === "rectArea" ? 1 : scale;
      return { uniform: check(\`\${element}.color\`, color, intensity * used), scale: used };
    });
  }
  function findLightUniforms({ lights, isLegacy }, draws) {
    const [likely, other] = (isLegacy ? [Math.PI, 1] : [1, Math.PI]).map((scale) => findUniforms(lights, scale, draws));
    const count = (found2) => found2.filter(({ uniform }) => uniform).length;
    return count(other) > count(likely) ? other : likely;
  }

  // src/js/recorder/names/three.js
  var CUBE_UV_MAPPINGS = [306, 307];
  var TYPES3 = [
    ["isLight", "light"],
    ["isSprite", "sprite"],
    ["isPoints", "points"],
    ["isLine", "line"],
    ["isMesh", "mesh"],
    ["isGroup", "group"]
  ];
  var engine3 = {
    name: "three.js",
    version: "",
    findCulled,
    childrenOf: (node) => node.children,
    describe: (node) => ({
      name: withoutAddress(node.name),
      type: TYPES3.find(([flag]) => node[flag])?.[1] ?? "object",
      hidden: !node.visible || node.material?.visible === false,
      matrix: [...node.matrix.elements],
      castShadow: node.castShadow || void 0,
      renderOrder: node.renderOrder || void 0
    })
  };
  var knownBounds = /* @__PURE__ */ new WeakMap();
  function boundsOf(object, geometry) {
    const position = geometry?.attributes?.position;
    const isMoved = object.isBatchedMesh || geometry?.isInstancedBufferGeometry;
    if (!position?.getX || position.itemSize < 3 || isMoved) return void 0;
    const version = (position.data ?? position).version, known = knownBounds.get(position);
    if (known?.version === version) return known?.bounds;
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (let i = 0; position.array && i < position.count; i++) {
      for (let axis = 0; axis < 3; axis++) {
        const value = axis === 0 ? position.getX(i) : axis === 1 ? position.getY(i) : position.getZ(i);
        if (value < box[axis]) box[axis] = value;
        if (value > box[axis + 3]) box[axis + 3] = value;
      }
    }
    const bounds = box.every(Number.isFinite) ? box : void 0;
    knownBounds.set(position, { version, bounds });
    return bounds;
  }
  function nameTexture(renderer, context, texture) {
    const name = withoutAddress(texture?.name);
    if (!name) return;
    const handle = renderer.properties?.get(texture).__webglTexture ?? renderer.backend?.get(texture).textureGPU;
    const storage = context.records.get(handle)?.levels.get(0);
    if (storage) storage.name = name;
  }
  function passOf(renderer, render, { scene, material }) {
    const target = renderer.getRenderTarget();
    if (material.isShadowPassMaterial || material.isShadowNodeMaterial || /^VSM/.test(material.name)) return "shadow";
    if (scene === null && target !== render.target) return "shadow";
    const isCube = target?.isWebGLCubeRenderTarget || target?.isCubeRenderTarget;
    if (isCube || CUBE_UV_MAPPINGS.includes(target?.texture?.mapping)) return "environment";
    if (renderer.properties && target !== render.target && target?.texture?.generateMipmaps) return "transmission";
    if (scene?.overrideMaterial?.isMeshNormalMaterial) return "normals";
    return scene?.overrideMaterial?.isMeshDepthMaterial ? "depth" : void 0;
  }
  function isScreenQuad(root, { camera, object, geometry }) {
    const isAlone = root === object || root.children.includes(object) && !root.children.some(
      (other) => other !== object && !other.isCamera
    );
    const count = geometry.index?.count ?? geometry.attributes.position?.count;
    return isAlone && object.isMesh && count <= 6 && !camera.isPerspectiveCamera;
  }
  function namesOf2(renderer, context, render, drawn) {
    const { camera, geometry, material, object } = drawn, { scene, views, materials } = render;
    const pass = passOf(renderer, render, drawn);
    if (!materials.has(material)) {
      for (const texture of [...texturesOf(material), renderer.getRenderTarget()?.texture]) {
        nameTexture(renderer, context, texture);
      }
    }
    const snapshot = snapshotMaterial(material, materials.get(material));
    materials.set(material, snapshot);
    const isPost2 = isScreenQuad(scene, drawn);
    const isEngines = object !== scene && !object.parent;
    if (pass === "environment" && !renderer.getRenderTarget().isWebGLCubeRenderTarget || pass && isEngines && pass !== "transmission") {
      return { engine: engine3, pass, material: snapshot };
    }
    if (!views.has(camera)) views.set(camera, snapshotView(renderer, scene, camera, pass !== "shadow"));
    const view = views.get(camera);
    if (view && !pass) view.settings.toneMapping = renderer.toneMapping;
    return {
      engine: engine3,
      scene,
      node: object,
      label: isEngines ? "background" : void 0,
      material: snapshot,
      pass,
      isPost: isPost2,
      view,
      world: [...object.matrixWorld.elements],
      bounds: boundsOf(object, geometry)
    };
  }
  function watchRenderer2(renderer) {
    const renders = [];
    const entry = renderer._renderScene ? "_renderScene" : "render", render = renderer[entry];
    renderer[entry] = function(...given) {
      renders.push({ scene: given[0], target: renderer.getRenderTarget(), views: /* @__PURE__ */ new Map(), materials: /* @__PURE__ */ new Map() });
      try {
        return render.apply(this, given);
      } finally {
        renders.pop();
      }
    };
    const describe3 = (context, drawn) => namesOf2(renderer, context, renders[renders.length - 1], drawn);
    nameDrawsOf(renderer, "renderBufferDirect", (context, [camera, scene, geometry, material, object]) => describe3(context, { camera, scene, geometry, material, object }));
    let { backend } = renderer;
    if (!backend) return;
    const watchBackend = () => nameDrawsOf(backend, "draw", (context, [drawn]) => describe3(context, drawn));
    watchBackend();
    Object.defineProperty(renderer, "backend", {
      get: () => backend,
      set(value) {
        backend = value;
        watchBackend();
      }
    });
  }
  function watchThree() {
    const tools = (
      /** @type {any} */
      window.__THREE_DEVTOOLS__ ??= new EventTarget()
    );
    tools.addEventListener("register", ({ detail }) => engine3.version ||= \`\${detail?.revision ?? ""}\`);
    tools.addEventListener("observe", ({ detail }) => {
      if (detail?.render && detail.getRenderTarget) watchRenderer2(detail);
    });
  }

  // src/js/recorder/names/engines.js
  function watchEngines() {
    watchThree();
    watchBabylon();
    watchPixi();
  }

  // src/js/recorder/tables.js
  var finite = (_, value) => value === Infinity ? 1e39 : value === -Infinity ? -1e39 : value;
  var toJson = (value) => JSON.stringify(value, finite);
  function textOf(number) {
    if (Object.is(number, -0)) return "-0";
    if (!Number.isFinite(number) || Number.isInteger(number)) return toJson(number);
    const float = Math.fround(number);
    for (let digits = 6; ; digits++) {
      const short = Number(float.toPrecision(digits));
      if (Math.fround(short) === float) return String(short);
    }
  }
  var Table = class {
    /** @type {string[]} the entries, as JSON */
    texts = [];
    /** @type {Map<string, number>} */
    #byText = /* @__PURE__ */ new Map();
    /** @type {Map<unknown, number>} */
    #byOwner = /* @__PURE__ */ new Map();
    /**
     * @param {string} text
     * @param {string} key entries with the same key are one
     */
    addText(text, key = text) {
      if (!this.#byText.has(key)) this.#byText.set(key, this.texts.push(text) - 1);
      return (
        /** @type {number} */
        this.#byText.get(key)
      );
    }
    /** @param {unknown} entry */
    add(entry) {
      return this.addText(toJson(entry));
    }
    /**
     * @param {unknown} owner
     * @param {() => number} add runs the first time for each owner
     */
    once(owner, add) {
      if (!this.#byOwner.has(owner)) this.#byOwner.set(owner, add());
      return (
        /** @type {number} */
        this.#byOwner.get(owner)
      );
    }
    /** @param {number[]} numbers */
    addNumbers(numbers) {
      return this.once(numbers, () => this.addText(\`[\${numbers.map(textOf)}]\`));
    }
  };
  var Blobs = class {
    /** @type {Uint8Array[]} */
    list = [];
    /** @type {Map<Uint8Array, number>} */
    #known = /* @__PURE__ */ new Map();
    /** @type {Map<string, number>} */
    #byHash = /* @__PURE__ */ new Map();
    /** @param {Uint8Array} bytes */
    add(bytes) {
      let position = this.#known.get(bytes);
      if (position !== void 0) return position;
      position = this.#byHash.get(hashOf(bytes));
      if (position === void 0 || !areEqual(bytes, this.list[position])) position = this.list.push(bytes) - 1;
      this.#byHash.set(hashOf(bytes), position);
      this.#known.set(bytes, position);
      return position;
    }
  };

  // src/js/recorder/names/objects.js
  function snapshotTree(engine4, root) {
    const nodes = /* @__PURE__ */ new Map();
    const visit = (node, parent, position) => {
      if (nodes.has(node)) return;
      nodes.set(node, { ...engine4.describe(node), parent, position });
      engine4.childrenOf(node).forEach((child, i) => visit(child, node, i));
    };
    visit(root, void 0, 0);
    return nodes;
  }
  function noteCulled(nodes, draws) {
    const { engine: engine4, scene, view } = draws[draws.length - 1];
    const drawn = new Set(draws.filter((names) => names.view === view).map(({ node }) => node));
    try {
      for (const [node, culled] of (view && engine4.findCulled?.(scene, view, drawn)) ?? []) {
        Object.assign(nodes.get(node) ?? {}, { culled });
      }
    } catch {
    }
  }
  function snapshotTrees(last) {
    const trees = /* @__PURE__ */ new Map();
    const draws = [...commandsBehind([last])].map(({ data }) => data.names).filter((names) => names?.scene);
    for (const { engine: engine4, scene } of draws) {
      if (!scene || trees.has(scene)) continue;
      const nodes = snapshotTree(engine4, scene), own = draws.filter((names) => names.scene === scene && !names.pass);
      if (own.length > 0) noteCulled(nodes, own);
      trees.set(scene, nodes);
    }
    return trees;
  }
  var Objects = class {
    /** @type {Map<unknown, {position: number, label: string}>} */
    #known = /* @__PURE__ */ new Map();
    #sceneCount = 0;
    /**
     * @param {{objects: Table, values: Table}} tables
     * @param {Trees[]} trees for each moment
     */
    constructor({ objects, values }, trees) {
      this.table = objects;
      this.values = values;
      this.trees = trees;
      this.#add(this, { name: "", label: "the scene", type: "object", parent: null });
    }
    /**
     * @param {unknown} key
     * @param {{name: string, label: string, type: string, parent: number | null} & Record<string, unknown>} entry
     * @returns {number}
     */
    #add(key, entry) {
      const position = this.table.texts.push(toJson(entry)) - 1;
      this.#known.set(key, { position, label: entry.label });
      return position;
    }
    /**
     * Its matrix at each moment, until it stops moving.
     * @param {object} scene
     * @param {object} node
     */
    #matricesOf(scene, node) {
      const matrices = this.trees.map((trees) => trees.get(scene)?.get(node)?.matrix).map((matrix) => matrix ? this.values.addNumbers(matrix) : null);
      while (matrices.length > 1 && matrices.at(-1) === matrices.at(-2)) matrices.pop();
      return matrices.some((matrix) => matrix !== null) ? matrices : void 0;
    }
    /**
     * Lists all of a scene. The first one's children are the root's, and each later scene is a group.
     * @param {any} scene
     */
    addScene(scene) {
      if (this.#known.has(scene)) return;
      const versions = this.trees.flatMap((trees) => trees.get(scene) ?? []), number = ++this.#sceneCount;
      const everyVersion = versions.flatMap((nodes) => [...nodes]);
      for (const [node, { name, type, parent, position, castShadow, renderOrder }] of everyVersion) {
        if (this.#known.has(node)) continue;
        const isRoot = !parent && (type === "object" || type === "group"), above = this.#known.get(parent);
        if (isRoot && number === 1) this.#known.set(node, { position: 0, label: "" });
        else {
          const place = isRoot ? \`scene \${number}\` : \`\${type} \${position + 1}\${above?.label ? \` of \${above.label}\` : ""}\`;
          const hidden = versions.every((nodes) => nodes.get(node)?.hidden ?? true) || void 0;
          const label = name || (parent || number === 1 || isRoot ? place : \`\${type} of scene \${number}\`);
          const culled = this.trees.map((trees) => trees.get(scene)?.get(node)?.culled);
          this.#add(node, {
            name,
            label,
            type: isRoot ? "group" : type,
            parent: above?.position ?? 0,
            hidden,
            castShadow,
            renderOrder,
            matrices: this.#matricesOf(scene, node),
            culled: culled.some(Boolean) ? culled.map((points) => points ? this.values.addNumbers(points) : null) : void 0
          });
        }
      }
    }
    /** @param {unknown} node */
    find(node) {
      return this.#known.get(node)?.position;
    }
    /**
     * @param {unknown} key a node, or anything else that a stand-in is known by
     * @param {() => {name?: string, label: string, type: string}} standIn for what is in no scene that has been added
     */
    positionOf(key, standIn) {
      return this.#known.get(key)?.position ?? this.#add(key, { name: "", ...standIn(), parent: 0 });
    }
  };

  // src/js/recorder/readers.js
  function noteIfCanvas(value) {
    const context = contextOf(value);
    if (context) noteRead(isMissing2(context.drawingBuffer.color()));
  }
  function watch(owner, names, note) {
    for (const name of names.filter((key) => owner?.[key])) {
      owner[name] = new Proxy(owner[name], {
        apply(method, self2, given) {
          note(self2, given);
          return Reflect.apply(method, self2, given);
        },
        construct(kind, given, target) {
          note(void 0, given);
          return Reflect.construct(kind, given, target);
        }
      });
    }
  }
  function watchReaders() {
    const host = (
      /** @type {any} */
      self
    ), element = host.HTMLCanvasElement?.prototype;
    const noteArguments = (_, given) => given.forEach(noteIfCanvas);
    watch(element, ["toDataURL", "toBlob"], noteIfCanvas);
    watch(element, ["captureStream"], (canvas) => {
      noteIfCanvas(canvas);
      endSkipping();
    });
    watch(OffscreenCanvas.prototype, ["convertToBlob", "transferToImageBitmap"], noteIfCanvas);
    watch(host, ["createImageBitmap", "VideoFrame"], noteArguments);
    for (const kind of [host.CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      watch(kind?.prototype, ["drawImage", "createPattern"], noteArguments);
    }
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
      watch(prototype, ["texImage2D", "texSubImage2D", "texImage3D", "texSubImage3D"], noteArguments);
    }
    watch(host.GPUQueue?.prototype, ["copyExternalImageToTexture"], (_, [from]) => noteIfCanvas(from?.source));
  }

  // src/js/recorder/names/passes.js
  var KNOWN_PASSES = [
    [/OutputShader|outputColorTransform|RenderPipeline|PostProcessing|imageProcessing|GammaCorrection/i, "output"],
    [/bloom|luminosityThreshold|gaussianCoefficients|extractHighlights|(Down|Up)sampling\\.Mipmap/i, "bloom"],
    [/\\bLuminanceMaterial\\b.* threshold\\b/, "bloom"],
    [/smaa|\\btSearch\\b|EdgeDetectionMaterial/i, "smaa"],
    [/fxaa/i, "fxaa"],
    [/[sg]s?ao(?![a-z])|GTAO|SSAO|SAO|N8AO|kernelRadius/, "ambient occlusion"],
    [/bokeh|CircleOfConfusion|depthOfField|\\bmaxblur\\b/i, "depth of field"],
    [/outline|\\bedgeStrength\\b/i, "outline"],
    [/afterimage|\\btOld\\b/i, "afterimage"],
    [/god.?rays/i, "god rays"]
  ];
  var SHARED = /^(|copy|effect|blur|kernel blur|.* blur|pass)$/;
  var shaderNameOf = ({ program }) => /^#define SHADER_NAME[ \\t]+(?:fragment:)?([\\w .-]*)$/m.exec(program.fragment)?.[1].trim() ?? "";
  var wordsOf = (name) => name.replace(/^(Raw)?ShaderMaterial$|^Mesh\\w+Material$|^NodeMaterial$/, "").replace(/(-(horizontal|vertical))?(-pass)?(-filter)?-fragment(-\\d+)?$|(Shader|Material|Pass)$/, "").replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[\\W_]+/g, " ").trim().toLowerCase();
  function isPost(command, alone) {
    const draw = command.data;
    const { names, textures, state, target } = draw;
    const isScreen = names?.isPost ?? (isQuad(draw) && (!state.entry.depth || !target.depth || alone.has(command)));
    return isScreen && textures.some(([, { storage, sampler }]) => storage.isRendered && !sampler.compare);
  }
  var imageKeyOf = ({ data: { target } }) => (target.color.find(Boolean) ?? target.depth ?? target.stencil).storage;
  function findAlone(draws) {
    const keyOf = (command) => \`\${command.frame} \${imageKeyOf(command).id}\`;
    const crowded = new Set(draws.filter(({ data }) => !isQuad(data)).map(keyOf));
    return new Set(draws.filter((command) => !crowded.has(keyOf(command))));
  }
  function postName(command, blooms) {
    const draw = command.data;
    const name = draw.names?.material?.name || shaderNameOf(draw);
    const clues = [name, imageKeyOf(command).name, ...draw.program.uniforms.map(([uniform]) => uniform)].join(" ");
    const known = KNOWN_PASSES.find(([pattern]) => pattern.test(clues))?.[1], words = wordsOf(name);
    if (known === "bloom") blooms.add(command);
    if (known) return known;
    if (!SHARED.test(words) || !command.reads.some((write) => blooms.has(write.command))) return words;
    if (draw.textures.length === 1 && !draw.state.entry.blend) blooms.add(command);
    return "bloom";
  }
  function namePasses(commands, moments) {
    const draws = commands.filter(({ op }) => op === "draw"), alone = findAlone(draws);
    const posts = new Set(draws.filter((command) => isPost(command, alone)));
    const shown = new Set(commandsBehind(moments.map(({ last }) => last), (one) => one.op !== "draw" || posts.has(one)));
    const compared = new Set(draws.flatMap(({ data }) => (
      /** @type {Draw} */
      data.textures.flatMap(([, { storage, sampler }]) => sampler.compare && DEPTH_FORMATS.has(storage.format) ? [storage] : [])
    )));
    const blooms = /* @__PURE__ */ new Set();
    const numbered = /* @__PURE__ */ new Map();
    const numberFor = (key) => numbered.get(key) ?? /** @type {string} */
    numbered.set(key, \`pass \${numbered.size + 1}\`).get(key);
    function passOf2(command) {
      const { names, program, target } = (
        /** @type {Draw} */
        command.data
      );
      if (names?.pass) return names.pass;
      if (posts.has(command)) return postName(command, blooms) || numberFor(names?.material?.owner ?? program);
      if (shown.has(command)) return "main";
      return target.depth && compared.has(target.depth.storage) ? "shadow" : numberFor(imageKeyOf(command));
    }
    return new Map(draws.map((command) => [command, { pass: passOf2(command), isPost: posts.has(command) }]));
  }

  // src/js/recorder/names/write.js
  function numberOf(numbers, key) {
    if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
    return (
      /** @type {number} */
      numbers.get(key)
    );
  }
  function groupBy(draws, key) {
    const groups = /* @__PURE__ */ new Map();
    for (const draw of draws) {
      const group = groups.get(draw.names?.[key]) ?? [];
      groups.set(draw.names?.[key], group);
      group.push(draw);
    }
    return groups;
  }
  var Namer = class {
    /** @type {Map<unknown, number>} */
    #owners = /* @__PURE__ */ new Map();
    /** @type {Map<unknown, number>} */
    #geometries = /* @__PURE__ */ new Map();
    /** @type {Map<unknown, number>} */
    #strays = /* @__PURE__ */ new Map();
    /** @type {Map<string, number>} how often a geometry has been drawn into a target in a frame */
    #repeats = /* @__PURE__ */ new Map();
    /**
     * @param {Tables} tables
     * @param {Objects} objects
     * @param {Draw[]} draws
     */
    constructor(tables, objects, draws) {
      this.tables = tables;
      this.objects = objects;
      this.byMaterial = groupBy(draws, "material");
      this.byView = groupBy(draws, "view");
    }
    /** @type {(engine: Engine, node: object, label?: string) => number} */
    node(engine4, node, label) {
      return this.objects.positionOf(node, () => {
        const { name, type } = engine4.describe(node);
        return label ? { label, type } : { name, type, label: name || \`removed \${type} \${numberOf(this.#strays, node)}\` };
      });
    }
    /**
     * A draw that no engine has named is known by its vertex buffer, and by how often that has been drawn before it.
     * @param {Command} command
     */
    unnamed({ frame, data }) {
      const { mode, geometry, program, target } = (
        /** @type {Draw} */
        data
      );
      const number = numberOf(this.#geometries, geometry.source || program);
      const key = \`\${frame} \${target.signature} \${number}\`, count = (this.#repeats.get(key) ?? 0) + 1;
      this.#repeats.set(key, count);
      const type = mode === GL.POINTS ? "points" : mode < GL.TRIANGLES ? "line" : "mesh";
      const label = count === 1 ? \`geometry \${number}\` : \`draw \${count} of geometry \${number}\`;
      return this.objects.positionOf(label, () => ({ label, type }));
    }
    /** @param {Draw} draw */
    material(draw) {
      const { materials } = this.tables;
      const material = draw.names?.material ?? { owner: draw.program, name: shaderNameOf(draw), type: "shader", values: {} };
      return materials.once(draw.names?.material ?? draw.program, () => {
        const text = toJson(describeMaterial(material, this.byMaterial.get(material) ?? []));
        return materials.addText(text, \`\${numberOf(this.#owners, material.owner)} \${text}\`);
      });
    }
    /** @type {(engine: Engine, view: View) => number} */
    view(engine4, view) {
      const { views, values } = this.tables;
      return views.once(view, () => {
        const uniforms = findLightUniforms(view, this.byView.get(view) ?? []);
        const lights = view.lights.map(({ node, type, world, color, groundColor, intensity, shape }, i) => ({
          object: this.node(engine4, node),
          type,
          world: values.addNumbers(world),
          color,
          groundColor,
          intensity,
          ...shape,
          ...uniforms[i]
        }));
        return views.add({
          world: values.addNumbers(view.world),
          projection: values.addNumbers(view.projection),
          ...view.settings,
          lights,
          object: this.objects.find(view.camera),
          shadowOf: view.shadowOf && this.node(engine4, view.shadowOf)
        });
      });
    }
    /**
     * @param {Command} command
     * @param {{pass: string, isPost: boolean}} role
     */
    draw(command, { pass, isPost: isPost2 }) {
      const { names } = (
        /** @type {Draw} */
        command.data
      ), { values } = this.tables;
      const material = this.material(command.data);
      if (isPost2 || names?.pass && !names.node) {
        return { pass, material, object: this.objects.positionOf(pass, () => ({ label: pass, type: "object" })) };
      }
      if (!names?.node) return { pass, material, object: this.unnamed(command) };
      const { engine: engine4, node, label, view, world, bounds } = names;
      return {
        pass,
        material,
        object: this.node(engine4, node, label),
        view: view && this.view(engine4, view),
        world: world && values.addNumbers(world),
        bounds: bounds && values.addNumbers(bounds)
      };
    }
  };
  function nameDraws(commands, moments, tables) {
    const roles = [...namePasses(commands, moments)];
    const draws = roles.map(([{ data }]) => data);
    const objects = new Objects(tables, moments.map(({ trees }) => trees));
    const inScenes = roles.filter(([{ data }, { isPost: isPost2 }]) => data.names?.scene && !isPost2);
    for (const [{ data }] of [...inScenes.filter(([, { pass }]) => pass === "main"), ...inScenes]) {
      objects.addScene(data.names.scene);
    }
    const namer = new Namer(tables, objects, draws);
    const engine4 = draws.find(({ names }) => names)?.names?.engine;
    return {
      engine: engine4 && { name: engine4.name, version: engine4.version },
      names: new Map(roles.map(([command, role]) => [command, namer.draw(command, role)]))
    };
  }

  // src/js/recorder/padding.js
  var MAX_PADDING = 64 << 20;
  var padded = /* @__PURE__ */ new WeakMap();
  function pad(blob, kept2, size) {
    const known = padded.get(blob) ?? /* @__PURE__ */ new Map(), key = \`\${kept2} \${size}\`;
    padded.set(blob, known);
    if (!known.has(key)) known.set(key, new Uint8Array(size)).get(key).set(blob.subarray(0, kept2));
    return known.get(key);
  }
  function padGeometry(geometry) {
    const attributes = [];
    for (const attribute of geometry.attributes) {
      const { blob, offset, stride, divisor, size, type } = attribute, width = widthOf({ size, type });
      const count = blob ? countItems(geometry, divisor) : 0;
      const needed = offset + (count - 1) * stride + width;
      if (count === 0 || needed <= blob.length) attributes.push(attribute);
      else if (needed - blob.length > MAX_PADDING) return void 0;
      else {
        const last = Math.floor((blob.length - offset - width) / stride);
        attributes.push({ ...attribute, blob: pad(blob, last < 0 ? 0 : offset + last * stride + width, needed) });
      }
    }
    return { ...geometry, attributes };
  }

  // src/js/recorder/write.js
  var Writer = class {
    blobs = new Blobs();
    /** @type {Set<string>} */
    unsupported = /* @__PURE__ */ new Set();
    tables = {
      values: new Table(),
      textures: new Table(),
      samplers: new Table(),
      programs: new Table(),
      targets: new Table(),
      states: new Table(),
      vertexArrays: new Table(),
      objects: new Table(),
      materials: new Table(),
      views: new Table()
    };
    /** @param {Storage} storage */
    texture(storage) {
      const { target, format, width, height, depth, levels, samples, name, id } = storage, { textures } = this.tables;
      return textures.once(storage, () => textures.addText(toJson({ target, format, width, height, depth, levels, samples, name }), \`\${id}\`));
    }
    /** @param {Image | undefined} image */
    image(image) {
      return image && [this.texture(image.storage), image.level, image.layer];
    }
    /** @param {Target} target */
    target(target) {
      const { color, depth, stencil } = target, { targets } = this.tables;
      return targets.once(target, () => targets.add(
        { color: color.map((image) => this.image(image)), depth: this.image(depth), stencil: this.image(stencil) }
      ));
    }
    /** @param {Draw} draw */
    draw({ target, state, program, mode, geometry: given, uniforms, textures, blocks }) {
      const { values, samplers, programs, states, vertexArrays } = this.tables;
      const { recorded: [vertex, fragment], attributes } = program;
      const padded2 = padGeometry(given), geometry = padded2 ?? { ...given, ranges: [[0, 0, 0]] };
      if (!padded2) this.unsupported.add("a draw that reads far past the end of a buffer");
      return {
        target: this.target(target),
        state: states.once(state, () => states.add(state.entry)),
        program: programs.once(program, () => programs.add({ vertex, fragment, attributes, uniforms: program.uniforms })),
        vertexArray: vertexArrays.add({
          attributes: geometry.attributes.map((one) => one.blob ? { ...one, blob: this.blobs.add(one.blob) } : one),
          index: geometry.index && this.blobs.add(geometry.index)
        }),
        mode,
        indexType: geometry.indexType,
        ranges: geometry.ranges,
        uniforms: uniforms.map((numbers) => values.addNumbers(numbers)),
        textures: textures.map(([unit, { storage, sampler }]) => [unit, this.texture(storage), samplers.once(sampler, () => samplers.add(sampler))]),
        blocks: blocks.map(([name, bytes]) => [name, this.blobs.add(bytes), 0, bytes.length])
      };
    }
    /** @param {Command} command */
    command({ op, data }) {
      switch (op) {
        case "upload":
          return { op, ...data, image: this.image(data.image), blob: this.blobs.add(data.blob) };
        case "clear":
          return { op, ...data, target: this.target(data.target) };
        case "blit":
          return { op, ...data, from: this.target(data.from), to: this.target(data.to) };
        case "mipmap":
          return { op, ...data, texture: this.texture(data.texture) };
        default:
          return { op, ...this.draw(data) };
      }
    }
  };
  function spanOf({ last, sequence }, commands) {
    const end = commands.filter((command) => command.sequence <= (last?.command.sequence ?? sequence)).length;
    return { start: last ? commands.findIndex((command) => command.frame === last.command.frame) : end, end };
  }
  function unsupportedIn({ unsupported, given }) {
    const space = given.drawingBufferColorSpace ?? "srgb";
    return [...unsupported, ...space === "srgb" ? [] : [\`a canvas in \${space}\`]];
  }
  function writeMoments(moments, isExact) {
    const writer = new Writer(), commands = commandsBehind(moments.map(({ last }) => last));
    const { engine: engine4, names } = nameDraws(commands, moments, writer.tables);
    const entries = commands.map((command) => ({ ...writer.command(command), ...names.get(command) }));
    const listed = moments.map((moment) => ({
      time: moment.time,
      ...spanOf(moment, commands),
      canvas: writer.texture(moment.canvas),
      premultipliedAlpha: moment.context.drawingBuffer.attributes.premultipliedAlpha ?? true
    }));
    const unsupported = /* @__PURE__ */ new Set([
      ...moments.flatMap(({ context }) => unsupportedIn(context)),
      ...commands.flatMap((command) => command.unsupported),
      ...writer.unsupported
    ]);
    const [{ size, canvas }] = moments;
    const head = toJson({
      engine: engine4,
      size,
      pixelRatio: canvas.width / size[0],
      mediump: isExact && isMediumpHalf(),
      unsupported: [...unsupported].sort(),
      commands: entries
    });
    const tables = Object.entries(writer.tables).map(([key, table]) => \`"\${key}":[\${table.texts}]\`);
    return { members: [head.slice(1, -1), ...tables].join(), moments: listed, blobs: writer.blobs.list };
  }

  // src/js/recorder/main.js
  var kept = /* @__PURE__ */ new WeakMap();
  function toBase64(bytes) {
    if ("toBase64" in bytes) return (
      /** @type {string} */
      /** @type {any} */
      bytes.toBase64()
    );
    let text = "";
    for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
    return btoa(text);
  }
  var recorder = {
    /** Each canvas that has a WebGL context. An OffscreenCanvas is given as the element that shows it, if one does. */
    canvases: () => listCanvases().map(({ canvas, context }) => ({ canvas, isUsed: context.drawingBuffer.isUsed, isLost: context.gl.isContextLost() })),
    renderer: rendererName,
    /** Call it before a tick of the page's clock, to let the browser leave out one that will not be seen. */
    beginFrame,
    /** Call it after each tick. */
    endFrame,
    /**
     * Whether leaving frames out has changed anything that the page has read.
     * @param {boolean} isSeen or anything that it shows now
     */
    isSpoiled: (isSeen) => isSpoiled() || isSeen && listCanvases().some(({ context }) => isMissing2(context.drawingBuffer.color())),
    /**
     * Keeps the moment that the canvas shows now.
     * @param {Canvas} canvas
     * @param {number} time in seconds
     * @param {{clientWidth: number, clientHeight: number}} element that shows it, which a worker cannot see
     */
    keep(canvas, time, element = (
      /** @type {HTMLCanvasElement} */
      canvas
    )) {
      const context = listCanvases().find((one) => one.canvas === canvas)?.context;
      if (!context) throw new Error("the canvas has no WebGL context on this thread");
      const image = context.drawingBuffer.color(), { storage } = image, last = storage.get(image, COLOR);
      const { clientWidth, clientHeight } = element;
      const isEven = Math.abs(storage.height * clientWidth / storage.width - clientHeight) <= 1 && clientHeight > 0;
      const size = isEven ? [clientWidth, clientHeight] : [storage.width, storage.height];
      const { sequence } = counts;
      const moment = { time, context, canvas: storage, last, sequence, size, trees: snapshotTrees(last) };
      kept.set(canvas, [...kept.get(canvas) ?? [], moment]);
    },
    /**
     * The file's parts for the moments kept since it was last called. The index comes first among \`sizes\`, and \`read\`
     * gives their bytes in base64, a piece at a time, since one message cannot hold a large recording.
     * @param {Canvas} canvas
     * @param {boolean} isExact whether the browser draws on lookmeter's own Mesa
     */
    write(canvas, isExact) {
      const all = kept.get(canvas);
      if (!all) throw new Error("no moment of the canvas was kept");
      kept.delete(canvas);
      const { members, moments, blobs } = writeMoments(all, isExact);
      const parts = [new TextEncoder().encode(members), ...blobs];
      let part = 0, offset = 0;
      const read = (size) => {
        const piece = new Uint8Array(size);
        for (let filled = 0; filled < size; ) {
          const bytes = parts[part].subarray(offset, offset + size - filled);
          piece.set(bytes, filled);
          filled += bytes.length;
          offset += bytes.length;
          if (offset === parts[part].length) [part, offset] = [part + 1, 0];
        }
        return toBase64(piece);
      };
      return { moments, sizes: parts.map(({ length }) => length), read };
    }
  };
  if (!("lookmeterRecorder" in self)) {
    Object.defineProperty(self, "lookmeterRecorder", { value: recorder });
    wrapContexts();
    watchCanvases();
    watchReaders();
    watchEngines();
  }
})();
`;

// src/js/capture/recording.js
var MAGIC = Buffer.from("FRAME\r\n", "latin1");
var VERSION = 1;
var PIECE_BYTES = 4 << 20;
async function pack(bytes) {
  const member = await promisify(gzip)(bytes);
  member[9] = 255;
  return member;
}
async function addRecorder(context) {
  await context.addInitScript(RECORDER_TEXT);
}
var WORKER_RECORDER = `((window) => {
${RECORDER_TEXT}
})(self);`;
async function findInWorkers(page, element) {
  const size = await element.evaluate(({ width, height }) => [width, height]), found = [];
  for (const worker of page.workers()) {
    const fitting = await worker.evaluateHandle(([width, height]) => (
      /** @type {RecordedWindow} */
      (self.lookmeterRecorder?.canvases() ?? []).flatMap(({ canvas, isUsed }) => isUsed && canvas.width === width && canvas.height === height ? [canvas] : [])
    ), size);
    found.push(...(await fitting.getProperties()).values());
  }
  return found.length === 1 ? found[0] : void 0;
}
async function fetchParts(canvas, isExact) {
  const written = await canvas.evaluateHandle((element, exact) => (
    /** @type {RecordedWindow} */
    self.lookmeterRecorder.write(element, exact)
  ), isExact);
  const { sizes, moments } = JSON.parse(await written.evaluate((parts) => JSON.stringify(parts)));
  const all = Buffer.alloc(sizes.reduce((sum, size) => sum + size));
  for (let at = 0; at < all.length; at += PIECE_BYTES) {
    const piece = await written.evaluate((parts, size) => parts.read(size), Math.min(PIECE_BYTES, all.length - at));
    all.write(piece, at, "base64");
  }
  await written.dispose();
  let end = 0;
  const [members, ...blobs] = sizes.map((size) => all.subarray(end, end += size));
  return { members: members.toString(), blobs, moments };
}
async function saveRecording(_page, canvas, pictures, isExact = true) {
  const { members, blobs, moments } = await fetchParts(canvas, isExact);
  if (moments.length !== pictures.length) {
    throw new RangeError(`${moments.length} moments were kept, and there are pictures of ${pictures.length}`);
  }
  const addBlob = (bytes) => {
    const known = blobs.findIndex((blob) => blob.equals(bytes));
    return known < 0 ? blobs.push(bytes) - 1 : known;
  };
  const shown = pictures.map(({ picture, behind }, i) => ({
    ...moments[i],
    behind: behind && addBlob(behind),
    picture: addBlob(isExact ? picture : fromAnotherDriver(picture))
  }));
  const stored = [];
  for (let i = 0; i < blobs.length; i += 16) stored.push(...await Promise.all(blobs.slice(i, i + 16).map(pack)));
  const sizes = blobs.map((blob, i) => [stored[i].length, blob.length]);
  const index = Buffer.from(`{${members},"moments":${JSON.stringify(shown)},"blobs":${JSON.stringify(sizes)}}`);
  const storedIndex = await pack(index);
  const head = Buffer.alloc(12);
  [VERSION, storedIndex.length, index.length].forEach((number, i) => head.writeUInt32LE(number, 4 * i));
  return Buffer.concat([MAGIC, head, storedIndex, ...stored]);
}

// src/js/capture/inject.js
var SHARED = [createIdleWait, createQueue, queuePromises, seedRandomness];
var IN_PAGE = [
  ...SHARED,
  chooseCanvas,
  faultOfCanvas,
  keepLastFrames,
  queueEvents,
  queueObservers,
  queueVideos,
  queueWorkers,
  watchCanvases,
  watchThree,
  workerScript
];
var IN_WORKER = [...SHARED, installWorkerClock];
var textOf = (entry, helpers) => `((...given) => {
${helpers.join("\n")}
return (${entry})(...given);
})`;
var MASK_TEXT = `${textOf(maskDriver, [portableShader])}();`;
var NO_WEBGPU_TEXT = `(${hideWebgpu})();`;
var workerSetup = ({ withWebgpu, unmasked }) => [
  "((start) => {",
  withWebgpu ? "" : NO_WEBGPU_TEXT,
  `${textOf(prepareWorker, IN_WORKER)}(start);`,
  WORKER_RECORDER,
  unmasked ? "" : MASK_TEXT,
  "})"
].join("\n");
async function addPageScripts(context, options) {
  const { seed, withWebgpu, unmasked } = options;
  if (!withWebgpu) await context.addInitScript(NO_WEBGPU_TEXT);
  await context.addInitScript(`${textOf(preparePage, IN_PAGE)}(${seed}, ${JSON.stringify(workerSetup(options))});`);
  await addRecorder(context);
  if (!unmasked) await context.addInitScript(MASK_TEXT);
}
async function addWorkerScripts(context, options) {
  await context.route(/[?&]lookmeter-worker=/, (route) => {
    const start = JSON.parse(new URL(route.request().url()).searchParams.get("lookmeter-worker") ?? "");
    const body = workerScript(workerSetup(options), start);
    return route.fulfill({ contentType: "text/javascript", body }).catch(() => {
    });
  });
}

// src/js/capture/page/timers.js
function watchTimeouts(longestMs) {
  const { setTimeout: set, clearTimeout: clear } = window;
  const pending = /* @__PURE__ */ new Map();
  const places = /* @__PURE__ */ new Set();
  Object.assign(window, {
    setTimeout(run, delay, ...given) {
      const id = set(run, delay, ...given);
      const place = delay > 0 && delay <= longestMs && new Error().stack;
      if (place && !places.has(place)) pending.set(id, Date.now() + Number(delay));
      places.add(place);
      return id;
    },
    clearTimeout(id) {
      pending.delete(id);
      clear(id);
    }
  });
  window.lookmeterCapture.timeouts = {
    isWaiting() {
      const isWaiting = pending.size > 0;
      for (const [id, due] of pending) if (due <= Date.now()) pending.delete(id);
      return isWaiting;
    },
    countAgain: () => places.clear()
  };
}

// src/js/capture/visit.js
var LONGEST_TIMEOUT_MS = 3e3;
async function openVisit(browser, options) {
  const context = await browser.newContext({
    viewport: { width: options.width, height: options.height },
    deviceScaleFactor: options.pixelRatio,
    locale: "en-US",
    timezoneId: "UTC",
    serviceWorkers: "block",
    bypassCSP: true
  });
  context.setDefaultTimeout(0);
  await addPageScripts(context, options);
  await context.clock.pauseAt(options.date);
  await context.addInitScript(watchTimeouts, LONGEST_TIMEOUT_MS);
  if (options.root) await serveFolder(context, options.root, options.base);
  await routeHosts(context, options.hosts);
  await addWorkerScripts(context, options);
  const page = await context.newPage();
  const visit = {
    page,
    frames: 0,
    skippedFrames: 0,
    rounds: 0,
    requests: /* @__PURE__ */ new Set(),
    quietSince: 0,
    addresses: /* @__PURE__ */ new Set(),
    blocked: /* @__PURE__ */ new Set(),
    hosts: options.hosts,
    readings: [],
    mentionsHook: false,
    errors: /* @__PURE__ */ new Set(),
    delay: "the page did not load"
  };
  await demandDriver(page, options);
  watch(visit, options);
  return visit;
}
function watch(visit, options) {
  const { page, requests, errors } = visit;
  const report = (isError, text) => isError && !options["allow-errors"] ? errors.add(text) : warn("page-error", text);
  const miss = (url, cause) => {
    const { origin, pathname } = new URL(url);
    if (pathname === "/favicon.ico" || visit.blocked.has(url)) return;
    report(origin === new URL(options.url).origin, `${url.replace(FILES_ORIGIN, "")} did not load: ${cause}`);
  };
  const end = (request) => requests.delete(request) && (visit.quietSince = performance.now());
  page.on("pageerror", (error) => report(true, `the page threw ${error.name}: ${error.message}`));
  page.on("console", (message) => {
    const text = message.text();
    if (message.type() !== "error" || text.startsWith("Failed to load resource")) return;
    report(text.startsWith("THREE."), `the page logged: ${text}`);
  });
  const note = (url) => isBlocked(options.hosts, new URL(url)) && visit.blocked.add(url);
  page.on("websocket", (socket) => note(socket.url()));
  page.on("request", (request) => {
    note(request.url());
    if (/^http/.test(request.url())) visit.addresses.add(request.url().split("?")[0]);
    if (!["eventsource", "media"].includes(request.resourceType())) requests.add(request);
  });
  page.on("response", (response) => {
    if (response.status() >= 400) miss(response.url(), `status ${response.status()}`);
    else if (["document", "script"].includes(response.request().resourceType())) {
      if (response.url().includes("lookmeter-worker=")) return;
      const search = (body) => visit.mentionsHook ||= body.includes("lookmeter");
      visit.readings.push(response.body().then(search, () => {
      }));
    }
  });
  page.on("requestfinished", end);
  page.on("requestfailed", (request) => {
    end(request);
    const cause = request.failure()?.errorText ?? "";
    if (cause !== "net::ERR_ABORTED" && !request.isNavigationRequest()) miss(request.url(), cause);
  });
}
function demandHealth(visit) {
  const { errors } = visit;
  demandHosts(visit);
  if (errors.size === 0) return;
  throw new Failure(BAD_INPUT, [...errors].join("\n"), "mend the page, or capture it as it is with --allow-errors");
}

// src/js/capture/clock.js
var FRAME_MS = 16;
var QUIET_MS = 500;
var MAX_ROUNDS = 100;
var DrawsNeeded = class extends Error {
};
async function demandDraws({ page }, isSeen) {
  if (await page.evaluate((seen) => (
    /** @type {RecordedWindow} */
    window.lookmeterRecorder.isSpoiled(seen)
  ), isSeen)) {
    throw new DrawsNeeded();
  }
}
async function deliverResults(visit) {
  const { page, requests } = visit;
  const isScriptLoading = () => [...requests].some((request) => request.resourceType() === "script");
  let hasResults = false;
  for (; visit.rounds < MAX_ROUNDS; visit.rounds++) {
    let count = await page.evaluate(() => (
      /** @type {PreparedWindow} */
      window.lookmeterCapture.queue.count()
    ));
    if (count === 0) break;
    hasResults = true;
    while (count-- > 0) {
      while (isScriptLoading() && !page.isClosed()) await sleep(1);
      const { name, isDownload, isLate } = await page.evaluate(() => (
        /** @type {PreparedWindow} */
        window.lookmeterCapture.queue.deliver()
      ));
      if (isLate) warn("not-repeatable", `${name} took too long and was not waited for, so two captures may differ`);
      if (isDownload) visit.rounds = 0;
    }
  }
  return hasResults;
}
async function advance(visit, options, frames, endsSeen = true) {
  const { page, requests } = visit;
  for (let i = 0; i < frames; i++, visit.frames++) {
    const isSeen = Boolean(options["draw-all"]) || endsSeen && i === frames - 1;
    await page.evaluate((seen) => (
      /** @type {RecordedWindow} */
      window.lookmeterRecorder.beginFrame(seen)
    ), isSeen);
    await page.clock.runFor(FRAME_MS).catch((error) => {
      if (page.isClosed() || /crashed/.test(error.message)) throw error;
      const text = `the page threw ${causeOf(error)}`;
      if (options["allow-errors"]) warn("page-error", text);
      else visit.errors.add(text);
    });
    const { hasSkipped, isSpoiled, results } = await page.evaluate(async ({ seconds, seen }) => {
      const { queue, wakeWorkers, stepVideos } = (
        /** @type {PreparedWindow} */
        window.lookmeterCapture
      );
      const recorder = (
        /** @type {RecordedWindow} */
        window.lookmeterRecorder
      );
      const skipped = recorder.endFrame();
      wakeWorkers();
      stepVideos(seconds);
      return { hasSkipped: skipped, isSpoiled: recorder.isSpoiled(seen), results: await queue.count() };
    }, { seconds: FRAME_MS / 1e3, seen: isSeen });
    if (isSpoiled) throw new DrawsNeeded();
    visit.skippedFrames += Number(hasSkipped);
    visit.rounds = 0;
    if (results > 0) await deliverResults(visit);
    await sleep(1);
    while (requests.size > 0) {
      await deliverResults(visit);
      await sleep(1);
    }
    demandHealth(visit);
  }
}
async function holdClock(visit, isDone) {
  visit.quietSince = performance.now();
  for (; ; ) {
    const hasResults = await deliverResults(visit);
    const asked = performance.now();
    const done = await visit.page.evaluate(isDone);
    demandHealth(visit);
    if (done && visit.requests.size === 0) return true;
    const wasBusy = performance.now() - asked > 100;
    if (wasBusy || hasResults || visit.requests.size > 0) visit.quietSince = performance.now();
    if (performance.now() - visit.quietSince > QUIET_MS) return false;
    await sleep(20);
  }
}
async function waitFor(visit, options, isDone) {
  for (let frames = 1; !await holdClock(visit, isDone); frames = Math.min(2 * frames, 128)) {
    await advance(visit, options, frames);
  }
}

// src/js/capture/locate.js
import fs4 from "node:fs";
import path4 from "node:path";
var statOf = (file) => fs4.existsSync(file) ? fs4.statSync(file) : void 0;
function findBase(html, root) {
  const tags = html.replace(/<!--.*?-->/gs, "");
  const declared = tags.match(/<base\s[^>]*?\bhref\s*=\s*["']?(\/(?:[^/"'\s>]+\/)*)["'\s>]/i)?.[1];
  if (declared && !statOf(path4.join(root, declared))) return declared;
  const bases = [...tags.matchAll(/<(?:script|link)\b[^>]*?\s(?:src|href)\s*=\s*["']?\/([^/"'\s>?#][^"'\s>?#]*)/gi)].flatMap(([, address]) => {
    const parts = address.split("/");
    const depth = parts.findIndex((_, i) => statOf(path4.join(root, ...parts.slice(i)))?.isFile());
    return depth < 0 ? [] : [["", ...parts.slice(0, depth), ""].join("/")];
  });
  return bases.find((base) => base !== "/") ?? "/";
}
function locate(page, givenRoot, givenBase) {
  if (/^https?:\/\//i.test(page)) {
    if (!URL.canParse(page)) throw misuse(`${page} is not a valid address`);
    if ((givenRoot ?? givenBase) !== void 0) throw misuse("--root and --base are for files, not for an address");
    return { url: page, root: void 0, base: "/" };
  }
  const [, name, query] = (
    /** @type {string[]} */
    fs4.existsSync(page) ? ["", page, ""] : page.match(/^([^?#]*)(.*)/s)
  );
  const file = path4.resolve(name, statOf(name)?.isDirectory() ? "index.html" : "");
  if (!name || !statOf(file)?.isFile()) {
    throw new Failure(
      BAD_INPUT,
      `${file}: there is no such file`,
      "give the folder that your build writes, an HTML file, or an address that starts with http://"
    );
  }
  const root = path4.resolve(givenRoot ?? path4.dirname(file));
  const parts = path4.relative(root, file).split(path4.sep);
  if (!isInside(root, file) || root === file) throw misuse(`--root: ${givenRoot} is not a folder that holds ${file}`);
  if (givenBase?.match(/[?#:]/)) throw misuse(`--base: "${givenBase}" is not a path such as /game/`);
  const wanted = givenBase ?? findBase(fs4.readFileSync(file, "utf8"), root);
  const base = new URL(FILES_ORIGIN + path4.posix.join("/", wanted, "/")).pathname;
  const leaf = parts.map(encodeURIComponent).join("/").replace(/(^|\/)index\.html$/, "$1");
  return { url: FILES_ORIGIN + base + leaf + query, root, base };
}

// src/js/capture/options.js
var MAX_SIDE = 8192;
var MAX_SECONDS = 3600;
var MAX_MOMENTS = 256;
var MAX_TIMEOUT_SECONDS = 86400;
var USAGE = `Usage: node capture.mjs PAGE [OPTION...]

PAGE is an http(s) address, a folder with an index.html, or an HTML file. For each phase, saves the recording
NAME.frame, the screenshots NAME.png, NAME.notext.png and NAME.nohud.png, and the three.js export NAME.json.

  -o, --output FOLDER  where to save (default captures)
  --phase NAMES        a name or a comma list (default all)
  --size WxH           the window, in CSS pixels (default 1280x720)
  --pixel-ratio N      (default 1)
  --time SECONDS       how long the clock runs once the page is ready (default 0.1), or FROM..TO:STEP for several
  --click TARGET       click a CSS selector, text=WORDS or X,Y first (repeatable, in order with the next two)
  --key KEY            press a key, such as Enter or Space
  --wait SECONDS       let the clock run
  --canvas WHICH       a CSS selector, or a number from 1 (default the largest)
  --base PATH          the path that the build was made for, such as /game/ (default found from its HTML)
  --root FOLDER        the folder to serve, if it is above the page's
  --allow-host HOST    let the page reach this host, *.DOMAIN, all or none (repeatable)
  --map URL=PATH       answer what starts with this address from a folder or a file (repeatable)
  --seed N             for Math.random and crypto's random values (default 1)
  --date ISO           what Date says as the page loads (default 2000-01-01T12:00:00Z)
  --hud SELECTOR       what NAME.nohud.png hides (default all but the canvas and what holds it)
  --allow-errors       only warn of the page's exceptions, three.js's errors and missing files
  --timeout SECONDS    for each phase (default 120)
  --driver NAME        mesa, swiftshader or gpu (default auto: the first of them that suits)
  --draw-all           have the browser draw the frames that nobody sees too; the files are the same
  --unmasked           show the page the driver's own extensions, limits and name
  --browser FILE       (default Playwright's, Chromium, Chrome or Edge)
  --json               print a report, alone on standard output

Exit status: 0 done; 2 bad usage or a fault of the page; 3 the machine.`;
function parseCommandLine() {
  const text = (value) => ({ type: (
    /** @type {const} */
    "string"
  ), default: value });
  const list = (
    /** @type {const} */
    { type: "string", multiple: true }
  );
  try {
    return parseArgs({
      allowPositionals: true,
      tokens: true,
      options: {
        output: { ...text("captures"), short: "o" },
        phase: list,
        click: list,
        key: list,
        wait: list,
        map: list,
        "allow-host": list,
        canvas: { type: "string" },
        base: { type: "string" },
        root: { type: "string" },
        size: text("1280x720"),
        "pixel-ratio": text("1"),
        time: text("0.1"),
        seed: text("1"),
        date: text("2000-01-01T12:00:00Z"),
        hud: { type: "string" },
        "allow-errors": { type: "boolean" },
        timeout: text("120"),
        driver: text("auto"),
        browser: { type: "string" },
        json: { type: "boolean" },
        "draw-all": { type: "boolean" },
        unmasked: { type: "boolean" },
        help: { type: "boolean", short: "h" }
      }
    });
  } catch (error) {
    throw misuse(causeOf(error).split(". ")[0]);
  }
}
function numberFrom(option, text, low, high) {
  const value = text.trim() ? Number(text) : NaN;
  if (!(value >= low && value <= high)) throw misuse(`--${option}: "${text}" is not a number from ${low} to ${high}`);
  return value;
}
function momentsFrom(text) {
  const range = text.match(/^(.*?)\.\.(.*):(.*)$/)?.slice(1);
  if (!range && text.includes("..")) throw misuse(`--time: "${text}" has no step, as in 0..2:0.5`);
  const [from, to = from, step = 1] = (range ?? [text]).map((number) => numberFrom("time", number, 0, MAX_SECONDS));
  if (to < from || step === 0) throw misuse(`--time: "${text}" needs FROM at most TO, and a STEP above 0`);
  const length = Math.ceil((to - from) / step - 1e-9) + 1;
  if (length > MAX_MOMENTS) throw misuse(`--time: "${text}" has ${length} moments, and the most is ${MAX_MOMENTS}`);
  const times = Array.from({ length }, (_, i) => Math.min(Number((from + i * step).toFixed(9)), to));
  const moments = times.map((time) => ({ time, frames: Math.max(1, Math.floor(1e3 * time / FRAME_MS)) }));
  const early = moments.findIndex(({ frames }, i) => i > 0 && frames <= moments[i - 1].frames);
  if (early < 0) return moments;
  throw misuse(`--time: ${times[early]} s is not a later frame than ${times[early - 1]} s; frames are 0.016 s apart`);
}
function stepsFrom(option, value) {
  if (option === "wait") return [{ frames: Math.round(1e3 * numberFrom("wait", value, 0, MAX_SECONDS) / FRAME_MS) }];
  return option === "click" || option === "key" ? [{ [option]: value }] : [];
}
function readOptions() {
  const { values, positionals, tokens } = parseCommandLine();
  if (values.help) return null;
  if (positionals.length !== 1) throw misuse(`give one page, not ${positionals.length}`);
  const [width, height] = values.size.match(/^([1-9]\d*)[x×]([1-9]\d*)$/i)?.slice(1).map(Number) ?? [];
  if (!width) throw misuse(`--size: "${values.size}" is not a size such as 1280x720`);
  const pixelRatio = numberFrom("pixel-ratio", values["pixel-ratio"], 0.25, 8);
  if (Math.max(width, height) * pixelRatio > MAX_SIDE) throw misuse(`a side may have at most ${MAX_SIDE} pixels`);
  const seed = numberFrom("seed", values.seed, 0, 2 ** 32 - 1);
  if (!Number.isInteger(seed)) throw misuse(`--seed: ${seed} is not a whole number`);
  const date = /^\d{4}-\d\d-\d\d(T.*(Z|[+-]\d\d:\d\d))?$/.test(values.date) ? Date.parse(values.date) : NaN;
  if (!(date >= 0)) throw misuse(`--date: "${values.date}" is not a date from 1970 on, such as 2030-06-21T18:00:00Z`);
  if (values.driver !== "auto" && !Object.hasOwn(DRIVERS, values.driver)) {
    throw misuse(`--driver: "${values.driver}" is not auto, mesa, swiftshader or gpu`);
  }
  const phases = values.phase?.flatMap((list) => list.split(",")).map((name) => name.trim());
  const place = locate(positionals[0], values.root, values.base);
  return {
    ...values,
    ...place,
    page: positionals[0],
    width,
    height,
    pixelRatio,
    seed,
    date,
    phases: phases?.includes("all") ? void 0 : phases,
    needsHook: phases !== void 0,
    moments: momentsFrom(values.time),
    steps: tokens.flatMap((token) => token.kind === "option" ? stepsFrom(token.name, token.value ?? "") : []),
    hosts: readHosts(place.url, values["allow-host"], values.map),
    timeout: numberFrom("timeout", values.timeout, 1, MAX_TIMEOUT_SECONDS),
    // These are found out on the way.
    withWebgpu: false,
    isExact: false
  };
}

// src/js/capture/output.js
import fs5 from "node:fs";
import path5 from "node:path";
var OPTIONAL = [".frame", ".json"];
var fileNameOf = (name) => name.replace(/^\.|^$|[/\\:*?"<>|\p{Cc}]/gu, "_");
function nameFiles(captures) {
  const files = /* @__PURE__ */ new Map();
  for (const capture of captures) {
    for (const [suffix, content] of Object.entries(capture.files)) {
      const name = fileNameOf(capture.name) + suffix;
      if (files.has(name)) throw new Failure(BAD_INPUT, `two phases would both write ${name}`, "rename one of them");
      files.set(name, content);
    }
  }
  return files;
}
function save(folder, captures) {
  const files = nameFiles(captures);
  let staging;
  try {
    fs5.mkdirSync(folder, { recursive: true });
    staging = fs5.mkdtempSync(path5.join(folder, ".capture-"));
    for (const [name, content] of files) fs5.writeFileSync(path5.join(staging, name), content, { flag: "wx" });
    for (const name of files.keys()) fs5.renameSync(path5.join(staging, name), path5.join(folder, name));
    for (const name of captures.flatMap((capture) => OPTIONAL.map((suffix) => fileNameOf(capture.name) + suffix))) {
      if (!files.has(name)) fs5.rmSync(path5.join(folder, name), { force: true });
    }
  } catch (error) {
    throw new Failure(BAD_MACHINE, `${folder} could not be written: ${causeOf(error)}`, "name another folder with -o");
  } finally {
    if (staging) fs5.rmSync(staging, { recursive: true, force: true });
  }
}

// src/js/capture/phase.js
import { setTimeout as sleep3 } from "node:timers/promises";

// src/js/capture/canvas.js
var START_HINT = "get past a start screen with --click or --key, or give the page longer with --wait";
var inspectCanvases = (page, { canvas }) => page.evaluate(async (wanted) => {
  const { chooseCanvas: chooseCanvas2, faultOfCanvas: faultOfCanvas2 } = (
    /** @type {PreparedWindow} */
    window.lookmeterCapture
  );
  const { chosen, shown } = chooseCanvas2(wanted);
  const names = shown.map(({ element: { id, clientWidth, clientHeight } }, i) => `${i + 1} (${id ? `#${id}, ` : ""}${clientWidth}x${clientHeight})`);
  return { fault: chosen ? await faultOfCanvas2(chosen) : "none", names, index: chosen ? shown.indexOf(chosen) : -1 };
}, canvas);
async function demandSelector(page, { canvas }) {
  if (canvas === void 0 || /^\d+$/.test(canvas)) return;
  await page.evaluate((selector) => void document.querySelector(selector), canvas).catch(() => {
    throw misuse(`--canvas: "${canvas}" is not a CSS selector or a number`);
  });
}
async function findCanvas(page, options) {
  const { fault, names, index } = await inspectCanvases(page, options);
  if (fault === "none" && names.length > 0) {
    throw new Failure(
      BAD_INPUT,
      `--canvas: no WebGL canvas matches "${options.canvas}"`,
      `there are: ${names.join(", ")}`
    );
  }
  if (fault === "none") {
    throw new Failure(
      BAD_INPUT,
      "the page shows no WebGL canvas",
      page.frames().length > 1 ? `if it is in an iframe, capture that page; or ${START_HINT}` : START_HINT
    );
  }
  if (names.length > 1 && options.canvas === void 0) {
    warn(
      "several-canvases",
      `the page has ${names.length} canvases, and the largest was captured: ${names[index]}`,
      `choose with --canvas, from: ${names.join(", ")}`
    );
  }
  if (fault === "lost") {
    throw new Failure(BAD_INPUT, "the WebGL context was lost", "unless the page ended it, try a smaller --size");
  }
  if (fault === "undrawn") {
    throw new Failure(BAD_INPUT, "the canvas is blank: nothing has been drawn on it", START_HINT);
  }
  if (fault === "blank") {
    const text = "the canvas is blank: it has one colour all over";
    if (options["allow-errors"]) warn("blank-canvas", text);
    else throw new Failure(BAD_INPUT, text, `${START_HINT}; --allow-errors captures it as it is`);
  }
  return page.evaluateHandle((wanted) => (
    /** @type {HTMLCanvasElement} */
    /** @type {PreparedWindow} */
    window.lookmeterCapture.chooseCanvas(wanted).chosen?.element
  ), options.canvas);
}

// src/js/capture/export.js
import fs6 from "node:fs";
var MAX_FOUND_NUMBERS = 8e6;
function blameSource(error) {
  if (error instanceof Failure || /crashed|closed/.test(error.message)) throw error;
  throw new Failure(
    BAD_INPUT,
    `the scene could not be exported: ${causeOf(error)}`,
    "window.lookmeter.source must return the renderer, scene and camera that draw the page"
  );
}
async function findSourceCanvas(visit, options) {
  await visit.page.evaluate(() => {
    const host = (
      /** @type {HookedWindow} */
      /** @type {any} */
      window
    );
    Promise.resolve().then(() => host.lookmeter.source?.()).then((source) => host.lookmeterSource = { source }, (error) => host.lookmeterSource = { error });
  });
  await waitFor(visit, options, () => "lookmeterSource" in window);
  return visit.page.evaluateHandle(() => {
    const { source, error } = (
      /** @type {HookedWindow} */
      /** @type {any} */
      window.lookmeterSource
    );
    if (error) throw error;
    const renderer = source?.renderer ?? source?.gl;
    if (!renderer?.domElement) throw new Error("its source has no renderer");
    if (renderer.getContext()?.isContextLost?.()) throw new Error("the WebGL context was lost");
    if (!renderer.domElement.isConnected) throw new Error("the renderer's canvas is not in the page");
    if (renderer.info.render.frame === 0) throw new Error("the renderer has not drawn a frame");
    return (
      /** @type {HTMLCanvasElement} */
      renderer.domElement
    );
  }).catch(blameSource);
}
async function runExporter(source, picture) {
  const exporter = await fs6.promises.readFile(new URL("three-export.js", import.meta.url), "utf8").catch((error) => {
    throw new Failure(BAD_MACHINE, causeOf(error), "copy three-export.js into the folder that holds this script");
  });
  return source.evaluate(async (own, { shown, text }) => {
    const module = await import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
    const given = new Proxy(own, { get: (_, key) => Reflect.get(shown, key) ?? own[key] });
    return JSON.stringify(module.exportScene(given));
  }, { shown: picture, text: exporter });
}
async function exportGivenScene(visit, picture) {
  const source = await visit.page.evaluateHandle(() => (
    /** @type {HookedWindow} */
    /** @type {any} */
    window.lookmeterSource.source
  ));
  const json = await runExporter(source, picture).catch(blameSource);
  demandHealth(visit);
  return json;
}
function countNumbers({ scene }) {
  const arrays = /* @__PURE__ */ new Set();
  scene.traverse(({ geometry, instanceMatrix, instanceColor }) => {
    const morphs = Object.values(geometry?.morphAttributes ?? {}).flat();
    const attributes = [...Object.values(geometry?.attributes ?? {}), ...morphs, geometry?.index];
    for (const attribute of [...attributes, instanceMatrix, instanceColor]) arrays.add(attribute?.array);
  });
  return [...arrays].reduce((sum, array) => sum + (array?.length ?? 0), 0);
}
async function exportFoundScene(visit, canvas, picture) {
  const source = await canvas.evaluateHandle((element) => (
    /** @type {PreparedWindow} */
    window.lookmeterCapture.findSource(element)
  ));
  if (!await source.evaluate((found) => Boolean(found))) return void 0;
  try {
    const numbers = await source.evaluate(countNumbers);
    if (numbers > MAX_FOUND_NUMBERS) {
      warn(
        "no-export",
        `there is no export, since the scene's geometry has ${Math.round(numbers / 1e6)} million numbers`,
        "the recording serves without it; window.lookmeter.source asks for one of any size"
      );
      return void 0;
    }
    const json = await runExporter(source, picture);
    demandHealth(visit);
    return json;
  } catch (error) {
    warn("no-export", `there is no export, since the scene could not be exported: ${causeOf(error)}`);
    return void 0;
  }
}

// src/js/capture/hook.js
import { setTimeout as sleep2 } from "node:timers/promises";

// src/js/capture/ready.js
var PATIENCE_SECONDS = 10;
var PATIENCE_FRAMES = 1e3 * PATIENCE_SECONDS / FRAME_MS;
var CALM_FRAMES = 6;
var STILL_LOADING = "the page did not finish loading";
var hasHook = () => Object.hasOwn(window, "lookmeter");
var isLoading = (visit, hasNewFiles) => visit.page.evaluate(async (isNew) => {
  const { timeouts } = (
    /** @type {PreparedWindow} */
    window.lookmeterCapture
  );
  document.body?.getBoundingClientRect();
  const hasNewFonts = document.fonts.status === "loading";
  await document.fonts.ready;
  if (isNew) timeouts.countAgain();
  return timeouts.isWaiting() || isNew || hasNewFonts;
}, hasNewFiles);
async function settle(visit, options, calmFrames, findLack) {
  const first = visit.frames;
  visit.delay = STILL_LOADING;
  if (await holdClock(visit, hasHook)) return first;
  let [start, files, isBusy] = [first, visit.addresses.size, false];
  let lack = STILL_LOADING;
  const hasNewFiles = () => files < (files = visit.addresses.size);
  while (visit.frames - start < calmFrames) {
    if (visit.frames - first >= PATIENCE_FRAMES + calmFrames) {
      if (isBusy && !lack) {
        warn("still-loading", `the page was still loading after ${PATIENCE_SECONDS} s`, "give it longer with --wait");
      }
      return visit.frames;
    }
    await advance(visit, options, 1, Boolean(lack) || visit.frames + 1 - start >= calmFrames);
    const isNew = hasNewFiles();
    if (isNew ? await holdClock(visit, hasHook) : await visit.page.evaluate(hasHook)) return visit.frames;
    isBusy = await isLoading(visit, hasNewFiles() || isNew);
    if (lack || visit.frames - start >= calmFrames) lack = await findLack();
    if (isBusy || lack) start = visit.frames;
    visit.delay = lack ?? (isBusy ? STILL_LOADING : "the first frames were not drawn");
  }
  return start;
}

// src/js/capture/hook.js
var LOOK_AHEAD_SECONDS = 5;
async function readHook(visit) {
  const hook = await visit.page.evaluate(() => {
    const { source, phases = {} } = (
      /** @type {HookedWindow} */
      /** @type {any} */
      window.lookmeter ?? {}
    );
    const functions = [...source === void 0 ? [] : [source], ...Object.values(phases ?? {})];
    const isValid = phases && !Array.isArray(phases) && functions.length > 0 && functions.every((value) => typeof value === "function");
    return isValid ? { phases: Object.keys(phases), hasSource: source !== void 0 } : null;
  });
  if (hook) return hook;
  throw new Failure(
    BAD_INPUT,
    "window.lookmeter needs a function as `source`, or one for each name in `phases`",
    "write: window.lookmeter = { source: () => ({ renderer, scene, camera }), phases: { end() { ... } } }"
  );
}
async function setsHookLater(visit) {
  const { page, requests } = visit;
  if (await page.evaluate(hasHook)) return true;
  await Promise.all(visit.readings);
  if (!visit.mentionsHook) return false;
  await page.evaluate(() => {
    for (
      const methods of
      /** @type {any[]} */
      [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype]
    ) {
      const draws = Object.keys(methods).filter((name) => /^(draw(Arrays|Elements|Range)|clear$|blit)/.test(name));
      for (const name of draws) methods[name] = () => {
      };
    }
  });
  for (let step = 0; step < 4 * LOOK_AHEAD_SECONDS + 10; step++) {
    const jump = step - 4 * LOOK_AHEAD_SECONDS;
    await (jump < 0 ? page.clock.runFor(250) : page.clock.fastForward(250 * 2 ** jump)).catch(() => {
    });
    await page.evaluate(() => (
      /** @type {PreparedWindow} */
      window.lookmeterCapture.wakeWorkers()
    ));
    visit.rounds = 0;
    do {
      await deliverResults(visit);
      await sleep2(1);
    } while (requests.size > 0);
    if (await page.evaluate(hasHook)) return true;
  }
  return false;
}
async function setPhase(visit, options, phase) {
  await visit.page.evaluate((name) => {
    const host = (
      /** @type {HookedWindow} */
      /** @type {any} */
      window
    );
    Promise.resolve().then(() => host.lookmeter.phases?.[name]()).then(() => host.lookmeterPhase = {}, (error2) => host.lookmeterPhase = { error: String(error2) });
  }, phase);
  await waitFor(visit, options, () => "lookmeterPhase" in window);
  const error = await visit.page.evaluate(() => (
    /** @type {any} */
    window.lookmeterPhase.error
  ));
  if (error) throw new Failure(BAD_INPUT, `phase "${phase}" threw ${error}`, "mend it in window.lookmeter.phases");
}

// src/js/capture/page/picture.js
function showOnlyBehind(canvas) {
  const steps = 16;
  const page = canvas.ownerDocument;
  const all = [.../** @type {NodeListOf<HTMLElement>} */
  page.querySelectorAll("*")];
  const focused = (
    /** @type {HTMLElement | null} */
    page.activeElement
  );
  const undos = [];
  const set = (element, property, value) => {
    const { style } = element, text = element.getAttribute("style");
    if (!style) return;
    const rules = style.cssText, old = style.getPropertyValue(property), priority = style.getPropertyPriority(property);
    style.setProperty(property, value, "important");
    undos.push(() => {
      style.setProperty(property, old, priority);
      if (style.cssText !== rules || element.getAttribute("style") === text) return;
      if (text === null) element.removeAttribute("style");
      else element.setAttribute("style", text);
    });
  };
  for (const element of [...all, canvas]) set(element, "pointer-events", "auto");
  const holders = /* @__PURE__ */ new Set();
  for (let at = (
    /** @type {any} */
    canvas
  ); at; at = at.parentElement ?? at.parentNode?.host) holders.add(at);
  const behind = new Set(holders);
  const { x, y, width, height } = canvas.getBoundingClientRect();
  for (let i = 0; i < steps * steps; i++) {
    const [column, row] = [i % steps + 0.5, Math.floor(i / steps) + 0.5];
    const stack = page.elementsFromPoint(x + width * column / steps, y + height * row / steps);
    if (stack.includes(canvas)) stack.slice(stack.indexOf(canvas)).forEach((element) => behind.add(element));
  }
  for (const element of all) set(element, "visibility", behind.has(element) ? "visible" : "hidden");
  const sheet = page.documentElement.appendChild(page.createElement("style"));
  for (const pseudo of ["before", "after"]) {
    sheet.append(`[data-lookmeter-${pseudo}]::${pseudo} { visibility: hidden !important }`);
    for (const element of holders) {
      const isBehind = Number(getComputedStyle(element, `::${pseudo}`).zIndex) < 0;
      element.toggleAttribute(`data-lookmeter-${pseudo}`, !isBehind);
      undos.push(() => element.removeAttribute(`data-lookmeter-${pseudo}`));
    }
  }
  set(canvas, "object-position", "-100000px 0");
  return () => {
    sheet.remove();
    for (const undo of undos.reverse()) undo();
    focused?.focus?.({ preventScroll: true });
  };
}
async function copyFrame(canvas) {
  const { frameOf, decode } = (
    /** @type {PreparedWindow} */
    canvas.ownerDocument.defaultView.lookmeterCapture.lastFrames
  );
  const frame = await frameOf(canvas);
  return frame && decode(frame);
}
function isSeeThrough(frame) {
  if (!frame) return false;
  const pen = new OffscreenCanvas(frame.width, frame.height).getContext("2d", { willReadFrequently: true });
  pen?.drawImage(frame, 0, 0);
  return Boolean(pen?.getImageData(0, 0, frame.width, frame.height).data.some((byte, i) => i % 4 === 3 && byte < 255));
}
async function composePicture(canvas, { frame, screenshot, behind }) {
  const decode = (
    /** @type {PreparedWindow} */
    window.lookmeterCapture?.lastFrames.decode ?? createImageBitmap
  );
  if (!frame) return { behind };
  const { width, height } = frame;
  const newPen = () => (
    /** @type {CanvasRenderingContext2D} */
    Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { willReadFrequently: true })
  );
  if (screenshot && !behind) {
    const shown = await decode(new Blob([Uint8Array.from(atob(screenshot), (char) => char.charCodeAt(0))]));
    const box = canvas.getBoundingClientRect();
    const scale = shown.width / innerWidth;
    const back = newPen();
    back.drawImage(shown, 0, 0, width, height);
    back.drawImage(shown, box.x * scale, box.y * scale, box.width * scale, box.height * scale, 0, 0, width, height);
    behind = back.canvas;
  }
  const pen = newPen();
  pen.fillRect(0, 0, width, height);
  if (typeof behind === "string") Object.assign(pen, { fillStyle: behind }).fillRect(0, 0, width, height);
  else if (behind) pen.drawImage(behind, 0, 0, width, height);
  const behindPicture = screenshot && pen.canvas.toDataURL("image/png");
  pen.drawImage(frame, 0, 0);
  return { picture: pen.canvas.toDataURL("image/png"), behind, behindPicture };
}

// src/js/capture/page/hide-text.js
function hideText() {
  const { shadowRoots } = (
    /** @type {PreparedWindow} */
    window.lookmeterCapture ?? {}
  );
  const noPaint = {
    "-webkit-text-fill-color": "transparent",
    "-webkit-text-stroke-color": "transparent",
    "text-decoration-color": "transparent",
    "text-emphasis-color": "transparent"
  };
  const pseudos = ["::before", "::after", "::placeholder", "::file-selector-button", "::first-letter", "::first-line"];
  let marks = 0;
  const rule = (selector, values) => `${selector} { ${Object.entries(values).map((pair) => `${pair.join(": ")} !important;`).join(" ")} }`;
  function force(element, values) {
    for (const [property, value] of Object.entries(values)) element.style?.setProperty(property, value, "important");
  }
  function noClippedBackground(style) {
    const clips = style.backgroundClip.split(", ");
    if (!clips.some((clip) => clip.includes("text"))) return void 0;
    const sizes = style.backgroundSize.split(/, (?![^(]*\))/);
    const emptied = clips.map((clip, i) => clip.includes("text") ? "0 0" : sizes[i % sizes.length]);
    const color = clips.at(-1)?.includes("text") ? { "background-color": "transparent" } : {};
    return { "background-size": emptied.join(), ...color };
  }
  function hideIn(root) {
    const rules = [
      rule("*, ::placeholder, ::file-selector-button, ::selection", noPaint),
      rule("::marker", { color: "transparent" })
    ];
    const changes = [];
    for (
      const element of
      /** @type {NodeListOf<HTMLElement>} */
      root.querySelectorAll("*")
    ) {
      const shadowRoot = element.shadowRoot ?? shadowRoots?.get(element);
      if (shadowRoot) hideIn(shadowRoot);
      const style = getComputedStyle(element);
      const own = element instanceof SVGTextContentElement ? { visibility: "hidden" } : { ...noPaint, ...noClippedBackground(style) };
      changes.push(() => force(element, { ...own, transition: "none" }));
      for (const pseudo of pseudos) {
        const part = getComputedStyle(element, pseudo);
        const isText = pseudo.startsWith("::first");
        const hasOwnPaint = isText ? part.webkitTextFillColor !== style.webkitTextFillColor || part.webkitTextStroke !== style.webkitTextStroke : part.content !== "none" && part.content !== "normal";
        const background = noClippedBackground(part);
        if (!hasOwnPaint && !background) continue;
        const mark = `data-lookmeter-text-${++marks}`;
        changes.push(() => element.setAttribute(mark, ""));
        rules.push(rule(`[${mark}]${pseudo}`, { ...noPaint, ...background, transition: "none" }));
      }
    }
    for (const change of changes) change();
    const text = `@layer { ${rules.join("\n")} }`;
    if (root instanceof Document && root.head) {
      root.head.prepend(Object.assign(document.createElement("style"), { textContent: text }));
    } else {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
    }
  }
  hideIn(document);
}

// src/js/capture/screenshots.js
var CANVAS_MARK = "data-lookmeter-canvas";
var ONLY_CANVAS = `* { text-shadow: none !important }
  :not([${CANVAS_MARK}]), ::before, ::after, ::backdrop { visibility: hidden !important }
  [${CANVAS_MARK}] { visibility: visible !important }`;
var shoot = (page, style = "") => page.screenshot({ animations: "disabled", style });
async function shootWithout(page, hud) {
  if (!await page.evaluate((selector) => Boolean(document.querySelector(selector)), hud).catch(() => {
    throw misuse(`--hud: "${hud}" is not a CSS selector`);
  })) warn("no-hud", `--hud: nothing matches "${hud}" in this phase`);
  return shoot(page, `:is(${hud}), :is(${hud}) * { visibility: hidden !important }`);
}
async function shootOnly(page, canvas) {
  await canvas.evaluate((element, mark) => {
    for (let at = (
      /** @type {any} */
      element
    ); at; at = at.parentElement ?? at.parentNode?.host) {
      at.setAttribute(mark, "");
    }
  }, CANVAS_MARK);
  return shoot(page, ONLY_CANVAS);
}
async function shootPage(page, canvas, { hud, pixelRatio }) {
  const whole = await shoot(page);
  const withoutChosenHud = hud === void 0 ? void 0 : await shootWithout(page, hud);
  for (const frame of page.frames().filter((one) => one.url())) await frame.evaluate(hideText);
  const noText = await shoot(page);
  const noHud = withoutChosenHud ?? await shootOnly(page, canvas);
  const stamp = (png) => withPixelRatio(png, pixelRatio);
  return { ".png": stamp(whole), ".notext.png": stamp(noText), ".nohud.png": stamp(noHud) };
}
async function shootBehind(page, canvas, frames) {
  if (!(await Promise.all(frames.map((frame) => frame.evaluate(isSeeThrough)))).includes(true)) return void 0;
  await canvas.evaluate(showOnlyBehind);
  return shoot(page);
}

// src/js/capture/moments.js
var NOT_RECORDED = {
  webgpu: "the canvas is drawn with WebGPU, and only WebGL can be recorded",
  worker: "the canvas is drawn by a worker, in which no one WebGL canvas of its size was found",
  iframe: "the canvas is in an iframe"
};
async function keepMoments(visit, options, canvas, surface) {
  const frames = [];
  for (const [i, { time, frames: count }] of options.moments.entries()) {
    await advance(visit, options, i > 0 ? count - options.moments[i - 1].frames : 0);
    await demandDraws(visit, true);
    const size = await canvas.evaluate(({ clientWidth, clientHeight }) => ({ clientWidth, clientHeight }));
    const isLost = await surface?.evaluate((recorded, moment) => {
      const recorder = (
        /** @type {RecordedWindow} */
        self.lookmeterRecorder
      );
      if (recorder.canvases().find((one) => one.canvas === recorded)?.isLost) return true;
      recorder.keep(recorded, moment.time, moment.size);
      return false;
    }, { time, size });
    if (isLost) throw new Failure(BAD_INPUT, `the WebGL context was lost before ${time} s`, "end --time before that");
    frames.push(await canvas.evaluateHandle(copyFrame));
  }
  return frames;
}
async function record(visit, surface, pictures, { isExact }) {
  try {
    const moments = [];
    for (const shown of pictures) {
      const [picture, behind] = await shown.evaluate((one) => [one.picture, one.behindPicture]);
      if (!picture) throw new Error("nothing had been drawn on the canvas at one of its moments");
      moments.push({ picture: bytesOfUri(picture), behind: behind ? bytesOfUri(behind) : void 0 });
    }
    return await saveRecording(visit.page, surface, moments, isExact);
  } catch (error) {
    if (/crashed|closed/.test(causeOf(error))) throw error;
    warn("no-recording", `there is no recording: ${causeOf(error)}`, "gate its screenshots");
    return void 0;
  }
}
async function makeFiles(visit, options, canvas, hasSource) {
  const { page } = visit;
  const kind = await canvas.evaluate((element) => (
    /** @type {PreparedWindow} */
    window.lookmeterCapture.canvases.find((one) => one.element === element)?.kind ?? "iframe"
  ));
  const surface = kind === "webgl" ? canvas : kind === "worker" ? await findInWorkers(page, canvas) : void 0;
  if (!surface) warn("no-recording", `there is no recording: ${NOT_RECORDED[kind]}`, "gate its screenshots");
  const frames = await keepMoments(visit, options, canvas, surface);
  const screenshots = await shootPage(page, canvas, options);
  const screenshot = (await shootBehind(page, canvas, frames))?.toString("base64");
  const behind = await page.evaluateHandle(() => (
    /** @type {any} */
    window.lookmeterSource?.source?.behind
  ));
  const pictures = [];
  for (const frame of frames) {
    pictures.push(await canvas.evaluateHandle(composePicture, { frame, screenshot, behind }).catch(blameSource));
  }
  const recording = surface && await record(visit, surface, pictures, options);
  demandHealth(visit);
  const last = pictures[pictures.length - 1];
  const uri = options.isExact ? void 0 : await last.evaluate((one) => one.picture);
  if (uri) {
    await last.evaluate(
      (one, base64) => void (one.picture = `data:image/png;base64,${base64}`),
      fromAnotherDriver(bytesOfUri(uri)).toString("base64")
    );
  }
  const json = hasSource ? await exportGivenScene(visit, last) : surface && await exportFoundScene(visit, canvas, last);
  await demandDraws(visit, false);
  return { ...recording && { ".frame": recording }, ...screenshots, ...json && { ".json": json } };
}

// src/js/capture/steps.js
function findClickable(elements) {
  const outcomes = elements.map((element) => {
    if (!element.checkVisibility({ visibilityProperty: true })) return "it is hidden";
    if (element.matches(":disabled")) return "it is disabled";
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const box = element.getClientRects()[0] ?? element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const hit = (
      /** @type {Document} */
      element.getRootNode().elementFromPoint(x, y)
    );
    if (!hit) return "it is outside the window, which --size can enlarge";
    return element.contains(hit) ? [x, y] : `it is under ${hit.localName}${hit.id ? `#${hit.id}` : ""}`;
  });
  return outcomes.find(Array.isArray) ?? outcomes[0] ?? "nothing matches it";
}
async function pointOf(page, target, { width, height }) {
  const point = target.match(/^(-?[\d.]+), *(-?[\d.]+)$/)?.slice(1).map(Number);
  if (point && !(point[0] >= 0 && point[0] < width && point[1] >= 0 && point[1] < height)) {
    throw misuse(`--click: ${target} is outside the window, which is ${width}x${height}`);
  }
  return point ?? page.locator(target).evaluateAll(findClickable).catch((error) => {
    throw /selector/.test(error.message) ? misuse(`--click: "${target}" is not a selector, text=WORDS or X,Y`) : error;
  });
}
var endAnimations = (page) => page.evaluate(() => {
  for (const animation of document.getAnimations()) {
    if (animation.playbackRate && Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
  }
});
async function prepare(visit, options, target) {
  const find = async () => {
    await endAnimations(visit.page);
    return target === void 0 ? [] : pointOf(visit.page, target, options);
  };
  const findLack = async () => {
    const found = await find();
    return typeof found === "string" ? `--click: "${target}" (${found}) could not be clicked` : void 0;
  };
  const deadline = visit.frames + PATIENCE_FRAMES;
  await settle(visit, options, CALM_FRAMES, findLack);
  for (let lack = await findLack(); lack; lack = await findLack()) {
    if (visit.frames >= deadline) {
      throw new Failure(
        BAD_INPUT,
        `${lack} within ${PATIENCE_SECONDS} s of the page's clock`,
        "--click takes a CSS selector, text=WORDS, or X,Y for what is drawn on a canvas"
      );
    }
    visit.delay = lack;
    await advance(visit, options, 1);
  }
  return (
    /** @type {number[]} */
    await find()
  );
}
async function clickAt(visit, options, [x, y]) {
  const { mouse } = visit.page;
  await mouse.move(x, y);
  await advance(visit, options, 1);
  await mouse.down();
  await advance(visit, options, 1);
  await mouse.up();
}
async function press(visit, options, key) {
  const { keyboard } = visit.page;
  const keys = key.split(/\+(?=.)/);
  for (const one of keys) {
    await keyboard.down(one).catch((error) => {
      throw /Unknown key/.test(causeOf(error)) ? misuse(`--key: "${one}" is not a key such as Enter or a`) : error;
    });
  }
  await advance(visit, options, 1);
  for (const one of keys.reverse()) await keyboard.up(one);
}
async function takeSteps(visit, options) {
  for (const { click, key, frames } of options.steps) {
    const point = await prepare(visit, options, click);
    visit.delay = "the clicks, keys and waits were not done";
    if (click !== void 0) await clickAt(visit, options, point);
    if (key !== void 0) await press(visit, options, key);
    await deliverResults(visit);
    await advance(visit, options, frames ?? 0);
  }
}

// src/js/capture/phase.js
var WebgpuFailure = class extends Failure {
};
var secondsOf = (visit) => visit.frames * FRAME_MS / 1e3;
var timesOf = (visit) => ({ seconds: secondsOf(visit), skippedFrames: visit.skippedFrames });
async function captureWithHook(visit, options, wanted) {
  visit.delay = "the page did not set window.lookmeter";
  await waitFor(visit, options, hasHook);
  const { phases, hasSource } = await readHook(visit);
  const unknown = options.phases?.find((name) => !phases.includes(name));
  if (unknown !== void 0) {
    throw new Failure(
      BAD_INPUT,
      `--phase: the page has no phase "${unknown}"`,
      phases.length > 0 ? `it has: ${phases.join(", ")}` : "it has none: add them to window.lookmeter.phases"
    );
  }
  if (hasSource && options.canvas !== void 0) throw misuse("--canvas: window.lookmeter.source chooses the canvas");
  const phase = wanted ?? phases[0];
  visit.delay = `phase "${phase}" was not set`;
  if (phase !== void 0) await setPhase(visit, options, phase);
  visit.delay = "the frames were not drawn and saved";
  await advance(visit, options, options.moments[0].frames);
  const canvas = await (hasSource ? findSourceCanvas(visit, options) : findCanvas(visit.page, options));
  const files = await makeFiles(visit, options, canvas, hasSource);
  return { name: phase ?? "page", phases, files, hasSource, ...timesOf(visit) };
}
async function captureFirst(visit, options) {
  const { page, frames: before } = visit;
  const [{ frames }] = options.moments;
  const start = await settle(visit, options, Math.min(frames, CALM_FRAMES), async () => {
    const { fault } = await inspectCanvases(page, options);
    if (fault === "none") return "the page showed no WebGL canvas";
    return fault === "undrawn" || fault === "blank" ? "the page drew no picture on its canvas" : void 0;
  });
  if (await page.evaluate(hasHook)) {
    return visit.frames - before <= 1 ? captureWithHook(visit, options, void 0) : void 0;
  }
  visit.delay = "the frames were not drawn and saved";
  try {
    await advance(visit, options, start + frames - visit.frames);
    const files = await makeFiles(visit, options, await findCanvas(page, options), false);
    const capture = { name: "page", phases: [], files, hasSource: false, ...timesOf(visit) };
    return await setsHookLater(visit) ? void 0 : capture;
  } catch (error) {
    if (error instanceof Failure && visit.errors.size === 0 && await setsHookLater(visit)) return void 0;
    throw error;
  }
}
async function capturePhase(browser, options, wanted, needsHook) {
  const visit = await openVisit(browser, options);
  const { page } = visit;
  showProgress(() => `${wanted ?? options.page} is at ${secondsOf(visit).toFixed(2)} s on the page's clock` + (visit.requests.size > 0 ? `, with ${visit.requests.size} of ${visit.addresses.size} files to come` : ""));
  async function work() {
    await demandSelector(page, options);
    await page.goto(options.url).catch((error) => {
      throw new Failure(BAD_INPUT, causeOf(error), "start the server first, or give the folder that your build writes");
    });
    try {
      await takeSteps(visit, options);
      return await (needsHook ? captureWithHook(visit, options, wanted) : captureFirst(visit, options));
    } catch (error) {
      if (error instanceof Failure) await demandDraws(visit, false);
      const wantsWebgpu = error instanceof Failure && await page.evaluate(() => (
        /** @type {PreparedWindow} */
        window.lookmeterCapture.wantsWebgpu
      )).catch(() => false);
      throw wantsWebgpu ? new WebgpuFailure(error.status, error.message, error.hint) : error;
    }
  }
  async function giveUp() {
    await sleep3(1e3 * options.timeout, void 0, { ref: false });
    const [request] = visit.requests;
    const awaited = request ? `; ${request.url()} is still loading` : "";
    throw new Failure(
      BAD_INPUT,
      `${visit.delay} within ${options.timeout} s${awaited}`,
      `it ran ${visit.frames} frames in that time; a slow page needs a longer --timeout or a smaller --size`
    );
  }
  const capture = await Promise.race([
    work(),
    /** @type {Promise<never>} */
    giveUp()
  ]).catch((error) => {
    if (error instanceof DrawsNeeded) return error;
    throw error;
  }).finally(async () => {
    await Promise.race([Promise.all(visit.readings), sleep3(5e3, void 0, { ref: false })]);
    demandHosts(visit);
    reportBlocked(visit.blocked);
  });
  await page.context().close();
  if (capture instanceof DrawsNeeded) return capturePhase(browser, { ...options, "draw-all": true }, wanted, needsHook);
  return capture ?? capturePhase(browser, options, wanted, true);
}

// src/js/capture/run.js
async function drawsAsLookmeter(browser, { driver, timeout }) {
  if (driver !== "mesa" || !canDraw()) return false;
  const [theirs, ours] = await Promise.all([mesaOfBrowser(browser), mesaOfProgram(timeout)]);
  return theirs !== void 0 && (ours === void 0 || ours.match(/^[\d.]+/)?.[0] === theirs);
}
async function captureInBrowser(given, mustBeExact) {
  showProgress(() => "starting the browser");
  const browser = await launch(given, given.withWebgpu);
  try {
    const options = { ...given, isExact: await drawsAsLookmeter(browser, given) };
    if (mustBeExact && !options.isExact) throw new WrongDriver(BAD_MACHINE, "the browser has another Mesa", "");
    const captures = [await capturePhase(browser, options, options.phases?.[0], options.needsHook)];
    for (const phase of [...new Set(options.phases ?? captures[0].phases)].slice(1)) {
      captures.push(await capturePhase(browser, options, phase, true));
    }
    return { browser: { file: browser.file, version: browser.version(), driver: options.driver }, captures };
  } finally {
    await browser.close();
  }
}
var captureOnDriver = (options, mustBeExact) => captureInBrowser(options, mustBeExact).catch((error) => {
  if (error instanceof HostsNeeded) {
    return captureOnDriver({ ...options, hosts: { ...options.hosts, allowed: void 0 } }, mustBeExact);
  }
  if (error instanceof WebgpuFailure && !options.withWebgpu) {
    return captureOnDriver({ ...options, withWebgpu: true }, mustBeExact);
  }
  throw error;
});
async function captureAll(options) {
  if (options.driver !== "auto") return captureOnDriver(options, false);
  const drivers = [...process.platform === "linux" && canDraw() ? ["mesa"] : [], "swiftshader"];
  for (const driver of drivers) {
    try {
      return await captureOnDriver({ ...options, driver }, driver === "mesa");
    } catch (error) {
      if (!(error instanceof WrongDriver)) throw error;
    }
  }
  return captureOnDriver({ ...options, driver: "gpu" }, false).catch((error) => {
    if (!(error instanceof WrongDriver)) throw error;
    throw new WrongDriver(
      BAD_MACHINE,
      "the browser has no WebGL 2, on SwiftShader or on a graphics card",
      "run: npx playwright-core install chromium"
    );
  });
}

// src/js/capture/main.js
var OLDEST_NODE = 20;
async function main() {
  if (parseInt(process.versions.node) < OLDEST_NODE) {
    throw new Failure(
      BAD_MACHINE,
      `${process.execPath} is Node ${process.versions.node}, which is too old`,
      `put Node ${OLDEST_NODE} or later on the PATH`
    );
  }
  const options = readOptions();
  if (!options) return console.log(USAGE);
  const { browser, captures } = await captureAll(options);
  save(options.output, captures);
  const tell = options.json ? () => {
  } : say;
  const saved = captures.map((capture) => ({ ...capture, stem: path6.join(options.output, fileNameOf(capture.name)) }));
  for (const { stem, seconds, files } of saved) {
    tell(`${stem}{${Object.keys(files).join(",")}} at ${seconds} s on the page's clock`);
  }
  const matches = await measureMatches(saved, options, tell);
  if (!options.json) return;
  const listed = saved.map(({ name, seconds, skippedFrames, stem, files }, i) => ({ name, seconds, skippedFrames, files: Object.keys(files).map((suffix) => stem + suffix), matches: matches[i] }));
  endProgress();
  console.log(JSON.stringify({ lookmeter: 1, browser, captures: listed, warnings }, null, 2));
}
function fail(error) {
  const { status, message, hint } = error instanceof Failure ? error : new Failure(
    BAD_MACHINE,
    `the browser failed: ${causeOf(error)}`,
    "the page must not navigate or reload; a crash may be lack of memory"
  );
  endProgress();
  if (process.env.LOOKMETER_ERRORS === "json") {
    console.error(JSON.stringify({ error: { code: status, place: null, message, hint } }, null, 2));
  } else {
    complain(`error: ${message}
  hint: ${hint}`);
  }
  process.exitCode = status;
}
var endProgress = startProgress();
main().then(endProgress, fail);
