#version 330 core
#include "placed.glsl"

uniform float cut;

void main() {
    place(cut);
}
