// Usage: node inspect-report.mjs BROWSER PAGE FOLDER
// Opens a report, works its first slider, saves pictures of that in FOLDER, and prints what it saw as JSON.
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const [executablePath, file, folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, offline: true });
  /** @type {string[]} */
  const complaints = [];
  /** @type {string[]} */
  const requests = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);

  await page.locator('.overlay summary').first().click();
  const slider = page.locator('.slider').first();
  await slider.screenshot({ path: `${folder}/middle.png` });
  const box = await slider.boundingBox();
  if (!box) throw new Error('the slider is not shown');
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 10, box.y + box.height / 2);
  await page.mouse.up();
  await slider.screenshot({ path: `${folder}/dragged.png` });
  await page.keyboard.press('End');
  await slider.screenshot({ path: `${folder}/end.png` });

  await page.setViewportSize({ width: 390, height: 844 });
  const seen = await page.evaluate(() => ({
    title: document.title,
    headings: [...document.querySelectorAll('h3')].map((heading) => heading.textContent),
    pictureWidths: [...document.images].map((image) => image.naturalWidth),
    histogramHeights: [...document.querySelectorAll('.now')].map((path) => path.getBoundingClientRect().height),
    widthOnPhone: document.documentElement.scrollWidth,
  }));
  console.log(JSON.stringify({ ...seen, complaints, requests: requests.filter((url) => !url.startsWith('data:')) }));
} finally {
  await browser.close();
}
