/** Longer names are no typing slips, and would take long to compare. */
const LONGEST = 80;

/** The last three rows of the table of distances. They are kept, since thousands of names may be compared. */
const ROWS = [0, 1, 2].map(() => new Uint8Array(LONGEST * 2 + 1));

/** How many letters must be added, dropped, replaced or swapped to turn one word into the other; `limit` at most. */
function editDistance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) >= limit) return limit;
  for (let j = 0; j <= b.length; j++) ROWS[0][j] = j;
  for (let i = 1; i <= a.length; i++) {
    const row = ROWS[i % 3];
    const above = ROWS[(i + 2) % 3];
    let least = (row[0] = i);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + Number(a[i - 1] !== b[j - 1]));
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], ROWS[(i + 1) % 3][j - 2] + 1);
      least = Math.min(least, row[j]);
    }
    if (least >= limit) return limit;
  }
  return ROWS[a.length % 3][b.length];
}

/** The candidate that `name` is most like, whatever the letter case; nothing if that takes more than `slips` edits. */
export function nearest(
  name: string,
  candidates: Iterable<string>,
  slips = name.length > 4 ? 2 : Math.min(name.length - 1, 1),
): string | undefined {
  const word = name.slice(0, LONGEST).toLowerCase();
  let best: string | undefined;
  let least = slips + 1;
  for (const candidate of candidates) {
    const distance = editDistance(word, candidate.slice(0, LONGEST).toLowerCase(), least);
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

/** The end of a message about an unknown name. */
export const didYouMean = (name: string | undefined): string => (name ? ` Did you mean ${name}?` : '');
