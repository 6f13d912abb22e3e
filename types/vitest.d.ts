// `import 'lookmeter/vitest'` gives Vitest's `expect` the matcher `toMatchLook`.
import 'vitest';
import type { Input, LookOptions } from './options.js';

declare module 'vitest' {
  interface Assertion<T = any> {
    /** Gates a picture, a scene or a recording against the golden of this name. Await it. */
    toMatchLook(name: string, options?: LookOptions): Promise<void>;
  }
}

/** The matcher itself, for `expect.extend`. */
export function toMatchLook(
  input: Input, name: string, options?: LookOptions): Promise<{ pass: boolean; message: () => string }>;
