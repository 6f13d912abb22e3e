/** The entry of a worker thread, which runs the program or one of its --jobs. */
import { parentPort, workerData } from 'node:worker_threads';
import { runProgram } from './host.js';
import { Shared, sleep } from './shared.js';

/** @import { Link } from './run.js' */

const { setup, shared, port } = workerData;

/** @type {Link} */
const link = {
  shared: new Shared(shared),
  tell: (message, moved) => port.postMessage(message, moved),
  end(message) {
    // Memory may have run out with the gate held.
    if (!setup.child) link.shared.release();
    link.tell(message);
    sleep(Infinity);
  },
};

parentPort?.once('message', (module) => runProgram(module, link, setup));
