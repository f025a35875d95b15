// A module of the renderer that uses what no built-in one does yet: float attachments, multisampling and a resolve.
import '../../src/index.ts';
import { PICTURE } from '../../src/gl/graph.ts';
import { fullScreenPass } from '../../src/gl/passes/full-screen-pass.ts';
import { registry } from '../../src/gl/registry.ts';
import { offscreen, SCENE } from '../../src/gl/targets.ts';

const shader = (name, frag) => () => ({ chunks: [{ name, frag }] });
const FLOATS = offscreen({ name: 'floats', colors: ['rgba16f', 'rgba16f'], samples: 4 });

registry.passes.push(
  fullScreenPass({
    name: 'fill',
    target: FLOATS,
    shader: shader(
      'fill',
      'layout(location = 1) out vec4 second; void main() { mlFragColor = vec4(300.0); second = vec4(-100.0); }',
    ),
  }),
  fullScreenPass({
    name: 'resolve',
    target: PICTURE,
    queue: 'resolve',
    inputs: [SCENE, FLOATS],
    shader: shader(
      'resolve',
      `uniform sampler2D mlScene, mlSceneDepth, floats, floats1;
      in vec2 mlOnTarget;
      void main() {
        float sum = texture(floats, mlOnTarget).r + texture(floats1, mlOnTarget).r;
        mlFragColor = vec4(texture(mlScene, mlOnTarget).r, texture(mlSceneDepth, mlOnTarget).r, sum / 255.0, 1.0);
      }`,
    ),
  }),
);
