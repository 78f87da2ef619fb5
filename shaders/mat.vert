#version 330 core

uniform mat4 camera, sun;
uniform vec2 board;
out vec2 point;
out vec3 from_sun;

void main() {
    point = board * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    from_sun = 0.5 + 0.5 * (sun * vec4(point, 0.0, 1.0)).xyz;
    gl_Position = camera * vec4(point, 0.0, 1.0);
    gl_ClipDistance[0] = 1.0;
}
