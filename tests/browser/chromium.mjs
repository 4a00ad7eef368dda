import { chromium } from "playwright-core";

import { which } from "../../tools/prerequisites.mjs";

/** WebGL on an emulated GPU, and nothing else, since that is slow. */
const SOFTWARE = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-accelerated-2d-canvas",
  "--disable-gpu-compositing",
];

/** Each window would load the address bar's pop-ups, for a second. This list replaces Playwright's own. */
const UNWANTED = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "AimEnabled",
  "DestroyProfileOnBrowserClose",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
];

/**
 * The browser named by CHROMIUM, or else one on the PATH.
 * @param {...string} args
 */
export function launchChromium(...args) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome"),
    args: [...SOFTWARE, `--disable-features=${UNWANTED.join()}`, ...args],
  });
}
