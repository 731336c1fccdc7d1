// The latest feedback, one line a message.
import { address } from "./connection.js";
import { byId, make } from "./dom.js";

// Lines. The server's log has the rest.
const KEPT = 500;
// Pixels from the end within which the list follows new lines.
const NEAR_END = 40;

/** A message's label, its text, and the class of its line. */
function described(message) {
  const { kind, id } = message;
  if (kind === "warningFeedback") return ["warning", `${id}: ${message.message}`, "minor"];
  if (kind === "error") return ["error", message.message, "fatal"];
  if (kind === "wordProgress") return ["word", `${id} “${message.text}”`, "detail"];
  if (kind === "emission") return ["emit", `${id} ${message.data}`, "plain"];
  if (kind === "syncPointProgress") return ["sync", id, "detail"];
  if (kind === "predictionFeedback") return ["plan", `${id}, ${(message.globalEnd - message.globalStart).toFixed(2)} s`, "plain"];
  return ["block", [id, message.status?.toLowerCase()].filter(Boolean).join(" "), "block"];
}

export function showFeedback(connection) {
  const list = byId("log");
  let following = true;
  const follow = () => following && (list.scrollTop = list.scrollHeight);
  list.onscroll = () => (following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END);
  new ResizeObserver(follow).observe(list);
  connection.on("feedback", (message) => {
    const [label, text, style] = described(message);
    const time = message.globalTime ?? message.globalStart;
    list.append(make(`li.${style}`, {}, make("time", {}, time?.toFixed(2) ?? ""), make("b", {}, label), make("span", {}, text)));
    if (list.children.length > KEPT) list.firstChild.remove();
    if (!byId("feedback").hidden) follow();
  });
  byId("detail").onchange = ({ target }) => list.classList.toggle("detailed", target.checked);
  byId("clear").onclick = () => list.replaceChildren();
  byId("download").href = address("/api/log");
}
