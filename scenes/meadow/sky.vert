varying vec2 vSky; // from the middle of the horizon, in halves of the picture's height

void main() {
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    vSky = gl_Position.xy / gl_Position.w * vec2(projectionMatrix[1][1] / projectionMatrix[0][0], 1.0);
}
