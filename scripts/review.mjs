#!/usr/bin/env node
/** Serves the report of `lookmeter check --review` on the loopback address. lookmeter runs it; it needs Node 20. */
// Generated from src/js/review by `make bundles`. Make changes there, where the comments are.

// src/js/review/main.js
import process3 from "node:process";

// src/js/review/review.js
import { spawn as spawn2 } from "node:child_process";
import { once as once2 } from "node:events";
import fs2 from "node:fs/promises";
import path2 from "node:path";
import process2 from "node:process";

// src/js/api/error.js
var BAD_INPUT = 2;
var BAD_MACHINE = 3;
var LookmeterError = class extends Error {
  /**
   * @param {{code: number, message: string, place?: string | null, hint?: string | null}} failure
   * @param {ErrorOptions} [options]
   */
  constructor({ code, message, place = null, hint = null }, options) {
    super(`${place ? `${place}: ` : ""}${message}${hint ? `
  hint: ${hint}` : ""}`, options);
    this.name = "LookmeterError";
    this.code = code;
    this.place = place;
    this.reason = message;
    this.hint = hint;
  }
};
function jsonAtEnd(text) {
  try {
    return JSON.parse(text.slice(text.lastIndexOf("\n{") + 1));
  } catch {
    return void 0;
  }
}
function errorOf({ status, signal, stderr }) {
  const code = status === BAD_INPUT ? BAD_INPUT : BAD_MACHINE;
  const told = jsonAtEnd(stderr)?.error;
  if (told) return new LookmeterError({ ...told, code });
  const [, message, hint] = stderr.match(/^(?:[^]*\n)?(?:lookmeter|error): ([^]*?)(?:\n {2}hint: (.*))?\s*$/) ?? [];
  if (message) return new LookmeterError({ code, message, hint });
  const ending = signal ? `was ended by ${signal}` : `exited with ${status} and no report`;
  return new LookmeterError({
    code,
    message: `lookmeter ${ending}
${stderr.slice(-2e3)}`.trim(),
    hint: "the machine may be out of memory"
  });
}

