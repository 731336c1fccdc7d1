<gesticon version="1">
  <gesture name="wave" category="emblem" meaning="Greets or says goodbye."
           aliases="hello hi greet goodbye bye" functions="signal_greeting signal_farewell" hold="0.05">
    <parallel>
      <static slot="HandShape" value="BSffinger"/>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="Neck" value="0 0 4"/>
      <static slot="Face" value="JOY 0.45 RAISE_BROWS 0.2"/>
      <repeat_alt number="5">
        <sequence>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirUUUUUUL"/>
            <static slot="HandLocation" value="LocNeck LocCenterRRight LocNear -2 -3 0"/>
          </parallel>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirUUR"/>
            <static slot="HandLocation" value="LocShoulder LocPeripheryRight LocNear -3 1 0"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="shrug" category="emblem" meaning="Does not know, or cannot help it."
           aliases="dunno" functions="signal_uncertainty signal_indifference" mode="BOTH_HANDS" hold="0.55">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSneutral"/>
        <static slot="PalmOrientation" value="DirLU"/>
        <static slot="ExtFingerOrientation" value="DirAAAR"/>
        <static slot="HandLocation" value="LocStomach LocCenterRRight LocNear 0 -3 2"/>
        <static slot="Neck" value="0 0 2"/>
        <static slot="Shoulders" value="0"/>
        <static slot="Face" value="RAISE_BROWS 0.2"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirU"/>
        <static slot="ExtFingerOrientation" value="DirAR"/>
        <static slot="HandLocation" value="LocUpperStomach LocPeripheryRight LocNear -3 0 1"/>
        <static slot="Neck" value="0 0 9"/>
        <static slot="Shoulders" value="0.9"/>
        <static slot="Face" value="RAISE_BROWS 0.7 LOWER_MOUTH_CORNERS 0.6"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="thumbs_up" category="emblem" meaning="Approves."
           aliases="thumbsup thumb_up good approve" functions="signal_approval signal_agreement" hold="0.7">
    <parallel>
      <static slot="HandShape" value="BSfist (ThExt)"/>
      <static slot="PalmOrientation" value="DirLLT"/>
      <static slot="ExtFingerOrientation" value="DirAAAUULL"/>
      <static slot="Face" value="JOY 0.45"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 2 -3 -3"/>
          <static slot="Neck" value="0 -2 0"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" value="LocChest LocCenterRRight LocFar 3 1 -3"/>
          <static slot="Neck" value="0 3 2"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="thumbs_down" category="emblem" meaning="Disapproves."
           aliases="thumbsdown thumb_down bad disapprove" functions="signal_disapproval signal_disagreement"
           hold="0.7">
    <parallel>
      <static slot="HandShape" value="BSfist (ThExt)"/>
      <static slot="PalmOrientation" value="DirRRA"/>
      <static slot="ExtFingerOrientation" value="DirAAALLDD"/>
      <static slot="Neck" value="0 2 -4"/>
      <static slot="Face" value="LOWER_MOUTH_CORNERS 0.7 LOWER_BROWS 0.4"/>
      <sequence>
        <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 1 -2 4"/>
        <static slot="HandLocation" value="LocLowerChest LocCenterRRight LocFar 1 1 -2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="stop" category="emblem" meaning="Asks to stop or wait, with a raised palm."
           aliases="halt wait" functions="request_stop signal_refusal" hold="0.7">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUUA"/>
      <static slot="Neck" value="0 2 0"/>
      <static slot="Face" value="LOWER_BROWS 0.3"/>
      <sequence>
        <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 3 -1 -3"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocFar 3 1 2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="bow" category="emblem" meaning="Bows in thanks or respect."
           aliases="take_a_bow" functions="signal_respect signal_thanks" hold="0.35">
    <sequence>
      <parallel>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Trunk" value="0 0 0"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 4 0"/>
        <static slot="Trunk" value="0 26 0"/>
        <static slot="GazeDirection" value="DirAAADD"/>
        <static slot="Face" value="CLOSE_EYES 0.4 RAISE_MOUTH_CORNERS 0.2"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="idea" category="emblem" meaning="Raises a finger for attention, or for a thought."
           aliases="attention index_up" functions="signal_insight request_attention" hold="0.6">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirAL"/>
      <static slot="ExtFingerOrientation" value="DirU"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" value="LocChest LocCenterRRight LocNorm 0 1 -2"/>
          <static slot="Neck" value="0 2 0"/>
          <static slot="Face" value="RAISE_BROWS 0.1"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNear -1 0 3"/>
          <static slot="Neck" value="0 -3 0"/>
          <static slot="Face" value="RAISE_BROWS 0.7 JOY 0.3"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="welcome" category="emblem" meaning="Opens both arms to the listener."
           aliases="open_arms" functions="signal_welcome signal_greeting" mode="BOTH_HANDS" hold="0.6" speed="0.8">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSneutral"/>
        <static slot="PalmOrientation" value="DirLLU"/>
        <static slot="ExtFingerOrientation" value="DirAAAAU"/>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm 0 1 -2"/>
        <static slot="Face" value="JOY 0.2"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirUUAL"/>
        <static slot="ExtFingerOrientation" value="DirAAARRR"/>
        <static slot="HandLocation" value="LocUpperStomach LocExtremePeripheryRight LocNear 4 0 2"/>
        <static slot="Neck" value="0 -2 3"/>
        <static slot="Face" value="JOY 0.5"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="ok" category="emblem" meaning="Says that all is well, with a ring of thumb and finger."
           aliases="okay perfect" functions="signal_approval signal_agreement" hold="0.7">
    <parallel>
      <static slot="HandShape" value="BSring"/>
      <static slot="PalmOrientation" value="DirALL"/>
      <static slot="ExtFingerOrientation" value="DirUUUUA"/>
      <static slot="Neck" value="0 2 3"/>
      <static slot="Face" value="JOY 0.35"/>
      <sequence>
        <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNear -2 -3 0"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm -2 2 1"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="clap" category="emblem" meaning="Applauds."
           aliases="applaud applause" functions="signal_praise signal_celebration" hold="0.05" speed="1.5">
    <parallel>
      <static slot="Face" value="JOY 0.6"/>
      <symmetrical dominant="right_arm" symmetry="SymMS">
        <parallel>
          <static slot="HandShape" value="BSflat (FBstr all wo)"/>
          <static slot="PalmOrientation" value="DirL"/>
          <static slot="ExtFingerOrientation" value="DirAAUUU"/>
          <repeat_alt number="8">
            <sequence>
              <static slot="HandLocation" mode="palm" value="LocChest LocCCenterRight LocNorm -2 2 4"/>
              <static slot="HandLocation" mode="palm" value="LocChest LocCCenter LocNorm -0.5 1 4"/>
            </sequence>
          </repeat_alt>
        </parallel>
      </symmetrical>
    </parallel>
  </gesture>

  <gesture name="peace" category="emblem" meaning="Makes a V for peace or victory."
           aliases="victory v_sign" functions="signal_peace signal_celebration" hold="0.8">
    <parallel>
      <static slot="HandShape" value="BSimofinger"/>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="Face" value="JOY 0.5"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirUUUUUA"/>
          <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNear -2 1 1"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirUUUUR"/>
          <static slot="HandLocation" value="LocNeck LocPeripheryRight LocNear 3 -3 3"/>
          <static slot="Neck" value="0 0 6"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="beckon" category="emblem" meaning="Asks someone to come closer."
           aliases="come_here come" functions="request_approach" hold="0.15" speed="1.1">
    <parallel>
      <static slot="Neck" value="0 -2 3"/>
      <static slot="Face" value="RAISE_BROWS 0.3 JOY 0.2"/>
      <repeat_alt number="5">
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSflat"/>
            <static slot="PalmOrientation" value="DirUUUL"/>
            <static slot="ExtFingerOrientation" value="DirAAAAR"/>
            <static slot="HandLocation" value="LocLowerChest LocCenterRRight LocFar -1 2 -2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSflat (FBround all)"/>
            <static slot="PalmOrientation" value="DirTTTL"/>
            <static slot="ExtFingerOrientation" value="DirUUUUAL"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 2 -3 0"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="shoo" category="emblem" meaning="Flicks someone or something away."
           aliases="go_away" functions="request_departure signal_dismissal" hold="0.15" speed="1.15">
    <parallel>
      <static slot="Neck" value="7 -3 0"/>
      <static slot="Face" value="DISGUST 0.25"/>
      <repeat_alt number="3">
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSneutral"/>
            <static slot="PalmOrientation" value="DirTTDL"/>
            <static slot="ExtFingerOrientation" value="DirDDAL"/>
            <static slot="HandLocation" value="LocChest LocCenterRRight LocNorm 2 -2 2"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSopen"/>
            <static slot="PalmOrientation" value="DirD"/>
            <static slot="ExtFingerOrientation" value="DirAAARRU"/>
            <static slot="HandLocation" value="LocChest LocPeripheryRight LocFar 2 1 -1"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="shush" category="emblem" meaning="Asks for quiet, with a finger on the lips."
           aliases="quiet hush shh" functions="request_silence" hold="0.9">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirL"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUL"/>
      <static slot="Face" value="mouthFunnel 0.5 mouthPucker 0.5 RAISE_BROWS 0.4"/>
      <sequence>
        <static slot="HandLocation" mode="fingertip" value="AtMouth -2 1 9"/>
        <static slot="HandLocation" mode="fingertip" value="AtMouth 0 2 1.5"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="salute" category="emblem" meaning="Salutes like a soldier."
           aliases="yes_sir" functions="signal_obedience signal_respect" hold="0.8" speed="1.2">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirDDDA"/>
      <static slot="ExtFingerOrientation" value="DirLLLUU"/>
      <static slot="Elbow" value="65"/>
      <static slot="Neck" value="0 -2 0"/>
      <sequence>
        <static slot="HandLocation" mode="fingertip" value="AtTemple -9 -2 9"/>
        <static slot="HandLocation" mode="fingertip" value="AtTemple 0.5 0.5 3.5"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="raise_hand" category="emblem" meaning="Raises a hand to ask for a turn."
           aliases="hand_up volunteer" functions="request_turn request_attention" hold="0.9">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirAAAL"/>
      <static slot="ExtFingerOrientation" value="DirU"/>
      <static slot="Trunk" value="0 0 -3"/>
      <static slot="Face" value="RAISE_BROWS 0.5"/>
      <sequence>
        <static slot="HandLocation" value="LocMouth LocCenterRRight LocContact -3 -1 3"/>
        <static slot="HandLocation" value="LocAboveHead LocCenterRRight LocContact -2 -1 -1"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="fist_pump" category="emblem" meaning="Pulls a fist down in triumph."
           aliases="triumph" functions="signal_success signal_celebration" hold="0.5" speed="1.3">
    <parallel>
      <static slot="HandShape" value="BSfist"/>
      <static slot="PalmOrientation" value="DirTTL"/>
      <static slot="ExtFingerOrientation" value="DirUUUA"/>
      <static slot="Face" value="JOY 0.7 LOWER_BROWS 0.3"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" value="LocNeck LocCenterRRight LocNorm 1 2 -1"/>
          <static slot="Neck" value="0 -4 0"/>
          <static slot="Trunk" value="0 -1 0"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" value="LocChest LocCenterRight LocNear -3 1 1"/>
          <static slot="Neck" value="0 4 0"/>
          <static slot="Trunk" value="0 5 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="cheer" category="emblem" meaning="Throws both fists up for joy."
           aliases="hooray hurray" functions="signal_celebration signal_joy" mode="BOTH_HANDS" hold="0.4" speed="1.15">
    <parallel>
      <static slot="HandShape" value="BSfist"/>
      <static slot="PalmOrientation" value="DirAL"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUR"/>
      <static slot="Face" value="JOY 0.9 RAISE_BROWS 0.4"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" value="LocNeck LocCenterRRight LocNear -3 2 -1"/>
          <static slot="Neck" value="0 0 0"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" value="LocAboveHead LocPeripheryRight LocContact -3 -1 -2"/>
          <static slot="Neck" value="0 -8 0"/>
        </parallel>
        <static slot="HandLocation" value="LocHead LocPeripheryRight LocContact -2 -1 0"/>
        <static slot="HandLocation" value="LocAboveHead LocPeripheryRight LocContact -3 -1 -2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="fingers_crossed" category="emblem" meaning="Hopes for luck."
           aliases="good_luck hope" functions="signal_hope" mode="BOTH_HANDS" hold="0.6">
    <parallel>
      <static slot="HandShape" value="BScrossed"/>
      <static slot="PalmOrientation" value="DirAAAL"/>
      <static slot="ExtFingerOrientation" value="DirU"/>
      <static slot="Shoulders" value="0.25"/>
      <static slot="Face" value="OBLIQUE_BROWS 0.6 RAISE_MOUTH_CORNERS 0.3"/>
      <sequence>
        <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNear -1 -2 1"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 0 1 -1"/>
        <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm 0 -3 -3"/>
        <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 0 2 -1"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="call_me" category="emblem" meaning="Holds the hand to the ear like a telephone."
           aliases="phone telephone on_the_phone phoning hold_phone" functions="request_call describe_action"
           hold="0.9">
    <parallel>
      <static slot="HandShape" value="ASLy"/>
      <static slot="PalmOrientation" value="DirTTTLL"/>
      <static slot="ExtFingerOrientation" value="DirUULLA"/>
      <static slot="Face" value="RAISE_BROWS 0.5 JOY 0.35"/>
      <sequence>
        <static slot="HandLocation" mode="thumb" value="AtEar -8 -4 9"/>
        <parallel>
          <static slot="HandLocation" mode="thumb" value="AtEar -2 0 2"/>
          <static slot="Neck" value="0 0 6"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="time_out" category="emblem" meaning="Asks for a break, with the hands in a T."
           aliases="timeout take_a_break" functions="request_pause request_stop" hold="0.05">
    <parallel>
      <static slot="Face" value="RAISE_BROWS 0.4"/>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSflat"/>
        <static slot="PalmOrientation" value="DirR"/>
        <static slot="ExtFingerOrientation" value="DirUUUUUA"/>
        <static slot="HandLocation" mode="palm" value="LocChest LocCCenter LocNorm 1 3 -1"/>
      </parallel>
      <parallel scope="right_arm">
        <static slot="HandShape" value="BSflat"/>
        <static slot="PalmOrientation" value="DirD"/>
        <static slot="ExtFingerOrientation" value="DirL"/>
        <sequence>
          <static slot="HandLocation" mode="palm" value="LocNeck LocCCenter LocNorm -1 1 1"/>
          <static slot="HandLocation" mode="palm" value="LocShoulder LocCCenter LocNorm -1 0.5 1"/>
          <static slot="HandLocation" mode="palm" value="LocNeck LocCCenter LocNorm -1 -2 1"/>
          <static slot="HandLocation" mode="palm" value="LocShoulder LocCCenter LocNorm -1 0.5 1"/>
          <static slot="HandLocation" mode="palm" value="LocShoulder LocCCenter LocNorm -0.5 0.5 1"/>
          <static slot="HandLocation" mode="palm" value="LocShoulder LocCCenter LocNorm -1 0.5 1"/>
          <static slot="HandLocation" mode="palm" value="LocShoulder LocCenterRight LocNorm 3 2 1"/>
        </sequence>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="pray" category="emblem" meaning="Presses the palms together to plead or to thank."
           aliases="praying_hands please namaste" functions="signal_plea signal_thanks" hold="0.5" speed="0.65">
    <parallel>
      <static slot="Face" value="OBLIQUE_BROWS 0.4 RAISE_MOUTH_CORNERS 0.2"/>
      <symmetrical dominant="right_arm" symmetry="SymMS">
        <parallel>
          <static slot="HandShape" value="BSflat (FBstr all wo)"/>
          <static slot="PalmOrientation" value="DirL"/>
          <static slot="ExtFingerOrientation" value="DirUUUUA"/>
          <sequence>
            <static slot="HandLocation" mode="palm" value="LocChest LocCCenterRight LocNorm 1 3 0"/>
            <static slot="HandLocation" mode="palm" value="LocUpperChest LocCCenter LocNorm -0.5 -1 -3"/>
            <static slot="HandLocation" mode="palm" value="LocUpperChest LocCCenter LocNear -0.5 1 3"/>
            <static slot="HandLocation" mode="palm" value="LocUpperChest LocCCenter LocNorm -0.5 -1 -3"/>
          </sequence>
        </parallel>
      </symmetrical>
      <sequence>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Neck" value="0 8 0"/>
        <static slot="Neck" value="0 3 0"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="so_so" category="emblem" meaning="Rocks a flat hand for more or less."
           aliases="more_or_less roughly approximately give_or_take ballpark"
           functions="signal_approximation signal_uncertainty" hold="0.15" speed="1.2">
    <parallel>
      <static slot="HandShape" value="BSffinger"/>
      <static slot="ExtFingerOrientation" value="DirAAAAULL"/>
      <static slot="HandLocation" value="LocChest LocCenterRRight LocNorm 2 -1 2"/>
      <static slot="Neck" value="0 0 6"/>
      <static slot="Face" value="LOWER_MOUTH_CORNERS 0.45 RAISE_BROWS 0.35"/>
      <repeat_alt number="4">
        <sequence>
          <static slot="PalmOrientation" value="DirDDDRR"/>
          <static slot="PalmOrientation" value="DirDDDLLL"/>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="finger_wag" category="emblem" meaning="Wags a finger to forbid or to scold."
           aliases="no_no scold tsk" functions="signal_prohibition signal_disapproval" hold="0.2" speed="1.15">
    <parallel>
      <static slot="HandShape" value="BSifinger"/>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="Face" value="LOWER_BROWS 0.5"/>
      <repeat_alt number="5">
        <sequence>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirUUUL"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterRight LocNorm -2 3 0"/>
            <static slot="Neck" value="2 3 0"/>
          </parallel>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirUUUR"/>
            <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 0 3 0"/>
            <static slot="Neck" value="-2 3 0"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="money" category="emblem" meaning="Rubs thumb and fingers together for money."
           aliases="cash expensive" functions="refer_money" hold="0.2" speed="1.15">
    <parallel>
      <static slot="PalmOrientation" value="DirTULL"/>
      <static slot="ExtFingerOrientation" value="DirUUAA"/>
      <static slot="Neck" value="0 0 5"/>
      <static slot="Face" value="RAISE_BROWS 0.6 RAISE_RIGHT_MOUTH_CORNER 0.6"/>
      <sequence>
        <static slot="HandLocation" value="LocChest LocCenterRRight LocNorm 3 1 -1"/>
        <parallel>
          <static slot="HandLocation" value="LocUpperChest LocCenterRRight LocNorm 1 2 0"/>
          <repeat_alt number="6">
            <sequence>
              <static slot="HandShape" value="BSdflatc (FBroll r l)"/>
              <static slot="HandShape" value="BSdfistc"/>
            </sequence>
          </repeat_alt>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="blow_kiss" category="emblem" meaning="Kisses the fingers and sends the kiss off."
           aliases="kiss" functions="signal_affection signal_farewell" hold="0.5" speed="0.85">
    <sequence>
      <parallel>
        <static slot="HandShape" value="BSflat"/>
        <static slot="PalmOrientation" value="DirT"/>
        <static slot="ExtFingerOrientation" value="DirUUUL"/>
        <static slot="HandLocation" mode="fingertip" value="AtMouth -1 -1 6"/>
        <static slot="Face" value="mouthPucker 0.6"/>
      </parallel>
      <parallel>
        <static slot="HandLocation" mode="fingertip" value="AtMouth 0 0 2"/>
        <static slot="Face" value="CLOSE_EYES 0.6 mouthPucker 1"/>
      </parallel>
      <parallel>
        <static slot="HandShape" value="BSopen"/>
        <static slot="PalmOrientation" value="DirUUUUT"/>
        <static slot="ExtFingerOrientation" value="DirAAAAUR"/>
        <static slot="HandLocation" mode="fingertip" value="AtMouth -18 -14 40"/>
        <static slot="Neck" value="0 -4 0"/>
        <static slot="Face" value="mouthPucker 0.8 mouthFunnel 0.3 JOY 0.2 RAISE_BROWS 0.4"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="high_five" category="emblem" meaning="Slaps a raised palm against the listener's."
           aliases="give_me_five" functions="signal_camaraderie signal_celebration" hold="0.35" speed="1.2">
    <parallel>
      <static slot="HandShape" value="BSffinger"/>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="Face" value="JOY 0.7"/>
      <sequence>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirUUUUUT"/>
          <static slot="HandLocation" value="LocMouth LocPeripheryRight LocContact 2 1 -3"/>
          <static slot="Trunk" value="-4 0 0"/>
        </parallel>
        <parallel>
          <static slot="ExtFingerOrientation" value="DirUUUUUUA"/>
          <static slot="HandLocation" value="LocEyes LocCenterRight LocFar -2 -1 -1"/>
          <static slot="Trunk" value="5 3 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="handshake" category="emblem" meaning="Offers a hand and shakes."
           aliases="shake_hands" functions="signal_deal signal_greeting" hold="0.2">
    <parallel>
      <static slot="HandShape" value="BSflat (ThExt)"/>
      <static slot="PalmOrientation" value="DirL"/>
      <static slot="ExtFingerOrientation" value="DirAAAAAL"/>
      <sequence>
        <static slot="HandLocation" value="LocUpperStomach LocCenterRight LocNorm 1 0 -2"/>
        <static slot="HandLocation" value="LocUpperStomach LocCCenterRight LocFar -1 3 2"/>
        <parallel>
          <static slot="HandShape" value="BSdflato (ThNorm)"/>
          <repeat_alt number="3">
            <sequence>
              <static slot="HandLocation" value="LocUpperStomach LocCCenterRight LocFar -1 3 2"/>
              <static slot="HandLocation" value="LocStomach LocCCenterRight LocFar -1 1 1"/>
            </sequence>
          </repeat_alt>
        </parallel>
      </sequence>
      <parallel>
        <static slot="Trunk" value="6 5 0"/>
        <static slot="Face" value="JOY 0.4"/>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="fist_bump" category="emblem" meaning="Holds out a fist to bump the listener's."
           aliases="dap" functions="signal_camaraderie signal_greeting" hold="0.35" speed="1.1">
    <parallel>
      <static slot="HandShape" value="BSfist"/>
      <static slot="PalmOrientation" value="DirD"/>
      <static slot="ExtFingerOrientation" value="DirAAALUU"/>
      <static slot="Face" value="JOY 0.4"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" value="LocChest LocCenterRRight LocNear 0 0 2"/>
          <static slot="Trunk" value="-2 0 0"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" value="LocUpperChest LocCenterRight LocFFar 4 -1 0"/>
          <static slot="Trunk" value="6 2 0"/>
        </parallel>
        <static slot="HandLocation" value="LocUpperChest LocCenterRight LocFar 3 -1 2"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="surrender" category="emblem" meaning="Puts both hands up to give in."
           aliases="hands_up give_up" functions="signal_surrender signal_innocence" mode="BOTH_HANDS" hold="0.9">
    <parallel>
      <static slot="HandShape" value="BSffinger"/>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUUR"/>
      <static slot="Face" value="RAISE_BROWS 0.7 WIDEN_EYES 0.4"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" value="LocUpperChest LocPeripheryRight LocNear 2 2 1"/>
          <static slot="Trunk" value="0 0 0"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" value="LocChin LocPeripheryRight LocContact -4 -1 -2"/>
          <static slot="Trunk" value="0 -4 0"/>
          <static slot="Shoulders" value="0.3"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="calm_down" category="emblem" meaning="Presses the air down to soothe."
           aliases="relax take_it_easy" functions="request_calm signal_reassurance"
           mode="BOTH_HANDS" hold="0.4" speed="0.75">
    <parallel>
      <static slot="HandShape" value="BSopen"/>
      <static slot="PalmOrientation" value="DirD"/>
      <static slot="Face" value="OBLIQUE_BROWS 0.3"/>
      <repeat_alt number="3">
        <sequence>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirAAAUU"/>
            <static slot="HandLocation" value="LocChest LocCenterRRight LocNorm 3 -1 2"/>
            <static slot="Neck" value="0 0 0"/>
          </parallel>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirAAAAU"/>
            <static slot="HandLocation" value="LocUpperStomach LocCenterRRight LocNorm 2 1 3"/>
            <static slot="Neck" value="0 4 0"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="air_quotes" category="emblem" meaning="Puts a word in quotation marks."
           aliases="quote so_called" functions="signal_quotation signal_irony"
           mode="BOTH_HANDS" hold="0.25" speed="1.1">
    <parallel>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUA"/>
      <static slot="Neck" value="0 0 5"/>
      <static slot="Face" value="RAISE_BROWS 0.6"/>
      <repeat_alt number="3">
        <sequence>
          <parallel>
            <static slot="HandShape" value="BSimofinger"/>
            <static slot="HandLocation" value="LocNeck LocPeripheryRight LocNear 3 -2 1"/>
          </parallel>
          <parallel>
            <static slot="HandShape" value="BSimofinger (FBbent p m)"/>
            <static slot="HandLocation" value="LocShoulder LocPeripheryRight LocNear 3 1 2"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="check_watch" category="emblem" meaning="Looks at the wrist and taps it."
           aliases="watch hurry_up" functions="signal_impatience refer_to_time" hold="0.2">
    <parallel>
      <static slot="Face" value="LOWER_BROWS 0.3"/>
      <static slot="GazeDirection" value="DirAADD"/>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSfist"/>
        <static slot="PalmOrientation" value="DirDDDA"/>
        <static slot="ExtFingerOrientation" value="DirRRRA"/>
        <static slot="HandLocation" value="LocLowerChest LocCCenter LocNorm 2 1 2"/>
      </parallel>
      <parallel scope="right_arm">
        <static slot="HandShape" value="BSifinger (FBround p)"/>
        <static slot="PalmOrientation" value="DirD"/>
        <static slot="ExtFingerOrientation" value="DirLLAA"/>
        <sequence>
          <repeat_alt number="3">
            <sequence>
              <static slot="HandLocation" mode="fingertip" value="LocChest LocCCenter LocNorm 3 3 2"/>
              <static slot="HandLocation" mode="fingertip" value="LocChest LocCCenter LocNorm 3 -2 2"/>
            </sequence>
          </repeat_alt>
          <static slot="HandLocation" mode="fingertip" value="LocChest LocCCenterRight LocNorm -2 1 3"/>
        </sequence>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="toast" category="emblem" meaning="Raises a glass."
           aliases="cheers raise_glass" functions="signal_honor signal_celebration" hold="0.8" speed="0.85">
    <parallel>
      <static slot="HandShape" value="ASLc"/>
      <static slot="PalmOrientation" value="DirL"/>
      <static slot="ExtFingerOrientation" value="DirAAAU"/>
      <static slot="Face" value="JOY 0.55"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" value="LocLowerChest LocCenterRight LocNorm -3 3 0"/>
          <static slot="Neck" value="0 2 0"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" value="LocNeck LocCenterRRight LocFar 1 -2 1"/>
          <static slot="Neck" value="0 -4 2"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="heart" category="emblem" meaning="Shapes a heart with both hands."
           aliases="love hand_heart" functions="signal_love signal_affection" hold="1.0" speed="0.8">
    <parallel>
      <static slot="Neck" value="0 0 6"/>
      <static slot="Face" value="JOY 0.55"/>
      <symmetrical dominant="right_arm" symmetry="SymMS">
        <parallel>
          <static slot="HandShape" value="BSheart"/>
          <static slot="PalmOrientation" value="DirLD"/>
          <static slot="ExtFingerOrientation" value="DirUUUUULLLLA"/>
          <sequence>
            <static slot="HandLocation" mode="thumb" value="LocChest LocCCenterRight LocNear 2 -1 3"/>
            <static slot="HandLocation" mode="thumb" value="LocChest LocCCenter LocNorm -0.5 1 -1"/>
          </sequence>
        </parallel>
      </symmetrical>
    </parallel>
  </gesture>

  <gesture name="flex" category="emblem" meaning="Shows the muscle of the upper arm."
           aliases="strong muscle" functions="signal_strength signal_pride" hold="0.8" speed="0.8">
    <parallel>
      <static slot="HandShape" value="BSfist"/>
      <static slot="Neck" value="-12 -2 0"/>
      <static slot="Face" value="JOY 0.35 LOWER_BROWS 0.3"/>
      <sequence>
        <parallel>
          <static slot="PalmOrientation" value="DirL"/>
          <static slot="ExtFingerOrientation" value="DirUUUR"/>
          <static slot="HandLocation" value="LocNose LocRight LocContact 0 -2 -9"/>
        </parallel>
        <parallel>
          <static slot="PalmOrientation" value="DirDL"/>
          <static slot="ExtFingerOrientation" value="DirUULL"/>
          <static slot="HandLocation" value="LocEyes LocPeripheryRight LocContact -6 -1 -10"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="listen" category="emblem" meaning="Cups a hand behind the ear."
           aliases="cannot_hear speak_up" functions="request_repetition signal_attention" hold="0.9">
    <parallel>
      <static slot="HandShape" value="BSflat (FBround all o)"/>
      <static slot="PalmOrientation" value="DirAAL"/>
      <static slot="ExtFingerOrientation" value="DirUUULT"/>
      <static slot="Face" value="RAISE_BROWS 0.5 eyeSquint 0.4"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" mode="palm" value="AtEar -12 -7 7"/>
          <static slot="Trunk" value="0 0 0"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" mode="palm" value="AtEar -2 -3 0"/>
          <static slot="Neck" value="0 0 5"/>
          <static slot="Trunk" value="7 4 3"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="look_far" category="emblem" meaning="Shades the eyes and scans the distance."
           aliases="look_out search" functions="signal_search" hold="0.4" speed="0.75">
    <parallel>
      <static slot="HandShape" value="BSflat (FBround all wo)"/>
      <static slot="PalmOrientation" value="DirDDDDT"/>
      <static slot="ExtFingerOrientation" value="DirLLLLLUU"/>
      <static slot="Elbow" value="50"/>
      <static slot="Face" value="eyeSquint 0.7 LOWER_BROWS 0.5"/>
      <sequence>
        <static slot="HandLocation" mode="palm" value="AtForehead -7 -3 11"/>
        <parallel>
          <static slot="HandLocation" mode="palm" value="AtForehead -5 -1.5 5"/>
          <static slot="Trunk" value="0 3 0"/>
        </parallel>
        <static slot="Trunk" value="-16 4 0"/>
        <static slot="Trunk" value="12 4 0"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="zip_lips" category="emblem" meaning="Zips the mouth shut to keep a secret."
           aliases="lips_sealed secret" functions="signal_secrecy request_silence" hold="0.4" speed="0.55">
    <parallel>
      <static slot="HandShape" value="BSdifingerc"/>
      <static slot="PalmOrientation" value="DirTTL"/>
      <static slot="ExtFingerOrientation" value="DirUUUL"/>
      <static slot="Face" value="RAISE_BROWS 0.5 mouthPress 0.7 mouthRollLower 0.6 mouthRollUpper 0.6"/>
      <sequence>
        <static slot="HandLocation" mode="fingertip" value="AtMouth 3 0 2.5"/>
        <static slot="HandLocation" mode="fingertip" value="AtMouth -7 0 1.5"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="rub_hands" category="emblem" meaning="Rubs the palms together eagerly."
           aliases="eager cannot_wait" functions="signal_anticipation" hold="0.1" speed="1.4">
    <parallel>
      <static slot="Shoulders" value="0.25"/>
      <static slot="Face" value="JOY 0.5"/>
      <parallel scope="right_arm">
        <static slot="HandShape" value="BSflat (FBstr all wo)"/>
        <static slot="PalmOrientation" value="DirL"/>
        <static slot="ExtFingerOrientation" value="DirAAAUU"/>
        <sequence>
          <repeat_alt number="6">
            <sequence>
              <static slot="HandLocation" mode="palm" value="LocChest LocCCenter LocFar -0.5 -1 -2"/>
              <static slot="HandLocation" mode="palm" value="LocLowerChest LocCCenter LocNorm -0.5 2 1"/>
            </sequence>
          </repeat_alt>
          <static slot="HandLocation" mode="palm" value="LocLowerChest LocCCenterRight LocNorm 2 2 3"/>
        </sequence>
      </parallel>
      <parallel scope="left_arm">
        <static slot="HandShape" value="BSflat (FBstr all wo)"/>
        <static slot="PalmOrientation" value="DirR"/>
        <static slot="ExtFingerOrientation" value="DirAAAUU"/>
        <sequence>
          <repeat_alt number="6">
            <sequence>
              <static slot="HandLocation" mode="palm" value="LocLowerChest LocCCenter LocNorm 0.5 2 1"/>
              <static slot="HandLocation" mode="palm" value="LocChest LocCCenter LocFar 0.5 -1 -2"/>
            </sequence>
          </repeat_alt>
          <static slot="HandLocation" mode="palm" value="LocLowerChest LocCCenterLeft LocNorm -2 2 3"/>
        </sequence>
      </parallel>
    </parallel>
  </gesture>

  <gesture name="stand_up" category="emblem" meaning="Lifts both palms to ask people to rise."
           aliases="get_up all_rise" functions="request_standing" mode="BOTH_HANDS" hold="0.35" speed="0.9">
    <parallel>
      <static slot="HandShape" value="BSflat (ThExt)"/>
      <static slot="PalmOrientation" value="DirU"/>
      <static slot="Face" value="RAISE_BROWS 0.5"/>
      <repeat_alt number="3">
        <sequence>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirAAAAR"/>
            <static slot="HandLocation" value="LocStomach LocCenterRRight LocNorm -2 0 -1"/>
            <static slot="Neck" value="0 2 0"/>
          </parallel>
          <parallel>
            <static slot="ExtFingerOrientation" value="DirAAAARUU"/>
            <static slot="HandLocation" value="LocChest LocPeripheryRight LocNorm 3 1 2"/>
            <static slot="Neck" value="0 -4 0"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="shake_fist" category="emblem" meaning="Shakes a fist in anger."
           aliases="threaten angry_fist" functions="signal_anger signal_threat" hold="0.3" speed="1.45">
    <parallel>
      <static slot="HandShape" value="BSfist"/>
      <static slot="PalmOrientation" value="DirTLL"/>
      <static slot="ExtFingerOrientation" value="DirUUUUA"/>
      <static slot="Trunk" value="3 3 0"/>
      <static slot="Face" value="ANGER 0.7"/>
      <repeat_alt number="5">
        <sequence>
          <static slot="HandLocation" value="LocNeck LocCenterRRight LocNear 2 -3 2"/>
          <static slot="HandLocation" value="LocShoulder LocCenterRRight LocNorm 3 0 2"/>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="rock_on" category="emblem" meaning="Raises the horns, as at a concert."
           aliases="horns" functions="signal_enthusiasm" hold="0.4">
    <parallel>
      <static slot="HandShape" value="BSfist (FBstr p l) (FAbd p l)"/>
      <static slot="PalmOrientation" value="DirA"/>
      <static slot="ExtFingerOrientation" value="DirUUUUUA"/>
      <static slot="Face" value="JOY 0.6 LOWER_BROWS 0.3"/>
      <repeat_alt number="3">
        <sequence>
          <parallel>
            <static slot="HandLocation" value="LocChin LocPeripheryRight LocNear 3 2 0"/>
            <static slot="Neck" value="0 -4 0"/>
          </parallel>
          <parallel>
            <static slot="HandLocation" value="LocChin LocCenterRRight LocNorm -3 -1 1"/>
            <static slot="Neck" value="0 6 0"/>
          </parallel>
        </sequence>
      </repeat_alt>
    </parallel>
  </gesture>

  <gesture name="cut_it_out" category="emblem" meaning="Slices the fingers past the throat to end something."
           aliases="cut_it kill_it" functions="request_stop" hold="0.3" speed="1.1">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirD"/>
      <static slot="ExtFingerOrientation" value="DirLLLLT"/>
      <static slot="Face" value="LOWER_BROWS 0.4 LOWER_MOUTH_CORNERS 0.4"/>
      <sequence>
        <parallel>
          <static slot="HandLocation" mode="fingertip" value="AtThroat 6 0 11"/>
          <static slot="Neck" value="3 -3 0"/>
        </parallel>
        <parallel>
          <static slot="HandLocation" mode="fingertip" value="AtThroat -17 0 9"/>
          <static slot="Neck" value="-3 -3 0"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>
</gesticon>
