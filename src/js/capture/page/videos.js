/** @import { Queue } from './queue.js' */

/**
 * @typedef {object} Playback
 * @property {number} playbackRate as the app sees it
 * @property {number} defaultPlaybackRate
 * @property {Map<number, VideoFrameRequestCallback>} callbacks
 * @property {number} presentedFrames
 * @property {number} [shownTime] of the last frame that the callbacks were told of
 * @property {boolean} [isStepping] the seek that is under way is ours
 * @property {boolean} [isLate] it has kept the queue waiting in vain, and is left as it is
 */

/**
 * Puts video files on the page's clock. They play at a rate of 0, and are moved on after each frame. A camera or
 * another stream cannot be moved, and plays in real time. Call it before the timers are replaced.
 * @param {Queue} queue
 * @returns {(seconds: number) => void} queues a step for each video
 */
export function queueVideos(queue) {
  const [pollMs, presentMs] = [2, 250];
  const realTimeout = setTimeout.bind(window);
  const media = HTMLMediaElement.prototype, methods = HTMLVideoElement.prototype;
  const { requestVideoFrameCallback: request, cancelVideoFrameCallback: cancel } = methods;
  const real = Object.getOwnPropertyDescriptors(media);
  const rates = /** @type {const} */ (['playbackRate', 'defaultPlaybackRate']);
  /** @type {Map<HTMLVideoElement, Playback>} */
  const videos = new Map();
  let lastId = 2 ** 30; // above the browser's own

  /** @param {HTMLVideoElement} video */
  function isBusy(video) {
    const isFetching = video.networkState === video.NETWORK_LOADING;
    if (video.error || video.srcObject || !(isFetching || video.networkState === video.NETWORK_IDLE)) return false;
    const lacksData = video.readyState < video.HAVE_FUTURE_DATA && !video.ended;
    return video.seeking || (lacksData && (isFetching || !video.paused));
  }

  /** @param {HTMLVideoElement} video */
  async function untilIdle(video) {
    while (isBusy(video) && !videos.get(video)?.isLate) await new Promise((resolve) => realTimeout(resolve, pollMs));
  }

  /**
   * @param {HTMLVideoElement} video
   * @param {Playback} playback
   * @param {number} seconds
   */
  async function step(video, playback, seconds) {
    await untilIdle(video);
    if (video.paused || video.ended || !seconds || !playback.playbackRate || !video.seekable.length) return;
    const wanted = video.currentTime + seconds * playback.playbackRate;
    const time = video.loop ? wanted % video.duration : Math.min(wanted, video.duration);
    if (!(time <= video.seekable.end(video.seekable.length - 1))) return;
    // A seek may end before its picture can be read.
    const shown = new Promise((resolve) => request.call(video, resolve));
    playback.isStepping = true;
    video.currentTime = time;
    await untilIdle(video);
    await Promise.race([shown, new Promise((resolve) => realTimeout(resolve, presentMs))]);
    await untilIdle(video); // on reaching its last frame, the browser starts a loop again at once
  }

  /**
   * @param {HTMLVideoElement} video
   * @param {Playback} playback
   */
  function tellOfFrame(video, playback) {
    if (video.readyState < video.HAVE_CURRENT_DATA || video.currentTime === playback.shownTime) return;
    const now = performance.now(), callbacks = [...playback.callbacks.values()];
    if (callbacks.length === 0) return;
    playback.callbacks.clear();
    playback.shownTime = video.currentTime;
    const frame = {
      width: video.videoWidth, height: video.videoHeight, mediaTime: video.currentTime, presentationTime: now,
      expectedDisplayTime: now, presentedFrames: ++playback.presentedFrames,
    };
    for (const callback of callbacks) queueMicrotask(() => callback(now, frame));
  }

  /**
   * @param {HTMLVideoElement} video
   * @param {Playback} playback
   * @param {number} seconds
   */
  function queueStep(video, playback, seconds) {
    if (playback.isLate || video.srcObject) return;
    queue.add({
      name: 'a video', ready: () => step(video, playback, seconds), deliver: () => tellOfFrame(video, playback),
      onLate: () => (playback.isLate = true),
    });
  }

  /** @param {unknown} video */
  function follow(video) {
    if (!(video instanceof HTMLVideoElement)) return undefined;
    if (videos.has(video)) return videos.get(video);
    const { playbackRate, defaultPlaybackRate } = video;
    /** @type {Playback} */
    const playback = { playbackRate, defaultPlaybackRate, callbacks: new Map(), presentedFrames: 0 };
    videos.set(video, playback);
    for (const rate of rates) real[rate].set?.call(video, 0);
    for (const type of ['seeking', 'seeked']) {
      video.addEventListener(type, (event) => {
        if (playback.isStepping) event.stopImmediatePropagation();
        if (type === 'seeked') playback.isStepping = false;
      }, true);
    }
    return playback;
  }

  /** @param {unknown} video */
  function awaitLoad(video) {
    const playback = follow(video);
    if (playback) queueStep(/** @type {HTMLVideoElement} */ (video), playback, 0);
  }

  for (const rate of rates) {
    Object.defineProperty(media, rate, {
      get() {
        return videos.get(this)?.[rate] ?? real[rate].get?.call(this);
      },
      set(value) {
        const playback = videos.get(this);
        if (playback) playback[rate] = Number(value);
        else real[rate].set?.call(this, value);
      },
    });
  }
  Object.defineProperty(media, 'src', {
    set(address) {
      real.src.set?.call(this, address);
      awaitLoad(this);
    },
  });
  for (const name of /** @type {const} */ (['load', 'play'])) {
    const start = media[name];
    /** @type {any} */ (media)[name] = function () {
      awaitLoad(this);
      return start.call(this);
    };
  }
  window.addEventListener('loadstart', ({ target }) => awaitLoad(target), true);

  methods.requestVideoFrameCallback = function (callback) {
    const playback = follow(this), id = ++lastId;
    playback?.callbacks.set(id, callback);
    // The browser's call counts only if this is, or becomes, a stream.
    request.call(this, (...given) => this.srcObject && playback?.callbacks.delete(id) && callback(...given));
    return id;
  };
  methods.cancelVideoFrameCallback = function (id) {
    if (!videos.get(this)?.callbacks.delete(id)) cancel.call(this, id);
  };

  return (seconds) => videos.forEach((playback, video) => queueStep(video, playback, seconds));
}
