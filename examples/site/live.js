const plot = document.querySelector("seqlens-plot");
let playing;

// A real site would push the frames of a sensor, as model.transform gives them.
document.querySelector("#replay").addEventListener("click", async () => {
  const frames = await (await fetch("live.json")).json();
  clearInterval(playing);
  plot.clear();
  playing = setInterval(() => (frames.length > 0 ? plot.push(frames.shift()) : clearInterval(playing)), 40);
});

document.addEventListener("seqlens-evaluate", ({ detail: { report } }) => {
  document.querySelector("#status").textContent = `${report.correct} of ${report.tested} held-out trials were right.`;
});
