/** The entry of scripts/capture.mjs: captures each phase, saves the files and says how well each export matches. */
import path from 'node:path';
import { launch } from './browser.js';
import { BAD_MACHINE, Failure, causeOf, complain } from './failure.js';
import { reportMatches } from './match.js';
import { USAGE, readOptions } from './options.js';
import { fileNameOf, save } from './output.js';
import { capturePhase } from './phase.js';

async function main() {
  const options = readOptions();
  if (!options) return console.log(USAGE);
  const browser = await launch(options);
  const captures = [];
  try {
    captures.push(await capturePhase(browser, options, options.phases?.[0]));
    for (const phase of [...new Set(options.phases ?? captures[0].phases)].slice(1)) {
      captures.push(await capturePhase(browser, options, phase));
    }
  } finally {
    await browser.close();
  }
  save(options.output, captures);
  const stemOf = (/** @type {string} */ name) => path.join(options.output, fileNameOf(name));
  for (const { name, seconds, files } of captures) {
    console.log(`${stemOf(name)}{${Object.keys(files).join(',')}} at ${seconds} s on the page's clock`);
  }
  reportMatches(captures.map(({ name }) => `${stemOf(name)}.json`), options.timeout);
}

main().catch((error) => {
  const isKnown = error instanceof Failure;
  complain(`error: ${isKnown ? error.message : `the browser failed: ${causeOf(error)}`}`);
  complain(`  hint: ${isKnown ? error.hint : 'the page must not navigate or reload; a crash may be lack of memory'}`);
  process.exitCode = isKnown ? error.status : BAD_MACHINE;
});
