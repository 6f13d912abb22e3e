/** Chooses the build of lookmeter that this machine runs. */
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
const NATIVE_PACKAGE = '@lookmeter/linux-x64';

/** @param {string} manifest */
const versionIn = (manifest) => JSON.parse(fs.readFileSync(manifest, 'utf8')).version;

/** Node's report takes milliseconds, so it is asked only where musl is installed at all. */
const runsOnMusl = () => fs.existsSync('/lib/ld-musl-x86_64.so.1') &&
  !(/** @type {any} */ (process.report.getReport()).header.glibcVersionRuntime);

/** @returns {{file: string, lack?: undefined} | {file?: undefined, lack: string}} `lack` says why there is none */
function packagedProgram() {
  const { platform, arch } = process;
  if (platform !== 'linux' || arch !== 'x64') return { lack: `this is ${platform} on ${arch}` };
  if (runsOnMusl()) return { lack: 'this Linux has musl, not glibc' };
  let manifest;
  try {
    manifest = createRequire(import.meta.url).resolve(`${NATIVE_PACKAGE}/package.json`);
  } catch {
    return { lack: `the optional package ${NATIVE_PACKAGE} is not installed` };
  }
  const [theirs, ours] = [manifest, path.join(ROOT, 'package.json')].map(versionIn);
  if (theirs !== ours) return { lack: `${NATIVE_PACKAGE} is at ${theirs}, and lookmeter at ${ours}` };
  return { file: path.join(path.dirname(manifest), 'bin', 'lookmeter') };
}

/** @returns {{program: string, why?: string}} a native program, or a .wasm file and why it has come to that */
function findProgram() {
  const wasm = path.join(ROOT, 'build', 'wasm', 'lookmeter.wasm');
  const named = process.env.LOOKMETER;
  if (named) {
    // A bare name is for the PATH to find.
    const isBare = named === path.basename(named) && !named.endsWith('.wasm');
    const program = named === 'wasm' ? wasm : isBare ? named : path.resolve(named);
    return { program, why: process.env.LOOKMETER_WHY_WASM ?? 'the variable LOOKMETER asks for it' };
  }
  const { file, lack } = packagedProgram(), built = path.join(ROOT, 'build', 'lookmeter');
  return { program: file ?? (process.platform === 'linux' && fs.existsSync(built) ? built : wasm), why: lack };
}

/**
 * To run a command, spawn `file` with `[...args, ...words]` and `env`. `draws` is false for WebAssembly, which has no
 * GL.
 * @returns {{file: string, args: string[], env: NodeJS.ProcessEnv, draws: boolean}}
 */
export function programCommand() {
  const { program, why } = findProgram();
  /** @type {NodeJS.ProcessEnv} */
  const env = { ...process.env, LOOKMETER_SCRIPTS: process.env.LOOKMETER_SCRIPTS || path.join(ROOT, 'scripts') };
  if (program.endsWith('.wasm')) {
    const args = [fileURLToPath(new URL('main.js', import.meta.url))];
    Object.assign(env, { LOOKMETER: program, LOOKMETER_DRAWS: '0', LOOKMETER_WHY_WASM: why });
    return { file: process.execPath, args, env, draws: false };
  }
  // It may name this launcher, which would then start itself for ever.
  delete env.LOOKMETER;
  return { file: program, args: [], env, draws: true };
}
