/** The `prepare` script of package.json. It builds the program when npm installs this repository from a Git URL. */
import { spawnSync } from 'node:child_process';

/** @param {string[]} words */
function run(...words) {
  // The outer make, if there is one, may have other ideas of where to build.
  const env = { CFLAGS: '-O2', ...process.env, MAKEFLAGS: '', MAKELEVEL: '0', BUILD: 'build' };
  const { status, error } = spawnSync(words[0], words.slice(1), { stdio: 'inherit', env });
  if (error) console.error(`${words[0]} did not start: ${error.message}`);
  if (status !== 0) process.exit(1);
}

// npm sets this when it packs or links the folder for another project, and not for `npm install` inside it.
if (process.env.npm_package_resolved) {
  if (process.platform !== 'linux') {
    console.error('lookmeter builds from Git only on Linux. Install the tarball that `make npm` writes there.');
    process.exit(1);
  }
  // npm hides this script's output, so sudo would ask for a password without saying why.
  run('scripts/install-deps', ...(process.getuid?.() === 0 ? [] : ['--check']), 'build', 'run');
  run('make');
}
