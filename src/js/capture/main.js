/** The entry of scripts/capture.mjs: captures each phase, saves the files and says how well they match the browser. */
import path from 'node:path';
import { BAD_MACHINE, Failure, causeOf, complain, say, warnings } from './failure.js';
import { measureMatches } from './match.js';
import { USAGE, readOptions } from './options.js';
import { fileNameOf, save } from './output.js';
import { startProgress } from './progress.js';
import { captureAll } from './run.js';

const OLDEST_NODE = 20;

async function main() {
  if (parseInt(process.versions.node) < OLDEST_NODE) {
    throw new Failure(BAD_MACHINE, `${process.execPath} is Node ${process.versions.node}, which is too old`,
      `put Node ${OLDEST_NODE} or later on the PATH`);
  }
  const options = readOptions();
  if (!options) return console.log(USAGE);
  const { browser, captures } = await captureAll(options);
  save(options.output, captures);
  const tell = options.json ? () => {} : say;
  const saved = captures.map((capture) => ({ ...capture, stem: path.join(options.output, fileNameOf(capture.name)) }));
  for (const { stem, seconds, files } of saved) {
    tell(`${stem}{${Object.keys(files).join(',')}} at ${seconds} s on the page's clock`);
  }
  const matches = await measureMatches(saved, options, tell);
  if (!options.json) return;
  const listed = saved.map(({ name, seconds, skippedFrames, stem, files }, i) =>
    ({ name, seconds, skippedFrames, files: Object.keys(files).map((suffix) => stem + suffix), matches: matches[i] }));
  endProgress();
  console.log(JSON.stringify({ lookmeter: 1, browser, captures: listed, warnings }, null, 2));
}

/** @param {unknown} error */
function fail(error) {
  const { status, message, hint } = error instanceof Failure ? error : new Failure(BAD_MACHINE,
    `the browser failed: ${causeOf(error)}`, 'the page must not navigate or reload; a crash may be lack of memory');
  endProgress();
  if (process.env.LOOKMETER_ERRORS === 'json') {
    console.error(JSON.stringify({ error: { code: status, place: null, message, hint } }, null, 2));
  } else {
    complain(`error: ${message}\n  hint: ${hint}`);
  }
  process.exitCode = status;
}

const endProgress = startProgress();
main().then(endProgress, fail);
