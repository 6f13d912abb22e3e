/**
 * A worker thread that runs the program, or one of its --jobs. This is our own host rather than node:wasi, which has no
 * real paths, modes or locks, and warns that it is experimental.
 */
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { Channel, channelEnds } from './channel.js';
import { Descriptors, descriptorCalls } from './descriptors.js';
import { fileCalls } from './files.js';
import { Memory, asImports, systemError } from './memory.js';
import { Shared, sleep } from './shared.js';

/** @import { Hash } from 'node:crypto' */
/** @import { MessagePort } from 'node:worker_threads' */
/** @import { Calls } from './memory.js' */
/** @import { Child, Message, Setup } from './run.js' */

const PAGE_BYTES = 65536;
const require = createRequire(import.meta.url);
/** @type {Setup} */
const setup = workerData;

/** The way to the main thread. @typedef {typeof link} Link */
const link = {
  shared: new Shared(setup.shared),
  terminals: setup.terminals,
  /** @type {(message: Message, ports?: MessagePort[]) => void} */
  tell: (message, ports) => setup.port.postMessage(message, ports),
  /** Never returns. @type {(message: string, hint: string) => void} */
  fail(message, hint) {
    link.tell({ failure: { message, hint } });
    sleep(Infinity);
  },
};

/** @type {any} */
let program;
const memory = new Memory(() => program.memory.buffer);
const files = new Descriptors(link);
const channels = setup.child ? [new Channel(setup.child.end, link.shared)] : [];

/**
 * WASI's pair of calls for the arguments or the environment.
 * @param {string} name
 * @param {string[]} strings
 * @returns {Calls}
 */
function listCalls(name, strings) {
  const items = strings.map((string) => Buffer.from(`${string}\0`));
  return {
    [`${name}_sizes_get`](count, size) {
      memory.view.setUint32(count, items.length, true);
      memory.view.setUint32(size, items.reduce((sum, { length }) => sum + length, 0), true);
    },
    [`${name}_get`]: (list, text) => items.forEach((item, i) => {
      memory.view.setUint32(list + 4 * i, text, true);
      text += memory.answer(item, text, item.length);
    }),
  };
}

/** @type {Calls} */
const processCalls = {
  ...listCalls('args', setup.words),
  ...listCalls('environ', Object.entries(setup.env).map((pair) => pair.join('='))),
  clock_time_get: (isMonotonic, _precision, result) =>
    memory.view.setBigUint64(result, isMonotonic ? process.hrtime.bigint() : BigInt(Date.now()) * 1000000n, true),
  proc_exit(status) {
    link.tell({ status });
    sleep(Infinity);
  },
};

let isTimed = false;
/** The calls of wasm/system.c and wasm/signals.c. @type {Calls} */
const systemCalls = {
  is_windows: () => process.platform === 'win32',
  cores: () => require('node:os').availableParallelism(),
  getpid: () => process.pid,
  run_script(name, list, count) {
    const words = Array.from({ length: count }, (_, i) => `${memory.string(memory.view.getUint32(list + 4 * i, true))}`);
    link.tell({ script: { name: memory.string(name).toString(), words } });
    sleep(Infinity);
  },
  hold_signals: (held) => (held ? link.shared.hold() : link.shared.release()),
  timeout_start(seconds) {
    isTimed = true;
    link.shared.startClock();
    link.tell({ timeout: memory.string(seconds).toString() });
  },
  timeout_stop() {
    // If the main thread was first, it is ending the run.
    if (isTimed && !link.shared.stopClock()) sleep(Infinity);
    isTimed = false;
  },
  timeout_note(work) {
    if (!setup.child) link.shared.note = memory.string(work).toString();
  },
};

/** @type {Hash[]} */
const hashes = [];
/** The calls of wasm/digests.c. @type {Calls} */
const hashCalls = {
  hash_start: () => hashes.push(require('node:crypto').createHash('sha256')) - 1,
  hash_add: (hash, data, size) => void hashes[hash].update(memory.bytes(data, size)),
  hash_finish(hash, digest, size) {
    memory.answer(hashes[hash].digest(), digest, size);
    delete hashes[hash];
  },
};

/** The calls of wasm/child.c. @type {Calls} */
const childCalls = {
  child_start(run, context) {
    // The stack grows down from the program's data, so nothing below its pointer is in use.
    const stack = program.__stack_pointer.value, [ours, end] = channelEnds();
    const copy = program.memory.buffer.slice(stack);
    link.tell({ child: { run, context, stack, copy, end } }, [copy, end.port]);
    return channels.push(new Channel(ours, link.shared)) - 1;
  },
  channel_close: (channel) => channels[channel].close(),
  channel_send: (channel, data, size) => channels[channel].send(memory.bytes(data, size)),
  channel_receive(channel, data, size) {
    for (let done = 0, got; done < size; done += got) {
      got = channels[channel].read(memory.bytes(data + done, size - done));
      if (got === 0) throw systemError('EPIPE');
    }
  },
  channel_await(list, stride, count, marks) {
    const awaited = Array.from({ length: count }, (_, i) => channels[memory.view.getInt32(list + stride * i, true)]);
    const ready = memory.bytes(marks, count);
    link.shared.waitUntil(() => {
      ready.set(awaited.map((channel) => Number(channel.isReady())));
      return ready.includes(1);
    });
  },
};

/** @param {Child} child */
function resume({ run, context, stack, copy }) {
  program.memory.grow((stack + copy.byteLength - program.memory.buffer.byteLength) / PAGE_BYTES);
  memory.bytes(stack, copy.byteLength).set(new Uint8Array(copy));
  program.__stack_pointer.value = stack;
  program.run_child(run, context, 0);
}

parentPort?.once('message', (/** @type {WebAssembly.Module} */ module) => {
  program = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: asImports({ ...processCalls, ...descriptorCalls(memory, files) }, 1),
    lookmeter: asImports({ ...fileCalls(memory, files, link), ...systemCalls, ...hashCalls, ...childCalls }, -1),
    // The names of wasm/unreachable.txt.
    env: new Proxy({}, { get: (_, name) => () => link.fail(`${String(name)} is not in this build`, 'report this') }),
  }).exports;
  if (setup.child) return resume(setup.child);
  program._initialize();
  program.run();
});
