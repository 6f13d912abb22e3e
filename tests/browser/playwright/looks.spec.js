// Run by test_playwright.py, in a project of its own. Playwright compiles it to CommonJS there.
import process from 'node:process';
import { mergeTests, test as plain } from '@playwright/test';
import { expect, prepareLooks, test as withLooks } from 'lookmeter/playwright';

const test = mergeTests(withLooks, plain.extend({
  open: ({ page }, use) => use((query = '') => page.goto(`/?paint=${process.env.PAINT ?? ''}&${query}`)),
}));

test('finale', async ({ page, open }) => {
  await open();
  await page.waitForTimeout(100);
  await page.getByRole('button').click();
  await expect(page.locator('output')).toHaveText('finale');
  await page.locator('input').fill('typed');
  const before = await page.content();
  await expect(page).toMatchLook('finale');
  expect(await page.content()).toBe(before);
  await expect(page.locator('input')).toBeFocused();

  await open('date');
  await expect(page.locator('canvas')).toMatchLook('later', { time: 0.5 });
});

test('page.clock', async ({ page, open }) => {
  await page.clock.pauseAt('2030-06-21T18:00:00Z');
  await open('date');
  await page.waitForLoadState('networkidle');
  await page.clock.runFor(200);
  await expect(page.locator('main')).toMatchLook('paused');
  expect(await page.evaluate(() => new Date().toISOString())).toBe('2030-06-21T18:00:00.200Z');
});

test('a test that gates no frame keeps real time', async ({ page, open }) => {
  await open();
  for (const text of await page.evaluate(() => [setTimeout, Math.random].map(String))) expect(text).toContain('native');
});

plain('misuse', async ({ page }) => {
  const refuses = (pending, words) => expect(pending).rejects.toThrow(words);
  await page.goto('/');
  await refuses(expect(page).toMatchLook('a'), 'import `test` as well as `expect`');
  await refuses(expect(page).not.toMatchLook('a'), 'cannot be used with .not');
  await prepareLooks(page, { clock: 'real', seed: 1 });
  await page.goto('/');
  await refuses(expect(page).toMatchLook('a', { timeout: 200 }), 'the frame keeps changing');
  await refuses(expect(page.locator('output')).toMatchLook('a', { timeout: 200 }), 'no visible WebGL canvas');

  const program = process.env.LOOKMETER;
  process.env.LOOKMETER = 'wasm';
  await refuses(expect(page).toMatchLook('a'), 'cannot draw, so "a" was not gated');
  process.env.LOOKMETER = program;

  await page.goto('/?still');
  await expect(page).toMatchLook('still');
});
