// What the client knows without asking a site. generator/javascript/client_script.py fills it in.

/** @import { CanonTable, SiteTable, Substitution, WordRules } from "../../edge/schemas.js" */

/** `site` is the part of a site table that is the same for every site. `foreignNames` has the abbreviations that mean
 * one book in English and another in some language, with that other book. `spelling` is OwnRules, in
 * generator/features/search/language/likeness.py.
 * @type {{site: CanonTable & Pick<SiteTable, "sourceRules" | "layers" | "problems" | "headers" | "quoting">,
 *   foreignNames: Record<string, string>, spelling: Record<"english" | "oldEnglish" | "otherLanguages", WordRules> &
 *   Record<"respellings" | "likeness", Substitution[]> & Record<"distinct" | "englishText" | "oldPrinting", string>}} */
export const CONSTANTS = JSON.parse("{}");
