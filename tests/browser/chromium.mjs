import { chromium } from "playwright-core";

import { which } from "../../tools/prerequisites.mjs";

/**
 * The browser named by CHROMIUM, or else one on the PATH, with WebGL drawn in software.
 * @param {...string} args
 */
export function launchChromium(...args) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-accelerated-2d-canvas",
      ...args,
    ],
  });
}
