// Play, pause and stop, and their keys.
import { byId } from "./dom.js";

/** Returns `perform(script)`, which plays a script in place of the last one that this page played. */
export function mountTransport(connection, command, character, script) {
  const playing = new Set();
  const paused = new Set();
  const allPaused = () => playing.size > 0 && [...playing].every((block) => paused.has(block));
  let own = [];
  let turn = Promise.resolve();

  function show() {
    byId("pause").disabled = !playing.size;
    byId("pause").classList.toggle("paused", allPaused());
    byId("pause").lastChild.textContent = allPaused() ? "Resume" : "Pause";
  }

  async function replace(text) {
    for (const block of own.splice(0)) await connection.send({ do: "interrupt", block });
    own = (await command({ do: "submit", script: text, character: character() })).blocks ?? [];
  }
  // In turn, or two quick clicks would both play.
  const perform = (text) => (turn = turn.then(() => replace(text)));

  connection.on("blockProgress", ({ id }) => {
    const [block, sync] = id.split(":");
    if (sync === "start") playing.add(block);
    if (sync === "end") {
      playing.delete(block);
      paused.delete(block);
      own = own.filter((each) => each !== block);
    }
    show();
  });
  connection.on("blockStatus", ({ id, status }) => {
    if (status === "PAUSED") [playing, paused].forEach((blocks) => blocks.add(id));
    else paused.delete(id);
    show();
  });
  connection.on("close", () => {
    playing.clear();
    paused.clear();
    own = [];
    show();
  });
  byId("play").onclick = () => perform(script());
  byId("stop").onclick = () => command({ do: "interrupt" });
  byId("pause").onclick = () => command({ do: allPaused() ? "resume" : "pause" });
  addEventListener("keydown", (event) => {
    // The panel has keys of its own, and they go to the log under their labels.
    if (event.repeat || event.isComposing || event.defaultPrevented || !byId("wizard").hidden) return;
    if (event.key === "Escape") byId("stop").click();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      byId("play").click();
    }
  });
  return perform;
}
