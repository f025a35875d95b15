import { NO_TRANSFORM } from '../../core/scene/node.js';
import { animation } from './animation.js';
import { assembly } from './assembly.js';
import { clip } from './clip.js';
import { cloud } from './cloud.js';
import { colors } from './colors.js';
import { gltf } from './gltf.js';
import { ground } from './ground.js';
import { implicit } from './implicit.js';
import { lines } from './lines.js';
import { marks } from './marks.js';
import { model } from './model.js';
import { particles } from './particles.js';
import { physical } from './physical.js';
import { plot } from './plot.js';
import { repeat } from './repeat.js';
import { scan } from './scan.js';
import { shadows } from './shadows.js';
import { simulation } from './simulation.js';
import { splats } from './splats.js';
import { steps } from './steps.js';
import { tables } from './tables.js';
import { textures } from './textures.js';
import { transparency } from './transparency.js';
import { volume } from './volume.js';
import { volumeExtras } from './volume-extras.js';
import type { JobTag } from './job.js';

const notAskedFor = new Set([
  animation,
  assembly,
  clip,
  cloud,
  colors,
  gltf,
  ground,
  implicit,
  lines,
  marks,
  model,
  particles,
  physical,
  plot,
  repeat,
  scan,
  shadows,
  simulation,
  splats,
  steps,
  tables,
  textures,
  transparency,
  volume,
  volumeExtras,
]);

/** Thousands of tags in a row may differ only in where they stand, which no job looks at. */
function isLike({ localName, values }: JobTag, other: JobTag): boolean {
  if (localName !== other.localName) return false;
  for (const name in values) if (values[name] !== other.values[name] && !(name in NO_TRANSFORM)) return false;
  return true;
}

/** Asks at once for all the code that these tags will need. What fails is asked for again, and reported, where it is used. */
export function askAhead(all: JobTag[]): void {
  const tags = all.filter((tag, index) => !index || !isLike(tag, all[index - 1]));
  for (const job of notAskedFor) {
    if (!tags.some((tag) => job.isFor(tag))) continue;
    notAskedFor.delete(job);
    void Promise.allSettled(job.load());
  }
}
