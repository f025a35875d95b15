import type { Vec3 } from '../geometry/types.js';
import { choice, color, flag, folder, integer, number, text, vector } from './kinds.js';
import type { Param } from './param.js';
import { LIGHT_INTENSITY } from './viewer-tables.js';

export const transformParams = folder('Transform', {
  position: vector([0, 0, 0], 'Place in the parent.'),
  rotation: vector([0, 0, 0], 'Degrees about x, then y, then z.'),
  scale: vector([1, 1, 1], 'One factor, or one for each axis.', { uniform: true }),
  spin: vector([0, 0, 0], 'Degrees a second about each axis, added to the rotation.'),
  hidden: flag('Leaves it and its children out of the picture.'),
});

const fragmentShaderParams = {
  fragmentShader: text('GLSL with a shade() function.'),
  uniforms: text('Values for the shaders’ uniforms, as "height: 0.5; tint: red".'),
};

const colorParam = (suggested: string): Param<string | null> => ({
  ...color(null, 'Replaces a file’s own colours, and multiplies a texture.', suggested),
  folder: 'Surface',
});

export const surfaceParams = {
  color: colorParam('#6fa3ef'),
  ...folder('Surface', {
    wireframe: flag('Edges only, far side included.'),
    edges: flag('Edges over the shaded surface.'),
    shading: choice(['smooth', 'flat', 'unlit', 'normals', 'uv'], 'How the surface is coloured.'),
    opacity: number(1, 'From see-through to solid.', { min: 0, max: 1 }),
    showNormals: flag('A short line along each vertex normal.'),
    texture: text('URL of an image for the surface.'),
  }),
  ...folder('Lines', {
    lineWidth: number(1, 'Width of lines in CSS pixels.', { min: 0, max: 100, slider: [0, 8] }),
    lineColor: color(null, 'Colour of lines. Unset, it suits the surface.', '#14213d'),
  }),
  vertexShader: text('GLSL with a displace() function.'),
  ...fragmentShaderParams,
  ...transformParams,
};

export const sphereParams = {
  ...folder('Shape', {
    kind: choice(['uv', 'ico'], 'Rings and segments, or a subdivided icosahedron.'),
    segments: integer(20, 'Steps round the equator.', { min: 3, max: 2048, slider: [3, 128], when: ['kind', 'uv'] }),
    rings: integer(20, 'Steps from pole to pole.', { min: 2, max: 2048, slider: [2, 128], when: ['kind', 'uv'] }),
    subdivisions: integer(3, 'Times each triangle is split in four.', { min: 0, max: 8, when: ['kind', 'ico'] }),
    radius: number(1, 'Radius.', { min: 1e-6, slider: [0.1, 2] }),
  }),
  ...surfaceParams,
};

export const meshParams = {
  ...folder('Shape', {
    src: text('URL of an OBJ, STL, PLY, glTF or GLB file.'),
    up: choice(['y', 'z'], 'The axis that is up in the file.'),
    creaseAngle: number(null, 'Edges sharper than this stay sharp. Unset, the file’s normals are kept.', {
      min: 0,
      max: 180,
      suggested: 30,
    }),
    pointSize: number(3, 'Diameter of points in CSS pixels.', { min: 0.1, max: 64, slider: [1, 16] }),
    section: {
      ...vector(null, 'A plane, "nx ny nz d": what has n·p > d is cut away.'),
      length: 4,
      suggested: [0, 0, 0, 0],
    } as Param<[...Vec3, number] | null>,
  }),
  ...surfaceParams,
  color: colorParam('#cdd6e4'),
};

export const fitParams = folder('Shape', { fit: flag('Centres the model and scales it to half-diagonal 1.') });

const sheetParams = folder('Shape', {
  width: number(2, 'Size along x.', { min: 1e-6, slider: [0.1, 10] }),
  depth: number(2, 'Size along z.', { min: 1e-6, slider: [0.1, 10] }),
});

export const planeParams = {
  ...sheetParams,
  ...folder('Shape', { segments: integer(1, 'Cells along each side.', { min: 1, max: 2048, slider: [1, 128] }) }),
  ...surfaceParams,
  color: colorParam('#d5d9e0'),
};

const CLOTH_SIZE = { min: 0.01, max: 1000 };

export const clothParams = {
  width: { ...sheetParams.width, ...CLOTH_SIZE },
  depth: { ...sheetParams.depth, ...CLOTH_SIZE },
  ...folder('Shape', {
    segments: integer(32, 'Cells along each side.', { min: 1, max: 128, slider: [2, 64] }),
    pins: choice(['two-corners', 'none', 'corners', 'edge'], 'What is held; the edge and its corners are at −z.'),
  }),
  ...folder('Physics', {
    gravity: vector([0, -9.81, 0], 'Acceleration, in the axes of the world.', { min: -100, max: 100 }),
    wind: vector([0, 0, 0], 'Velocity of the air, in the axes of the world.', { min: -50, max: 50 }),
    stiffness: number(1, 'Resistance to stretch and shear.', { min: 0, max: 1 }),
    bending: number(0.1, 'Resistance to folding.', { min: 0, max: 1 }),
    friction: number(0.5, 'Grip on spheres and planes.', { min: 0, max: 1 }),
  }),
  ...surfaceParams,
  color: colorParam('#e2654f'),
};

export const lightParams = {
  ...transformParams,
  ...folder('Light', {
    position: vector([2, 3, 3], 'Place in the parent.'),
    intensity: number(200, 'Power, spread over a sphere.', LIGHT_INTENSITY),
    color: color('white', 'Colour of the light.'),
    marker: flag('Shows a bulb that can be dragged.'),
  }),
};

export const particleParams = {
  ...folder('Emitter', {
    count: integer(6000, 'How many particles.', { min: 0, max: 2e6, slider: [0, 1e5] }),
    lifetime: number(2, 'Seconds that each lives.', { min: 0.001, max: 1e5, slider: [0.1, 10] }),
    stagger: number(null, 'Births are spread over this long. Unset, the lifetime.', {
      min: 0,
      max: 1e5,
      slider: [0, 10],
    }),
    once: flag('Particles stay dead at the end of their life.'),
    seed: integer(1, 'Picks another random pattern.', { slider: [0, 100] }),
  }),
  ...folder('Motion', {
    speed: number(4, 'Speed at birth.', { min: 0, slider: [0, 12] }),
    direction: vector([0, 1, 0], 'Axis of the cone.'),
    spread: number(11, 'Half-angle of the cone.', { min: 0, max: 180 }),
    variation: number(0.14, 'Share of the speed that chance may take away.', { min: 0, max: 1 }),
    gravity: vector([0, -3.7, 0], 'Acceleration, in the axes of the parent.'),
    tumble: number(0, 'Degrees a second that mesh particles turn, each about its own axis.', { slider: [0, 360] }),
  }),
  ...folder('Look', {
    size: number(0.04, 'Diameter in world units.', { min: 0, slider: [0, 0.3] }),
    color: color(null, 'Colour at birth.', '#1f6fff'),
    colorEnd: color(null, 'Colour at the end of life; give it an alpha to fade. Unset, the colour.', '#35d6c860'),
    blend: choice(['normal', 'add'], 'Whether particles cover each other or add up.'),
    texture: text('URL of an image for each particle.'),
    src: text('URL of a mesh for each particle.'),
  }),
  ...fragmentShaderParams,
  ...transformParams,
};

export const labelParams = { position: transformParams.position, hidden: transformParams.hidden };
