import type { Frame, View } from './frame.js';
import type { Pass } from './graph.js';
import { registry } from './registry.js';
import { runGraph } from './run-graph.js';
import { withFrame } from './with-frame.js';

/** Runs one more pass, with all that it reads, and returns the pixels of its target. The picture keeps what it holds. */
export function readPass(view: View, pass: Pass): Uint8Array {
  const graph = { ...registry, passes: [...registry.passes, pass] };
  const read = (frame: Frame): Uint8Array =>
    frame.device.regl.read({ framebuffer: runGraph(frame, graph, pass.target)!.resolved });
  return withFrame(view, read, (frame) => frame.release());
}
