// Writes the demos' models and textures into demo/models. Every run gives the same files.
import { mkdirSync, writeFileSync } from 'node:fs';
import { bracket } from './models/bracket.js';
import { chest } from './models/chest.js';
import { earth } from './models/earth.js';
import { flag, hoistedFlag } from './models/flag.js';
import { flange } from './models/flange.js';
import { grid } from './models/grid.js';
import { headphones } from './models/headphones.js';
import { knob } from './models/knob.js';
import { knot } from './models/knot.js';
import { lamp } from './models/lamp.js';
import { lorenz } from './models/lorenz.js';
import { moon } from './models/moon.js';
import { materialLibrary } from './models/palette.js';
import { phantom } from './models/phantom.js';
import { planet } from './models/planet.js';
import { controlConsole, crate, pillar, reactor } from './models/props.js';
import { pulley } from './models/pulley.js';
import { robotArm } from './models/robot-arm.js';
import { room } from './models/room.js';
import { shard } from './models/shard.js';
import { shell } from './models/shell.js';
import { shellCapture } from './models/shell-capture.js';
import { stressedBracket } from './models/stressed-bracket.js';
import { survey } from './models/survey.js';
import { wave } from './models/wave.js';

/** An OBJ file for each model, and one library with the materials that they use. */
function withMaterials(library, models) {
  const used = new Set(Object.values(models).flatMap((model) => model.materials));
  const files = Object.entries(models).map(([name, model]) => [`${name}.obj`, model.toObj(library)]);
  return { ...Object.fromEntries(files), [library]: materialLibrary(used) };
}

const files = {
  'flag.png': flag(),
  'flag-cloth.png': hoistedFlag(),
  'grid.png': grid(),
  'planet.png': planet(),
  'earth.png': earth(),
  ...moon(),
  'knot.obj': knot(),
  'bracket.stl': bracket(),
  'bracket-stress.vtu': stressedBracket(),
  ...wave(),
  'pulley.3mf': pulley(),
  'knob.3mf': knob(),
  'flange.step': flange(),
  'lamp.glb': await lamp(),
  'chest.glb': await chest(),
  'headphones.glb': await headphones(),
  'robot-arm.glb': await robotArm(),
  'lorenz.csv': lorenz(),
  'phantom.nii.gz': phantom(),
  'survey.las': survey(),
  'shell.ply': shell(),
  'shell.spz': shellCapture(),
  'shard.obj': shard().toObj(),
  ...withMaterials('room.mtl', { room: room() }),
  ...withMaterials('props.mtl', { crate: crate(), pillar: pillar(), console: controlConsole(), reactor: reactor() }),
};

const folder = new URL('../demo/models/', import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, content] of Object.entries(files)) {
  writeFileSync(new URL(name, folder), content);
  console.log(`${name.padEnd(14)} ${(content.length / 1000).toFixed(1).padStart(6)} kB`);
}
