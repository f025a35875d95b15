import { matchName } from '../../../core/column-names.js';
import { CONSTANTS } from '../../../core/formula/functions.js';
import { isName } from '../../../core/formula/tokens.js';

const MOST_LISTED = 30;

/** What the text of `color-by` means. With neither a name nor a fault, it is a formula. */
export interface Resolved {
  name?: string;
  fault?: string;
  /** The names that a formula may use, each with the value that it stands for. */
  aliases: Map<string, string>;
}

const listed = (names: string[]): string =>
  `${names.slice(0, MOST_LISTED).join(', ')}${names.length > MOST_LISTED ? ' and more' : ''}`;

/** A formula cannot hold "Temp (°C)", so it says Temp, provided that this means only one value. */
export function aliasesOf(names: string[]): Map<string, string> {
  const aliases = new Map(names.map((name) => [name, name]));
  const short = names.map((name) => /^([^([]+)[([].*[)\]]$/.exec(name)?.[1].trim());
  short.forEach((alias, index) => {
    const isFree = alias && isName(alias) && !aliases.has(alias) && !CONSTANTS.has(alias);
    if (isFree && short.indexOf(alias) === short.lastIndexOf(alias)) aliases.set(alias, names[index]);
  });
  return aliases;
}

/** A formula in which the parts of the file's vectors, such as U.x and S.0, are names of their own. */
export const quoteParts = (text: string, names: string[]): string =>
  text.replace(
    /(?:`([^`]+)`|([\p{L}_][\p{L}\d_]*))(\.(?:[xyz]|\d+)\b)?/gu,
    (whole, quoted?: string, plain?: string, part?: string) => {
      const name = `${quoted ?? plain}${part}`;
      return part && names.includes(name) ? `\`${name}\`` : whole;
    },
  );

/** `unusable` are the columns of a table that give no numbers, each with the reason. */
export function resolveName(text: string | null, names: string[], unusable: [string, string][] = []): Resolved {
  const aliases = aliasesOf(names);
  if (text === null) return { aliases };
  const all = [...names, ...unusable.map(([name]) => name)];
  const found = matchName(all, text);
  const usable = found.filter((index) => index < names.length).map((index) => names[index]);
  if (usable.length === 1) return { name: usable[0], aliases };
  if (usable.length) return { fault: `it may mean any of ${listed(usable)}. Give the whole name.`, aliases };
  const words = new Set(found.length || !unusable.length ? [] : text.match(/[\p{L}_][\p{L}\d_]*(?![\p{L}\d_(])/gu));
  const meant = found.length
    ? unusable[found[0] - names.length]
    : unusable.find(([name]) => words.has(name) && !aliases.has(name) && !CONSTANTS.has(name));
  if (!meant) return { aliases };
  const [name, reason] = meant;
  return { fault: `the column "${name}" ${reason}. Those with numbers to colour by are ${listed(names)}.`, aliases };
}
