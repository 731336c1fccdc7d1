<gesticon version="1">
  <gesture name="beat" category="beat" meaning="Stresses a word with a small drop of the relaxed hand."
           aliases="baton stress" functions="signal_emphasis" hold="0.1" speed="1.25">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirLLLUU"/>
        <static slot="ExtFingerOrientation" value="DirAAAUUULL"/>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm 0 -1 -2"/>
        <static slot="Neck" value="0 -1 0"/>
      </parallel>
      <parallel>
        <static slot="ExtFingerOrientation" value="DirAAAAAALLU"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm -2 0 0"/>
        <static slot="Neck" value="0 2 0"/>
      </parallel>
      <parallel>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm -2 1.5 0"/>
        <static slot="Neck" value="0 1 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="beat_palm_up" category="beat" meaning="Stresses a word with an open palm, as if it were plain to see."
           aliases="open_beat" functions="signal_emphasis present_idea" hold="0.15" speed="1.2">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirUUUL"/>
        <static slot="ExtFingerOrientation" value="DirAAAUU"/>
        <static slot="HandLocation" value="LocLowerChest LocCenterRRight LocNorm 2 3 -3"/>
        <static slot="Neck" value="0 -1 0"/>
      </parallel>
      <parallel>
        <static slot="ExtFingerOrientation" value="DirAAAAR"/>
        <static slot="HandLocation" value="LocStomach LocCenterRRight LocNorm -1 2 -2"/>
        <static slot="Neck" value="0 2 0"/>
      </parallel>
      <parallel>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRRight LocNorm -1 -0.5 -2"/>
        <static slot="Neck" value="0 1 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="beat_palm_down" category="beat" meaning="Stresses a word firmly, patting the air." aliases="pat_beat"
           functions="signal_emphasis signal_certainty" hold="0.15" speed="1.2">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirDDDDA"/>
        <static slot="ExtFingerOrientation" value="DirAAAUUUL"/>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -3 -2 -3"/>
        <static slot="Neck" value="0 -1 0"/>
      </parallel>
      <parallel>
        <static slot="ExtFingerOrientation" value="DirAAAAAULL"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRRight LocNorm 3 0 0"/>
        <static slot="Neck" value="0 3 0"/>
      </parallel>
      <parallel>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRRight LocNorm 3 1.5 0"/>
        <static slot="Neck" value="0 2 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="chop" category="beat" meaning="Makes a point sharply with the edge of the hand." aliases="beat_chop"
           functions="signal_emphasis signal_certainty" hold="0.25" speed="1.4">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSflat"/>
        <static slot="PalmOrientation" value="DirLLLLT"/>
        <static slot="ExtFingerOrientation" value="DirUUUUAAL"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRight LocNear -2 2 3"/>
        <static slot="Neck" value="0 -1 0"/>
        <static slot="Face" value="LOWER_BROWS 0.25"/>
      </parallel>
      <parallel>
        <static slot="ExtFingerOrientation" value="DirAAAAALLU"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm 2 2 1"/>
        <static slot="Neck" value="0 4 0"/>
      </parallel>
      <parallel>
        <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm 2 -2 1"/>
        <static slot="Neck" value="0 3 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="beat_finger" category="beat" meaning="Drives a point home with the index finger."
           aliases="finger_beat" functions="signal_emphasis signal_insistence" hold="0.2" speed="1.25">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSifinger"/>
        <static slot="PalmOrientation" value="DirLLLDA"/>
        <static slot="ExtFingerOrientation" value="DirUUUUA"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRight LocNear -3 1 3"/>
        <static slot="Neck" value="0 -1 0"/>
        <static slot="Face" value="RAISE_BROWS 0.3"/>
      </parallel>
      <parallel>
        <static slot="ExtFingerOrientation" value="DirAAAUUULL"/>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -2 -1 2"/>
        <static slot="Neck" value="0 3 0"/>
      </parallel>
      <parallel>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -2 0.5 2"/>
        <static slot="Neck" value="0 2 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="beat_precise" category="beat" meaning="Makes an exact point, with thumb and index finger joined."
           aliases="precision_grip precisely" functions="signal_emphasis signal_precision" hold="0.3" speed="1.15">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSring"/>
        <static slot="PalmOrientation" value="DirLLLA"/>
        <static slot="ExtFingerOrientation" value="DirUUUA"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRight LocNorm -2 0 -3"/>
        <static slot="Neck" value="0 -1 0"/>
      </parallel>
      <parallel>
        <static slot="ExtFingerOrientation" value="DirAAAUUUL"/>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -1 -2 1"/>
        <static slot="Neck" value="0 3 0"/>
      </parallel>
      <parallel>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -1 -0.5 1"/>
        <static slot="Neck" value="0 2 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="beat_fist" category="beat" meaning="Stresses a word with resolve, with a closed hand."
           aliases="fist_beat" functions="signal_emphasis signal_determination" hold="0.25" speed="1.35">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSfist"/>
        <static slot="PalmOrientation" value="DirLLLT"/>
        <static slot="ExtFingerOrientation" value="DirUUUAAL"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRight LocNear -2 -1 3"/>
        <static slot="Neck" value="0 -1 0"/>
        <static slot="Face" value="LOWER_BROWS 0.35"/>
      </parallel>
      <parallel>
        <static slot="ExtFingerOrientation" value="DirAAAAUULL"/>
        <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm"/>
        <static slot="Neck" value="0 4 0"/>
      </parallel>
      <parallel>
        <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm 0 1.5 0"/>
        <static slot="Neck" value="0 3 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="beat_parallel" category="beat" meaning="Sets a point down between two parallel hands."
           aliases="beat_both double_beat hold_idea container the_thing_is" functions="signal_emphasis present_idea"
           mode="BOTH_HANDS" hold="0.2" speed="1.2">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirLLLLU"/>
        <static slot="ExtFingerOrientation" value="DirAAUU"/>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm -1 -1 -2"/>
        <static slot="Neck" value="0 -1 0"/>
      </parallel>
      <parallel>
        <static slot="ExtFingerOrientation" value="DirAAAAAU"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm 0 1 1"/>
        <static slot="Neck" value="0 3 0"/>
      </parallel>
      <parallel>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm 0 2.5 1"/>
        <static slot="Neck" value="0 2 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="beat_flick" category="beat" meaning="Marks a word in passing with an outward flick of the wrist."
           aliases="flick" functions="signal_emphasis signal_aside" hold="0.15" speed="1.3">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSneutral"/>
        <static slot="PalmOrientation" value="DirTLL"/>
        <static slot="ExtFingerOrientation" value="DirAALLU"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm 1 2 -3"/>
        <static slot="Neck" value="0 0 0"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirUUL"/>
        <static slot="ExtFingerOrientation" value="DirAAARRU"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRRight LocNorm -1 2 -2"/>
        <static slot="Neck" value="0 0 3"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="beat_purse" category="beat" meaning="Presses a point with the fingertips bunched and turned up."
           aliases="bunch_beat" functions="signal_emphasis signal_precision" hold="0.25" speed="1.2">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSpurse"/>
        <static slot="PalmOrientation" value="DirUUT"/>
        <static slot="ExtFingerOrientation" value="DirAAUUL"/>
        <static slot="HandLocation" value="LocChest LocCenterRight LocNorm 1 0 -3"/>
        <static slot="Neck" value="0 -1 0"/>
      </parallel>
      <parallel>
        <static slot="ExtFingerOrientation" value="DirAAAAUL"/>
        <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm 1 -1 0"/>
        <static slot="Neck" value="0 3 0"/>
      </parallel>
      <parallel>
        <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm 1 0.5 0"/>
        <static slot="Neck" value="0 2 0"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="chop_palm" category="beat" meaning="Insists, chopping one hand into the palm of the other."
           aliases="hammer_home" functions="signal_emphasis signal_insistence" hold="0.35" speed="1.35">
    <parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSflat"/>
        <static slot="PalmOrientation" value="DirU"/>
        <static slot="ExtFingerOrientation" value="DirAARR"/>
        <static slot="HandLocation" value="LocUpperStomach LocCCenterLeft LocNorm 1 -1 -1"/>
      </parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirLLT"/>
      <static slot="Face" value="LOWER_BROWS 0.3"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirUUAAL"/>
          <static slot="HandLocation" value="LocUpperChest LocCCenterRight LocNorm -4 0 -3"/>
          <static slot="Neck" value="0 -1 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirAALL"/>
          <static slot="HandLocation" value="LocLowerChest LocCCenterRight LocNorm 0 0 -2"/>
          <static slot="Neck" value="0 4 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>
</gesticon>
