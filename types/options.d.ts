// The options of each command. They are its flags in camelCase, and `lookmeter help COMMAND` describes them.
import type { WarningCode } from './warning-codes.js';

/** A path from `cwd`, or a file URL. */
export type Path = string | URL;
/** A file, or its contents. */
export type Input = Path | ArrayBufferView | ArrayBuffer;
export type OneOrMany<T> = T | readonly T[];
/** `[x, y]` in CSS pixels from the top left, or `'X,Y'`. */
export type Point = readonly [number, number] | string;
/** `[width, height]` in CSS pixels, or `'WxH'`. */
export type Size = readonly [number, number] | string;
/** A string that starts with `=` is an expression. */
export type Value = number | boolean | string | readonly number[];
/** `{ NAME: VALUE }`, or `'NAME=VALUE'` as on the command line. */
export type Pairs<T> = { readonly [name: string]: T } | OneOrMany<string>;
export type ToneMapping = 'none' | 'linear' | 'reinhard' | 'cineon' | 'aces' | 'agx' | 'neutral';

export interface RunOptions {
  /** The folder that paths start from. Default: this process's. */
  cwd?: Path;
  /** Stops the run, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

interface Timed extends RunOptions {
  /** Gives up after this many seconds, with the code 3. */
  timeout?: number;
}

interface Split {
  /** How many cores to use. Default: all. */
  jobs?: number;
  /** `'I/N'` does only that part, for `merge` to join. The report then lacks what needs all the shots. */
  shard?: string;
}

interface Drawn {
  gl?: 'osmesa' | 'egl';
  /** `false` draws every shot in full, and leaves the cache alone. */
  reuse?: boolean;
}

/** Which shots of a scene to take, and how. A name may also be `'all'`. */
export interface ShotOptions {
  phase?: OneOrMany<string>;
  camera?: OneOrMany<string>;
  look?: OneOrMany<string>;
  /** A looks file, in place of the scene's. */
  looks?: Input;
  viewport?: OneOrMany<string>;
  /** Seconds, or `'FROM..TO:STEP'`. */
  time?: OneOrMany<number | string>;
  /** The animation of a glTF model, by name or index. */
  animation?: string | number;
  /** Parameters, keys of the look, and named values such as `'sun.intensity'`. */
  set?: Pairs<Value>;
  size?: Size;
  pixelRatio?: number;
  toneMapping?: ToneMapping;
  exposure?: number;
  samples?: 1 | 4;
  shadows?: boolean;
  pipeline?: 'direct' | 'composer';
  /** `false` leaves out the scene's overlays. */
  overlays?: boolean;
}

export interface AreaOptions {
  /** The radii of the rings, in whole CSS pixels. Default: 10. */
  ring?: OneOrMany<number>;
  /** The centre of the rings. Default: the brightest pixel. */
  at?: Point;
  /** Measures only `[x, y, width, height]`. */
  region?: readonly [number, number, number, number] | string;
  /** The least R − B of a warm pixel. Default: 60. */
  warmThreshold?: number;
}

export type CaptureStep = { click: Point } | { key: string } | { wait: number };

export interface CaptureOptions extends Timed {
  /** Default: `captures`. */
  output?: Path;
  phase?: OneOrMany<string>;
  size?: Size;
  pixelRatio?: number;
  /** How many seconds the clock runs once the page is ready, or `'FROM..TO:STEP'`. */
  time?: number | string;
  /** A CSS selector, `'text=WORDS'` or a point. Clicks, keys and waits happen in the order of their options. */
  click?: OneOrMany<Point>;
  key?: OneOrMany<string>;
  wait?: OneOrMany<number>;
  /** Clicks, keys and waits, in any order. */
  steps?: readonly CaptureStep[];
  /** A CSS selector, or a number from 1. Default: the largest. */
  canvas?: string | number;
  base?: string;
  root?: Path;
  allowHost?: OneOrMany<string>;
  /** From the start of an address to the folder or file that answers it. */
  map?: Pairs<Path>;
  seed?: number;
  /** What `Date` says as the page loads, in ISO form. */
  date?: string;
  hud?: string;
  allowErrors?: boolean;
  driver?: 'auto' | 'mesa' | 'swiftshader' | 'gpu';
  /** Has the browser draw the frames that nobody sees too. */
  drawAll?: boolean;
  /** Shows the page the driver's own extensions, limits and name. */
  unmasked?: boolean;
  browser?: Path;
}

export interface RenderOptions extends Timed, Split, Drawn, ShotOptions, AreaOptions {
  /** `X.png`, a pattern such as `{phase}-{time}.png`, or a folder. Default: `out`. */
  output?: Path;
  /** `false` only measures. */
  images?: boolean;
  annotate?: boolean;
}

