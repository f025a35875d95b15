import { isModelName, isTableName } from '../formats.js';
import { ModelFile, quotePath } from '../model-file.js';
import { folderOf, SideFiles } from '../side-files.js';
import type { Zip } from './zip.js';

const LISTED_NAMES = 5;

const depthOf = (name: string): number => name.split('/').length;

/** The model in a ZIP as download sites give it, and its side files, which can only be others in the same ZIP. */
export async function modelIn(zip: Zip): Promise<{ file: ModelFile; sideFiles: SideFiles }> {
  const { file, names } = zip;
  const models = names.filter(isModelName).sort((a, b) => depthOf(a) - depthOf(b));
  const main = models[0] ?? names.find((name) => /\.zip$/i.test(name)) ?? names.find(isTableName);
  if (!main) {
    const listed =
      names.slice(0, LISTED_NAMES).map(quotePath).join(', ') + (names.length > LISTED_NAMES ? ' and more' : '');
    throw file.error(`it is a ZIP archive with no model in a format that can be read: it holds ${listed || 'nothing'}`);
  }
  if (models.length > 1) {
    file.warn(`it holds ${models.length} models, and one is shown at a time: ${quotePath(main)} is open`);
  }
  const byLastName = new Map(names.toReversed().map((name) => [name.slice(folderOf(name).length).toLowerCase(), name]));
  const read = (path: string): Promise<Uint8Array> | undefined => {
    // Sites sort textures into a folder of their own, and leave the model's paths as they were.
    const name = zip.nameOf(folderOf(main) + path) ?? byLastName.get(path.toLowerCase());
    return name === undefined ? undefined : zip.read(name);
  };
  return {
    file: new ModelFile(`${file.name}/${main}`, await zip.read(main), file.warnings),
    sideFiles: new SideFiles(read),
  };
}
