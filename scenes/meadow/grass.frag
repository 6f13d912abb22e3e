// One layer of grass, which lights itself by its distance on the screen from the firefly.
// There are no output includes, so every colour here, poolColor too, is written raw.
uniform float time, aspect, poolStrength;
uniform vec2 firefly;
uniform vec3 poolColor;

varying vec2 vBlade;
varying vec3 vClip;
varying float vDepth;

const vec3 MIST = vec3(20.0, 46.0, 66.0) / 255.0;
const vec3 SHADE = vec3(2.0, 6.0, 10.0) / 255.0;
const vec3 MOONLIGHT = vec3(14.0, 32.0, 40.0) / 255.0;

// Two numbers from 0 to 1.
vec2 chance(float seed) {
    vec2 x = fract(seed * vec2(0.1731, 0.3917));
    return fract(x * (x.yx + 31.7) * 19.19);
}

// A cheap wave from -1 to 1, with period 1.
float wave(float x) {
    float t = abs(fract(x) * 2.0 - 1.0);
    return t * t * (6.0 - 4.0 * t) - 1.0;
}

// These give how much a plant catches the light, times its coverage, and that coverage.
vec2 blade(float spacing, float lean, float tallest, float pixel) {
    float y = vBlade.y;
    float along = (vBlade.x - lean * y * y) / spacing;
    vec2 own = chance(floor(along) + 97.0 * spacing);
    float grown = y / (tallest * (0.45 + 0.55 * own.x));
    float across = (fract(along) - 0.5 - (own.y - 0.5) * (grown * grown - 0.3)) * spacing;
    float halfWidth = 0.0135 * (1.0 - grown * grown);
    float cover = clamp((halfWidth - abs(across)) / pixel + 0.5, 0.0, 1.0) * clamp((1.0 - grown) * 25.0, 0.0, 1.0);
    return vec2((0.25 + 0.75 * own.y) * (0.2 + 0.8 * grown), 1.0) * cover;
}

vec2 seedHead(float lean, float pixel) {
    const float spacing = 0.37;
    float y = vBlade.y;
    float along = (vBlade.x - lean * y * y) / spacing;
    vec2 own = chance(floor(along) + 11.0);
    float top = 0.58 + 0.41 * own.x;
    float across = (fract(along) - 0.5 - (own.y - 0.5) * 0.85 * y * y * y) * spacing;
    float inHead = (top - y) / 0.06 - 1.0;
    float head = max(1.0 - inHead * inHead, 0.0);
    float halfWidth = 0.002 + head * (0.011 + 0.003 * wave(y * 70.0 + sign(across) * 0.25));
    float cover = clamp((halfWidth - abs(across)) / pixel + 0.5, 0.0, 1.0) * step(y, top);
    return vec2(0.6 * y + 0.6 * head, 1.0) * cover;
}

vec2 over(vec2 front, vec2 back) {
    return front + back * (1.0 - front.y);
}

void main() {
    float pixel = dFdx(vBlade.x);
    float gust = wave(vBlade.x * 0.31 - time * 0.12), tuft = wave(vBlade.x * 0.73 + 0.3);

    vec2 grass = seedHead(0.14 + 0.05 * gust, pixel);
    grass = over(blade(0.113, 0.42 + 0.14 * gust, 0.78 + 0.06 * tuft, pixel), grass);
    grass = over(blade(0.097, -0.3 + 0.12 * tuft, 0.7 + 0.07 * gust, pixel), grass);
    grass = over(blade(0.071, 0.1 - 0.16 * gust, 0.6 - 0.06 * tuft, pixel), grass);
    grass = over(blade(0.083, -0.75 - 0.2 * gust, 0.48, pixel), grass);
    grass = over(blade(0.061, 0.8 + 0.2 * tuft, 0.42, pixel), grass);
    // The thicket behind the blades, which hides the foot of the layer beyond.
    grass = over(grass, vec2(0.08, 1.0) * (1.0 - smoothstep(0.02, 0.34, vBlade.y)));
    float catches = grass.x / max(grass.y, 0.001) * smoothstep(-0.35, 0.25, vBlade.y);

    vec2 d = (vClip.xy / vClip.z - firefly) * vec2(aspect, 1.0);
    float pool = exp(-8.0 * dot(d, d) - 0.1 * abs(vDepth)) * poolStrength;

    float haze = 1.0 - exp(0.11 * (vDepth - 1.5));
    vec3 night = mix(SHADE, MIST, haze) + MOONLIGHT * catches * (0.6 + 0.3 * haze);
    gl_FragColor = vec4(mix(night, poolColor, min(pool * (0.3 + 3.2 * catches), 1.0)), grass.y);
}
