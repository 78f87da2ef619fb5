// Puts a mesh on the table. Shared, so that two passes over one mesh agree exactly about its depth.

uniform mat4 camera;
uniform mat4 placement;
in vec3 position;
invariant gl_Position;

vec4 place(float cut) {
    vec4 on_table = placement * vec4(position, 1.0);
    gl_Position = camera * on_table;
    gl_ClipDistance[0] = cut - on_table.z;
    return on_table;
}
