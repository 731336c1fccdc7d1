// The link to the session's log, and the warning that there is none.

import { address } from "../connection.js";
import { make } from "../dom.js";

const NO_LOG = "This session is not being logged. For a study, start with: ecakit serve --log session.jsonl";

export function logLink(connection, tell) {
  const link = make("a", { href: address("/api/log"), download: "", title: "Every press, note and feedback so far" }, "Download log");
  let isMissing = false;

  // A wizard must learn before the session, not after it, that nothing is kept.
  async function look() {
    const response = await fetch(link.href, { cache: "no-store" }).catch(() => undefined);
    response?.body?.cancel();
    isMissing = response?.status === 404;
    link.textContent = isMissing ? "⚠ No log" : "Download log";
    link.classList.toggle("woz-missing", isMissing);
    if (isMissing) tell(NO_LOG);
  }
  new IntersectionObserver((entries, observer) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    look();
    connection.on("open", look);
  }).observe(link);

  link.onclick = (event) => {
    link.blur();
    if (!isMissing) return;
    event.preventDefault();
    tell(NO_LOG);
  };
  return link;
}
