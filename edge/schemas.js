// The types of the tables and documents. Do not edit: `python -m tools.write_schemas` makes this file.

/**
 * Every match of a pattern becomes the replacement, which is plain text.
 * @typedef {object} Substitution
 * @property {string} pattern
 * @property {string} replacement
 */

/**
 * @typedef {object} CanonBook
 * @property {string} name
 * @property {number} ordinal
 * @property {"OT" | "NT" | "DC"} testament
 */

/**
 * The patterns of a list of passages. `translations` has the usual abbreviation for each name of one.
 * @typedef {object} PassageGrammar
 * @property {string} canonical
 * @property {string} quartetSpan
 * @property {string} opening
 * @property {string} amongNumbers
 * @property {string} afterBookNumber
 * @property {string} afterNumbers
 * @property {string} start
 * @property {Array<Substitution>} rewordings
 * @property {string} beforeItem
 * @property {string} item
 * @property {string} unclear
 * @property {string} beforeTranslation
 * @property {Record<string, string>} translations
 */

/**
 * The patterns that turn the reader's own form of a reference into the plain one.
 * @typedef {object} PlainFormGrammar
 * @property {string} hanChapter
 * @property {string} hanNumber
 * @property {string} hanDigits
 * @property {Array<Substitution>} wording
 * @property {string} roman
 * @property {string} commaFirst
 * @property {string} chapterComma
 * @property {string} spacedChapterComma
 * @property {string} verseDot
 */

/**
 * The patterns of a reference. Python's regex library and JavaScript must read each in the same way.
 * @typedef {object} Grammar
 * @property {string} canonical
 * @property {string} quartet
 * @property {string} likeAQuartet
 * @property {string} ordinalFirst
 * @property {string} beforeName
 * @property {string} afterName
 * @property {Array<Substitution>} tidying
 * @property {PlainFormGrammar} plainForm
 * @property {Array<Substitution>} rewordings
 * @property {string} separator
 * @property {string} span
 * @property {PassageGrammar} passages
 * @property {string} numbered
 */

/**
 * @typedef {object} Limits
 * @property {number} characters
 * @property {number} words
 * @property {number} guesses
 * @property {number} hits
 * @property {number} defaultHits
 * @property {number} reads
 * @property {number} chapterReads
 * @property {number} passageVerses
 * @property {number} passageChapters
 * @property {number} spanVerses
 * @property {number} links
 * @property {number} rangeLinks
 * @property {number} defaultLinks
 * @property {number} previewVerses
 * @property {number} quoteCharacters
 * @property {number} body
 * @property {number} mcpBody
 * @property {number} number
 * @property {number} tileHeight
 */

/**
 * What reading a reference needs, whatever the site.
 * @typedef {object} CanonTable
 * @property {Record<string, CanonBook>} books
 * @property {Array<string>} oneChapter
 * @property {Record<string, string>} names
 * @property {Record<string, Array<string>>} ambiguous
 * @property {Record<string, Array<string>>} numbered
 * @property {Array<string>} outside
 * @property {Grammar} grammar
 * @property {Limits} limits
 */

/**
 * @typedef {object} SourceFacts
 * @property {string} prefix
 * @property {string} root
 * @property {boolean} pinned
 * @property {boolean} compact
 */

/**
 * The headers of the files at a path, which starts at the site's root. A closing * matches any rest.
 * @typedef {object} HeaderRule
 * @property {string} path
 * @property {string} type
 * @property {string} cache
 * @property {string} source
 */

/**
 * Like a HeaderRule, for each source alike. The path follows the source's prefix, and {id} is the source's id.
 * @typedef {object} SourceRule
 * @property {string} path
 * @property {string} type
 * @property {string} cache
 * @property {string} draftCache
 */

/**
 * @typedef {object} HeaderSets
 * @property {Record<string, string>} every
 * @property {Record<string, string>} problem
 * @property {Record<string, string>} page
 * @property {Record<string, string>} linker
 * @property {Record<string, string>} mcp
 */

