import { chromium } from "@playwright/test";

import { App, COARSE } from "./app.js";
import { launchOptions } from "./chromium.js";

/** A browser of its own, whose `profile` folder outlasts a kill. */
export async function launchKillable(profile, problems, options) {
  const context = await chromium.launchPersistentContext(profile, { ...launchOptions("webgl2"), ...COARSE, serviceWorkers: "block", ...options });
  const { processInfo } = await (await context.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const kill = async () => {
    // It leads a process group of its own.
    process.kill(-processInfo.find((it) => it.type === "browser").id, "SIGKILL");
    await context.close();
  };
  return { app: new App(await context.newPage(), problems), kill };
}
