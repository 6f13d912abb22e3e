/** @import { Queue } from './queue.js' */

/**
 * @typedef {object} WorkerStart
 * @property {string} address of the app's own script
 * @property {boolean} isModule
 * @property {number} seed
 * @property {number} stream
 * @property {number} date
 */

/**
 * A script that prepares a worker and then runs the app's.
 * @param {string} setup
 * @param {WorkerStart} start
 */
export function workerScript(setup, start) {
  const prepare = `${setup}(${JSON.stringify(start)});`;
  const address = JSON.stringify(start.address);
  if (!start.isModule) return `${prepare}\nimportScripts(${address});`;
  // Imports run before the module's own statements.
  return `import ${JSON.stringify(`data:text/javascript,${encodeURIComponent(prepare)}`)};\nimport ${address};`;
}

/**
 * Gives each worker turns in the queue. In its turn it is told the time and finishes all that it was sent, and then its
 * messages are delivered. So a physics worker takes the same steps however fast the machine is.
 * @param {Queue} queue
 * @param {number} seed
 * @param {string} setup
 * @returns {() => void} queues a turn for every worker
 */
export function queueWorkers(queue, seed, setup) {
  // Such a page can share memory, and its threads then block on one another and would never end a turn.
  if (crossOriginIsolated) return () => {};
  const urlOf = (/** @type {string} */ text) => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
  /** @type {Set<() => void>} */
  const running = new Set();
  let streams = 0;

  /**
   * @param {URL} url
   * @param {boolean} isModule
   */
  function addressWithSetup(url, isModule) {
    const start = { address: url.href, isModule, seed, stream: ++streams, date: Date.now() };
    if (url.protocol !== 'blob:' && url.protocol !== 'data:') {
      url.search += `${url.search ? '&' : ''}lookmeter-worker=${encodeURIComponent(JSON.stringify(start))}`;
      return url.href;
    }
    // A copy, since the app may revoke its address as soon as the worker is made.
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.send();
    return urlOf(workerScript(setup, { ...start, address: urlOf(request.responseText) }));
  }

  window.Worker = class extends Worker {
    /** @type {MessageEvent[]} */
    #messages = [];
    #endTurn = () => {};
    #isQueued = false;
    #hasAnswered = false;

    /**
     * @param {string | URL} address
     * @param {WorkerOptions} [options]
     */
    constructor(address, options) {
      super(addressWithSetup(new URL(address, document.baseURI), options?.type === 'module'), options);
      this.addEventListener('message', (event) => this.#hold(event), true);
      // A worker whose script did not load will never answer.
      this.addEventListener('error', (event) => event instanceof ErrorEvent || this.#hasAnswered || this.#stop(), true);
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
        running.add(this.#queueTurn); // again, if it was late
        if (event.data.hasClosed) this.#stop();
        else this.#endTurn();
      } else if (event.isTrusted && running.has(this.#queueTurn)) {
        event.stopImmediatePropagation();
        this.#messages.push(new MessageEvent('message', { data: event.data, ports: [...event.ports] }));
      }
    }

    #queueTurn = () => {
      if (this.#isQueued || !running.has(this.#queueTurn)) return;
      this.#isQueued = true;
      queue.add({
        name: 'a worker',
        ready: () => new Promise((resolve) => {
          this.#endTurn = () => resolve(undefined);
          if (running.has(this.#queueTurn)) super.postMessage({ lookmeterDate: Date.now() });
          else this.#endTurn();
        }),
        onLate: () => this.#stop(),
        deliver: async () => {
          this.#isQueued = false;
          // Those that come meanwhile answer what the page sends now, and belong to the next turn.
          for (let left = this.#messages.length; left > 0 && this.#messages.length > 0; left--) {
            this.dispatchEvent(/** @type {MessageEvent} */ (this.#messages.shift()));
            await queue.idle();
          }
        },
      });
    };
  };

  return () => running.forEach((queueTurn) => queueTurn());
}
