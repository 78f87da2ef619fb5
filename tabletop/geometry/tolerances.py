"""The tolerances that can decide a ruling or a route in any game. Lengths are in inches."""

# The sight guarantee: a hidden target has no line with this much room around it.
GAP = 0.01
# A reported line keeps this far from everything: twice what is promised, to survive rounding and welding.
CLEARANCE = 0.1 * GAP
# Lines end this far inside a model, so the floor it stands on and the wall it leans on are not in its way.
SHELL = 0.2 * GAP
# The proof may treat an obstacle as if it stood this far to one side. That is what closes seams.
SLIDE = 0.7 * GAP
# Round obstacles become polygons that contain them and stand at most this far proud.
# SLIDE + CLEARANCE + ROUNDING must stay under GAP.
ROUNDING = 0.1 * GAP
# The shortest clear line is looked for until none is this much shorter.
LENGTH_GAIN = 0.01
# No patch of a viewer this wide is passed over in the search for its best eye, which ends when no eye could see
# EXPOSURE_GAIN more of the target's outline.
PATCH, EXPOSURE_GAIN = 0.1, 0.03
# The outline of a rough mesh is traced on a grid this fine.
OUTLINE_CELL = 0.002
# The least share of a visible target that is exposed: a proved line can pass where every sampled ray misses.
LEAST_EXPOSURE = 0.001

# Bases and pieces this near are touching, and must reach further than this into each other to overlap.
TOUCHING = 0.01
# A distance this near a limit meets it.
AT_LIMIT = 1e-6
# A base rides up onto anything this low.
BUMP = 0.25
# A face whose normal rises less than this (60 degrees) is the side of something, not the top of a bump.
LEVEL_ENOUGH = 0.5
# Printed storeys fall a little short of a cube, so a surface this far below a level's floor is on that level.
LEVEL_ALLOWANCE = 0.25

# Routes: a base is taken to be SLACK smaller all round, so that it fits a gap of exactly its own width.
# The straight sides that stand for a curve stray SAG from it.
SLACK, SAG = 0.005, 0.003
# A route bends this far off a corner, so that a stride along a side does not graze it.
STAND_OFF = 2e-4
# The outline of a slab strays at most this far from the solid's. SLACK + SMOOTH must stay under TOUCHING.
SMOOTH = 0.003
# Faces whose normals rise FLAT, within THINNEST in height, and FLOOR_AREA square inches in all, make a floor.
FLAT, THINNEST, FLOOR_AREA = 0.95, 0.008, 0.05
# Heights this near are the same; and floors this near are one level to look for corners on.
SAME_HEIGHT, SAME_LEVEL = 1e-3, 0.05
# Steps of up to BUMP make a slope that can be walked if their treads are this deep.
LEDGE = 0.2
# A climber can get round anything that juts out by this much.
OVERHANG = 0.35
# The rim of a base may rest this far from the height of its centre, or on a slope this far above it.
RIM_OFFSET, RIM_ON_SLOPE = BUMP + 0.02, 1.2

# Mesh repair: loose vertices this near are one vertex.
WELD = 0.0005
# A hole this wide is filled, as is a single missing triangle up to the second size.
PINHOLE = 0.1
MISSING_TRIANGLE = 0.5
# A foot this far off the table is built down to it.
FOOT_GAP = 0.05

# Guards against rounding. Flat shapes that must not meet, or must not part, do so by a HAIR.
HAIR = 1e-5
# EPSILON is more than the rounding in a length, NEAR_ZERO is no length or area, and NOT_ZERO may be divided by.
EPSILON, NEAR_ZERO, NOT_ZERO = 1e-9, 1e-12, 1e-150