// src/js/api/process.js
import { spawn } from "node:child_process";
import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
async function inTemporaryFolder(work) {
  const folder = await fs.mkdtemp(path.join(path.resolve(os.tmpdir()), "lookmeter-")).catch((cause) => {
    const hint = "set TMPDIR (on Windows, TEMP) to a folder that can be written";
    throw new LookmeterError({ code: BAD_MACHINE, message: cause.message, hint }, { cause });
  });
  try {
    return await work(folder);
  } finally {
    await fs.rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
var execute = ({ file, args, env }, words, cwd, abort) => new Promise((resolve, reject) => {
  abort?.throwIfAborted();
  const child = spawn(file, [...args, ...words], { cwd, env, stdio: ["ignore", "pipe", "pipe"], windowsHide: true });
  const stop = () => child.kill();
  const printed = { stdout: "", stderr: "" };
  abort?.addEventListener("abort", stop);
  child.stdout?.setEncoding("utf8").on("data", (text) => printed.stdout += text);
  child.stderr?.setEncoding("utf8").on("data", (text) => printed.stderr += text);
  child.on("error", (cause) => reject(new LookmeterError(
    { code: BAD_MACHINE, message: `${file} did not start: ${cause.message}`, hint: "install lookmeter again" },
    { cause }
  )));
  child.on("close", (status, signal) => {
    abort?.removeEventListener("abort", stop);
    if (abort?.aborted) reject(abort.reason);
    else resolve({ status, signal, ...printed });
  });
});

// src/js/launcher/exit.js
import { createRequire } from "node:module";
var BAD_MACHINE2 = 3;
function failMachine(message, hint) {
  console.error(`lookmeter: ${message}
  hint: ${hint}`);
  process.exitCode = BAD_MACHINE2;
}
var REQUESTS_TO_STOP = ["SIGINT", "SIGTERM", "SIGHUP"];
function dieOf(signal) {
  const { constants } = createRequire(import.meta.url)("node:os");
  process.removeAllListeners(signal);
  if (process.platform !== "win32") process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}

// src/js/review/server.js
import { Buffer } from "node:buffer";
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import http from "node:http";

// src/js/review/page.js
var STYLE = `
html { scroll-padding-top: 64px; }
.review-bar { position: sticky; top: 0; z-index: 2; background: var(--panel); border-bottom: 1px solid var(--rule); }
.review-bar, .decision { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 16px; }
.review-bar { justify-content: space-between; padding: 10px max(24px, 50% - 616px); }
.decision { margin: 8px 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.review-bar button, .decision button { padding: 6px 16px; font: inherit; font-weight: 600; cursor: pointer; }
.review-bar button, .decision button { color: var(--panel); background: var(--accent); border: 0; border-radius: 6px; }
.review-bar button:disabled, .decision button:disabled { opacity: 0.45; cursor: default; }
.failure.accepted { border-left-color: var(--passed); }
.failure.accepted h3 { color: var(--passed); }
`;
async function runPage(changes) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const status = make("span", { role: "status" }), finish = make("button", { textContent: "Finish", disabled: true });
  const bar = make("div", { className: "review-bar" });
  bar.append(status, finish);
  document.body.prepend(bar);
  const buttons = /* @__PURE__ */ new Map();
  const key = `lookmeter review ${location.pathname}`;
  let token = "";
  async function post(action, bearer) {
    const response = await fetch(action, { method: "POST", headers: { Authorization: `Bearer ${bearer}` } }).catch(() => Promise.reject(new Error("The review has ended.")));
    if (!response.ok) throw new Error(await response.text());
    return response.text();
  }
  function count() {
    const done = [...buttons.keys()].filter((change) => change.accepted).length;
    status.textContent = buttons.size ? `${done} of ${buttons.size} accepted` : "Nothing here can be accepted.";
  }
  function showPicture(section, number) {
    if (section.querySelector("img")) return true;
    const picture = document.querySelector(`#shot-${number} img.probes`);
    if (picture) section.querySelector(".split")?.after(picture.cloneNode());
    return picture !== null;
  }
  function offer(change) {
    const section = (
      /** @type {Element} */
      document.querySelector(`[data-shot="${change.number}"]`)
    );
    const row = make("div", { className: "decision" }), note = make("span", { role: "status" });
    const hasPicture = showPicture(section, change.number);
    section.querySelector(".split")?.after(row);
    if (change.obstacle || !hasPicture) {
      row.textContent = change.obstacle ? `It cannot be accepted: ${change.obstacle} must not become a golden.` : "The page has no room for its picture. Review it with --only.";
      return;
    }
    const button = make("button", { textContent: `Accept ${change.name}`, disabled: true });
    const say = (className, textContent) => Object.assign(note, { className, textContent });
    const showAccepted = () => {
      button.remove();
      section.classList.add("accepted");
      say("passed", "Accepted. Commit the golden.");
    };
    button.addEventListener("click", async () => {
      button.disabled = true;
      say("faint", "Storing the golden…");
      try {
        await post(`accept-${change.number}`, token);
        change.accepted = true;
        showAccepted();
        if (!finish.disabled) count();
      } catch (error) {
        say("failed", `Not accepted. ${/** @type {Error} */
        error.message}`);
        button.disabled = finish.disabled;
      }
    });
    row.append(button, note);
    buttons.set(change, button);
    if (change.accepted) showAccepted();
  }
  function enable(isOn) {
    for (const button of [finish, ...buttons.values()]) button.disabled = !isOn;
  }
  finish.addEventListener("click", async () => {
    enable(false);
    localStorage.removeItem(key);
    await post("finish", token).catch(() => {
    });
    status.textContent = "The review has ended. The terminal has the result.";
  });
  changes.forEach(offer);
  const secret = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  try {
    token = localStorage.getItem(key) ?? await post("claim", secret);
    localStorage.setItem(key, token);
    enable(true);
    count();
  } catch (error) {
    status.textContent = `You can look, but not accept. ${/** @type {Error} */
    error.message}`;
  }
}

// src/js/review/server.js
var newSecret = () => randomBytes(18).toString("base64url");
function isSecret(given = "", secret = "") {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return b.length > 0 && a.length === b.length && timingSafeEqual(a, b);
}
var headersFor = (nonce) => ({
  "Content-Security-Policy": `default-src 'none'; img-src data:; style-src 'unsafe-inline'; connect-src 'self'; script-src 'nonce-${nonce}'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'`,
  "Cache-Control": "no-store",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "X-Frame-Options": "DENY"
});
function pageOf(html, changes, nonce) {
  const script = `<script nonce="${nonce}">`, data = JSON.stringify(changes).replaceAll("<", "\\u003c");
  const [, before, after] = html.match(/^([^]*)<script>([^]*)<\/body>/) ?? [];
  return `${before.replace(/<meta http-equiv="Content-Security-Policy".*/, "")}${script}${after}<style>${STYLE}</style>
${script}(${runPage})(${data});</script>
</body>
</html>
`;
}
async function serve(html, changes, accept2, stop) {
  const folder = newSecret(), secret = newSecret(), nonce = newSecret();
  const accepted = /* @__PURE__ */ new Set(), finished = new AbortController();
  let token;
  let queue = Promise.resolve();
  const acceptInTurn = (change) => queue = queue.then(async () => {
    if (stop.aborted) throw new Error("the review has ended");
    if (!accepted.has(change)) await accept2(change);
    accepted.add(change);
  }).then(() => (
    /** @type {Answer} */
    [200, "Accepted"]
  ), (error) => (
    /** @type {Answer} */
    [409, error.message]
  ));
  async function act(action, bearer) {
    if (action === "claim") {
      if (token || !isSecret(bearer, secret)) return [403, "Another browser has this review, or the address is cut."];
      return [200, token = newSecret()];
    }
    if (!isSecret(bearer, token)) return [403, "Only the browser that first opened the review can do this."];
    if (action === "finish") return [200, "Finished"];
    const change = changes.find(({ number, obstacle }) => action === `accept-${number}` && !obstacle);
    return change ? acceptInTurn(change) : [404, "There is no such change."];
  }
  const server = http.createServer(async (request, response) => {
    const { method, url = "", headers: { host, origin, authorization } } = request;
    const [, given, action] = url.match(/^\/([^/]*)\/([^/]*)$/) ?? [];
    const send = ([status, body], type = "text/plain") => response.writeHead(status, { ...headersFor(nonce), "Content-Type": `${type}; charset=utf-8` }).end(body);
    if (host !== `127.0.0.1:${port}` && host !== `localhost:${port}`) return send([403, "This is not the host."]);
    if (!isSecret(given, folder)) return send([404, "Open the address that lookmeter printed."]);
    if (method !== (action ? "POST" : "GET")) return send([405, "This is not the method."]);
    if (!action) {
      const shown = changes.map((change) => ({ number: change.number, name: change.name, obstacle: change.obstacle, accepted: accepted.has(change) }));
      return send([200, pageOf(html, shown, nonce)], "text/html");
    }
    if (origin !== `http://${host}`) return send([403, "This is not the page of the review."]);
    const answer = await act(action, authorization?.replace(/^Bearer /, ""));
    if (action === "finish" && answer[0] === 200) response.on("close", () => finished.abort());
    send(answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = (
    /** @type {import('node:net').AddressInfo} */
    server.address()
  );
  async function end() {
    if (!stop.aborted) await Promise.race([once(stop, "abort"), once(finished.signal, "abort")]);
    server.close();
    server.closeAllConnections();
    await queue;
    return accepted.size;
  }
  return { address: `http://127.0.0.1:${port}/${folder}/#${secret}`, ended: end() };
}

// src/js/review/review.js
var FAILED = 1;
var OPENERS = { darwin: "open", win32: "explorer.exe" };
var quoted = (name) => JSON.stringify(name).replace(/\p{C}/gu, "?");
async function check({ file, args, env }, words, folder, stop) {
  const child = spawn2(
    file,
    [...args, "check", ...words],
    { env: { ...env, LOOKMETER_REVIEW: folder.replaceAll(path2.sep, "/") }, stdio: "inherit" }
  );
  stop.addEventListener("abort", () => child.kill(stop.reason));
  const [status, signal] = await once2(child, "exit");
  return signal ?? status;
}
async function accept(program, { name, mark, words }) {
  const env = { ...program.env, LOOKMETER_ACCEPT: `${mark}:${name}`, LOOKMETER_ERRORS: "json" };
  const done = await execute({ ...program, env }, ["check", "--update", "--json", ...words]);
  const report = done.status === 0 || done.status === FAILED ? jsonAtEnd(done.stdout) : void 0;
  if (!report) throw errorOf(done);
  const [update] = report.updates ?? [];
  if (!update || update.blocked) throw new Error(update?.notes.join("\n") ?? "the shot no longer keeps a golden");
  console.log(`Accepted ${quoted(name)}`);
}
function openBrowser(address) {
  if (!process2.stdout.isTTY || process2.env.BROWSER === "none") return;
  if (!OPENERS[process2.platform] && !process2.env.DISPLAY && !process2.env.WAYLAND_DISPLAY) return;
  spawn2(OPENERS[process2.platform] ?? "xdg-open", [address], { stdio: "ignore", detached: true }).on("error", () => {
  }).unref();
}
function catchStops() {
  const controller = new AbortController();
  const stop = (signal) => controller.abort(signal);
  for (const signal of REQUESTS_TO_STOP) process2.on(signal, stop);
  return [controller.signal, () => REQUESTS_TO_STOP.forEach((signal) => process2.off(signal, stop))];
}
async function show(program, folder, stop) {
  const [html, json] = await Promise.all(
    ["review.html", "review.json"].map((name) => fs2.readFile(path2.join(folder, name), "utf8"))
  );
  const { address, ended } = await serve(html, JSON.parse(json).changes, (change) => accept(program, change), stop);
  console.log(`
Review the changes at ${address}
Only the first browser to open it can accept one. To end, press Finish there, or Ctrl-C here.`);
  openBrowser(address);
  return ended;
}
async function reviewIn(program, words, folder) {
  const [stop, release] = catchStops();
  const first = await check(program, words, folder, stop);
  if (stop.aborted) return stop.reason;
  if (first === 0) console.log("There is nothing to review.");
  if (first !== FAILED) return first;
  const accepted = await show(program, folder, stop);
  if (stop.aborted && stop.reason !== "SIGINT") return stop.reason;
  console.log(accepted ? "\nChecking again." : "\nNothing was accepted.");
  if (!accepted) return FAILED;
  const [stopAgain] = catchStops();
  release();
  const last = await check(program, words, folder, stopAgain);
  return stopAgain.aborted ? stopAgain.reason : last;
}
async function review(program, words) {
  try {
    const ending = await inTemporaryFolder((folder) => reviewIn(program, words, folder));
    if (typeof ending === "number") process2.exitCode = ending;
    else await dieOf(ending);
  } catch (error) {
    if (error instanceof LookmeterError) failMachine(error.reason, error.hint ?? "");
    else failMachine(`the review failed: ${/** @type {Error} */
    error.message}`, "use -o and --update instead");
  }
}

// src/js/review/main.js
review({ file: process3.env.LOOKMETER || "lookmeter", args: [], env: process3.env }, process3.argv.slice(2));
