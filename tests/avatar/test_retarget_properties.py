import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from ecakit_avatar._retarget.rigging import rig_model
from ecakit_core.rig import JOINT_INDEX
from ecakit_core.rotation import about
from figures import FINGER_JOINTS, STILL, any_pose, disguised, figure, skinned

SPARE = st.sets(st.sampled_from([("vt10",), ("vc4",), ("sternoclavicular",), ("eyeball_joint",), FINGER_JOINTS]))


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 999), st.sampled_from([0.01, 1, 39.37, 100]), st.floats(0, 60), SPARE)
def test_a_body_moves_alike_in_any_names_axes_and_unit_whatever_it_lacks(seed, scale, lowered, spare):
    rest = STILL.copy()
    for side, sign in (("l", -1), ("r", 1)):
        rest[JOINT_INDEX[f"{side}_shoulder"]] = about([0, 0, 1], sign * np.radians(lowered))
    model = figure(pose=rest, without=sum(spare, ()))
    plain, other = (rig_model(each, "x").avatar for each in (model, disguised(model, seed, scale)))
    assert np.abs(skinned(plain, any_pose(seed)) - skinned(other, any_pose(seed))).max() < 1e-3
    # Its arms are out in the T, as those of the same body that was made so.
    assert abs(np.ptp(skinned(other)[:, 0]) - np.ptp(figure().parts[0].mesh.positions[:, 0])) < 0.02
