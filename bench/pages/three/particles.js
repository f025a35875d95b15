import { BufferAttribute, BufferGeometry, DynamicDrawUsage, MathUtils, Points, ShaderMaterial } from 'three';
import { FOUNTAIN, FOUNTAIN_VIEW, FOV, SIZE } from '../setting.js';
import { animate, makeStage } from './stage.js';

const { lifetime, speed, spread, variation, gravity, size } = FOUNTAIN;
const PIXELS_AT_UNIT_DEPTH = (size * SIZE) / 2 / Math.tan(MathUtils.degToRad(FOV / 2));

function launch(count) {
  const velocities = new Float32Array(count * 3);
  const births = new Float32Array(count);
  for (let index = 0; index < count; index++) {
    const up = 1 - Math.random() * (1 - Math.cos(MathUtils.degToRad(spread)));
    const [out, turn] = [Math.sqrt(1 - up * up), Math.random() * 2 * Math.PI];
    const pace = speed * (1 - variation * Math.random());
    velocities.set([pace * out * Math.cos(turn), pace * up, pace * out * Math.sin(turn)], index * 3);
    births[index] = Math.random() * lifetime;
  }
  return { velocities, births };
}

/** Soft round sprites, at least 2 pixels wide as ours are. `place` is the GLSL that finds `vec3 place`. */
function spriteStage(geometry, place, uniforms = {}) {
  const material = new ShaderMaterial({
    uniforms,
    transparent: true,
    depthWrite: false,
    vertexShader: `
      uniform float time;
      attribute float birth;
      void main() {
        ${place}
        gl_Position = projectionMatrix * modelViewMatrix * vec4(place, 1.0);
        gl_PointSize = max(${PIXELS_AT_UNIT_DEPTH.toFixed(4)} / gl_Position.w, 2.0);
      }`,
    fragmentShader: `
      void main() {
        vec2 at = gl_PointCoord * 2.0 - 1.0;
        gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0 - smoothstep(0.25, 1.0, dot(at, at)));
      }`,
  });
  return makeStage(FOUNTAIN_VIEW, Object.assign(new Points(geometry, material), { frustumCulled: false }));
}

export function inShader({ count }) {
  const { velocities, births } = launch(count);
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(velocities, 3))
    .setAttribute('birth', new BufferAttribute(births, 1));
  const place = `
    float age = mod(time - birth, ${lifetime.toFixed(4)});
    vec3 place = position * age + vec3(${gravity.join()}) * (0.5 * age * age);`;
  const time = { value: 0 };
  return animate(spriteStage(geometry, place, { time }), (seconds) => (time.value = seconds));
}

export function onCpu({ count }) {
  const { velocities, births } = launch(count);
  const positions = new Float32Array(count * 3);
  const attribute = new BufferAttribute(positions, 3).setUsage(DynamicDrawUsage);
  const geometry = new BufferGeometry().setAttribute('position', attribute);
  return animate(spriteStage(geometry, 'vec3 place = position;'), (seconds) => {
    const phase = seconds % lifetime;
    for (let index = 0, at = 0; index < count; index++) {
      const age = phase - births[index] + (phase < births[index] ? lifetime : 0);
      for (let axis = 0; axis < 3; axis++, at++) positions[at] = (velocities[at] + 0.5 * gravity[axis] * age) * age;
    }
    attribute.needsUpdate = true;
  });
}
