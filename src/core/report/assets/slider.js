// Lays each golden picture over the new one, and moves the line between them.
for (const change of document.querySelectorAll('.change')) {
  const slider = /** @type {HTMLElement} */ (change.querySelector('.slider'));
  const input = /** @type {HTMLInputElement} */ (slider.querySelector('input'));
  const pictures = [...change.querySelectorAll('img.golden, img.current')].reverse();
  slider.prepend(...pictures.map((picture) => picture.cloneNode()));
  input.addEventListener('input', () => slider.style.setProperty('--at', `${input.value}%`));
}
