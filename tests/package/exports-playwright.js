// Type-checked, and loaded by Playwright, in a project that has the package.
import { expect, test } from 'lookmeter/playwright';

test('the matcher has its type', async ({ page }) => {
  // @ts-expect-error
  await expect(page).toMatchLook(5);
  await expect(page).toMatchLook('page');
});
