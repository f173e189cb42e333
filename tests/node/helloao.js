// Reads a translation with HelloAO's own client, and prints what it found: node helloao.js ENDPOINT ID
import { FreeUseBibleApi } from "free-use-bible-api";

const [endpoint, id] = process.argv.slice(2);
const api = new FreeUseBibleApi({ endpoint, useCache: false });
const { translations } = await api.getAvailableTranslations();
const { books } = await api.getTranslationBooks(id);

/** @param {any} chapter @returns {Record<string, string>} */
const versesOf = (chapter) => Object.fromEntries(chapter.content.filter(({ type }) => type === "verse").map((verse) => [verse.number, api.getVerseText(verse)]));

const paged = {};
for (let page = await api.getFirstChapter(books[0]); page; page = await api.getNextChapter(page)) {
  paged[`${page.book.id} ${page.chapter.number}`] = versesOf(page.chapter);
}
const backwards = [];
for (let page = await api.getLastChapter(books.at(-1)); page; page = await api.getPreviousChapter(page)) {
  backwards.push(`${page.book.id} ${page.chapter.number}`);
}
const whole = await api.getCompleteTranslation(id);
const complete = Object.fromEntries(whole.books.flatMap((book) => book.chapters.map(({ chapter }) => [`${book.id} ${chapter.number}`, versesOf(chapter)])));
const simple = await api.getSimpleChapter(await api.getTranslationBookChapter(id, "JHN", 3));
const commentaries = await api.getAvailableCommentaries();
console.log(JSON.stringify({ translations, books, paged, backwards, complete, simple: simple.chapter, ...commentaries }));
