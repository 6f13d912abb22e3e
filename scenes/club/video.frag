// The video wall: a grid of LEDs that shows rings (pattern 0), a spectrum (1), waves (2) or a sunburst (3).
uniform vec3 palette[3];
uniform float pattern, beat, level;
varying vec2 vUv;

const vec2 LEDS = vec2(96.0, 36.0);

void main() {
    vec2 grid = vUv * LEDS;
    vec2 p = (floor(grid) + 0.5 - 0.5 * LEDS) / (0.5 * LEDS.y);
    float turn = 1.5708 * beat, radius = length(p), lit, hue;
    if (pattern < 0.5) {
        lit = 0.5 + 0.5 * sin(7.0 * (abs(p.x) + abs(p.y)) - 2.0 * turn);
        hue = radius / 2.4;
    } else if (pattern < 1.5) {
        float band = floor(grid.x / 4.0);
        float top = 0.62 + 0.2 * sin(band * 0.6 + turn) + 0.16 * sin(band * 2.3 - 2.0 * turn);
        lit = 0.2 + 0.7 * step(vUv.y, top) * step(1.0, mod(grid.x, 4.0));
        hue = vUv.y * 1.2;
    } else if (pattern < 2.5) {
        lit = 0.55 + 0.45 * sin(6.0 * p.y + 2.0 * sin(1.4 * p.x + 0.5 * turn) + p.x);
        hue = vUv.y;
    } else {
        float sun = length(p + vec2(0.0, 0.5));
        lit = max(step(sun, 0.75), 0.55 + 0.3 * sin(14.0 * atan(p.y + 0.5, p.x) + turn));
        hue = 1.0 - sun / 2.6;
    }
    hue = clamp(hue, 0.0, 1.0) * 2.0;
    vec3 color = mix(mix(palette[0], palette[1], min(hue, 1.0)), palette[2], max(hue - 1.0, 0.0));

    // Gaps too fine for the picture give way to their average.
    vec2 led = abs(fract(grid) - 0.5);
    float gaps = mix(1.0 - 0.7 * smoothstep(0.3, 0.5, max(led.x, led.y)), 0.75, smoothstep(0.25, 0.5, fwidth(grid.x)));
    gl_FragColor = vec4(color * level * gaps * (0.1 + lit * lit), 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
