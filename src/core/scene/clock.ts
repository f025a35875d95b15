/** The time of a scene, in seconds. It is read off the wall clock, so it needs no frames to run. */
export class Clock {
  #time = 0;
  #runningSince?: number;

  get running(): boolean {
    return this.#runningSince !== undefined;
  }

  set running(running: boolean) {
    if (running === this.running) return;
    this.#time = this.time;
    this.#runningSince = running ? performance.now() : undefined;
  }

  get time(): number {
    return this.#time + (this.#runningSince === undefined ? 0 : (performance.now() - this.#runningSince) / 1000);
  }

  set time(time: number) {
    this.#time = time;
    if (this.running) this.#runningSince = performance.now();
  }
}
