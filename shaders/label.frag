#version 330 core

uniform sampler2D image;
in vec2 on_image;
out vec4 result;

void main() {
    result = texture(image, on_image);
}
