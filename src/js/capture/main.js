/** The entry of scripts/capture.mjs: captures each phase, saves the files and says how well they match the browser. */
import path from 'node:path';
import { launch } from './browser.js';
import { BAD_MACHINE, Failure, causeOf, complain, say } from './failure.js';
import { HostsNeeded } from './hosts.js';
import { reportMatches } from './match.js';
import { USAGE, readOptions } from './options.js';
import { fileNameOf, save } from './output.js';
import { WebgpuFailure, capturePhase } from './phase.js';

/** @import { Options } from './options.js' */
/** @import { Capture } from './phase.js' */

const OLDEST_NODE = 20;

/**
 * @param {Options} options
 * @param {boolean} withWebgpu
 * @returns {Promise<Capture[]>}
 */
async function captureAll(options, withWebgpu) {
  const browser = await launch(options, withWebgpu);
  try {
    const captures = [await capturePhase(browser, options, options.phases?.[0], options.needsHook)];
    for (const phase of [...new Set(options.phases ?? captures[0].phases)].slice(1)) {
      captures.push(await capturePhase(browser, options, phase, true));
    }
    return captures;
  } finally {
    await browser.close();
  }
}

/**
 * Starts another browser if the page turns out to need what the first was started without.
 * @param {Options} options
 * @param {boolean} withWebgpu
 * @returns {Promise<Capture[]>}
 */
const captureWithRetries = (options, withWebgpu) => captureAll(options, withWebgpu).catch((error) => {
  if (error instanceof HostsNeeded) {
    return captureWithRetries({ ...options, hosts: { ...options.hosts, allowed: undefined } }, withWebgpu);
  }
  if (error instanceof WebgpuFailure && !withWebgpu) return captureWithRetries(options, true);
  throw error;
});

async function main() {
  if (parseInt(process.versions.node) < OLDEST_NODE) {
    throw new Failure(BAD_MACHINE, `${process.execPath} is Node ${process.versions.node}, which is too old`,
      `put Node ${OLDEST_NODE} or later on the PATH`);
  }
  const options = readOptions();
  if (!options) return console.log(USAGE);
  const captures = await captureWithRetries(options, false);
  save(options.output, captures);
  const stemOf = (/** @type {string} */ name) => path.join(options.output, fileNameOf(name));
  for (const { name, seconds, files } of captures) {
    say(`${stemOf(name)}{${Object.keys(files).join(',')}} at ${seconds} s on the page's clock`);
  }
  reportMatches(captures.map((capture) => ({ ...capture, stem: stemOf(capture.name) })), options);
}

main().catch((error) => {
  const isKnown = error instanceof Failure;
  complain(`error: ${isKnown ? error.message : `the browser failed: ${causeOf(error)}`}`);
  complain(`  hint: ${isKnown ? error.hint : 'the page must not navigate or reload; a crash may be lack of memory'}`);
  process.exitCode = isKnown ? error.status : BAD_MACHINE;
});
