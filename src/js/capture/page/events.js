/** @import { Queue } from './queue.js' */

/**
 * Queues the results that come as events: those of images and of XMLHttpRequest.
 * @param {Queue} queue
 */
export function queueEvents(queue) {
  /** @type {WeakMap<EventTarget, {events: Event[], end: (value?: unknown) => void}>} */
  const loads = new WeakMap();
  /** @type {(() => unknown)[]} */
  const earlyImages = [];

  /** @param {Event} event */
  function hold(event) {
    const target = /** @type {EventTarget} */ (event.currentTarget);
    const load = loads.get(target);
    if (!load || !event.isTrusted) return;
    const isRequest = target instanceof XMLHttpRequest;
    if (isRequest && event.type === 'readystatechange' && target.readyState !== target.DONE) return;
    event.stopImmediatePropagation();
    load.events.push(new (/** @type {typeof Event} */ (event.constructor))(event.type, event));
    if (!isRequest || event.type === 'loadend') load.end();
  }

  /**
   * @param {EventTarget} target
   * @param {string} name
   * @param {() => boolean} isLoading false if no event may ever come
   */
  function expect(target, name, isLoading) {
    loads.get(target)?.end();
    const load = { events: /** @type {Event[]} */ ([]), end() {} };
    const ended = new Promise((resolve) => Object.assign(load, { end: resolve }));
    loads.set(target, load);
    const deliver = () => {
      if (loads.get(target) !== load) return; // it has been delivered, or has started on another address
      loads.delete(target);
      for (const event of load.events) target.dispatchEvent(event);
    };
    const isRequest = target instanceof XMLHttpRequest;
    queue.add({ name, isDownload: true, isSureToEnd: isRequest, ready: async () => isLoading() && ended, deliver });
    if (!isRequest && document.readyState !== 'complete') earlyImages.push(() => load.events.length > 0 && deliver());
  }

  // The window's load event promises that the images asked for so far have had theirs.
  window.addEventListener('load', (event) => event.target === document && earlyImages.forEach((give) => give()), true);

  const source = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src'));
  Object.defineProperty(HTMLImageElement.prototype, 'src', {
    ...source,
    set(address) {
      source.set?.call(this, address);
      for (const type of ['load', 'error']) this.addEventListener(type, hold, true);
      expect(this, `the image ${String(address).slice(0, 80)}`,
        () => this.loading !== 'lazy' && this.hasAttribute('src') && this.ownerDocument.defaultView !== null);
    },
  });

  window.XMLHttpRequest = class extends XMLHttpRequest {
    #isAsync = true;

    constructor() {
      super();
      for (const type of ['readystatechange', 'load', 'error', 'abort', 'timeout', 'loadend']) {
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
      if (this.#isAsync) expect(this, 'an XMLHttpRequest', () => true);
    }
  };
}

/**
 * Queues what the layout observers report, which comes with the browser's real frames. react-three-fiber waits for one
 * before it makes its renderer.
 * @param {Queue} queue
 */
export function queueObservers(queue) {
  const realFrame = requestAnimationFrame.bind(window);
  // Observers report after a frame's callbacks, so by the second frame they have.
  const ready = () => new Promise((resolve) => realFrame(() => realFrame(resolve)));
  /** @type {(() => void)[]} */
  const reports = [];
  let isQueued = false;

  function awaitReports() {
    if (isQueued) return;
    isQueued = true;
    queue.add({
      name: 'the layout',
      ready,
      deliver() {
        isQueued = false;
        for (const report of reports.splice(0)) queueMicrotask(report);
      },
    });
  }

  const host = /** @type {any} */ (window);
  for (const name of ['ResizeObserver', 'IntersectionObserver']) {
    host[name] = class extends host[name] {
      #disconnections = 0;

      /**
       * @param {Function} callback
       * @param {object} [options]
       */
      constructor(callback, options) {
        super((/** @type {unknown[]} */ ...given) => {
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
