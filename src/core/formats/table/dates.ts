const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[-+]\d\d:?\d\d)?)?$/;

export const isDate = (cell: string): boolean => cell[4] === '-' && ISO_DATE.test(cell);

/** Milliseconds since 1970, or NaN. With no zone the time is UTC, so that every reader sees the same figure. */
export function readDate(cell: string): number {
  const [, day, time = '00:00', zone = 'Z'] = ISO_DATE.exec(cell) ?? [];
  // Some engines would take 30 February for a day in March.
  if (new Date(day).getUTCDate() !== Number(day?.slice(8))) return NaN;
  return Date.parse(`${day}T${time}${zone.replace('UTC', 'Z').replace(/(\d\d)(\d\d)/, '$1:$2')}`);
}
