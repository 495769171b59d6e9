const lab = document.querySelector("#game");

lab.addEventListener("goodhart-change", ({ detail }) => {
  document.querySelector("#rate").textContent = `${detail.readouts.rate_b.toFixed(1)}%`;
});

document.querySelector("#best").addEventListener("click", () => {
  lab.setAttribute("scenario", "follow=1&show=t&plots=lender&theme=light");
});
