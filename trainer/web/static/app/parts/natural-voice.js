// The download of the natural voice: its progress, why it failed, and another try.
import { api, report } from "../shell/api.js";
import { html, useEffect, useState } from "../shell/preact.js";
import { useStore } from "../shell/store.js";
import { t } from "../shell/text.js";
import { Button, Problem } from "./controls.js";

const ASK_MS = 1000;

export function NaturalVoice({ onArrived }) {
  const [download, setDownload] = useState(null);
  const connected = useStore("connected");
  const present = download?.stage === "present";
  useEffect(() => {
    if (present) return void onArrived();
    if (!connected) return;
    const ask = () => api("GET", "natural-voice").then(setDownload, () => {});
    ask();
    const timer = setInterval(ask, ASK_MS);
    return () => clearInterval(timer);
  }, [present, connected]);
  if (!download || present) return null;
  if (download.stage === "downloading") {
    const share = download.total_mb ? { value: download.done_mb, max: download.total_mb } : {};
    const text = t(`welcome.voice.${download.total_mb ? "fetching_mb" : "fetching"}`, download);
    return html`<progress key=${Boolean(download.total_mb)} aria-label=${text} ...${share}></progress>
      <p class="aside">${text}</p>`;
  }
  const start = () => api("POST", "natural-voice").then(setDownload, report);
  return html`<${Problem}>${download.error && t("welcome.voice.not_fetched", download)}<//>
    <${Button} icon="download" look="small" onClick=${start}>${t("welcome.voice.fetch")}<//>`;
}
