import { MAX_FILE_BYTES } from '../core/formats/limits.js';
import type { Mesh } from '../core/geometry/mesh.js';
import type { Job } from './job.js';
import { readModel } from './models.js';

const MODEL = /\.(glb|gltf|obj|stl|ply)$/i;
const SIDE_FILE = /\.(mtl|bin|png|jpe?g|webp|avif|gif|bmp|tga|tiff?|ktx2?|txt|md)$/i;
const MAX_FILES = 10_000;

/** The file that the others belong to: one named as a model or, failing that, one not named as a side file. */
export function mainFile(files: File[]): File {
  return files.find(({ name }) => MODEL.test(name)) ?? files.find(({ name }) => !SIDE_FILE.test(name)) ?? files[0];
}

const paths = new WeakMap<File, string>();

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(`${file.name} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 30} GiB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Side files are matched without regard to case: by their path if that is known, else by name. */
export async function loadLocalModel(files: File[], job: Job): Promise<Mesh> {
  const main = mainFile(files);
  const readFile = async (name: string): Promise<Uint8Array | undefined> => {
    const wanted = `/${name.toLowerCase()}`;
    const file =
      files.find((each) => paths.get(each)?.toLowerCase().endsWith(wanted)) ??
      files.find((each) => wanted.endsWith(`/${each.name.toLowerCase()}`));
    return file && bytesOf(file);
  };
  return readModel(await bytesOf(main), main.name, readFile, job);
}

async function collect(entry: FileSystemEntry, files: File[]): Promise<void> {
  if (files.length > MAX_FILES) throw new Error(`That folder holds more than the limit of ${MAX_FILES} files.`);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    paths.set(file, entry.fullPath);
    files.push(file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return;
    for (const child of entries) await collect(child, files);
  }
}

/** The files of a drop, those inside folders included. Call it during the event: the data is gone afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return [...transfer.files];
  const files: File[] = [];
  for (const entry of entries) if (entry) await collect(entry, files);
  return files;
}