/**
 * A resolver takes the first route whose pattern matches the whole path, and calls its handler of that name.
 * @typedef {object} Route
 * @property {string} name
 * @property {string} pattern
 * @property {Array<string>} methods
 * @property {"harness" | "linker" | "mcp"} api
 */

/**
 * @typedef {object} PathPatterns
 * @property {string} prefixed
 * @property {string} api
 * @property {string} public
 */

/**
 * @typedef {object} ProblemCase
 * @property {string} code
 * @property {number} status
 * @property {string} detail
 */

/**
 * @typedef {object} LinkerError
 * @property {number} status
 * @property {string} detail
 */

/**
 * By DNA, `chains` has the id of each signed source, and `notes` that of each source with accepted notes.
 * @typedef {object} LinkerTable
 * @property {string} dialect
 * @property {Record<string, string>} chains
 * @property {Record<string, string>} notes
 * @property {Record<string, LinkerError>} errors
 * @property {Record<string, unknown>} network
 */

/**
 * `key` is what a layer's documents call their rows. The rows of the kinds in `notes` are annotations.
 *
 * `fields` has the meaning of each key, for a layer whose documents explain their keys.
 * @typedef {object} LayerFacts
 * @property {string} key
 * @property {Array<string>} notes
 * @property {Record<string, string>} fields
 */

/**
 * The part of the site table that differs between sites. `rules` are for the files that no source rule covers.
 * @typedef {object} SiteFacts
 * @property {string} base
 * @property {string} default
 * @property {Record<string, SourceFacts>} sources
 * @property {Array<string>} registered
 * @property {Array<HeaderRule>} rules
 * @property {LinkerTable} linker
 * @property {Record<string, string>} siteLayers
 * @property {Record<string, Array<string>>} concordances
 */

/**
 * tables/site.json
 * @typedef {object} SiteTable
 * @property {string} base
 * @property {string} default
 * @property {Record<string, SourceFacts>} sources
 * @property {Array<string>} registered
 * @property {Array<HeaderRule>} rules
 * @property {LinkerTable} linker
 * @property {Record<string, string>} siteLayers
 * @property {Record<string, Array<string>>} concordances
 * @property {Record<string, CanonBook>} books
 * @property {Array<string>} oneChapter
 * @property {Record<string, string>} names
 * @property {Record<string, Array<string>>} ambiguous
 * @property {Record<string, Array<string>>} numbered
 * @property {Array<string>} outside
 * @property {Grammar} grammar
 * @property {Limits} limits
 * @property {number} format
 * @property {string} path
 * @property {Array<Route>} routes
 * @property {PathPatterns} paths
 * @property {Record<string, LayerFacts>} layers
 * @property {Quoting} quoting
 * @property {Array<SourceRule>} sourceRules
 * @property {string} problemType
 * @property {Record<string, ProblemCase>} problems
 * @property {HeaderSets} headers
 */

/**
 * Verses that are given as one. The text is at the first.
 * @typedef {object} Bridge
 * @property {number} first
 * @property {number} last
 */

/**
 * @typedef {object} BookOutline
 * @property {string} name
 * @property {number} lastChapter
 */

/**
 * `last` is its highest verse number, and `index` is its first verse's place among the leaves.
 * @typedef {object} ChapterOutline
 * @property {number} last
 * @property {number} index
 * @property {Array<number>} [missing]
 * @property {Array<Bridge>} [bridges]
 */

/**
 * A source's own names for its books, with the seal that covers them and all else that is needed to check it.
 * @typedef {object} SealedNames
 * @property {Record<string, string>} bookNames
 * @property {string} publisher
 * @property {string} pin
 * @property {Record<string, string>} parts
 * @property {string} signature
 */

