// A desk lamp as a GLB, in metres: arms on nodes, a skinned cable, a shade with a morph target, and three finishes.
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRMaterialsVariants } from '@gltf-transform/extensions';
import { mat4, vec3 } from 'gl-matrix';
import { add, cross, mix, normalize, scale, smoothstep, subtract, TAU, times } from './math.js';
import { arc, lathe, loft, puck } from './solids.js';

const [LOWER, UPPER] = [0.24, 0.22];
/** Colour in linear light, metalness and roughness. */
const FINISHES = {
  Coral: [[0.8, 0.13, 0.07], 0, 0.35],
  Teal: [[0.02, 0.26, 0.3], 0, 0.35],
  Brass: [[0.91, 0.66, 0.28], 1, 0.28],
};
/** Degrees of the turntable, the lower arm, the upper arm and the head, by the second. */
const REST = [0, 22, -95, -62];
const CLIPS = {
  'Look around': { 0: REST, 1.5: [45, 8, -72, -40], 3: [-10, -8, -85, -75], 4.5: [-45, 18, -80, -35], 6: REST },
  Fold: { 0: REST, 1.5: [0, 58, -138, -20], 2.5: [0, 58, -138, -20], 4: REST },
};

const about = (axis, degrees) => [...scale(axis, Math.sin((degrees * TAU) / 720)), Math.cos((degrees * TAU) / 720)];
const turns = (angles) => angles.map((degrees, joint) => about(joint ? [0, 0, 1] : [0, 1, 0], degrees));

/** From the neck to the rim. */
const bell = (flare) => [
  ...arc([0, 0.012], 0.022, 0),
  ...times(13, (i) => [
    0.022 + (0.045 + flare) * Math.sin((smoothstep(-0.1, 1.6, i / 12) * TAU) / 3.4),
    0.03 + (i / 12) * (0.095 - flare / 2),
  ]),
];
const lining = (flare) => [
  bell(flare).at(-1),
  ...bell(flare)
    .map(([radius, y]) => [Math.max(radius - 0.002, 0), Math.max(y, -0.006)])
    .reverse(),
];

/** A tube behind the arms, with a loop at each hinge. Each ring knows the two joints that share it. */
function cable(arms) {
  const place = (arm, x, y) => vec3.transformMat4([], [x, y, 0], arms[arm].getWorldMatrix());
  const path = [
    [0, -0.03, 0],
    [0, -0.035, 0.045],
    [1, -0.011, 0.07],
    [1, -0.011, LOWER - 0.06],
    [1, -0.03, LOWER + 0.01],
    [2, -0.04, 0.01],
    [2, -0.011, 0.06],
    [2, -0.011, UPPER - 0.06],
    [2, -0.04, UPPER],
    [3, -0.045, 0.015],
    [3, -0.015, 0.03],
  ].map(([arm, x, y]) => [...place(arm, x, y), ...times(4, (joint) => Number(joint === arm))]);
  // Cutting the corners smooths the path, and blends the weights with it.
  const cut = (points) => [
    points[0],
    ...points.slice(1).flatMap((point, i) => [0.25, 0.75].map((fraction) => mix(points[i], point, fraction))),
    points.at(-1),
  ];
  const points = cut(cut(cut(path)));
  const SIDES = 8;
  const rings = points.map((point, i) => {
    const direction = normalize(subtract(points[i + 1] ?? point, points[i - 1] ?? point).slice(0, 3));
    return times(SIDES, (side) => {
      const angle = (side / SIDES) * TAU;
      const normal = add([0, 0, Math.cos(angle)], scale(cross(direction, [0, 0, 1]), Math.sin(angle)));
      return { position: add(point.slice(0, 3), scale(normal, 0.0028)), normal };
    });
  });
  const each = (numbers) => points.flatMap((point) => times(SIDES, () => numbers(point)).flat());
  return {
    ...loft(rings),
    JOINTS_0: each((point) => point.slice(3).map((weight, joint) => (weight ? joint : 0))),
    WEIGHTS_0: each((point) => point.slice(3)),
  };
}

