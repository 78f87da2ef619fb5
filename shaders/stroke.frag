#version 330 core

in vec4 colour;
in float dashes;
noperspective in vec2 across;
out vec4 result;

void main() {
    float coverage = clamp(across.y + 0.5 - abs(across.x), 0.0, 1.0) * step(fract(dashes), 0.6);
    result = vec4(colour.rgb, colour.a * coverage);
}