/**
 * How one source is cited. `verseComma` says that its language writes `Lk 2,7` for one verse.
 * @typedef {object} SourceNames
 * @property {Record<string, string>} names
 * @property {Record<string, Array<string>>} [ambiguous]
 * @property {boolean} [verseComma]
 * @property {SealedNames} [seal]
 */

/**
 * tables/source.json. The chapters are in the order of the leaves, which need not be the reading order.
 * @typedef {object} SourceTable
 * @property {Record<string, string>} names
 * @property {Record<string, Array<string>>} [ambiguous]
 * @property {boolean} [verseComma]
 * @property {SealedNames} [seal]
 * @property {number} format
 * @property {number} count
 * @property {Record<string, BookOutline>} books
 * @property {Array<string>} readingOrder
 * @property {Array<string>} layers
 * @property {Array<string>} notes
 * @property {Record<string, string>} [numbering]
 * @property {Record<string, ChapterOutline>} chapters
 */

/**
 * tables/tree/N.json: a subtree's levels from its leaves up, and the path from its top to the root.
 * @typedef {object} Tile
 * @property {number} height
 * @property {Array<Array<string>>} levels
 * @property {Array<string>} above
 */

/**
 * tables/records/index.json. `actions` has each action's offset in chain.json.
 *
 * tables/notes/index.json has the same shape. Notes make no chain, so it has no publisher and its offsets are 0.
 * @typedef {object} RecordsIndex
 * @property {string | null} publisher
 * @property {unknown} status
 * @property {Record<string, number>} actions
 * @property {Array<string>} entries
 * @property {Array<string>} bases
 */

/**
 * An item of tables/records/links-N.json: a link as it is served, and what a request can filter it by.
 * @typedef {object} LinkRow
 * @property {number} zome
 * @property {number} type
 * @property {string} tag
 * @property {Record<string, unknown>} link
 */

/**
 * @typedef {object} QuoteLimits
 * @property {number} ellipses
 * @property {number} lookups
 * @property {number} chapters
 * @property {number} citedChapters
 * @property {number} citedWords
 * @property {number} candidates
 * @property {number} ownChapters
 * @property {number} editions
 * @property {number} words
 * @property {number} pairs
 * @property {number} probes
 * @property {number} negationBefore
 * @property {number} negationAfter
 * @property {number} citedPercent
 * @property {number} uncitedPercent
 * @property {number} uncitedWords
 * @property {number} manyWords
 * @property {number} preference
 */

/**
 * `signs` rewrite the quotation. `same` and then `old` rewrite folded words, a line each.
 *
 * `oldWords` are modern words that are old spellings too, in a text that has other old spellings.
 * @typedef {object} QuoteSpelling
 * @property {Array<Substitution>} signs
 * @property {Array<Substitution>} same
 * @property {Array<Substitution>} old
 * @property {Array<string>} oldWords
 */

/**
 * A negation after one of the `clauseOpeners` does not bear on the words before it.
 * @typedef {object} QuoteLanguage
 * @property {Array<string>} codes
 * @property {Array<string>} negations
 * @property {Array<string>} [clauseOpeners]
 * @property {QuoteSpelling} [spelling]
 */

/**
 * The strings are patterns. `contraction` finds a negation within a word, as in "don't".
 * @typedef {object} Quoting
 * @property {QuoteLimits} limits
 * @property {string} ellipsis
 * @property {string} brackets
 * @property {string} clauseEnd
 * @property {string} contraction
 * @property {Array<QuoteLanguage>} languages
 * @property {Record<string, string>} messages
 */

/**
 * The verses from `first` to `last` of a chapter are those from `toFirst` on in the original numbering.
 * @typedef {object} Shift
 * @property {number} chapter
 * @property {number} first
 * @property {number} last
 * @property {string} toBook
 * @property {number} toChapter
 * @property {number} toFirst
 */

/** @typedef {Record<string, Array<Shift>>} Scheme */

/**
 * A verse and the next.
 * @typedef {object} VersePair
 * @property {string} book
 * @property {number} chapter
 * @property {number} first
 */

