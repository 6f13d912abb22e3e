varying vec2 vBlade; // along the meadow in metres, and from the ground (0) to the top of the quad (1)
varying vec3 vClip;
varying float vDepth;

void main() {
    vec4 world = modelMatrix * vec4(position, 1.0);
    float top = (modelMatrix * vec4(0.0, 0.5, 0.0, 1.0)).y;
    gl_Position = projectionMatrix * viewMatrix * world;
    vBlade = vec2(world.x + 7.3 * world.z, world.y / top);
    vClip = gl_Position.xyw;
    vDepth = world.z;
}
