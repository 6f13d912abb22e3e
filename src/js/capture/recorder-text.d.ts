/** The bundle of src/js/recorder. scripts/bundle writes recorder-text.js, which is not committed. */
export const RECORDER_TEXT: string;
