/** What New offers: a scene for each job that is short enough to read at a glance, and a bare one. */
export const STARTERS = [
  {
    name: 'explain',
    label: 'Explain an idea',
    note: 'Points to drag, and what follows from them',
    title: 'My figure',
    markup: `<figure>
  <scene-viewer up="z" alt="Two vectors and their sum">
    <scene-grid size="4"></scene-grid>
    <scene-point name="a" position="1.5 0 0" drag="xy"></scene-point>
    <scene-point name="b" position="0 1 1" drag></scene-point>
    <scene-arrow to="=a" label="a"></scene-arrow>
    <scene-arrow to="=b" label="b"></scene-arrow>
    <scene-arrow to="=a + b" color="#12965b" label="a + b"></scene-arrow>
    <scene-line points="=[a, a + b, b]" dashed line-width="1"></scene-line>
  </scene-viewer>
  <figcaption>
    Drag a and b. The length of their sum is
    <scene-value of="length(a + b)"></scene-value>.
  </figcaption>
</figure>
`,
  },
  {
    name: 'steps',
    label: 'Tell it in steps',
    note: 'Captions with Back and Next',
    title: 'My tour',
    markup: `<mesh-viewer src="chest.glb" alt="A tool chest" ground-shadow>
  <scene-part id="lid" name="Lid" pivot="0 0.15 -0.104">
    <scene-part name="Handle"></scene-part>
  </scene-part>
  <scene-step>Turn it or change a value, and press Add a step.</scene-step>
  <scene-step set="#lid.rotation: -100 0 0" view="iso">The lid opens.</scene-step>
</mesh-viewer>
`,
  },
  {
    name: 'plot',
    label: 'Plot a function',
    note: 'A surface with axes, colours and a slider',
    title: 'My plot',
    markup: `<scene-viewer up="z" alt="A plot of sin(k x) cos(y)">
  <scene-var name="k" value="1" min="0" max="3"></scene-var>
  <scene-axes box labels="x y z">
    <scene-surface
      of="sin(k x) cos(y)"
      range="x: -pi..pi; y: -pi..pi"
      color-by="z"
      legend="height"
    ></scene-surface>
  </scene-axes>
</scene-viewer>
<p><scene-control name="k"></scene-control></p>
`,
  },
  {
    name: 'model',
    label: 'Show a model',
    note: 'A file, lit and labelled',
    title: 'My model',
    markup: `<!-- Drop your own file on this page to see it. -->
<scene-viewer alt="A desk lamp" ground-shadow view-buttons>
  <scene-mesh src="lamp.glb">
    <scene-label position="0.2 0.3 0.05" leader>Shade</scene-label>
  </scene-mesh>
</scene-viewer>
`,
  },
  {
    name: 'assembly',
    label: 'Take an assembly apart',
    note: 'Parts to explode, colour and measure',
    title: 'My assembly',
    markup: `<mesh-viewer
  id="pulley"
  src="pulley.3mf"
  alt="A pulley on its bracket"
  up="z"
  explode="0.5"
  edges
  edge-angle="30"
  panel="parts"
>
  <scene-part name="Pulley" color="#12965b">
    <scene-label position="0 0 36" leader>Pulley</scene-label>
  </scene-part>
</mesh-viewer>
<p><scene-control for="pulley" name="explode"></scene-control></p>
`,
  },
  {
    name: 'blank',
    label: 'Start with a sphere',
    note: 'One tag, and the panel',
    title: 'Untitled',
    markup: '<scene-viewer panel>\n  <scene-sphere></scene-sphere>\n</scene-viewer>\n',
  },
];
