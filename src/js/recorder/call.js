/** One call by the app, and whether WebGL accepted it. */

/** @import { Context } from './context.js' */

/**
 * What the recorder does about a method. The method runs when its handler asks, or else after the handler.
 * @typedef {Record<string, (context: Context, call: Call, ...given: any[]) => void>} Handlers
 */

const MAX_REMEMBERED = 50000;

export class Call {
  /** @type {any} */
  result;
  hasRun = false;
  hasThrown = false;
  isSkipped = false;

  /**
   * @param {Context} context
   * @param {string} name
   * @param {Function} method
   * @param {object} owner the context or one of its extensions
   * @param {any[]} given
   */
  constructor(context, name, method, owner, given) {
    this.context = context;
    this.name = name;
    this.method = method;
    this.owner = owner;
    this.given = given;
  }

  /** Makes the call, once. */
  run() {
    if (!this.hasRun) {
      this.hasRun = this.hasThrown = true;
      this.result = this.method.apply(this.owner, this.given);
      this.hasThrown = false;
    }
    return this.result;
  }

  /**
   * Makes the call. Asking for errors waits for the GPU process, so a call like one that passed is not checked again.
   * @param {string} [signature] all that decides whether this method is accepted; without it, it is always checked
   */
  isAccepted(signature) {
    const { context } = this;
    const key = signature === undefined ? undefined : `${this.name} ${signature}`;
    if (key !== undefined && context.accepted.has(key)) {
      this.run();
      return true;
    }
    holdErrors(context);
    this.run();
    if (holdErrors(context)) return false;
    if (context.accepted.size > MAX_REMEMBERED) context.accepted.clear();
    if (key !== undefined) context.accepted.add(key);
    return true;
  }

  /**
   * Leaves the call unmade, if one like it has passed.
   * @param {string | undefined} signature as for isAccepted
   */
  skipIfAccepted(signature) {
    this.isSkipped = signature !== undefined && this.context.accepted.has(`${this.name} ${signature}`);
    return (this.hasRun = this.isSkipped);
  }

  /** As isAccepted, for a method that is accepted or not by its arguments alone. */
  hasValidArguments() {
    return this.isAccepted(this.given.join());
  }
}

/**
 * Takes WebGL's errors, and keeps them for the app's own getError.
 * @param {Context} context
 * @param {Set<number>} errors
 */
function holdErrors(context, errors = context.errors) {
  let hasErrors = false;
  for (let error; (error = context.gl.getError()); hasErrors = true) errors.add(error);
  return hasErrors;
}

/**
 * Makes calls of the recorder's own, whose errors the app must not see.
 * @param {Context} context
 * @param {() => void} work
 * @returns {boolean} whether all were accepted
 */
export function runUnseen(context, work) {
  holdErrors(context);
  work();
  return !holdErrors(context, new Set());
}

/** @type {Handlers} */
export const errorCalls = {
  getError({ errors }, call) {
    const [first] = errors;
    if (first === undefined) return;
    errors.delete(first);
    Object.assign(call, { result: first, hasRun: true });
  },
};
