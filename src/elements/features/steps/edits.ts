// What a reader has changed within a step, as a step would write it.
import { printParam } from '../../../core/params/param.js';
import { printEntry, readEntries } from '../../../core/steps/entries.js';
import type { ParamElement } from '../../param-element.js';
import type { Step } from '../../tags/step/steps.js';
import type { CameraController } from '../../viewer/camera-controller.js';
import { CAMERA, type Script } from './script.js';
import { keyOf, type Target } from './targets.js';

/** The parameters that steps set and that a reader has edited, each with the text of an entry's value. */
export const editsOf = ({ tracks }: Script): (Target & { text: string })[] =>
  tracks
    .filter(({ edited }) => edited !== undefined)
    .map(({ element, name, param, edited }) => ({
      element,
      name,
      text: typeof edited === 'boolean' ? `${edited}` : (printParam(param, edited) ?? ''),
    }));

/** The attributes with which the present step would give the present picture. */
export function markupOfStep(
  viewer: ParamElement & { cameraController: CameraController },
  step: Step,
  script: Script,
): object {
  const isCamera = ({ element, name }: Target): boolean => element === viewer && CAMERA.some((each) => each === name);
  const edits = editsOf(script);
  const added = edits
    .filter((edit) => !isCamera(edit))
    .flatMap((edit) => {
      const key = keyOf(edit, viewer);
      return key ? { ...key, value: edit.text } : [];
    });
  const kept = readEntries(step.values.set ?? '')
    .filter(({ id, name }) => !added.some((entry) => entry.id === id && entry.name === name))
    .map(({ id, name, value }) => printEntry({ id, name, value: '' }) + (value && ` ${value}`));
  const camera =
    viewer.cameraController.attributesAt(viewer.readProperty('time') as number) ??
    (edits.some(isCamera) && Object.fromEntries(CAMERA.map((name) => [name, viewer.values[name]])));
  return { ...(added.length && { set: [...kept, ...added.map(printEntry)].join('; ') }), ...camera };
}
