// Uses the HTML report as a person would. `tests/reports/browser` prepares the pages and runs this.
// Times are printed and never asserted; what is asserted is that the page stays small as the program grows.

const assert = require("node:assert/strict");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const folder = process.argv[2];
const MARKUP = "</script><img src=x onerror=alert(1)>";
const MOST_ELEMENTS = 5000;

async function visit(browser, name, steps) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  const address = pathToFileURL(path.join(folder, `${name}.html`)).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => dialog.dismiss(faults.push("a name ran as code")));
  page.on("request", (request) => request.url() === address || /^blob:/.test(request.url()) || faults.push(request.url()));
  async function step(title, act) {
    const start = performance.now();
    await act();
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    console.log(`${name}: ${title}`.padEnd(32), `${Math.round(performance.now() - start)} ms`.padStart(9));
    await page.screenshot({ path: path.join(folder, `${name}-${title.replaceAll(" ", "-")}.png`) });
    assert.deepEqual(faults, []);
    assert.equal(await page.locator("img").count(), 0);
    assert.ok((await page.locator("main *").count()) < MOST_ELEMENTS);
  }
  const shows = (selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
  const follow = (selector, text) => page.locator(`${selector} a`).filter({ hasText: text }).first().click();
  async function find(query, title) {
    await page.fill("#search", query);
    await page.press("#search", "Enter");
    await shows("#details h2", title);
  }
  await step("open", async () => {
    await page.goto(address, { waitUntil: "commit" });
    await page.locator("canvas").waitFor();
  });
  await steps({ page, step, shows, follow, find });
  await page.close();
}

async function shapes({ page, step, shows, follow, find }) {
  await step("zoom", async () => {
    await page.locator("canvas").dblclick({ position: { x: 30, y: 26 } });
    await shows("#details", "package in java.base");
    await shows(".bar", "shapes › java.base › ");
    await page.goBack();
    await page.locator(".bar").filter({ hasNotText: "java.base" }).waitFor();
  });
  await step("search", async () => {
    await find("shapes gate", "Shapes.gate(int)");
    await shows(".chain", /^Shapes\.gate\(int\)is called at Shapes\.java:\d+Shapes\.main.*is an entry point/);
    await shows("#details", /What would go if it went4\d\.\d kB.*Shapes\.behind\(int\)/);
  });
  await step("flows", async () => {
    await find("Shapes.total", "Shapes.total(List)");
    await follow("#details", "Flow graph");
    await page.locator(".flow.call").filter({ hasText: "area" }).click();
    await shows("#details", /Callees \(2\).*Shapes\$(Square|Triangle)\.area\(int\)/);
  });
  await step("saturated", async () => {
    await follow("#tabs", "Saturated calls");
    await page.fill("#view input", "area");
    await follow("#view", "area(int)");
    await shows("#details", "1 place, 2 callees");
  });
  await step("initialization", async () => {
    await follow("#tabs", "Initialization");
    await shows("#view tr", /Shapes\$Table\s*build time/);
    await follow("#view", "Shapes$Clock");
    await shows("#details", /At run time, because .*nanoTime/);
  });
  await step("keepers", async () => {
    await follow("#tabs", "What would go");
    await shows("#view", "Shapes.main(String[])");
    // The builder's dominators and the page's own search must agree on every item.
    const disagreements = await page.evaluate(async () => {
      const model = await loading;
      const bytes = (items) => items.reduce((sum, item) => sum + item.bytes, 0);
      const differs = (item) => [model.cutOff([item]), model.dominated(item)].some((it) => item.bytes + bytes(it) !== item.kept_bytes);
      return model.items.filter(differs).map(fullName);
    });
    assert.deepEqual(disagreements, []);
  });
  await step("dark and narrow", async () => {
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 700, height: 860 });
    await follow("#tabs", "Size");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

async function large({ page, step, shows, follow, find }) {
  assert.equal(await page.textContent("h1"), MARKUP);
  await step("read to the end", () => page.waitForLoadState());
  await step("select a jar", async () => {
    await follow("#details", "library");
    await shows("#details", "that nothing else leads to");
  });
  await step("search for all", () => find("method", "method"));
  await step("search for one", () => find("onerror class9999", MARKUP));
  await step("flows", async () => {
    await follow("#details", "Flow graph");
    await shows(".flow", MARKUP);
  });
  for (const tab of ["What would go", "Saturated calls", "Initialization", "Linking"]) {
    await step(tab.toLowerCase(), async () => {
      await follow("#tabs", tab);
      await shows("#tabs [aria-current]", tab);
      assert.equal(await page.locator("#view tbody tr").count(), 100);
    });
  }
}

(async () => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  try {
    await visit(browser, "shapes", shapes);
    await visit(browser, "large", large);
    console.log(`Passed. The screenshots are in ${folder}`);
  } finally {
    await browser.close();
  }
})();
