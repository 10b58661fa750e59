// Shows the game's pictures, sharp at any size.
//
// Each is enlarged by a whole number, to at least as many pixels as the display has there. The browser
// then shrinks it smoothly by what is left, so the game's pixels stay square and of one size.

export class Screen {
  #canvas;
  #memory;
  #unscaled = document.createElement("canvas");

  constructor(canvas, memory) {
    this.#canvas = canvas;
    this.#memory = memory;
  }

  show(picture) {
    const { address, width, height } = picture;
    picture.free();
    const pixels = new Uint8ClampedArray(this.#memory.buffer, address, width * height * 4);
    contextOf(this.#unscaled, width, height).putImageData(new ImageData(pixels, width), 0, 0);

    const displayed = Math.round(this.#canvas.clientWidth * devicePixelRatio);
    const scale = Math.max(1, Math.ceil(displayed / width));
    const context = contextOf(this.#canvas, width * scale, height * scale);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#unscaled, 0, 0, width * scale, height * scale);
  }
}

function contextOf(canvas, width, height) {
  // Setting a size allocates anew, even if it is the same.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return canvas.getContext("2d", { alpha: false });
}
