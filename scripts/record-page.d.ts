// The bundle has lost the comments that hold its types.
export * from '../src/js/record-page/main.js';
