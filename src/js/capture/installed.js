/** Finds Playwright and the browsers that are installed, on Linux, macOS and Windows. */
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';

/** @typedef {{platform: string, env: NodeJS.ProcessEnv, home: string, root: string}} Machine */
/** @typedef {{folder: string, version: string, install: string}} Playwright `folder` is playwright-core's */

// The first with page.clock.
const OLDEST_PLAYWRIGHT = [1, 45];
// Each depends on the next, which a strict package manager shows to nothing else.
const PACKAGES = ['@playwright/test', 'playwright', 'playwright-core'];
const ON_PATH = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge',
  'microsoft-edge-stable', 'msedge'];

/** @returns {Machine} */
const thisMachine = () => ({ platform: process.platform, env: process.env, home: os.homedir(), root: '/' });

/** @param {string} file */
export function isFile(file) {
  try {
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** @param {string} folder */
function entriesOf(folder) {
  try {
    return fs.readdirSync(folder).sort().map((name) => path.join(folder, name));
  } catch {
    return [];
  }
}

/**
 * Those of these programs that are on the PATH.
 * @param {string[]} names
 */
export function findOnPath(names, { platform, env } = thisMachine()) {
  const isWindows = platform === 'win32';
  const folders = (env.PATH ?? '').split(isWindows ? ';' : ':').filter(Boolean)
    .map((folder) => (isWindows ? folder.replaceAll('"', '') : folder));
  return names.flatMap((name) => folders.map((folder) => path.join(folder, isWindows ? `${name}.exe` : name)))
    .filter(isFile);
}

/**
 * @param {string} place a file whose imports are looked at
 * @param {string[]} chain
 */
function resolveChain(place, chain) {
  try {
    return chain.reduce((from, name) => createRequire(from).resolve(`${name}/package.json`), place);
  } catch {
    return undefined;
  }
}

/**
 * The project's own comes first, since the browser that it has downloaded is the one that its lock file pins.
 * @param {string} project a folder
 * @param {string} script this one, beside which the npm package has its own
 * @returns {Playwright[]} those that are new enough
 */
export function findPlaywrights(project, script) {
  const manifests = [...PACKAGES.map((_, i) => resolveChain(path.resolve(project, 'package.json'), PACKAGES.slice(i))),
    resolveChain(script, PACKAGES.slice(-1))];
  return manifests.flatMap((manifest, i) => {
    if (!manifest || manifests.indexOf(manifest) < i) return [];
    const { version } = JSON.parse(fs.readFileSync(manifest, 'utf8')), [major, minor] = version.split('.').map(Number);
    if ((major - OLDEST_PLAYWRIGHT[0] || minor - OLDEST_PLAYWRIGHT[1]) < 0) return [];
    const command = i < 2 ? 'playwright' : `playwright-core@${version}`;
    return [{ folder: path.dirname(manifest), version, install: `npx ${command} install chromium` }];
  });
}

/**
 * `playwright install --only-shell` leaves only the shell, in a folder beside the one that the browser would have.
 * @param {string} browser where Playwright expects it
 */
function shellsBeside(browser) {
  const [, cache, revision] = browser.match(/^(.*[/\\])chromium(-\d+)[/\\]/s) ?? [];
  return (cache ? entriesOf(`${cache}chromium_headless_shell${revision}`) : []).flatMap(entriesOf)
    .filter((file) => /^(chrome-headless-shell|headless_shell)(\.exe)?$/.test(path.basename(file)));
}

/**
 * Where installers put a browser without adding it to the PATH.
 * @param {Machine} machine
 */
function usualPlaces({ platform, env, home, root }) {
  if (platform === 'darwin') {
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].flatMap((name) =>
      [root, home].map((top) => path.join(top, 'Applications', `${name}.app`, 'Contents', 'MacOS', name)));
  }
  if (platform === 'win32') {
    const tops = [env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']].flatMap((top) => top || []);
    return ['Google/Chrome/Application/chrome.exe', 'Chromium/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe'].flatMap((file) => tops.map((top) => path.join(top, file)));
  }
  return ['opt/google/chrome/chrome', 'opt/microsoft/msedge/msedge', 'snap/bin/chromium']
    .map((file) => path.join(root, file));
}

/**
 * @param {string[]} expected where each Playwright would have its own
 * @returns {string[]} the best first
 */
export function findBrowsers(expected, machine = thisMachine()) {
  const files = [...expected.flatMap((file) => [file, ...shellsBeside(file)]), ...findOnPath(ON_PATH, machine),
    ...usualPlaces(machine)].filter(isFile);
  const real = files.map((file) => fs.realpathSync(file));
  return files.filter((_, i) => real.indexOf(real[i]) === i);
}
