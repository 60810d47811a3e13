// Requests to the local server. Each fails with an Error whose message is fit to show.
import { useEffect, useState } from "./preact.js";
import { state, update, useStore } from "./store.js";
import { t } from "./text.js";

/** A File or Blob is sent as it is, anything else as JSON. Resolves to the Response. */
export async function request(method, path, body) {
  const upload = body instanceof Blob;
  const response = await fetch(`api/${path}`, {
    method,
    headers: body === undefined ? {} : { "Content-Type": upload ? "application/octet-stream" : "application/json" },
    body: upload ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error(t("shell.offline"));
  });
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event("locked"));
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.error ?? t("shell.failed"));
}

export async function api(method, path, body) {
  return (await request(method, path, body)).json();
}

export const toast = (text) => update({ toast: text });
export const report = (error) => toast(error.message);

/** [data or null, reload]. It is fetched again when the server comes back. */
export function useApi(path) {
  const [loaded, setLoaded] = useState(null);
  const [round, setRound] = useState(0);
  const connected = useStore("connected");
  useEffect(() => {
    let current = true;
    if (connected) api("GET", path).then((data) => current && setLoaded({ path, data }), report);
    return () => (current = false);
  }, [path, round, connected]);
  return [loaded?.path === path ? loaded.data : null, () => setRound((count) => count + 1)];
}

export function saveSettings(changes) {
  update({ settings: { ...state.settings, ...changes } });
  return api("PATCH", "settings", changes).catch(report);
}
