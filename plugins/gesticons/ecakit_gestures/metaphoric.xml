<gesticon version="1">
  <gesture name="offer" category="metaphoric" meaning="Presents an idea on an open palm."
           aliases="conduit present explain" functions="present_idea" hold="0.5">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSneutral"/>
        <static slot="PalmOrientation" value="DirLLU"/>
        <static slot="ExtFingerOrientation" value="DirAAALU"/>
        <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm 2 0 -3"/>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Face" value="RAISE_BROWS 0"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirUUUUL"/>
        <static slot="ExtFingerOrientation" value="DirAAAAARRU"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRRight LocNorm -2 1 1"/>
        <static slot="Neck" value="0 1 4"/>
        <static slot="Face" value="RAISE_BROWS 0.3"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="weigh" category="metaphoric" meaning="Weighs two options on the palms, like scales."
           aliases="weigh_options balance" functions="compare_options signal_uncertainty" hold="0.3" speed="0.8">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirU"/>
      <static slot="ExtFingerOrientation" value="DirAAAR"/>
      <static slot="Face" value="RAISE_BROWS 0.3 LOWER_MOUTH_CORNERS 0.3"/>
      <repeat_alt number="3">
        <parallel>
          <sequence>
            <static slot="HandLocation" value="LocChest LocCenterRRight LocNorm -1 -3 -2"/>
            <static slot="HandLocation" value="LocStomach LocCenterRRight LocNorm -1 2 -2"/>
          </sequence>
          <sequence>
            <static slot="Neck" value="0 0 -5"/>
            <static slot="Neck" value="0 0 5"/>
          </sequence>
          <parallel scope="left_arm">
            <static slot="HandShape" value="BSopen"/>
            <static slot="PalmOrientation" value="DirU"/>
            <static slot="ExtFingerOrientation" value="DirAAAL"/>
            <sequence>
              <static slot="HandLocation" value="LocStomach LocCenterLLeft LocNorm 1 2 -2"/>
              <static slot="HandLocation" value="LocChest LocCenterLLeft LocNorm 1 -3 -2"/>
            </sequence>
          </parallel>
        </parallel>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="one_hand" category="metaphoric" meaning="Sets one side of a matter out to the side."
           aliases="on_the_one_hand" left="on_the_other_hand" right="for_one_thing"
           functions="compare_options present_idea" hold="0.6">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <sequence>
        <static slot="PalmOrientation" value="DirLLU"/>
        <static slot="PalmOrientation" value="DirU"/>
      </sequence>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAAUU"/>
        <static slot="ExtFingerOrientation" value="DirAARR"/>
      </sequence>
      <sequence>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Neck" value="-9 2 6"/>
      </sequence>
      <sequence>
        <static slot="Trunk" value="0 0 0"/>
        <static slot="Trunk" value="-4 0 2"/>
      </sequence>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocPeripheryRight LocStretched 1 0 0"/>
        <static slot="GazeDirection" value="LocShoulder LocPeripheryRight LocStretched"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocChest LocCenterRight LocNorm -3 -3 -2"/>
          <value type="end" name="LocUpperStomach LocPeripheryRight LocNear -6 1 2"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="0.4"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="contrast" category="metaphoric" meaning="Puts one thing on one side and another opposite."
           aliases="this_versus_that versus" functions="signal_contrast compare_options" hold="0.4" speed="1.05">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirL"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAUU"/>
          <static slot="HandLocation" value="LocChest LocPeripheryRight LocNear 2 -2 3"/>
          <static slot="Neck" value="-4 0 2"/>
          <static slot="Trunk" value="-5 0 0"/>
          <parallel scope="left_arm">
            <static slot="HandShape" value="BSopen"/>
            <static slot="PalmOrientation" value="DirR"/>
            <static slot="ExtFingerOrientation" value="DirAAAUUR"/>
            <static slot="HandLocation" value="LocChest LocCCenter LocNorm 1 -2 -1"/>
          </parallel>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAAU"/>
          <static slot="HandLocation" value="LocUpperStomach LocPeripheryRight LocNorm 1 2 -3"/>
          <static slot="Neck" value="-5 3 3"/>
          <parallel scope="left_arm">
            <static slot="ExtFingerOrientation" value="DirAAAR"/>
            <static slot="HandLocation" value="LocUpperStomach LocCCenter LocNorm 0 2 0"/>
          </parallel>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAUUL"/>
          <static slot="HandLocation" value="LocChest LocCCenter LocNorm -1 -2 -1"/>
          <static slot="Neck" value="4 0 -2"/>
          <static slot="Trunk" value="5 0 0"/>
          <parallel scope="left_arm">
            <static slot="ExtFingerOrientation" value="DirAAUU"/>
            <static slot="HandLocation" value="LocChest LocPeripheryLeft LocNear -2 -2 3"/>
          </parallel>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAL"/>
          <static slot="HandLocation" value="LocUpperStomach LocCCenter LocNorm 0 2 0"/>
          <static slot="Neck" value="5 3 -3"/>
          <parallel scope="left_arm">
            <static slot="ExtFingerOrientation" value="DirAAAAU"/>
            <static slot="HandLocation" value="LocUpperStomach LocPeripheryLeft LocNorm -1 2 -3"/>
          </parallel>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="together" category="metaphoric" meaning="Gathers things into one." aliases="unite combine merge"
           functions="signal_unity" mode="BOTH_HANDS" hold="0.5" speed="0.8">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirLLLA"/>
        <static slot="ExtFingerOrientation" value="DirAAARU"/>
        <static slot="HandLocation" mode="palm" value="LocLowerChest LocPeripheryRight LocNorm -5 0 3"/>
        <static slot="Neck" value="0 -1 0"/>
        <static slot="Face" value="JOY 0"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSneutral"/>
        <static slot="PalmOrientation" value="DirL"/>
        <static slot="ExtFingerOrientation" value="DirAAAAUUUU"/>
        <static slot="HandLocation" mode="palm" value="LocChest LocCCenter LocNorm -3.5 -2 3"/>
        <static slot="Neck" value="0 3 0"/>
        <static slot="Face" value="JOY 0.3"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="apart" category="metaphoric" meaning="Breaks one thing in two and draws the halves apart."
           aliases="separate split divide" functions="signal_separation signal_contrast" mode="BOTH_HANDS" hold="0.5">
    <parallel>
      <static slot="HandShape" value="BSfist"/>
      <sequence>
        <parallel>
          <static slot="PalmOrientation" value="DirD"/>
          <static slot="ExtFingerOrientation" value="DirAAAULL"/>
          <static slot="HandLocation" value="LocChest LocCCenterRight LocNorm 0 -3 -1"/>
          <static slot="Face" value="LOWER_BROWS 0.3"/>
        </parallel>
        <parallel>
          <static slot="PalmOrientation" value="DirLLD"/>
          <static slot="ExtFingerOrientation" value="DirAAAURR"/>
          <static slot="HandLocation" value="LocLowerChest LocPeripheryRight LocNorm 0 2 -3"/>
          <static slot="Face" value="RAISE_BROWS 0.3"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="grow" category="metaphoric" meaning="Shows something swelling upward between the hands."
           aliases="increase expand" functions="signal_increase" hold="0.5" speed="0.7">
    <parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirU"/>
        <static slot="ExtFingerOrientation" value="DirAARR"/>
        <static slot="HandLocation" value="LocStomach LocCCenterLeft LocNorm 1 1 -1"/>
      </parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirD"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAALL"/>
          <static slot="HandLocation" value="LocLowerChest LocCCenterRight LocNorm -1 0 -1"/>
          <static slot="Neck" value="0 5 0"/>
          <static slot="Face" value="RAISE_BROWS 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAALLU"/>
          <static slot="HandLocation" value="LocNeck LocCenterRight LocNorm 3 -2 1"/>
          <static slot="Neck" value="0 -4 0"/>
          <static slot="Face" value="RAISE_BROWS 0.6"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="shrink" category="metaphoric" meaning="Presses something large down to almost nothing."
           aliases="decrease reduce" functions="signal_decrease" hold="0.5" speed="0.5">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirD"/>
      <static slot="ExtFingerOrientation" value="DirAALL"/>
      <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -3 0"/>
      <sequence>
        <static slot="HandLocation" value="LocShoulder LocCenterRight LocNorm 3 0 0"/>
        <static slot="HandLocation" value="LocLowerChest LocCCenterRight LocNorm -1 3 -1"/>
      </sequence>
      <sequence>
        <static slot="Neck" value="0 -1 0"/>
        <static slot="Neck" value="0 7 0"/>
      </sequence>
      <sequence>
        <static slot="Shoulders" value="0"/>
        <static slot="Shoulders" value="0.25"/>
      </sequence>
      <sequence>
        <static slot="Face" value="LOWER_BROWS 0"/>
        <static slot="Face" value="LOWER_BROWS 0.3 CLOSE_EYES 0.2"/>
      </sequence>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirU"/>
        <static slot="ExtFingerOrientation" value="DirAARR"/>
        <sequence>
          <static slot="HandLocation" value="LocLowerStomach LocCenterLeft LocNorm -4 2 -3"/>
          <static slot="HandLocation" value="LocUpperStomach LocCCenterLeft LocNorm 1 1 -1"/>
        </sequence>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="process" category="metaphoric" meaning="Rolls the hands round each other, for something that goes on."
           aliases="ongoing and_so_on cycle" functions="signal_continuation" hold="0.1">
    <parallel>
      <static slot="HandShape" value="BSneutral"/>
      <static slot="PalmOrientation" value="DirT"/>
      <static slot="ExtFingerOrientation" value="DirLLLLA"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocChest LocCenterRight LocNorm 4 0 0"/>
          <value type="end" name="LocUpperStomach LocCenterRight LocNorm 4 0 0"/>
          <value type="normal" name="DirL"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocChest LocCenterRight LocNorm 4 0 0"/>
          <value type="normal" name="DirL"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocUpperStomach LocCenterRight LocNorm 4 0 0"/>
          <value type="normal" name="DirL"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocChest LocCenterRight LocNorm 4 0 0"/>
          <value type="normal" name="DirL"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
      </dynamic>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSneutral"/>
        <static slot="PalmOrientation" value="DirT"/>
        <static slot="ExtFingerOrientation" value="DirRRRRA"/>
        <dynamic slot="HandLocation">
          <dynamicElement type="curve">
            <value type="start" name="LocUpperStomach LocCenterLeft LocNorm -4 0 0"/>
            <value type="end" name="LocChest LocCenterLeft LocNorm -4 0 0"/>
            <value type="normal" name="DirL"/>
            <value type="shape" name="RightC"/>
            <value type="extension" name="Large"/>
          </dynamicElement>
          <dynamicElement type="curve">
            <value type="end" name="LocUpperStomach LocCenterLeft LocNorm -4 0 0"/>
            <value type="normal" name="DirL"/>
            <value type="shape" name="RightC"/>
            <value type="extension" name="Large"/>
          </dynamicElement>
          <dynamicElement type="curve">
            <value type="end" name="LocChest LocCenterLeft LocNorm -4 0 0"/>
            <value type="normal" name="DirL"/>
            <value type="shape" name="RightC"/>
            <value type="extension" name="Large"/>
          </dynamicElement>
          <dynamicElement type="curve">
            <value type="end" name="LocUpperStomach LocCenterLeft LocNorm -4 0 0"/>
            <value type="normal" name="DirL"/>
            <value type="shape" name="RightC"/>
            <value type="extension" name="Large"/>
          </dynamicElement>
        </dynamic>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="past" category="metaphoric" meaning="Waves back over the shoulder, to what lies behind."
           aliases="long_ago back_then earlier" functions="refer_to_time" hold="0.4">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirTTU"/>
        <static slot="ExtFingerOrientation" value="DirUUAA"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 0 0 -1"/>
        <static slot="Neck" value="0 0 0"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSflat"/>
        <static slot="PalmOrientation" value="DirTTD"/>
        <static slot="ExtFingerOrientation" value="DirUUTT"/>
        <static slot="HandLocation" value="LocNeck LocPeripheryRight LocContact 3 -1 -2"/>
        <static slot="Neck" value="-7 -2 3"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="future" category="metaphoric" meaning="Arcs the hand forward, to what lies ahead."
           aliases="later someday" functions="refer_to_time" hold="0.5" speed="0.8">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirLLLD"/>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirUUUAL"/>
        <static slot="ExtFingerOrientation" value="DirAAAAUR"/>
      </sequence>
      <sequence>
        <static slot="Neck" value="0 1 0"/>
        <static slot="Neck" value="-3 -5 0"/>
      </sequence>
      <static slot="Face" value="RAISE_BROWS 0.3"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocUpperChest LocCenterRight LocNear 0 -1 0"/>
          <value type="end" name="LocUpperChest LocPeripheryRight LocFFar 2 1 1"/>
          <value type="normal" name="DirL"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Normal"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="step_by_step" category="metaphoric" meaning="Sets out one stage after another along a line."
           aliases="one_by_one stages" functions="signal_sequence" hold="0.3">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirL"/>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAAALLU"/>
        <static slot="ExtFingerOrientation" value="DirAAAARU"/>
      </sequence>
      <sequence>
        <static slot="Neck" value="4 3 0"/>
        <static slot="Neck" value="-6 3 0"/>
      </sequence>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocLowerChest LocCCenter LocNorm -4 -1 0"/>
          <value type="end" name="LocLowerChest LocCenterRight LocNorm 2 -2 1"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocLowerChest LocCenterRRight LocNorm -2 -2 0"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocLowerChest LocPeripheryRight LocNorm -6 -2 -3"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="reject" category="metaphoric" meaning="Sweeps an idea away with the palms down."
           aliases="no_way negate" functions="signal_rejection signal_disagreement" mode="BOTH_HANDS" speed="1.25">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirDDA"/>
      <sequence>
        <static slot="Neck" value="4 0 0"/>
        <static slot="Neck" value="-6 1 0"/>
      </sequence>
      <static slot="Face" value="LOWER_BROWS 0.4 LOWER_MOUTH_CORNERS 0.3"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAALLUU"/>
          <static slot="HandLocation" value="LocChest LocCCenterRight LocNorm -4 -3 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAARRUU"/>
          <static slot="HandLocation" value="LocUpperStomach LocPeripheryRight LocNorm -6 2 -2"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="brush_aside" category="metaphoric" meaning="Flicks a trifle away with the back of the hand."
           aliases="sweep_aside never_mind" functions="signal_dismissal signal_rejection" hold="0.2" speed="1.35">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSneutral"/>
        <static slot="PalmOrientation" value="DirTTD"/>
        <static slot="ExtFingerOrientation" value="DirLLAAD"/>
        <static slot="HandLocation" value="LocLowerChest LocCCenterRight LocNorm -4 2 -1"/>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Face" value="LOWER_MOUTH_CORNERS 0.1"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirDDLA"/>
        <static slot="ExtFingerOrientation" value="DirAAUUR"/>
        <static slot="HandLocation" value="LocChest LocPeripheryRight LocNorm -3 0 -2"/>
        <static slot="Neck" value="8 -2 -3"/>
        <static slot="Face" value="LOWER_MOUTH_CORNERS 0.5 CLOSE_EYES 0.2"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="grasp" category="metaphoric" meaning="Snatches an idea out of the air." aliases="seize catch_on"
           functions="signal_understanding signal_determination" hold="0.5" speed="1.2">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSffinger"/>
        <static slot="PalmOrientation" value="DirLLA"/>
        <static slot="ExtFingerOrientation" value="DirAAUUU"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocFar -1 2 1"/>
        <static slot="Neck" value="-3 -2 0"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSfist"/>
        <static slot="PalmOrientation" value="DirTTL"/>
        <static slot="ExtFingerOrientation" value="DirAUUL"/>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -1 1 -3"/>
        <static slot="Neck" value="0 4 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="everything" category="metaphoric" meaning="Sweeps both arms round the whole of it."
           aliases="whole all_of_it entire" functions="signal_totality" mode="BOTH_HANDS" hold="0.45">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <sequence>
        <static slot="PalmOrientation" value="DirADL"/>
        <static slot="PalmOrientation" value="DirLLA"/>
        <static slot="PalmOrientation" value="DirUUL"/>
      </sequence>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirUUUAA"/>
        <static slot="ExtFingerOrientation" value="DirAAARR"/>
      </sequence>
      <sequence>
        <static slot="Neck" value="0 -4 0"/>
        <static slot="Neck" value="0 1 0"/>
      </sequence>
      <static slot="Face" value="RAISE_BROWS 0.5"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocUpperChest LocCCenterRight LocNorm -4 3 1"/>
          <value type="end" name="LocUpperStomach LocPeripheryRight LocNorm -4 -1 -3"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="0.65"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="limit" category="metaphoric" meaning="Draws a line that is not to be crossed."
           aliases="draw_the_line boundary" functions="signal_limit" hold="0.5" speed="1.1">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <static slot="Elbow" value="35"/>
      <static slot="Face" value="LOWER_BROWS 0.6 mouthPress 0.6"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirLLLA"/>
          <static slot="HandLocation" value="LocUpperChest LocCCenter LocNorm -3 4 1"/>
          <static slot="Neck" value="0 0 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAL"/>
          <static slot="HandLocation" value="LocUpperChest LocPeripheryRight LocNorm -2 4 2"/>
          <static slot="Neck" value="0 3 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="equal" category="metaphoric" meaning="Brings two level hands to the same height."
           aliases="level on_a_par same" functions="signal_equality compare_options" hold="0.7" speed="0.7">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <static slot="ExtFingerOrientation" value="DirAALLL"/>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -1 0"/>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 3 1 -1"/>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -1 -3 -1"/>
      </sequence>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSflat"/>
        <static slot="PalmOrientation" value="DirD"/>
        <static slot="ExtFingerOrientation" value="DirAARRR"/>
        <sequence>
          <static slot="HandLocation" value="LocStomach LocCenterLLeft LocNorm -3 2 -2"/>
          <static slot="HandLocation" value="LocChest LocCenterLeft LocNorm 1 -3 -1"/>
        </sequence>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="link" category="metaphoric" meaning="Joins the tips of the index fingers, to connect two things."
           aliases="connect relate" functions="signal_connection signal_unity" mode="BOTH_HANDS" hold="0.7" speed="0.8">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirTTD"/>
      <static slot="ExtFingerOrientation" value="DirLLLAAU"/>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -1 0"/>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <static slot="HandLocation" mode="fingertip" value="LocChest LocCenterRight LocFar 1 2 -1"/>
        <static slot="HandLocation" mode="fingertip" value="LocChest LocCCenter LocFar -1 2 -1"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="explode" category="metaphoric" meaning="Bursts the fists open and outward." aliases="burst boom"
           functions="signal_suddenness signal_increase" mode="BOTH_HANDS" hold="0.4" speed="1.45">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSfist"/>
        <static slot="PalmOrientation" value="DirL"/>
        <static slot="ExtFingerOrientation" value="DirAAUUL"/>
        <static slot="HandLocation" value="LocChest LocCCenterRight LocNorm -1 -3 -2"/>
        <static slot="Neck" value="0 4 0"/>
        <static slot="Shoulders" value="0"/>
        <static slot="Face" value="LOWER_BROWS 0.3"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSffinger"/>
        <static slot="PalmOrientation" value="DirAAL"/>
        <static slot="ExtFingerOrientation" value="DirUUURA"/>
        <static slot="HandLocation" value="LocShoulder LocPeripheryRight LocNorm -6 -1 -2"/>
        <static slot="Neck" value="0 -5 0"/>
        <static slot="Shoulders" value="0.25"/>
        <static slot="Face" value="SURPRISE 0.7"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="exchange" category="metaphoric" meaning="Passes the hands to and fro between speaker and listener."
           aliases="back_and_forth give_and_take" functions="signal_exchange" hold="0.15">
    <repeat_alt number="3">
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <sequence>
          <static slot="PalmOrientation" value="DirTTL"/>
          <static slot="PalmOrientation" value="DirUUL"/>
        </sequence>
        <sequence>
          <static slot="ExtFingerOrientation" value="DirALLUU"/>
          <static slot="ExtFingerOrientation" value="DirAAAAL"/>
        </sequence>
        <sequence>
          <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNear 2 3 1"/>
          <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocFar 0 2 -2"/>
        </sequence>
        <parallel scope="left_arm">
          <static slot="HandShape" value="BSopen"/>
          <sequence>
            <static slot="PalmOrientation" value="DirUUR"/>
            <static slot="PalmOrientation" value="DirTTR"/>
          </sequence>
          <sequence>
            <static slot="ExtFingerOrientation" value="DirAAAAR"/>
            <static slot="ExtFingerOrientation" value="DirARRUU"/>
          </sequence>
          <sequence>
            <static slot="HandLocation" value="LocUpperStomach LocCenterLeft LocFar 0 2 -2"/>
            <static slot="HandLocation" value="LocLowerChest LocCenterLeft LocNear -2 3 1"/>
          </sequence>
        </parallel>
      </parallel>
    </repeat_alt>
  </gesture>

  <gesture name="flip" category="metaphoric" meaning="Turns the hand over, for the reverse of a thing."
           aliases="opposite vice_versa" functions="signal_contrast" hold="0.5">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <sequence>
        <static slot="PalmOrientation" value="DirD"/>
        <static slot="PalmOrientation" value="DirL"/>
        <static slot="PalmOrientation" value="DirU"/>
      </sequence>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAAAUL"/>
        <static slot="ExtFingerOrientation" value="DirAAAR"/>
      </sequence>
      <sequence>
        <static slot="Neck" value="0 0 -2"/>
        <static slot="Neck" value="0 0 5"/>
      </sequence>
      <static slot="Face" value="RAISE_BROWS 0.3"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocLowerChest LocCCenterRight LocNorm -4 -1 0"/>
          <value type="end" name="LocLowerChest LocPeripheryRight LocNorm 3 -2 -1"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="0.8"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>
</gesticon>
