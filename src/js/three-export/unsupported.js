/** Finds and lists the features that an export loses. */

/**
 * Whether the app, or a subclass, has replaced one of three.js's empty callbacks.
 * @param {object} thing
 * @param {string} callback
 */
export function replacesCallback(thing, callback) {
  let owners = 0;
  for (let at = thing; at; at = Object.getPrototypeOf(at)) owners += Number(Object.hasOwn(at, callback));
  return owners > 1;
}

/**
 * Adds the features whose condition holds.
 * @param {string[]} unsupported
 * @param {Record<string, unknown>} conditions
 */
export function addUnsupported(unsupported, conditions) {
  for (const [feature, holds] of Object.entries(conditions)) {
    if (holds && !unsupported.includes(feature)) unsupported.push(feature);
  }
}
