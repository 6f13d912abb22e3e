/** Runs one page of raw WebGL: ?GROUP.NAME */
import * as drawing from './drawing.js';
import * as frames from './frames.js';
import * as textures from './textures.js';
import * as webgl1 from './webgl1.js';

const [group, name] = location.search.slice(1).split('.');
window.ready = (async () => {
  const kit = await { drawing, frames, textures, webgl1 }[group][name]();
  window.check = () => kit.check();
})();
