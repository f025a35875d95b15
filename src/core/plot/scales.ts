import { utcTicks } from 'd3-time';
import { ticksOf, type Tick } from './ticks.js';

/** What an axis's numbers stand for, as a table's column says. */
export interface Scale {
  title: string;
  isDate?: boolean;
  /** The categories that stand at 0, 1, 2 and so on. */
  labels?: string[];
}

const raised = (power: number): string => [...String(power)].map((sign) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[+sign] ?? '⁻').join('');

/** `from`, `to` and the ticks' values are logarithms. A short range has ticks between the powers of ten too. */
export function logTicks(from: number, to: number, count: number): Tick[] {
  const [low, high] = [Math.min(from, to) - 1e-9, Math.max(from, to) + 1e-9];
  const stride = Math.max(Math.ceil((high - low) / (count + 2)), 1);
  const isPlain = low > -4 && high < 6;
  for (const multiples of [[1], [1, 2, 5]]) {
    const ticks: Tick[] = [];
    for (let power = Math.floor(low / stride) * stride; power <= high; power += stride) {
      for (const times of multiples) {
        const value = power + Math.log10(times);
        const text = isPlain
          ? String(Number(`${times}e${power}`))
          : `${times > 1 ? `${times}×` : ''}10${raised(power)}`;
        if (value >= low && value <= high) ticks.push({ value, text });
      }
    }
    if (ticks.length >= 3 || high - low > 2) return ticks;
  }
  return ticksOf(10 ** from, 10 ** to, count).map(({ value, text }) => ({ value: Math.log10(value), text }));
}

/** Round dates in UTC, in ISO order. Each shows no more than tells it from its neighbours. */
export function dateTicks(from: number, to: number, count: number): Tick[] {
  const dates = utcTicks(new Date(Math.min(from, to)), new Date(Math.max(from, to)), Math.min(count, 4));
  const texts = dates.map((date) => date.toISOString());
  const zero = '0000-01-01T00:00:00.000Z';
  const end =
    [4, 7, 10, 16, 19].find((length) => texts.every((text) => text.slice(length) === zero.slice(length))) ?? 23;
  const isNewDay = (index: number): boolean => texts[index].slice(0, 10) !== texts[index - 1]?.slice(0, 10);
  return dates.map((date, index) => ({
    value: +date,
    text: texts[index].slice(isNewDay(index) ? 0 : 11, end).replace('T', ' '),
  }));
}

/** An axis has a line for no more categories than this. */
const MOST_CATEGORY_TICKS = 30;

export function ticksOn(scale: Scale | undefined, isLog: boolean, from: number, to: number, count: number): Tick[] {
  if (!scale?.labels) return (scale?.isDate ? dateTicks : isLog ? logTicks : ticksOf)(from, to, count);
  const stride = Math.ceil(scale.labels.length / MOST_CATEGORY_TICKS);
  return scale.labels.flatMap((text, value) =>
    (value - from) * (value - to) <= 0 && value % stride === 0 ? { value, text } : [],
  );
}
