// A client of `ecakit serve` in both roles, with Node's standard library alone: it has a line spoken, and follows it.
//   node examples/client.mjs "Hello there!" [PORT] [HOST]      A token, if the server has one, is in ECAKIT_TOKEN.
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";

const [script = "Hello from Node!", port = 8643, host = "127.0.0.1"] = process.argv.slice(2);
const fail = (message) => (console.error(message), process.exit(1));

function join(role) {
  const socket = connect(Number(port), host).on("error", (error) => fail(`is ecakit serve running? ${error.message}`));
  socket.write(`${role} token=${process.env.ECAKIT_TOKEN ?? ""}\n`);
  return [socket, createInterface({ input: socket })];
}

// The translator. The server writes each element of COL on a line of its own. An engine would pose its model here.
const [translator, col] = join("translator col=xml");
let frames = 0;
col.on("line", (line) => {
  if (line.includes("</ecat>")) frames++;
  const [, rate, base64] = line.match(/<sound .*rate="(\d+)">(.*)<\/sound>/) ?? [];
  if (rate) console.log(`sound: ${(Buffer.from(base64, "base64").length / 2 / rate).toFixed(1)} s at ${rate} Hz`);
});
await once(col, "line");

// The interpreter. BML or MURML would do as well as text. Once it has sent all, the server closes when that is done.
const [interpreter, feedback] = join("interpreter feedback=json");
interpreter.end(JSON.stringify({ do: "submit", script }) + "\n");
for await (const line of feedback) {
  const message = JSON.parse(line);
  if (message.kind === "error") fail(message.message);
  if (message.kind === "blockProgress") console.log(message.id);
  if (message.kind === "wordProgress") console.log(`  ${message.text}`);
}
console.log(`${frames} frames`);
translator.destroy();
