// What a page may style or fill. A test holds these lists to the templates.
const list = (descriptions) => Object.entries(descriptions).map(([name, description]) => ({ name, description }));

const ACCENT = { name: '--meshlight-accent', description: 'Colour of sliders, the progress bar and focus rings.' };

export const VIEWER_STYLING = {
  cssParts: list({
    canvas: 'The picture.',
    panel: 'The panel of controls.',
    progress: 'The track of the progress bar.',
    'progress-bar': 'The filled fraction of the progress bar.',
    poster: 'The image of the `poster` attribute.',
    error: 'The message shown when a file or a shader fails.',
    notice: 'The message about a silent server, or about what dropped files lack.',
    hint: 'The list of keys, shown on keyboard focus, and the hint about the wheel.',
    reset: 'The button that appears once a reader has moved the camera or dragged something.',
    play: 'The play button: in the timeline, or for readers who prefer reduced motion.',
    label: 'The text of a mark’s `label` attribute.',
    leader: 'The line from a label to its point, an SVG path.',
    tick: 'The number at a tick of `<scene-axes>`.',
    'axis-title': 'The title of an axis.',
    legend: 'A colour bar with its title and numbers.',
    'legend-title': 'The title of a colour bar or a key.',
    key: 'The key of a table’s categories and sizes.',
    'legend-item': 'A category in a key: a button that hides and shows it.',
    'legend-size': 'A size in a key.',
    'legend-swatch': 'The dot of a category or a size.',
    'legend-bar': 'The strip of colours in a colour bar.',
    'legend-tick': 'A number on a colour bar.',
    readout: 'The coordinates and the value under the pointer.',
    timeline: 'The bar that `timeline` adds.',
    'view-buttons': 'The group of views that `view-buttons` adds.',
    'standard-view': 'The button of a view such as `front`.',
    'named-view': 'The button of a `<scene-view>`.',
    'full-screen': 'The button for full screen.',
    steps: 'The bar under the picture of a viewer with steps.',
    caption: 'The text of the present step.',
    'step-back': 'The button for the step before.',
    'step-next': 'The button for the next step.',
    'step-count': 'The number of the step, between those buttons.',
    ar: 'The button that `ar` adds.',
    ruler: 'Each of the buttons that `ruler` adds.',
    'ruler-tools': 'The row of those buttons.',
    'ruler-fit': 'The circle or the faces that the ruler has fitted, an SVG group.',
    'ruler-line': 'The ruler’s line, an SVG group.',
    'ruler-reading': 'The ruler’s reading, or its message where nothing fits.',
    crosshair: 'The crosshair with which a reader aims the ruler by keyboard.',
    dimension: 'The text of a `<scene-dimension>`.',
    'dimension-line': 'The lines and arrows of a `<scene-dimension>`, an SVG group.',
    'grid-size': 'The size of a cell of `grid`.',
    'section-handle': 'The knob that drags a section, in a viewer with a panel.',
    probe: 'The arithmetic that `probe` shows.',
    open: 'The button that `droppable` adds.',
  }),
  slots: list({
    '': 'Scene tags, shader scripts, and any HTML to lay over the picture.',
    poster: 'Shown until the first frame, or when drawing is impossible.',
    progress: 'Replaces the progress bar.',
    error: 'Replaces the error message.',
  }),
  cssProperties: [
    ACCENT,
    ...list({
      '--meshlight-background': 'Background of the panel, messages and buttons.',
      '--meshlight-color': 'Colour of the text in the panel, messages and buttons.',
      '--meshlight-font': 'Font family of the panel, messages and buttons.',
      '--meshlight-panel-width': 'Width of the panel.',
    }),
  ],
};

export const CONTROL_STYLING = {
  cssParts: list({
    label: 'The label.',
    input: 'The native input or select.',
    value: 'The number beside a slider.',
    buttons: 'The row of buttons, with its label.',
    button: 'A button with text.',
    swatch: 'A button that shows a colour.',
    chosen: 'The button or swatch that is chosen.',
    problem: 'What is wrong with a formula that the reader has typed.',
  }),
  slots: list({ '': 'The text of the label.' }),
  cssProperties: [ACCENT],
};

export const SCENE_TAG_STYLING = {
  cssParts: [],
  slots: list({ '': 'Scene tags that move with this one, and shader scripts.' }),
  cssProperties: [],
};

export const LABEL_STYLING = { ...SCENE_TAG_STYLING, slots: list({ '': 'The HTML that follows the point.' }) };

export const STEP_STYLING = { ...SCENE_TAG_STYLING, slots: list({ '': 'The caption, or the block’s text.' }) };

export const POINT_STYLING = {
  ...SCENE_TAG_STYLING,
  cssParts: list({ handle: 'The halo round a point that can be moved, which takes the focus.' }),
};

export const NO_STYLING = { cssParts: [], slots: [], cssProperties: [] };