/**
 * tables/numbering.json. `books` are those that have a list of editions.
 *
 * `eitherOrder` has the pairs of verses that some editions give in the other order.
 * @typedef {object} NumberingTable
 * @property {Array<string>} books
 * @property {Array<VersePair>} eitherOrder
 * @property {Record<string, Record<string, Array<Shift>>>} schemes
 */

/**
 * How an edition numbers a book. `lastVerses` has 0 for a chapter that it lacks.
 *
 * `gaps` has each skipped number, as "17.21", with the verse of the bridge that holds its text, or 0.
 * @typedef {object} BookNumbering
 * @property {string} name
 * @property {string} scheme
 * @property {Array<number>} lastVerses
 * @property {Array<number>} approximate
 * @property {Record<string, number>} gaps
 */

/**
 * tables/credit.json: what the embed says of a source beside its text. What is not known is empty.
 * @typedef {object} Credit
 * @property {string} name
 * @property {string} language
 * @property {string} direction
 * @property {string} license
 * @property {string} provenance
 */

/**
 * An edition has words in a book. `original` is its place among that book's originals, or 0 for a translation.
 * @typedef {object} ListedWords
 * @property {string} attribution
 * @property {number} original
 */

/**
 * An item of tables/editions/BOOK.json. `chapters` has the numbers of those that it has in that book.
 * @typedef {object} ListedEdition
 * @property {string} id
 * @property {string} name
 * @property {string} language
 * @property {string} direction
 * @property {Array<string>} supersededBy
 * @property {Array<number>} chapters
 * @property {BookNumbering} [numbering]
 * @property {ListedWords} [words]
 */

/**
 * tables/study.json, from which the verse panel learns what to offer.
 *
 * `layers` has the attribution of each layer that the site has once. `originalBooks` are the books that have Hebrew or
 * Greek words, and `ownBooks` has, by source, those in which a translation tags its own.
 * @typedef {object} StudyTable
 * @property {Record<string, string>} layers
 * @property {Array<string>} originalBooks
 * @property {Record<string, Array<string>>} ownBooks
 */

/**
 * How text is cut into words, and how they are folded.
 * @typedef {object} WordRules
 * @property {string} word
 * @property {string} unspaced
 * @property {string} ignored
 * @property {Record<string, string>} letters
 * @property {Record<string, string>} splits
 */

/**
 * Verses in a row, by the first one's position among the leaves and its standard number.
 * @typedef {object} VerseRun
 * @property {number} verse
 * @property {number} standard
 * @property {number} count
 */

/**
 * How an edition lines up with the wordings of its language.
 * @typedef {object} Alignment
 * @property {string} language
 * @property {Array<VerseRun>} runs
 */

/**
 * @typedef {object} Wording
 * @property {string} name
 * @property {string} language
 * @property {number} shards
 */

/**
 * tables/wordings.json.
 * @typedef {object} Wordings
 * @property {number} stride
 * @property {Array<Wording>} wordings
 */

/**
 * tables/wordings/NAME/N.json: the gaps between the slots of each family of forms, under the first of them.
 * @typedef {object} WordingShard
 * @property {Record<string, string>} aliases
 * @property {Record<string, string>} places
 */

/**
 * tables/search/index.json. docs/search.md describes the files.
 * @typedef {object} SearchIndex
 * @property {string} word
 * @property {string} unspaced
 * @property {string} ignored
 * @property {Record<string, string>} letters
 * @property {Record<string, string>} splits
 * @property {Array<Substitution>} respellings
 * @property {Array<Substitution>} endings
 * @property {number} lexicons
 * @property {number} shards
 * @property {boolean} groupsStems
 * @property {number} packSize
 * @property {number} stride
 * @property {Array<number>} lengths
 * @property {Alignment} [alignment]
 * @property {Array<string>} [unlike]
 */

/** @typedef {Record<string, string>} Lexicon */

