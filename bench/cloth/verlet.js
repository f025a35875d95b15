// The usual cloth: an object a particle, an object a link, one Verlet step a frame, and many passes over the links.

const STEP = 1 / 60;

class Particle {
  constructor(x, y, z, pinned) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.lastX = x;
    this.lastY = y;
    this.lastZ = z;
    this.weight = pinned ? 0 : 1;
  }

  move(gravity, kept) {
    if (!this.weight) return;
    const { x, y, z } = this;
    this.x += (x - this.lastX) * kept;
    this.y += (y - this.lastY) * kept + gravity * STEP * STEP;
    this.z += (z - this.lastZ) * kept;
    this.lastX = x;
    this.lastY = y;
    this.lastZ = z;
  }
}

class Link {
  constructor(a, b) {
    this.a = a;
    this.b = b;
    this.rest = Math.hypot(b.x - a.x, b.y - a.y, b.z - a.z);
  }

  satisfy() {
    const { a, b } = this;
    const x = b.x - a.x;
    const y = b.y - a.y;
    const z = b.z - a.z;
    const share = (1 - this.rest / Math.sqrt(x * x + y * y + z * z)) / (a.weight + b.weight);
    a.x += x * share * a.weight;
    a.y += y * share * a.weight;
    a.z += z * share * a.weight;
    b.x -= x * share * b.weight;
    b.y -= y * share * b.weight;
    b.z -= z * share * b.weight;
  }
}

/** Columns and rows to each linked neighbour: stretch, shear and bending. */
const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [-1, 1],
  [2, 0],
  [0, 2],
];

/** A square of cloth that starts level, pinned along its first row. */
export class VerletCloth {
  particles = [];
  links = [];

  constructor({ size, segments, gravity, damping, iterations }) {
    this.gravity = gravity;
    this.kept = Math.exp(-damping * STEP);
    this.iterations = iterations;
    const side = segments + 1;
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        this.particles.push(
          new Particle((column / segments - 0.5) * size, 0, (row / segments - 0.5) * size, row === 0),
        );
      }
    }
    this.particles.forEach((particle, i) => {
      for (const [columns, rows] of NEIGHBOURS) {
        const column = (i % side) + columns;
        const other = column >= 0 && column < side && this.particles[i + rows * side + columns];
        if (other && particle.weight + other.weight > 0) this.links.push(new Link(particle, other));
      }
    });
  }

  step() {
    for (const particle of this.particles) particle.move(this.gravity, this.kept);
    for (let pass = 0; pass < this.iterations; pass++) for (const link of this.links) link.satisfy();
  }
}
