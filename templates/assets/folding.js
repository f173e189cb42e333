// For a box that narrows a list as one types.

/** Without case, accents or punctuation. @param {string} text */
export const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{Mn}\p{Lm}'’]/gu, "").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
