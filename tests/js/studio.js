// node studio.js CHROMIUM PYTHON PICTURE: uses the studio as a person would, and reports what the page showed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const [executablePath, python, picture] = process.argv.slice(2);
const TOKEN = "a-token-for-this-test";
const HOSTILE = '<img src="x" onerror="document.title=1">';
let server;

async function serve(port) {
  const options = ["--avatar=mannequin", "--fps=20", "--idle=none", `--port=${port}`, "--tcp-port=0", `--token=${TOKEN}`];
  server = spawn(python, ["-m", "ecakit", "serve", ...options], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), once(server, "exit")]);
  return line.match(/:(\d+)/)[1];
}

const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-proxy-server"];
const browser = await chromium.launch({ executablePath, args: [...args, "--autoplay-policy=document-user-activation-required"] });
try {
  const port = await serve(0);
  const page = await browser.newPage({ viewport: { width: 400, height: 640 } });
  const seen = { complaints: [] };
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => seen.complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && !/WebSocket/.test(message.text()) && seen.complaints.push(message.text()));
  const until = async (test, argument) => {
    for (const end = Date.now() + 60_000; !(await page.evaluate(test, argument)); await page.waitForTimeout(50)) {
      if (Date.now() > end) throw new Error(`never: ${test}\n${await page.innerText("body")}`);
    }
  };
  const texts = (selector) => page.locator(selector).allTextContents();
  const press = (name) => page.getByRole("button", { name, exact: true }).last().click();
  const shown = () => globalThis.viewer?.model?.figures[0].node.visible;
  const sounding = (wanted) => Object.keys(viewer.readBack().sound).length > 0 === wanted;

  // Playwright's own looks at a page count as a user's gesture, so it keeps off until the page has asked for one.
  await page.addInitScript(() => setInterval(() => document.querySelector(".viewer-sound:not([hidden])") && console.info("asks"), 200));
  const asked = page.waitForEvent("console", (message) => message.text() === "asks");
  await page.goto(`http://127.0.0.1:${port}/?token=${TOKEN}`);
  await asked;
  await until(shown);
  // Drawing without a graphics card is most of the cost, so pictures are drawn only where they are looked at.
  await page.evaluate(() => (viewer.draw(), viewer.screen.renderer.setAnimationLoop(null)));
  await page.click("h1");
  await page.locator(".viewer-sound").waitFor({ state: "hidden" });

  seen.examples = await page.evaluate(async () => {
    const [{ EXAMPLES }, { connect }] = await Promise.all([import("/studio/examples.js"), import("/studio/connection.js")]);
    const connection = connect();
    return Promise.all(Object.values(EXAMPLES).map(async (script) => (await connection.send({ do: "check", script })).problems));
  });

  await page.fill("#source", `<bml>\n<head lexeme="NOD"/>\n<gesture lexeme='${HOSTILE.replace("<", "&lt;")}'/>\n</bml>`);
  await page.locator("#problems .minor").waitFor();
  seen.problems = await texts("#problems li");
  seen.marked = await page.evaluate(() => [...document.querySelectorAll("#lines > div")].map((line) => line.className));
  await page.keyboard.press("Control+Enter");
  await page.locator("#log .minor").waitFor({ state: "attached" });
  seen.warnings = await texts("#log .minor");

  await page.fill("#source", `Salt & pepper, ${"and then some more, ".repeat(35)}please.`);
  await page.getByRole("tab", { name: "Script" }).press("ArrowRight");
  await page.getByLabel("Search the gestures").fill("THUMBS up");
  seen.found = await texts("#cards li:not([hidden]) .label");
  await press("Add thumbs_up to the script");
  seen.script = await page.inputValue("#source");

  await page.evaluate(() => {
    const ear = new AnalyserNode(viewer.speaker.context);
    viewer.speaker.output.connect(ear);
    const samples = new Float32Array(ear.fftSize);
    globalThis.loudness = () => (ear.getFloatTimeDomainData(samples), Math.max(...samples));
  });
  await press("Play");
  await until(() => loudness() > 0.05);
  await until(() => Object.entries(viewer.readBack().face).some(([, face]) => Math.max(...Object.values(face)) > 0.3));
  await page.locator(".word").nth(1).waitFor();
  seen.words = await texts(".word");
  seen.lanes = await texts(".lane > b");
  await press("Pause");
  await until(sounding, false);
  await press("Resume");
  await until(sounding, true);
  await page.keyboard.press("Escape");
  await until(() => loudness() === 0 && document.getElementById("pause").disabled);
  seen.stopped = { sound: await page.evaluate(() => viewer.readBack().sound), log: (await texts("#log .block")).at(-1) };

  await page.getByRole("tab", { name: "Pose" }).click();
  await page.getByLabel("skullbase y").fill("40");
  await page.getByLabel("Search the sliders").fill("jawopen");
  await page.getByLabel("jawOpen", { exact: true }).fill("0.8");
  const held = () => viewer.model.figures[0].weightOf("jawOpen") > 0.79 && Math.abs(viewer.model.figures[0].anglesOf("skullbase")[1] - 40) < 1;
  await until(held);

  await page.evaluate(() => (globalThis.oldModel = viewer.model));
  server.kill("SIGKILL");
  await page.locator("#status.away").waitFor();
  await press("Play");
  await page.locator("#trouble:not(:empty)").waitFor();
  seen.whileAway = await page.textContent("#trouble");
  await serve(port);
  await page.locator("#status.live").waitFor();
  await until(() => viewer.model !== oldModel);
  await until(held);
  await press("Release all");
  await until(() => viewer.model.figures[0].weightOf("jawOpen") < 0.01);

  seen.page = await page.evaluate(() => ({
    title: document.title,
    images: document.querySelectorAll("main img").length,
    overflows: document.documentElement.scrollWidth > innerWidth,
    unlabeled: [...document.querySelectorAll("input:not([hidden]), select, textarea, button")]
      .filter((each) => !(each.ariaLabel || each.labels.length || each.matches("button") && each.textContent.trim()))
      .map((each) => each.outerHTML),
  }));

  await page.goto(`${await page.getAttribute("#bare", "href")}&mute`);
  await until(shown);
  await page.evaluate(() => (viewer.draw(), viewer.screen.renderer.setAnimationLoop(null)));
  await page.screenshot({ path: picture, omitBackground: true });
  console.log(JSON.stringify(seen));
} finally {
  server?.kill("SIGKILL");
  await browser.close();
}
