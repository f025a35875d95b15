/** The bytes of a Radiance file with plain pixels. `sky` gives linear RGB for a direction; the middle lies towards +x. */
export function hdrBytes(sky, width = 128) {
  const height = width / 2;
  const bytes = [...new TextEncoder().encode(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`)];
  for (let y = 0.5; y < height; y++) {
    for (let x = 0.5; x < width; x++) {
      const [around, down] = [(x / width - 0.5) * 2 * Math.PI, (y / height) * Math.PI];
      const rgb = sky([Math.cos(around) * Math.sin(down), Math.cos(down), Math.sin(around) * Math.sin(down)]);
      const exponent = Math.floor(Math.log2(Math.max(...rgb) * 1.004)) + 1;
      bytes.push(...rgb.map((value) => Math.round(value * 2 ** (8 - exponent))), exponent + 128);
    }
  }
  return Uint8Array.from(bytes);
}

/** Blue above and brown below, with a broad, warm glow up to the right. */
export function evening([x, y, z]) {
  const glow = 2 * Math.exp(5 * (0.6 * x + 0.64 * y + 0.48 * z - 1));
  return [0.35 - 0.05 * y + glow, 0.38 + 0.12 * y + 0.8 * glow, 0.45 + 0.3 * y + 0.5 * glow];
}

/** With a sun of 2.5° radius, which is what a prefilter finds hardest. */
export function sunny(way) {
  const isSun = -0.48 * way[0] + 0.6 * way[1] + 0.64 * way[2] > 0.999;
  return evening(way).map((value) => value + (isSun ? 150 : 0));
}
