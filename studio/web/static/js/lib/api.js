// Talking to the Studio.

const TIMEOUT_MS = 20_000;
const csrfToken = () => document.querySelector('meta[name="csrf-token"]').content;

export class ApiError extends Error {
  /** Status 0 means that no answer came. */
  constructor(status, body) {
    super(body?.error ?? (status === 413 ? "That is too large to send." : "The Studio cannot be reached."));
    this.status = status;
    this.body = body ?? {};
  }

  /** Whether sending the same request again could work. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export async function api(method, url, body, { timeout = TIMEOUT_MS, keepalive = false } = {}) {
  let response;
  try {
    response = await fetch(url, {
      method,
      keepalive,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal: timeout ? AbortSignal.timeout(timeout) : undefined,
    });
  } catch {
    throw new ApiError(0);
  }
  const reply = await response.json().catch(() => null);
  if (!response.ok || !reply) throw new ApiError(response.ok ? 0 : response.status, reply);
  return reply;
}

/** Send one file as the request body. `onProgress` gets 0 to 1. Only XMLHttpRequest reports that. */
export function upload(url, file, { onProgress, method = "POST" } = {}) {
  const address = new URL(url, location.href);
  address.searchParams.set("name", file.name ?? "");
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, address);
    request.responseType = "json";
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(total ? loaded / total : 1);
    request.onloadend = () => {
      if (request.status >= 200 && request.status < 300) resolve(request.response);
      else reject(new ApiError(request.status, request.response));
    };
    request.send(file);
  });
}

export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
