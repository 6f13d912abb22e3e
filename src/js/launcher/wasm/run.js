/** Runs lookmeter.wasm. The program never yields, so it gets a thread, and this one hears signals and the clock. */
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { MessageChannel, Worker, receiveMessageOnPort } from 'node:worker_threads';
import { REQUESTS_TO_STOP, dieOf, failMachine } from '../exit.js';
import { programCommand } from '../program.js';
import { Channel } from './channel.js';
import { Shared } from './shared.js';

/** @import { MessagePort } from 'node:worker_threads' */
/** @import { End } from './channel.js' */

/**
 * One of --jobs: it calls `run` with `context`, in a `copy` of the program's memory from its `stack` pointer up.
 * @typedef {{run: number, context: number, stack: number, copy: ArrayBuffer, end: End}} Child
 */
/**
 * What the program starts with. `words` begin with its name.
 * @typedef {{words: string[], env: NodeJS.ProcessEnv, terminals: boolean[], child?: Child}} Setup
 */
/**
 * What the program says to the main thread, one key at a time. The paths of `made` and `gone` are bytes, as Latin-1.
 * @typedef {{made?: string, gone?: string, print?: {fd: number, bytes: Uint8Array}, readInput?: End, child?: Child,
 *   timeout?: string, failure?: {message: string, hint: string}, script?: {name: string, words: string[]},
 *   status?: number}} Message
 */
/**
 * The program's way to the main thread. `end` does not return.
 * @typedef {{shared: Shared, tell: (message: Message, moved?: (MessagePort | ArrayBuffer)[]) => void,
 *   end: (message: Message) => void}} Link
 */

/**
 * Loading node:tty takes milliseconds, so it waits for a device. Windows' console is not a file to ask about.
 * @param {number} fd
 */
const isTerminal = (fd) => (process.platform === 'win32' || fs.fstatSync(fd).isCharacterDevice()) &&
  createRequire(import.meta.url)('node:tty').isatty(fd);

/**
 * A thread takes as long to start as a picture takes to measure. These runs need none: they write no file, have no
 * --timeout or --jobs, and do not read standard input.
 * @param {string[]} words
 */
const onlyPrints = ([, command, ...rest]) => /^(measure|diff|color|help|--help|--version)$/.test(command) &&
  !rest.some((word) => /^(-$|-o|--output|--annotate|--timeout)/.test(word));

