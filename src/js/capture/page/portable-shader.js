/**
 * A shader without two things that drivers are free to compute in their own ways. Its lines keep their numbers.
 * - `mediump` and `lowp` have 16 bits on some, and become `highp`, as they are on desktop graphics cards.
 * - The usual hash, fract(sin(x) * 43758.5453), magnifies the error of a sine into another pattern altogether. So it
 *   gets a sine that is written out.
 * @param {string} source
 */
export function portableShader(source) {
  // A quarter turn in parts, whose products with a whole number are exact; then Taylor's series, for a quarter turn.
  const sine = `vec4 lm_sine(vec4 x, float shift) {
    vec4 k = floor(x * 0.636619772 + 0.5);
    vec4 r = x - k * 1.5625; r -= k * 0.00830078125; r += k * 4.4703483581542969e-6; r -= k * 1.5893254773528197e-8;
    vec4 q = r * r, n = mod(k + shift, 4.0);
    vec4 s = r + r * q * (-0.166666667 + q * (0.00833333333 + q * (-1.98412698e-4 + q * 2.75573192e-6)));
    vec4 c = 1.0 + q * (-0.5 + q * (0.0416666667 + q * (-0.00138888889 + q * (2.48015873e-5 - q * 2.75573192e-7))));
    vec4 odd = mod(n, 2.0);
    return (s * (1.0 - odd) + c * odd) * (1.0 - (n - odd));
  }
  vec3 lm_sine(vec3 x, float shift) { return lm_sine(x.xyzz, shift).xyz; }
  vec2 lm_sine(vec2 x, float shift) { return lm_sine(x.xyxy, shift).xy; }
  float lm_sine(float x, float shift) { return lm_sine(vec4(x), shift).x; }
  ${['float', 'vec2', 'vec3', 'vec4'].map((type) =>
    `${type} lm_sin(${type} x) { return lm_sine(x, 0.0); } ${type} lm_cos(${type} x) { return lm_sine(x, 1.0); }`)
    .join(' ')}`;

  const lines = source.replace(/\b(mediump|lowp)\b/g, 'highp').split(/\r\n?|\n/);
  const code = lines.join('\n').replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => comment.replace(/./g, ' ')).split('\n');
  // Declarations must follow the last #extension, and be outside any #if.
  let start = 0, depth = 0, isOwed = false;
  code.forEach((line, i) => {
    const directive = line.match(/^\s*#\s*(version|extension|if|endif)/)?.[1];
    depth += Number(directive === 'if') - Number(directive === 'endif');
    isOwed ||= directive === 'version' || directive === 'extension';
    if (isOwed && depth === 0) [start, isOwed] = [i + 1, false];
  });
  // A constant cannot call a function of ours.
  const hash = /\b(fract\s*\(\s*(?:[-\d.e]+\s*\*\s*)?\(?\s*)(sin|cos)\b/g;
  const rest = lines.slice(start).map((line, i) =>
    (/^\s*const\b/.test(code[start + i]) ? line : line.replace(hash, '$1lm_$2'))).join('\n');
  const added = 'precision highp int; precision highp sampler2D; precision highp samplerCube; ' +
    (/\blm_(sin|cos)\b/.test(rest) ? sine.replace(/\b(vec\d|float) /g, 'highp $&').replace(/\s+/g, ' ') : '');
  const head = lines.slice(0, start).map((line, i) => (i === start - 1 ? code[i] : line));
  return [...head, added, `#line ${start + 1}`, rest].join('\n');
}
