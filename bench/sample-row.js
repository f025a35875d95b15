const DEFAULT_TOLERANCE = 0.1;

function checkSameWork({ tolerance = DEFAULT_TOLERANCE, drawsLess }, round) {
  const expected = round.meshlight.proof;
  for (const [side, { proof }] of Object.entries(round)) {
    if (!(proof > 0)) throw new Error(`${side} made nothing.`);
    if (side !== drawsLess && Math.abs(proof / expected - 1) > tolerance) {
      throw new Error(`${side} did other work than meshlight: its proof is ${proof}, and ours ${expected}.`);
    }
  }
}

/** Runs the sides in turn, reversing the order each round so that a drift in the machine's speed favours none. */
export async function sampleRow(row, rounds) {
  const sides = Object.entries(await row.sides());
  const samples = Object.fromEntries(sides.map(([side]) => [side, []]));
  for (let left = row.samples ?? rounds; left > 0; left--, sides.reverse()) {
    const round = {};
    for (const [side, takeSample] of sides) {
      round[side] = await takeSample().catch((error) => Promise.reject(new Error(`${side}: ${error.message}`)));
      samples[side].push(round[side]);
    }
    checkSameWork(row, round);
  }
  return samples;
}
