<gesticon version="1">
  <gesture name="beat" meaning="Stresses a word with a small chop of the hand." hold="0.1" speed="1.25">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirLLLUU"/>
      <dynamic slot="ExtFingerOrientation">
        <dynamicElement>
          <value type="start" name="DirAAAUUULL"/>
          <value type="via" name="DirAAAAAALLU"/>
          <value type="end" name="DirAAAAAALLUU"/>
        </dynamicElement>
      </dynamic>
      <dynamic slot="HandLocation">
        <dynamicElement type="linear">
          <value type="start" name="LocChest LocCenterRight LocNorm 0 -1 -1"/>
          <value type="direction" name="DirDDDDDAR"/>
          <value type="distance" name="11"/>
        </dynamicElement>
        <dynamicElement type="linear">
          <value type="direction" name="DirU"/>
          <value type="distance" name="1.5"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>

  <gesture name="wave" meaning="Greets or says goodbye." aliases="hello hi greet goodbye bye" hold="0.05">
    <parallel>
      <static slot="HandShape" value="BSffinger"/>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="Neck" value="0 0 4"/>
      <repeat_alt number="5">
        <parallel>
          <dynamic slot="ExtFingerOrientation">
            <dynamicElement>
              <value type="start" name="DirUUUUUUL"/>
              <value type="end" name="DirUUR"/>
            </dynamicElement>
          </dynamic>
          <dynamic slot="HandLocation">
            <dynamicElement type="linear">
              <value type="start" name="LocShoulder LocPeripheryRight LocNear 4 3 0"/>
              <value type="direction" name="DirRRRRD"/>
              <value type="distance" name="8"/>
            </dynamicElement>
          </dynamic>
        </parallel>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="offer" meaning="Presents an idea on an open palm." aliases="conduit present explain" hold="0.5">
    <parallel>
      <sequence>
        <parallel>
          <static slot="HandShape" value="BSneutral"/>
          <static slot="PalmOrientation" value="DirLLU"/>
          <static slot="ExtFingerOrientation" value="DirAAALU"/>
          <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm 2 -2 -3"/>
        </parallel>
        <parallel>
          <static slot="HandShape" value="BSopen"/>
          <static slot="PalmOrientation" value="DirUUUL"/>
          <static slot="ExtFingerOrientation" value="DirAAR"/>
          <static slot="HandLocation" value="LocUpperStomach LocCenterRRight LocNorm -2 -1 2"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="welcome" meaning="Opens both arms to the listener." aliases="open_arms" mode="BOTH_HANDS" hold="0.6" speed="0.8">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSneutral"/>
        <static slot="PalmOrientation" value="DirLLU"/>
        <static slot="ExtFingerOrientation" value="DirAAAAU"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm 0 1 -2"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirUUAL"/>
        <static slot="ExtFingerOrientation" value="DirAAARRR"/>
        <static slot="HandLocation" value="LocUpperStomach LocExtremePeripheryRight LocNear 4 0 2"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="me" meaning="Refers to oneself, with a hand on the chest." aliases="self i" hold="0.5">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirT"/>
      <static slot="ExtFingerOrientation" value="DirLLLUU"/>
      <sequence>
        <static slot="HandLocation" mode="palm" value="LocUpperChest LocCCenter LocNear -5 -2 2"/>
        <static slot="HandLocation" mode="palm" value="LocUpperChest LocCCenter LocContact -3 -1 -2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="you" meaning="Refers to the listener with an open hand." hold="0.5">
    <parallel>
      <static slot="HandShape" value="BSflat (ThExt)"/>
      <static slot="PalmOrientation" value="DirUL"/>
      <static slot="ExtFingerOrientation" value="DirAAAAAAL"/>
      <sequence>
        <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm"/>
        <static slot="HandLocation" value="LocLowerChest LocCenterRight LocFar 3 0 3"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="shrug" meaning="Does not know, or cannot help it." aliases="dunno" mode="BOTH_HANDS" hold="0.55">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSneutral"/>
        <static slot="PalmOrientation" value="DirLU"/>
        <static slot="ExtFingerOrientation" value="DirAAAR"/>
        <static slot="HandLocation" value="LocStomach LocCenterRRight LocNear 0 -3 2"/>
        <static slot="Shoulders" value="0"/>
        <static slot="Neck" value="0 0 2"/>
        <static slot="Face" value="RAISE_BROWS 0.2"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirU"/>
        <static slot="ExtFingerOrientation" value="DirAR"/>
        <static slot="HandLocation" value="LocUpperStomach LocPeripheryRight LocNear -3 0 1"/>
        <static slot="Shoulders" value="0.9"/>
        <static slot="Neck" value="0 0 9"/>
        <static slot="Face" value="RAISE_BROWS 0.7 LOWER_MOUTH_CORNERS 0.6"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="thumbs_up" meaning="Approves." aliases="thumbsup thumb_up good approve" hold="0.7">
    <parallel>
      <static slot="HandShape" value="BSfist (ThExt)"/>
      <static slot="PalmOrientation" value="DirL"/>
      <static slot="ExtFingerOrientation" value="DirAAAUUL"/>
      <sequence>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -4 1 -1"/>
        <static slot="HandLocation" value="LocChest LocCenterRight LocFar -4 -2 -2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="stop" meaning="Asks to stop or wait, with a raised palm." aliases="halt wait" hold="0.7">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUUA"/>
      <sequence>
        <static slot="HandLocation" value="LocUpperChest LocCenterRight LocNorm -4 0 -1"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRight LocFar -4 1 2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="big" meaning="Shows something large between the hands." aliases="large wide" hold="0.6">
    <symmetrical dominant="right_arm" symmetry="SymMS">
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirL"/>
        <static slot="ExtFingerOrientation" value="DirAAAUR"/>
        <dynamic slot="HandLocation">
          <dynamicElement type="linear">
            <value type="start" name="LocLowerChest LocCenterRight LocNorm"/>
            <value type="end" name="LocChest LocExtremePeripheryRight LocNorm 4 -2 0"/>
          </dynamicElement>
        </dynamic>
      </parallel>
    </symmetrical>
  </gesture>

  <gesture name="small" meaning="Shows something tiny between finger and thumb." aliases="tiny little" hold="0.7">
    <parallel>
      <static slot="PalmOrientation" value="DirLLLA"/>
      <static slot="ExtFingerOrientation" value="DirUUA"/>
      <static slot="HandLocation" value="LocUpperChest LocCenterRight LocNorm -3 0 0"/>
      <static slot="Neck" value="-3 2 4"/>
      <sequence>
        <static slot="HandShape" value="BSfist (ThCpart wo) (FBangle p wo)"/>
        <static slot="HandShape" value="BSfist (ThCpart o) (FBround p no)"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="idea" meaning="Raises a finger for attention, or for a thought." aliases="attention index_up" hold="0.6">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirAL"/>
      <static slot="ExtFingerOrientation" value="DirU"/>
      <static slot="Face" value="RAISE_BROWS 0.4"/>
      <sequence>
        <static slot="HandLocation" value="LocChest LocCenterRRight LocNorm 0 1 -2"/>
        <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm -1 -4 -2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="reject" meaning="Sweeps an idea aside with the palms down." aliases="no_way negate" mode="BOTH_HANDS" speed="1.15">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirDDDA"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAALU"/>
          <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm 3 -1 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAAARRU"/>
          <static slot="HandLocation" value="LocUpperStomach LocExtremePeripheryRight LocNorm 6 0 -1"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="circle" meaning="Outlines something round, or the whole of it." aliases="round whole" hold="0.25">
    <symmetrical dominant="right_arm" symmetry="SymMS">
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="ExtFingerOrientation" value="DirAAAAU"/>
        <dynamic slot="PalmOrientation">
          <dynamicElement>
            <value type="start" name="DirDDL"/>
            <value type="end" name="DirUUL"/>
          </dynamicElement>
        </dynamic>
        <dynamic slot="HandLocation">
          <dynamicElement type="curve">
            <value type="start" name="LocUpperChest LocCCenterRight LocNorm -2 2 3"/>
            <value type="end" name="LocStomach LocCCenterRight LocNorm -2 0 3"/>
            <value type="normal" name="DirA"/>
            <value type="shape" name="RightC"/>
            <value type="extension" name="Large"/>
          </dynamicElement>
        </dynamic>
      </parallel>
    </symmetrical>
  </gesture>

  <gesture name="bow" meaning="Bows in thanks or respect." hold="0.35">
    <sequence>
      <parallel>
        <static slot="Trunk" value="0 0 0"/>
        <static slot="Neck" value="0 0 0"/>
      </parallel>
      <parallel>
        <static slot="Trunk" value="0 26 0"/>
        <static slot="Neck" value="0 6 0"/>
      </parallel>
    </sequence>
  </gesture>
</gesticon>
