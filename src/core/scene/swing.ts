import { along, distance, subtract, type BoundingSphere } from '../math.js';
import { between, eyeOf, type CameraPose } from './camera.js';

/**
 * That fraction of the way between two poses, turning the short way. The eye goes round the content: it comes no nearer
 * to the middle than its two ends are, unless it is outside the content anyway.
 */
export function swing(
  from: CameraPose,
  to: CameraPose,
  fraction: number,
  { centre, radius }: BoundingSphere,
): CameraPose {
  const shortWay = from.yaw + Math.round((to.yaw - from.yaw) / 360) * 360;
  const pose = between({ ...from, yaw: shortWay }, to, fraction);
  const [start, end] = [from, to].map((each) => Math.min(distance(eyeOf(each), centre), radius));
  const least = start + (end - start) * fraction;
  const outwards = subtract(eyeOf(pose), centre);
  const length = Math.hypot(...outwards);
  return length && length < least ? { ...pose, target: along(pose.target, outwards, least / length - 1) } : pose;
}
