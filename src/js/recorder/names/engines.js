/** The engines whose own names a recording carries. */
import { watchBabylon } from './babylon.js';
import { watchPixi } from './pixi.js';
import { watchThree } from './three.js';

export function watchEngines() {
  watchThree();
  watchBabylon();
  watchPixi();
}
