/** The entry of scripts/record-page.js. */
export { prepareContext, withClockHeld } from './prepare.js';
export { recordLook } from './record.js';
