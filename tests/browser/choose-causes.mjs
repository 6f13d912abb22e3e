// Usage: node choose-causes.mjs BROWSER PAGE
// Chooses each cause of a report in turn, and then the last again. Prints the outlines after each click, as JSON.
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

/** Runs in the page: the box of each outline as it is shown, in pixels of the picture under it. */
const findOutlines = () => [...document.querySelectorAll('.outlined')].flatMap((frame) => {
  const [picture, path] = [/** @type {HTMLImageElement} */ (frame.querySelector('img')), frame.querySelector('path')];
  if (!path) return [];
  const [all, box] = [picture.getBoundingClientRect(), path.getBoundingClientRect()];
  return [[box.left - all.left, box.top - all.top, box.width, box.height].map((x) =>
    x * picture.naturalWidth / all.width)];
});

const [executablePath, file] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: true });
  await page.goto(pathToFileURL(file).href);
  const causes = await page.locator('.cause').all();
  const seen = [];
  for (const cause of [...causes, ...causes.slice(-1)]) {
    await cause.click();
    seen.push({ text: await cause.textContent(), outlines: await page.evaluate(findOutlines) });
  }
  console.log(JSON.stringify(seen));
} finally {
  await browser.close();
}
