// node panel.js CHROMIUM URL FOLDER: a wizard's session with FOLDER/voice.wav as the microphone. Prints what was seen.
import assert from "node:assert/strict";
import { join } from "node:path";
import { chromium } from "playwright-core";

const [executablePath, url, folder] = process.argv.slice(2);
const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-proxy-server"];
args.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--autoplay-policy=no-user-gesture-required");
args.push("--use-fake-device-for-media-stream", `--use-file-for-fake-audio-capture=${join(folder, "voice.wav")}`, "--deny-permission-prompts");
const browser = await chromium.launch({ executablePath, args });
try {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && complaints.push(message.text()));
  await page.addInitScript(() => {
    const pad = { index: 0, buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    Object.assign(globalThis, { pad, looks: 0, pieces: 0, sockets: [], unplugged: false });
    navigator.getGamepads = () => (looks++, [null, pad]);
    // A pulled cable: sockets close, and new ones are refused.
    globalThis.WebSocket = class extends WebSocket {
      constructor(address) {
        super(unplugged ? new URL("/nowhere", address) : address);
        sockets.push(this);
      }
      send(data) {
        if (/"do":"audio"/.test(data)) pieces++;
        super.send(data);
      }
    };
  });
  await page.goto(`${url}/#wizard`);
  await page.waitForFunction(() => globalThis.viewer?.model);
  await page.evaluate(() => viewer.screen.renderer.setAnimationLoop(null)); // Drawing without a GPU would starve the rest.

  // The replay is judged by the server's time, which falls behind ours on a busy machine.
  await page.evaluate(() => {
    const push = viewer.playback.push.bind(viewer.playback);
    viewer.playback.push = (frame) => ((globalThis.now = frame.time), push(frame));
  });
  async function pause(seconds) {
    const start = await (await page.waitForFunction(() => globalThis.now)).jsonValue();
    await page.waitForTimeout(1000 * seconds);
    await page.waitForFunction((end) => now > end, start + seconds);
  }

  const { keyboard } = page;
  const named = (name) => page.locator(".woz").getByRole("button", { name, exact: true });
  const tile = (label) => page.locator(".woz-button", { has: page.locator("strong").getByText(label, { exact: true }) });
  const shows = (label, status) => tile(label).and(page.locator(`[data-status=${status}]`)).waitFor();
  const latest = (status) => page.locator(`.woz-activity li:first-child[data-status=${status}]`).waitFor();
  const problem = (words) => page.locator(".woz-problem", { hasText: words }).waitFor();
  const microphone = (status) => page.locator(`.woz-voice[data-status=${status}]`).waitFor();
  const gain = (value) => page.waitForFunction((value) => viewer.speaker.output.gain.value === value, value);
  async function pad(number, pressed) {
    const seen = await page.evaluate(([number, pressed]) => ((pad.buttons[number].pressed = pressed), looks), [number, pressed]);
    await page.waitForFunction((seen) => looks > seen + 2, seen);
  }

  // A click plays. A hotkey queues behind it, once however long it is held, and again under a new id.
  await tile("Long").click();
  await shows("Long", "playing");
  for (const act of ["down", "down", "up", "press"]) await keyboard[act]("q");
  await page.locator(".woz-activity li[data-status=queued]").nth(1).waitFor();
  await shows("<i>Named</i>", "queued");
  await pad(0, true);
  await pad(0, false);
  await shows("Nod", "done");
  await shows("Long", "playing");
  await keyboard.press("Shift+Digit1");
  await shows("Long", "stopped");
  await shows("Sorry", "done");

  // Keys are letters in a text field, except for Esc.
  const field = page.getByLabel("Free text", { exact: true });
  const typed = `<b>q</b> is a letter, ${"and this goes on for long enough to be stopped in the middle, ".repeat(4)}or so.`;
  await keyboard.press("/");
  await keyboard.type(typed.slice(0, 9));
  await keyboard.insertText(typed.slice(9));
  await named("bob").click();
  await field.press("Enter");
  await latest("playing");
  await pause(0.7);
  await keyboard.press("Escape");
  await page.locator(".woz-activity li[data-status=stopped]", { hasText: typed }).waitFor();
  await keyboard.press("ArrowUp");
  assert.equal(await field.inputValue(), typed);
  await named("ada").click();
  await named("Listening").click();
  await named("Listening").and(page.locator("[aria-pressed=true]")).waitFor();
  await page.getByLabel("Note", { exact: true }).fill("She laughed, <b>twice</b>.");
  await keyboard.press("Enter");
  await latest("done");
  assert.equal(await page.locator(".woz b, .woz i").count(), 0);

  // The microphone: refused, then held, then latched until Stop. The page is silent while it is open.
  await pause(0.7); // A silence for the replay to show.
  await keyboard.press("Space");
  await problem("The microphone is blocked");
  await context.grantPermissions(["microphone"]);
  await keyboard.down("Space");
  await microphone("live");
  await gain(0);
  await page.waitForFunction(() => document.querySelector(".woz-meter").value > 0.5);
  await pause(1.5);
  await keyboard.up("Space");
  await microphone("ready");
  await gain(1);
  await named("Latch").click();
  await microphone("live");
  await pause(0.3);
  await pad(1, true);
  await microphone("ready");

  // Without a connection a press is refused aloud, typed text is kept, and nothing is sent afterwards.
  await named("Latch").click();
  await microphone("live");
  await page.waitForFunction((sent) => pieces > sent, await page.evaluate(() => pieces));
  await page.evaluate(() => ((unplugged = true), sockets.forEach((socket) => socket.close())));
  await problem("The microphone has stopped");
  await tile("Never").click();
  await shows("Never", "unsent");
  await problem("“Never” was not sent");
  await field.fill("Kept.");
  await field.press("Enter");
  await problem("“Free text” was not sent");
  assert.equal(await field.inputValue(), "Kept.");
  await page.evaluate(() => (unplugged = false));
  await page.locator(".woz-offline").waitFor({ state: "hidden" });
  await tile("Broken").click();
  await shows("Broken", "failed");
  await tile("Mark").click();
  await shows("Mark", "done");

  // On another tab the keys are not the panel's.
  await page.getByRole("tab", { name: "Feedback" }).click();
  await keyboard.press("q");
  await page.getByRole("tab", { name: "Wizard of Oz" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".woz").getByText("Download log").click()]);
  await download.saveAs(join(folder, "downloaded.jsonl"));
  console.log(JSON.stringify({ typed, complaints }));
} finally {
  await browser.close();
}
