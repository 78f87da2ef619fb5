#version 330 core
#include "light.glsl"

uniform sampler2D mat, contact_shadow;
uniform vec2 board, mat_span;
uniform float inch_grid;
in vec2 point;
in vec3 from_sun;
out vec4 result;

// One on a line, and zero a pixel away. Lines that crowd together fade out.
float grid(float every) {
    vec2 cells = point / every, pixel = fwidth(cells);
    vec2 lines = clamp(1.0 - abs(fract(cells + 0.5) - 0.5) / pixel, 0.0, 1.0) * clamp(1.2 - 4.0 * pixel, 0.0, 1.0);
    return max(lines.x, lines.y);
}

void main() {
    vec3 colour = mix(texture(mat, point / mat_span).rgb, vec3(1.0), inch_grid * (0.06 * grid(1.0) + 0.08 * grid(6.0)));
    colour *= texture(contact_shadow, point / board).r * light_on(vec3(0.0, 0.0, 1.0), from_sun);
    result = vec4(with_floor_colour(colour, vec3(point, 0.0), 1.0), 1.0);
}
