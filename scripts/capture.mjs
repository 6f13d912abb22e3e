#!/usr/bin/env node
/**
 * Opens a page in headless Chromium with its clock, random numbers and pixel ratio fixed, and saves screenshots and a
 * three.js export of each phase, for `lookmeter check`. Copy it into your project with three-export.js beside it.
 * It needs Node 20, the playwright-core package and a Chromium. The page takes part by setting, once it is ready:
 *
 *     window.lookmeter = { source: () => ({ renderer, scene, camera }), phases: { rest() {}, async end() {} } };
 */
// Generated from src/js/capture by `make bundles`. Make changes there, where the comments are.

// src/js/capture/main.js
import path6 from "node:path";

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
var say = (text) => console.log(printable(text));
var complain = (text) => console.error(printable(text));
var misuse = (message) => new Failure(BAD_INPUT, message, "run with --help for the options");

// src/js/capture/programs.js
import fs from "node:fs";
import path from "node:path";
function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
}

// src/js/capture/browser.js
var BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
var DRIVERS = {
  mesa: {
    args: ["--use-gl=angle", "--use-angle=gles-egl", "--ignore-gpu-blocklist"],
    env: { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" },
    says: /llvmpipe/
  },
  swiftshader: { args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"], env: {}, says: /SwiftShader/ }
};
async function launch(options) {
  const { chromium } = await import("playwright-core").catch((error) => {
    throw new Failure(BAD_MACHINE, causeOf(error), "run: npm install --save-dev playwright-core");
  });
  const executablePath = options.browser ?? findOnPath(BROWSERS);
  const hint = "run: sudo apt-get install chromium, or name a browser with --browser";
  if (!executablePath) throw new Failure(BAD_MACHINE, `none of ${BROWSERS.join(", ")} is on the PATH`, hint);
  const { args, env } = DRIVERS[options.driver];
  return chromium.launch({ executablePath, args, env: { ...process.env, ...env } }).catch((error) => {
    throw new Failure(BAD_MACHINE, `${executablePath} did not start: ${causeOf(error)}`, hint);
  });
}
async function demandDriver(page, { driver }) {
  const name = await page.evaluate(() => {
    const gl = document.createElement("canvas").getContext("webgl2");
    return gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  });
  if (!DRIVERS[driver].says.test(name ?? "")) {
    throw new Failure(
      BAD_MACHINE,
      `the browser's WebGL is ${name ?? "missing"}, and not on ${driver}`,
      "mesa needs the packages libegl1, libegl-mesa0, libgl1-mesa-dri and libgles2; --driver swiftshader needs none"
    );
  }
}

// src/js/capture/match.js
import { spawnSync } from "node:child_process";
import fs2 from "node:fs";
import path2 from "node:path";
import { fileURLToPath } from "node:url";
function findProgram() {
  if (process.env.LOOKMETER) return process.env.LOOKMETER;
  const built = fileURLToPath(new URL("../build/lookmeter", import.meta.url));
  return fs2.statSync(built, { throwIfNoEntry: false })?.isFile() ? built : findOnPath(["lookmeter"]);
}
function render(program, file, timeout) {
  const { error, stdout, stderr, status, signal } = spawnSync(program, [
    "render",
    path2.resolve(file),
    "--json",
    "--no-images"
  ], { encoding: "utf8", maxBuffer: Infinity, timeout: 1e3 * timeout });
  if (error) throw new Error(`${program} did not run to its end: ${causeOf(error)}`);
  const cause = stderr.trim().replace(/^lookmeter: /, "") || `${program} ended with ${signal ?? status}`;
  if (status !== 0) throw new Error(cause);
  return JSON.parse(stdout);
}
function describeMatch(report) {
  const [{ browser, warnings, measures }] = report.shots;
  if (!browser) throw new Error("lookmeter found no picture in it; use lookmeter and three-export.js of one release");
  const share = `${Math.floor(10 * browser.within2Levels) / 10}% of pixels within 2 levels`;
  const luma = `mean luma ${measures.meanLuma.toFixed(1)}, the browser's ${browser.meanLuma.toFixed(1)}`;
  const lost = new Set([...report.warnings, ...warnings].filter(({ code }) => code === "unsupported").map(({ feature }) => feature));
  return (browser.matches ? `matches the browser: ${share}` : `differs from the browser: ${share}, ${luma}`) + (lost.size > 0 ? `. Not drawn: ${[...lost].join("; ")}` : "");
}
function reportMatches(files, timeout) {
  const program = findProgram();
  if (!program) {
    return complain("warning: no export was compared with the browser, since lookmeter is not on the PATH\n  hint: install it, or name the program in the variable LOOKMETER");
  }
  for (const file of files) {
    try {
      say(`${file} ${describeMatch(render(program, file, timeout))}`);
    } catch (error) {
      complain(`warning: ${file} was not compared with the browser: ${/** @type {Error} */
      error.message}`);
    }
  }
}

// src/js/capture/options.js
import fs3 from "node:fs";
import path4 from "node:path";
import { parseArgs } from "node:util";

// src/js/capture/clock.js
import { setTimeout as sleep } from "node:timers/promises";

// src/js/capture/page/events.js
function queueEvents(queue) {
  const loads = /* @__PURE__ */ new WeakMap();
  const earlyImages = [];
  function hold(event) {
    const target = (
      /** @type {EventTarget} */
      event.currentTarget
    );
    const load2 = loads.get(target);
    if (!load2 || !event.isTrusted) return;
    const isRequest = target instanceof XMLHttpRequest;
    if (isRequest && event.type === "readystatechange" && target.readyState !== target.DONE) return;
    event.stopImmediatePropagation();
    load2.events.push(new /** @type {typeof Event} */
    event.constructor(event.type, event));
    if (!isRequest || event.type === "loadend") load2.end();
  }
  function expect(target, name, isLoading) {
    loads.get(target)?.end();
    const load2 = { events: (
      /** @type {Event[]} */
      []
    ), end() {
    } };
    const ended = new Promise((resolve) => Object.assign(load2, { end: resolve }));
    loads.set(target, load2);
    const deliver = () => {
      if (loads.get(target) !== load2) return;
      loads.delete(target);
      for (const event of load2.events) target.dispatchEvent(event);
    };
    const isRequest = target instanceof XMLHttpRequest;
    queue.add({ name, isDownload: true, isSureToEnd: isRequest, ready: async () => isLoading() && ended, deliver });
    if (!isRequest && document.readyState !== "complete") earlyImages.push(() => load2.events.length > 0 && deliver());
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
function keepLastFrames() {
  const decode = createImageBitmap.bind(window);
  const frames = /* @__PURE__ */ new WeakMap();
  const drawnOn = /* @__PURE__ */ new Set();
  function copyFrames() {
    for (const canvas of drawnOn) {
      frames.get(canvas)?.then((frame) => frame?.close());
      frames.set(canvas, decode(canvas).catch(() => void 0));
    }
    drawnOn.clear();
  }
  const draws = /^(draw(Arrays|Elements|RangeElements)(Instanced)?|clear|clearBufferfv|blitFramebuffer)$/;
  for (
    const methods of
    /** @type {any[]} */
    [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype]
  ) {
    for (const name of Object.keys(methods).filter((key) => draws.test(key))) {
      const draw = methods[name];
      methods[name] = function(...given) {
        const { canvas } = this;
        if (!(canvas instanceof OffscreenCanvas) && !drawnOn.has(canvas) && !this.getParameter(this.FRAMEBUFFER_BINDING)) {
          if (drawnOn.size === 0) queueMicrotask(copyFrames);
          drawnOn.add(canvas);
        }
        return draw.apply(this, given);
      };
    }
  }
  return { frames, decode };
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
  const prepare = `${setup}(${JSON.stringify(start)});`;
  const address = JSON.stringify(start.address);
  if (!start.isModule) return `${prepare}
importScripts(${address});`;
  return `import ${JSON.stringify(`data:text/javascript,${encodeURIComponent(prepare)}`)};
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
  const controls = { shadowRoots, lastFrames: keepLastFrames() };
  Object.defineProperty(window, "lookmeterCapture", { value: controls });
  if (window !== window.top) return;
  const queue = createQueue();
  const wakeWorkers = queueWorkers(queue, seed, workerSetup2);
  queuePromises(queue);
  queueEvents(queue);
  queueObservers(queue);
  Object.assign(controls, { queue, wakeWorkers });
}
function prepareWorker({ seed, stream, date }) {
  const maxResults = 1e3;
  const queue = createQueue();
  const runTimers = installWorkerClock(date);
  const post = self.postMessage.bind(self);
  seedRandomness(seed, stream);
  queuePromises(queue);
  self.addEventListener("message", async (event) => {
    if (event.data?.lookmeterDate === void 0) return;
    event.stopImmediatePropagation();
    for (let i = 0; i < maxResults; i++) {
      if (await queue.count() > 0) await queue.deliver();
      else if (!runTimers(event.data.lookmeterDate)) break;
    }
    post({ lookmeterTurnEnded: true });
  }, true);
  const close = self.close.bind(self);
  self.close = () => {
    post({ lookmeterTurnEnded: true, hasClosed: true });
    close();
  };
}

// src/js/capture/inject.js
var SHARED = [createIdleWait, createQueue, queuePromises, seedRandomness];
var IN_PAGE = [...SHARED, keepLastFrames, queueEvents, queueObservers, queueWorkers, workerScript];
var IN_WORKER = [...SHARED, installWorkerClock];
var textOf = (entry, helpers) => `((...given) => {
${helpers.join("\n")}
(${entry})(...given);
})`;
var workerSetup = () => textOf(prepareWorker, IN_WORKER);
async function addPageScript(context, seed) {
  await context.addInitScript(`${textOf(preparePage, IN_PAGE)}(${seed}, ${JSON.stringify(workerSetup())});`);
}
async function addWorkerScripts(context) {
  await context.route(/[?&]lookmeter-worker=/, (route) => {
    const start = JSON.parse(new URL(route.request().url()).searchParams.get("lookmeter-worker") ?? "");
    const body = workerScript(workerSetup(), start);
    return route.fulfill({ contentType: "text/javascript", body }).catch(() => {
    });
  });
}

// src/js/capture/serve.js
import path3 from "node:path";
var FILES_ORIGIN = "https://page.invalid";
async function serveFile(route, root) {
  try {
    const wanted = decodeURIComponent(new URL(route.request().url()).pathname);
    const file = path3.join(root, path3.posix.normalize(wanted), wanted.endsWith("/") ? "index.html" : "");
    if (path3.relative(root, file).split(path3.sep)[0] === "..") throw new RangeError("outside the folder");
    await route.fulfill({ path: file });
  } catch {
    await route.fulfill({ status: 404 }).catch(() => {
    });
  }
}

// src/js/capture/visit.js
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
  await addPageScript(context, options.seed);
  await context.clock.pauseAt(options.date);
  const { root } = options;
  if (root) await context.route(`${FILES_ORIGIN}/**`, (route) => serveFile(route, root));
  await addWorkerScripts(context);
  const page = await context.newPage();
  const visit = { page, frames: 0, rounds: 0, requests: /* @__PURE__ */ new Set(), quietSince: 0, errors: /* @__PURE__ */ new Set() };
  await demandDriver(page, options);
  watch(visit, options);
  return visit;
}
function watch(visit, options) {
  const { page, requests, errors } = visit;
  const report = (isError, text) => isError && !options["allow-errors"] ? errors.add(text) : complain(`warning: ${text}`);
  const miss = (url, cause) => {
    const { origin, pathname } = new URL(url);
    if (pathname === "/favicon.ico") return;
    report(origin === new URL(options.url).origin, `${url.replace(FILES_ORIGIN, "")} did not load: ${cause}`);
  };
  const end = (request) => requests.delete(request) && (visit.quietSince = performance.now());
  page.on("pageerror", (error) => report(true, `the page threw ${error.name}: ${error.message}`));
  page.on("console", (message) => {
    const text = message.text();
    if (message.type() !== "error" || text.startsWith("Failed to load resource")) return;
    report(text.startsWith("THREE."), `the page logged: ${text}`);
  });
  page.on("request", (request) => ["eventsource", "media"].includes(request.resourceType()) || requests.add(request));
  page.on("response", (response) => response.status() >= 400 && miss(response.url(), `status ${response.status()}`));
  page.on("requestfinished", end);
  page.on("requestfailed", (request) => {
    end(request);
    const cause = request.failure()?.errorText ?? "";
    if (cause !== "net::ERR_ABORTED" && !request.isNavigationRequest()) miss(request.url(), cause);
  });
}
function demandHealth({ errors }) {
  if (errors.size === 0) return;
  throw new Failure(BAD_INPUT, [...errors].join("\n"), "mend the page, or capture it as it is with --allow-errors");
}

// src/js/capture/clock.js
var FRAME_MS = 16;
var QUIET_MS = 500;
var MAX_ROUNDS = 100;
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
      if (isLate) complain(`warning: ${name} took too long and was not waited for, so two captures may differ`);
      if (isDownload) visit.rounds = 0;
    }
  }
  return hasResults;
}
async function advance(visit, options, frames) {
  const { page, requests } = visit;
  for (let i = 0; i < frames; i++, visit.frames++) {
    await page.clock.runFor(FRAME_MS).catch((error) => {
      if (page.isClosed() || /crashed/.test(error.message)) throw error;
      const text = `the page threw ${causeOf(error)}`;
      if (options["allow-errors"]) complain(`warning: ${text}`);
      else visit.errors.add(text);
    });
    await page.evaluate(() => (
      /** @type {PreparedWindow} */
      window.lookmeterCapture.wakeWorkers()
    ));
    visit.rounds = 0;
    do {
      await deliverResults(visit);
      await sleep(1);
    } while (requests.size > 0);
    demandHealth(visit);
  }
}
async function waitFor(visit, options, isDone) {
  visit.quietSince = performance.now();
  for (let frames = 1; ; ) {
    const hasResults = await deliverResults(visit);
    const asked = performance.now();
    const done = await visit.page.evaluate(isDone);
    demandHealth(visit);
    if (done && visit.requests.size === 0) return;
    const wasBusy = performance.now() - asked > 100;
    if (wasBusy || hasResults || visit.requests.size > 0) visit.quietSince = performance.now();
    if (performance.now() - visit.quietSince > QUIET_MS) {
      await advance(visit, options, frames);
      frames = Math.min(2 * frames, 128);
      visit.quietSince = performance.now();
    }
    await sleep(20);
  }
}

