/** @import { PreparedWindow } from './prepare.js' */

/**
 * Hides the canvas's content and all that lies in front of it.
 * @param {HTMLCanvasElement} canvas
 * @returns {() => void} shows them again
 */
export function showOnlyBehind(canvas) {
  const steps = 16;
  const page = canvas.ownerDocument;
  const all = [.../** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll('*'))];
  const focused = /** @type {HTMLElement | null} */ (page.activeElement);
  /** @type {(() => void)[]} */
  const undos = [];
  const set = (/** @type {HTMLElement} */ element, /** @type {string} */ property, /** @type {string} */ value) => {
    const { style } = element, text = element.getAttribute('style');
    if (!style) return;
    const rules = style.cssText, old = style.getPropertyValue(property), priority = style.getPropertyPriority(property);
    style.setProperty(property, value, 'important');
    undos.push(() => {
      style.setProperty(property, old, priority);
      if (style.cssText !== rules || element.getAttribute('style') === text) return;
      // The browser has spelled the same style in its own way.
      if (text === null) element.removeAttribute('style');
      else element.setAttribute('style', text);
    });
  };
  for (const element of [...all, canvas]) set(element, 'pointer-events', 'auto');

  /** @type {Set<Element>} */
  const holders = new Set();
  for (let at = /** @type {any} */ (canvas); at; at = at.parentElement ?? at.parentNode?.host) holders.add(at);
  const behind = new Set(holders);
  const { x, y, width, height } = canvas.getBoundingClientRect();
  for (let i = 0; i < steps * steps; i++) {
    const [column, row] = [i % steps + 0.5, Math.floor(i / steps) + 0.5];
    const stack = page.elementsFromPoint(x + width * column / steps, y + height * row / steps);
    if (stack.includes(canvas)) stack.slice(stack.indexOf(canvas)).forEach((element) => behind.add(element));
  }
  for (const element of all) set(element, 'visibility', behind.has(element) ? 'visible' : 'hidden');

  // The ::before and ::after of what holds the canvas are scrims in front of it, unless they are sent to the back.
  const sheet = page.documentElement.appendChild(page.createElement('style'));
  for (const pseudo of ['before', 'after']) {
    sheet.append(`[data-lookmeter-${pseudo}]::${pseudo} { visibility: hidden !important }`);
    for (const element of holders) {
      const isBehind = Number(getComputedStyle(element, `::${pseudo}`).zIndex) < 0;
      element.toggleAttribute(`data-lookmeter-${pseudo}`, !isBehind);
      undos.push(() => element.removeAttribute(`data-lookmeter-${pseudo}`));
    }
  }
  set(canvas, 'object-position', '-100000px 0'); // its own background stays
  return () => {
    sheet.remove();
    for (const undo of undos.reverse()) undo();
    focused?.focus?.({ preventScroll: true }); // what is hidden loses the focus
  };
}

/**
 * A copy of the app's last frame, which outlasts the next.
 * @param {HTMLCanvasElement} canvas
 */
export async function copyFrame(canvas) {
  const { frameOf, decode } =
    /** @type {PreparedWindow} */ (canvas.ownerDocument.defaultView).lookmeterCapture.lastFrames;
  const frame = await frameOf(canvas);
  return frame && decode(frame);
}

/**
 * Whether any of a frame lets the page show through.
 * @param {ImageBitmap | undefined} frame
 */
export function isSeeThrough(frame) {
  if (!frame) return false;
  const pen = new OffscreenCanvas(frame.width, frame.height).getContext('2d', { willReadFrequently: true });
  pen?.drawImage(frame, 0, 0);
  return Boolean(pen?.getImageData(0, 0, frame.width, frame.height).data.some((byte, i) => i % 4 === 3 && byte < 255));
}

/**
 * A frame over what lies behind its canvas, with one pixel for each of the canvas's.
 * @param {HTMLCanvasElement} canvas
 * @param {{frame?: ImageBitmap, screenshot?: string, behind?: string | CanvasImageSource}} given `screenshot` is a PNG,
 *   in base64, of the window after showOnlyBehind; `behind` is what the app says is there
 * @returns {Promise<{picture?: string, behind?: string | CanvasImageSource, behindPicture?: string}>} the first two as
 *   exportScene takes them; the pictures are data URIs
 */
export async function composePicture(canvas, { frame, screenshot, behind }) {
  // Capture holds back what createImageBitmap gives. A test's page has no such queue.
  const decode = /** @type {PreparedWindow} */ (window).lookmeterCapture?.lastFrames.decode ?? createImageBitmap;
  if (!frame) return { behind };
  const { width, height } = frame;
  const newPen = () => /** @type {CanvasRenderingContext2D} */ (
    Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', { willReadFrequently: true }));

  if (screenshot && !behind) {
    const shown = await decode(new Blob([Uint8Array.from(atob(screenshot), (char) => char.charCodeAt(0))]));
    const box = canvas.getBoundingClientRect();
    const scale = shown.width / innerWidth;
    const back = newPen();
    back.drawImage(shown, 0, 0, width, height); // for any part of the canvas that is outside the window
    back.drawImage(shown, box.x * scale, box.y * scale, box.width * scale, box.height * scale, 0, 0, width, height);
    behind = back.canvas;
  }
  const pen = newPen();
  pen.fillRect(0, 0, width, height);
  if (typeof behind === 'string') Object.assign(pen, { fillStyle: behind }).fillRect(0, 0, width, height);
  else if (behind) pen.drawImage(behind, 0, 0, width, height);
  const behindPicture = screenshot && pen.canvas.toDataURL('image/png');
  pen.drawImage(frame, 0, 0);
  return { picture: pen.canvas.toDataURL('image/png'), behind, behindPicture };
}
