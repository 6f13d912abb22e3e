/** What a review adds to the report. `runPage` reaches the browser as text, so it uses nothing else of this module. */

/** @typedef {{number: number, name: string, obstacle: string | null, accepted: boolean}} Shown */

export const STYLE = `
html { scroll-padding-top: 64px; }
.review-bar { position: sticky; top: 0; z-index: 2; background: var(--panel); border-bottom: 1px solid var(--rule); }
.review-bar, .decision { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 16px; }
.review-bar { justify-content: space-between; padding: 10px max(24px, 50% - 616px); }
.decision { margin: 8px 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.review-bar button, .decision button { padding: 6px 16px; font: inherit; font-weight: 600; cursor: pointer; }
.review-bar button, .decision button { color: var(--panel); background: var(--accent); border: 0; border-radius: 6px; }
.review-bar button:disabled, .decision button:disabled { opacity: 0.45; cursor: default; }
.failure.accepted { border-left-color: var(--passed); }
.failure.accepted h3 { color: var(--passed); }
`;

/** @param {Shown[]} changes */
export async function runPage(changes) {
  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {object} properties
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const status = make('span', { role: 'status' }), finish = make('button', { textContent: 'Finish', disabled: true });
  const bar = make('div', { className: 'review-bar' });
  bar.append(status, finish);
  document.body.prepend(bar);
  /** @type {Map<Shown, HTMLButtonElement>} */
  const buttons = new Map();
  const key = `lookmeter review ${location.pathname}`;
  let token = '';

  /**
   * @param {string} action
   * @param {string} bearer
   */
  async function post(action, bearer) {
    const response = await fetch(action, { method: 'POST', headers: { Authorization: `Bearer ${bearer}` } })
      .catch(() => Promise.reject(new Error('The review has ended.')));
    if (!response.ok) throw new Error(await response.text());
    return response.text();
  }

  function count() {
    const done = [...buttons.keys()].filter((change) => change.accepted).length;
    status.textContent = buttons.size ? `${done} of ${buttons.size} accepted` : 'Nothing here can be accepted.';
  }

  /**
   * A new shot has no before and after, so it gets the picture from its own section.
   * @param {Element} section
   * @param {number} number
   */
  function showPicture(section, number) {
    if (section.querySelector('img')) return true;
    const picture = document.querySelector(`#shot-${number} img.probes`);
    if (picture) section.querySelector('.split')?.after(picture.cloneNode());
    return picture !== null;
  }

  /** @param {Shown} change */
  function offer(change) {
    const section = /** @type {Element} */ (document.querySelector(`[data-shot="${change.number}"]`));
    const row = make('div', { className: 'decision' }), note = make('span', { role: 'status' });
    const hasPicture = showPicture(section, change.number);
    section.querySelector('.split')?.after(row);
    if (change.obstacle || !hasPicture) {
      row.textContent = change.obstacle ? `It cannot be accepted: ${change.obstacle} must not become a golden.`
        : 'The page has no room for its picture. Review it with --only.';
      return;
    }
    const button = make('button', { textContent: `Accept ${change.name}`, disabled: true });
    const say = (/** @type {string} */ className, /** @type {string} */ textContent) =>
      Object.assign(note, { className, textContent });
    const showAccepted = () => {
      button.remove();
      section.classList.add('accepted');
      say('passed', 'Accepted. Commit the golden.');
    };
    button.addEventListener('click', async () => {
      button.disabled = true;
      say('faint', 'Storing the golden…');
      try {
        await post(`accept-${change.number}`, token);
        change.accepted = true;
        showAccepted();
        if (!finish.disabled) count();
      } catch (error) {
        say('failed', `Not accepted. ${/** @type {Error} */ (error).message}`);
        button.disabled = finish.disabled;
      }
    });
    row.append(button, note);
    buttons.set(change, button);
    if (change.accepted) showAccepted();
  }

  /** @param {boolean} isOn */
  function enable(isOn) {
    for (const button of [finish, ...buttons.values()]) button.disabled = !isOn;
  }

  finish.addEventListener('click', async () => {
    enable(false);
    localStorage.removeItem(key);
    await post('finish', token).catch(() => {});
    status.textContent = 'The review has ended. The terminal has the result.';
  });
  changes.forEach(offer);
  const secret = location.hash.slice(1);
  history.replaceState(null, '', location.pathname);
  try {
    token = localStorage.getItem(key) ?? await post('claim', secret);
    localStorage.setItem(key, token);
    enable(true);
    count();
  } catch (error) {
    status.textContent = `You can look, but not accept. ${/** @type {Error} */ (error).message}`;
  }
}
