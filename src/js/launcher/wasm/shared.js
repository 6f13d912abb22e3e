/** What the threads of one run share. The program's thread never yields, so it waits on these cells. */

/**
 * GATE is HELD while the program makes or renames files, and SHUT once the main thread is ending the run. BELL counts
 * what was sent on any channel. CLOCK is 1 while --timeout runs. NOTE is the size of the text after the cells.
 */
const GATE = 0, BELL = 1, CLOCK = 2, NOTE = 3, CELLS = 4;
const OPEN = 0, HELD = 1, SHUT = 2;
const NOTE_BYTES = 1024;

/** @param {number} milliseconds */
export const sleep = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

export class Shared {
  constructor(buffer = new SharedArrayBuffer(4 * CELLS + NOTE_BYTES)) {
    this.buffer = buffer;
    this.cells = new Int32Array(buffer, 0, CELLS);
    this.text = Buffer.from(buffer, 4 * CELLS);
  }

  /** Never returns if the run is being ended. */
  hold() {
    if (Atomics.compareExchange(this.cells, GATE, OPEN, HELD) === SHUT) sleep(Infinity);
  }

  release() {
    Atomics.compareExchange(this.cells, GATE, HELD, OPEN);
  }

  /** Waits for the program to release the gate. It then makes and renames no more files. */
  shut() {
    while (Atomics.compareExchange(this.cells, GATE, OPEN, SHUT) === HELD) sleep(1);
  }

  ring() {
    Atomics.add(this.cells, BELL, 1);
    Atomics.notify(this.cells, BELL);
  }

  /** @param {() => boolean} isReady asked again at each ring */
  waitUntil(isReady) {
    for (let rings = Atomics.load(this.cells, BELL); !isReady(); rings = Atomics.load(this.cells, BELL)) {
      Atomics.wait(this.cells, BELL, rings);
    }
  }

  startClock() {
    Atomics.store(this.cells, CLOCK, 1);
  }

  get isTimed() {
    return Atomics.load(this.cells, CLOCK) === 1;
  }

  /** Whichever thread gets true has decided whether the run timed out. */
  stopClock() {
    return Atomics.exchange(this.cells, CLOCK, 0) === 1;
  }

  /** What the program is busy with. */
  get note() {
    return this.text.toString('utf8', 0, Atomics.load(this.cells, NOTE));
  }

  set note(work) {
    Atomics.store(this.cells, NOTE, this.text.write(work));
  }
}
