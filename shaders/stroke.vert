#version 330 core
// Widens a segment into a strip so many pixels across, since core OpenGL has only thin lines.

uniform mat4 camera;
uniform vec2 pixels;
uniform float scale;
uniform bool is_behind;
in vec3 start, end;
in vec4 own_colour;
in vec3 style;  // width, dash, and how much shows through terrain
out vec4 colour;
out float dashes;
noperspective out vec2 across;  // pixels from the middle, and to the edge

// The end of the part that is in front of the near plane.
vec4 in_view(vec4 one, vec4 other) {
    float depth = one.z + one.w, other_depth = other.z + other.w;
    return depth < 0.0 && other_depth > 0.0 ? mix(one, other, 1.001 * depth / (depth - other_depth)) : one;
}

void main() {
    vec4 first = camera * vec4(start, 1.0), last = camera * vec4(end, 1.0);
    vec4 a = in_view(first, last), b = in_view(last, first);
    vec2 along = normalize((b.xy / b.w - a.xy / a.w) * pixels + 1e-6);
    bool is_end = gl_VertexID > 1;
    float half_width = 0.5 * style.x * scale;
    across = vec2((gl_VertexID % 2 * 2 - 1) * (half_width + 0.5), half_width);

    gl_Position = is_end ? b : a;
    gl_Position.xy += 2.0 * vec2(-along.y, along.x) * across.x / pixels * gl_Position.w;
    // A little nearer, so that a line on a floor is not half buried in it.
    gl_Position.z -= 0.003 * (gl_Position.w - gl_Position.z);
    dashes = is_end && style.y > 0.0 ? distance(start, end) / style.y : 0.0;
    colour = vec4(own_colour.rgb, own_colour.a * (is_behind ? style.z : 1.0));
}
