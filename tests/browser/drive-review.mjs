// Usage: node drive-review.mjs BROWSER ADDRESS SCREENSHOT NAME...
// Accepts those shots of a review, tries the same from another browser and from another page, finishes, and prints
// what it saw as JSON.
import { once } from 'node:events';
import http from 'node:http';
import { chromium } from 'playwright-core';

const [executablePath, address, screenshot, ...names] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const neighbour = http.createServer((_, response) => response.end(`<!doctype html><iframe src="${address}"></iframe>`));
try {
  const context = await browser.newContext({ viewport: { width: 1100, height: 900 } }), page = await context.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(address);
  const offered = await page.getByRole('button', { name: 'Accept' }).allTextContents();
  for (const name of names) {
    const answered = page.waitForResponse(/accept-/);
    await page.getByRole('button', { name: `Accept ${name}`, exact: true }).click();
    await answered;
    await page.getByText('Storing the golden').waitFor({ state: 'detached' });
  }
  const notes = await page.locator('.decision').allTextContents();
  await page.screenshot({ path: screenshot });

  const stranger = await browser.newPage();
  await stranger.goto(address);
  await stranger.getByText('You can look, but not accept').waitFor();
  const strangerButtons = await stranger.locator('.decision button:enabled, .review-bar button:enabled').count();

  // Another port of localhost, in the same browser.
  await once(neighbour.listen(0, '127.0.0.1'), 'listening');
  const other = await context.newPage();
  await other.goto(`http://127.0.0.1:${/** @type {any} */ (neighbour.address()).port}/`);
  const framedButtons = await other.frames()[1].locator('.decision').count();
  await other.evaluate((url) => Promise.allSettled([1, 2, 3, 4, 5].map((number) =>
    fetch(new URL(`accept-${number}`, url), { method: 'POST', mode: 'no-cors', credentials: 'include' }))), address);

  await page.reload();
  const status = await page.getByText(/of \d+ accepted/).textContent();
  await page.getByRole('button', { name: 'Finish' }).click();
  await page.getByText('The review has ended').waitFor();
  console.log(JSON.stringify({ offered, notes, status, strangerButtons, framedButtons, errors }));
} finally {
  neighbour.close();
  await browser.close();
}
