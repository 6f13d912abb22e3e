/** `import 'lookmeter/vitest'` gives Vitest's `expect` the matcher `toMatchLook`. */
import path from 'node:path';
import { expect } from 'vitest';
import { misuse } from '../api/error.js';
import { gateLook } from './gate.js';

/** @import { Input, LookOptions } from '../../../types/index.js' */

/**
 * Vitest's modes are `all` with -u, `none` in CI, and otherwise `new`.
 * @type {Record<string, import('./gate.js').Gate['update']>}
 */
const UPDATES = { all: 'changed', new: 'missing', none: 'none' };

/**
 * Otherwise the test would pass before the frame had been looked at.
 * @param {import('vitest').TestContext | undefined} context
 * @param {Promise<unknown>} pending
 */
function insistOnAwait(context, pending) {
  let isSettled = false;
  pending.catch(() => {}).then(() => (isSettled = true));
  context?.onTestFinished(() => {
    if (!isSettled && !context.signal?.aborted) throw misuse('toMatchLook', 'was not awaited', 'put await before it');
  });
}

/**
 * @this {any} Vitest's MatcherState
 * @param {Input} input
 * @param {string} name
 * @param {LookOptions} [options]
 */
export async function toMatchLook(input, name, options) {
  const { isNot, testPath, snapshotState, task } = this;
  if (isNot) throw misuse('toMatchLook', 'cannot be used with .not', 'to test that two files differ, use diff()');
  const update = UPDATES[snapshotState?.snapshotUpdateState ?? snapshotState?._updateSnapshot];
  if (!testPath || !update) throw misuse('toMatchLook', 'was called outside a test', 'await it in the test itself');
  const fromRoot = path.relative('.', testPath).split(path.sep).filter((part) => part !== '..').join(path.sep);
  const pending = gateLook({
    input, name, options, update,
    folder: path.join(path.dirname(testPath), '__looks__', path.basename(testPath)),
    output: path.join('out', 'looks', fromRoot.replace(':', '')),
    signal: task?.context?.signal,
  });
  insistOnAwait(task?.context, pending);
  const verdict = await pending;
  if (verdict.passed && verdict.written) console.log(verdict.message);
  const advice = verdict.missing ? 'Run Vitest outside CI, or with -u,' : 'If the change is meant, run Vitest with -u,';
  const canUpdate = verdict.missing ? update === 'none' : update !== 'changed';
  const message = canUpdate ? `${verdict.message}\n${advice} and commit the golden.` : verdict.message;
  return { pass: verdict.passed, message: () => message };
}

expect.extend({ toMatchLook });
