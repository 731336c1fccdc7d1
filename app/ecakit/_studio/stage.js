// The viewer, fed by the server.
import { keepOpen, request } from "./connection.js";

// For each shot: how far below the eyes its middle is, and its height, as shares of the eyes' height.
const SHOTS = { face: [0.025, 0.27], body: [0.47, 1.25] };

/** `onShown(viewer)` is called after each loading, and `onFault(error)` if that fails. */
export async function showStage(element, { transparent = false, onShown, onFault = console.error }) {
  const { Viewer } = await import("/viewer/viewer.js");
  const viewer = new Viewer(element, { transparent });
  // A server that has been restarted may have another stage, or another look under the same name.
  let loading = Promise.resolve();
  const load = async () => {
    await viewer.load(await (await request("/api/stage.glb")).arrayBuffer());
    onShown(viewer);
  };
  keepOpen("translator", {
    onOpen: () => (loading = loading.then(load).catch(onFault)),
    onMessage: (data) => typeof data === "string" || viewer.feed(new Uint8Array(data)),
    onClose: () => viewer.reset(),
  });
  return viewer;
}

/** Aim the camera at a character's "face" or "body", or else go back to the scene's. */
export function shoot(viewer, shot, character) {
  const figures = viewer.model?.figures ?? [];
  const figure = figures.find(({ id }) => id === character) ?? figures[0];
  if (!figure || !Object.hasOwn(SHOTS, shot)) return viewer.screen.goHome();
  const eyes = figure.placeOf("l_eyeball_joint").lerp(figure.placeOf("r_eyeball_joint"), 0.5);
  const [below, height] = SHOTS[shot].map((share) => share * eyes.y);
  viewer.screen.frame(eyes.setY(eyes.y - below), height);
}
