// Saves a running three.js scene as a file that lookmeter renders as the canvas does.
import type { Camera, Object3D, WebGLRenderer } from 'three';

/** What to export. react-three-fiber's state has this shape. */
export interface Source {
  renderer?: WebGLRenderer;
  /** react-three-fiber's name for the renderer. */
  gl?: WebGLRenderer;
  scene: Object3D;
  camera: Camera;
  /** The EffectComposer, if one draws the scene. */
  composer?: { passes: object[] };
  /** A PNG data URI of the app's own frame as the page shows it, to keep in place of ours. */
  picture?: string;
  /** A CSS colour or a picture of what lies behind the canvas. */
  behind?: string | CanvasImageSource;
  /** Whether the app's frame is several renders, one over another. */
  isLayered?: boolean;
}

/** Draws a frame, and returns the scene as that frame drew it, as data for JSON.stringify. */
export function exportScene(source: Source): Record<string, any>;

/** Exports the scene, has the browser download the file, and returns the data. */
export function downloadScene(source: Source, fileName?: string): Record<string, any>;
