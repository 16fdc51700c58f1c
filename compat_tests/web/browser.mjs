// node browser.mjs WEB_BUILD FOLDER: runs the gaps and the example in headless Chromium. Saves the
// example's canvas in the folder as still.png and, after a drag of the mouse, as turned.png.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [build, folder] = process.argv.slice(2);
const chromium = spawn(process.env.CHROMIUM ?? "chromium", [
  "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--remote-debugging-pipe",
  "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
  "--disable-sync", "--window-size=1000,800", `--user-data-dir=${folder}/profile`,
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
process.on("exit", () => chromium.kill());
setTimeout(() => { throw new Error("the browser does not answer"); }, 240e3).unref();

// The DevTools protocol: JSON messages, each ended by a zero byte.
const waiting = new Map();
let unread = "", sessionId;
chromium.stdio[4].on("data", bytes => {
  const messages = (unread + bytes).split("\0");
  unread = messages.pop();
  for (const message of messages.map(JSON.parse)) waiting.get(message.id ?? message.method)?.(message);
});
const next = key => new Promise(resolve => waiting.set(key, resolve));

async function send(method, params) {
  const id = waiting.size + 1, reply = next(id);
  chromium.stdio[3].write(JSON.stringify({ id, method, params, sessionId }) + "\0");
  const { result, error } = await reply;
  if (error ?? result.exceptionDetails) throw new Error(JSON.stringify(error ?? result));
  return result;
}

const evaluate = async expression =>
  (await send("Runtime.evaluate", { expression, awaitPromise: true })).result.value;

async function open(file) {
  const loaded = next("Page.loadEventFired");
  await send("Page.navigate", { url: pathToFileURL(file).href });
  await loaded;
}

function expect(actual, wanted) {
  if (actual !== wanted) throw new Error(`expected "${wanted}", but the page says "${actual}"`);
}

const { targetId } = await send("Target.createTarget", { url: "about:blank" });
({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
await send("Page.enable");

writeFileSync(`${folder}/gaps.html`, `<canvas id="canvas"></canvas><script>
  var lines = [], Module = {}, done = new Promise(resolve => {
    Module.print = Module.printErr = line => { lines.push(line); if (/passed$/.test(line)) resolve(); };
    onerror = message => resolve(lines.push(message));
  });</script><script src="${pathToFileURL(`${build}/web_gaps.js`)}"></script>`);
await open(`${folder}/gaps.html`);
expect(await evaluate("done.then(() => lines.join('; '))"), "8 passed");

// A canvas can be read only in the frame that draws it.
await send("Page.addScriptToEvaluateOnNewDocument", { source: `
  var keep, nextFrame = () => new Promise(resolve => keep = resolve), frame = nextFrame();
  addEventListener("error", () => keep(""));
  addEventListener("DOMContentLoaded", () => {
    const { onFrame } = Module;
    Module.onFrame = error => { onFrame(error); keep(canvas.toDataURL()); };
  });` });
async function saveFrame(name) {
  const picture = await evaluate("frame");
  expect((await evaluate("output.textContent")).trim(), "Picked the logo");
  writeFileSync(`${folder}/${name}`, picture.split(",")[1], "base64");
}
await open(`${build}/example.html`);
await saveFrame("still.png");
await evaluate("void (frame = nextFrame())");
const mouse = (type, x, y, buttons) =>
  send("Input.dispatchMouseEvent", { type, x, y, buttons, button: buttons ? "left" : "none" });
await mouse("mouseMoved", 400, 200, 0);
await mouse("mousePressed", 400, 200, 1);
await mouse("mouseMoved", 500, 240, 1);
await saveFrame("turned.png");
send("Browser.close");
