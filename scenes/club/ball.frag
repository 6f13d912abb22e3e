// Each tile of the mirror ball catches one of the palette's colours, and a few catch a lamp.
uniform vec3 palette[3];
uniform float spin, level;
varying vec2 vUv;

void main() {
    vec2 grid = vec2(vUv.x + spin / 6.2832, vUv.y) * vec2(32.0, 16.0);
    vec2 tile = floor(grid), inside = abs(fract(grid) - 0.5);
    float luck = fract(dot(tile * tile.yx + tile * tile, vec2(0.7549, 0.5698)));
    vec3 color = mix(palette[int(mod(tile.x + 2.0 * tile.y, 3.0))], vec3(1.0), 0.45) * (0.05 + 0.5 * luck * luck);
    color += 2.5 * smoothstep(0.88, 1.0, luck);
    gl_FragColor = vec4(color * (0.02 + level) * (1.0 - 0.8 * smoothstep(0.38, 0.5, max(inside.x, inside.y))), 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
