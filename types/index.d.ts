// Each command as a function, which resolves to its report. A check that fails resolves too.
import type * as O from './options.js';
import type * as R from './reports.js';

export type * from './options.js';
export type * from './reports.js';
export type * from './warning-codes.js';

/** Bad input, or a failure of the machine. */
export class LookmeterError extends Error {
  constructor(failure: { code: number; message: string; place?: string | null; hint?: string | null });
  /** The exit status: 2 for bad input or usage, 3 for a failure of the machine or a timeout. */
  code: 2 | 3;
  /** The file and the place in it, or the flag. */
  place: string | null;
  /** What went wrong. `message` joins the place, this and the hint. */
  reason: string;
  /** A way out. */
  hint: string | null;
}

/** Records the frame of a built app's folder, an HTML file or an http(s) address. */
export function capture(page: O.Path, options?: O.CaptureOptions): Promise<R.CaptureReport>;

/** Renders a recording, a scene, a three.js export or a glTF model, and measures it. */
export function render(scene: O.Input, options?: O.RenderOptions): Promise<R.Report<R.RenderedShot>>;

/** Measures PNG, JPEG or WebP pictures. */
export function measure(images: O.OneOrMany<O.Input>, options?: O.MeasureOptions): Promise<R.Report<R.Shot>>;

/** Ranks the looks, phases or cameras of a scene, or two scenes, by brightness over time. */
export function compare(
  scenes: O.Input | readonly [O.Input, O.Input], options?: O.CompareOptions): Promise<R.CompareReport>;

/** Runs suites, by default those in `golden/`. See the report's `passed`. */
export function check(options?: O.CheckOptions): Promise<R.CheckReport>;
export function check(suites: O.OneOrMany<O.Path> | undefined, options?: O.CheckOptions): Promise<R.CheckReport>;

/** Says how `b` differs from `a`. See the report's `passed`. */
export function diff(a: O.Input, b: O.Input, options?: O.DiffOptions): Promise<R.DiffReport>;

/** Says where a CSS colour lands, and what it does to a background. */
export function color(css: string, options?: O.ColorOptions): Promise<R.ColorReport>;

/** Lists what made a pixel. */
export function explain(scene: O.Input, options: O.ExplainOptions & { pixel: O.Point }): Promise<R.PixelReport>;
/** Names what changed since another file. */
export function explain(scene: O.Input, options: O.ExplainOptions & { against: O.Input }): Promise<R.DiffReport>;
/** Splits the change in a measure among the settings that differ. */
export function explain(
  scene: O.Input, options: O.ExplainOptions & { against: O.Pairs<O.Value> }): Promise<R.FactorsReport>;

/** Searches for the values that score best. See the report's `solved`. */
export function solve(scene: O.Input, options: O.SolveOptions): Promise<R.SolveReport>;

/** Lists the names that `set` and `vary` take. */
export function values(scene: O.Input, options?: O.ValuesOptions): Promise<R.ValuesReport>;

/** Lists, resolves or edits the looks of a looks file, or of a scene that names one. */
export function look(
  verb: 'list' | 'resolve' | 'set' | 'reset' | 'revert' | 'save' | 'bake', file: O.Path,
  options?: O.LookCommandOptions): Promise<R.LookReport>;

/** Writes a first suite and its goldens. */
export function init(options?: O.InitOptions): Promise<R.InitReport>;
export function init(files: O.OneOrMany<O.Path> | undefined, options?: O.InitOptions): Promise<R.InitReport>;

/** Joins shards. It resolves to the report of the command that they ran. */
export function merge<T extends R.Report<unknown> = R.Report>(
  reports: O.OneOrMany<O.Input>, options?: O.MergeOptions): Promise<T>;
