/** Calls the API as a user does, in the folder that test_api.py gives it. tsc checks this use of the types too. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import * as lookmeter from 'lookmeter';

const { LookmeterError, check, color, compare, diff, explain, init, look, measure, merge, render, solve } = lookmeter;

/**
 * Keeps a report as TypeScript, for tsc to hold against its type.
 * @template T
 * @param {string} type
 * @param {Promise<T>} pending
 */
async function typed(type, pending) {
  const report = await pending;
  fs.appendFileSync('reports.ts', `(${JSON.stringify(report)}) satisfies api.${type};\n`);
  return report;
}

// grey.png is all 100, and halves.png is 200 on the left and 0 on the right. Both are 40×20.
const grey = fs.readFileSync('grey.png'), halves = fs.readFileSync('halves.png');
const SCENE = 'card.json';

test('paths, URLs and buffers give the same numbers', async () => {
  const padded = new Uint8Array(grey.length + 7);
  padded.set(grey, 7);
  const inputs = ['grey.png', pathToFileURL('grey.png'), grey, padded.subarray(7), Uint8Array.from(grey).buffer];
  const { shots } = await typed('Report<api.Shot>', measure(inputs, { pixel: [1, 2] }));
  assert.deepEqual(shots.map((shot) => shot.measures.meanR), [100, 100, 100, 100, 100]);
  assert.deepEqual(shots.slice(2).map((shot) => shot.name), ['buffer', 'buffer-2', 'buffer-3']);
  assert.deepEqual(fs.readdirSync(process.env.TMPDIR ?? ''), []);
});

test('options take numbers, points, lists and pairs', async () => {
  const { shots } = await measure(halves, { region: [10, 0, 20, 20], pixel: [[0, 0], [39, 0]], ring: [2, 3] });
  const [{ measures }] = shots;
  assert.equal(measures.meanR, 100);
  assert.deepEqual(measures.pixels?.map(({ r }) => r), [200, 0]);
  assert.equal(measures.ring3?.radius, 3);
  const report = await typed('Report<api.RenderedShot>', render(fs.readFileSync(SCENE), {
    size: [8, 6], time: [0, 1], region: [0, 0, 2, 2], set: { paint: '#336699', level: 0.5 },
    images: false, shadows: false, overlays: true,
  }));
  assert.deepEqual(report.shots.map(({ time, size, image }) => [time, ...size, image]),
    [[0, 8, 6, null], [1, 8, 6, null]]);
  assert.equal(report.shots[0].measures.meanB, 0x99);
});

test('text is never a flag or a word of a shell', async () => {
  for (const name of ['--help', '-', '$(touch made) é "x"; &.png']) {
    fs.writeFileSync(name, grey);
    assert.equal((await measure(name)).shots[0].measures.meanR, 100);
  }
  await assert.rejects(render(SCENE, { phase: '--help' }), { code: 2, message: /--help/ });
  assert.ok(!fs.existsSync('made'));
});

test('a difference resolves, and bad input is thrown', async () => {
  assert.equal((await typed('DiffReport', diff(grey, halves))).passed, false);
  assert.equal((await diff(grey, 'grey.png', { tolerance: { changedCoverage: 0, 'ring10.*': 0 } })).passed, true);
  assert.equal((await diff(fs.readFileSync(SCENE), SCENE)).passed, true);
  const error = await measure('grey.png', { at: '1: 2' }).catch((thrown) => thrown);
  assert.ok(error instanceof LookmeterError);
  assert.deepEqual([error.code, error.place, error.reason], [2, '--at', '"1: 2" is not 2 numbers']);
  assert.match(error.hint ?? '', /^write them like/);
  await assert.rejects(measure(Buffer.from('text')), { code: 2, place: 'buffer' });
  await assert.rejects(check([]), { code: 2, message: /empty/ });
  await assert.rejects(check({ only: [] }), { code: 2, place: 'only' });
  await assert.rejects(measure(grey, { cwd: 'nowhere' }), { code: 2, place: 'cwd' });
  await assert.rejects(measure(grey, { pixelRatio: NaN }), { code: 2, place: 'pixelRatio' });
  // @ts-expect-error
  await assert.rejects(measure(grey, { pixelRation: 2 }), { code: 2, hint: 'did you mean --pixel-ratio?' });
  // @ts-expect-error
  await assert.rejects(measure(grey, { output: ['a', 'b'] }), { code: 2, place: 'output' });
  // @ts-expect-error
  await assert.rejects(measure(grey, halves), { code: 2, hint: /one array/ });
});

test('a run that is aborted or times out leaves nothing', async () => {
  const endless = { time: '0..9000:1', size: '1000x1000', output: 'stopped', jobs: 1 };
  await assert.rejects(render(SCENE, { ...endless, signal: AbortSignal.timeout(300) }), { name: 'TimeoutError' });
  await assert.rejects(render(SCENE, { ...endless, signal: AbortSignal.abort() }), { name: 'AbortError' });
  await assert.rejects(render(SCENE, { ...endless, timeout: 0.2 }), { code: 3, hint: /^allow more time/ });
  assert.ok(!fs.existsSync('stopped'));
});

test('a gate is made, passes, and fails with its cause', async () => {
  assert.deepEqual((await typed('InitReport', init(SCENE))).written, ['golden/card.json']);
  assert.equal((await check()).passed, true);
  const failed = await typed('CheckReport', check({ set: { paint: '#ffffff' }, output: 'out' }));
  assert.equal(failed.passed, false);
  assert.equal(failed.shots[0].causes?.[0].to, '#ffffff');
});

test('each other command resolves to its report', async () => {
  const swatch = await typed('ColorReport', color('#102030', { over: 'black', target: { b: 5 } }));
  assert.deepEqual(swatch.authored.rgb, [16, 32, 48]);
  assert.deepEqual((await typed('PixelReport', explain(SCENE, { pixel: [4, 4] }))).final, [128, 64, 32]);
  const factors = await typed('FactorsReport', explain(SCENE, { against: { paint: '#000000' }, measure: 'meanR' }));
  assert.equal(factors.factors[0].name, 'paint');
  assert.deepEqual((await typed('DiffReport', explain(SCENE, { against: fs.readFileSync(SCENE) }))).causes, []);
  const search = solve(SCENE, { vary: { level: '0..1:0.25' }, target: { '4 * level': 3 }, where: ['level >= 0'] });
  assert.deepEqual((await typed('SolveReport', search)).best?.values, { level: 0.75 });
  const comparison = compare([SCENE, fs.readFileSync(SCENE)], { frames: 1 });
  assert.equal((await typed('CompareReport', comparison)).shots[1].ratio, 1);
  assert.equal((await typed('ValuesReport', lookmeter.values(SCENE, { pattern: 'level' }))).values[0].value, 1);
  const edit = look('set', 'club.looks.json', { name: 'slow-blues', set: { 'levels.lasers': 0.25 } });
  assert.equal((await typed('LookReport', edit)).levels?.lasers, 0.25);
  await Promise.all(['1/2', '2/2'].map((shard) => render(SCENE, { time: [0, 1], shard, output: 'parts' })));
  assert.equal((await merge('parts')).shots.length, 2);
});
