<gesticon version="1">
  <gesture name="size" category="iconic" meaning="Shows how wide something is, between the palms."
           aliases="width this_big" functions="describe_size" mode="BOTH_HANDS" hold="0.7">
    <param name="size" default="medium" meaning="How far apart the hands are, in centimeters.">
      <choice name="small" value="14"/>
      <choice name="medium" value="36"/>
      <choice name="large" value="70"/>
    </param>
    <parallel>
      <static slot="HandShape" value="BSflat (ThNorm)"/>
      <static slot="PalmOrientation" value="DirL"/>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -1 0"/>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAUU"/>
          <static slot="HandLocation" value="LocChest LocCCenter LocNorm -$size/2 0 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAU"/>
          <static slot="HandLocation" value="LocLowerChest LocCCenter LocNorm -$size/2 0 2"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="big" category="iconic" meaning="Shows something large by spreading the hands."
           aliases="large wide huge" functions="describe_size" mode="BOTH_HANDS" hold="0.6">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirLLLA"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAUU"/>
          <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm 2 2 -1"/>
          <static slot="Neck" value="0 2 0"/>
          <static slot="Face" value="RAISE_BROWS 0.1"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAUUUR"/>
          <static slot="HandLocation" value="LocChest LocExtremePeripheryRight LocNorm 3 0 -3"/>
          <static slot="Neck" value="0 -3 0"/>
          <static slot="Face" value="RAISE_BROWS 0.7 WIDEN_EYES 0.4"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="small" category="iconic" meaning="Shows something tiny between finger and thumb."
           aliases="tiny little" functions="describe_size" hold="0.7">
    <parallel>
      <static slot="PalmOrientation" value="DirLLLLA"/>
      <static slot="ExtFingerOrientation" value="DirUUUA"/>
      <sequence>
        <parallel>
          <static slot="HandShape" value="BSdifingero"/>
          <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 0 1 -2"/>
          <static slot="Neck" value="-2 0 1"/>
          <static slot="Face" value="LOWER_BROWS 0.1"/>
        </parallel>
        <parallel>
          <static slot="HandShape" value="BSdifingerc (FBround p)"/>
          <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm 3 -3 0"/>
          <static slot="Neck" value="-5 3 5"/>
          <static slot="Face" value="LOWER_BROWS 0.4 eyeSquint 0.7"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="height" category="iconic" meaning="Shows how tall something is, with a level hand."
           aliases="this_tall this_high" functions="describe_size" hold="0.7">
    <param name="height" default="medium" meaning="How far the hand is above the hips, in centimeters.">
      <choice name="low" value="8"/>
      <choice name="medium" value="32"/>
      <choice name="high" value="62"/>
    </param>
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <static slot="ExtFingerOrientation" value="DirAAARR"/>
      <sequence>
        <static slot="GazeDirection" value="LocHip LocPeripheryRight LocStretched 0 $height 20"/>
        <static slot="GazeDirection" value="LocHip LocPeripheryRight LocStretched 0 $height 21"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <static slot="HandLocation" value="LocLowerStomach LocCenterRRight LocNorm 2 $height*0.5 -2"/>
        <static slot="HandLocation" value="LocHip LocPeripheryRight LocNorm -3 $height 0"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="length" category="iconic" meaning="Draws out something long and thin between the fingertips."
           aliases="long this_long" functions="describe_size describe_shape" mode="BOTH_HANDS" hold="0.6" speed="0.85">
    <param name="length" default="medium" meaning="How long it is, in centimeters.">
      <choice name="short" value="24"/>
      <choice name="medium" value="48"/>
      <choice name="long" value="66"/>
    </param>
    <parallel>
      <static slot="HandShape" value="BSring"/>
      <static slot="PalmOrientation" value="DirDAL"/>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -1 0"/>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAUUL"/>
          <static slot="HandLocation" value="LocChest LocCCenterRight LocNorm -3 -1 -1"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAUU"/>
          <static slot="HandLocation" value="LocChest LocCCenterRight LocNorm -$length/2 -1 -2"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="thickness" category="iconic"
           meaning="Shows how thick something is, between one palm and the other above it." aliases="thick this_thick"
           functions="describe_size" hold="0.7" speed="0.85">
    <param name="thickness" default="medium" meaning="The gap between the palms, in centimeters.">
      <choice name="thin" value="4"/>
      <choice name="medium" value="10"/>
      <choice name="thick" value="18"/>
    </param>
    <parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSflat"/>
        <static slot="PalmOrientation" value="DirU"/>
        <static slot="ExtFingerOrientation" value="DirAARRR"/>
        <static slot="HandLocation" value="LocStomach LocCCenterLeft LocNorm 3 1 -2"/>
      </parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <static slot="ExtFingerOrientation" value="DirAALLL"/>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -1 0"/>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <static slot="HandLocation" value="LocLowerChest LocCCenterRight LocNorm -5 $thickness*1.2 -2"/>
        <static slot="HandLocation" value="LocUpperStomach LocCCenterRight LocNorm -3 $thickness -2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="circle" category="iconic" meaning="Outlines something round with both index fingers."
           aliases="round ring_shape" functions="describe_shape" mode="BOTH_HANDS" hold="0.3">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirDDL"/>
      <static slot="ExtFingerOrientation" value="DirAAAAUUL"/>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -1 0"/>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocShoulder LocCCenterRight LocNorm 1 -2 1"/>
          <value type="end" name="LocStomach LocCCenterRight LocNorm 1 2 1"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="box" category="iconic" meaning="Shows the sides of a box, then its top and bottom."
           aliases="square rectangle cube" functions="describe_shape" hold="0.5">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -1 0"/>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <parallel>
          <static slot="PalmOrientation" value="DirL"/>
          <static slot="ExtFingerOrientation" value="DirAAAUU"/>
          <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -1 0 -1"/>
          <parallel scope="left_arm">
            <static slot="HandShape" value="BSflat"/>
            <static slot="PalmOrientation" value="DirR"/>
            <static slot="ExtFingerOrientation" value="DirAAAUU"/>
            <static slot="HandLocation" value="LocChest LocCenterLeft LocNorm 1 0 -1"/>
          </parallel>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAU"/>
          <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm -1 1 1"/>
          <parallel scope="left_arm">
            <static slot="ExtFingerOrientation" value="DirAAAU"/>
            <static slot="HandLocation" value="LocLowerChest LocCenterLeft LocNorm 1 1 1"/>
          </parallel>
        </parallel>
        <parallel>
          <static slot="PalmOrientation" value="DirD"/>
          <static slot="ExtFingerOrientation" value="DirAALLL"/>
          <static slot="HandLocation" value="LocUpperChest LocCCenterRight LocNorm -4 0 -1"/>
          <parallel scope="left_arm">
            <static slot="PalmOrientation" value="DirU"/>
            <static slot="ExtFingerOrientation" value="DirAARRR"/>
            <static slot="HandLocation" value="LocStomach LocCCenterLeft LocNorm 4 1 -2"/>
          </parallel>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="roof" category="iconic" meaning="Draws the two slopes of a roof from its peak."
           aliases="triangle house peak" functions="describe_shape" mode="BOTH_HANDS" hold="0.45" speed="0.85">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirDL"/>
      <static slot="ExtFingerOrientation" value="DirUUULLLA"/>
      <sequence>
        <static slot="GazeDirection" value="LocNeck LocCCenter LocStretched 0 1 0"/>
        <static slot="GazeDirection" value="LocNeck LocCCenter LocStretched 0 2 0"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <static slot="HandLocation" value="LocUpperChest LocCenterRight LocNorm 3 4 -1"/>
        <static slot="HandLocation" value="LocLowerChest LocPeripheryRight LocNorm 2 2 -3"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="sphere" category="iconic" meaning="Runs cupped hands round a ball." aliases="ball globe"
           functions="describe_shape" mode="BOTH_HANDS" hold="0.5" speed="0.8">
    <parallel>
      <static slot="HandShape" value="ASLclarge (FAbd)"/>
      <sequence>
        <static slot="PalmOrientation" value="DirDDL"/>
        <static slot="PalmOrientation" value="DirL"/>
        <static slot="PalmOrientation" value="DirUUL"/>
      </sequence>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAAAUL"/>
        <static slot="ExtFingerOrientation" value="DirAAAAL"/>
      </sequence>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -1 0"/>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocUpperChest LocCCenterRight LocNorm -2 0 -1"/>
          <value type="end" name="LocUpperStomach LocCCenterRight LocNorm -2 -1 -1"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="0.9"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="cylinder" category="iconic" meaning="Runs curved hands down and up the sides of a column."
           aliases="column tube pillar" functions="describe_shape" mode="BOTH_HANDS" hold="0.4" speed="0.8">
    <parallel>
      <static slot="HandShape" value="ASLc"/>
      <static slot="PalmOrientation" value="DirL"/>
      <static slot="GazeDirection" value="DirAAAAAD"/>
      <repeat_alt number="3">
        <sequence>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirAAAAUUL"/>
            <static slot="HandLocation" value="LocUpperChest LocCCenterRight LocNorm -3 3 3"/>
          </parallel>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirAAAAAL"/>
            <static slot="HandLocation" value="LocStomach LocCCenterRight LocNorm -3 2 1"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="flat" category="iconic" meaning="Smooths a level surface from the middle outward."
           aliases="surface table_top smooth" functions="describe_shape" mode="BOTH_HANDS" hold="0.4" speed="0.65">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAALL"/>
        <static slot="ExtFingerOrientation" value="DirAAAAR"/>
      </sequence>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -1 0"/>
        <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <static slot="HandLocation" value="LocUpperStomach LocCCenterRight LocNorm -4 2 0"/>
        <static slot="HandLocation" value="LocUpperStomach LocPeripheryRight LocNorm -3 2 0"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="wall" category="iconic" meaning="Feels along an upright surface." aliases="barrier facade"
           functions="describe_shape" mode="BOTH_HANDS" hold="0.3" speed="0.65">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirA"/>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirUUUUL"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUUR"/>
      </sequence>
      <sequence>
        <static slot="GazeDirection" value="LocChin LocCCenter LocStretched 0 -2 0"/>
        <static slot="GazeDirection" value="LocChin LocCCenter LocStretched 0 -1 0"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <static slot="HandLocation" value="LocChest LocCCenterRight LocFar -2 3 -3"/>
        <static slot="HandLocation" value="LocChest LocPeripheryRight LocFar 0 3 -3"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="arch" category="iconic" meaning="Draws an arch from one foot to the other." aliases="dome rainbow"
           functions="describe_shape" hold="0.3" speed="0.85">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <sequence>
        <static slot="PalmOrientation" value="DirDDR"/>
        <static slot="PalmOrientation" value="DirD"/>
        <static slot="PalmOrientation" value="DirDDL"/>
      </sequence>
      <static slot="ExtFingerOrientation" value="DirAAAAAU"/>
      <sequence>
        <static slot="GazeDirection" value="LocNeck LocCenterRight LocStretched -1 -1 0"/>
        <static slot="GazeDirection" value="LocNeck LocCenterRight LocStretched -1 0 0"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocLowerChest LocCCenterRight LocNorm 3 1 0"/>
          <value type="end" name="LocLowerChest LocPeripheryRight LocNorm -6 1 -2"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="1.1"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="wavy" category="iconic" meaning="Draws a line that rises and falls like waves."
           aliases="waves undulate" functions="describe_shape" hold="0.2" speed="0.6">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAAALU"/>
        <static slot="ExtFingerOrientation" value="DirAAAAAAR"/>
      </sequence>
      <static slot="GazeDirection" value="LocShoulder LocCenterRight LocStretched -3 -3 0"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocChest LocCCenterRight LocNorm 3 -2 0"/>
          <value type="end" name="LocChest LocCenterRRight LocNorm 3 -2 0"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightS"/>
          <value type="extension" name="0.9"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocChest LocPeripheryRight LocNorm -6 -2 -2"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightS"/>
          <value type="extension" name="0.9"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="spiral" category="iconic" meaning="Winds the index finger upward." aliases="helix coil"
           functions="describe_shape" hold="0.3" speed="0.9">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirLLA"/>
      <static slot="ExtFingerOrientation" value="DirUUUA"/>
      <static slot="GazeDirection" value="LocNeck LocCenterRight LocStretched -1 -1 0"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocLowerChest LocCenterRight LocNorm 4 -1 -1"/>
          <value type="end" name="LocChest LocCenterRRight LocNorm -3 -3 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="LeftC"/>
          <value type="extension" name="0.9"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocChest LocCenterRight LocNorm 3 2 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="LeftC"/>
          <value type="extension" name="0.9"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocUpperChest LocCenterRRight LocNorm -2 1 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="LeftC"/>
          <value type="extension" name="0.9"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocShoulder LocCenterRight LocNorm 2 -2 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="LeftC"/>
          <value type="extension" name="0.9"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocNeck LocCenterRRight LocNorm 0 -2 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="LeftC"/>
          <value type="extension" name="0.9"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="zigzag" category="iconic" meaning="Draws a jagged line with the index finger." aliases="jagged"
           functions="describe_shape" hold="0.25" speed="1.3">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirDDL"/>
      <static slot="ExtFingerOrientation" value="DirAAAUUL"/>
      <static slot="GazeDirection" value="LocShoulder LocCenterRight LocStretched 1 -2 0"/>
      <sequence>
        <static slot="HandLocation" value="LocShoulder LocCCenterRight LocNorm -4 0 2"/>
        <static slot="HandLocation" value="LocUpperChest LocPeripheryRight LocNorm 2 2 1"/>
        <static slot="HandLocation" value="LocChest LocCCenterRight LocNorm -4 2 2"/>
        <static slot="HandLocation" value="LocLowerChest LocPeripheryRight LocNorm 2 3 1"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm 4 2 1"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="go_straight" category="iconic" meaning="Shows the way straight ahead with the edge of the hand."
           aliases="straight_on straight_ahead point_ahead in_front up_ahead" functions="give_direction refer_ahead"
           hold="0.5" speed="0.9">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirL"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirUUUA"/>
          <static slot="HandLocation" value="LocUpperChest LocCenterRight LocNear -3 4 1"/>
          <static slot="Neck" value="0 -2 0"/>
          <static slot="Trunk" value="0 0 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAAAUL"/>
          <static slot="HandLocation" value="LocUpperChest LocCenterRight LocFFar 1 0 3"/>
          <static slot="Neck" value="0 2 0"/>
          <static slot="Trunk" value="0 2 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="turn" category="iconic" meaning="Shows the way ahead, then round a corner."
           aliases="corner take_a_turn" left="turn_left" right="turn_right" functions="give_direction" hold="0.5"
           speed="1.1">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <sequence>
        <parallel>
          <static slot="PalmOrientation" value="DirL"/>
          <static slot="ExtFingerOrientation" value="DirAAUU"/>
          <static slot="HandLocation" value="LocChest LocCenterRight LocNear 0 -1 1"/>
          <static slot="Neck" value="0 0 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAU"/>
          <static slot="HandLocation" value="LocChest LocCenterRight LocFar 0 -1 -2"/>
        </parallel>
        <parallel>
          <static slot="PalmOrientation" value="DirAAAL"/>
          <static slot="ExtFingerOrientation" value="DirRRRAAU"/>
          <static slot="HandLocation" value="LocChest LocPeripheryRight LocNorm -4 -1 2"/>
          <static slot="Neck" value="-12 0 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="curve" category="iconic" meaning="Shows a way that bends gently to one side." aliases="bend veer"
           left="curve_left" right="curve_right" functions="give_direction" hold="0.4" speed="0.75">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <sequence>
        <static slot="PalmOrientation" value="DirL"/>
        <static slot="PalmOrientation" value="DirALD"/>
      </sequence>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAAAALUU"/>
        <static slot="ExtFingerOrientation" value="DirRRAAAU"/>
      </sequence>
      <sequence>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Neck" value="-10 0 3"/>
      </sequence>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocUpperStomach LocCenterRight LocNear 3 2 1"/>
          <value type="end" name="LocChest LocPeripheryRight LocFar -4 0 -3"/>
          <value type="normal" name="DirUUT"/>
          <value type="shape" name="LeftC"/>
          <value type="extension" name="0.45"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="u_turn" category="iconic" meaning="Shows a way that goes out, turns round and comes back."
           aliases="turn_around double_back" functions="give_direction" hold="0.35" speed="0.8">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <sequence>
        <static slot="PalmOrientation" value="DirDDL"/>
        <static slot="PalmOrientation" value="DirDDL"/>
        <static slot="PalmOrientation" value="DirDDT"/>
        <static slot="PalmOrientation" value="DirDDT"/>
      </sequence>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAAUU"/>
        <static slot="ExtFingerOrientation" value="DirAAUUUL"/>
        <static slot="ExtFingerOrientation" value="DirLLLAU"/>
        <static slot="ExtFingerOrientation" value="DirLLLT"/>
      </sequence>
      <static slot="GazeDirection" value="LocShoulder LocCenterRight LocStretched -1 -3 0"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="linear">
          <value type="start" name="LocUpperStomach LocPeripheryRight LocNear 0 2 1"/>
          <value type="end" name="LocChest LocPeripheryRight LocNorm 0 -1 1"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocChest LocCenterRight LocNorm 4 -1 1"/>
          <value type="normal" name="DirUT"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
        <dynamicElement type="linear">
          <value type="end" name="LocLowerChest LocCenterRight LocNear 4 -2 2"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="go_over" category="iconic" meaning="Carries one hand over the other, as over an obstacle."
           aliases="cross_over jump_over" functions="give_direction" hold="0.35" speed="0.85">
    <parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSfist"/>
        <static slot="PalmOrientation" value="DirD"/>
        <static slot="ExtFingerOrientation" value="DirAARR"/>
        <static slot="HandLocation" value="LocUpperStomach LocCCenter LocNorm 3 -2 -3"/>
      </parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAALLUU"/>
        <static slot="ExtFingerOrientation" value="DirAAALLLD"/>
      </sequence>
      <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -3 0"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocLowerChest LocCenterRRight LocNear -3 -1 3"/>
          <value type="end" name="LocChest LocCCenterLeft LocFar -3 -1 -2"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="LeftC"/>
          <value type="extension" name="0.9"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="go_under" category="iconic" meaning="Slides one hand beneath the other, as under a bridge."
           aliases="underpass pass_under" functions="give_direction" hold="0.4" speed="0.8">
    <parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSflat"/>
        <static slot="PalmOrientation" value="DirD"/>
        <static slot="ExtFingerOrientation" value="DirRRRA"/>
        <static slot="HandLocation" value="LocChest LocCCenterLeft LocNorm 3 1 0"/>
      </parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAALD"/>
        <static slot="ExtFingerOrientation" value="DirAAALLU"/>
      </sequence>
      <static slot="GazeDirection" value="LocShoulder LocCCenter LocStretched 0 -3 0"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocLowerChest LocCenterRRight LocNear 0 2 0"/>
          <value type="end" name="LocUpperStomach LocCCenter LocFar -3 1 -3"/>
          <value type="normal" name="DirAR"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="0.35"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="stairs" category="iconic" meaning="Climbs a flight of steps with a level hand."
           aliases="steps staircase" functions="give_direction describe_shape" hold="0.35" speed="1.1">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <static slot="ExtFingerOrientation" value="DirAAAAAL"/>
      <static slot="GazeDirection" value="LocShoulder LocCenterRRight LocStretched 2 0 0"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocStomach LocCCenterRight LocNorm -2 2 0"/>
          <value type="end" name="LocLowerChest LocCenterRight LocNorm -3 2 1"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="0.7"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocUpperChest LocPeripheryRight LocNorm 1 -2 1"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="0.7"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocShoulder LocExtremePeripheryRight LocNorm 3 -1 0"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="0.7"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="rise" category="iconic" meaning="Shows something climbing, like a plane or a curve on a chart."
           aliases="go_up ascend" functions="describe_motion signal_increase" hold="0.45" speed="0.85">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirDDL"/>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAAAAR"/>
        <static slot="ExtFingerOrientation" value="DirAARRUUU"/>
      </sequence>
      <sequence>
        <static slot="Neck" value="0 3 0"/>
        <static slot="Neck" value="-8 -7 0"/>
      </sequence>
      <sequence>
        <static slot="GazeDirection" value="LocUpperChest LocCenterRight LocStretched 3 0 0"/>
        <static slot="GazeDirection" value="LocEyes LocPeripheryRight LocStretched -5 2 0"/>
      </sequence>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocUpperStomach LocCenterRight LocNorm 4 -1 -1"/>
          <value type="end" name="LocNeck LocExtremePeripheryRight LocNorm 5 -2 1"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="LeftC"/>
          <value type="extension" name="0.25"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="fall" category="iconic" meaning="Shows something diving from high to low."
           aliases="go_down descend plummet" functions="describe_motion signal_decrease" hold="0.4">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <sequence>
        <static slot="ExtFingerOrientation" value="DirAAAUUL"/>
        <static slot="ExtFingerOrientation" value="DirAAARDDD"/>
      </sequence>
      <sequence>
        <static slot="Neck" value="0 -3 0"/>
        <static slot="Neck" value="-7 8 0"/>
      </sequence>
      <sequence>
        <static slot="GazeDirection" value="LocChin LocCenterRight LocStretched 3 4 0"/>
        <static slot="GazeDirection" value="LocChest LocPeripheryRight LocStretched -3 0 0"/>
      </sequence>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocShoulder LocCenterRight LocNorm 2 1 1"/>
          <value type="end" name="LocStomach LocPeripheryRight LocNorm -4 0 -1"/>
          <value type="normal" name="DirA"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Flat"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="drink" category="iconic" meaning="Tips a glass to the lips." aliases="sip drinking"
           functions="describe_action" hold="0.5" speed="0.8">
    <parallel>
      <static slot="HandShape" value="ASLc"/>
      <static slot="PalmOrientation" value="DirL"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAALLU"/>
          <static slot="HandLocation" value="LocChest LocCenterRight LocNorm 4 0 -2"/>
          <static slot="Neck" value="0 1 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirUAALL"/>
          <static slot="HandLocation" value="LocShoulder LocCCenterRight LocNear -2 2 0"/>
          <static slot="Neck" value="0 -1 0"/>
        </parallel>
        <parallel>
          <static slot="PalmOrientation" value="DirLLLT"/>
          <static slot="ExtFingerOrientation" value="DirUUUALL"/>
          <static slot="HandLocation" value="LocNeck LocCCenterRight LocNear -1 2 -2"/>
          <static slot="Neck" value="0 -10 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="eat" category="iconic" meaning="Brings a morsel to the mouth, twice." aliases="food eating"
           functions="describe_action" hold="0.2">
    <parallel>
      <static slot="HandShape" value="BSpurse"/>
      <static slot="PalmOrientation" value="DirTTTL"/>
      <static slot="ExtFingerOrientation" value="DirUUUULL"/>
      <static slot="Face" value="OPEN_MOUTH 0.3"/>
      <repeat_alt number="3">
        <parallel>
          <sequence>
            <static slot="HandLocation" mode="fingertip" value="AtMouth -4 -7 15"/>
            <static slot="HandLocation" mode="fingertip" value="AtMouth -1 -1 3"/>
          </sequence>
          <sequence>
            <static slot="Neck" value="0 0 0"/>
            <static slot="Neck" value="0 2 0"/>
          </sequence>
        </parallel>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="write" category="iconic" meaning="Scribbles on the palm of the other hand."
           aliases="take_notes scribble" functions="describe_action" hold="0.15" speed="1.2">
    <parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSflat"/>
        <static slot="PalmOrientation" value="DirUUUUT"/>
        <static slot="ExtFingerOrientation" value="DirAARR"/>
        <static slot="HandLocation" mode="palm" value="LocUpperStomach LocCCenter LocNorm 4 2 3"/>
      </parallel>
      <static slot="HandShape" value="BSdifingerc"/>
      <static slot="PalmOrientation" value="DirDDL"/>
      <static slot="ExtFingerOrientation" value="DirAALLL"/>
      <static slot="Elbow" value="25"/>
      <static slot="Neck" value="0 10 3"/>
      <static slot="GazeDirection" value="LocChest LocCCenter LocStretched 0 2 0"/>
      <sequence>
        <static slot="HandLocation" mode="fingertip" value="LocLowerChest LocCCenterLeft LocNorm -2 0 4"/>
        <static slot="HandLocation" mode="fingertip" value="LocLowerChest LocCCenter LocNorm 4 0 1"/>
        <static slot="HandLocation" mode="fingertip" value="LocLowerChest LocCCenter LocFar 4 1 -3"/>
        <static slot="HandLocation" mode="fingertip" value="LocLowerChest LocCCenter LocNorm 1 0 2"/>
        <static slot="HandLocation" mode="fingertip" value="LocLowerChest LocCCenter LocFar 1 1 -2"/>
        <static slot="HandLocation" mode="fingertip" value="LocLowerChest LocCCenter LocNorm -2 0 3"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="type" category="iconic" meaning="Taps on a keyboard with both hands." aliases="typing keyboard"
           functions="describe_action" hold="0.1" speed="1.3">
    <parallel>
      <static slot="PalmOrientation" value="DirD"/>
      <static slot="ExtFingerOrientation" value="DirAAAAAAUL"/>
      <static slot="Neck" value="0 7 0"/>
      <static slot="GazeDirection" value="LocUpperChest LocCCenter LocStretched"/>
      <repeat_alt number="6">
        <parallel>
          <sequence>
            <static slot="HandShape" value="BSneutral (FBstr p r) (FBround m)"/>
            <static slot="HandShape" value="BSneutral (FBround p r) (FBstr m)"/>
          </sequence>
          <sequence>
            <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm 4 0 -1"/>
            <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm 4 2 -1"/>
          </sequence>
          <parallel scope="left_arm">
            <sequence>
              <static slot="HandShape" value="BSneutral (FBround p r) (FBstr m)"/>
              <static slot="HandShape" value="BSneutral (FBstr p r) (FBround m)"/>
            </sequence>
            <static slot="PalmOrientation" value="DirD"/>
            <static slot="ExtFingerOrientation" value="DirAAAAAAUR"/>
            <sequence>
              <static slot="HandLocation" value="LocUpperStomach LocCenterLeft LocNorm -4 2 -1"/>
              <static slot="HandLocation" value="LocLowerChest LocCenterLeft LocNorm -4 0 -1"/>
            </sequence>
          </parallel>
        </parallel>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="drive" category="iconic" meaning="Turns a steering wheel to and fro." aliases="steer car driving"
           functions="describe_action" hold="0.2" speed="0.85">
    <parallel>
      <static slot="HandShape" value="BSfist"/>
      <static slot="PalmOrientation" value="DirLLLD"/>
      <static slot="ExtFingerOrientation" value="DirAAAUU"/>
      <repeat_alt number="3">
        <parallel>
          <dynamic slot="HandLocation">
            <dynamicElement type="curve">
              <value type="start" name="LocUpperChest LocCenterRight LocFar 3 1 -3"/>
              <value type="end" name="LocLowerChest LocCenterRight LocNorm 0 0 4"/>
              <value type="normal" name="DirA"/>
              <value type="shape" name="RightC"/>
              <value type="extension" name="0.25"/>
            </dynamicElement>
          </dynamic>
          <parallel scope="left_arm">
            <static slot="HandShape" value="BSfist"/>
            <static slot="PalmOrientation" value="DirRRRD"/>
            <static slot="ExtFingerOrientation" value="DirAAAUU"/>
            <dynamic slot="HandLocation">
              <dynamicElement type="curve">
                <value type="start" name="LocLowerChest LocCenterLeft LocNorm 0 0 4"/>
                <value type="end" name="LocUpperChest LocCenterLeft LocFar -3 1 -3"/>
                <value type="normal" name="DirA"/>
                <value type="shape" name="RightC"/>
                <value type="extension" name="0.25"/>
              </dynamicElement>
            </dynamic>
          </parallel>
          <sequence>
            <static slot="Neck" value="0 0 -3"/>
            <static slot="Neck" value="0 0 3"/>
          </sequence>
        </parallel>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="open_book" category="iconic" meaning="Opens the joined palms like a book." aliases="book read"
           functions="describe_action" mode="BOTH_HANDS" hold="0.7" speed="0.55">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="GazeDirection" value="LocUpperChest LocCCenter LocStretched"/>
      <sequence>
        <parallel>
          <static slot="PalmOrientation" value="DirL"/>
          <static slot="ExtFingerOrientation" value="DirAAAUU"/>
          <static slot="HandLocation" mode="palm" value="LocChest LocCCenter LocFar -2.5 -2 -3"/>
          <static slot="Neck" value="0 3 0"/>
        </parallel>
        <parallel>
          <static slot="PalmOrientation" value="DirUUUTTL"/>
          <static slot="ExtFingerOrientation" value="DirAAAUU"/>
          <static slot="HandLocation" mode="palm" value="LocChest LocCCenterRight LocFar 2.5 -3 -3"/>
          <static slot="Neck" value="0 9 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="push" category="iconic" meaning="Pushes something heavy away with both palms." aliases="shove pushing"
           functions="describe_action" mode="BOTH_HANDS" hold="0.4" speed="0.85">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUA"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" value="LocUpperChest LocCenterRight LocNear -3 -2 1"/>
          <static slot="Trunk" value="0 -1 0"/>
          <static slot="Face" value="LOWER_BROWS 0.1"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" value="LocUpperChest LocCenterRight LocFFar -1 0 3"/>
          <static slot="Neck" value="0 -3 0"/>
          <static slot="Trunk" value="0 6 0"/>
          <static slot="Face" value="LOWER_BROWS 0.5"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="pull" category="iconic" meaning="Hauls on a rope with both fists." aliases="tug haul"
           functions="describe_action" hold="0.4" speed="0.85">
    <parallel>
      <static slot="HandShape" value="BSfist"/>
      <static slot="PalmOrientation" value="DirLLT"/>
      <static slot="ExtFingerOrientation" value="DirAAALL"/>
      <static slot="Face" value="LOWER_BROWS 0.4"/>
      <sequence>
        <static slot="HandLocation" value="LocLowerChest LocCCenterRight LocNorm 3 2 3"/>
        <static slot="HandLocation" value="LocStomach LocCenterRRight LocContact 2 2 3"/>
      </sequence>
      <sequence>
        <static slot="Neck" value="3 -2 0"/>
        <static slot="Neck" value="10 4 0"/>
      </sequence>
      <sequence>
        <static slot="Trunk" value="2 4 0"/>
        <static slot="Trunk" value="-7 -3 0"/>
      </sequence>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSfist"/>
        <static slot="PalmOrientation" value="DirRRT"/>
        <static slot="ExtFingerOrientation" value="DirAAAR"/>
        <sequence>
          <static slot="HandLocation" value="LocChest LocCenterLeft LocFFar -2 2 -1"/>
          <static slot="HandLocation" value="LocLowerChest LocCCenter LocNorm 1 -1 0"/>
        </sequence>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="throw" category="iconic" meaning="Throws a ball from beside the head." aliases="hurl throwing"
           functions="describe_action" hold="0.3" speed="1.4">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSclaw"/>
        <static slot="PalmOrientation" value="DirAAL"/>
        <static slot="ExtFingerOrientation" value="DirUUUUT"/>
        <static slot="HandLocation" value="LocChin LocPeripheryRight LocContact 2 -2 -2"/>
        <static slot="Neck" value="6 0 0"/>
        <static slot="Trunk" value="-7 -1 0"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSffinger"/>
        <static slot="PalmOrientation" value="DirDDDA"/>
        <static slot="ExtFingerOrientation" value="DirAAAAL"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRight LocFFar 0 2 2"/>
        <static slot="Neck" value="-5 -2 0"/>
        <static slot="Trunk" value="6 3 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="cut" category="iconic" meaning="Snips with two fingers like scissors." aliases="scissors snip"
           functions="describe_action" hold="0.2">
    <parallel>
      <static slot="PalmOrientation" value="DirTTTL"/>
      <static slot="ExtFingerOrientation" value="DirLLLAAU"/>
      <sequence>
        <static slot="GazeDirection" value="LocShoulder LocCCenterRight LocStretched 2 -1 0"/>
        <static slot="GazeDirection" value="LocShoulder LocCCenterRight LocStretched 2 0 0"/>
        <static slot="GazeDirection" value="DirA"/>
      </sequence>
      <sequence>
        <static slot="HandLocation" value="LocChest LocCenterRRight LocNorm 0 -2 -1"/>
        <static slot="HandLocation" value="LocChest LocCCenterRight LocNorm -4 -1 1"/>
      </sequence>
      <repeat_alt number="5">
        <sequence>
          <static slot="HandShape" value="BSimofinger"/>
          <static slot="HandShape" value="BSimcfinger"/>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="knock" category="iconic" meaning="Raps on a door with the knuckles." aliases="knocking rap"
           functions="describe_action" hold="0.15" speed="1.4">
    <parallel>
      <static slot="HandShape" value="BSfist"/>
      <static slot="PalmOrientation" value="DirAALL"/>
      <static slot="Neck" value="0 0 3"/>
      <repeat_alt number="5">
        <parallel>
          <sequence>
            <static slot="ExtFingerOrientation" value="DirUUUUUUR"/>
            <static slot="ExtFingerOrientation" value="DirUUUUAL"/>
          </sequence>
          <sequence>
            <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -2 -3 -2"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 3 4 4"/>
          </sequence>
        </parallel>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="stir" category="iconic" meaning="Stirs a bowl that the other hand holds." aliases="mix cook"
           functions="describe_action" hold="0.1" speed="1.1">
    <parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="ASLc"/>
        <static slot="PalmOrientation" value="DirUUR"/>
        <static slot="ExtFingerOrientation" value="DirAARR"/>
        <static slot="HandLocation" value="LocStomach LocCCenterLeft LocNorm 0 0 -1"/>
      </parallel>
      <static slot="HandShape" value="BSfist"/>
      <static slot="PalmOrientation" value="DirDTL"/>
      <static slot="ExtFingerOrientation" value="DirAALLL"/>
      <static slot="Neck" value="0 8 0"/>
      <static slot="GazeDirection" value="LocChest LocCCenter LocStretched 0 2 0"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="curve">
          <value type="start" name="LocChest LocCenterRight LocNorm 2 -1 -1"/>
          <value type="end" name="LocChest LocCCenterRight LocNorm 3 -1 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocChest LocCenterRight LocNorm 2 -1 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocChest LocCCenterRight LocNorm 3 -1 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocChest LocCenterRight LocNorm 2 -1 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
        <dynamicElement type="curve">
          <value type="end" name="LocChest LocCCenterRight LocNorm 3 -1 -1"/>
          <value type="normal" name="DirU"/>
          <value type="shape" name="RightC"/>
          <value type="extension" name="Large"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="lift" category="iconic" meaning="Heaves something up from below with both hands."
           aliases="pick_up carry" functions="describe_action" mode="BOTH_HANDS" hold="0.5" speed="0.7">
    <parallel>
      <static slot="HandShape" value="ASLclarge"/>
      <static slot="PalmOrientation" value="DirUUUL"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAD"/>
          <static slot="HandLocation" value="LocLowerStomach LocCenterRight LocNorm 0 -2 -3"/>
          <static slot="Trunk" value="0 6 0"/>
          <static slot="Shoulders" value="0"/>
          <static slot="Face" value="LOWER_BROWS 0.6 mouthPress 0.6"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAAAU"/>
          <static slot="HandLocation" value="LocChest LocCenterRight LocNorm 0 -2 0"/>
          <static slot="Trunk" value="0 -2 0"/>
          <static slot="Shoulders" value="0.3"/>
          <static slot="Face" value="LOWER_BROWS 0.6 eyeSquint 0.6 cheekPuff 0.6"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="turn_key" category="iconic" meaning="Turns a key in a lock." aliases="unlock key"
           functions="describe_action" hold="0.4" speed="0.9">
    <parallel>
      <static slot="HandShape" value="BSdfistc"/>
      <static slot="ExtFingerOrientation" value="DirAAAULL"/>
      <static slot="GazeDirection" value="LocUpperChest LocCCenterRight LocStretched -4 4 0"/>
      <sequence>
        <parallel>
          <static slot="PalmOrientation" value="DirDDDL"/>
          <static slot="HandLocation" value="LocLowerChest LocCenterRRight LocNorm 3 3 -3"/>
        </parallel>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm 0 -2 4"/>
        <static slot="PalmOrientation" value="DirUUUL"/>
        <static slot="PalmOrientation" value="DirDDLL"/>
        <static slot="PalmOrientation" value="DirUUUL"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="pour" category="iconic" meaning="Tips a bottle over a cup in the other hand." aliases="pouring fill"
           functions="describe_action" hold="0.6" speed="0.7">
    <parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="ASLc"/>
        <static slot="PalmOrientation" value="DirR"/>
        <static slot="ExtFingerOrientation" value="DirAAAR"/>
        <static slot="HandLocation" value="LocStomach LocCCenterLeft LocNorm 0 1 -2"/>
      </parallel>
      <static slot="HandShape" value="BSfist (ThExt)"/>
      <static slot="Neck" value="0 6 -3"/>
      <static slot="GazeDirection" value="LocUpperChest LocCCenter LocStretched 0 -2 0"/>
      <sequence>
        <parallel>
          <static slot="PalmOrientation" value="DirL"/>
          <static slot="ExtFingerOrientation" value="DirAAAL"/>
          <static slot="HandLocation" value="LocLowerChest LocCenterRRight LocNorm 3 2 -1"/>
          <static slot="Elbow" value="10"/>
        </parallel>
        <parallel>
          <static slot="PalmOrientation" value="DirDDRR"/>
          <static slot="ExtFingerOrientation" value="DirAAAAL"/>
          <static slot="HandLocation" value="LocChest LocCenterRight LocNorm 3 3 1"/>
          <static slot="Elbow" value="55"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="walk" category="iconic" meaning="Walks two fingers along." aliases="on_foot walking"
           functions="describe_action give_direction" hold="0.15">
    <parallel>
      <static slot="PalmOrientation" value="DirDTT"/>
      <static slot="ExtFingerOrientation" value="DirAADDL"/>
      <static slot="Elbow" value="30"/>
      <static slot="GazeDirection" value="LocUpperChest LocCenterRight LocStretched -1 0 0"/>
      <sequence>
        <static slot="HandLocation" value="LocChest LocCCenterRight LocNorm -2 1 2"/>
        <static slot="HandLocation" value="LocChest LocPeripheryRight LocNorm 1 1 2"/>
      </sequence>
      <repeat_alt number="6">
        <sequence>
          <static slot="HandShape" value="BSimcfinger (FBangle p o)"/>
          <static slot="HandShape" value="BSimcfinger (FBangle m o)"/>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>
</gesticon>
