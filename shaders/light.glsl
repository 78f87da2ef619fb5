// Sun, sky and the floor colours, as the mat and everything on it share them.

uniform sampler2DShadow shadows;
uniform sampler3D floor_colours;
uniform vec3 towards_sun;
uniform vec3 floor_span;
uniform bool is_fine;

float unshadowed(vec3 from_sun) {
    if (!is_fine) return texture(shadows, from_sun);
    const vec3 a = vec3(1.1, 0.4, 0.0) / 2048.0, b = vec3(-0.4, 1.1, 0.0) / 2048.0;
    return 0.25 * (texture(shadows, from_sun + a) + texture(shadows, from_sun - a)
                 + texture(shadows, from_sun + b) + texture(shadows, from_sun - b));
}

vec3 light_on(vec3 normal, vec3 from_sun) {
    vec3 sky = mix(vec3(0.40, 0.38, 0.37), vec3(0.58, 0.62, 0.70), 0.5 + 0.5 * normal.z) + 0.05 * normal.x;
    return sky + vec3(0.66, 0.60, 0.49) * max(dot(normal, towards_sun), 0.0) * unshadowed(from_sun);
}

vec3 with_floor_colour(vec3 colour, vec3 point, float share) {
    vec4 over = share * texture(floor_colours, point / floor_span);
    return colour * (1.0 - over.a) + over.rgb;
}
