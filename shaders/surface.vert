#version 330 core
#include "placed.glsl"

uniform mat4 sun;
uniform vec4 paint;
uniform float cut;
uniform bool is_terrain;
in vec4 own_colour;  // its last number is how far the paint covers it
in vec2 uv;
out vec2 on_skin;
out vec3 point, own_point, from_sun, colour;

void main() {
    vec4 on_table = place(is_terrain ? cut : 1e6);
    point = on_table.xyz;
    own_point = position;
    on_skin = uv;
    from_sun = 0.5 + 0.5 * (sun * on_table).xyz;
    colour = own_colour.rgb * mix(vec3(1.0), paint.rgb, own_colour.a);
}
