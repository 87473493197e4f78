import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/support/chromium.js";

const port = Number(process.env.BLOCKYARD_TEST_PORT ?? 8517);
// The site is served from a sub-path, so that every test also shows that this works.
const baseURL = `http://127.0.0.1:${port}/some/sub-path/`;
const [PACKAGE, LARGE] = ["package.spec.js", "large.spec.js"];

/** The browser composes its window in software too. Each test still sets the density that its page sees. */
const onSmallScreen = (backend) => launchOptions(backend, ["--force-device-scale-factor=0.25"]);

export default defineConfig({
  testDir: "tests",
  // One browser works while the other waits for a frame.
  workers: 2,
  fullyParallel: true,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL,
    viewport: { width: 1100, height: 720 },
    colorScheme: "dark",
    permissions: ["clipboard-read", "clipboard-write"],
    // Each test has a new profile, and only those of offline use need the whole site copied into it.
    serviceWorkers: "block",
  },
  webServer: { command: `node tests/support/serve.js ${port}`, url: baseURL },
  projects: [
    { name: "webgpu", use: { launchOptions: onSmallScreen("webgpu") }, testIgnore: [PACKAGE, LARGE] },
    { name: "webgl2", use: { launchOptions: onSmallScreen("webgl2") }, grep: /@both/ },
    { name: "package", use: { launchOptions: onSmallScreen("webgpu") }, testMatch: PACKAGE },
    { name: "large", use: { launchOptions: onSmallScreen("webgpu") }, testMatch: LARGE },
  ],
});
