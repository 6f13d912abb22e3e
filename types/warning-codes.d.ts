// The codes of schemas/warning.schema.json.
export type WarningCode =
  | 'alpha-fringe' | 'animated-image' | 'animation-not-playing' | 'assumed-renderer' | 'assumed-tone-mapping'
  | 'average-uncertain' | 'bake-shadows-baseline' | 'blank-frame' | 'blend-needs-premultiplied' | 'camera-blocked'
  | 'candidates-skipped' | 'cool-additive' | 'damaged-image' | 'default-differs' | 'differs-from-browser'
  | 'edit-dropped' | 'edit-orphaned' | 'far-plane-clip' | 'flat-score' | 'full-frame-dim' | 'golden-unused'
  | 'ignored-gamma' | 'ignored-profile' | 'level-clamped' | 'level-unscaled' | 'light-too-weak' | 'looks-indistinct'
  | 'loop-cut-short' | 'low-contrast' | 'mixed-pipelines' | 'nan-pixels' | 'no-headroom' | 'no-lights' | 'other-mesa'
  | 'param-unchecked' | 'partly-measured' | 'plate-edge' | 'probe-off-picture' | 'region-cropped' | 'rough-trials'
  | 'shadow-acne' | 'shadow-clipped' | 'shared-light' | 'strobing' | 'subject-hidden' | 'texture-color-space'
  | 'tint-capped' | 'trace-differs' | 'transparent-occludes' | 'unlit-metal' | 'unset-shader-input' | 'unsupported'
  | 'wrongly-culled' | 'z-fighting';
