/** Playwright's runner on Mesa, its faster driver. bench/moment.py sets the variables. */
import process from 'node:process';
import { DRIVERS } from '../../src/js/capture/browser.js';

const { BROWSER, FOLDER, SIZE } = process.env;
const [width, height] = String(SIZE).split('x').map(Number), { args, env } = DRIVERS.mesa;

export default {
  timeout: 0,
  expect: { timeout: 0 },
  reporter: 'null',
  outputDir: `${FOLDER}/results`,
  snapshotPathTemplate: `${FOLDER}/{arg}{ext}`,
  use: {
    viewport: { width, height },
    launchOptions: { executablePath: BROWSER, args, env: { ...process.env, ...env } },
  },
};
