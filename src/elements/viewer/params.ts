import type { Vec3 } from '../../core/geometry/types.js';
import {
  choice,
  color,
  flag,
  folder,
  integer,
  number,
  text,
  url,
  vector,
  withDetails,
} from '../../core/params/kinds.js';
import { isFalse, type Param, type ParamHost, type Values } from '../../core/params/param.js';
import type { View } from '../../gl/frame.js';
import { LIGHT_INTENSITY } from '../tags/shared-params.js';

/** What the table's hooks need of a viewer. */
interface Viewer extends ParamHost, Element {
  readonly hasBuiltInLight: boolean;
  readonly story?: { readonly step: number; update(): void };
  readonly stage: { summarize(): { lit: boolean } };
  readonly painter: { readonly view?: View };
  readonly playback: {
    time: number;
    readonly playing: boolean;
    seek(time: number): void;
    allowMotion(): void;
    relink(): void;
    sharePaused(): void;
  };
  readonly cameraController: {
    ends(): Record<'position' | 'target', Vec3>;
    moveEnd(end: 'position' | 'target'): void;
    viewRequests: number;
    relink(): void;
    turnFromNow(): void;
  };
}

/** Whether the camera moves by itself, and not round a target. */
export const travels = (camera: unknown): boolean => camera === 'fly' || camera === 'walk';

const isLit = ({ stage }: Viewer): boolean => stage.summarize().lit;
const usesBuiltInLight = (viewer: Viewer): boolean => viewer.hasBuiltInLight && isLit(viewer);
/** Any of these, even at its default, says that the page lights the scene itself. */
const BUILT_IN = { when: usesBuiltInLight, repeats: true, keepsDefault: true };

/** The camera reads as it is now, as an input's value does. */
const cameraEnd = (end: 'position' | 'target', help: string): Param<Vec3 | null> =>
  vector(null, help, {
    read: ({ cameraController }: Viewer) => cameraController.ends()[end],
    changed: ({ cameraController }: Viewer) => cameraController.moveEnd(end),
  });

const clipPlane = (name: 'near' | 'far', suggested: number, help: string): Param<number | null> =>
  number(null, help, {
    min: 1e-9,
    suggested,
    show: ({ values, painter }: Viewer) => values[name] ?? painter.view?.camera[name],
  });

export const STANDARD_VIEWS = ['front', 'back', 'left', 'right', 'top', 'bottom', 'iso'];

const GAIN = { min: 0, slider: [0, 3] } satisfies Partial<Param>;

const viewButtons: Param<boolean | string | string[]> = flag(
  'Shows buttons for the listed views, reset and full-screen or, if bare, for all of them.',
  { lists: true, show: ({ values }) => !!values.viewButtons },
);

