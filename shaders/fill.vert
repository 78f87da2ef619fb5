#version 330 core

uniform mat4 camera;
uniform bool is_behind;
in vec3 position;
in vec4 own_colour;
in float through;
out vec4 colour;

void main() {
    colour = vec4(own_colour.rgb, own_colour.a * (is_behind ? through : 1.0));
    gl_Position = camera * vec4(position, 1.0);
}
