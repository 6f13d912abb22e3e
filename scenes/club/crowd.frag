varying vec3 vNormal, vToEye, vLight, vRim;

void main() {
    vec3 normal = normalize(vNormal);
    float edge = 1.0 - abs(dot(normal, normalize(vToEye)));
    gl_FragColor = vec4(vLight + vRim * edge * edge * (0.55 + 0.45 * normal.y), 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
