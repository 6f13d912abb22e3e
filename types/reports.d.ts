// What each command resolves to: its `--json` report. docs/report.md and the commands' pages describe the keys.
import type { WarningCode } from './warning-codes.js';

type Rgb = [number, number, number];
/** `[x, y, width, height]` in CSS pixels. */
type Rect = [number, number, number, number];

export interface Warning {
  code: WarningCode;
  message: string;
  objects?: string[];
  /** The figures that the message is made from. `schemas/warning.schema.json` gives them for each code. */
  evidence?: Record<string, any>;
  /** For `unsupported`: what is not drawn. */
  feature?: string;
}

interface Levels { r: number; g: number; b: number; rMinusB: number; luma: number }
export interface Ring extends Levels { center?: [number, number]; radius: number }

/** Levels run from 0 to 255, and a coverage is a percentage of the pixels. */
export interface Measures {
  meanLuma: number;
  meanR: number;
  meanG: number;
  meanB: number;
  lumaP5: number;
  lumaP50: number;
  lumaP95: number;
  warmCoverage: number;
  clippedCoverage: number;
  whiteCoverage: number;
  blackCoverage: number;
  pixels?: (Levels & { at: [number, number] })[];
  [ring: `ring${number}`]: Ring | null;
  [probe: string]: any;
}

export interface Shot {
  name: string;
  phase: string | null;
  camera: string | null;
  look: string | null;
  image: string | null;
  /** In the picture's own pixels. */
  size: [number, number];
  pixelRatio: number;
  region?: Rect;
  warmThreshold?: number;
  raw?: boolean;
  measures: Measures;
  /** For each probe that is null, why. */
  unmeasured?: Record<string, string>;
  warnings: Warning[];
  annotatedImage?: string;
  falseColorImage?: string;
}

export interface RenderedShot extends Shot {
  scene: string;
  viewport: string | null;
  time: number;
  animation?: string;
  looksFile?: string;
  editsFile?: string | null;
  lookEdited?: boolean;
  set: Record<string, any>;
  renderer: { toneMapping: string; exposure: number; samples: number; shadows: boolean; pipeline: string };
  framedCamera: boolean;
  defaultLights: boolean;
  defaultEnvironment?: string;
  /** How the unchanged frame compares with the browser's own picture of it. */
  browser?: { matches: boolean; within2Levels: number; meanLuma: number };
  counts: { draws: number; triangles: number };
}

/** A picture, or a scene that was rendered. */
export type AnyShot = Shot & Partial<RenderedShot>;

export interface Report<S = AnyShot> {
  lookmeter: 1;
  version: string;
  gl?: { backend: string; mesa: string; driver: string };
  shots: S[];
  warnings: Warning[];
  /** The shots that an earlier run had drawn. */
  reused?: string[];
  shard?: Record<string, any>;
}

export interface Cause {
  object: string | null;
  objects?: string[];
  property: string | null;
  from: any;
  to: any;
  /** The part of the change that undoing it takes back, or null if it cannot be undone. */
  share: number | null;
  estimated?: boolean;
  shareThere?: number;
  summary: string;
  rect?: Rect | null;
  outline?: string;
}

interface Causes {
  /** The largest first. */
  causes?: Cause[];
  unexplained?: number;
  causeFrames?: number;
  causesNote?: string;
}

export interface Difference<N = number> {
  visibleCoverage: N;
  deltaEMean: N;
  deltaEP99: N;
  deltaEMax: N;
  changedCoverage: N;
}

interface Finding {
  summary: string | null;
  boxes: { rect: Rect; coverage: number; deltaE: number; change: string }[];
}

export interface DiffReport extends Report, Causes, Finding {
  passed: boolean;
  /** Null if the sizes differ. */
  difference: Difference | null;
  changes: Record<string, {
    from: number | null; to: number | null; change: number | null; tolerance: number | null; passed: boolean;
    [more: string]: unknown;
  }>;
  heatMap: string | null;
}

interface Average {
  frames: number;
  lumaRange: [number, number];
  lumaError: number | null;
  roughMeasures: string[];
  sampling: { start: number; span: number; pixelRatio: number; times: number[]; luma: number[] };
}

export interface ComparedShot extends RenderedShot, Average {
  ratio: number | null;
  rank: number;
  reference: string;
  title: string | null;
}

export interface CompareReport extends Report<ComparedShot> {
  against: { axis: string; name: string };
}

export interface Check {
  name: string;
  passed: boolean;
  message: string;
  suite: string;
  kind: 'expect' | 'golden' | 'picture' | 'warnings';
  shots: string[];
}

