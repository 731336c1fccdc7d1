<gesticon version="1">
  <gesture name="lift" meaning="Raises an open palm from the stomach to the shoulder.">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <static slot="PalmOrientation" value="DirU"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="linear">
          <value type="start" name="LocStomach LocCenterRight LocNorm"/>
          <value type="end" name="LocShoulder LocCenterRight LocNorm"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>
  <gesture name="push" meaning="Pushes the hand away from the chest.">
    <parallel>
      <static slot="HandShape" value="BSflat"/>
      <dynamic slot="HandLocation">
        <dynamicElement type="linear">
          <value type="start" name="LocChest LocCenterRight LocNear"/>
          <value type="end" name="LocChest LocCenterRight LocFar"/>
        </dynamicElement>
      </dynamic>
    </parallel>
  </gesture>
</gesticon>
