import type { Renderer } from "./bindings.ts";
import { create } from "./dom.ts";
import { Glyphs } from "./glyphs.ts";

/** How long to wait before asking again for a context that was refused, in milliseconds. */
const RETRY_AFTER = 1000;
const POLL_EVERY = 2;

/**
 * ImGui's renderer reads the context's state before each picture, to restore it after, and some of those reads
 * wait for the GPU's process. Nothing else draws here, so the first answers stay true.
 */
function rememberState(context: WebGL2RenderingContext): WebGL2RenderingContext {
  const read = context.getParameter.bind(context);
  const known = new Map<GLenum, unknown>();
  context.getParameter = (name) => {
    if (!known.has(name)) known.set(name, read(name));
    return known.get(name);
  };
  return context;
}

/**
 * The page's one WebGL context. Browsers keep only 16 alive, so no widget has its own: each frame is drawn here
 * and copied to the widget's 2D canvas, where it stays whatever becomes of the context.
 */
export class Screen {
  readonly renderer: Renderer;
  #context: WebGL2RenderingContext | null = null;
  #refusedAt = -Infinity;
  /** Makes the copy that is waiting for its pixels. */
  #due: (() => void) | undefined;

  constructor(renderer: Renderer) {
    this.renderer = renderer;
    renderer.startRenderer(new Glyphs());
    if (this.available()) this.renderer.warmUp();
  }

  /** Whether a patient copy is still waiting for its pixels. */
  get isBusy(): boolean {
    return this.#due !== undefined;
  }

  /** Whether pictures can be drawn. A lost context stays lost, so it is replaced. */
  available(): boolean {
    if (this.#context && !this.#context.isContextLost()) return true;
    if (performance.now() - this.#refusedAt < RETRY_AFTER) return false;
    this.#context = create("canvas").getContext("webgl2", {
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
      powerPreference: "low-power",
    });
    if (this.#context) this.renderer.useContext(rememberState(this.#context));
    else this.#refusedAt = performance.now();
    return this.#context !== null;
  }

  /**
   * Draws the renderer's last frame onto `target`. Copying waits for the pixels, which without a GPU takes long
   * for a large graph; a `patient` copy is made in a later task, once they are there. Calls `redraw` if the
   * frame did not get there: the context was lost on the way, or another patient copy is still due.
   */
  copyTo(target: CanvasRenderingContext2D, patient: boolean, redraw: () => void): void {
    const context = this.#context;
    if (!context || (patient && this.#due)) return redraw();
    this.#due?.();
    const source = context.canvas;
    const { width, height } = target.canvas;
    // It only grows: resizing for each of several widgets would allocate with every frame.
    if (source.width < width) source.width = width;
    if (source.height < height) source.height = height;
    this.renderer.drawFrame();
    const copy = () => {
      if (context.isContextLost()) return redraw();
      target.globalCompositeOperation = "copy";
      target.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
    };
    if (patient) this.#whenDrawn(context, copy);
    else copy();
  }

  #whenDrawn(context: WebGL2RenderingContext, copy: () => void): void {
    const fence = context.fenceSync(context.SYNC_GPU_COMMANDS_COMPLETE, 0);
    context.flush();
    const poll = setInterval(() => {
      if (!fence || context.getSyncParameter(fence, context.SYNC_STATUS) !== context.UNSIGNALED)
        this.#due?.();
    }, POLL_EVERY);
    this.#due = () => {
      this.#due = undefined;
      clearInterval(poll);
      context.deleteSync(fence);
      copy();
    };
  }
}