/** @typedef {Record<string, Record<string, string>>} Places */

/**
 * The part of JSON Schema that tools use.
 * @typedef {object} JsonSchema
 * @property {string | Array<string>} [type]
 * @property {string} [description]
 * @property {Record<string, JsonSchema>} [properties]
 * @property {Array<string>} [required]
 * @property {boolean} [additionalProperties]
 * @property {JsonSchema} [items]
 * @property {Array<string>} [enum]
 * @property {number} [maxLength]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [default]
 */

/**
 * MCP's description of a tool, with the `path` that answers it and the `call` of harness.Client that proves it.
 *
 * An argument that `path` does not name in braces goes in the query. `outputSchema` says which keys are kept.
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {JsonSchema} inputSchema
 * @property {JsonSchema} outputSchema
 * @property {Record<string, boolean>} annotations
 * @property {string} path
 * @property {string} call
 */

/**
 * @typedef {object} PromptArgument
 * @property {string} name
 * @property {string} description
 * @property {boolean} required
 */

/**
 * MCP's description of a prompt, and its `text`, which names each argument in braces.
 * @typedef {object} Prompt
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {Array<PromptArgument>} arguments
 * @property {string} text
 */

/**
 * @typedef {object} RpcErrorCase
 * @property {number} code
 * @property {number} status
 * @property {string} message
 */

/**
 * Both lists of protocol versions have the newest first. `maxResult` is in bytes.
 * @typedef {object} ToolTable
 * @property {Record<string, string>} serverInfo
 * @property {string} instructions
 * @property {Array<Tool>} tools
 * @property {Array<Prompt>} prompts
 * @property {Array<string>} statelessVersions
 * @property {Array<string>} handshakeVersions
 * @property {number} maxResult
 * @property {string} unverified
 * @property {Record<string, string>} toolErrors
 * @property {Record<string, RpcErrorCase>} rpcErrors
 */

/**
 * @typedef {object} BookHead
 * @property {string} id
 * @property {string} name
 * @property {number} ordinal
 * @property {"OT" | "NT" | "DC"} testament
 */

/**
 * @typedef {object} Verse
 * @property {string} ref
 * @property {string} display
 * @property {BookHead} book
 * @property {number} chapter
 * @property {number} verse
 * @property {string} text
 * @property {string} source
 * @property {string} sha256
 * @property {string} quartet
 * @property {string} url
 */

/**
 * A range of verses, or a whole chapter's.
 * @typedef {object} PassageDocument
 * @property {string} ref
 * @property {string} display
 * @property {string} quartet
 * @property {string} source
 * @property {number} count
 * @property {Array<Verse>} verses
 * @property {Array<number>} [missing]
 */

/**
 * `missing` has verse numbers for a passage within one chapter, and refs for one across chapters.
 * @typedef {object} CitedPassage
 * @property {string} ref
 * @property {string} display
 * @property {Array<Verse>} verses
 * @property {Array<number | string>} [missing]
 */

/**
 * @typedef {object} Passages
 * @property {string} ref
 * @property {string} display
 * @property {string} source
 * @property {number} count
 * @property {Array<CitedPassage>} passages
 */

/**
 * @typedef {object} SpanEnd
 * @property {number} chapter
 * @property {number} verse
 * @property {string} address
 */

/**
 * @typedef {object} SpanVerse
 * @property {string} ref
 * @property {string} display
 * @property {BookHead} book
 * @property {number} chapter
 * @property {number} verse
 * @property {string} text
 * @property {string} source
 * @property {string} sha256
 * @property {string} quartet
 * @property {string} url
 * @property {string} address
 */

/**
 * `merkleRoot` is of the span's own leaves.
 * @typedef {object} QuartetSpan
 * @property {string} address
 * @property {string} scope
 * @property {string} display
 * @property {BookHead} book
 * @property {SpanEnd} start
 * @property {SpanEnd} end
 * @property {number} count
 * @property {string} merkleRoot
 * @property {string} source
 * @property {Array<SpanVerse>} verses
 */

