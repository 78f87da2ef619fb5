#version 330 core

uniform vec2 pixels;
uniform vec4 box;  // left, top, width and height
out vec2 on_image;

void main() {
    on_image = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4((2.0 * (box.xy + on_image * box.zw) / pixels - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
