import { oncePer } from '../../../core/identity.js';
import { encloseSpheres, type BoundingSphere } from '../../../core/math.js';
import type { AxesNode } from '../../../core/plot/axes-node.js';
import { outlineOf } from '../../../core/plot/figure-outline.js';
import {
  frameTightly,
  reachOfSphere,
  reachWhileTurning,
  type Reach,
  type Region,
} from '../../../core/plot/tight-frame.js';
import type { Composer } from '../../viewer/camera-controller.js';
import type { Settings } from '../../viewer/params.js';
import type { Stage } from '../../viewer/stage.js';
import type { Size, Surroundings } from '../../viewer/surroundings.js';
import type { Legends } from './legends.js';

export interface ComposerHost {
  readonly stage: Stage;
  readonly settings: Settings;
  readonly surroundings: Surroundings;
  readonly cameraController: { readonly zUp: boolean };
}

/** High enough to see into a crater, and turned so that both axes on the floor have room for their ticks. */
const ANGLES = { yaw: 35, pitch: 35 };
/** Room for text in CSS pixels, at the top, right, bottom and left. To the left of a box come its longest tick's digits too. */
const [BOX_MARGINS, ARROW_MARGINS, BARE_MARGINS] = [
  [10, 16, 24, 28],
  [24, 24, 24, 24],
  [8, 8, 8, 8],
];
const DIGIT = 7;
/** Text and legends never take more than this fraction of a side. */
const MOST_TAKEN = 0.6;
/** For a viewer that has no size yet. */
const USUAL_HEIGHT = 400;

/** What is left of a side of that length, between two margins. */
function between(length: number, before: number, after: number): [number, number] {
  const scale = Math.min((MOST_TAKEN * length) / (before + after), 1);
  return [before * scale, length - after * scale];
}

type Outline = NonNullable<ReturnType<typeof outlineOf>>;

function joined(outlines: Outline[]): Outline | undefined {
  if (!outlines.length) return undefined;
  return {
    points: outlines.flatMap(({ points }) => points),
    middle: encloseSpheres(outlines.map(({ middle }) => ({ centre: middle, radius: 0 })))!.centre,
    hasBox: outlines.some(({ hasBox }) => hasBox),
    longestTick: Math.max(...outlines.map(({ longestTick }) => longestTick)),
  };
}

export function composerFor(
  { stage, settings, surroundings, cameraController }: ComposerHost,
  legends: Legends,
): Composer {
  function outlineNow(zUp?: boolean): Outline | undefined {
    const axes = stage.summarize().annotated.filter((content) => 'titles' in content && content.node.isShown());
    return outlineOf(
      stage.root,
      axes.map(({ node }) => node as AxesNode),
      zUp,
    );
  }
  let ofSteps: Outline[] = [];
  // The camera holds on to the sphere that it first framed, and so to the outline of that time.
  const outlineFor = oncePer<BoundingSphere, Outline | undefined, [zUp?: boolean]>((_, zUp) =>
    stage.framing.toured ? joined(ofSteps) : outlineNow(zUp),
  );
  return {
    takeIn(isFirst) {
      ofSteps = [...(isFirst ? [] : ofSteps), outlineNow(cameraController.zUp) ?? []].flat();
    },
    compose(own, sphere, aspect, room, pitch) {
      const height = surroundings.size[1] || USUAL_HEIGHT;
      const picture: Size = [height * aspect, height];
      const [bar, right, bottom] = room?.insets ?? [0, 0, 0];
      const taken = legends.layOut([picture[0] - right, height - bottom]);
      const outline = outlineFor(sphere, own.zUp);
      if (!outline && !taken.top && !taken.right) return own;

      const margins = !outline ? BARE_MARGINS : outline.hasBox ? BOX_MARGINS : ARROW_MARGINS;
      const digits = outline?.hasBox ? DIGIT * outline.longestTick : 0;
      const region: Region = {
        picture,
        viewport: room?.viewport,
        across: between(picture[0] - right, margins[3] + digits, margins[1] + taken.right),
        down: between(height - bottom, margins[0] + (taken.top && bar + taken.top), margins[2]),
      };
      const target = settings.cameraTarget ?? outline?.middle ?? own.target;
      const round = reachOfSphere(sphere, target);
      if (!outline) {
        const clear = frameTightly(own, settings, round, region, 'none');
        if (clear.distance <= own.distance) return own;
        const moved = settings.cameraTarget ? clear : frameTightly(own, settings, round, region, 'target');
        return { ...moved, distance: Math.max(moved.distance, own.distance) };
      }
      const turning = reachWhileTurning(outline.points, target, own.zUp);
      const reach: Reach = (direction) => Math.min(turning(direction), round(direction));
      const centring = settings.cameraTarget ? 'none' : outline.hasBox ? 'content' : 'target';
      return frameTightly(
        { ...own, ...ANGLES, pitch: pitch ?? ANGLES.pitch, target },
        settings,
        reach,
        region,
        centring,
      );
    },
  };
}
