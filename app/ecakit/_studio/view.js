// The bare view. It may be on the air, so it says nothing when the server is away.
import { showStage, shoot } from "./stage.js";

const options = new URLSearchParams(location.search);
const shot = options.get("shot");
let aimed = !shot;
const viewer = await showStage(document.body, {
  transparent: true,
  onShown(viewer) {
    if (!aimed) shoot(viewer, shot);
    aimed = true;
  },
});
viewer.speaker.muted = options.has("mute");
globalThis.viewer = viewer;