/**
 * @typedef {object} Heading
 * @property {number} before
 * @property {string} text
 */

/**
 * What a chapter has beside its verses. A key is there only when there is something to say.
 * @typedef {object} Apparatus
 * @property {string} [title]
 * @property {Array<Heading>} [headings]
 * @property {Array<Bridge>} [bridges]
 */

/**
 * @typedef {object} ChapterBook
 * @property {string} id
 * @property {string} name
 * @property {number} ordinal
 * @property {"OT" | "NT" | "DC"} testament
 * @property {number} chapters
 */

/**
 * @typedef {object} ChapterDocument
 * @property {string} [title]
 * @property {Array<Heading>} [headings]
 * @property {Array<Bridge>} [bridges]
 * @property {string} ref
 * @property {string} display
 * @property {ChapterBook} book
 * @property {number} chapter
 * @property {string} source
 * @property {string} quartet
 * @property {string | null} prev
 * @property {string | null} next
 * @property {Array<number>} [missing]
 * @property {Array<Verse>} verses
 */

/**
 * @typedef {object} Proof
 * @property {string} ref
 * @property {string} source
 * @property {string} sha256
 * @property {number} index
 * @property {number} count
 * @property {Array<string>} path
 * @property {string} merkleRoot
 */

/**
 * A note on a chapter's title has the chapter's ref. Only a reader's note has `author` and `action`.
 * @typedef {object} Annotation
 * @property {string} id
 * @property {string} kind
 * @property {string} ref
 * @property {number} start
 * @property {string} text
 * @property {string} source
 * @property {string} [anchor]
 * @property {Array<string>} [targets]
 * @property {string} [author]
 * @property {string} [action]
 */

/**
 * @typedef {object} Annotations
 * @property {string} ref
 * @property {string} source
 * @property {number} count
 * @property {Array<Annotation>} annotations
 */

/**
 * A passage in one edition. `ref` is null if the edition has none of it.
 * @typedef {object} Counterpart
 * @property {string} source
 * @property {string | null} ref
 * @property {string | null} display
 * @property {boolean} [approximate]
 */

/**
 * @typedef {object} Parallel
 * @property {string} ref
 * @property {string} source
 * @property {Array<Counterpart>} editions
 */

/**
 * `marks` has the start and end of each matched word, in code points.
 * @typedef {object} Hit
 * @property {string} ref
 * @property {string} display
 * @property {BookHead} book
 * @property {number} chapter
 * @property {number} verse
 * @property {string} text
 * @property {string} source
 * @property {string} sha256
 * @property {string} quartet
 * @property {string} url
 * @property {number} score
 * @property {Array<string>} matched
 * @property {Array<Array<number>>} marks
 */

/**
 * A reference sets `source`, as it may name another edition. An answer always has it.
 *
 * A search for a Strong's number has the tagged `original` and its `attribution`, or else says what is `lacking`.
 * @typedef {object} Findings
 * @property {string} [source]
 * @property {string} mode
 * @property {string} [ref]
 * @property {number} total
 * @property {Array<Hit>} hits
 * @property {Array<string>} words
 * @property {Array<string>} unmatched
 * @property {string} [original]
 * @property {string} [attribution]
 * @property {string} [lacking]
 */

/**
 * @typedef {object} SearchAnswer
 * @property {string} [source]
 * @property {string} mode
 * @property {string} [ref]
 * @property {number} total
 * @property {Array<Hit>} hits
 * @property {Array<string>} words
 * @property {Array<string>} unmatched
 * @property {string} [original]
 * @property {string} [attribution]
 * @property {string} [lacking]
 * @property {Array<Hit>} near
 * @property {string} query
 * @property {number} limit
 * @property {number} offset
 */