// src/js/capture/options.js
var MAX_SIDE = 8192;
var MAX_TIMEOUT_SECONDS = 86400;
var USAGE = `Usage: node capture.mjs PAGE [OPTION...]

PAGE is an http(s) address, a folder with an index.html, or an HTML file. For each phase, saves NAME.png,
NAME.notext.png, NAME.nohud.png and the export NAME.json.

  -o, --output FOLDER  where to save (default captures)
  --phase NAMES        a name or a comma list (default all)
  --size WxH           the window, in CSS pixels (default 1280x720)
  --pixel-ratio N      (default 1)
  --time SECONDS       how long the clock runs once the phase is set (default 0.1)
  --seed N             for Math.random and crypto's random values (default 1)
  --date ISO           what Date says as the page loads (default 2000-01-01T12:00:00Z)
  --hud SELECTOR       what NAME.nohud.png hides (default all but the canvas and what holds it)
  --allow-errors       only warn of the page's exceptions, three.js's errors and missing files
  --timeout SECONDS    for each phase (default 120)
  --driver NAME        mesa, which lookmeter draws with (default), or swiftshader
  --browser FILE       (default chromium or google-chrome, on the PATH)

Exit status: 0 done; 2 bad usage or a fault of the page; 3 the machine.`;
function parseCommandLine() {
  const text = (value) => ({ type: (
    /** @type {const} */
    "string"
  ), default: value });
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        output: { ...text("captures"), short: "o" },
        phase: { type: "string", multiple: true },
        size: text("1280x720"),
        "pixel-ratio": text("1"),
        time: text("0.1"),
        seed: text("1"),
        date: text("2000-01-01T12:00:00Z"),
        hud: { type: "string" },
        "allow-errors": { type: "boolean" },
        timeout: text("120"),
        driver: text("mesa"),
        browser: { type: "string" },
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
function locate(page) {
  if (/^https?:\/\//i.test(page)) {
    if (!URL.canParse(page)) throw misuse(`${page} is not a valid address`);
    return { url: page };
  }
  const [, name, query] = (
    /** @type {string[]} */
    fs3.existsSync(page) ? ["", page, ""] : page.match(/^([^?#]*)(.*)/s)
  );
  const file = path4.resolve(name, fs3.existsSync(name) && fs3.statSync(name).isDirectory() ? "index.html" : "");
  if (!name || !fs3.existsSync(file)) {
    throw new Failure(
      BAD_INPUT,
      `${file}: there is no such file`,
      "give the folder that your build writes, an HTML file, or an address that starts with http://"
    );
  }
  const leaf = path4.basename(file) === "index.html" ? "" : encodeURIComponent(path4.basename(file));
  return { url: `${FILES_ORIGIN}/${leaf}${query}`, root: path4.dirname(file) };
}
function readOptions() {
  const { values, positionals } = parseCommandLine();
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
  if (!Object.hasOwn(DRIVERS, values.driver)) throw misuse(`--driver: "${values.driver}" is not mesa or swiftshader`);
  const phases = values.phase?.flatMap((list) => list.split(",")).map((name) => name.trim());
  return {
    ...values,
    ...locate(positionals[0]),
    page: positionals[0],
    width,
    height,
    pixelRatio,
    seed,
    date,
    phases: phases?.includes("all") ? void 0 : phases,
    frames: Math.max(1, Math.floor(1e3 * numberFrom("time", values.time, 0, 3600) / FRAME_MS)),
    timeout: numberFrom("timeout", values.timeout, 1, MAX_TIMEOUT_SECONDS)
  };
}

// src/js/capture/output.js
import fs4 from "node:fs";
import path5 from "node:path";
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
    fs4.mkdirSync(folder, { recursive: true });
    staging = fs4.mkdtempSync(path5.join(folder, ".capture-"));
    for (const [name, content] of files) fs4.writeFileSync(path5.join(staging, name), content, { flag: "wx" });
    for (const name of files.keys()) fs4.renameSync(path5.join(staging, name), path5.join(folder, name));
  } catch (error) {
    throw new Failure(BAD_MACHINE, `${folder} could not be written: ${causeOf(error)}`, "name another folder with -o");
  } finally {
    if (staging) fs4.rmSync(staging, { recursive: true, force: true });
  }
}

// src/js/capture/phase.js
import { setTimeout as sleep2 } from "node:timers/promises";

// src/js/capture/export.js
import fs5 from "node:fs";

// src/js/capture/page/picture.js
function showOnlyBehind(canvas) {
  const steps = 16;
  const page = canvas.ownerDocument;
  const all = [.../** @type {NodeListOf<HTMLElement>} */
  page.querySelectorAll("*")];
  const set = (element, property, value) => element.style?.setProperty(property, value, "important");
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
    }
  }
  set(canvas, "object-position", "-100000px 0");
}
async function isSeeThrough(canvas) {
  const host = (
    /** @type {PreparedWindow} */
    canvas.ownerDocument.defaultView
  );
  const frame = await host.lookmeterCapture.lastFrames.frames.get(canvas);
  if (!frame) return false;
  const pen = new OffscreenCanvas(frame.width, frame.height).getContext("2d", { willReadFrequently: true });
  pen?.drawImage(frame, 0, 0);
  return Boolean(pen?.getImageData(0, 0, frame.width, frame.height).data.some((byte, i) => i % 4 === 3 && byte < 255));
}
async function composePicture(canvas, { screenshot, behind }) {
  const host = (
    /** @type {PreparedWindow} */
    canvas.ownerDocument.defaultView
  );
  const { frames, decode } = host.lookmeterCapture.lastFrames;
  const frame = await frames.get(canvas);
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
  pen.drawImage(frame, 0, 0);
  return { picture: pen.canvas.toDataURL("image/png"), behind };
}

