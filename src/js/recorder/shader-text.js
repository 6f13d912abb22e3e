/** A shader's source as the file has it. */
import { withoutAddress } from './names/current.js';

/**
 * Comments and the names that engines define may hold addresses and local paths, and change no pixel. Lines keep their
 * numbers.
 * @param {string} source
 */
export function cleanShader(source) {
  const text = source.replace(/\r\n?/g, '\n');
  // Only GLSL ES 3.00 continues a comment after a backslash.
  const lineComment = /^\s*#\s*version\s+300/.test(text) ? /\/\/(?:\\\n|[^\n])*/ : /\/\/[^\n]*/;
  let lines = '';
  // A comment is one space, so its line breaks go to the end of the line: it may be in the middle of a directive.
  const plain = text.replace(new RegExp(`${lineComment.source}|/\\*.*?\\*/|\\\\\\n|\\n`, 'gs'), (found) => {
    if (found[0] === '\\') return found;
    const owed = lines;
    lines = found === '\n' ? '' : lines + found.replace(/[^\n]/g, '');
    return found === '\n' ? `${owed}\n` : ' ';
  });
  return plain.replace(/^([ \t]*#define SHADER_NAME[ \t]+(?:vertex:|fragment:)?)(.*)$/gm,
    (_, start, name) => start + withoutAddress(name.trim()).replace(/[^ -~]/g, '_'));
}
