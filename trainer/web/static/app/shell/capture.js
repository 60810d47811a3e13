// Runs on the audio thread: gathers the microphone into 16-bit frames.
const { AudioWorkletProcessor, registerProcessor } = /** @type {any} */ (globalThis);
const FRAME_SAMPLES = 4096;

class Capture extends AudioWorkletProcessor {
  frame = new Int16Array(FRAME_SAMPLES);
  filled = 0;
  peak = 0;

  process([[channel = []]]) {
    for (const sample of channel) {
      this.peak = Math.max(this.peak, Math.abs(sample));
      this.frame[this.filled++] = Math.max(-32768, Math.min(32767, Math.round(sample * 32768)));
      if (this.filled === FRAME_SAMPLES) {
        this.port.postMessage({ frame: this.frame, peak: this.peak });
        this.filled = this.peak = 0;
      }
    }
    return true;
  }
}

registerProcessor("capture", Capture);
