/** The entry of scripts/review.mjs, to which the native program hands `check --review`. */
import process from 'node:process';
import { review } from './review.js';

review({ file: process.env.LOOKMETER || 'lookmeter', args: [], env: process.env }, process.argv.slice(2));
