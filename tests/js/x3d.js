// node x3d.js CHROMIUM FILE WIDTH HEIGHT TIME...: lets X_ITE play the file, then stops it at each time for FILE.N.png.
import { existsSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const [executablePath, file, width, height, ...times] = process.argv.slice(2);
const library = fileURLToPath(new URL("node_modules/x_ite/dist", import.meta.url));
const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-proxy-server"];
args.push("--host-resolver-rules=MAP * ~NOTFOUND", "--autoplay-policy=no-user-gesture-required");
const browser = await chromium.launch({ executablePath, args });
try {
  const page = await browser.newPage();
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  // Every request is answered here, from the disk.
  await page.route("**/*", (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    const canvas = `<x3d-canvas splashScreen="false" notifications="false" antialiased="false" style="width:${width}px;height:${height}px">`;
    if (path === "/") return route.fulfill({ contentType: "text/html", body: `<script src="/x_ite/x_ite.min.js"></script>${canvas}` });
    const local = path.startsWith("/x_ite/") ? join(library, path.slice("/x_ite/".length)) : join(dirname(file), path);
    return route.fulfill(existsSync(local) ? { path: local } : { status: 404 });
  });
  await page.goto("http://localhost/");
  const report = await page.evaluate(
    async ([url, times]) => {
      await X3D();
      const canvas = document.querySelector("x3d-canvas");
      const player = canvas.browser;
      await player.loadURL(new X3D.MFString(url));
      const scene = player.currentScene;
      const [clock, speech] = ["Clock", "Speech"].map((name) => scene.getNamedNode(name));
      const fractions = new Set();
      let sounded = false;
      for (let frame = 0; frame < 200 && !(sounded && fractions.size > 2); frame++) {
        await player.nextFrame();
        if (clock.isActive) fractions.add(clock.fraction_changed);
        sounded ||= speech.isActive;
      }
      clock.enabled = false;
      await player.nextFrame();
      const pictures = [];
      for (const time of times) {
        for (const route of scene.routes) {
          if (route.sourceField === "fraction_changed") route.destinationNode.set_fraction = time / clock.cycleInterval;
        }
        await player.nextFrame();
        await player.nextFrame();
        pictures.push(canvas.toDataURL("image/png").split(",")[1]);
      }
      return { running: fractions.size > 2, sounded, soundSeconds: speech.duration_changed, pictures };
    },
    [encodeURIComponent(basename(file)), times.map(Number)],
  );
  report.pictures.forEach((data, index) => writeFileSync(`${file}.${index}.png`, Buffer.from(data, "base64")));
  console.log(JSON.stringify({ ...report, pictures: undefined, complaints }));
} finally {
  await browser.close();
}
