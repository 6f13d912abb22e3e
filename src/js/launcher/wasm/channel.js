/** Bytes between two threads, read without an event loop. */
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';

/** @import { MessagePort } from 'node:worker_threads' */
/** @import { Shared } from './shared.js' */

/** @typedef {{port: MessagePort, closed: Int32Array}} End its `port` must be transferred */

/** @returns {End[]} */
export function channelEnds() {
  const { port1, port2 } = new MessageChannel();
  const closed = new Int32Array(new SharedArrayBuffer(4));
  return [{ port: port1, closed }, { port: port2, closed }];
}

export class Channel {
  /**
   * @param {End} end
   * @param {Shared} shared
   */
  constructor({ port, closed }, shared) {
    this.port = port;
    this.closed = closed;
    this.shared = shared;
    this.unread = new Uint8Array();
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    // Posting a view would copy all the memory behind it.
    const copy = new Uint8Array(bytes);
    if (copy.length > 0) this.port.postMessage(copy, [copy.buffer]);
    this.shared.ring();
  }

  /** What was sent before can still be read. */
  close() {
    Atomics.store(this.closed, 0, 1);
    this.shared.ring();
  }

  /** Whether `read` would return at once. */
  isReady() {
    const wasClosed = Atomics.load(this.closed, 0) === 1;
    if (this.unread.length === 0) this.unread = receiveMessageOnPort(this.port)?.message ?? this.unread;
    return this.unread.length > 0 || wasClosed;
  }

  /**
   * @param {Uint8Array} room
   * @returns {number} how many bytes were read, which is 0 only at the end
   */
  read(room) {
    this.shared.waitUntil(() => this.isReady());
    const bytes = this.unread.subarray(0, room.length);
    room.set(bytes);
    this.unread = this.unread.subarray(bytes.length);
    return bytes.length;
  }
}
