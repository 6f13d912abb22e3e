#!/usr/bin/env node
/** The `lookmeter` command of the npm package. Each way of running is loaded only when taken, to start quickly. */
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { failMachine } from './exit.js';
import { programCommand } from './program.js';

const OLDEST_NODE = 20;

/**
 * Capture is JavaScript, so it runs in this process.
 * @param {ReturnType<typeof programCommand>} command
 */
async function runCapture({ file, env, draws }) {
  const script = path.resolve(env.LOOKMETER_SCRIPTS ?? '', 'capture.mjs');
  if (!fs.existsSync(script)) {
    return failMachine(`${script}: the capture script is missing`,
      'install lookmeter again, or set LOOKMETER_SCRIPTS to the folder that has it');
  }
  Object.assign(process.env, env, draws && { LOOKMETER: file });
  process.argv.splice(1, 2, script);
  await import(pathToFileURL(script).href);
}

/** Reports give commands to paste, and in a project this path works in any shell but cmd.exe. */
function ownName() {
  const installed = 'node_modules/.bin/lookmeter';
  return fs.existsSync(installed) ? installed : 'lookmeter';
}

/** @param {string[]} words */
async function main(words) {
  if (parseInt(process.versions.node) < OLDEST_NODE) {
    return failMachine(`${process.execPath} is Node ${process.versions.node}, which is too old`,
      `put Node ${OLDEST_NODE} or later on the PATH`);
  }
  const command = programCommand();
  if (words[0] === 'capture' && !words.includes('--help') && !words.includes('-h')) return runCapture(command);
  const { file, env, draws } = command, name = ownName();
  if (draws) return (await import('./native.js')).runNative(file, [name, ...words], env);
  (await import('./wasm/run.js')).runWasm(env.LOOKMETER ?? '', [name, ...words], { ...env, LOOKMETER_NAME: name });
}

main(process.argv.slice(2));
