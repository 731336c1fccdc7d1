"""The constants by which spring bones swing. The browser's viewer is served them as `springs.js`."""

# Steps a second. VRM's drag is a share of each step, and authors tune it at this rate.
RATE = 60
# Steps. Forgives the rounding of a frame's time.
SLACK = 1e-3
# Seconds and meters a second. A longer gap or a faster joint is a cut, after which the bones hang at rest.
LONGEST_GAP = 0.4
FASTEST = 25.0
# Steps without momentum after a cut, in which the bones slide into place around the colliders.
SETTLING_STEPS = 20
# A share of each step. Without any drag a bone would never come to rest.
LEAST_DRAG = 0.05
# How often a tail is pushed out of the collider that it is deepest in, for it may land in another.
PUSHES = 3
TINY = 1e-9
