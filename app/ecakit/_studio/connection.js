// The page's line to `ecakit serve`. It carries the token of the page's address, and reconnects by itself.

// Milliseconds between attempts: quick after a blink, and no burden while the server is away.
const FIRST_WAIT = 250;
const LONGEST_WAIT = 2000;

/** A path on the server as a URL, with the token. */
export function address(path) {
  const url = new URL(path, location.href);
  const token = new URLSearchParams(location.search).get("token");
  if (token) url.searchParams.set("token", token);
  return url;
}

/** The server's response, which is an error unless it succeeded. */
export async function request(path) {
  const response = await fetch(address(path), { cache: "no-store" });
  if (!response.ok) throw new Error(`${path}: ${response.status} ${response.statusText}`);
  return response;
}

/** Keeps a socket open for ever, and returns a function that gives the present one. */
export function keepOpen(role, { onOpen, onMessage, onClose }) {
  let socket;
  let wait = FIRST_WAIT;
  (function open() {
    const url = address(`/ws?role=${role}`);
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      wait = FIRST_WAIT;
      onOpen();
    };
    socket.onmessage = (event) => onMessage(event.data);
    socket.onclose = () => {
      setTimeout(open, wait);
      wait = Math.min(2 * wait, LONGEST_WAIT);
      onClose();
    };
  })();
  return () => socket;
}

/**
 * `send(command)` resolves with the server's answer, whose `kind` is "reply" or "error"; it never rejects.
 * A command given while the server is away is an error at once, as speech that came late would be worse than none.
 * `on(kind, handler)` takes a feedback's kind, "feedback" for all of them, "open" or "close", and returns its undoing.
 */
export function connect() {
  const handlers = new Map();
  const waiting = new Map();
  let count = 0;
  const tell = (kind, message) => [...(handlers.get(kind) ?? [])].forEach((handler) => handler(message));
  const away = { kind: "error", message: "not connected to ecakit serve" };

  const socket = keepOpen("interpreter", {
    onOpen: () => tell("open"),
    onMessage(text) {
      const message = JSON.parse(text);
      const answered = waiting.get(message.ref);
      waiting.delete(message.ref);
      if (answered) return answered(message);
      tell(message.kind, message);
      tell("feedback", message);
    },
    onClose() {
      for (const answered of waiting.values()) answered(away);
      waiting.clear();
      tell("close");
    },
  });

  return {
    async send(command) {
      if (socket().readyState === WebSocket.CONNECTING) {
        await new Promise((settled) => ["open", "close"].forEach((kind) => socket().addEventListener(kind, settled)));
      }
      if (socket().readyState !== WebSocket.OPEN) return away;
      const ref = ++count;
      socket().send(JSON.stringify({ ...command, ref }));
      return new Promise((answered) => waiting.set(ref, answered));
    },
    on(kind, handler) {
      handlers.set(kind, (handlers.get(kind) ?? new Set()).add(handler));
      return () => handlers.get(kind).delete(handler);
    },
    get: async (path) => (await request(path)).json(),
  };
}