// src/js/capture/export.js
function blameSource(error) {
  if (/crashed|closed/.test(error.message)) throw error;
  throw new Failure(
    BAD_INPUT,
    `the scene could not be exported: ${causeOf(error)}`,
    "window.lookmeter.source must return the renderer, scene and camera that draw the page"
  );
}
async function findCanvas(visit, options) {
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
async function exportScene(page, canvas, behind) {
  const exporter = await fs5.promises.readFile(new URL("three-export.js", import.meta.url), "utf8").catch((error) => {
    throw new Failure(BAD_MACHINE, causeOf(error), "copy three-export.js into the folder that holds this script");
  });
  const backdrop = await page.evaluateHandle((screenshot) => {
    const { source } = (
      /** @type {HookedWindow} */
      /** @type {any} */
      window.lookmeterSource
    );
    return { screenshot, behind: source.behind };
  }, behind?.toString("base64"));
  const frame = await canvas.evaluateHandle(composePicture, backdrop).catch(blameSource);
  return frame.evaluate(async (shown, text) => {
    const { source } = (
      /** @type {HookedWindow} */
      /** @type {any} */
      window.lookmeterSource
    );
    const module = await import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
    const given = new Proxy(source, { get: (_, key) => Reflect.get(shown, key) ?? source[key] });
    return JSON.stringify(module.exportScene(given));
  }, exporter).catch(blameSource);
}

// src/js/capture/hook.js
async function load(visit, options) {
  await visit.page.goto(options.url).catch((error) => {
    throw new Failure(BAD_INPUT, causeOf(error), "start the server first, or give the folder that your build writes");
  });
  await waitFor(visit, options, () => Object.hasOwn(window, "lookmeter"));
  const phases = await visit.page.evaluate(() => {
    const { source, phases: setters = {} } = (
      /** @type {HookedWindow} */
      /** @type {any} */
      window.lookmeter ?? {}
    );
    const areFunctions = setters && !Array.isArray(setters) && [source, ...Object.values(setters)].every((value) => typeof value === "function");
    return areFunctions ? Object.keys(setters) : null;
  });
  if (phases) return phases;
  throw new Failure(
    BAD_INPUT,
    "window.lookmeter needs a function as `source`, and one for each name in `phases`",
    "write: window.lookmeter = { source: () => ({ renderer, scene, camera }), phases: { end() { ... } } }"
  );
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
  })) complain(`warning: --hud: nothing matches "${hud}" in this phase`);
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
async function shootPage(page, canvas, { hud }) {
  const whole = await shoot(page);
  const withoutChosenHud = hud === void 0 ? void 0 : await shootWithout(page, hud);
  for (const frame of page.frames().filter((one) => one.url())) await frame.evaluate(hideText);
  const noText = await shoot(page);
  return { ".png": whole, ".notext.png": noText, ".nohud.png": withoutChosenHud ?? await shootOnly(page, canvas) };
}
async function shootBehind(page, canvas) {
  if (!await canvas.evaluate(isSeeThrough)) return void 0;
  await canvas.evaluate(showOnlyBehind);
  return shoot(page);
}

