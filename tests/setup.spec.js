import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { expect, test } from "@playwright/test";

test("a new checkout borrows the fullest build folder, and those of checkouts that are gone or long unused are removed", () => {
  const cache = test.info().outputPath("cache");
  const files = {
    "target-gone/checkout": join(cache, "no such checkout"),
    "target-gone/deps/libone.rlib": "",
    "target-gone/deps/libtwo.rlib": "",
    "target-gone/deps/libblockyard_level.rlib": "",
    "target-idle/checkout": cache,
    "target-live/checkout": cache,
    "target-live/deps/libone.rlib": "",
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cache, name)), { recursive: true });
    writeFileSync(join(cache, name), text);
  }
  utimesSync(join(cache, "target-idle/checkout"), 0, 0);
  const env = { ...process.env, BLOCKYARD_CACHE: cache, CARGO_TARGET_DIR: "" };
  execFileSync("bash", ["-euo", "pipefail", "-c", "source scripts/setup.sh; need_build_folder"], { env });
  const [own, ...others] = readdirSync(cache).toSorted();
  expect([readdirSync(join(cache, own, "deps")).toSorted(), others]).toEqual([["libone.rlib", "libtwo.rlib"], ["target-live"]]);
});
