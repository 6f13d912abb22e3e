// node run-release.mjs REVISION FOLDER NAME...: exports each case or seed under that release of three.js, and takes
// Chromium's own screenshot of its page.
import { writeFileSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';

const [revision, folder, ...names] = process.argv.slice(2);
const beside = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url));
const three = revision === '185' ? 'three' : `three-r${revision}`;
const passes = `${three}/examples/jsm/postprocessing`;
const { outputFiles } = buildSync({
  entryPoints: [beside('release-page.js')],
  bundle: true,
  write: false,
  logLevel: 'error',
  alias: {
    three,
    // It is large and needs a recent three.js, so only its own cases get it.
    ...(!names.some((name) => /effects$/i.test(name)) && { postprocessing: beside('no-output-pass.js') }),
    'three/addons/postprocessing/EffectComposer.js': `${passes}/EffectComposer.js`,
    'three/addons/postprocessing/RenderPass.js': `${passes}/RenderPass.js`,
    'three/addons/postprocessing/OutputPass.js': Number(revision) < 155 ? beside('no-output-pass.js')
      : `${passes}/OutputPass.js`,
  },
});

// The browser draws with Mesa's llvmpipe, as lookmeter does, so that edges fall on the same pixels.
const browser = await chromium.launch({
  executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
  args: ['--use-gl=angle', '--use-angle=gles-egl', '--ignore-gpu-blocklist', '--force-color-profile=srgb'],
  env: { ...process.env, EGL_PLATFORM: 'surfaceless', LIBGL_ALWAYS_SOFTWARE: '1' },
});
try {
  const page = await browser.newPage({ viewport: { width: 160, height: 120 } });
  await page.setContent('<!doctype html><body>');
  await page.addScriptTag({ content: outputFiles[0].text });
  for (const name of names) {
    const files = await page.evaluate((given) => /** @type {any} */ (window).show(given), name);
    for (const [ending, text] of Object.entries(files)) writeFileSync(`${folder}/${name}.${ending}`, text);
    await page.screenshot({ path: `${folder}/${name}.page.png` });
  }
} finally {
  await browser.close();
}