export interface MeasureOptions extends Timed, AreaOptions {
  pixelRatio?: number;
  /** Also gives the colour of these pixels. */
  pixel?: OneOrMany<Point>;
  /** Ignores the picture's colour profile. */
  raw?: boolean;
  annotate?: boolean;
  /** Where `annotate` writes. */
  output?: Path;
}

export interface CompareOptions extends Timed, Split, Drawn, ShotOptions, AreaOptions {
  output?: Path;
  /** The reference, such as `{ look: 'default' }`. */
  against?: string | { look: string } | { phase: string } | { camera: string } | { viewport: string };
  frames?: number;
  interval?: number;
}

interface CheckOutputs {
  /** A folder for `index.html`, `report.json` and the pictures. */
  output?: Path;
  junit?: Path;
  markdown?: Path;
}

export interface CheckOptions extends Timed, Split, Drawn, CheckOutputs {
  /** Writes the goldens. */
  update?: boolean;
  /** Only the shots or suites with this name. `*` and `?` are wildcards. */
  only?: OneOrMany<string>;
  set?: Pairs<Value>;
}

export interface DiffOptions extends Timed, Drawn, ShotOptions, AreaOptions {
  /** `X.png` for the heat map, or a folder. */
  output?: Path;
  /** The change allowed in each measure. A name may be a pattern. */
  tolerance?: Pairs<number>;
  raw?: boolean;
}

export interface ColorOptions extends RunOptions {
  over?: string;
  blending?: 'additive' | 'normal' | 'subtractive' | 'multiply' | 'none';
  opacity?: number;
  /** Finds the opacity that gives this, such as `{ rMinusB: 40 }`. */
  target?: string | { [measure in 'rMinusB' | 'luma' | 'r' | 'g' | 'b']?: number };
  toneMapping?: ToneMapping;
  exposure?: number;
}

export interface ExplainOptions extends Timed, Drawn, ShotOptions, AreaOptions {
  /** Lists the draws that made this pixel. */
  pixel?: Point;
  /** The reference: another file, or another look, phase, camera, viewport, time or value. */
  against?: Input | Pairs<Value>;
  measure?: string;
  average?: boolean;
  orders?: number;
  output?: Path;
}

export interface SolveOptions extends Timed, Split, Drawn, ShotOptions, AreaOptions {
  /** Names, or `{ NAME: 'LOW..HIGH:STEP' }`, where the step is optional. */
  vary: Pairs<string>;
  maximize?: string;
  minimize?: string;
  /** `{ EXPRESSION: VALUE }`. */
  target?: string | { readonly [expression: string]: number };
  /** A picture, or a suite with a golden. */
  match?: Input;
  golden?: string;
  tolerance?: number;
  where?: OneOrMany<string>;
  trialRatio?: number;
  output?: Path;
}

export interface ValuesOptions extends Timed, Drawn, ShotOptions {
  /** Part of a name, or a whole one with `*` and `?`. */
  pattern?: string;
}

export interface LookCommandOptions extends RunOptions {
  /** The look, for every verb but `list`. */
  name?: string;
  /** For `set`. */
  set?: Pairs<Value>;
  /** For `reset`. */
  section?: 'levels' | 'grade' | 'tint' | 'sequence' | 'params';
  /** For `save`: the new look's name. */
  as?: string;
}

export interface InitOptions extends Timed, Drawn {
  /** Adds the script, the ignore lines and the workflow to the project. */
  yes?: boolean;
}

export interface MergeOptions extends Timed, CheckOutputs {
  jobs?: number;
}

/** For `toMatchLook`: the keys of a shot in a suite. */
export interface LookOptions extends Omit<ShotOptions, 'looks' | 'set'>, AreaOptions {
  looks?: Path;
  set?: { readonly [name: string]: Value };
  pixel?: OneOrMany<Point>;
  raw?: boolean;
  average?: boolean;
  frames?: number;
  interval?: number;
  probes?: { readonly [name: string]: { type: string; [key: string]: unknown } };
  /** `false` keeps only the golden's numbers. */
  pictures?: boolean;
  /** The change allowed in each measure, such as `{ visibleCoverage: 0.5 }`. */
  tolerance?: { readonly [measure: string]: number };
  failOn?: OneOrMany<WarningCode | 'all'>;
  allow?: OneOrMany<WarningCode>;
  /** What must be true whatever the golden says, such as `'finale.meanLuma > 40'`. */
  expect?: OneOrMany<string | { name?: string; that: string }>;
}
