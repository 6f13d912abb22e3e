// Playwright's `test` with the recorder in its pages, and its `expect` with the matcher `toMatchLook`.
import type {
  BrowserContext, Expect, ExpectMatcherState, Locator, MatcherReturnType, Page, PlaywrightTestArgs,
  PlaywrightTestOptions, PlaywrightWorkerArgs, PlaywrightWorkerOptions, TestType,
} from '@playwright/test';
import type { Input, LookOptions } from './options.js';

/** The option `lookmeter`, for `test.use` and the configuration's `use`. */
export interface LookSettings {
  /** Default: `stepped` in a test whose own body calls `toMatchLook`, and otherwise `real`. */
  clock?: 'stepped' | 'real';
  /** Of `Math.random`; null leaves it alone. Default: 1 with a stepped clock. */
  seed?: number | null;
  /** What `Date` says as a page loads. */
  date?: string | number | Date;
  /** Shows the page the driver's own extensions, limits and name. */
  unmasked?: boolean;
}

export interface PageLookOptions extends LookOptions {
  /** For a page or a locator: how many seconds its clock runs once it has loaded. Default: 0.1. */
  time?: number;
  /** For a page or a locator: how many milliseconds to wait for it to load, and again for a still frame. */
  timeout?: number;
}

/** Gates the canvas of a page or a locator, or a picture, a scene or a recording, against the golden of this name. */
export function toMatchLook(
  this: ExpectMatcherState, subject: Page | Locator | Input, name: string,
  options?: PageLookOptions): Promise<MatcherReturnType>;

export const expect: Expect<{ toMatchLook: typeof toMatchLook }>;

export const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & { lookmeter: LookSettings },
  PlaywrightWorkerArgs & PlaywrightWorkerOptions>;

/** For a context or a page that you open yourself. Await it before the app is loaded. */
export function prepareLooks(target: BrowserContext | Page, settings?: LookSettings): Promise<void>;
