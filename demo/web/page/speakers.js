// Plays the game's samples, as short buffers laid end to end a little ahead of the sound's clock.

/** How many seconds ahead. More outlasts a longer stall, and makes each effect that much later. */
const LEAD = 0.08;
/** After a stall, the seconds until the first new sample. */
const RESTART = 0.02;

export class Speakers {
  #game;
  #context;
  /** Where the buffers so far end, in samples on the context's clock. */
  #end = 0;

  constructor(game) {
    this.#game = game;
    for (const press of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(press, () => this.#wake());
    }
  }

  /** Tops up what is queued. While the tab is hidden nothing calls this, and the sound runs out. */
  fill() {
    // Some browsers count a pad's button as a press, and it has no event.
    if (!this.#context && navigator.userActivation?.isActive) this.#wake();
    if (this.#context?.state !== "running") return;
    const { currentTime, sampleRate, destination } = this.#context;
    if (this.#end <= currentTime * sampleRate) this.#end = Math.ceil((currentTime + RESTART) * sampleRate);
    const count = Math.floor((currentTime + LEAD) * sampleRate) - this.#end;
    if (count <= 0) return;

    const buffer = this.#context.createBuffer(1, count, sampleRate);
    buffer.copyToChannel(this.#game.samples(sampleRate, count), 0);
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(destination);
    source.start(this.#end / sampleRate);
    this.#end += count;
  }

  /** A browser allows sound only after a press, and not every key counts as one. */
  #wake() {
    if (!globalThis.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") this.#context.resume();
  }
}
