"""Draws a GLB with raylib's own loader. Usage: GLB PNG EYE_X EYE_Y EYE_Z AT_X AT_Y AT_Z"""

import sys

import pyray as ray

# raylib's default shader has no light, and takes linear colours for sRGB.
VERTEX = """#version 330
in vec3 vertexPosition; in vec3 vertexNormal; in vec4 vertexColor;
uniform mat4 mvp; out vec4 lit;
void main() {
    float sun = max(dot(normalize(vertexNormal), normalize(vec3(-0.5, 0.7, 0.5))), 0.0);
    lit = vec4(vertexColor.rgb * (0.35 + 0.9 * sun), vertexColor.a);
    gl_Position = mvp * vec4(vertexPosition, 1.0);
}"""
FRAGMENT = """#version 330
in vec4 lit; out vec4 shown;
void main() { shown = vec4(pow(lit.rgb, vec3(1.0 / 2.2)), lit.a); }"""


def draw(source: str, picture: str, eye: list[float], target: list[float]) -> None:
    ray.set_trace_log_level(ray.LOG_WARNING)
    ray.init_window(960, 540, "export")
    ray.rl_set_clip_planes(1, 20000)
    model = ray.load_model(source)
    shader = ray.load_shader_from_memory(VERTEX, FRAGMENT)
    for index in range(model.materialCount):
        model.materials[index].shader = shader
    canvas = ray.load_render_texture(960, 540)
    ray.begin_texture_mode(canvas)
    ray.clear_background((170, 200, 230, 255))
    ray.begin_mode_3d(ray.Camera3D(eye, target, (0, 1, 0), 40, ray.CAMERA_PERSPECTIVE))
    ray.draw_model(model, (0, 0, 0), 1, ray.WHITE)
    ray.end_mode_3d()
    ray.end_texture_mode()
    image = ray.load_image_from_texture(canvas.texture)
    ray.image_flip_vertical(image)
    ray.image_format(image, ray.PIXELFORMAT_UNCOMPRESSED_R8G8B8)
    ray.export_image(image, picture)


if __name__ == "__main__":
    numbers = [float(word) for word in sys.argv[3:]]
    draw(sys.argv[1], sys.argv[2], numbers[:3], numbers[3:])
