// Recording a list's words in the therapist's voice, one after another.
import { Button, Dialog, Problem } from "../app/parts/controls.js";
import { LevelMeter } from "../app/parts/hearing.js";
import { api } from "../app/shell/api.js";
import { microphoneFailed, useMicrophone } from "../app/shell/microphone.js";
import { html, useState } from "../app/shell/preact.js";
import { hush } from "../app/shell/speaker.js";
import { useStore } from "../app/shell/store.js";
import { t } from "../app/shell/text.js";
import { useHolder } from "../app/table/sitting.js";
import { FileButton } from "./frame.js";
import { asking, hear, useTask, w } from "./service.js";

const AUDIO_FILES = "audio/*,.m4a,.webm,.opus";

export function Recorder({ list, client, first, onChanged, onClose }) {
  const task = useTask();
  const holder = useHolder();
  const microphone = useStore("microphone");
  const [index, setIndex] = useState(first);
  const [listening, setListening] = useState(false);
  useMicrophone(holder);
  const entry = { name: list.name, text: list.cards[index].text };
  const recorded = list.recorded.includes(entry.text);
  const path = asking("lists/recording", { client: client?.id });
  const play = () => hear("POST", asking("lists/sound", { client: client?.id }), entry);
  const record = async () => {
    hush();
    setListening(true);
    await api("POST", path, entry).finally(() => setListening(false));
    onChanged();
    play();
  };
  const upload = (file) =>
    task.run(async () => {
      await api("PUT", asking("lists/recording", { client: client?.id, ...entry }), file);
      onChanged();
      play();
    });
  const turn = (step) => () => task.run(() => setIndex(index + step));
  let problem = task.problem;
  if (holder === false) problem ||= t("messages.microphone_busy");
  else if (microphoneFailed(microphone)) problem ||= t(`messages.microphone_${microphone}`);
  return html`
    <${Dialog} title=${w("recorder.title")} look="recorder" onClose=${onClose}>
      <p class="aside">${w("recorder.place", { number: index + 1, of: list.cards.length })}</p>
      <p class="spoken">${entry.text}</p>
      <${LevelMeter} />
      <p role="status">${w(listening ? "recorder.speak" : recorded ? "recorder.recorded" : "recorder.how")}</p>
      <${Problem}>${problem}<//>
      <div class="row">
        <${Button}
          look="primary"
          icon="microphone"
          aria-disabled=${task.busy || microphone !== "on"}
          onClick=${() => microphone === "on" && task.run(record)}
        >
          ${w("recorder.record")}
        <//>
        <${FileButton} accept=${AUDIO_FILES} aria-disabled=${task.busy} onFile=${upload}>${w("importing.file")}<//>
        <${Button} icon="speaker" aria-disabled=${task.busy} onClick=${() => task.busy || play()}>${w("settings.listen")}<//>
        <${Button}
          icon="bin"
          disabled=${task.busy || !recorded}
          onClick=${() => task.run(() => api("DELETE", path, entry).then(onChanged))}
        >
          ${w("frame.delete")}
        <//>
      </div>
      <div class="row">
        <${Button} disabled=${index === 0} onClick=${turn(-1)}>${w("lists.previous")}<//>
        <${Button} disabled=${index === list.cards.length - 1} onClick=${turn(1)}>${w("lists.next")}<//>
        <${Button} onClick=${onClose}>${t("shell.close")}<//>
      </div>
    <//>
  `;
}
