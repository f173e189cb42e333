// Reads a request's body.

/** The bytes, or nothing once there are too many. @param {Request} request @param {number} maxBytes */
export async function readBody(request, maxBytes) {
  const reader = request.body?.getReader();
  const bytes = [];
  for (let chunk; (chunk = (await reader?.read())?.value); bytes.push(...chunk)) {
    if (bytes.length + chunk.length > maxBytes) return void (await reader?.cancel());
  }
  return Uint8Array.from(bytes);
}