export function lamp() {
  const file = new Document();
  const buffer = file.createBuffer();
  const accessor = (type, numbers, Type = Float32Array) =>
    file.createAccessor('', buffer).setType(type).setArray(Type.from(numbers));
  const material = (name, [color, metalness, roughness]) =>
    file
      .createMaterial(name)
      .setBaseColorFactor([...color, 1])
      .setMetallicFactor(metalness)
      .setRoughnessFactor(roughness);
  const steel = material('Steel', [[0.75, 0.76, 0.78], 1, 0.3]);
  const cloth = material('Cloth', [[0.13, 0.13, 0.14], 0, 0.9]);
  const enamel = material('Enamel', [[0.9, 0.88, 0.82], 0, 0.5]).setEmissiveFactor([0.35, 0.27, 0.14]);
  const glass = material('Bulb', [[1, 0.95, 0.85], 0, 0.2]).setEmissiveFactor([1, 0.85, 0.55]);
  const extension = file.createExtension(KHRMaterialsVariants);
  const finishes = Object.entries(FINISHES).map(([name, finish]) => [
    extension.createVariant(name),
    material(name, finish),
  ]);
  const [[, paint]] = finishes;

  const primitive = ({ indices, ...streams }, surface, morphed) => {
    const made = file
      .createPrimitive()
      .setMaterial(surface)
      .setIndices(accessor('SCALAR', indices, Uint16Array));
    for (const [name, numbers] of Object.entries(streams)) {
      const Type = name === 'JOINTS_0' ? Uint8Array : Float32Array;
      made.setAttribute(name, accessor(name.endsWith('_0') ? 'VEC4' : 'VEC3', numbers, Type));
    }
    if (morphed) {
      const target = file.createPrimitiveTarget('flare');
      for (const name in streams) target.setAttribute(name, accessor('VEC3', subtract(morphed[name], streams[name])));
      made.addTarget(target);
    }
    if (surface !== paint) return made;
    const mappings = extension.createMappingList();
    for (const [variant, finish] of finishes)
      mappings.addMapping(extension.createMapping().addVariant(variant).setMaterial(finish));
    return made.setExtension(extension.extensionName, mappings);
  };
  const meshOf = (...primitives) => primitives.reduce((mesh, each) => mesh.addPrimitive(each), file.createMesh());
  const node = (parent, name, y, mesh = null) => {
    const made = file.createNode(name).setTranslation([0, y, 0]).setMesh(mesh);
    parent.addChild(made);
    return made;
  };
  const turned = (profile, surface, sides) => meshOf(primitive(lathe(profile, sides), surface));

  const scene = file.createScene();
  const base = node(scene, 'Base', 0, turned(puck(0.085, 0, 0.02, 0.007), paint, 48));
  const turntable = node(base, 'Turntable', 0.02, turned(puck(0.014, 0, 0.025, 0.002), steel, 16));
  const lower = node(turntable, 'Lower arm', 0.032, turned(puck(0.0065, 0, LOWER, 0.002), paint, 12));
  const upper = node(lower, 'Upper arm', LOWER, turned(puck(0.0065, 0, UPPER, 0.002), paint, 12));
  const shade = [
    [bell, paint],
    [lining, enamel],
  ].map(([profile, surface]) => primitive(lathe(profile(0)), surface, lathe(profile(0.035))));
  const head = node(upper, 'Shade', UPPER, meshOf(...shade).setWeights([0]));
  node(head, 'Bulb', 0.08, turned([...arc([0, 0], 0.024, 0), ...arc([0, 0], 0.024, 1).slice(1)], glass, 16));
  const hinge = turned(puck(0.016, -0.012, 0.012, 0.004), steel, 20);
  for (const arm of [lower, upper]) node(arm, 'Hinge', 0, hinge).setRotation(about([1, 0, 0], 90));

  const arms = [turntable, lower, upper, head];
  turns(REST).forEach((rotation, joint) => arms[joint].setRotation(rotation));
  const inverses = arms.flatMap((arm) => mat4.invert([], arm.getWorldMatrix()));
  const skin = arms.reduce((made, arm) => made.addJoint(arm), file.createSkin());
  node(scene, 'Cable', 0, meshOf(primitive(cable(arms), cloth))).setSkin(
    skin.setInverseBindMatrices(accessor('MAT4', inverses)),
  );

  for (const [name, poses] of Object.entries(CLIPS)) {
    const clip = file.createAnimation(name);
    const seconds = Object.keys(poses).sort((a, b) => a - b);
    const input = accessor('SCALAR', seconds);
    arms.forEach((arm, joint) => {
      // Flat tangents ease each move in and out.
      const keys = seconds.flatMap((time) => [0, 0, 0, 0, ...turns(poses[time])[joint], 0, 0, 0, 0]);
      const sampler = file
        .createAnimationSampler()
        .setInterpolation('CUBICSPLINE')
        .setInput(input)
        .setOutput(accessor('VEC4', keys));
      clip
        .addSampler(sampler)
        .addChannel(file.createAnimationChannel().setSampler(sampler).setTargetNode(arm).setTargetPath('rotation'));
    });
  }
  return new NodeIO().registerExtensions([KHRMaterialsVariants]).writeBinary(file);
}
