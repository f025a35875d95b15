import { describeAttributes, elements, events, tables, viewerMembers } from './describe.js';
import { parameterList } from './signatures.js';
import { readDeclaration } from './source.js';
import { CONTROL_STYLING, POINT_STYLING, VIEWER_STYLING } from './styling.js';

const code = (text) => `\`${text}\``;
const tagOf = ({ tag }) => code(`<${tag}>`);
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (heads, rows) => [heads, heads.map(() => '---'), ...rows].map(row).join('\n');

function allowed({ kind, options, integer, length, uniform, min, max }) {
  if (kind === 'choice') return options.map(code).join(', ');
  const range = !Number.isFinite(min) ? '' : !Number.isFinite(max) ? `, from ${min}` : `, ${min} to ${max}`;
  if (kind === 'number') return `${integer ? 'integer' : 'number'}${range}`;
  if (kind === 'vector') return `${uniform ? '1 or ' : ''}${length} numbers${range}`;
  return { color: 'CSS colour', points: 'list of points', value: 'number, vector or boolean' }[kind] ?? kind;
}

const attributeTable = (attributes) =>
  table(
    ['Attribute', 'Value', 'Default', 'Meaning'],
    attributes.map(({ name, param, defaultText, description }) => [
      code(name),
      allowed(param),
      defaultText && param.kind !== 'boolean' ? code(defaultText) : '',
      description,
    ]),
  );

function nameOf(member, owner) {
  if (member.name === 'constructor') return `new ${owner}(${parameterList(member)})`;
  if (member.kind === 'field') return `${member.name}${member.optional ? '?' : ''}`;
  return `${member.static ? `${owner}.` : ''}${member.name}(${parameterList(member)})`;
}

const memberTable = (members, owner) =>
  table(
    ['Name', 'Gives', 'Meaning'],
    members.map((member) => [
      code(nameOf(member, owner)),
      member.type && member.type !== 'void' ? code(member.type) : '',
      member.description,
    ]),
  );

const namedTable = (head, entries) =>
  table(
    [head, 'Meaning'],
    entries.map(({ name, description }) => [name ? code(name) : '(default)', description]),
  );

const stylingTables = ({ cssParts, slots, cssProperties }) => [
  namedTable('Part', cssParts),
  namedTable('Slot', slots),
  namedTable('Custom property', cssProperties),
];

const sameRow = (a, b) => attributeTable([a]) === attributeTable([b]);
const without = (attributes, others) => attributes.filter((one) => !others.some((other) => sameRow(one, other)));
const hasAll = (attributes, group) => group.every(({ name }) => attributes.some((one) => one.name === name));

const transform = describeAttributes(tables.transformParams);
const GROUPS = {
  Viewer: describeAttributes(tables.viewerParams),
  Surface: without(describeAttributes(tables.surfaceParams), transform),
  Transform: transform,
};

/** A preset viewer is described with the scene tag whose attributes it has. */
const PRESETS = {
  'scene-sphere': 'sphere-viewer',
  'scene-mesh': 'mesh-viewer',
  'scene-particles': 'particle-viewer',
};

function tagSection(element) {
  const preset = elements.find(({ tag }) => tag === PRESETS[element.tag]);
  const groups = Object.keys(GROUPS).filter((name) => hasAll(element.attributes, GROUPS[name]));
  const inGroups = [...groups, ...(preset ? ['Viewer'] : [])].flatMap((name) => GROUPS[name]);
  const both = preset ? [element, preset] : [element];
  const own = without([...element.attributes, ...without(preset?.attributes ?? [], element.attributes)], inGroups).map(
    (attribute) => {
      const owners = both.filter(({ attributes }) => hasAll(attributes, [attribute]));
      const only = owners.length < both.length ? ` Only on ${tagOf(owners[0])}.` : '';
      return { ...attribute, description: attribute.description + only };
    },
  );
  const members = element.members.filter((member) => !viewerMembers.includes(member));
  const link = (name) => `[${name.toLowerCase()}](#${name.toLowerCase()}-attributes)`;
  return [
    `### ${both.map(tagOf).join(' and ')}`,
    [
      element.description,
      groups.length && `It takes the ${groups.map(link).join(' and ')} attributes.`,
      preset &&
        `${tagOf(preset)} is ${preset.description.replace(/^A/, 'a')} It adds the ${link('Viewer')} attributes.`,
    ]
      .filter(Boolean)
      .join(' '),
    own.length && attributeTable(own),
    members.length && memberTable(members),
  ];
}

