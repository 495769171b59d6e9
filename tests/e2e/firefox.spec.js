// The main path in a stock Firefox, by WebDriver: Playwright drives only its own patched build.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { expect, test } from "./fixtures.js";

async function startFirefox() {
  const driver = spawn("geckodriver", ["--port", "0", "--websocket-port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [greeting] = await once(driver.stdout, "data");
  driver.stdout.resume();
  let base = `http://${String(greeting).match(/127\.0\.0\.1:\d+/)[0]}/session`;
  const send = async (path, body, method = "POST") => {
    const { value } = await (await fetch(base + path, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(value.message);
    return value;
  };
  const options = { args: ["-headless", "--width=1280", "--height=900"] };
  base += `/${(await send("", { capabilities: { alwaysMatch: { "moz:firefoxOptions": options } } })).sessionId}`;
  return { send, quit: () => send("", undefined, "DELETE").finally(() => driver.kill()) };
}

test("in Firefox, a drag, a lesson, the single file and the element work", async ({ server }) => {
  const { send, quit } = await startFirefox();
  const run = (script, ...args) => send("/execute/sync", { script: `return (${script})(...arguments)`, args });
  const text = (selector) => () => run((selector) => document.querySelector(selector)?.textContent, selector);
  const press = async (selector, right) => {
    const origin = await send("/element", { using: "css selector", value: selector });
    const actions = [
      { type: "pointerMove", origin, x: 0, y: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerMove", origin: "pointer", x: right, y: 0, duration: 100 },
      { type: "pointerUp", button: 0 },
    ];
    await send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  };
  try {
    for (const page of [server.site, pathToFileURL("dist/goodhart.html").href]) {
      await send("/url", { url: `${page}#/thresholds` });
      await expect.poll(text("[data-readout=profit]")).toBe("$7.01");
      await press("[role=slider]", 121);
      await expect.poll(text("[data-readout=profit]")).toBe("$9.13");
      await expect.poll(() => run(() => location.hash)).toBe("#/thresholds/game?t=63");
      await press(".bar > .outlined", 0);
      await expect.poll(text(".lesson .primary")).toBe("Reveal");
      await press(".lesson .primary", 0);
      await expect.poll(text(".lesson .primary")).toBe("Next");
      expect(await text("[role=alert]")()).toBeNull();
    }
    await send("/url", { url: `${server.site}examples/course.html` });
    await expect.poll(text("#rate")).toBe("23.1%");
  } finally {
    await quit();
  }
});