const ownParams = {
  alt: text('Text that describes the figure to screen readers.'),
  panel: text('Shows the panel with the listed attributes or, if bare, with all.', {
    compound: true,
    read: ({ values: { panel } }) => panel === '' || (!isFalse(panel) && (panel ?? false)),
  }) as Param<boolean | string | string[] | null>,
  ...folder('Light', {
    lightIntensity: number(200, 'Power of the built-in light.', { ...LIGHT_INTENSITY, ...BUILT_IN }),
    ambient: number(0.1, 'Light that reaches every surface.', {
      ...BUILT_IN,
      min: 0,
      max: 10,
      slider: [0, 1],
      when: isLit,
    }),
  }),
  ...folder('Light source', {
    lightColor: color('white', 'Colour of the built-in light.', BUILT_IN),
    lightPosition: vector(null, 'Position of the built-in light. By default, it follows the camera.', {
      when: usesBuiltInLight,
      show: ({ values, painter }: Viewer) => values.lightPosition ?? painter.view?.lights[0]?.position,
    }),
    groundShadow: flag('Draws a soft shadow under the content.'),
    ambientOcclusion: number(
      0,
      'How much of the ambient and environment light creases and contacts lose. If bare, 1.',
      {
        min: 0,
        max: 1,
        bare: 1,
        when: isLit,
      },
    ),
    probe: flag('Shows the lighting arithmetic under the pointer.', { when: isLit }),
  }),
  ...folder('Environment', {
    environment: url(
      'The light from all round: studio, none, or the URL of an equirectangular .hdr, PNG or JPEG. By default, physical surfaces get the studio.',
    ),
    environmentIntensity: number(1, 'Multiplies the light of the environment.', GAIN),
    environmentRotation: number(0, 'Rotation of the environment in degrees about the up axis.', {
      slider: [-180, 180],
    }),
    skybox: flag('Shows the environment behind the scene.'),
    exposure: number(1, 'Multiplies all light, before tone mapping.', GAIN),
    toneMapping: choice(
      ['auto', 'none', 'neutral', 'aces', 'agx'],
      'How bright light is fitted to the screen. Auto is neutral for physical surfaces, and none for others.',
    ),
  }),
  ...folder('Camera', {
    camera: choice(['orbit', 'fly', 'fixed', 'walk'], 'How the reader moves the camera.'),
    projection: choice(['perspective', 'orthographic'], 'Whether distant things look smaller.'),
    fov: number(45, 'Vertical field of view, in degrees.', { min: 1, max: 179, slider: [10, 120] }),
    autoRotate: flag('Turns the camera round its target.', {
      changed: ({ cameraController }: Viewer) => cameraController.turnFromNow(),
    }),
    rotateSpeed: number(30, 'Speed of auto-rotate, in degrees a second.', {
      min: -3600,
      max: 3600,
      slider: [-180, 180],
    }),
    cameraPosition: cameraEnd('position', 'Position of the camera at the start. By default, it frames the content.'),
    cameraTarget: cameraEnd('target', 'The point that the camera looks at. By default, the middle of the content.'),
    cameraLink: text('Viewers with the same name share one camera.', {
      changed: ({ cameraController }: Viewer) => cameraController.relink(),
    }),
    view: text(
      'A view to glide to: front, back, left, right, top, bottom, iso, or the name of a child scene-view. By default, the viewer’s own camera.',
      {
        repeats: true,
        changed: ({ cameraController }: Viewer) => cameraController.viewRequests++,
        offers: (viewer: Viewer) => [
          ...[...viewer.querySelectorAll('scene-view[name]')].map((view) => view.getAttribute('name')!),
          ...STANDARD_VIEWS,
        ],
      },
    ),
    viewButtons,
    minDistance: number(null, 'Least distance to which the reader can zoom.', { min: 0, suggested: 0 }),
    maxDistance: number(null, 'Greatest distance to which the reader can zoom.', { min: 1e-9, suggested: 100 }),
    flySpeed: number(null, 'Speed of the fly and walk cameras, in units a second. By default, it suits the scene.', {
      min: 0,
      slider: [0, 20],
      suggested: 2,
      when: ({ values }) => travels(values.camera),
    }),
    wheel: choice(
      ['auto', 'zoom', 'scroll'],
      'What the plain wheel does. Auto zooms only where the page cannot scroll, or in full screen. Ctrl and a pinch always zoom.',
    ),
    near: clipPlane('near', 0.1, 'Nearest distance drawn. By default, it follows the content.'),
    far: clipPlane('far', 100, 'Farthest distance drawn. By default, it follows the content.'),
  }),
  time: number(0, 'The time on the scene’s clock, in seconds. Setting it seeks.', {
    min: 0,
    slider: [0, 10],
    repeats: true,
    declares: () => 'time',
    read: ({ playback }: Viewer) => playback.time,
    changed: ({ playback, values }: Viewer) => playback.seek(values.time as number),
  }),
  step: integer(1, 'The present step, from 1: the markup with that many scene-step tags applied.', {
    min: 1,
    slider: [1, 10],
    read: ({ story }: Viewer) => story?.step,
    changed: ({ story }: Viewer) => story?.update(),
  }),
  paused: flag('Stops the clock.', {
    show: ({ playback }: Viewer) => !playback.playing,
    changed: ({ playback }: Viewer) => playback.sharePaused(),
    // Under reduced motion, a reader who clears it has pressed play.
    beforeEdit: ({ playback }: Viewer, paused) => paused || playback.allowMotion(),
  }),
  duration: number(null, 'The clock stops at this time.', { min: 0.001, slider: [1, 60], suggested: 10 }),
  loop: flag('Starts the clock again when it reaches the duration.'),
  timeline: flag('Shows play, pause and a scrubber.'),
  timeLink: text('Viewers with the same name share one clock.', {
    changed: ({ playback }: Viewer) => playback.relink(),
  }),
  ar: flag('Shows a button that places the figure in the room at its true size, on devices that can.'),
  renderScale: number(
    null,
    'Fraction of the screen’s resolution to draw at. By default, it drops only while frames are slow.',
    { min: 0.1, max: 2, suggested: 1 },
  ),
  loading: choice(['lazy', 'eager'], 'Whether files wait until the viewer nears the screen.'),
  poster: url('URL of an image shown until the first frame, or when drawing is impossible.'),
};

export const viewerParams = withDetails({ ofViewer: true }, ownParams);

export type Settings = Values<typeof viewerParams>;
