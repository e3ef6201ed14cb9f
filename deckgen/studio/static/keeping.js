// What the browser keeps between visits: uploads by their checksums, the offset, and any class.
// A browser that refuses to keep anything leaves the page working as long as it is open.

const result = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

let database;

async function withFiles(action) {
  try {
    database ??= result(
      Object.assign(indexedDB.open("deckgen"), { onupgradeneeded: ({ target }) => target.result.createObjectStore("files") }),
    );
    return await result(action((await database).transaction("files", "readwrite").objectStore("files")));
  } catch {
    return undefined;
  }
}

/** A class has a key of its own kind, so that all classes can be forgotten together. */
function keyOf(reference) {
  const [kind, checksum] = reference.split(":");
  return `${kind === "class_list" ? "class" : "file"}:${checksum}`;
}

export const keepFile = (reference, body) => withFiles((files) => files.put(body, keyOf(reference)));
export const keptFile = (reference) => withFiles((files) => files.get(keyOf(reference)));
export const forgetClasses = () => withFiles((files) => files.delete(IDBKeyRange.bound("class:", "class;")));

function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

export const recall = (name) => withStorage((storage) => storage.getItem(name));
export const remember = (name, value) => withStorage((storage) => (value ? storage.setItem(name, value) : storage.removeItem(name)));

/** The offset that this visit began with, and whether another has been typed since. */
export const printer = { offset: recall("offset"), isTyped: false };

export async function forgetAll() {
  Object.assign(printer, { offset: null, isTyped: false });
  withStorage((storage) => storage.clear());
  await withFiles((files) => files.clear());
}
