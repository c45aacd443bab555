// Talking to the Studio.

const TIMEOUT_MS = 20_000;
const csrfToken = () => document.querySelector('meta[name="csrf-token"]').content;

/** For an answer that gives no reason of its own, such as a proxy's. */
function reasonFor(status) {
  if ([0, 502, 503].includes(status)) return "The Studio cannot be reached.";
  if (status === 504) return "The Studio took too long to answer.";
  return status === 413 ? "That is too large to send." : `Something between here and the Studio answered with error ${status}.`;
}

class ApiError extends Error {
  /** Status 0 means that no answer came. */
  constructor(status, body) {
    super(body?.error ?? reasonFor(status));
    this.status = status;
    this.body = body ?? {};
  }

  /** Whether sending the same request again could work. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** A guest's phone may be too old for AbortSignal.timeout. */
function abortAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** `read` takes a successful response. If it gives nothing or fails, the answer did not come whole. */
async function send(read, method, url, body, { timeout = TIMEOUT_MS, keepalive = false } = {}) {
  let response;
  try {
    response = await fetch(url, {
      method,
      keepalive,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal: timeout ? abortAfter(timeout) : undefined,
    });
  } catch {
    throw new ApiError(0);
  }
  const reply = await (response.ok ? read(response) : response.json()).catch(() => null);
  if (!response.ok || !reply) throw new ApiError(response.ok ? 0 : response.status, reply);
  return reply;
}

export const api = (method, url, body, options) => send((response) => response.json(), method, url, body, options);

async function readFile(response) {
  const [, name] = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  return new File([await response.blob()], name, { type: response.headers.get("Content-Type") });
}

/** A file that the Studio makes from `body`, however long that takes. */
export const fetchFile = (url, body) => send(readFile, "POST", url, body, { timeout: 0 });

/**
 * Send one file as the request body. `onProgress` gets 0 to 1. Only XMLHttpRequest reports that.
 * For a route that answers in JSON lines, `onLine` gets each as it arrives.
 */
export function upload(url, file, { onProgress, onLine, method = "POST" } = {}) {
  const address = new URL(url, location.href);
  address.searchParams.set("name", file.name ?? "");
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, address);
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(total ? loaded / total : 1);
    const succeeded = () => request.status >= 200 && request.status < 300;
    let linesRead = 0;
    request.onprogress = () => {
      if (!onLine || !succeeded()) return;
      const lines = request.responseText.split("\n").slice(linesRead, -1);
      linesRead += lines.length;
      for (const line of lines) onLine(JSON.parse(line));
    };
    request.onloadend = () => {
      request.onprogress();
      const isJson = request.getResponseHeader("Content-Type") === "application/json";
      const reply = isJson ? JSON.parse(request.responseText) : {};
      if (succeeded()) resolve(reply);
      else reject(new ApiError(request.status, reply));
    };
    request.send(file);
  });
}

export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
