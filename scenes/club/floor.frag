// A polished, tiled floor. The lamps' pools and the reflections are painted on, which costs less than real lights.
uniform vec3 aims[8], spotColors[8];
uniform vec3 polePlace, poleColor, stageGlow, flash;
varying vec3 vWorld;

void main() {
    vec3 light = 0.12 * flash;
    for (int i = 0; i < 8; i++) {
        vec2 away = vWorld.xz - aims[i].xz;
        light += 0.5 * spotColors[i] * clamp(1.6 - 0.8 * dot(away, away), 0.0, 1.0);
    }
    vec2 fromPole = vWorld.xz - polePlace.xz;
    light += poleColor * 0.45 / (1.0 + dot(fromPole, fromPole));

    // The pole's reflection is a streak from its foot towards the eye.
    vec2 toEye = normalize(cameraPosition.xz - polePlace.xz);
    float along = dot(fromPole, toEye), across = fromPole.x * toEye.y - fromPole.y * toEye.x;
    light += poleColor * step(0.0, along) * 0.5 / ((1.0 + 30.0 * across * across) * (1.0 + 0.12 * along * along));
    light += stageGlow * 0.4 * smoothstep(14.0, -8.0, vWorld.z) / (1.0 + 0.02 * vWorld.x * vWorld.x);

    vec2 tile = abs(fract(vWorld.xz) - 0.5);
    gl_FragColor = vec4(light * (1.0 - 0.5 * smoothstep(0.45, 0.5, max(tile.x, tile.y))), 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
