varying vec3 vColor;
varying vec4 vBeam;
varying vec2 vOpacity;

void main() {
    float aside = vBeam.x / vBeam.y, body = max(0.0, 1.0 - aside * aside), rest = 1.0 - vBeam.z;
    gl_FragColor = vec4(vColor, body * body * mix(vOpacity.y, vOpacity.x, rest * rest) * vBeam.w / vBeam.y);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
