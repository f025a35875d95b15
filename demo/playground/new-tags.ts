import { tagsByName } from '../allow-list.js';

// What the Add menu writes for each tag.

/** What a new tag must fit in with. */
export interface Setting {
  zUp: boolean;
  /** A place in the row along x that no sibling has. */
  position: string;
  /** A variable that is a number, if the scene has one. */
  variable?: string;
  /** A part of the model that no tag names yet. */
  part: string;
  /** The first of these that is not yet a `name`. */
  unusedName(...names: string[]): string;
}

/** The attributes of a tag, and what is inside it. */
type Recipe = (setting: Setting) => [attributes: string, inside?: string];

const solid =
  (attributes: string): Recipe =>
  ({ position, zUp }) => [`position="${position}" ${zUp ? 'rotation="90 0 0" ' : ''}${attributes}`];

const raised = ({ zUp }: Setting, across: number, height: number): string =>
  zUp ? `${across} 0 ${height}` : `${across} ${height} 0`;

const RECIPES: Record<string, Record<string, Recipe>> = {
  Shapes: {
    'scene-sphere': ({ position }) => [`position="${position}" radius="0.5" color="#2f7bf5"`],
    'scene-box': ({ position }) => [`position="${position}" size="1" color="#f08a4b"`],
    'scene-cylinder': solid('radius="0.5" height="1" color="#12965b"'),
    'scene-cone': solid('radius="0.5" height="1" color="#e5484d"'),
    'scene-torus': solid('radius="0.45" tube="0.15" color="#8e5bd9"'),
    'scene-plane': (setting) => [
      `position="${raised(setting, 0, -1)}" ${setting.zUp ? 'rotation="90 0 0" ' : ''}width="4" depth="4" color="#9aa5b8"`,
    ],
    'scene-polygon': () => ['points="0 0 0, 2 0 0, 0 1.5 1.5" color="#2f7bf5" opacity="0.5"'],
    'scene-group': ({ position }) => [`position="${position}"`, '<scene-box size="0.6"></scene-box>'],
    'scene-repeat': () => [
      'range="i: 1..8"',
      '<scene-sphere position="=(2 cos(i pi/4), 2 sin(i pi/4), 0)" radius="0.25" color="=hsl(45 i, 70, 55)"></scene-sphere>',
    ],
  },
  Marks: {
    'scene-point': (setting) => {
      const name = setting.unusedName('p', 'q', 's');
      return [`name="${name}" position="${raised(setting, 1, 1)}" drag label="${name}"`];
    },
    'scene-arrow': (setting) => [`from="0 0 0" to="${raised(setting, 1.5, 1.5)}" label="v"`],
    'scene-line': (setting) => [`points="-1.5 0 0, ${raised(setting, 0, 1.5)}, 1.5 0 0"`],
    'scene-angle': (setting) => [`at="0 0 0" from="1 0 0" to="${raised(setting, 1, 1)}" radius="1.2" label="θ"`],
    'scene-label': () => ['leader', 'A label'],
    'scene-dimension': (setting) => [`from="${raised(setting, -1, 1.2)}" to="${raised(setting, 1, 1.2)}"`],
  },
  Plots: {
    'scene-surface': ({ zUp }) => {
      const [across, up] = zUp ? 'yz' : 'zy';
      return [`of="cos(2x) cos(2${across}) / 2" range="x: -2..2; ${across}: -2..2" color-by="${up}"`];
    },
    'scene-curve': ({ zUp }) => [
      `of="(1.5 cos(t), ${zUp ? '1.5 sin(t), t / 10' : 't / 10, 1.5 sin(t)'})" range="t: -3pi..3pi"`,
    ],
    'scene-field': () => ['of="(-y, x, 0)" range="x: -2..2; y: -2..2"'],
    'scene-scatter': () => ['src="lorenz.csv" columns="x/20, y/20, z/20" color-by="speed"'],
    'scene-volume': () => ['of="exp(-x^2 - 2y^2 - 3z^2)" range="x: -2..2; y: -2..2; z: -2..2" density="10"'],
    'scene-axes': () => ['labels="x y z"'],
    'scene-grid': () => ['size="4" step="0.5"'],
  },
  Variables: {
    'scene-var': (setting) => [`name="${setting.unusedName('k', 'm', 'n')}" value="1" min="0" max="2"`],
    'scene-control': ({ variable }) => [`name="${variable}"`],
    'scene-value': ({ variable }) => [`of="${variable}"`],
  },
  Models: {
    'scene-mesh': ({ position }) => [`src="lamp.glb" fit position="${position}"`],
    'scene-part': ({ part }) => [`name="${part}" color="#e5484d"`],
  },
  'Light and motion': {
    'scene-light': ({ zUp }) => [`kind="sun" direction="${zUp ? '-1 1 -2' : '-1 -2 -1'}" shadows`],
    'scene-view': (setting) => [
      `name="${setting.unusedName('side', 'detail')}" camera-position="${raised(setting, 6, 2)}" camera-target="0 0 0"`,
    ],
    'scene-step': () => ['view="top"', 'Seen from above.'],
    'scene-particles': ({ position, zUp }) => [`position="${position}" ${zUp ? 'rotation="90 0 0" ' : ''}count="500"`],
    'scene-cloth': (setting) => [
      `position="${raised(setting, 0, 1.5)}" ${setting.zUp ? 'rotation="90 0 0" ' : ''}color="#e5484d"`,
    ],
  },
  Viewers: {
    'scene-viewer': () => ['', '<scene-box></scene-box>'],
    'mesh-viewer': () => ['src="pulley.3mf" up="z"'],
    'sphere-viewer': () => ['color="#2f7bf5"'],
    'particle-viewer': () => ['count="500"'],
  },
};

const withoutRecipe = [...tagsByName.keys()].filter((name) => !Object.values(RECIPES).some((group) => name in group));

/** By the group of the menu. A tag that has no recipe is added bare. */
export const NEW_TAGS: typeof RECIPES = {
  ...RECIPES,
  ...(withoutRecipe.length && { More: Object.fromEntries(withoutRecipe.map((name) => [name, () => ['']])) }),
};

export function markupOf(name: string, setting: Setting): string {
  const recipe = Object.values(NEW_TAGS).find((group) => name in group)![name];
  const [attributes, inside = ''] = recipe(setting);
  return `<${`${name} ${attributes}`.trim()}>${inside.startsWith('<') ? `\n  ${inside}\n` : inside}</${name}>`;
}