/**
 * `quoted` has the quotation's words and `actual` the verse's. One is empty unless the kind is `changed`.
 * @typedef {object} Difference
 * @property {"changed" | "added" | "dropped"} kind
 * @property {string} ref
 * @property {string} quoted
 * @property {string} actual
 */

/**
 * `cited` is the reference that was given, in canonical form. The keys after it describe the best match.
 * @typedef {object} QuoteCheck
 * @property {"exact" | "altered" | "elsewhere" | "not_found"} verdict
 * @property {string} message
 * @property {string | null} cited
 * @property {string | null} ref
 * @property {string | null} display
 * @property {string} source
 * @property {Array<Verse>} verses
 * @property {Array<Difference>} differences
 */

/**
 * tables/crossrefs/index.json. `chapters` are those that have a table, by their refs in the scheme `numbering`.
 * @typedef {object} CrossrefIndex
 * @property {string} numbering
 * @property {Array<string>} chapters
 */

/** @typedef {Record<string, string>} CrossrefChapter */

/**
 * `ref` is a canonical passage, as /api/v1/passages reads it. `text` is its first three verses at most.
 *
 * `address` is the quartet of its first verse, and `sha256` is that verse's.
 * @typedef {object} Crossref
 * @property {string} ref
 * @property {number} votes
 * @property {string} display
 * @property {string} text
 * @property {string} address
 * @property {string} sha256
 */

/**
 * @typedef {object} CrossrefsHead
 * @property {string} ref
 * @property {string} display
 * @property {string} source
 * @property {string} attribution
 */

/**
 * /api/v1/crossrefs/jn.3.16, or a range. `count` of the `total` are given, with the most votes first.
 * @typedef {object} VerseCrossrefs
 * @property {string} ref
 * @property {string} display
 * @property {string} source
 * @property {string} attribution
 * @property {"verse" | "range"} kind
 * @property {number} total
 * @property {number} count
 * @property {Array<Crossref>} references
 */

/**
 * /api/v1/crossrefs/jn.3. `verses` has the `total` of each verse that has any, by its number.
 * @typedef {object} ChapterCrossrefs
 * @property {string} ref
 * @property {string} display
 * @property {string} source
 * @property {string} attribution
 * @property {"chapter"} kind
 * @property {Record<string, number>} verses
 */

/**
 * /api/v1/resolve/127.43.3.16/links
 * @typedef {object} Links
 * @property {string} ref
 * @property {string} display
 * @property {string} source
 * @property {string} attribution
 * @property {string} address
 * @property {"links"} scope
 * @property {string} sha256
 * @property {number} total
 * @property {number} count
 * @property {Array<Crossref>} links
 */

/**
 * @typedef {object} Gloss
 * @property {string} transliteration
 * @property {string} gloss
 */

/** @typedef {Record<string, Gloss>} Glosses */

/**
 * What a dictionary says of a number, as plain text that names other entries by id. What it lacks is empty.
 *
 * `usage` lists the words that the King James Version has for it.
 * @typedef {object} Definition
 * @property {string} lemma
 * @property {string} transliteration
 * @property {string} pronunciation
 * @property {string} gloss
 * @property {string} definition
 * @property {string} derivation
 * @property {string} usage
 */

/** @typedef {Record<string, Definition>} Definitions */

/**
 * tables/lexicon/index.json. `packs` names the files of definitions, such as H4.
 * @typedef {object} LexiconIndex
 * @property {Array<string>} packs
 */

/**
 * `count` is of words in the tagged source, and `verseCount` of the entry's `refs` in this book.
 * @typedef {object} BookUses
 * @property {string} id
 * @property {string} name
 * @property {number} count
 * @property {number} verseCount
 */

