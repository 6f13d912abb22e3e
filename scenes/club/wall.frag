// A brick wall, washed from below by a row of uplights and flecked by the mirror ball.
uniform vec3 leftColor, rightColor, stageGlow, flash, ballPlace, ballColor;
uniform float spin;
varying vec3 vWorld;

void main() {
    float along = abs(vWorld.x) + vWorld.z + 14.0; // metres from the middle of the back wall, round the corner
    float height = vWorld.y;

    float aside = (fract(along / 2.75) - 0.5) * 2.75 / (0.22 + 0.13 * height);
    float fade = smoothstep(10.0, 0.0, height);
    float cone = fade * fade / (1.0 + aside * aside * aside * aside);
    vec3 light = (vWorld.x < 0.0 ? leftColor : rightColor) * (0.5 * cone + 0.03 * fade) + 0.05 * fade * flash;

    float course = height * 4.0;
    vec2 brick = abs(fract(vec2(along * 1.6 + 0.5 * floor(course), course)) - 0.5);
    light *= 1.0 - 0.4 * smoothstep(0.36, 0.5, max(brick.x * 1.3 - 0.15, brick.y));

    vec2 fromScreen = vec2(along / 7.0, (height - 4.5) / 3.5);
    float haze = 1.0 / (1.0 + dot(fromScreen, fromScreen));
    light += stageGlow * 0.3 * haze * haze;

    vec3 ray = normalize(vWorld - ballPlace);
    vec2 facet = vec2(atan(ray.x, -ray.z) + spin, ray.y) * 13.0;
    facet = fract(facet + vec2(0.37 * floor(facet.y), 0.0)) - 0.5;
    light += ballColor * 0.1 * smoothstep(0.006, 0.0, dot(facet, facet));

    gl_FragColor = vec4(light, 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
