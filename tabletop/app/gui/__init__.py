"""Dear ImGui, fed by pyglet and drawn with moderngl."""
