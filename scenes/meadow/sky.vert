varying vec2 vSky; // from the horizon straight ahead; 1 is about half the picture's height

void main() {
    vec4 world = modelMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * viewMatrix * world;
    vSky = 2.75 * (world.xy - cameraPosition.xy) / (cameraPosition.z - world.z);
}
