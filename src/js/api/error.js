/** What the API throws, and reading one from what a failed run printed. */

export const BAD_INPUT = 2;
export const BAD_MACHINE = 3;

export class LookmeterError extends Error {
  /**
   * @param {{code: number, message: string, place?: string | null, hint?: string | null}} failure
   * @param {ErrorOptions} [options]
   */
  constructor({ code, message, place = null, hint = null }, options) {
    // Test runners and Node print only the message, so the hint is in it too.
    super(`${place ? `${place}: ` : ''}${message}${hint ? `\n  hint: ${hint}` : ''}`, options);
    this.name = 'LookmeterError';
    this.code = code;
    this.place = place;
    this.reason = message;
    this.hint = hint;
  }
}

/**
 * @param {string} place
 * @param {string} message
 * @param {string} hint
 */
export const misuse = (place, message, hint) => new LookmeterError({ code: BAD_INPUT, place, message, hint });

/**
 * The JSON value that ends a text, if it starts on a line of its own.
 * @param {string} text
 * @returns {any}
 */
export function jsonAtEnd(text) {
  try {
    return JSON.parse(text.slice(text.lastIndexOf('\n{') + 1));
  } catch {
    return undefined;
  }
}

/**
 * A timeout or a crash is told from a signal handler, which can only write text.
 * @param {{status: number | null, signal: string | null, stderr: string}} run
 */
export function errorOf({ status, signal, stderr }) {
  const code = status === BAD_INPUT ? BAD_INPUT : BAD_MACHINE;
  const told = jsonAtEnd(stderr)?.error;
  if (told) return new LookmeterError({ ...told, code });
  const [, message, hint] = stderr.match(/^(?:[^]*\n)?(?:lookmeter|error): ([^]*?)(?:\n {2}hint: (.*))?\s*$/) ?? [];
  if (message) return new LookmeterError({ code, message, hint });
  const ending = signal ? `was ended by ${signal}` : `exited with ${status} and no report`;
  return new LookmeterError({
    code, message: `lookmeter ${ending}\n${stderr.slice(-2000)}`.trim(), hint: 'the machine may be out of memory',
  });
}
