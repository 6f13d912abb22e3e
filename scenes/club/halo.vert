// A quad that faces the eye, as wide and tall as the instance's scale.
varying vec3 vColor;
varying vec2 vPlace;

void main() {
    vColor = instanceColor;
    vPlace = 2.0 * position.xy;
    vec4 middle = modelViewMatrix * instanceMatrix[3];
    gl_Position = projectionMatrix * (middle + vec4(position.xy * vec2(instanceMatrix[0].x, instanceMatrix[1].y), 0.0, 0.0));
}
