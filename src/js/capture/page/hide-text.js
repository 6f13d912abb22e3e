/** @import { PreparedWindow } from './prepare.js' */

/**
 * Takes the paint off all text in this document, for good. Layout, plates, borders and text shadows stay as they are.
 * It does not touch `color`, which a plate or an icon may follow through `currentColor`.
 */
export function hideText() {
  const { shadowRoots } = /** @type {PreparedWindow} */ (window).lookmeterCapture ?? {};
  const noPaint = {
    '-webkit-text-fill-color': 'transparent', '-webkit-text-stroke-color': 'transparent',
    'text-decoration-color': 'transparent', 'text-emphasis-color': 'transparent',
  };
  // A rule for ::first-letter or ::first-line splits the text, so only the elements that style them get one.
  const pseudos = ['::before', '::after', '::placeholder', '::file-selector-button', '::first-letter', '::first-line'];
  let marks = 0;

  /**
   * @param {string} selector
   * @param {object} values
   */
  const rule = (selector, values) =>
    `${selector} { ${Object.entries(values).map((pair) => `${pair.join(': ')} !important;`).join(' ')} }`;

  /**
   * Inline and important, which no rule of the page outranks.
   * @param {HTMLElement} element
   * @param {object} values
   */
  function force(element, values) {
    for (const [property, value] of Object.entries(values)) element.style?.setProperty(property, value, 'important');
  }

  /**
   * What removes the layers of a background that are cut to the shape of the text, and keeps the others.
   * @param {CSSStyleDeclaration} style
   */
  function noClippedBackground(style) {
    const clips = style.backgroundClip.split(', ');
    if (!clips.some((clip) => clip.includes('text'))) return undefined;
    const sizes = style.backgroundSize.split(/, (?![^(]*\))/);
    const emptied = clips.map((clip, i) => (clip.includes('text') ? '0 0' : sizes[i % sizes.length]));
    const color = clips.at(-1)?.includes('text') ? { 'background-color': 'transparent' } : {};
    return { 'background-size': emptied.join(), ...color };
  }

  /** @param {Document | ShadowRoot} root */
  function hideIn(root) {
    const rules = [rule('*, ::placeholder, ::file-selector-button, ::selection', noPaint),
      rule('::marker', { color: 'transparent' })];
    /** @type {(() => void)[]} */
    const changes = [];
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll('*'))) {
      const shadowRoot = element.shadowRoot ?? shadowRoots?.get(element);
      if (shadowRoot) hideIn(shadowRoot);
      const style = getComputedStyle(element);
      const own = element instanceof SVGTextContentElement
        ? { visibility: 'hidden' } : { ...noPaint, ...noClippedBackground(style) };
      changes.push(() => force(element, { ...own, transition: 'none' }));
      for (const pseudo of pseudos) {
        const part = getComputedStyle(element, pseudo);
        const isText = pseudo.startsWith('::first');
        const hasOwnPaint = isText
          ? part.webkitTextFillColor !== style.webkitTextFillColor || part.webkitTextStroke !== style.webkitTextStroke
          : part.content !== 'none' && part.content !== 'normal';
        const background = noClippedBackground(part);
        if (!hasOwnPaint && !background) continue;
        const mark = `data-lookmeter-text-${++marks}`;
        changes.push(() => element.setAttribute(mark, ''));
        rules.push(rule(`[${mark}]${pseudo}`, { ...noPaint, ...background, transition: 'none' }));
      }
    }
    // Only now, since each change would make the next reading lay the page out again.
    for (const change of changes) change();
    // Important rules in the first layer outrank all others. An element at the start of a shadow root would change
    // what :first-child matches, so there the sheet is adopted.
    const text = `@layer { ${rules.join('\n')} }`;
    if (root instanceof Document && root.head) {
      root.head.prepend(Object.assign(document.createElement('style'), { textContent: text }));
    } else {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
    }
  }

  hideIn(document);
}
