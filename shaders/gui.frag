#version 330 core

uniform sampler2D image;
in vec2 on_image;
in vec4 colour;
out vec4 result;

void main() {
    result = colour * texture(image, on_image);
}
