import { type Control, isField } from "./controls.ts";
import { context2d, create, px } from "./dom.ts";
import type { Overlay } from "./overlay.ts";
import type { Screen } from "./screen.ts";

const FIELD_PADDING = 8;

/** A widget's own canvas, which keeps the last frame drawn. */
export class Picture {
  readonly canvas = create("canvas", { width: "0", height: "0", "aria-hidden": "true" });
  #context: CanvasRenderingContext2D | undefined;
  #ratio = 1;

  /** Takes the frame just built, one canvas pixel to each of the device's. See `Screen.copyTo`. */
  take(
    screen: Screen,
    width: number,
    height: number,
    ratio: number,
    patient: boolean,
    redraw: () => void,
  ): void {
    const { canvas } = this;
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    const resized = canvas.width !== across || canvas.height !== down || ratio !== this.#ratio;
    if (resized) {
      canvas.width = across;
      canvas.height = down;
      canvas.style.width = px(across / ratio);
      canvas.style.height = px(down / ratio);
      this.#ratio = ratio;
    }
    this.#context ??= context2d(canvas);
    // Resizing has wiped the canvas, which would flash.
    screen.copyTo(this.#context, patient && !resized, redraw);
  }

  /** Gives the pixels' memory back. */
  release(): void {
    this.canvas.width = this.canvas.height = 0;
  }

  /** For printing, where the picture is scaled to the paper and the overlay, with its fields, is left out. */
  writeFields(overlay: Overlay): void {
    const context = this.#context;
    if (!context) return;
    for (const field of overlay.all()) {
      if (!isField(field.control) || field.box.inert) continue;
      const style = getComputedStyle(field.element);
      context.save();
      context.scale(this.#ratio, this.#ratio);
      for (const { control } of overlay.lineage(field)) {
        context.beginPath();
        context.rect(control.x, control.y, control.width, control.height);
        context.clip();
      }
      context.globalCompositeOperation = "source-over";
      context.font = `${style.fontSize} ${style.fontFamily}`;
      context.fillStyle = style.color;
      writeLines(context, field.control, field.value, parseFloat(style.lineHeight));
      context.restore();
    }
  }
}

function writeLines(
  context: CanvasRenderingContext2D,
  field: Control,
  text: string,
  lineHeight: number,
): void {
  context.textBaseline = "middle";
  context.textAlign = field.alignRight ? "right" : "left";
  const x = field.alignRight ? field.x + field.width - FIELD_PADDING : field.x + FIELD_PADDING;
  const top = field.y + (field.role === "field" ? field.height / 2 : FIELD_PADDING + lineHeight / 2);
  for (const [row, line] of text.split("\n", Math.ceil(field.height / lineHeight)).entries()) {
    context.fillText(line, x, top + row * lineHeight);
  }
}
