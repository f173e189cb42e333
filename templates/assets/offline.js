// Every page loads this, so it holds only the choice of what else to load.
if ("serviceWorker" in navigator) {
  if (document.getElementById("offline")) import("./offline/controls.js");
  else navigator.serviceWorker.ready.then(() => import("./offline/updates.js")).then(({ watch }) => watch());
}
