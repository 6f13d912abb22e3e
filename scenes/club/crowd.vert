// Poses one part of a dancer, and lights it at its vertices.
attribute vec3 dance; // its lag behind the beat, how high it jumps, and how far it swings about its own origin
uniform float beat;
uniform vec3 aims[8], spotColors[8];
uniform vec3 polePlace, poleColor, stageGlow, flash;
varying vec3 vNormal, vToEye, vLight, vRim;

void main() {
    float wave = sin(3.14159 * (beat + dance.x));
    float angle = dance.z * wave;
    mat3 pose = mat3(instanceMatrix) * mat3(cos(angle), sin(angle), 0.0, -sin(angle), cos(angle), 0.0, 0.0, 0.0, 1.0);
    vec3 world = instanceMatrix[3].xyz + pose * position + vec3(wave, 2.0 * abs(wave), 0.0) * 0.5 * dance.y;
    vNormal = normalize(pose * normal);
    vToEye = cameraPosition - world;

    vec3 pools = vec3(0.0);
    for (int i = 0; i < 8; i++) {
        vec2 away = world.xz - aims[i].xz;
        pools += spotColors[i] * max(0.0, 1.0 - dot(away, away) / 4.5);
    }
    vec3 toPole = polePlace + vec3(0.0, 2.6, 0.0) - world;
    vec3 pole = poleColor * 3.0 / (2.0 + dot(toPole, toPole));
    float above = max(0.0, 0.25 + 0.75 * vNormal.y);
    float front = smoothstep(9.0, -8.0, world.z); // the back of the room is out of the stage's reach
    vLight = instanceColor * (above * (pools + front * flash) + pole * max(0.0, dot(vNormal, normalize(toPole))))
           + (0.015 + 0.05 * front) * stageGlow;
    vRim = ((0.5 + 1.2 * front) * stageGlow + 0.45 * pools + 0.5 * pole) * smoothstep(0.5, 1.7, world.y);
    gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}
