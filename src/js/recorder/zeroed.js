/** WebGL starts a shader's variables at zero, and Mesa does not. */

const TOKEN = /^[ \t]*#(?:\\\n|.)*|\w+|\S/gm;
const PLAIN_TYPE = /^(float|u?int|bool|[uib]?vec[234]|mat[234](x[234])?)$/;
const PRECISION = /^(lowp|mediump|highp)$/;

/**
 * The ends of the names that a declaration gives no value.
 * @param {RegExpExecArray[]} tokens
 * @param {number} first its first name
 */
function bareNames(tokens, first) {
  const ends = [];
  for (let i = first, depth = 0; i < tokens.length - 1 && !/[;{]/.test(tokens[i][0]); i++) {
    const { 0: word, index } = tokens[i], next = tokens[i + 1][0];
    if (i === first && next === '(') break; // a function
    const isName = depth === 0 && (i === first || tokens[i - 1][0] === ',') && /^\w+$/.test(word);
    if (isName && (next === ',' || next === ';')) ends.push(index + word.length);
    depth += Number(word === '(') - Number(word === ')');
  }
  return ends;
}

/**
 * Gives a zero to each number, vector and matrix that is declared with no value. Arrays and structures are left.
 * @param {string} source with no comments
 */
export function withZeroedVariables(source) {
  const tokens = /** @type {RegExpExecArray[]} */ ([...source.matchAll(TOKEN)]).filter(([word]) => !word.includes('#'));
  let text = '', copied = 0, isInBlock = false;
  tokens.forEach(([word], i) => {
    const before = (/** @type {number} */ count) => tokens[i - count]?.[0] ?? ';';
    // The members of a structure or of a uniform block take no values.
    if (word === '{' || word === '}') isInBlock = word === '{' && /^(?!(else|do)$)\w+$/.test(before(1));
    if (isInBlock || !PLAIN_TYPE.test(word)) return;
    const back = PRECISION.test(before(1)) ? 2 : 1;
    if (!/[;{}:]/.test(before(back)) && before(back + 1) + before(back) !== 'for(') return;
    for (const end of bareNames(tokens, i + 1)) {
      text += `${source.slice(copied, end)} = ${word}(0)`;
      copied = end;
    }
  });
  return text + source.slice(copied);
}