/**
 * /api/v1/lexicon/H430. `original` is the tagged source whose words were counted, or null if the site has none.
 *
 * `count` is of its words. `refs` has each verse once, in the numbers of `source`, and `verseCount` is its length.
 * `omitted` counts the verses of `original` that are not verses of `source`, such as the titles of Psalms.
 * @typedef {object} LexiconEntry
 * @property {string} lemma
 * @property {string} transliteration
 * @property {string} pronunciation
 * @property {string} gloss
 * @property {string} definition
 * @property {string} derivation
 * @property {string} usage
 * @property {string} id
 * @property {string} source
 * @property {string | null} original
 * @property {number} count
 * @property {number} verseCount
 * @property {number} omitted
 * @property {Array<BookUses>} books
 * @property {Array<string>} refs
 * @property {string} attribution
 */

/**
 * tables/concordance/index.json, of each source that has words.
 *
 * `packs` names its other files, such as H4. `lemmas` has the id of each lemma that came without a number and matches
 * exactly one entry of the lexicon. It is empty on a site with no lexicon.
 * @typedef {object} ConcordanceIndex
 * @property {string} attribution
 * @property {Array<string>} packs
 * @property {Record<string, string>} lemmas
 */

/** @typedef {Record<string, Record<string, string>>} Concordance */

/**
 * A word `w` as it is spelt, and those of its tags that are known.
 *
 * `s` is one Strong's number, as /api/v1/lexicon takes it: H430 or G26. A word that stands for several has the others
 * in `also`. `l` is the lemma, `m` the morphology code, and `pos` the part of speech where `m` does not hold it.
 * @typedef {object} WordForm
 * @property {string} w
 * @property {string} [s]
 * @property {Array<string>} [also]
 * @property {string} [l]
 * @property {string} [m]
 * @property {string} [pos]
 */

/**
 * `p` counts a verse's words from 1. `cuts` says where each morpheme after the first starts, in code points of `w`.
 *
 * `q` is what is read in place of a written word (the qere), so it is empty for one that is not read. A reading of
 * several written words is at the first. One that is not written is in the `q` of its neighbour, beside that word.
 * @typedef {object} Word
 * @property {string} w
 * @property {string} [s]
 * @property {Array<string>} [also]
 * @property {string} [l]
 * @property {string} [m]
 * @property {string} [pos]
 * @property {number} p
 * @property {Array<number>} [cuts]
 * @property {Array<WordForm>} [q]
 */

/**
 * A verse of the source that the words are from, under that source's own number.
 * @typedef {object} WordsVerse
 * @property {string} ref
 * @property {string} display
 * @property {BookHead} book
 * @property {number} chapter
 * @property {number} verse
 * @property {string} source
 * @property {string} language
 * @property {string} text
 * @property {string} sha256
 * @property {Array<Word>} words
 */

/**
 * The title of the chapter `ref`, in a source that tags it and does not number it as a verse.
 * @typedef {object} WordsTitle
 * @property {string} ref
 * @property {string} text
 * @property {Array<Word>} words
 */

/**
 * `ref` and `missing` are in the numbers of `edition`, which was asked. The verses are those of `source`.
 *
 * `missing` has the asked verses that `source` lacks. `approximate` says that the two may not line up.
 * `fields` explains each key that these words have. `attribution` is the credit and licence of `source`.
 * @typedef {object} WordsDocument
 * @property {string} ref
 * @property {string} edition
 * @property {string} source
 * @property {number} count
 * @property {Array<number>} [missing]
 * @property {boolean} [approximate]
 * @property {string} attribution
 * @property {Record<string, string>} fields
 * @property {Array<WordsVerse>} verses
 * @property {WordsTitle} [title]
 */

/**
 * A row of the words layer, without its empty cells. generator/model/words.py describes them.
 * @typedef {object} TaggedRow
 * @property {number} verse
 * @property {string} words
 * @property {string} [strongs]
 * @property {string} [lemmas]
 * @property {string} [morphs]
 * @property {string} [pos]
 * @property {string} [cuts]
 * @property {string} [read_at]
 * @property {string} [read]
 * @property {string} [read_strongs]
 * @property {string} [read_morphs]
 */

/** @typedef {Record<string, Array<TaggedRow>>} WordPack */

export {};
