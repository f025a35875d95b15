import type { DrawList } from '../core/scene/draw-list.js';
import { Device } from './device.js';
import { Frame, type Shot, type Stats } from './frame.js';
import { prepareGeneratedCode } from './generated-code.js';
import { schedule, type Step } from './graph.js';
import { loadPasses, passOf } from './passes/index.js';
import { TARGET } from './states.js';

/** Returns a promise while code that the list needs is on its way. */
export const prepareToDraw = (list: DrawList): Promise<void> | undefined =>
  prepareGeneratedCode() ?? loadPasses(list.draws);

export const stepsOf = ({ list, camera }: Shot): Step[] =>
  schedule(list.draws, passOf, (draw) => camera.depthOf(draw.ball.centre));

/** One viewer's use of the shared device: it holds the resources of its last picture. */
export class View {
  #device?: Device;
  #lease = new Set<unknown>();

  /** Runs `work` on a frame whose resources replace those of the last. A lost context gets one more try, on a new one. */
  withFrame<Result>(shot: Shot, work: (frame: Frame) => Result, retries = 2): Result {
    const device = Device.get();
    const lease = new Set<unknown>();
    try {
      const result = work(new Frame(device, shot, lease));
      if (!device.gl.isContextLost()) return result;
    } catch (error) {
      if (!device.gl.isContextLost()) throw error;
    } finally {
      this.release();
      [this.#device, this.#lease] = [device, lease];
    }
    if (!retries) throw new Error('The graphics card gave up on this figure: its WebGL context was lost.');
    return this.withFrame(shot, work, retries - 1);
  }

  /** Draws the shot and copies it to `target`, in the same task, before the browser can clear it. */
  draw(shot: Shot, target: CanvasRenderingContext2D): Stats {
    return this.withFrame(shot, (frame) => {
      const { device, stats } = frame;
      device.fit(shot.width, shot.height);
      // A browser short of memory hands out a smaller buffer than was asked for.
      const width = Math.min(shot.width, device.gl.drawingBufferWidth);
      const height = Math.min(shot.height, device.gl.drawingBufferHeight);
      const viewport = { x: 0, y: 0, width, height };
      device.scope(TARGET)({ viewport, framebuffer: null }, () => {
        device.regl.clear({ color: [0, 0, 0, 0], depth: 1, stencil: 0 });
        for (const { pass, work } of stepsOf(shot)) {
          pass.draw(frame, work);
          if (!stats.passes.includes(pass.name)) stats.passes.push(pass.name);
        }
      });
      const { canvas } = target;
      if (canvas.width !== shot.width) canvas.width = shot.width;
      if (canvas.height !== shot.height) canvas.height = shot.height;
      target.clearRect(0, 0, shot.width, shot.height);
      target.drawImage(
        device.canvas,
        0,
        device.gl.drawingBufferHeight - height,
        width,
        height,
        0,
        0,
        shot.width,
        shot.height,
      );
      return stats;
    });
  }

  release(): void {
    this.#device?.resources.release(this.#lease);
    this.#device = undefined;
  }
}