const TYPES = {
  'core/index.ts': ['ParseOptions'],
  'core/geometry/uv-sphere.ts': ['UvSphereOptions'],
  'core/geometry/icosphere.ts': ['IcosphereOptions'],
  'core/geometry/mesh.ts': ['MeshArrays', 'MeshColor'],
  'core/geometry/topology.ts': ['MeshMode'],
  'core/geometry/measure.ts': ['Measurements'],
  'core/geometry/model-parts.ts': ['ModelPart'],
  'core/geometry/types.ts': ['Model', 'ModelNode', 'ModelMesh', 'VertexStreams', 'Part'],
  'core/geometry/file-material.ts': ['FileMaterial'],
  'core/scene/loaded-model.ts': ['ModelAnimation'],
  'gl/frame.ts': ['Stats'],
  'elements/events.ts': ['PickResult'],
  'elements/export/options.ts': ['PictureOptions', 'VideoOptions'],
  'elements/uniforms.ts': ['Uniforms'],
};

function typeSection(file, name) {
  const { description, type, members } = readDeclaration(file, name);
  const fields = members?.map((member) => [code(nameOf(member)), code(member.type), member.description]);
  return [`### ${code(name)}`, description, fields ? table(['Field', 'Type', 'Meaning'], fields) : code(type)];
}

/** The text of docs/reference.md. */
export function reference() {
  const mesh = readDeclaration('core/geometry/mesh.ts', 'Mesh');
  const functions = [
    readDeclaration('core/index.ts', 'parseMesh'),
    readDeclaration('core/index.ts', 'parseModel'),
    readDeclaration('core/index.ts', 'measure'),
    readDeclaration('core/geometry/uv-sphere.ts', 'uvSphere'),
    readDeclaration('core/geometry/icosphere.ts', 'icosphere'),
  ];
  const eventRows = events.map(({ name, type, description }) => [
    code(name),
    code(type.replace(/^CustomEvent<(.*)>$/, '$1')),
    description,
  ]);
  const blocks = [
    '# Reference',
    '<!-- Generated from the source by `npm run docs`. -->',
    'Every attribute has a camelCase property. Vectors are `"x y z"` or `[x, y, z]`, angles are degrees and times are\n' +
      'seconds. A boolean is on while its attribute is present, and not `"false"`. A number out of range is clamped, and an unreadable value\n' +
      'gives the default, each with a console warning. Removing an attribute restores its default. Any number, vector, list of\n' +
      'points or boolean may be a [formula](formulas.md).',
    '## Tags',
    elements
      .filter(({ tag }) => !Object.values(PRESETS).includes(tag))
      .sort((a, b) => (b.tag in PRESETS) - (a.tag in PRESETS))
      .map(tagSection),
    '## Shared attributes',
    Object.entries(GROUPS).map(([name, attributes]) => [`### ${name} attributes`, attributeTable(attributes)]),
    '## Members of every viewer',
    memberTable(viewerMembers),
    '## Events',
    table(['Event', '`detail`', 'Meaning'], eventRows),
    '## Styling',
    [
      '### Viewers',
      stylingTables(VIEWER_STYLING),
      '### Controls',
      stylingTables(CONTROL_STYLING),
      '### Points',
      namedTable('Part', POINT_STYLING.cssParts),
    ],
    '## Core',
    'From `meshlight/core`, which needs no DOM, and from `meshlight`.',
    memberTable(functions),
    ['### `Mesh`', mesh.description, memberTable(mesh.members, 'Mesh')],
    '## Types',
    Object.entries(TYPES).map(([file, names]) => names.map((name) => typeSection(file, name))),
  ];
  return `${blocks.flat(Infinity).filter(Boolean).join('\n\n')}\n`;
}
