// A soft glow round a pale core.
varying vec3 vColor;
varying vec2 vPlace;

void main() {
    float away = dot(vPlace, vPlace), edge = max(0.0, 1.0 - away);
    float core = 1.0 / (1.0 + 900.0 * away * away);
    gl_FragColor = vec4(vColor + 3.0 * core * luminance(vColor), edge * edge / (1.0 + 12.0 * away));
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