export interface CheckedShot extends AnyShot, Causes, Partial<Average> {
  suite: string;
  command: string;
  picture?: Difference<number | null> & Partial<Finding> & {
    file: string; size: [number, number] | null; time?: number; newDigest?: boolean;
    withoutNoise?: Record<string, any>;
  };
  ringsAtGolden?: Record<string, Ring | null>;
  views?: { probes: string; falseColor: string; golden?: string; current?: string; heat?: string; closeUp?: string };
  histogram?: number[];
  goldenHistogram?: number[];
}

export interface CheckReport extends Report<CheckedShot> {
  passed: boolean;
  checks: Check[];
  leftOut?: { shots: string[]; checks: string[] };
  updates?: { file: string; blocked: boolean; changed: boolean; notes: string[] }[];
}

/** It lacks the keys of a check if the suite was there already. */
export interface InitReport extends Report<CheckedShot>, Partial<Omit<CheckReport, keyof Report>> {
  /** The files that were written or added to, apart from the goldens. */
  written: string[];
  /** What `yes` would add. */
  offers: { file: string; lines: string[] }[];
  notes: string[];
}

export interface Swatch { rgb: Rgb; rMinusB: number; luma: number; warmthPerLuma: number | null }

export interface ColorReport extends Report<never> {
  toneMapping: string;
  exposure: number;
  authored: Swatch;
  builtIn: Swatch;
  raw: Swatch;
  over?: Swatch;
  debt?: number;
  blending?: string;
  opacity?: number;
  result?: Swatch;
  rawResult?: Swatch;
  target?: { measure: string; value: number };
  reachable?: boolean;
  alreadyPast?: boolean;
  requiredOpacity?: number | null;
  ceiling?: number;
  reachedAt?: number | null;
  reached?: Swatch;
  closest?: { opacity: number; value: number };
  suggestion?: string | null;
  suggestionOpacity?: number;
  suggestionResult?: Swatch;
  suggestionDeltaE?: number;
}

interface Step { before: Rgb; after: Rgb; [more: string]: any }

export interface PixelReport extends Report<RenderedShot> {
  pixel: [number, number];
  background: Rgb;
  draws: (Step & { object: string; path: string })[];
  rejected: { object: string; reason: 'depth' | 'discard'; [more: string]: any }[];
  grade: Step | null;
  overlays: (Step & { name: string; alpha: number })[];
  /** `schemas/shading.schema.json` describes it. */
  shading: Record<string, any> | null;
  final: Rgb;
}

interface Effect { name: string; effect: number; error: number }

export interface FactorsReport extends Report<RenderedShot & Partial<Average>> {
  measure: string;
  from: number;
  to: number;
  factors: (Effect & { group: string; from: any; to: any })[];
  groups: Effect[];
  method: { orders: number | null; moments: number; span: number | null; frames: number; pixelRatio: number };
}

export interface Candidate { values: Record<string, number>; score: number; flags: string }

export interface SolveReport
  extends Report<RenderedShot & { score: number; values: Record<string, number>; match?: Difference & Finding }> {
  solved: boolean;
  bracketed?: boolean;
  best: Candidate | null;
  runnersUp: Candidate[];
  nearest?: Candidate & { unmet: string[] };
  evaluated: number;
  confirmed: number;
  trialPixelRatio: number;
  scoreRange: [number, number] | null;
  objective: { goal: string; [more: string]: any };
  vary: { name: string; low: number; high: number; step: number | null }[];
  where: { expression: string; unmetBy: number }[];
}

export interface ValuesReport extends Report<never> {
  values: { name: string; value: any; fixed: boolean; objects?: number; differs?: boolean }[];
  omitted: number;
}

interface LookHeading {
  name: string;
  title: string | null;
  absolute: boolean;
  saved: boolean;
  edited: boolean;
  edits: string[];
}

/** It has `looks`, or else the keys of one look. */
export interface LookReport extends Report<never>, Partial<LookHeading> {
  looksFile: string;
  editsFile: string | null;
  bakedFrom: string | null;
  looks?: LookHeading[];
  levels?: Record<string, number>;
  grade?: Record<string, number>;
  tint?: { color: any; linear: Rgb; luminance: number } | null;
  sequence?: Record<string, any> | null;
  params?: Record<string, any>;
}

export interface CaptureMatch {
  file: string;
  /** Whether it draws as the browser did. If null, `unmeasured` says why that is not known. */
  matches: boolean | null;
  unmeasured?: string;
  within2Levels?: number;
  meanLuma?: number;
  browserMeanLuma?: number;
  unsupported?: string[];
}

export interface CaptureReport {
  lookmeter: 1;
  browser: { file: string; version: string; driver: string };
  captures: { name: string; seconds: number; files: string[]; matches: CaptureMatch[] }[];
  warnings: { code: string; message: string; hint: string | null }[];
}
