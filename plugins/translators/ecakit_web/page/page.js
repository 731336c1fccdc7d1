// The page of the translator `web`. The performance waits until it reports that it is ready.

// Milliseconds for the last frames and sound to leave the viewer's buffer.
const LAST_WORDS = 300;

const notice = document.getElementById("notice");
const unseen = new URLSearchParams(location.search).has("unseen");
const report = (kind, more) => fetch("report", { method: "POST", body: JSON.stringify({ kind, ...more }) }).catch(() => {});

async function getReady(viewer) {
  viewer.draw(); // The first picture is the slow one.
  notice.textContent = "";
  const { context } = viewer.speaker;
  // A click is answer enough: with no sound card, the sound would never start.
  await Promise.race([context.resume(), new Promise((clicked) => addEventListener("click", clicked))]).catch(() => {});
  await viewer.screen?.finish();
  report("ready");
}

async function play() {
  // Imported here, so that a CDN that cannot be reached is reported too.
  const { Viewer } = await import("./viewer.js");
  const viewer = (globalThis.viewer = new Viewer(document.body, { unseen }));
  await viewer.load(await (await fetch("stage.glb")).arrayBuffer());
  const stream = (await fetch("stream")).body.getReader();
  const heed = ({ kind }) => kind === "Q" && report("held", viewer.readBack());
  for (let first = true; ; first = false) {
    const { value } = await stream.read().catch(() => ({}));
    if (!value) break;
    viewer.feed(value, heed);
    if (first) getReady(viewer);
  }
  await new Promise((later) => setTimeout(later, LAST_WORDS));
  viewer.reset();
  notice.textContent = "The performance has ended.";
  report("ended");
}

play().catch((error) => {
  notice.textContent = `The stage cannot be shown: ${error.message}`;
  report("failed", { message: error.message });
});
