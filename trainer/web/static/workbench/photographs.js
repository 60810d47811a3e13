// Sending a phone's photographs to the server, which turns, shrinks and strips them.
import { api } from "../app/shell/api.js";
import { useState } from "../app/shell/preact.js";
import { asking, w } from "./service.js";

export const PHOTOGRAPH_FILES = ".jpg,.jpeg,.png,.heic,.heif,.webp";

/** «Ελένη.jpg» names its card; "IMG_0042.HEIC" does not. */
export function nameInFile(file) {
  const stem = file.name.normalize("NFC").replace(/\.\w+$/, "");
  return /^[\p{Script=Greek} ]{1,40}$/u.test(stem) ? stem.trim() : "";
}

/** `send(files, onEach)` goes on past a file that is refused, and keeps each refusal in `problems`. */
export function usePhotographs(client) {
  const [progress, setProgress] = useState("");
  const [problems, setProblems] = useState([]);
  const send = async (files, onEach) => {
    setProblems([]);
    for (const [index, file] of files.entries()) {
      setProgress(w("photographs.adding", { number: index + 1, of: files.length }));
      try {
        onEach((await api("POST", asking("photographs", { client: client?.id }), file)).picture, file);
      } catch (error) {
        setProblems((before) => [...before, w("photographs.failed", { name: file.name, problem: error.message })]);
      }
    }
    setProgress("");
  };
  return { send, progress, problems };
}
