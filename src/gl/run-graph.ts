import type { Frame } from './frame.js';
import { planFrame, type Box, type Graph, type PassCamera, type Stage, type Step, type Target } from './graph.js';
import { registry } from './registry.js';
import type { RenderTarget } from './render-target.js';
import { SCISSOR, TARGET } from './states.js';
import { endIfPutOff } from './upload-queue.js';

/** A browser short of memory hands out a smaller buffer than was asked for. */
export const pictureBox = ({ view, device: { gl } }: Frame): Box => ({
  x: 0,
  y: 0,
  width: Math.min(view.width, gl.drawingBufferWidth),
  height: Math.min(view.height, gl.drawingBufferHeight),
});

function runSteps(frame: Frame, steps: Step[], camera: PassCamera): void {
  const { passes } = frame.stats;
  for (const { pass, draw } of steps) {
    if (camera.sees?.(draw) === false) continue;
    frame.overrides = pass;
    Object.assign(frame.uniforms, pass.uniformsOf?.(draw, frame));
    if (pass.drawer) pass.drawer(frame, draw);
    else registry.drawers[draw.kind](frame, draw as never);
    if (!passes.includes(pass.name)) passes.push(pass.name);
  }
}

function drawStage(frame: Frame, { target, slot, runs }: Stage): RenderTarget | undefined {
  const { view, uniforms, device } = frame;
  const memory = target.open?.(frame, slot);
  const framebuffer = memory?.drawn ?? null;
  const whole = memory ? { x: 0, y: 0, ...memory.size } : pictureBox(frame);
  if (!target.accumulates?.(view)) device.regl.clear({ color: [0, 0, 0, 0], depth: 1, stencil: 0, framebuffer });
  for (const steps of runs) {
    for (const camera of steps[0].pass.cameras?.(view) ?? [{ clip: view.camera.clip }]) {
      const { clip, viewport = whole, scissor } = camera;
      Object.assign(uniforms, { mlClip: clip, mlViewport: [viewport.width, viewport.height] }, camera.uniforms);
      const run = (): void => runSteps(frame, steps, camera);
      device.within(TARGET, { viewport, framebuffer }, scissor ? () => device.within(SCISSOR, { scissor }, run) : run);
    }
  }
  memory?.resolve();
  return memory;
}

/** Draws all that leads to `output`, and returns its memory, unless it is the picture. */
export function runGraph(frame: Frame, graph: Graph, output: Target): RenderTarget | undefined {
  let memory: RenderTarget | undefined;
  for (const stage of planFrame(graph, output, frame.view)) {
    const { target, kept } = stage;
    const { triangles, lines, points } = frame.stats;
    memory = kept ? kept(frame, graph) : drawStage(frame, stage);
    Object.assign(frame.uniforms, memory?.uniforms(target.name));
    // What is drawn a second time, for the picture to read, adds nothing to what is seen.
    if (target !== output && !target.standsForPicture) Object.assign(frame.stats, { triangles, lines, points });
  }
  endIfPutOff();
  return memory;
}
