// The file picker, drops, downloads and the clipboard.

import { isClutter } from "../text.ts";
import { context2d, create } from "./dom.ts";

/** How long a download has to start before its data is let go, in milliseconds. */
const DOWNLOAD_GRACE = 60_000;
const PNG_SCALE = 2;
/** Safari's limit on a canvas is the lowest: 4096 × 4096 pixels. */
const PNG_MAX_PIXELS = 4096 * 4096;
const PNG_MAX_SIDE = 16_384;

/** Of one drop. A folder is not searched much beyond this. */
export const MOST_FILES = 5000;

/** `name` has the folders that the file was in, if a folder was dropped or chosen. */
export interface NamedFile {
  name: string;
  file: File;
}

type Choice = "file" | "files" | "folder";

/** By name, and without what a system or an archive leaves in a folder. */
function inOrder(files: NamedFile[]): NamedFile[] {
  return files
    .filter(({ name }) => !name.split("/").slice(1).some(isClutter))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A file picker in `parent`. Its files go to `use`, unless it is opened for another purpose. */
export function filePicker(
  parent: HTMLElement,
  use: (files: NamedFile[]) => void,
): (purpose?: typeof use, choice?: Choice) => void {
  const input = parent.appendChild(create("input", { type: "file", hidden: "", multiple: "" }));
  let receive = use;
  input.addEventListener("change", () => {
    const files = inOrder(
      [...(input.files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file })),
    );
    if (files.length > 0) receive(files);
    input.value = ""; // Or choosing the same file again would be no change.
  });
  return (purpose = use, choice = "files") => {
    receive = purpose;
    input.multiple = choice !== "file";
    input.webkitdirectory = choice === "folder";
    input.click();
  };
}

/** Stands for a file that the browser would not give, and fails in the same way when it is read. */
function unreadable(name: string): File {
  const file = new File([], name);
  return Object.assign(file, { slice: () => file, arrayBuffer: () => Promise.reject(new Error(name)) });
}

async function collect(entry: FileSystemEntry, found: NamedFile[]): Promise<void> {
  const name = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      found.push({
        name,
        file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      });
      return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // A folder gives its entries a hundred at a time.
    for (let more = true; more && found.length <= MOST_FILES;) {
      const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      for (const inner of entries) if (!isClutter(inner.name)) await collect(inner, found);
      more = entries.length > 0;
    }
  } catch {
    found.push({ name, file: unreadable(name) });
  }
}

/** The dropped files, and those in dropped folders. It must be called during the event. */
export async function droppedFiles({ items }: DataTransfer): Promise<NamedFile[]> {
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: NamedFile[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await collect(entry, found);
    else if (file) found.push({ name: file.name, file });
  }
  return inOrder(found);
}

export function download(name: string, data: Blob): void {
  const url = URL.createObjectURL(data);
  create("a", { href: url, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(url);
  }, DOWNLOAD_GRACE);
}

export async function rasterise(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(
    PNG_SCALE,
    Math.sqrt(PNG_MAX_PIXELS / (width * height)),
    PNG_MAX_SIDE / Math.max(width, height),
  );
  const canvas = create("canvas");
  canvas.width = Math.floor(width * scale);
  canvas.height = Math.floor(height * scale);
  const context = context2d(canvas);
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => {
    canvas.toBlob(resolve);
  });
  if (!png) throw new Error("The canvas gave no PNG.");
  return png;
}

/** Rejects where the browser refuses: on plain http, or in a frame without the permission. */
export async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

/** Rejects in the same places, and where the user declines. */
export async function pasted(): Promise<string> {
  return navigator.clipboard.readText();
}
