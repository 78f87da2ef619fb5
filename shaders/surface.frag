#version 330 core
#include "light.glsl"

uniform sampler2DArray patterns;
uniform float look;
uniform vec4 paint, glow;
uniform float cut;
uniform bool is_terrain, has_skin;
uniform sampler2D skin;
in vec2 on_skin;
in vec3 point, own_point, from_sun, colour;
out vec4 result;

const float TILE_INCHES = 4.0;

void main() {
    // Normals come from the triangles themselves, so a mesh needs none, and one that is inside out still looks right.
    vec3 normal = normalize(cross(dFdx(point), dFdy(point)));
    vec3 facing = abs(cross(dFdx(own_point), dFdy(own_point)));
    bool is_top = abs(normal.z) > 0.65;
    vec2 on_pattern = is_top ? own_point.xy : facing.x > 1.05 * facing.y ? own_point.yz : own_point.xz;
    vec2 pattern = 2.0 * texture(patterns, vec3(on_pattern / TILE_INCHES, look)).rg;

    vec3 lit = colour * (is_top ? pattern.g : pattern.r) * light_on(normal, from_sun);
    if (has_skin) lit *= texture(skin, on_skin).rgb;
    if (is_terrain) {
        lit *= is_top ? 1.0 : mix(0.76, 1.0, smoothstep(0.0, 1.2, point.z));
        lit = with_floor_colour(lit, point, float(normal.z > 0.5));
        // Looking into a wall that the cutaway has opened.
        if (cut < 1e5 && !gl_FrontFacing) lit = 0.3 * colour;
    } else {
        lit *= 1.12;
    }
    result = vec4(mix(lit, glow.rgb * (0.55 + 0.45 * normal.z * normal.z + 0.15 * normal.x), glow.a), paint.a);
}
