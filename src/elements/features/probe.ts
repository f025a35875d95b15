import { css, html, nothing, render, type TemplateResult } from 'lit';
import { decodeSrgb, encodeSrgb, toHex } from '../../core/color.js';
import type { Vec3 } from '../../core/geometry/types.js';
import { along } from '../../core/math.js';
import { explainLighting, toLightFrom, type LightTerm } from '../../core/scene/lighting.js';
import { cancelFrame, requestFrame } from '../../gl/frame-loop.js';
import type { View } from '../../gl/frame.js';
import { pick, type Hit, type Spot } from '../../gl/pick.js';
import { unshadowedAt } from '../../gl/shadows-at.js';
import { listen } from '../dom.js';
import type { Painter } from '../viewer/painter.js';
import type { Surroundings } from '../viewer/surroundings.js';
import { addOverlay, type Feature } from './feature.js';

export interface ProbeHost extends Element {
  readonly canvas?: HTMLCanvasElement;
  readonly surroundings: Surroundings;
  readonly painter: Painter;
}

const MAX_COLUMNS = 4;

const styles = css`
  [part='probe'] {
    top: 8px;
    left: 8px;
    position: absolute;
    pointer-events: none;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  [part='probe'].low {
    top: auto;
    bottom: 8px;
  }
  [part='probe'] table {
    border-spacing: 0;
    font: inherit;
    color: inherit;
  }
  [part='probe'] th {
    padding: 0 10px 0 0;
    font-weight: normal;
    text-align: left;
    opacity: 0.8;
  }
  [part='probe'] td {
    padding: 0;
    white-space: pre;
  }
  .swatch {
    display: inline-block;
    width: 0.9em;
    height: 0.9em;
    margin-left: 6px;
    vertical-align: -0.1em;
    outline: 1px solid #fff6;
  }
  .rays {
    fill: none;
    stroke-linecap: round;
    stroke-width: 2;
    filter: drop-shadow(0 0 1px #000);
  }
`;

const numbers = (values: number[], digits = 3): string =>
  values
    .map((value) =>
      value
        .toFixed(digits)
        .replace(/^-(0\.0*)$/, '$1')
        .replace('Infinity', '∞'.padEnd(digits + 2)),
    )
    .join('  ');

const inStudio = ({ material }: Hit, { lighting }: View): boolean =>
  !!material?.physical && !lighting.environment && lighting.usesStudio;

/** The studio takes the place of the built-in light. */
const lightsOn = (hit: Hit, view: View): View['lights'] => view.lights.slice(inStudio(hit, view) ? 1 : 0);

/** All that makes the pixel differ from albedo × light, by name. Where there is any, those rows would not add up. */
function beyondLambert(hit: Hit, view: View): [string, string][] {
  const { physical, emissive, maps } = hit.material ?? {};
  const { environment, settings } = view.lighting;
  const factor = (name: 'metalness' | 'roughness', fallback: number): string | undefined =>
    physical && numbers([physical[name] ?? fallback]) + (maps?.[name] ? ' × map' : '');
  const rows = {
    metalness: factor('metalness', 0),
    roughness: factor('roughness', 0.5),
    'ambient occlusion': settings.ambientOcclusion > 0 && numbers([settings.ambientOcclusion]),
    'normal map': maps?.normal && 'yes',
    emissive: emissive && numbers(emissive.slice(0, 3).map(decodeSrgb)),
    environment: (environment ?? inStudio(hit, view)) && `× ${numbers([settings.environmentIntensity])}`,
    exposure: settings.exposure !== 1 && numbers([settings.exposure]),
    'tone mapping':
      settings.toneMapping === 'auto' ? physical && 'neutral' : settings.toneMapping !== 'none' && settings.toneMapping,
  };
  return Object.entries(rows).filter((row): row is [string, string] => !!row[1]);
}

