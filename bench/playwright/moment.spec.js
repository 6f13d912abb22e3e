import process from 'node:process';
import { expect, test } from '@playwright/test';

test('a moment', async ({ page }) => {
  await page.clock.pauseAt('2000-01-01T12:00:00Z');
  await page.goto(String(process.env.PAGE));
  await page.clock.runFor(1000 * Number(process.env.CLOCK_SECONDS));
  await expect(page).toHaveScreenshot('moment.png');
});
