import { Device } from './device.js';
import { Frame, type View } from './frame.js';

/** Runs `work` on a new frame, which `done` then gets. A lost context gets two more tries, each on a new one. */
export function withFrame<Result>(view: View, work: (frame: Frame) => Result, done: (frame: Frame) => void): Result {
  for (let tries = 0; tries < 3; tries++) {
    const frame = new Frame(Device.get(), view);
    const { gl } = frame.device;
    try {
      const result = work(frame);
      if (!gl.isContextLost()) return result;
    } catch (error) {
      if (!gl.isContextLost()) throw error;
    } finally {
      done(frame);
    }
  }
  throw new Error('The graphics card gave up on this figure: its WebGL context was lost.');
}
