"""Every tolerance that can decide a ruling, in inches."""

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

# Bases and pieces this near are touching, and must reach further than this into each other to overlap.
TOUCHING = 0.01
# A distance this near a limit meets it.
AT_LIMIT = 1e-6
# A base rides up onto anything this low.
BUMP = 0.25

# Mesh repair: loose vertices this near are one vertex.
WELD = 0.0005
# A hole this wide is filled, as is a single missing triangle up to the second size.
PINHOLE = 0.1
MISSING_TRIANGLE = 0.5
# A foot this far off the table is built down to it.
FOOT_GAP = 0.05
