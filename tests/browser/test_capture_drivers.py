"""One app gives one golden, whichever driver the browser has."""
import json

import numpy as np
from capturing import pixels
from project import Project

# All of what drivers differ in: what they offer, the usual hash, variables with no value, mediump, wide lines, a
# texture painted in 2D, and anisotropy with no mipmaps.
APP = r"""
const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), { width: 64, height: 48 }));
const gl = canvas.getContext('webgl2', { antialias: false, failIfMajorPerformanceCaveat: true });
const extensions = gl.getSupportedExtensions().sort().map((name) => [name, gl.getExtension(name)]);
const limits = Object.keys(WebGL2RenderingContext).filter((key) => /^(MAX_.+_.+|MIN_PROG|ALIASED)/.test(key))
  .map((key) => String(gl.getParameter(gl[key])));
console.error(JSON.stringify([extensions.map(([name]) => name), limits, gl.getParameter(0x9246),
  gl.getExtension('WEBGL_polygon_mode'), gl.getExtension('KHR_parallel_shader_compile')]));

const program = gl.createProgram();
for (const [type, text] of [[gl.VERTEX_SHADER, `void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }`],
  [gl.FRAGMENT_SHADER, `precision mediump float; uniform sampler2D map; uniform float big; out vec4 color;
    struct Cell { vec2 place; float value; };
    const float HALF = fract(sin(0.5235988));
    float hash(vec2 p) { return fract(sin(dot(p, vec2(127.1, 311.7))) * 43758.5453); }
    void main() {
      float sum, scale = 0.5; Cell cell;
      cell.place = floor(gl_FragCoord.xy / 8.0);
      for (int i; i < 2; i++) sum += scale * hash(cell.place + float(i));
      color = vec4(sum, (big + HALF) - floor(big), texture(map, gl_FragCoord.xy / vec2(64, 48)).b, 1); }`]]) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, `#version 300 es\n${text}`);
  gl.compileShader(shader);
  if (!gl.getShaderSource(shader).endsWith(text)) throw Error('the shader is not as it was given');
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
gl.uniform1f(gl.getUniformLocation(program, 'big'), 4096);
const pen = Object.assign(document.createElement('canvas'), { width: 64, height: 48 }).getContext('2d');
pen.fillStyle = 'blue';
pen.arc(30, 20, 17.3, 0, 5);
pen.fill();
gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pen.canvas);
gl.texParameterf(gl.TEXTURE_2D, 0x84FE, 4);
gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
gl.drawArrays(gl.TRIANGLES, 0, 3);
gl.lineWidth(9);
gl.drawArrays(gl.LINES, 1, 2);
"""


def test_the_app_sees_the_same_and_its_golden_holds(tmp_path):
    project = Project(tmp_path)
    project.write(APP)
    reports, pictures = [], []
    for driver in ("mesa", "swiftshader"):
        reports.append(json.loads(project.capture("--driver", driver, "--json").stdout))
        assert reports[-1]["captures"][0]["matches"][0]["within2Levels"] > 99.9
        pictures.append(project.replayed())
        project.run(*(["init", "captures"] if driver == "mesa" else ["check"]))
    assert len(reports[0]["warnings"]) == 1 and reports[0]["warnings"] == reports[1]["warnings"]
    assert (pictures[0] == pictures[1]).all()

    # The shader's own arithmetic, in the middle of each cell. Rows count from the top.
    x, y = np.meshgrid(np.arange(8, dtype=np.float32), np.arange(5, -1, -1, dtype=np.float32))
    angles = [((x + i) * np.float32(127.1) + (y + i) * np.float32(311.7)).astype(float) for i in (0, 1)]
    expected = 255 * sum(np.sin(angle) * 43758.5453 % 1 / 2 for angle in angles)
    shown = pixels(project.out / "page.png")[4::8, 4::8]
    # A float's sine is within 1e-7, which the hash makes 0.004, or all of 1 where it wraps.
    assert (np.abs(shown[..., 0] - expected) <= 2).mean() > 0.9
    assert (np.abs(shown[..., 1] - 127.5) <= 1).all(), "mediump has all of a float's bits"
