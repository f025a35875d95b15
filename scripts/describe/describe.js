import { join } from 'node:path';
import { importSource, root } from '../lib/bundling.js';
import { generated } from '../lib/source-plugins.js';
import { fileOfTag } from '../lib/tags.js';
import { readDeclaration } from './source.js';
import {
  CONTROL_STYLING,
  LABEL_STYLING,
  NO_STYLING,
  POINT_STYLING,
  SCENE_TAG_STYLING,
  STEP_STYLING,
  VIEWER_STYLING,
} from './styling.js';

const source = (file) => JSON.stringify(join(root, 'src', file));
const modules = generated({
  'meshlight:worker': 'export const workerCode = undefined;',
  'meshlight:tables': `
    export * as classes from 'meshlight:define';
    export * as sharedTables from ${source('elements/tags/shared-params.ts')};
    export * as viewerTables from ${source('elements/viewer/params.ts')};
    export { attributeName, printParam } from ${source('core/params/param.ts')};`,
});
const { classes, sharedTables, viewerTables, attributeName, printParam } = await importSource(
  'meshlight:tables',
  modules,
);

function attributeType({ kind, options }) {
  if (kind === 'choice') return options.map((option) => `'${option}'`).join(' | ');
  return kind === 'number' || kind === 'boolean' ? kind : 'string';
}

function propertyType(property, param) {
  if (/^(uniforms|morph)$/.test(property)) return 'Uniforms';
  if (property === 'panel') return 'boolean | string | string[] | null';
  if (param.kind === 'points') return '[number, number, number][]';
  if (param.kind === 'value') return 'number | number[] | boolean';
  const type = param.kind === 'vector' ? `[${Array(param.length).fill('number').join(', ')}]` : attributeType(param);
  return param.default === null ? `${type} | null` : type;
}

export function describeAttributes(table) {
  return Object.entries(table).map(([property, param]) => ({
    name: attributeName(property),
    property,
    param,
    description: param.help,
    type: attributeType(param),
    propertyType: propertyType(property, param),
    defaultText: param.kind === 'boolean' ? 'false' : (printParam(param, param.default) ?? undefined),
  }));
}

export const tables = { ...sharedTables, ...viewerTables };
export const viewerMembers = readDeclaration('elements/viewer/viewer-element.ts', 'ViewerElement').members;
export const events = readDeclaration('elements/events.ts', 'MeshlightEventMap').members;

function eventsOf(tag) {
  if (tag.endsWith('-viewer')) return events;
  if (tag === 'scene-control' || tag === 'scene-value') return events.filter(({ name }) => name === 'warning');
  const others = ['camera-change', 'pick', ...(tag === 'scene-mesh' ? [] : ['measure'])];
  return events.filter(({ name }) => !others.includes(name));
}

function stylingOf(tag) {
  if (tag.endsWith('-viewer')) return VIEWER_STYLING;
  return (
    {
      'scene-control': CONTROL_STYLING,
      'scene-label': LABEL_STYLING,
      'scene-point': POINT_STYLING,
      'scene-step': STEP_STYLING,
      'scene-value': NO_STYLING,
    }[tag] ?? SCENE_TAG_STYLING
  );
}

function describeElement([className, { table }]) {
  const tag = attributeName(className).slice(1);
  const isViewer = tag.endsWith('-viewer');
  const { description, members } = readDeclaration(fileOfTag(tag), className);
  return {
    tag,
    className,
    isViewer,
    description,
    attributes: describeAttributes(table),
    members: [...members, ...(isViewer ? viewerMembers : [])],
    events: eventsOf(tag),
    ...stylingOf(tag),
  };
}

/** Every tag, viewers first: the one description behind the manifest, the reference and the frameworks' typings. */
export const elements = Object.entries(classes)
  .map(describeElement)
  .sort((a, b) => b.isViewer - a.isViewer);
