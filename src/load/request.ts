/** A request that has been sent, and whose reply nobody has read yet. */
export interface SentRequest {
  url: string;
  response: Promise<Response>;
  /** Aborts this request alone. */
  controller: AbortController;
}

export function sendRequest(url: string, signal: AbortSignal): SentRequest {
  const controller = new AbortController();
  signal.addEventListener('abort', () => controller.abort(), { signal: controller.signal });
  const response = fetch(url, { signal: controller.signal });
  // Whoever reads the reply reports a failure.
  response.catch(() => {});
  return { url, response, controller };
}
