import { toLinear } from '../../core/color.js';
import type { Vec3 } from '../../core/geometry/types.js';
import { Camera, type CameraPose, type Viewport } from '../../core/scene/camera.js';
import { followingLight } from '../../core/scene/light-node.js';
import { MAX_LIGHTS } from '../../core/scene/max-lights.js';
import type { View } from '../../gl/frame.js';
import { resolveColor } from '../css-colors.js';
import { shadowProblems } from './light-limits.js';
import type { Settings } from './params.js';
import type { Stage } from './stage.js';
import type { Size } from './surroundings.js';

export interface ViewSource {
  readonly settings: Settings;
  readonly stage: Stage;
  readonly hasBuiltInLight: boolean;
  readonly swatch?: HTMLElement;
  hasAttribute(name: string): boolean;
}

export interface ViewOptions {
  pose: CameraPose;
  time: number;
  pixels: Size;
  /** Given apart from `pixels`, which are rounded. */
  aspect: number;
  pixelRatio: number;
  viewport?: Viewport;
}

/** Gathers what one picture of a viewer shows. */
export function composeView(
  viewer: ViewSource,
  { pose, time, pixels, aspect, pixelRatio, viewport }: ViewOptions,
): View {
  const { settings, stage } = viewer;
  const list = stage.listAt(time);
  const camera = new Camera(pose, settings, aspect, list.reach, viewport);
  const lights = list.lights.slice(0, MAX_LIGHTS);
  const { environment } = stage;
  const setsLight = ['light-intensity', 'light-color', 'light-position'].some((name) => viewer.hasAttribute(name));
  const usesStudio = !(
    setsLight ||
    stage.hasLights ||
    viewer.hasAttribute('ambient') ||
    settings.environment === 'none'
  );
  if (viewer.hasBuiltInLight && (setsLight || !environment)) {
    const { lightPosition: position, lightIntensity: intensity } = settings;
    const linearColor = toLinear(resolveColor(settings.lightColor, viewer.swatch)).slice(0, 3) as Vec3;
    lights.unshift(
      position ? { position, linearColor, intensity } : followingLight(camera, list.extent, linearColor, intensity),
    );
  }
  stage.loads.setWarnings(undefined, 'shadows', shadowProblems(stage, lights));
  const warn = (message: string): void => queueMicrotask(() => stage.loads.report('warning', undefined, message));
  const lighting = { environment, usesStudio, settings, zUp: pose.zUp };
  return {
    list,
    camera,
    lights,
    lighting,
    ambient: settings.ambient,
    width: pixels[0],
    height: pixels[1],
    pixelRatio,
    warn,
  };
}
