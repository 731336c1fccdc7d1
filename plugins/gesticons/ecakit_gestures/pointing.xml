<gesticon version="1">
  <gesture name="me" category="pointing" meaning="Refers to oneself, with a hand on the chest."
           aliases="self i" functions="refer_self" hold="0.5">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirT"/>
      <static slot="ExtFingerOrientation" value="DirLLLUU"/>
      <static slot="Neck" value="0 2 0"/>
      <sequence>
        <static slot="HandLocation" mode="palm" value="LocUpperChest LocCCenter LocNear -5 -2 2"/>
        <static slot="HandLocation" mode="palm" value="LocUpperChest LocCCenter LocContact -3 -1 -2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="you" category="pointing" meaning="Refers to the listener with an open hand."
           aliases="yours" functions="refer_listener" hold="0.5">
    <parallel>
      <static slot="HandShape" value="BSflat (ThExt)"/>
      <static slot="PalmOrientation" value="DirUUL"/>
      <static slot="ExtFingerOrientation" value="DirAAAAALU"/>
      <static slot="Neck" value="0 2 2"/>
      <static slot="Face" value="RAISE_BROWS 0.25"/>
      <sequence>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -3 -2 -3"/>
        <static slot="HandLocation" value="LocLowerChest LocCenterRight LocFar 2 1 1"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="pointing_to" category="pointing" meaning="Points at a target with the index finger."
           aliases="point_to deictic" functions="refer_to_loc refer_object" hold="0.6">
    <param name="refloc" default="camera" meaning="What to point at."/>
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="ExtFingerOrientation" mode="pointTo" value="$refloc"/>
    </parallel>
  </gesture>

  <gesture name="show" category="pointing" meaning="Presents a target with an open palm."
           aliases="show_to indicate" functions="present_object refer_object" hold="0.6">
    <param name="target" default="camera" meaning="What to show."/>
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirU"/>
      <static slot="ExtFingerOrientation" mode="pointTo" value="$target"/>
    </parallel>
  </gesture>

  <gesture name="point_up" category="pointing" meaning="Points at something overhead."
           aliases="up_there upstairs" functions="refer_above" hold="0.6">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirLLA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUU"/>
      <static slot="Face" value="RAISE_BROWS 0.3"/>
      <static slot="GazeDirection" value="DirAAAUUR"/>
      <sequence>
        <static slot="HandLocation" value="LocNeck LocCenterRRight LocNear -2 -2 1"/>
        <static slot="HandLocation" value="LocEyes LocCenterRRight LocNear -3 0 0"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="point_down" category="pointing" meaning="Points at the floor."
           aliases="down_there downstairs" functions="refer_below" hold="0.6">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirTTL"/>
      <static slot="ExtFingerOrientation" value="DirDDDDA"/>
      <static slot="GazeDirection" value="DirAAAADDR"/>
      <sequence>
        <static slot="HandLocation" value="LocChest LocCenterRRight LocNorm 0 -1 2"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRRight LocNorm -1 -1 1"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="point_side" category="pointing" meaning="Points to one side."
           aliases="that_way" left="point_left" right="point_right" functions="refer_side" hold="0.6">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirAAD"/>
      <static slot="ExtFingerOrientation" value="DirRRRRRAU"/>
      <static slot="Trunk" value="-4 0 0"/>
      <static slot="GazeDirection" value="DirAAARR"/>
      <sequence>
        <static slot="HandLocation" value="LocChest LocExtremePeripheryRight LocNear 5 3 0"/>
        <static slot="HandLocation" value="LocUpperChest LocRight LocNear -5 1 -2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="behind" category="pointing" meaning="Jerks a thumb over the shoulder."
           aliases="back_there behind_me" functions="refer_behind" hold="0.35">
    <parallel>
      <static slot="HandShape" value="BSfist (ThExt)"/>
      <static slot="PalmOrientation" value="DirLLLLAA"/>
      <static slot="Neck" value="-16 0 2"/>
      <repeat_alt number="3">
        <sequence>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirUUAAA"/>
            <static slot="HandLocation" value="LocShoulder LocPeripheryRight LocNear 1 -1 3"/>
          </parallel>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirUUUUUU"/>
            <static slot="HandLocation" value="LocNeck LocPeripheryRight LocContact 1 1 -2"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="here" category="pointing" meaning="Taps twice at the spot just in front, for here or now."
           aliases="right_here this_place now right_now today" functions="refer_here refer_to_time signal_insistence"
           hold="0.35" speed="1.15">
    <parallel>
      <static slot="HandShape" value="BSifinger (FBangle p o)"/>
      <static slot="PalmOrientation" value="DirDDTT"/>
      <static slot="ExtFingerOrientation" value="DirDAAL"/>
      <static slot="Neck" value="0 5 0"/>
      <repeat_alt number="3">
        <sequence>
          <static slot="HandLocation" value="LocChest LocCenterRight LocNorm 4 0 2"/>
          <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm 4 -1 3"/>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="we" category="pointing" meaning="Gathers the listeners in to the chest with both hands."
           aliases="us all_of_us" functions="refer_group refer_self" hold="0.5" mode="BOTH_HANDS" speed="0.6">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="Face" value="JOY 0.35"/>
      <sequence>
        <static slot="PalmOrientation" value="DirUUL"/>
        <static slot="PalmOrientation" value="DirLLU"/>
        <static slot="PalmOrientation" value="DirT"/>
      </sequence>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAAARU"/>
        <static slot="ExtFingerOrientation" value="DirAAALU"/>
        <static slot="ExtFingerOrientation" value="DirLLLU"/>
      </sequence>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocLowerChest LocPeripheryRight LocNorm 0 1 0"/>
          <value type="end" name="LocChest LocCenterRight LocNear 3 2 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Flat"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="everyone" category="pointing" meaning="Sweeps an open hand across the audience."
           aliases="all_of_you everybody" functions="refer_audience refer_listener" hold="0.4" speed="0.7">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirUUUA"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocLowerChest LocCCenter LocFar 0 3 -3"/>
          <value type="end" name="LocLowerChest LocExtremePeripheryRight LocNorm -2 3 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Flat"/>
        </dynamicElement>
      </dynamic>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAALL"/>
          <static slot="Neck" value="10 0 0"/>
          <static slot="Trunk" value="5 0 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAARRR"/>
          <static slot="Neck" value="-10 0 0"/>
          <static slot="Trunk" value="-5 0 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="you_and_me" category="pointing" meaning="Moves a hand back and forth between speaker and listener."
           aliases="between_us both_of_us" functions="refer_pair refer_group" hold="0.3">
    <parallel>
      <static slot="HandShape" value="BSflat (ThExt)"/>
      <static slot="Face" value="RAISE_BROWS 0.3"/>
      <repeat_alt number="3">
        <sequence>
          <parallel>
            <static slot="PalmOrientation" value="DirTTTU"/>
            <static slot="ExtFingerOrientation" value="DirLLLUT"/>
            <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNear 2 3 3"/>
          </parallel>
          <parallel>
            <static slot="PalmOrientation" value="DirUULL"/>
            <static slot="ExtFingerOrientation" value="DirAAAAL"/>
            <static slot="HandLocation" value="LocLowerChest LocCenterRight LocFar -2 0 -1"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="over_there" category="pointing" meaning="Points in a high arc at something far off."
           aliases="yonder far_off" functions="refer_distant" hold="0.7" speed="0.85">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirDAA"/>
      <static slot="Trunk" value="-5 0 0"/>
      <static slot="Face" value="RAISE_BROWS 0.3"/>
      <static slot="GazeDirection" value="DirAAARR"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocNeck LocCenterRRight LocNear -1 -3 0"/>
          <value type="end" name="LocNeck LocExtremePeripheryRight LocNorm 0 -2 3"/>
          <value type="normal" name="DirAAL"/>
          <value type="shape" name="LeftC"/>
          <value type="extension" name="Flat"/>
        </dynamicElement>
      </dynamic>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirUUUA"/>
        <static slot="ExtFingerOrientation" value="DirAARRU"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="who_me" category="pointing" meaning="Points at one's own chest in surprise."
           aliases="myself" functions="query_self refer_self" hold="0.7">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirTDD"/>
      <static slot="ExtFingerOrientation" value="DirLLLTTUU"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" mode="fingertip" value="LocUpperChest LocCCenterRight LocNear 1 -2 0"/>
          <static slot="Face" value="RAISE_BROWS 0.3"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" mode="fingertip" value="LocUpperChest LocCCenter LocContact 0 0 -2"/>
          <static slot="Neck" value="0 3 5"/>
          <static slot="Face" value="RAISE_BROWS 0.9 WIDEN_EYES 0.4"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>
</gesticon>
