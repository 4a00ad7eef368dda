// The browser's side of web/bindings/glyph_loader.cpp.

import faceFiles from "bayesball:fonts";

import { fromBase64 } from "../module.ts";
import { context2d, create } from "./dom.ts";

/** Korean first, so that Hangul and the hanja beside it come from one font. */
const SYSTEM = '"Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans KR", "Noto Sans CJK KR", sans-serif';
export const SANS = `bayesball-sans, bayesball-math, ${SYSTEM}`;
const MATH = `bayesball-math, bayesball-sans, ${SYSTEM}`;

/** In the order of `Face` in web/ui/fonts.h. */
const FACES = [
  { family: "bayesball-sans", weight: "400", fonts: SANS },
  { family: "bayesball-sans", weight: "600", fonts: SANS },
  { family: "bayesball-math", weight: "400", fonts: MATH },
  { family: "bayesball-italic", weight: "400", fonts: `bayesball-italic, ${MATH}` },
  { family: "bayesball-large", weight: "400", fonts: `bayesball-large, ${MATH}` },
];

/** Advances are measured at one large size, where hinting does not distort them. */
const RULER_SIZE = 200;
const MAX_BITMAP_SIDE = 2000;

/** Fonts made from bytes are no request, so no Content Security Policy forbids them. */
export async function loadFonts(): Promise<void> {
  const faces = FACES.map(
    ({ family, weight }, i) => new FontFace(family, fromBase64(faceFiles[i]), { weight }),
  );
  for (const face of faces) document.fonts.add(face);
  // Where a browser refuses web fonts, the system's serve.
  await Promise.allSettled(faces.map((face) => face.load()));
}

export interface Bitmap {
  /** From the pen on the baseline, in device pixels. */
  left: number;
  top: number;
  width: number;
  height: number;
  /** RGBA. White, for the app to tint, unless `coloured`. */
  pixels: Uint8ClampedArray;
  coloured: boolean;
}

class Sheet {
  readonly context = context2d(create("canvas", { width: "256", height: "128", lang: "ko" }), {
    willReadFrequently: true,
  });
  #font = "";

  measure(face: number, size: number, text: string): TextMetrics {
    const font = `${FACES[face].weight} ${size}px ${FACES[face].fonts}`;
    if (font !== this.#font) this.context.font = this.#font = font;
    return this.context.measureText(text);
  }

  grow(width: number, height: number): void {
    const { canvas } = this.context;
    if (width <= canvas.width && height <= canvas.height) return;
    canvas.width = Math.max(width, canvas.width);
    canvas.height = Math.max(height, canvas.height);
    this.context.font = this.#font;
  }
}

/** Whether ink that was asked for in black came out in colours, as emoji do. Some browsers add faint noise. */
function hasColour(pixels: Uint8ClampedArray): boolean {
  for (let i = 0; i < pixels.length; i += 4) {
    if (pixels[i + 3] > 128 && Math.max(pixels[i], pixels[i + 1], pixels[i + 2]) > 32) return true;
  }
  return false;
}

export class Glyphs {
  readonly #ruler = new Sheet();
  readonly #paper = new Sheet();
  readonly #advances = FACES.map(() => new Map<string, number>());

  /** In ems. */
  advance(face: number, text: string): number {
    let advance = this.#advances[face].get(text);
    if (advance === undefined) {
      advance = this.#ruler.measure(face, RULER_SIZE, text).width / RULER_SIZE;
      this.#advances[face].set(text, advance);
    }
    return advance;
  }

  /** Null for a blank. `size` is the em in device pixels. */
  draw(face: number, text: string, size: number): Bitmap | null {
    const ink = this.#paper.measure(face, size, text);
    if (ink.actualBoundingBoxRight + ink.actualBoundingBoxLeft <= 0 || text.trim() === "") return null;
    // A pixel to spare all round, for antialiasing and hinting.
    const left = -Math.ceil(ink.actualBoundingBoxLeft) - 1;
    const top = -Math.ceil(ink.actualBoundingBoxAscent) - 1;
    const width = Math.min(Math.ceil(ink.actualBoundingBoxRight) + 1 - left, MAX_BITMAP_SIDE);
    const height = Math.min(Math.ceil(ink.actualBoundingBoxDescent) + 1 - top, MAX_BITMAP_SIDE);
    this.#paper.grow(width, height);
    const { context } = this.#paper;
    context.clearRect(0, 0, width, height);
    context.fillText(text, -left, -top);
    const pixels = context.getImageData(0, 0, width, height).data;
    const coloured = hasColour(pixels);
    if (!coloured) for (let i = 0; i < pixels.length; i += 4) pixels[i] = pixels[i + 1] = pixels[i + 2] = 255;
    return { left, top, width, height, pixels, coloured };
  }
}
