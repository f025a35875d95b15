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
    label: 'Show a product',
    note: 'A model, lit and labelled',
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
    name: 'cad',
    label: 'Inspect a CAD file',
    note: 'A STEP file to cut open and measure',
    title: 'My CAD file',
    markup: `<!-- Drop your own STEP file on this page to see it. -->
<mesh-viewer
  src="flange.step"
  alt="A bolted flange"
  edges
  ruler
  panel="parts explode section"
></mesh-viewer>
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
    name: 'simulation',
    label: 'Show a simulation',
    note: 'A VTK file, coloured and deformed by its values',
    title: 'My simulation',
    markup: `<!-- Drop your own VTK file on this page to see it. -->
<scene-var name="k" value="10" min="0" max="30"></scene-var>
<mesh-viewer
  src="bracket-stress.vtu"
  alt="The stress in a bracket under load"
  color-by="stress"
  legend="Stress (MPa)"
  warp-by="k U"
  edges
></mesh-viewer>
<p><scene-control name="k">Exaggeration</scene-control></p>
`,
  },
  {
    name: 'volume',
    label: 'Show a volume',
    note: 'A medical scan, cut open',
    title: 'My volume',
    markup: `<!-- Drop your own NIfTI or NRRD file on this page to see it. -->
<scene-viewer up="z" alt="A head, cut in half" panel="mode section">
  <scene-volume
    src="phantom.nii.gz"
    section="0 -1 0 0"
    legend="Signal"
  ></scene-volume>
</scene-viewer>
`,
  },
  {
    name: 'scan',
    label: 'Show a laser scan',
    note: 'A point cloud, coloured by class',
    title: 'My scan',
    markup: `<!-- Drop your own LAS or LAZ file on this page to see it. -->
<mesh-viewer
  src="survey.las"
  alt="A hamlet by a river"
  color-by="classification"
  legend="Class"
  point-size="4"
></mesh-viewer>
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