// src/js/capture/phase.js
async function capturePhase(browser, options, wanted) {
  const visit = await openVisit(browser, options);
  let delay = "the page did not set window.lookmeter";
  async function work() {
    const phases = await load(visit, options);
    const unknown = options.phases?.find((name) => !phases.includes(name));
    if (unknown !== void 0) {
      throw new Failure(
        BAD_INPUT,
        `--phase: the page has no phase "${unknown}"`,
        phases.length > 0 ? `it has: ${phases.join(", ")}` : "it has none: add them to window.lookmeter.phases"
      );
    }
    const phase = wanted ?? phases[0];
    delay = `phase "${phase}" was not set`;
    if (phase !== void 0) await setPhase(visit, options, phase);
    delay = "the frames were not drawn and saved";
    await advance(visit, options, options.frames);
    const canvas = await findCanvas(visit, options);
    const screenshots = await shootPage(visit.page, canvas, options);
    const json = await exportScene(visit.page, canvas, await shootBehind(visit.page, canvas));
    demandHealth(visit);
    const files = { ...screenshots, ".json": json };
    return { name: phase ?? "page", phases, files, seconds: visit.frames * FRAME_MS / 1e3 };
  }
  async function giveUp() {
    await sleep2(1e3 * options.timeout, void 0, { ref: false });
    const [request] = visit.requests;
    const awaited = request ? `; ${request.url()} is still loading` : "";
    throw new Failure(
      BAD_INPUT,
      `${delay} within ${options.timeout} s${awaited}`,
      "set window.lookmeter once the scene has loaded; a slow page needs a longer --timeout or a smaller --size"
    );
  }
  const capture = await Promise.race([
    work(),
    /** @type {Promise<never>} */
    giveUp()
  ]);
  await visit.page.context().close();
  return capture;
}

// src/js/capture/main.js
async function main() {
  const options = readOptions();
  if (!options) return console.log(USAGE);
  const browser = await launch(options);
  const captures = [];
  try {
    captures.push(await capturePhase(browser, options, options.phases?.[0]));
    for (const phase of [...new Set(options.phases ?? captures[0].phases)].slice(1)) {
      captures.push(await capturePhase(browser, options, phase));
    }
  } finally {
    await browser.close();
  }
  save(options.output, captures);
  const stemOf = (name) => path6.join(options.output, fileNameOf(name));
  for (const { name, seconds, files } of captures) {
    console.log(`${stemOf(name)}{${Object.keys(files).join(",")}} at ${seconds} s on the page's clock`);
  }
  reportMatches(captures.map(({ name }) => `${stemOf(name)}.json`), options.timeout);
}
main().catch((error) => {
  const isKnown = error instanceof Failure;
  complain(`error: ${isKnown ? error.message : `the browser failed: ${causeOf(error)}`}`);
  complain(`  hint: ${isKnown ? error.hint : "the page must not navigate or reload; a crash may be lack of memory"}`);
  process.exitCode = isKnown ? error.status : BAD_MACHINE;
});
