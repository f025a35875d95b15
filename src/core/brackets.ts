/** The text with `_` in place of all that stands within round brackets, so that it can be split where it is not. */
export function maskBrackets(text: string): string {
  let depth = 0;
  return text.replace(/[^]/g, (sign) => ((depth += +(sign === '(') - +(sign === ')')) > 0 ? '_' : sign));
}
