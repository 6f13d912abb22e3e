/**
 * Leaves out the browser's own drawing of frames that nobody will look at. They are still recorded.
 * What to leave out is a guess, from the frames before. Whether the guess held is then known for sure: what a skipped
 * command would have written is missing, and so is all that is made from it. If anything missing is shown or read, the
 * visit is spoiled, and capture starts again with every frame drawn.
 */
import { COLOR, counts } from './history.js';

/** @import { Call } from './call.js' */
/** @import { Target } from './framebuffers.js' */
/** @import { Image, Write } from './history.js' */

const skipping = { isOn: false, hasEnded: false, isSpoiled: false, hasSkipped: false };

/** @param {boolean} isSeen */
export function beginFrame(isSeen) {
  counts.isInTick = true;
  skipping.isOn = !isSeen && !skipping.hasEnded && counts.neededIn < counts.frame - 1;
}

/** @returns {boolean} whether any of the frame was skipped */
export function endFrame() {
  const { hasSkipped } = skipping;
  counts.frame++;
  counts.isInTick = skipping.isOn = skipping.hasSkipped = false;
  return hasSkipped;
}

export const isSpoiled = () => skipping.isSpoiled;

/** @param {Image | undefined} image */
export const isMissing = (image) => Boolean(image?.storage.get(image, COLOR)?.isMissing);

/**
 * Something outside the recording depends on what the browser has drawn.
 * @param {boolean} isWrong
 */
export function noteRead(isWrong) {
  skipping.isOn = false;
  skipping.isSpoiled ||= isWrong;
  if (counts.isInTick) counts.neededIn = counts.frame;
}

/** For a reader that takes every frame from now on. */
export function endSkipping() {
  skipping.hasEnded = true;
}

/**
 * Whether the next frame will most likely draw all this again, as the last two did.
 * @param {Target} target
 */
export const isRedrawn = ({ color, depth, stencil }) => skipping.isOn && counts.neededIn < counts.frame &&
  [...color, depth, stencil].every((image) => !image || image.storage.wasDrawnIn(counts.frame - 1, counts.frame - 2));

/**
 * Only a call that WebGL is known to accept is skipped, so that the app gets the same errors.
 * @param {Call} call
 * @param {string | undefined} signature
 * @param {Target} target
 */
export const skipsWrite = (call, signature, target) =>
  isRedrawn(target) && call.skipIfAccepted(signature) && (skipping.hasSkipped = true);

/**
 * @param {Call} call
 * @param {string} signature
 * @param {Write[]} reads
 */
export const skipsMipmap = (call, signature, reads) =>
  skipping.isOn && reads.some((write) => write.isMissing) && call.skipIfAccepted(signature);
