/** Works out the page's colour behind the canvas from its CSS. */

/**
 * The canvas, the elements under its middle and those that hold it, from the back to the front.
 * @param {HTMLCanvasElement} canvas
 * @returns {{element: Element, holds: boolean}[]}
 */
function layersBehind(canvas) {
  /** @type {Element[]} */
  const holders = [];
  for (let at = /** @type {any} */ (canvas); at; at = at.parentElement ?? at.parentNode?.host) holders.push(at);
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const stack = canvas.ownerDocument.elementsFromPoint(x + width / 2, y + height / 2);
  const under = stack.includes(canvas) ? stack.slice(stack.indexOf(canvas)) : [];
  const layers = [...new Set([...under, ...holders])].reverse();
  return layers.map((element) => ({ element, holds: holders.includes(element) }));
}

/**
 * Paints the page's colour behind the canvas.
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLCanvasElement} canvas
 * @returns {boolean} whether that one colour is all there is
 */
export function paintPage(context, canvas) {
  const fill = (/** @type {string} */ color) => {
    context.fillStyle = color;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  };
  const { colorScheme } = getComputedStyle(canvas.ownerDocument.documentElement);
  const isDark = colorScheme.includes('dark')
    && (!colorScheme.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);
  fill(isDark ? '#121212' : '#fff');
  const own = canvas.getBoundingClientRect();
  let isPlain = true;
  for (const { element, holds } of layersBehind(canvas)) {
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const covers = holds || (left <= own.left && top <= own.top && right >= own.right && bottom >= own.bottom);
    context.globalAlpha = holds ? 1 : Number(opacity);
    if (covers) fill(backgroundColor);
    if (covers && context.globalAlpha === 1 && backgroundColor.startsWith('rgb(')) isPlain = true;
    const showsMore = !covers || element.matches('img, video, canvas, svg, iframe');
    if (backgroundImage !== 'none' || (!holds && showsMore)) isPlain = false;
  }
  return isPlain;
}
