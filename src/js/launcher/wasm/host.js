/**
 * What lookmeter.wasm imports. This is our own host rather than node:wasi, which has no real paths, modes or locks,
 * cannot list a folder on Windows, and warns that it is experimental.
 */
import { createRequire } from 'node:module';
import { Channel, channelEnds } from './channel.js';
import { Descriptors, descriptorCalls } from './descriptors.js';
import { fileCalls } from './files.js';
import { Memory, asImports, systemError } from './memory.js';
import { sleep } from './shared.js';

/** @import { Hash } from 'node:crypto' */
/** @import { Calls } from './memory.js' */
/** @import { Link, Setup } from './run.js' */

const PAGE_BYTES = 65536;
const require = createRequire(import.meta.url);

/**
 * WASI's pair of calls for the arguments or the environment.
 * @param {Memory} memory
 * @param {string} name
 * @param {string[]} strings
 * @returns {Calls}
 */
function listCalls(memory, name, strings) {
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

/** @type {(memory: Memory, link: Link, setup: Setup) => Calls} */
const processCalls = (memory, link, { words, env }) => ({
  ...listCalls(memory, 'args', words),
  ...listCalls(memory, 'environ', Object.entries(env).map((pair) => pair.join('='))),
  clock_time_get: (isMonotonic, _precision, result) =>
    memory.view.setBigUint64(result, isMonotonic ? process.hrtime.bigint() : BigInt(Date.now()) * 1000000n, true),
  proc_exit: (status) => link.end({ status }),
});

/**
 * The calls of wasm/system.c and wasm/signals.c.
 * @type {(memory: Memory, link: Link, setup: Setup) => Calls}
 */
function systemCalls(memory, link, { child }) {
  const text = (/** @type {number} */ address) => memory.string(address).toString();
  let isTimed = false;
  return {
    is_windows: () => process.platform === 'win32',
    cores: () => require('node:os').availableParallelism(),
    getpid: () => process.pid,
    run_script(name, list, count) {
      const words = Array.from({ length: count }, (_, i) => text(memory.view.getUint32(list + 4 * i, true)));
      link.end({ script: { name: text(name), words } });
    },
    hold_signals: (held) => (held ? link.shared.hold() : link.shared.release()),
    timeout_start(seconds) {
      isTimed = true;
      link.shared.startClock();
      link.tell({ timeout: text(seconds) });
    },
    timeout_stop() {
      // If the main thread was first, it is ending the run.
      if (isTimed && !link.shared.stopClock()) sleep(Infinity);
      isTimed = false;
    },
    timeout_note(work) {
      if (!child) link.shared.note = text(work);
    },
  };
}

/**
 * The calls of wasm/digests.c.
 * @type {(memory: Memory) => Calls}
 */
function hashCalls(memory) {
  /** @type {Hash[]} */
  const hashes = [];
  return {
    hash_start: () => hashes.push(require('node:crypto').createHash('sha256')) - 1,
    hash_add: (hash, data, size) => void hashes[hash].update(memory.bytes(data, size)),
    hash_finish(hash, digest, size) {
      memory.answer(hashes[hash].digest(), digest, size);
      delete hashes[hash];
    },
  };
}

/**
 * The calls of wasm/child.c. A child's channel to its parent is its first.
 * @type {(memory: Memory, link: Link, setup: Setup, stackPointer: () => number) => Calls}
 */
function childCalls(memory, link, { child }, stackPointer) {
  const channels = child ? [new Channel(child.end, link.shared)] : [];
  return {
    child_start(run, context) {
      // The stack grows down from the program's data, so nothing below its pointer is in use.
      const stack = stackPointer(), copy = memory.buffer().slice(stack), [ours, end] = channelEnds();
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
}

/**
 * Runs the program, or one of its --jobs, on this thread.
 * @param {WebAssembly.Module} module
 * @param {Link} link
 * @param {Setup} setup
 */
export function runProgram(module, link, setup) {
  const missing = (/** @type {string} */ name) => ({ message: `${name} is missing`, hint: 'please report this' });
  const memory = new Memory(() => program.memory.buffer), files = new Descriptors(link, setup.terminals);
  /** @type {any} */
  const program = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: asImports({ ...processCalls(memory, link, setup), ...descriptorCalls(memory, files) }, 1),
    lookmeter: asImports({
      ...fileCalls(memory, files, link), ...systemCalls(memory, link, setup), ...hashCalls(memory),
      ...childCalls(memory, link, setup, () => program.__stack_pointer.value),
    }, -1),
    // The names of wasm/unreachable.txt.
    env: new Proxy({}, { get: (_, name) => () => link.end({ failure: missing(String(name)) }) }),
  }).exports;
  if (!setup.child) {
    program._initialize();
    return program.run();
  }
  const { run, context, stack, copy } = setup.child;
  program.memory.grow((stack + copy.byteLength - program.memory.buffer.byteLength) / PAGE_BYTES);
  memory.bytes(stack, copy.byteLength).set(new Uint8Array(copy));
  program.__stack_pointer.value = stack;
  program.run_child(run, context, 0);
}
