<gesticon version="1">
  <gesture name="nod" category="head" meaning="Agrees with one nod." aliases="yes agree"
           functions="signal_agreement signal_attention" hold="0.05">
    <sequence>
      <static slot="Neck" value="0 -3 0"/>
      <static slot="Neck" value="0 13 0"/>
      <static slot="Neck" value="0 1 0"/>
    </sequence>
  </gesture>

  <gesture name="double_nod" category="head" meaning="Follows along with two quick nods." aliases="uh_huh nod_twice"
           functions="signal_attention signal_agreement" hold="0.05" speed="1.15">
    <parallel>
      <sequence>
        <static slot="Neck" value="0 -2 0"/>
        <static slot="Neck" value="0 10 0"/>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Neck" value="0 7 0"/>
        <static slot="Neck" value="0 1 0"/>
      </sequence>
      <static slot="Face" value="JOY 0.2"/>
    </parallel>
  </gesture>

  <gesture name="slow_nod" category="head" meaning="Takes something in with a slow, deep nod." aliases="deep_nod i_see"
           functions="signal_understanding signal_agreement" hold="0.1" speed="0.5">
    <sequence>
      <parallel>
        <static slot="Neck" value="0 -7 0"/>
        <static slot="Trunk" value="0 0 0"/>
        <static slot="Face" value="RAISE_BROWS 0.4"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 18 0"/>
        <static slot="Trunk" value="0 2 0"/>
        <static slot="Face" value="CLOSE_EYES 0.6"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 2 0"/>
        <static slot="Trunk" value="0 0 0"/>
        <static slot="Face" value="JOY 0.2"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="nod_up" category="head" meaning="Acknowledges someone with a lift of the chin."
           aliases="chin_up whats_up" functions="signal_recognition signal_greeting" hold="0.1">
    <sequence>
      <parallel>
        <static slot="Neck" value="0 2 0"/>
        <static slot="Face" value="JOY 0.1"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 -13 2"/>
        <static slot="Face" value="RAISE_BROWS 0.7 JOY 0.3"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 -3 0"/>
        <static slot="Face" value="JOY 0.3"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="shake" category="head" meaning="Disagrees with a shake of the head." aliases="no head_shake disagree"
           functions="signal_disagreement signal_rejection" hold="0.05" speed="1.35">
    <parallel>
      <sequence>
        <static slot="Neck" value="8 1 0"/>
        <static slot="Neck" value="-14 2 0"/>
        <static slot="Neck" value="13 2 0"/>
        <static slot="Neck" value="-9 2 0"/>
        <static slot="Neck" value="4 1 0"/>
      </sequence>
      <static slot="Face" value="LOWER_BROWS 0.25 LOWER_MOUTH_CORNERS 0.25"/>
    </parallel>
  </gesture>

  <gesture name="tilt" category="head" meaning="Cocks the head, curious or puzzled." aliases="head_tilt curious"
           functions="signal_interest signal_question" hold="0.8" speed="0.65">
    <sequence>
      <parallel>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Face" value="RAISE_BROWS 0"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="3 2 16"/>
        <static slot="Face" value="RAISE_LEFT_BROW 0.7 LOWER_RIGHT_BROW 0.3"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="wobble" category="head" meaning="Rocks the head from side to side: perhaps, perhaps not."
           aliases="head_wobble bobble" functions="signal_uncertainty" hold="0.1">
    <parallel>
      <sequence>
        <static slot="Neck" value="0 0 -6"/>
        <static slot="Neck" value="0 0 10"/>
        <static slot="Neck" value="0 0 -10"/>
        <static slot="Neck" value="0 0 8"/>
        <static slot="Neck" value="0 0 -3"/>
      </sequence>
      <static slot="Face" value="RAISE_BROWS 0.4 LOWER_MOUTH_CORNERS 0.4"/>
    </parallel>
  </gesture>

  <gesture name="toss" category="head" meaning="Tosses the head up and away in disdain." aliases="head_toss hmph"
           functions="signal_disdain signal_dismissal" hold="0.6">
    <parallel>
      <sequence>
        <parallel>
          <static slot="Neck" value="-4 4 2"/>
          <static slot="Trunk" value="0 0 0"/>
          <static slot="Face" value="LOWER_BROWS 0.2"/>
        </parallel>
        <parallel>
          <static slot="Neck" value="17 -13 -6"/>
          <static slot="Trunk" value="4 -1 0"/>
          <static slot="Face" value="RAISE_BROWS 0.5 CLOSE_EYES 0.6 LOWER_MOUTH_CORNERS 0.5"/>
        </parallel>
      </sequence>
      <static slot="GazeDirection" value="DirAAAAALLU"/>
    </parallel>
  </gesture>

  <gesture name="recoil" category="head" meaning="Starts back in surprise." aliases="taken_aback startle"
           functions="signal_surprise" hold="0.6" speed="1.4">
    <sequence>
      <parallel>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Trunk" value="0 0 0"/>
        <static slot="Shoulders" value="0"/>
        <static slot="Face" value="SURPRISE 0.1"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 5 0"/>
        <static slot="Trunk" value="0 -11 0"/>
        <static slot="Shoulders" value="0.65"/>
        <static slot="Face" value="SURPRISE 0.9 eyeWide 0.4"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="lean_in" category="head" meaning="Leans toward the listener with interest."
           aliases="lean_forward go_on" functions="signal_interest signal_attention" hold="0.9" speed="0.7">
    <sequence>
      <parallel>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Trunk" value="0 0 0"/>
        <static slot="Face" value="RAISE_BROWS 0"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 -9 5"/>
        <static slot="Trunk" value="0 12 0"/>
        <static slot="Face" value="RAISE_BROWS 0.5 JOY 0.2"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="look_up" category="head" meaning="Looks up and aside to think." aliases="recall let_me_think"
           functions="signal_recall signal_thinking" hold="1" speed="0.7">
    <parallel>
      <static slot="GazeDirection" value="DirAAAAUURR"/>
      <sequence>
        <parallel>
          <static slot="Neck" value="0 0 0"/>
          <static slot="Face" value="LOWER_BROWS 0"/>
        </parallel>
        <parallel>
          <static slot="Neck" value="-10 -11 -5"/>
          <static slot="Face" value="RAISE_RIGHT_BROW 0.5 LOWER_LEFT_BROW 0.3 LOWER_LEFT_MOUTH_CORNER 0.4"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="look_down" category="head" meaning="Hangs the head, sad or ashamed." aliases="hang_head downcast"
           functions="signal_sadness signal_shame" hold="1" speed="0.45">
    <parallel>
      <static slot="GazeDirection" value="DirAAADD"/>
      <sequence>
        <parallel>
          <static slot="Neck" value="0 2 0"/>
          <static slot="Trunk" value="0 0 0"/>
          <static slot="Face" value="SADNESS 0.2"/>
        </parallel>
        <parallel>
          <static slot="Neck" value="5 20 4"/>
          <static slot="Trunk" value="0 4 0"/>
          <static slot="Face" value="SADNESS 0.7"/>
        </parallel>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="look_around" category="head" meaning="Searches to one side and the other." aliases="scan look_about"
           functions="signal_search" hold="0.45" speed="0.7">
    <parallel>
      <sequence>
        <parallel>
          <static slot="Neck" value="0 0 0"/>
          <static slot="Trunk" value="0 0 0"/>
          <static slot="GazeDirection" value="DirA"/>
        </parallel>
        <parallel>
          <static slot="Neck" value="-22 -2 0"/>
          <static slot="Trunk" value="-7 1 0"/>
          <static slot="GazeDirection" value="DirAAARR"/>
        </parallel>
        <parallel>
          <static slot="Neck" value="-25 -2 0"/>
          <static slot="GazeDirection" value="DirAR"/>
        </parallel>
        <parallel>
          <static slot="Neck" value="22 -2 0"/>
          <static slot="Trunk" value="7 1 0"/>
          <static slot="GazeDirection" value="DirAAALL"/>
        </parallel>
      </sequence>
      <static slot="Face" value="RAISE_BROWS 0.3"/>
    </parallel>
  </gesture>

  <gesture name="eye_roll" category="head" meaning="Rolls the eyes in exasperation." aliases="roll_eyes oh_please"
           functions="signal_annoyance signal_disdain" hold="0.35" speed="0.85">
    <parallel>
      <sequence>
        <static slot="Neck" value="2 1 -2"/>
        <static slot="Neck" value="-7 -7 6"/>
      </sequence>
      <static slot="Face" value="RAISE_BROWS 0.5 LOWER_MOUTH_CORNERS 0.4"/>
      <sequence>
        <static slot="GazeDirection" value="DirAAAL"/>
        <static slot="GazeDirection" value="DirAAAALUU"/>
        <static slot="GazeDirection" value="DirAAAUU"/>
        <static slot="GazeDirection" value="DirAAAARUU"/>
        <static slot="GazeDirection" value="DirAAARU"/>
        <static slot="GazeDirection" value="DirAAAR"/>
      </sequence>
    </parallel>
  </gesture>

  <gesture name="sigh" category="head" meaning="Breathes in, and sags as the breath goes out." aliases="exhale weary"
           functions="signal_resignation signal_sadness" hold="0.5" speed="0.4">
    <sequence>
      <parallel>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Trunk" value="0 0 0"/>
        <static slot="Shoulders" value="0"/>
        <static slot="Face" value="OBLIQUE_BROWS 0.1"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 -6 0"/>
        <static slot="Trunk" value="0 -3 0"/>
        <static slot="Shoulders" value="0.55"/>
        <static slot="Face" value="OBLIQUE_BROWS 0.5"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 10 3"/>
        <static slot="Trunk" value="0 4 0"/>
        <static slot="Shoulders" value="0"/>
        <static slot="Face" value="OBLIQUE_BROWS 0.6 CLOSE_EYES 0.7 mouthFunnel 0.35 cheekPuff 0.3"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="shoulder_shrug" category="head" meaning="Shrugs with the shoulders alone." aliases="small_shrug meh"
           functions="signal_indifference signal_uncertainty" hold="0.15" speed="0.75">
    <sequence>
      <parallel>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Shoulders" value="0"/>
        <static slot="Face" value="RAISE_BROWS 0.1"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 0 7"/>
        <static slot="Shoulders" value="0.95"/>
        <static slot="Face" value="RAISE_BROWS 0.7 LOWER_MOUTH_CORNERS 0.7"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 0 4"/>
        <static slot="Shoulders" value="0.1"/>
        <static slot="Face" value="RAISE_BROWS 0.4 LOWER_MOUTH_CORNERS 0.5"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="laugh" category="head" meaning="Laughs, with the head back and the shoulders shaking."
           aliases="chuckle haha" functions="signal_amusement" hold="0.3" speed="1.15">
    <sequence>
      <parallel>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Trunk" value="0 0 0"/>
        <static slot="Shoulders" value="0"/>
        <static slot="Face" value="JOY 0.6"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 -11 3"/>
        <static slot="Trunk" value="0 -3 0"/>
        <static slot="Shoulders" value="0.4"/>
        <static slot="Face" value="JOY 1 OPEN_MOUTH 0.5 CLOSE_EYES 0.4"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 -6 3"/>
        <static slot="Shoulders" value="0.1"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 -8 3"/>
        <static slot="Shoulders" value="0.4"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 -2 3"/>
        <static slot="Trunk" value="0 -1 0"/>
        <static slot="Shoulders" value="0.1"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 -4 2"/>
        <static slot="Shoulders" value="0.35"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="0 4 2"/>
        <static slot="Trunk" value="0 1 0"/>
        <static slot="Shoulders" value="0"/>
        <static slot="Face" value="JOY 0.9 OPEN_MOUTH 0.15"/>
      </parallel>
    </sequence>
  </gesture>

  <gesture name="wince" category="head" meaning="Flinches and turns away from something painful." aliases="cringe ouch"
           functions="signal_discomfort" hold="0.55" speed="1.2">
    <sequence>
      <parallel>
        <static slot="Neck" value="0 0 0"/>
        <static slot="Trunk" value="0 0 0"/>
        <static slot="Shoulders" value="0"/>
        <static slot="Face" value="DISGUST 0.1"/>
      </parallel>
      <parallel>
        <static slot="Neck" value="16 7 -6"/>
        <static slot="Trunk" value="3 -3 0"/>
        <static slot="Shoulders" value="0.55"/>
        <static slot="Face"
                value="noseSneer 0.8 eyeSquint 1 CLOSE_EYES 0.4 LOWER_BROWS 0.8 mouthStretch 1 mouthUpperUp 0.6 mouthLowerDown 0.7"/>
      </parallel>
    </sequence>
  </gesture>
</gesticon>
