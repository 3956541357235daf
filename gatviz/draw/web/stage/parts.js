// @ts-nocheck
// Unpacking large payloads.

const ARRAYS = { f4: Float32Array, i4: Int32Array, i2: Int16Array, u1: Uint8Array };

export function unpack(text) {
  return JSON.parse(text, (_, value) => {
    if (!value?.packed) return value;
    const raw = atob(value.bytes);
    const bytes = new Uint8Array(raw.length);
    const size = ARRAYS[value.packed].BYTES_PER_ELEMENT;
    for (let plane = 0, i = 0; plane < size; plane++) {
      for (let at = plane; at < raw.length; at += size) bytes[at] = raw.charCodeAt(i++);
    }
    if (value.frame) for (let at = value.frame; at < bytes.length; at++) bytes[at] += bytes[at - value.frame];
    return new ARRAYS[value.packed](bytes.buffer);
  });
}
