// Runs on the audio thread: gathers the microphone into 16-bit frames.
const { AudioWorkletProcessor, registerProcessor } = /** @type {any} */ (globalThis);
const FRAME_SAMPLES = 4096;

class Capture extends AudioWorkletProcessor {
  samples = new Float32Array(FRAME_SAMPLES);
  filled = 0;

  // It is called nearly 400 times a second, so it only copies. A block is 128 samples, which divides a frame.
  process(inputs) {
    const block = inputs[0][0];
    if (!block) return true;
    this.samples.set(block, this.filled);
    this.filled += block.length;
    if (this.filled === FRAME_SAMPLES) this.send();
    return true;
  }

  send() {
    const frame = new Int16Array(FRAME_SAMPLES);
    let peak = 0;
    for (let at = 0; at < FRAME_SAMPLES; at++) {
      const sample = this.samples[at];
      peak = Math.max(peak, Math.abs(sample));
      frame[at] = Math.max(-32768, Math.min(32767, Math.round(sample * 32768)));
    }
    this.port.postMessage({ frame, peak }, [frame.buffer]);
    this.filled = 0;
  }
}

registerProcessor("capture", Capture);
