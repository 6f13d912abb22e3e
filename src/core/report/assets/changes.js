// Lays each golden picture over the new one, and moves the line between them.
for (const change of document.querySelectorAll('.change')) {
  const slider = /** @type {HTMLElement} */ (change.querySelector('.slider'));
  const input = /** @type {HTMLInputElement} */ (slider.querySelector('input'));
  const pictures = [...change.querySelectorAll('img.golden, img.current')].reverse();
  slider.prepend(...pictures.map((picture) => picture.cloneNode()));
  input.addEventListener('input', () => slider.style.setProperty('--at', `${input.value}%`));
}

// Choosing a cause outlines its pixels on the pictures from before and after.
for (const change of document.querySelectorAll('.change')) {
  const causes = [...change.querySelectorAll('.cause')];
  const frames = [...change.querySelectorAll('.views img.golden, .views img.current')].map((picture) => {
    const frame = Object.assign(document.createElement('div'), { className: 'outlined' });
    picture.replaceWith(frame);
    frame.append(picture);
    return frame;
  });
  for (const cause of causes) {
    cause.addEventListener('click', () => {
      const isChosen = cause.getAttribute('aria-pressed') !== 'true';
      for (const each of causes) each.setAttribute('aria-pressed', `${isChosen && each === cause}`);
      for (const frame of frames) {
        frame.querySelector('.outline')?.remove();
        if (isChosen) frame.append(cause.querySelector('.outline')?.cloneNode(true) ?? '');
      }
    });
  }
}
