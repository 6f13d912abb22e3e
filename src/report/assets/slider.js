// Moves the line between each golden picture and the new one.
for (const input of document.querySelectorAll('input')) {
  input.addEventListener('input', () => input.parentElement?.style.setProperty('--at', `${input.value}%`));
}