function readout(hit: Hit, view: View, allUnshadowed: number[]): TemplateResult {
  const { position, normal, albedo, shown } = hit;
  const { ambient } = view;
  const lights = lightsOn(hit, view);
  const unshadowed = allUnshadowed.slice(view.lights.length - lights.length);
  const { terms, sum } = explainLighting(position, normal, lights, ambient, unshadowed);
  // By what they would give unshadowed, so that a light keeps its column in its shadow.
  const strength = (index: number): number => terms[index].falloff * Math.max(terms[index].facing, 0);
  const strongest = [...terms.keys()].sort((a, b) => strength(b) - strength(a)).slice(0, MAX_COLUMNS);
  const listed = terms.filter((_, index) => strongest.includes(index));
  const row = (name: string, value: unknown): TemplateResult =>
    html`<tr>
      <th scope="row">${name}</th>
      <td>${value}</td>
    </tr>`;
  const termRow = (name: string, term: keyof LightTerm): TemplateResult =>
    row(name, numbers(listed.map((each) => each[term])));
  const linear = albedo!.map((channel, index) => decodeSrgb(channel) * sum[index]);
  const swatch = html`<span class="swatch" .style=${`background:${toHex([...shown!, 1])}`}></span>`;
  const lightRows = [
    termRow('n·l', 'facing'),
    termRow('distance', 'distance'),
    termRow('falloff', 'falloff'),
    lights.some(({ kind }) => kind === 'spot') ? termRow('in cone', 'cone') : nothing,
    unshadowed.length ? termRow('unshadowed', 'unshadowed') : nothing,
  ];
  const albedoRow = row('albedo', numbers(albedo!.map(decodeSrgb)));
  const beyond = beyondLambert(hit, view);
  const shadingRows = beyond.length
    ? [albedoRow, beyond.map(([name, value]) => row(name, value))]
    : [
        row('light', numbers(sum)),
        albedoRow,
        row('albedo × light', numbers(linear)),
        row('to sRGB', numbers(linear.map((channel) => encodeSrgb(Math.min(channel, 1))))),
      ];
  return html`<table>
    ${[
      row('normal', numbers(normal)),
      lights.length ? lightRows : nothing,
      shadingRows,
      row('colour', html`rgb(${shown!.map((channel) => Math.round(channel * 255)).join(', ')})${swatch}`),
    ]}
  </table>`;
}

/** The normal in white, and the direction to each light in amber. */
function rays(hit: Hit, view: View, [width, height]: number[]): TemplateResult {
  const { camera, list } = view;
  const at = (point: Vec3): string | undefined =>
    camera
      .project(point)
      ?.map((fraction, axis) => fraction * [width, height][axis])
      .join();
  const length = list.extent.radius * 0.35;
  const ray = (direction: Vec3): string => {
    const end = at(along(hit.position, direction, length / Math.hypot(...direction)));
    return end ? `M${at(hit.position)}L${end}` : '';
  };
  const toLights = lightsOn(hit, view)
    .slice(0, MAX_COLUMNS)
    .map((light) => ray(toLightFrom(hit.position, light)));
  return html`<svg class="layer rays" aria-hidden="true">
    <path stroke="#ffc247" d=${toLights.join('')} />
    <path stroke="#fff" d=${ray(hit.normal)} />
  </svg>`;
}

/** Shows the lighting arithmetic under the pointer or, for a reader at the keyboard, at the middle of the picture. */
export function attach(viewer: ProbeHost): Feature {
  const { painter, surroundings } = viewer;
  const canvas = viewer.canvas!;
  const overlay = addOverlay(viewer, 'features', styles);
  let pointer: Spot | undefined;

  function show(): boolean {
    const { view, error } = painter;
    const spot: Spot | undefined = pointer ?? (canvas.matches(':focus-visible') ? [0.5, 0.5] : undefined);
    // The middle of the pixel, so that the numbers are that pixel's own.
    const middle =
      view &&
      (spot?.map(
        (fraction, axis) =>
          (Math.floor(fraction * [view.width, view.height][axis]) + 0.5) / [view.width, view.height][axis],
      ) as Spot);
    const hit = middle && !error && pick(view, middle, true);
    const low = hit && middle[0] * surroundings.size[0] < 240 && middle[1] < 0.5;
    const content =
      hit &&
      html`${rays(hit, view, surroundings.size)}
        <div part="probe" class="chip ${low ? 'low' : ''}">${readout(hit, view, unshadowedAt(view, middle))}</div>`;
    render(content || nothing, overlay.element);
    return false;
  }

  const point = (event: PointerEvent): void => {
    pointer = [event.offsetX / surroundings.size[0], event.offsetY / surroundings.size[1]];
    requestFrame(show);
  };
  const stops = [
    listen(canvas, 'pointermove', point),
    listen(canvas, 'pointerdown', point),
    listen(canvas, 'pointerleave', (event: PointerEvent) => {
      // A finger has to lift before its reader can see anything.
      if (event.pointerType !== 'touch') pointer = undefined;
      requestFrame(show);
    }),
    listen(canvas, 'focus', () => requestFrame(show)),
    listen(canvas, 'blur', () => requestFrame(show)),
  ];
  painter.watchers.add(show);
  return {
    dispose() {
      for (const stop of stops) stop();
      painter.watchers.delete(show);
      cancelFrame(show);
      overlay.remove();
    },
  };
}
