import { withParams } from '../../param-element.js';
import { ViewerElement } from '../../viewer/viewer-element.js';
import { sceneParams } from './params.js';

/** A scene composed of the scene tags inside it. */
export class SceneViewer extends withParams(ViewerElement, sceneParams) {}
