// Type-checked, and run by Vitest, in a project that has the package. Without types, the expected errors vanish.
import { LookmeterError, color } from 'lookmeter';
import manifest from 'lookmeter/package.json' with { type: 'json' };
import schema from 'lookmeter/schemas/scene.schema.json' with { type: 'json' };
import { exportScene } from 'lookmeter/three-export';
import 'lookmeter/vitest';
import { expect, test } from 'vitest';

test('each export is there', async () => {
  expect([manifest.name, schema.type]).toEqual(['lookmeter', 'object']);
  expect(expect('a.png').toMatchLook).toBeTypeOf('function');
  expect(exportScene).toBeTypeOf('function');
  await expect(color('no colour')).rejects.toBeInstanceOf(LookmeterError);
});

export function wrongly() {
  // @ts-expect-error
  color(5);
  // @ts-expect-error
  exportScene(5);
}
