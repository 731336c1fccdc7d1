// Readies a button's BML for one press. It edits only the tags of blocks, and leaves the reading to the server.

const BLOCK = /<!--[^]*?-->|<((?:[\w.-]+:)?bml)(?=[\s/>])((?:"[^"]*"|'[^']*'|[^>"'])*)>/gi;
const ID = /(\sid\s*=\s*["'])([^"']+)/i;
const REFERENCE = /(=\s*["']\s*)([^"':\s]+)(?=:[^"':]+:[^"'\d])/g;

/** BML merges by default, which would talk over what is playing. A block that states its composition keeps it. */
export function queued(script) {
  let isFirst = true;
  return script.replace(BLOCK, (tag, name, attributes) => {
    if (!name || !isFirst) return tag;
    isFirst = false;
    return /\scomposition\s*=/i.test(attributes) ? tag : `<${name} composition="APPEND"${attributes}>`;
  });
}

/** Two blocks cannot wait under one id, so the second use of `hello` is `hello_2`. `uses` counts them. */
export function withFreshIds(script, uses) {
  const fresh = new Map();
  const renamed = script.replace(BLOCK, (tag, name) => {
    const id = name && ID.exec(tag)?.[2];
    if (!id) return tag;
    if (!fresh.has(id)) uses.set(id, (uses.get(id) ?? 0) + 1);
    fresh.set(id, uses.get(id) > 1 ? `${id}_${uses.get(id)}` : id);
    return tag.replace(ID, (_, before) => before + fresh.get(id));
  });
  return renamed.replace(/<[^<>]*>/g, (tag) => tag.replace(REFERENCE, (_, before, id) => before + (fresh.get(id) ?? id)));
}
