// Seeded choices for the random scenes.
import { Color } from 'three';

export class Dice {
  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** From 0 up to 1: a linear congruential generator, with its high bits folded in. */
  next() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 15), 0x85ebca6b);
    return ((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32;
  }

  between(low = 0, high = 1) {
    return low + (high - low) * this.next();
  }

  /** Both ends are included. */
  whole(low = 0, high = 1) {
    return Math.floor(this.between(low, high + 1));
  }

  chance(share = 0.5) {
    return this.next() < share;
  }

  /**
   * @template {(number | string | object | null)[]} T
   * @param {T} choices
   * @returns {T[number]}
   */
  pick(...choices) {
    return choices[this.whole(0, choices.length - 1)];
  }

  /** @returns {[number, number, number]} */
  triple(low = -1, high = 1) {
    return [this.between(low, high), this.between(low, high), this.between(low, high)];
  }

  list(length = 0, low = 0, high = 1) {
    return Array.from({ length }, () => this.between(low, high));
  }

  color(low = 0.1, high = 1) {
    return new Color().setRGB(...this.triple(low, high), 'srgb');
  }
}
