// The night sky and the hills, in the levels from 0 to 255 that reach the screen.
uniform vec2 moon;

varying vec2 vSky;

const vec3 ZENITH = vec3(6.0, 11.0, 28.0);
const vec3 SKY = vec3(18.0, 37.0, 57.0); // what the firefly is seen against
const vec3 AFTERGLOW = vec3(30.0, 62.0, 84.0);

// Three numbers from 0 to 1.
vec3 chance(vec2 cell) {
    vec3 x = fract(cell.x * vec3(0.1731, 0.3917, 0.2749) + cell.y * vec3(0.4513, 0.1297, 0.7331));
    return fract(x * (x.yzx + 31.7) * 19.19);
}

float stars(float pixel) {
    const float cells = 15.0;
    vec3 own = chance(floor(vSky * cells));
    float away = length(fract(vSky * cells) - 0.1 - 0.8 * own.xy) / cells;
    float magnitude = own.z * own.z * own.z * own.z;
    return magnitude * clamp((0.0008 + 0.0016 * magnitude - away) / pixel + 0.5, 0.0, 1.0);
}

float inside(float distanceInside, float pixel) {
    return clamp(distanceInside / pixel + 0.5, 0.0, 1.0);
}

// A row of firs, as a height over the ridge that they stand on.
float firs(float spacing) {
    float along = vSky.x / spacing, own = chance(vec2(floor(along), 3.0)).x;
    return (0.3 + own) * spacing * (1.6 - 3.2 * abs(fract(along) - 0.5));
}

void main() {
    float pixel = dFdx(vSky.x), x = vSky.x, y = vSky.y;
    vec3 color = mix(AFTERGLOW, SKY, smoothstep(0.15, 0.65, y));
    color = mix(color, ZENITH, smoothstep(0.25, 1.25, y));

    float fromMoon = distance(vSky, moon);
    color += vec3(30.0, 46.0, 66.0) / (1.0 + 45.0 * fromMoon * fromMoon);
    color += vec3(170.0, 180.0, 190.0) * stars(pixel) * smoothstep(0.2, 0.7, y) * smoothstep(0.07, 0.3, fromMoon);
    float crescent = inside(0.058 - fromMoon, pixel) * inside(distance(vSky, moon + vec2(-0.024, 0.014)) - 0.054, pixel);
    color = mix(color, vec3(206.0, 220.0, 236.0), crescent);

    float a = sin(1.7 * x + 4.2), b = sin(4.3 * x + 0.6), c = sin(11.0 * x + 2.0 * b);
    float farRidge = 0.3 + 0.06 * a + 0.025 * b + 0.006 * c;
    color = mix(color, mix(AFTERGLOW, vec3(21.0, 44.0, 66.0), smoothstep(-0.1, 0.3, y)), inside(farRidge - y, pixel));
    float wood = smoothstep(0.1, 0.8, a * a + 0.3 * c);
    float nearRidge = 0.17 - 0.035 * a * b + wood * max(firs(0.031), firs(0.019));
    color = mix(color, mix(AFTERGLOW, SKY, smoothstep(-0.08, 0.09, y)), inside(nearRidge - y, (1.0 + 2.0 * wood) * pixel));

    // Half a level of noise keeps the gradients from banding.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    gl_FragColor = vec4((color + dither) / 255.0, 1.0);
}
