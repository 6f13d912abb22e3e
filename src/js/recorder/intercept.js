/** Wraps the methods of WebGL's contexts and extensions. */
import { bufferCalls } from './buffers.js';
import { Call, errorCalls } from './call.js';
import { clearCalls } from './clears.js';
import { Context } from './context.js';
import { copyCalls } from './copies.js';
import { drawCalls } from './draws.js';
import { framebufferCalls } from './framebuffers.js';
import { programCalls } from './programs.js';
import { samplerCalls } from './samplers.js';
import { stateCalls } from './state.js';
import { textureCalls } from './textures.js';
import { uniformCalls } from './uniforms.js';
import { uploadCalls } from './uploads.js';
import { vertexArrayCalls } from './vertex-arrays.js';

/** @import { Handlers } from './call.js' */

// These change no pixel, or do so only through what is asked of WebGL later. Browsers keep what is invalidated.
const HARMLESS = new RegExp(`^(${[
  '(get|is|check).*', '.*(Query|Sync)(EXT)?', 'queryCounterEXT', 'finish', 'flush', 'hint', 'validateProgram',
  'deleteShader', 'bindAttribLocation', 'transformFeedbackVaryings', 'invalidate(Sub)?Framebuffer', 'makeXRCompatible',
  '(lose|restore)Context',
].join('|')})$`);

/** @type {WeakMap<object, Context>} by the app's context */
const contexts = new WeakMap();
/** @type {WeakMap<object, Record<string, Function>>} the unwrapped methods of a prototype or an extension */
const originals = new WeakMap();

/** @type {Handlers} */
const HANDLERS = {
  ...bufferCalls, ...clearCalls, ...copyCalls, ...drawCalls, ...errorCalls, ...framebufferCalls, ...programCalls,
  ...samplerCalls, ...stateCalls, ...textureCalls, ...uniformCalls, ...uploadCalls, ...vertexArrayCalls,

  getExtension(context, call, name) {
    const extension = call.run(), { given } = context;
    if (!extension) return;
    const prototype = Object.getPrototypeOf(extension);
    if (!originals.has(prototype)) wrapMethods(prototype, (owner) => contexts.get(extensionOwners.get(owner) ?? owner));
    extensionOwners.set(extension, given);
    context.extensions.set(String(name).toLowerCase(), unwrapped(extension));
  },
  getContextAttributes(context, call) {
    if (call.run()) call.result.preserveDrawingBuffer = context.drawingBuffer.isPreserved;
  },
  drawingBufferStorage(context, call) {
    if (call.isAccepted()) context.drawingBuffer.discard();
  },
};

/** @type {WeakMap<object, object>} the app's context, by each of its extensions */
const extensionOwners = new WeakMap();

/**
 * An extension's method is handled as the one that it became in WebGL 2.
 * @param {string} name
 * @returns {Handlers[string] | undefined}
 */
function handlerOf(name) {
  const handler = HANDLERS[name] ?? HANDLERS[name.replace(/(ANGLE|OES|WEBGL|EXT)$/, '')];
  return handler ?? (HARMLESS.test(name) ? undefined : (context) => context.unsupported.add(name));
}

/**
 * @param {any} prototype
 * @param {(owner: object) => Context | undefined} contextOf
 */
function wrapMethods(prototype, contextOf) {
  /** @type {Record<string, Function>} */
  const methods = {};
  originals.set(prototype, methods);
  for (const [name, { value: method }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof method !== 'function' || name === 'constructor') continue;
    methods[name] = method;
    const handler = handlerOf(name);
    if (!handler) continue;
    prototype[name] = function (/** @type {any[]} */ ...given) {
      const context = contextOf(this);
      if (!context) return method.apply(this, given);
      const call = new Call(context, name, method, this, given);
      try {
        handler(context, call, ...given);
      } catch (error) {
        if (call.hasThrown) throw error;
        call.run(); // which throws what the app should see, if its arguments were at fault
        context.unsupported.add(`a call of ${name} that could not be recorded`);
      }
      return call.run();
    };
  }
}

/**
 * The methods of a context or an extension, for calls that are not recorded.
 * @param {object} owner
 */
function unwrapped(owner) {
  const methods = Object.entries(originals.get(Object.getPrototypeOf(owner)) ?? {});
  return Object.fromEntries(methods.map(([name, method]) => [name, method.bind(owner)]));
}

export function wrapContexts() {
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    wrapMethods(prototype, (owner) => contexts.get(owner));
  }
}

/**
 * Starts to follow a context that is new, or has just been restored.
 * @param {WebGL2RenderingContext} given
 * @param {boolean} isPreserved
 */
export function follow(given, isPreserved) {
  const context = new Context(given, unwrapped(given), isPreserved);
  contexts.set(given, context);
  return context;
}
