// A chapter's player: chooses the reader, marks the verse that is being read, and goes on to the next chapter.
import { shut } from "./choice.js";
import { byId, make } from "./dom.js";
import { askedRange } from "./fragment.js";
import { recall, remember } from "./memory.js";
import { _ } from "./messages.js";
import { blocksOf } from "./verse-blocks.js";

/** @import { Recording } from "../../edge/schemas.js" */

// It is in this tab's storage and not in the address, so that no link can make a page play by itself.
const GOING_ON = "harness.listening";
// A browser may seek to a little before the time that it is given.
const SEEK_SLACK = 0.02;

const player = byId("player");
const audio = /** @type {HTMLAudioElement} */ (player.querySelector("audio"));
const choice = player.querySelector("select");
const status = /** @type {HTMLElement} */ (player.querySelector("[role=status]"));
const fromHere = make("button", { id: "listen" }, _("Listen from here"));
/** @type {Recording[]} */
const recordings = JSON.parse(player.dataset.recordings ?? "[]");
let recording = recordings[0];
/** @type {Element[]} */
let spoken = [];

/** The last verse that `has` accepts, with its start. @param {(verse: number, start: number) => boolean} has */
const lastTimed = (has) => Object.entries(recording.timings ?? {}).findLast(([verse, start]) => has(Number(verse), start));
const verseNow = () => Number(lastTimed((_verse, start) => start <= audio.currentTime + SEEK_SLACK)?.[0]);

/** @param {number} wanted */
const seek = (wanted) => (audio.currentTime = lastTimed((verse) => verse <= wanted)?.[1] ?? 0);

// A refusal to play by itself leaves the player paused, and a failure fires its own event.
const play = () => audio.play().catch(() => undefined);

/** @param {Element} block */
const isInView = (block) => block.getBoundingClientRect().bottom > 0 && block.getBoundingClientRect().top < innerHeight;

function follow() {
  const verse = audio.ended ? null : document.getElementById(`v${verseNow()}`);
  if (verse === (spoken[0] ?? null)) return;
  // Someone who has scrolled away is not pulled back.
  const isFollowing = !spoken.length || spoken.some(isInView);
  for (const block of spoken) block.classList.remove("spoken");
  spoken = verse ? blocksOf(verse) : [];
  for (const block of spoken) block.classList.add("spoken");
  if (isFollowing && !audio.paused) verse?.scrollIntoView({ block: "nearest" });
}

/** @param {number} index */
function chooseReader(index) {
  if (recordings[index] !== recording) audio.src = recordings[index].url;
  recording = recordings[index];
  fromHere.hidden = !recording.timings;
  status.textContent = "";
  if (choice) Object.assign(choice, { selectedIndex: index, hidden: false });
}

/** What the chapter before left for this page, which it gives only once. @returns {{rate: number} | undefined} */
function handedOver() {
  try {
    const left = JSON.parse(sessionStorage.getItem(GOING_ON) ?? "{}");
    sessionStorage.removeItem(GOING_ON);
    return left.page === location.pathname.replace(/\/$/, "") ? left : undefined;
  } catch {}
}

function goOn() {
  const page = player.dataset.next;
  if (!page) return;
  try {
    sessionStorage.setItem(GOING_ON, JSON.stringify({ page, rate: audio.playbackRate }));
  } catch {}
  location.assign(page);
}

chooseReader(Math.max(0, recordings.findIndex(({ reader }) => reader === recall("reader"))));
choice?.addEventListener("change", () => {
  const [verse, wasPlaying] = [verseNow(), !audio.paused];
  chooseReader(choice.selectedIndex);
  remember("reader", recording.reader ?? "");
  if (verse) seek(verse);
  if (wasPlaying) play();
});

document.querySelector("#panel .actions")?.append(fromHere);
fromHere.addEventListener("click", () => {
  seek(askedRange().first);
  shut();
  play();
});

audio.addEventListener("play", () => {
  if (!player.classList.contains("used") && !audio.currentTime && askedRange().first) seek(askedRange().first);
  player.classList.add("used");
});
audio.addEventListener("timeupdate", follow);
audio.addEventListener("ended", goOn);
audio.addEventListener("error", () => (status.textContent = _("The recording could not be played.")));
// The arrows seek here, and must not also turn the page.
audio.addEventListener("keydown", (event) => event.stopPropagation());

const left = handedOver();
if (left) {
  audio.defaultPlaybackRate = audio.playbackRate = left.rate;
  play();
}
