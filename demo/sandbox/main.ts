import { keptCamera } from '../cameras.js';
import { onDroppedFiles } from '../drops.js';
import { LIBRARY_MODULE, redirectImports } from '../library-module.js';
import type { Answers, FileKind, FileReply, FromSandbox, Problem, ToSandbox, Watch } from '../messages.js';
import { sanitize } from '../sanitize.js';
import { plainParts } from '../tuning.js';
import { VIEWERS, type MeshTag, type Viewer } from '../viewers.js';
import { answerFetches } from './answer-fetches.js';
import { onHistoryKeys, zoomWithPlainWheel } from './gestures.js';
import { makeFile } from './make-file.js';
import { morphChildren } from './morph.js';
import { narrowPolicy } from './narrow-policy.js';
import { cameraHolderOf, nextStep } from './next-step.js';
import { findProblems, onOtherWarnings, onProblemsChange, sourceOf } from './problems.js';
import { Selection } from './selection.js';

// Another site could frame this page without the sandbox, and so lend its markup this origin.
if (origin !== 'null') throw new Error('This page works only inside the playground.');
// Before any markup can arrive.
narrowPolicy();

const send = (message: FromSandbox): void => parent.postMessage(message, '*');
const stage = document.querySelector('.stage')!;
const selection = new Selection(stage, (source, point) => send({ type: 'picked', source, point }));
const viewers = (): Viewer[] => [...stage.querySelectorAll<Viewer>(VIEWERS)];
const meshTags = (): MeshTag[] => [...stage.querySelectorAll<MeshTag>('mesh-viewer, scene-mesh')];

const awaitedFiles = new Map<number, (reply: FileReply) => void>();
let lastFileId = 0;
answerFetches(
  (url) =>
    new Promise((resolve) => {
      awaitedFiles.set(++lastFileId, resolve);
      send({ type: 'need', id: lastFileId, url });
    }),
);

let scripts: string[] = [];
let revision = 0;
const scriptProblems: Problem[] = [];

let isReportDue = false;

async function report(): Promise<void> {
  if (isReportDue) return;
  isReportDue = true;
  // The library may be in the middle of an update, and have more to say.
  await new Promise((resolve) => setTimeout(resolve));
  isReportDue = false;
  const reported = revision;
  const found = await findProblems(stage);
  send({ type: 'drawn', problems: [...scriptProblems, ...found], revision: reported });
}

async function runScripts(): Promise<void> {
  const moduleUrl = (text: string): string => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
  try {
    for (const script of scripts) await import(moduleUrl(redirectImports(script, moduleUrl(LIBRARY_MODULE))));
  } catch (error) {
    scriptProblems.push({ severity: 'error', message: `The script stopped. ${String(error)}` });
  }
  await report();
}

const fileOf = (kind: FileKind) => (watch: Watch) => makeFile(selection.viewer ?? viewers()[0], kind, watch);

const answers: { [Question in keyof Answers]: (watch: Watch) => Promise<Answers[Question]> } = {
  png: fileOf('png'),
  'large-png': fileOf('large-png'),
  svg: fileOf('svg'),
  video: fileOf('video'),
  glb: fileOf('glb'),
  stl: fileOf('stl'),
  usdz: fileOf('usdz'),
  parts: async () =>
    meshTags().map((mesh) => ({
      source: sourceOf(mesh),
      names: mesh.parts.map(({ name }) => name).filter(Boolean),
    })),
  colored: async () => {
    await Promise.allSettled(viewers().map((viewer) => viewer.rendered()));
    const isColored = ({ content }: MeshTag): boolean =>
      !!content?.file?.model.meshes.some(({ streams }) => streams.colors);
    return meshTags().filter(isColored).map(sourceOf);
  },
  cameras: async () => {
    // The camera is read as it is drawn, at the end of any glide.
    await Promise.allSettled(viewers().map((viewer) => viewer.rendered()));
    return viewers().map((viewer) => ({ source: sourceOf(cameraHolderOf(viewer)), ...keptCamera(viewer) }));
  },
  step: async () => {
    const viewer = selection.viewer ?? viewers().at(0);
    if (!viewer) throw new Error('A step needs a viewer.');
    await viewer.rendered();
    return nextStep(stage, viewer);
  },
};

const answering = new Map<number, AbortController>();

function answer(question: keyof Answers, id: number): void {
  const { signal } = answering.set(id, new AbortController()).get(id)!;
  void answers[question]({ signal, onProgress: (share) => send({ type: 'progress', id, share }) })
    .then(
      (value) => send({ type: 'answer', id, value }),
      (error: Error) => send({ type: 'answer', id, failure: error.message }),
    )
    .finally(() => answering.delete(id));
}

addEventListener('message', ({ source, data }: MessageEvent<ToSandbox>) => {
  if (source !== parent) return;
  if (data.type === 'show') {
    const sanitized = sanitize(data.markup);
    [scripts, revision] = [sanitized.scripts, data.revision];
    morphChildren(stage, sanitized.content);
    void report();
  } else if (data.type === 'run') void runScripts();
  else if (data.type === 'file') {
    awaitedFiles.get(data.id)?.(data.reply);
    awaitedFiles.delete(data.id);
  } else if (data.type === 'ask') answer(data.question, data.id);
  else if (data.type === 'cancel') answering.get(data.id)?.abort();
  else if (data.type === 'select') selection.show(data.source);
});

for (const type of ['input', 'change']) {
  stage.addEventListener(type, (event) => {
    const name = (event as CustomEvent<{ name?: string } | undefined>).detail?.name;
    const element = event.target as Element;
    // Looking through the steps does not change the one that the figure starts with.
    if (!name || (name === 'step' && element.matches(VIEWERS))) return;
    if (name === 'parts') return send({ type: 'parts', source: sourceOf(element), parts: plainParts(element) });
    send({ type: 'edit', source: sourceOf(element), name, text: element.getAttribute(name), final: type === 'change' });
    if (type === 'change') void report();
  });
}

onProblemsChange(stage, () => void report());
// An export's warnings go with its answer.
onOtherWarnings(stage, (message) => answering.size || send({ type: 'warning', message }));
zoomWithPlainWheel(stage);
onHistoryKeys((step) => send({ type: 'history', step }));
onDroppedFiles(
  (files) => send({ type: 'drop', files }),
  ({ message }) => {
    send({ type: 'drawn', problems: [{ severity: 'error', message }], revision });
  },
);
send({ type: 'ready' });
