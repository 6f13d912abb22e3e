// Live scenes with features that cannot be saved or drawn. Each must be named in a warning.
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { AfterimagePass } from 'three/addons/postprocessing/AfterimagePass.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { basic, box, put } from './stage.js';

/** @type {import('./stage.js').Scenes} */
export const unsupported = {
  cannotBeSaved({ scene }) {
    const patched = () => Object.assign(basic({}), { onBeforeCompile() {} });
    const objects = {
      grass: box(patched()),
      hiddenGrass: Object.assign(box(patched()), { visible: false }),
      poster: box(basic({ map: new THREE.Texture() })),
      mirror: Object.assign(box(basic({})), { onBeforeRender() {} }),
    };
    for (const [name, object] of Object.entries(objects)) put(scene, object).name = name;
  },

  effectPass(stage) {
    put(stage.scene, box(basic({})));
    stage.composer = new EffectComposer(stage.renderer);
    for (const pass of [new RenderPass(stage.scene, stage.camera), new AfterimagePass(), new OutputPass()]) {
      stage.composer.addPass(pass);
    }
    stage.composer.render(); // its two targets take turns, and each is made on its first
  },

  composerNotGiven({ renderer, scene, camera }) {
    put(scene, box(basic({})));
    const target = new THREE.WebGLRenderTarget(4, 4);
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
  },
};
