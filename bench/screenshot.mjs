/** The least that a browser needs for a picture of a page: node screenshot.mjs BROWSER ADDRESS WxH FILE */
import { chromium } from 'playwright-core';
import { DRIVERS } from '../src/js/capture/browser.js';

const [executablePath, address, size, path] = process.argv.slice(2);
const [width, height] = size.split('x').map(Number), { args, env } = DRIVERS.mesa;
const browser = await chromium.launch({ executablePath, args, env: { ...process.env, ...env } });
const page = await browser.newPage({ viewport: { width, height } });
// One frame is drawn, so the work does not grow with the time that the screenshot takes.
await page.addInitScript(`{
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => request((now) => {
    if (!window.isDrawn) draw(now);
    window.isDrawn = true;
  });
}`);
await page.goto(address);
await page.waitForFunction('window.isDrawn', undefined, { polling: 20 });
await page.screenshot({ path });
console.log(process.uptime()); // the seconds from start to the picture
await browser.close();
