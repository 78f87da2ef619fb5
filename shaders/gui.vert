#version 330 core

uniform vec2 pixels;
in vec2 position, on_texture;
in vec4 own_colour;
out vec2 on_image;
out vec4 colour;

void main() {
    on_image = on_texture;
    colour = own_colour;
    gl_Position = vec4((2.0 * position / pixels - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
