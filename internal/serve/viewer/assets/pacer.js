/**
 * Runs a job on request, one run at a time. Any number of requests during a run
 * make one more run, so the last is never lost.
 */
export class Pacer {
  #job;
  #gap;
  #running = false;
  #wanted = false;
  #urgent = false;
  #endRest = () => {};

  /**
   * @param {number} gap the least rest between runs, in milliseconds
   * @param {() => Promise<void>} job
   */
  constructor(gap, job) {
    this.#gap = gap;
    this.#job = job;
  }

  /** Asks for a run after a rest. A slow job rests longer, which leaves the server time to play. */
  soon() {
    this.#wanted = true;
    if (!this.#running) void this.#run();
  }

  /** Asks for a run with no rest, because the user is waiting. */
  now() {
    this.#urgent = true;
    this.#endRest();
    this.soon();
  }

  async #run() {
    this.#running = true;
    while (this.#wanted) {
      this.#wanted = this.#urgent = false;
      const start = performance.now();
      await this.#job().catch(reportError);
      if (this.#urgent) continue;
      await new Promise((resolve) => {
        this.#endRest = () => resolve(undefined);
        setTimeout(resolve, Math.max(this.#gap, Math.min(3 * (performance.now() - start), 3000)));
      });
    }
    this.#running = false;
  }
}