class Run {
  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.shared = new Shared();
    /** Hidden files, claims on locks, and the folders made for them. @type {Set<string>} */
    this.made = new Set();
    /** @type {Promise<unknown>} */
    this.printed = Promise.resolve();
  }

  /** @param {string} file */
  compile(file) {
    try {
      this.module = new WebAssembly.Module(fs.readFileSync(file));
    } catch (error) {
      this.fail(`${file} did not start: ${/** @type {Error} */ (error).message}`,
        'install lookmeter again; in a checkout, run `make` or `make wasm`');
    }
    return /** @type {WebAssembly.Module} */ (this.module);
  }

  /** @param {string} file */
  async runHere(file) {
    const { runProgram } = await import('./host.js');
    const ended = Symbol();
    /** @type {Link} */
    const link = {
      shared: this.shared,
      tell: (message) => this.hear(message),
      end(message) {
        link.tell(message);
        throw ended;
      },
    };
    try {
      runProgram(this.compile(file), link, this.setup);
    } catch (error) {
      this.shared.release();
      if (error !== ended) this.crash(/** @type {Error} */ (error));
    }
  }

  /** @param {string} file */
  runInThread(file) {
    for (const signal of REQUESTS_TO_STOP) process.on(signal, () => this.interrupt(signal));
    // It starts up while this thread compiles.
    this.program = this.startThread();
    this.program.worker.postMessage(this.compile(file));
  }

  /** @param {Child} [child] */
  startThread(child) {
    const { port1: port, port2 } = new MessageChannel();
    const worker = new Worker(new URL('thread.js', import.meta.url), {
      workerData: { setup: { ...this.setup, child }, shared: this.shared.buffer, port: port2 },
      transferList: child ? [port2, child.copy, child.end.port] : [port2],
      // Otherwise Node would open this process's streams, to pipe the thread's into them.
      stdout: true,
      stderr: true,
      trackUnmanagedFds: false,
      // Deep recursion in the program uses this stack as well as its own.
      resourceLimits: { stackSizeMb: 16 },
    });
    port.on('message', (message) => this.hear(message));
    worker.on('error', (error) => {
      // It may have stopped with the gate held.
      if (!child) this.shared.release();
      this.crash(error);
    });
    return { worker, port };
  }

  /** @param {Message} message */
  hear({ made, gone, print, readInput, child, timeout, failure, script, status }) {
    if (made) this.made.add(made);
    if (gone) this.made.delete(gone);
    if (print) {
      const stream = print.fd === 1 ? process.stdout : process.stderr;
      this.printed = new Promise((resolve) => stream.write(print.bytes, resolve));
    }
    if (readInput) this.sendInput(new Channel(readInput, this.shared));
    if (child) this.startThread(child).worker.postMessage(this.module);
    if (timeout) setTimeout(() => this.timeOut(timeout), 1000 * Number(timeout)).unref();
    if (failure) this.fail(failure.message, failure.hint);
    if (script) this.handOver(script.name, script.words);
    if (status !== undefined) this.printed.then(() => this.exit(status));
  }

  /**
   * Where the native program would become Node, running one of its scripts.
   * @param {string} name
   * @param {string[]} words
   */
  async handOver(name, words) {
    if (name !== 'review') return this.fail(`the WebAssembly build cannot start ${name}`, 'please report this');
    for (const signal of REQUESTS_TO_STOP) process.removeAllListeners(signal);
    this.program?.worker.terminate();
    (await import('../../review/review.js')).review(programCommand(), words);
  }

  /** @param {Channel} channel */
  sendInput(channel) {
    process.stdin.on('data', (bytes) => channel.send(bytes)).on('end', () => channel.close())
      .on('error', (error) => this.fail(`cannot read standard input: ${error.message}`, 'name a file instead'));
  }

  /** A folder that holds a finished file is not empty, so it stays. */
  removeUnfinished() {
    this.shared.shut();
    for (let next; this.program && (next = receiveMessageOnPort(this.program.port));) {
      this.hear({ made: next.message.made, gone: next.message.gone });
    }
    for (const path of [...this.made].reverse().map((name) => Buffer.from(name, 'latin1'))) {
      try {
        (fs.lstatSync(path).isDirectory() ? fs.rmdirSync : fs.unlinkSync)(path);
      } catch {
        // It is gone, or in use.
      }
    }
  }

  /** A progress bar may be on the line. */
  clearLine() {
    if (this.setup.terminals[2]) process.stderr.write('\r\x1b[K');
  }

  /** @param {NodeJS.Signals} signal */
  interrupt(signal) {
    this.removeUnfinished();
    this.clearLine();
    const name = signal === 'SIGINT' ? 'Ctrl-C (SIGINT)' : signal;
    console.error(`lookmeter: interrupted by ${name}; no file is left half written`);
    dieOf(signal);
  }

  /** @param {Error} error */
  crash(error) {
    this.fail(`the WebAssembly build stopped: ${error.message}`,
      'it may have run out of memory: try a smaller --jobs or picture; otherwise please report this');
  }

  /** @param {string} seconds */
  timeOut(seconds) {
    if (!this.shared.stopClock()) return;
    const { note } = this.shared;
    this.fail(`--timeout: timed out after ${seconds} s${note && `, while ${note}`}`, 'allow more time');
  }

  /**
   * @param {string} message
   * @param {string} hint
   */
  fail(message, hint) {
    this.removeUnfinished();
    this.clearLine();
    failMachine(message, hint);
    process.exit();
  }

  /** @param {number} status */
  exit(status) {
    // One of --jobs ends the run when it has no memory left, and the program's files are then unfinished.
    this.removeUnfinished();
    process.exit(status);
  }
}

/**
 * @param {string} file
 * @param {string[]} words from the program's name on
 * @param {NodeJS.ProcessEnv} env
 */
export function runWasm(file, words, env) {
  const run = new Run({ words, env, terminals: [0, 1, 2].map(isTerminal) });
  return onlyPrints(words) ? run.runHere(file) : run.runInThread(file);
}
