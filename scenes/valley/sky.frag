// The dawn sky and the far mountains. It meets the ground in the fog's colour, so the terrain's edge never shows.
uniform vec3 horizon, middle, zenith, sunlight;
uniform vec3 toSun;

varying vec3 vDirection;

// A triangle wave from 0 to 1: straight slopes, to go with the faceted ground.
vec4 zigzag(vec4 x) {
    return abs(2.0 * fract(x) - 1.0);
}

void main() {
    vec3 direction = normalize(vDirection);
    float x = direction.x, y = direction.y;
    vec3 color = mix(horizon, middle, smoothstep(0.02, 0.2, y));
    color = mix(color, zenith, smoothstep(0.08, 0.42, y));

    vec3 fromSun = direction - toSun;
    float away = dot(fromSun, fromSun);
    color = mix(color, sunlight, 0.9 / (1.0 + 45.0 * away));
    color = mix(color, vec3(0.98, 0.95, 0.8), smoothstep(0.0007, 0.0005, away));

    vec4 waves = zigzag(x * vec4(0.9, 1.7, 0.5, 3.1) + y * vec4(11.0, -17.0, 29.0, 7.0) + vec4(0.2, 0.5, 0.1, 0.7));
    float cloud = smoothstep(0.55, 0.8, dot(waves, vec4(0.35, 0.25, 0.25, 0.15))) * smoothstep(0.1, 0.2, y);
    color = mix(color, sunlight, 0.4 * cloud);

    float edge = 0.5 / fwidth(y);
    vec4 slopes = zigzag(x * vec4(1.9, 4.7, 13.0, 3.1) + vec4(0.35, 0.1, 0.6, 0.8));
    vec2 ridges = vec2(0.045, 0.02) + vec2(dot(slopes.xyz, vec3(0.06, 0.025, 0.007)), dot(slopes.wzy, vec3(0.045, 0.005, -0.012)));
    vec2 inside = clamp((ridges - y) * edge + 0.5, 0.0, 1.0);
    vec3 rock = 0.5 * (middle + zenith) * 0.8;
    color = mix(color, mix(horizon, rock, smoothstep(-0.01, 0.22, y)), inside.x);
    color = mix(color, mix(horizon, rock, smoothstep(-0.02, 0.11, y)), inside.y);

    gl_FragColor = vec4(color, 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
