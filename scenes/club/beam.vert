// Stretches a quad from the instance's position to `end`, turned to face the eye.
attribute vec3 end;
attribute vec4 shape; // its radius at each end, then its opacity at each end
uniform float rows;   // the picture's height in pixels
varying vec3 vColor;
varying vec4 vBeam; // metres from the axis, the radius there, the way along, and the radius before widening
varying vec2 vOpacity;

void main() {
    vec3 from = (modelViewMatrix * instanceMatrix[3]).xyz, to = (modelViewMatrix * vec4(end, 1.0)).xyz;
    vec3 place = mix(from, to, uv.y);
    // A beam thinner than the pixels is drawn wider and fainter, so that it adds the same light at any size.
    float radius = mix(shape.x, shape.y, uv.y);
    float drawn = max(radius, 3.0 * abs(place.z) / (projectionMatrix[1][1] * rows));
    float aside = 2.0 * position.x * drawn;
    vBeam = vec4(aside, drawn, uv.y, radius);
    vOpacity = shape.zw;
    vColor = instanceColor;
    gl_Position = projectionMatrix * vec4(place + aside * normalize(cross(from, to)), 1.0);
}
