import { median } from './statistics.js';

const METRICS = {
  bytes: ['gzipped bytes', 'kB'],
  difference: ['mean difference', 'of 255'],
  time: ['time', 'ms'],
  firstTime: ['time of the first', 'ms'],
  readTime: ['time until all is read', 'ms'],
  cpu: ['CPU time', 'ms'],
  memory: ['peak memory', 'MB'],
  addedMemory: ['peak memory over an empty page', 'MB'],
  poseError: ['farthest vertex from three.js’s', '% of the diagonal'],
  freeze: ['longest freeze', 'ms'],
  frame: ['frame time', 'ms'],
  script: ['script time a frame', 'ms'],
  mainThread: ['main thread a frame', 'ms'],
};

/** For these, the other side is only a control, which shows that the measure can tell a wrong result. */
const ERRORS = ['difference', 'poseError'];

const rounded = (number) => number.toLocaleString('en', { maximumSignificantDigits: 3 });

function summary(values, unit) {
  const spread = values.length > 1 ? ` (${rounded(Math.min(...values))}–${rounded(Math.max(...values))})` : '';
  return `${rounded(median(values))} ${unit}${spread}`;
}

function verdict({ atLeast, atMost, ratioAtMost }, ours, ratio, unit) {
  if (atLeast) return { target: `≥ ${rounded(atLeast)}×`, holds: ratio >= atLeast };
  if (ratioAtMost) return { target: `≤ ${rounded(ratioAtMost)}×`, holds: ratio <= ratioAtMost };
  return atMost ? { target: `≤ ${atMost} ${unit}`, holds: ours <= atMost } : { target: '' };
}

/** One line for each of a row's comparisons. */
export function compare(row, samples) {
  return row.comparisons.map((comparison) => {
    const { metric, peer } = comparison;
    const [measure, unit] = METRICS[metric];
    const [ours, theirs] = ['meshlight', peer].map((side) => samples[side].map((sample) => sample[metric]));
    const ratio = median(theirs) / median(ours);
    return {
      work: row.work,
      measure,
      peer,
      ours: summary(ours, unit),
      theirs: summary(theirs, unit),
      ratio: ERRORS.includes(metric) ? '' : `${rounded(ratio)}×`,
      ...verdict(comparison, median(ours), ratio, unit),
    };
  });
}

export function asText({ measure, ours, peer, theirs, ratio, target, holds }) {
  const outcome = target && `, target ${target}: ${holds ? 'holds' : 'FALLS SHORT'}`;
  return `  ${measure}: ${ours}; ${peer} ${theirs}${ratio && `; ${ratio}`}${outcome}`;
}

export function asMarkdown(lines) {
  const heads = ['Work', 'Measure', 'meshlight', 'Against', 'Its figure', 'Ratio', 'Target', 'Holds'];
  const rows = lines.map(({ work, measure, ours, peer, theirs, ratio, target, holds }, index) => {
    const isRepeat = work === lines[index - 1]?.work;
    return [isRepeat ? '' : work, measure, ours, peer, theirs, ratio, target, target && (holds ? 'yes' : '**no**')];
  });
  return [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
